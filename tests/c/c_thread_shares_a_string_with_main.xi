// A thread of C's makes its first call while the main thread is copying the same string.
use xiom.io;

extern "C" { fn copy_on_two_threads(times: Int) -> Int; }

const SHARED: Str = make_text();

fn make_text() -> Str { "made at run time: " + io.args().len().to_str() }

extern "C" fn copy_shared(times: Int) -> Int {
  var total = 0;
  for _ in 0..times {
    let copies: Vec[Str] = [SHARED.clone(), SHARED.clone()];
    total += copies[0].len() + copies[1].len();
  }
  total
}

fn main() {
  let total = unsafe { copy_on_two_threads(100000) };
  io.println(total);
  io.println(SHARED);
}
