// error: P001
// error: L001
// One error for each line, which says how XIOM writes it.
fn f(a Int, b: Int) {}
fn g(a, b: Int) Int {}
fn h(x: &'a Int) {}
fn k(x: &[Int]) {}
fn l(x: []Int) {}
enum E { A = 1 }
type P = { x: Int = 0; }
type Q struct { x Int }
impl<T> Foo<T> {}
const fn z() {}
fn (p: P) m() {}
fn apply[F: Fn(Int)](f: F) {}
fn main() {}
