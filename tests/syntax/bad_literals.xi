// error: L001
// Each bad token is reported, and is no cause for a syntax error.
fn main() {
  let a = "C:\data \x4 \u{D800} \u41";
  let b = 'ab';
  let c = 0x;
  let d = 0b102;
  let e = 12px;
  let f = 1.5u8;
  let g = 340282366920938463463374607431768211456;
  let h = “quoted”;
	let café = "日本語" $ 1;
  let i = "never closed;
}
