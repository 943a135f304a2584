// error: T001
// message: Some(Err(_))
fn f(x: Option[Result[Int, Str]]) -> Int {
  match x {
    Some(Ok(n)) => n,
    None => 0,
  }
}

fn main() { }
