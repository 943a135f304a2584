// Lets the `ensures` of `scope` see the threads that were started. Other builds keep nothing.
module xiom.thread.roll

use xiom.sync.atomic.AtomicBool;
use xiom.sync.mutex.Mutex;

/// `starter` is the number of the thread that started it.
#[cfg(heap_check)]
type Member = { starter: Int; finished: AtomicBool; }

/// The threads of one scope.
#[cfg(heap_check)]
pub type Roll = { members: Mutex[Vec[Member]]; }

#[cfg(heap_check)] #[thread_local] var UPCOMING: Option[Roll];

/// The roll that this thread's next scope will have.
#[cfg(heap_check)]
fn Roll.upcoming() -> Roll {
  let roll = Roll.claim();
  UPCOMING = Some(roll.clone());
  roll
}

#[cfg(heap_check)]
fn Roll.claim() -> Roll { UPCOMING.take().unwrap_or_else(|| Roll{ members: Mutex.new(Vec.new()) }) }

#[cfg(heap_check)]
fn Roll.add(&self, starter: Int, finished: &AtomicBool) {
  var members = self.members.lock();
  members.retain(|member| !member.finished.load());
  members.push(Member{ starter, finished: finished.clone() });
}

/// Asks only of one starter, since another thread may keep a copy of the scope, and start more.
#[cfg(heap_check)]
fn Roll.has_finished(&self, starter: Int) -> Bool {
  self.members.lock().all(|member| member.starter != starter || member.finished.load())
}

/// Takes no room.
#[cfg(not(heap_check))]
pub type Roll = {}

#[cfg(not(heap_check))] #[inline]
fn Roll.claim() -> Roll { Roll{} }

#[cfg(not(heap_check))] #[inline]
fn Roll.add(&self, starter: Int, finished: &AtomicBool) {}
