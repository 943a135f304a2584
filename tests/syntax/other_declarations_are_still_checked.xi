// error: P001
// error: T001
// error: E002
// A syntax error hides nothing in other declarations, and causes nothing there either.
type Point = { x: Int; y Int; }
type Size = { width: Int; }
interface Shape { fn area(&self) -> Int; }

fn Size.area(&self -> Int { self.width }
fn Size.grow(by: Int) { width += by +; }
fn area() -> Int { 1 }

fn broken_body() -> Int {
  let sum = (1 + ;
  sum + missing
}

fn ends_too_soon(n: Int) -> Int {
  if n > 0 { return 1; } }
  var rest = n - 1;
  return rest;
}

fn uses_them(size: &mut Size, shape: &dyn Shape) -> Int {
  Size.grow(size, 1);
  uses_them(size, size);
  Point{ x: 1, y: 2 }.y + size.area() + broken_body() + ends_too_soon(1)
}

fn wrong_type() -> Int { "text" }

fn bad_signature(value: Unknown) -> Int { value.field }

fn conflict() -> Int {
  var items = [1];
  let first = &items[0];
  items.push(2);
  *first
}

fn main() { bad_signature(1); }
