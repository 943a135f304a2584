// How a program starts and ends.
module runtime.start

use runtime.hashing;
use runtime.os.console;
use runtime.os.fault;

pub var ARGUMENT_COUNT: Int;
pub var ARGUMENTS: **UInt8;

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
    exit(@call_main())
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
  console.write_error("error: cannot write to standard output: " + console.failure() + "\n");
  console.abort(1)
}
