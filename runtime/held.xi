// The locks taken inside confined blocks, which a fault must release.
module runtime.held

use runtime.arena;
use runtime.checkpoint;
use xiom.prelude.places;

pub type Hold = { ticket: Int; word: *Int32; release: fn(*Int32); }

/// Oldest first. Its storage is on the main heap, as that of any vector that starts as zeros.
#[thread_local] pub var HELD: Vec[Hold];

/// Call after taking a lock. The ticket is 0 outside confined blocks.
#[inline]
pub fn note(word: *Int32, release: fn(*Int32)) -> Int {
  if checkpoint.INNERMOST == null { 0 } else { add(word, release) }
}

/// Call before releasing a lock. False if a fault has released it already.
#[inline]
pub fn claim(ticket: Int) -> Bool { ticket == 0 || take(ticket).is_some() }

/// Releases the locks taken since `serial`, except those in the abandoned part of the stack.
#[unsafe_direct]
pub fn release_since(serial: Int, lowest: Int, highest: Int) {
  while HELD.last() is Some(hold) && hold.ticket > serial {
    take(hold.ticket);
    let address = unsafe { hold.word as Int };
    if address < lowest || address >= highest { (hold.release)(hold.word); }
  }
}

#[cold]
fn add(word: *Int32, release: fn(*Int32)) -> Int {
  arena.SERIAL += 1;
  HELD.push(Hold{ ticket: arena.SERIAL, word: word, release: release });
  arena.SERIAL
}

#[unsafe_direct] #[cold]
fn take(ticket: Int) -> Option[Int] {
  let index = HELD.position(|hold| hold.ticket == ticket)?;
  HELD.remove(index);
  if HELD.is_empty() { places.replace(&mut HELD, unsafe { @zeroed(Vec[Hold]) }); }
  Some(index)
}
