// How a program starts and ends.
module runtime.start

use runtime.hashing;
use runtime.os.console;
use runtime.os.fault;
use runtime.panics;

#[cfg(heap_check)] use runtime.heap_check as check;
#[cfg(not(heap_check))] use runtime.no_heap_check as check;

pub var ARGUMENT_COUNT: Int;
pub var ARGUMENTS: **UInt8;
/// Unless it is 0, the exit status whatever `main` returns.
pub var FORCED_STATUS: Int;
/// Waits for `spawn` blocks. Reached indirectly, so that a program with none leaves that out.
pub var AFTER_MAIN: fn();
pub var HAS_AFTER_MAIN: Bool;

#[unsafe_direct]
pub fn entry(count: Int32, arguments: **UInt8) -> Int32 {
  ARGUMENT_COUNT = count;
  ARGUMENTS = arguments;
  console.prepare();
  fault.watch_thread();
  unsafe {
    // The system puts the stack and the program at addresses of its own choosing.
    hashing.SEED = hashing.combine_hashes(arguments as UInt64, @call_sites() as UInt64);
    @initialise_globals();
    let status = @call_main();
    if HAS_AFTER_MAIN { AFTER_MAIN(); }
    check.finish();
    exit(if FORCED_STATUS != 0 { FORCED_STATUS } else { status })
  }
}

pub fn result_status[T, E](outcome: Result[T, E]) -> Int {
  match outcome {
    Ok(value) => if @is_same(T, Int) { value } else { 0 },
    Err(error) => {
      console.write_error("error: " + error.to_str() + "\n");
      1
    }
  }
}

pub fn exit(status: Int) -> ! {
  if !console.flush() { lose_output(); }
  console.leave(status)
}

/// Ends the program, since what it printed did not all arrive.
#[cold]
pub fn lose_output() -> ! {
  let reason = console.failure();
  console.write_error("error: cannot write to standard output: ");
  panics.write_static(reason);
  console.write_error("\n");
  console.abort(1)
}
