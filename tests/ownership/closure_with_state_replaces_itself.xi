// error: E002
// A closure that keeps state runs where it lies, so its holder cannot be assigned meanwhile.
var action: fn() -> Int = || 0;
fn main() {
  var n = 0;
  action = fn() -> Int {
    action = || 1;
    n += 1;
    n
  };
  action();
}
