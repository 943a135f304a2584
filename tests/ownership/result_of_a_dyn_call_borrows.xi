// error: E002
// So does a call through `dyn`.
interface Named { fn name(&self) -> &Str; }
type P = { text: Str; }
fn P.name(&self) -> &Str { &self.text }
fn main() -> Int {
  var p = P{ text: "a" };
  let d: &dyn Named = &p;
  let r = d.name();
  p.text = "b";
  r.len()
}
