// Values that can change behind a shared borrow, on one thread.
module xiom.cell

use runtime.checkpoint;
use runtime.held;
use xiom.mem;

/// A value that is copied out and replaced whole. `copying` counts the copies under way, whose own
/// code must not replace the value that they are reading.
#[opaque] #[cell]
pub type Cell[T] = { value: T; copying: Int32; }

/// A value whose borrows are checked as the program runs. `borrows` counts readers, or is `WRITER`.
#[opaque] #[cell] #[counted]
pub type RefCell[T] = { value: T; borrows: Int32; }

/// A shared borrow of a `RefCell`, which ends when this is dropped.
#[opaque] #[view] #[wrapper] #[thread_bound]
pub type Ref[T] = { contents: *T; borrows: *Int32; ticket: Int; }

/// The one borrow of a `RefCell`, which ends when this is dropped.
#[opaque] #[view] #[wrapper] #[thread_bound]
pub type RefMut[T] = { contents: *T; borrows: *Int32; ticket: Int; }

const WRITER: Int32 = -1;

/// A cell that holds `value`.
pub fn Cell[T].new(value: T) -> Cell[T]
  ensures: result.copying == 0
{
  Cell[T]{ value: value, copying: 0 }
}

/// A copy of the value.
#[unsafe_direct]
pub fn Cell[T].get(&self) -> T
  ensures: self.copying == self.copying@pre
{
  unsafe {
    let cell = self as *Cell[T];
    if @is_bitwise(T) {
      (*cell).value
    } else {
      (*cell).copying += 1;
      let copy = (*cell).value.clone();
      (*cell).copying -= 1;
      copy
    }
  }
}

/// Puts in a new value, and gives back the old one.
#[unsafe_direct]
pub fn Cell[T].replace(&self, value: T) -> T
  ensures: self.copying == self.copying@pre
{
  checkpoint.note_store();
  unsafe {
    let cell = self as *Cell[T];
    if (*cell).copying != 0 { panic("a Cell was changed while its value was being copied"); }
    mem.replace(&mut (*cell).value, value)
  }
}

/// Replaces the value.
pub fn Cell[T].set(&self, value: T)
  ensures: self.copying == self.copying@pre
{
  self.replace(value);
}

/// Takes the value out, and leaves its type's `default()`.
pub fn Cell[T].take(&self) -> T
  ensures: self.copying == 0
{
  self.replace(T.default())
}

/// Exchanges the values of two cells.
pub fn Cell[T].swap(&self, other: &Cell[T])
  ensures: self.copying == 0 && other.copying == 0
{
  self.set(other.replace(self.get()));
}

/// Takes the value out.
#[consumes]
pub fn Cell[T].into_inner(self) -> T
  ensures: self.copying@pre == 0
{
  self.value
}

/// A new cell with a copy of the value.
pub fn Cell[T].clone(&self) -> Cell[T]
  ensures: result.copying == 0
{
  Cell[T].new(self.get())
}

fn Cell[T].snapshot(&self) -> T { self.get() }

/// A cell that holds `value`.
pub fn RefCell[T].new(value: T) -> RefCell[T]
  ensures: result.borrows == 0
{
  RefCell[T]{ value: value, borrows: 0 }
}

/// Borrows the value. Panics while a `RefMut` lives.
#[inline]
pub fn RefCell[T].borrow(&self) -> Ref[T]
  ensures: self.borrows == self.borrows@pre + 1
{
  self.try_borrow().expect("the RefCell is already borrowed for writing")
}

/// Borrows the value, to change it. Panics while any other borrow lives.
#[inline]
pub fn RefCell[T].borrow_mut(&self) -> RefMut[T]
  ensures: self.borrows@pre == 0 && self.borrows != 0
{
  self.try_borrow_mut().expect("the RefCell is already borrowed")
}

/// Borrows the value, unless a `RefMut` lives.
#[unsafe_direct] #[inline]
pub fn RefCell[T].try_borrow(&self) -> Option[Ref[T]]
  ensures: result.is_some() == (self.borrows > 0)
{
  unsafe {
    let cell = self as *RefCell[T];
    let count = &mut (*cell).borrows as *Int32;
    // Forgotten readers could overflow the count, which is then negative too.
    if *count <= WRITER { return None; }
    *count += 1;
    Some(Ref[T]{
      contents: &mut (*cell).value as *T,
      borrows: count,
      ticket: held.note(count, end_reading),
    })
  }
}

/// Borrows the value, to change it, unless any other borrow lives.
#[unsafe_direct] #[inline]
pub fn RefCell[T].try_borrow_mut(&self) -> Option[RefMut[T]]
  ensures: result.is_some() == (self.borrows@pre == 0)
{
  checkpoint.note_store();
  unsafe {
    let cell = self as *RefCell[T];
    let count = &mut (*cell).borrows as *Int32;
    if *count != 0 { return None; }
    *count = WRITER;
    Some(RefMut[T]{
      contents: &mut (*cell).value as *T,
      borrows: count,
      ticket: held.note(count, end_writing),
    })
  }
}

/// Puts in a new value, and gives back the old one. Panics while any borrow lives.
pub fn RefCell[T].replace(&self, value: T) -> T
  ensures: self.borrows == 0
{
  var access = self.borrow_mut();
  mem.replace(access.deref_mut(), value)
}

/// Takes the value out, and leaves its type's `default()`. Panics while any borrow lives.
pub fn RefCell[T].take(&self) -> T
  ensures: self.borrows == 0
{
  self.replace(T.default())
}

/// Takes the value out.
#[consumes]
pub fn RefCell[T].into_inner(self) -> T
  ensures: self.borrows@pre == 0
{
  self.value
}

/// A new cell with a copy of the value. Panics while a `RefMut` lives.
pub fn RefCell[T].clone(&self) -> RefCell[T]
  ensures: result.borrows == 0
{
  RefCell[T].new(self.snapshot())
}

fn RefCell[T].clone_each(&self) -> RefCell[T] { RefCell[T].new((*self.borrow()).clone()) }

fn RefCell[T].snapshot(&self) -> T { self.borrow().get() }

/// Whether the values are equal.
pub fn RefCell[T].eq(&self, other: &RefCell[T]) -> Bool
  ensures: self.borrows == self.borrows@pre
{
  let mine = self.borrow();
  let theirs = other.borrow();
  *mine.deref() == *theirs.deref()
}

#[unsafe_direct]
fn end_reading(count: *Int32) { unsafe { *count -= 1; } }

#[unsafe_direct]
fn end_writing(count: *Int32) { unsafe { *count = 0; } }

/// Borrows the value.
#[unsafe_direct] #[inline]
pub fn Ref[T].deref(&self) -> &T
  ensures: count_at(self.borrows) > 0
{
  unsafe { &*self.contents }
}

/// A copy of the value.
#[lends]
pub fn Ref[T].get(&self) -> T
  ensures: count_at(self.borrows) > 0
{
  @copy(*self.deref())
}

/// Ends the borrow now.
#[consumes]
pub fn Ref[T].release(self)
  ensures: count_at(self.borrows)@pre > 0
{}

impl Drop for Ref[T] {
  fn drop(&mut self) { if held.claim(self.ticket) { end_reading(self.borrows); } }
}

/// Borrows the value.
#[unsafe_direct] #[inline]
pub fn RefMut[T].deref(&self) -> &T
  ensures: count_at(self.borrows) == WRITER
{
  unsafe { &*self.contents }
}

/// Borrows the value, to change it.
#[unsafe_direct] #[inline]
pub fn RefMut[T].deref_mut(&mut self) -> &mut T
  ensures: count_at(self.borrows)@pre == WRITER
{
  unsafe { &mut *self.contents }
}

/// A copy of the value.
#[lends]
pub fn RefMut[T].get(&self) -> T
  ensures: count_at(self.borrows) == WRITER
{
  @copy(*self.deref())
}

/// Replaces the value.
pub fn RefMut[T].set(&mut self, value: T)
  ensures: count_at(self.borrows) == WRITER
{
  mem.replace(self.deref_mut(), value);
}

/// Ends the borrow now.
#[consumes]
pub fn RefMut[T].release(self)
  ensures: count_at(self.borrows)@pre == WRITER
{}

impl Drop for RefMut[T] {
  fn drop(&mut self) { if held.claim(self.ticket) { end_writing(self.borrows); } }
}

#[unsafe_direct]
fn count_at(borrows: *Int32) -> Int32 { unsafe { *borrows } }
