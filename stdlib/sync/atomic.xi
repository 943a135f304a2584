// Numbers and flags that threads change with no lock. Every operation is sequentially consistent.
module xiom.sync.atomic

use runtime.checkpoint;
use xiom.sync.arc.Arc;

#[cfg(heap_check)] use runtime.threads;

/// An `Int` that threads share.
#[opaque] #[cell] #[synchronised]
pub type AtomicInt = { word: Arc[Int]; }

/// A `Bool` that threads share.
#[opaque] #[cell] #[synchronised]
pub type AtomicBool = { word: AtomicInt; }

/// Starts at `value`.
pub fn AtomicInt.new(value: Int) -> AtomicInt
  ensures: result.load() == value
{
  AtomicInt{ word: Arc.new(value) }
}

/// The value now.
#[unsafe_direct]
pub fn AtomicInt.load(&self) -> Int
  ensures: threads.is_alone() => result == *self.word.deref()
{
  unsafe { @atomic_load(self.word.as_ptr()) }
}

fn AtomicInt.snapshot(&self) -> Int { self.load() }

/// Sets the value. Gives another handle, which older programs assign back.
#[unsafe_direct]
pub fn AtomicInt.store(&self, value: Int) -> AtomicInt
  ensures: result.word.ptr_eq(&self.word)
{
  checkpoint.note_act();
  unsafe { @atomic_store(self.word.as_ptr(), value); }
  self.clone()
}

/// Sets the value, and gives the old one.
#[unsafe_direct]
pub fn AtomicInt.swap(&self, value: Int) -> Int
  ensures: threads.is_alone() => result == self.load()@pre && self.load() == value
{
  checkpoint.note_act();
  unsafe { @atomic_swap(self.word.as_ptr(), value) }
}

/// Adds, and gives the old value.
#[unsafe_direct]
pub fn AtomicInt.fetch_add(&self, amount: Int) -> Int
  ensures: threads.is_alone() => result == self.load()@pre && self.load() == result + amount
{
  checkpoint.note_act();
  unsafe { @atomic_add(self.word.as_ptr(), amount) }
}

/// Subtracts, and gives the old value.
pub fn AtomicInt.fetch_sub(&self, amount: Int) -> Int
  ensures: threads.is_alone() => result == self.load()@pre && self.load() == result - amount
{
  self.fetch_add(-amount)
}

/// Raises the value to at least `value`, and gives the old one.
pub fn AtomicInt.fetch_max(&self, value: Int) -> Int
  ensures: threads.is_alone() => result == self.load()@pre && self.load() == result.max(value)
{
  self.update(|old| old.max(value))
}

/// Lowers the value to at most `value`, and gives the old one.
pub fn AtomicInt.fetch_min(&self, value: Int) -> Int
  ensures: threads.is_alone() => result == self.load()@pre && self.load() == result.min(value)
{
  self.update(|old| old.min(value))
}

/// Sets `bits`, and gives the old value.
pub fn AtomicInt.fetch_or(&self, bits: Int) -> Int
  ensures: threads.is_alone() => result == self.load()@pre && self.load() == result | bits
{
  self.update(|old| old | bits)
}

/// Clears all but `bits`, and gives the old value.
pub fn AtomicInt.fetch_and(&self, bits: Int) -> Int
  ensures: threads.is_alone() => result == self.load()@pre && self.load() == result & bits
{
  self.update(|old| old & bits)
}

/// Flips `bits`, and gives the old value.
pub fn AtomicInt.fetch_xor(&self, bits: Int) -> Int
  ensures: threads.is_alone() => result == self.load()@pre && self.load() == result ^ bits
{
  self.update(|old| old ^ bits)
}

fn AtomicInt.update(&self, change: impl fn(Int) -> Int) -> Int {
  loop {
    let old = self.load();
    if self.compare_exchange(old, change(old)) { return old; }
  }
}

/// Sets the value to `new` if it is `current`. True if it did.
#[unsafe_direct]
pub fn AtomicInt.compare_exchange(&self, current: Int, new: Int) -> Bool
  ensures: threads.is_alone() => result == (self.load()@pre == current)
  ensures: threads.is_alone() => self.load() == if result { new } else { self.load()@pre }
{
  checkpoint.note_act();
  unsafe { @atomic_compare_swap(self.word.as_ptr(), current, new) == current }
}

/// Starts at `value`.
pub fn AtomicBool.new(value: Bool) -> AtomicBool
  ensures: result.load() == value
{
  AtomicBool{ word: AtomicInt.new(value as Int) }
}

/// The value now.
pub fn AtomicBool.load(&self) -> Bool
  ensures: threads.is_alone() => result as Int == self.word.load()
{
  self.word.load() != 0
}

fn AtomicBool.snapshot(&self) -> Bool { self.load() }

/// Sets the value.
pub fn AtomicBool.store(&self, value: Bool)
  ensures: threads.is_alone() => self.load() == value
{
  self.swap(value);
}

/// Sets the value, and gives the old one.
pub fn AtomicBool.swap(&self, value: Bool) -> Bool
  ensures: threads.is_alone() => result == self.load()@pre && self.load() == value
{
  self.word.swap(value as Int) != 0
}

/// Sets the value to `new` if it is `current`. True if it did.
pub fn AtomicBool.compare_exchange(&self, current: Bool, new: Bool) -> Bool
  ensures: threads.is_alone() => result == (self.load()@pre == current)
  ensures: threads.is_alone() => self.load() == if result { new } else { self.load()@pre }
{
  self.word.compare_exchange(current as Int, new as Int)
}
