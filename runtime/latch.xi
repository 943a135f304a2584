// A count of unfinished work that threads can wait on.
module runtime.latch

use runtime.os.thread;

#[cell] #[synchronised]
pub type Latch = { pending: Int32; }

fn Latch.snapshot(&self) {}

#[unsafe_direct]
pub fn Latch.add(&self) { unsafe { @atomic_add(self as *Latch as *Int32, 1); } }

#[unsafe_direct]
pub fn Latch.remove(&self) {
  unsafe {
    let word = self as *Latch as *Int32;
    if @atomic_add(word, -1) == 1 { thread.wake_all(word); }
  }
}

/// Returns once nothing is pending.
#[unsafe_direct]
pub fn Latch.wait(&self) {
  unsafe {
    let word = self as *Latch as *Int32;
    loop {
      let seen = @atomic_load(word);
      if seen == 0 { return; }
      thread.wait(word, seen, -1);
    }
  }
}
