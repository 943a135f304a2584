// error: T001
// message: cannot convert the error `Str` to `Int`
fn inner() -> Result[Int, Str] { Err("no") }

fn outer() -> Result[Int, Int] { Ok(inner()?) }

fn main() { }
