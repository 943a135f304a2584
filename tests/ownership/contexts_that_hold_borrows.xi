// flags: --strict --check-heap
// Reading through a stored shared borrow does not borrow the struct that stores it.
use xiom.io;
type Context = { names: &Vec[Str]; bytes: Slice[UInt8]; out: &mut Vec[Str]; }
fn Context.name(&self, index: Int) -> &Str { &self.names[index] }
fn Context.rest(&self) -> Slice[UInt8] { self.bytes.slice(1, self.bytes.len()) }
fn Context.emit(&mut self, text: &Str) { self.out.push(*text); }
fn Context.run(&mut self) {
  let last = self.name(1);
  let rest = self.rest();
  for name in self.names { self.emit(&name); }
  self.emit(&self.names[0]);
  self.emit(last);
  self.emit(&rest.len().to_str());
}
fn main() {
  let names = ["a", "b"];
  let text = "xyz";
  var out = Vec[Str].new();
  var context = Context{ names: &names, bytes: text.as_bytes(), out: &mut out };
  context.run();
  io.println(out.join(","));
}
