// An Option or a Result may be written as a struct literal.
use xiom.io;

fn find(n: Int) -> Option[Int] { return Option[Int]{ is_some: n > 0; value: n; }; }

fn main() {
  let failed: Result[Bool, Str] = Result{ is_ok: false, value: 0, error: "no" };
  let done: Result[Unit, Str] = Ok(Unit);
  io.println(find(0).is_none and find(2).value == 2 and done.is_ok);
  io.println(failed.error);
}
