// error: T001
// message: holds an interface
interface Shape { fn area(&self) -> Int; }

fn nothing[T]() -> Option[T] { None }

fn main() {
  let none = nothing[Shape]();
  let size = sizeof[(Int, Shape)]();
}
