// What a panic of the compiler says about where it was.
module selfhost.support.activity

use xiom.process;

/// `activity` is a phase, and perhaps the function that it is working on.
pub fn note_activity(activity: Str) {
  let fault = "note: this is a fault in the compiler, and not in your program (phase ";
  process.set_panic_note(fault + activity + ")");
}
