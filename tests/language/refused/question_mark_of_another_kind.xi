// error: T001
// message: needs the function to return `Option`
fn f(x: Option[Int]) -> Result[Int, Str] { Ok(x?) }

fn main() { }
