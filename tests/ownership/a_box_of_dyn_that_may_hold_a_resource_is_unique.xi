// One resource in a `Box[dyn I]`, however deep, makes every such box a resource.
// error: E001
interface Inner { fn size(&self) -> Int; }
interface Outer { fn size(&self) -> Int; }

type Handle = { number: Int; }
type Holder = { inner: Box[dyn Inner]; }

impl Drop for Handle { fn drop(&mut self) {} }
fn Handle.size(&self) -> Int { self.number }
fn Holder.size(&self) -> Int { self.inner.size() }

fn first(boxes: &Vec[Box[dyn Outer]]) -> Box[dyn Outer] { boxes[0] }

fn main() { first(&[Box.new(Holder{ inner: Box.new(Handle{ number: 1 }) })]); }
