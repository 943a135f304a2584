// error: T001
// message: `f` is declared twice
// message: `x` is declared twice
// message: `get` is declared twice
type Point = { x: Int; x: Int; }

fn Point.get(&self) { }

fn Point.get(&self) { }

fn f() { }

fn f() { }

fn main() { }
