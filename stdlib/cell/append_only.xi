// A list that can grow behind a shared borrow, on one thread.
module xiom.cell.append_only

use runtime.checkpoint;

/// Its items never move or change, so they can stay borrowed while more are added.
#[opaque] #[cell]
pub type AppendOnly[T] = { items: Vec[Box[T]]; }

/// An empty list.
pub fn AppendOnly[T].new() -> AppendOnly[T]
  ensures: result.len() == 0
{
  AppendOnly[T]{ items: Vec[Box[T]].new() }
}

/// The number of items.
pub fn AppendOnly[T].len(&self) -> Int
  ensures: result >= 0
{
  self.items.len()
}

/// The item that `list[position]` reads. Panics if there is none.
pub fn AppendOnly[T].index(&self, position: Int) -> &T
  ensures: position >= 0 && position < self.len()
{
  self.items[position].deref()
}

/// Adds `item` at the end.
#[unsafe_direct]
pub fn AppendOnly[T].push(&self, item: T)
  ensures: self.len() == self.len()@pre + 1
{
  checkpoint.note_store();
  let boxed = Box[T].new(item);
  unsafe { (*(self as *AppendOnly[T])).items.push(boxed); }
}

/// A list of copies. Copying an item may itself add one.
pub fn AppendOnly[T].clone(&self) -> AppendOnly[T]
  ensures: result.len() == self.len()@pre
{
  let copy = AppendOnly[T].new();
  for position in 0..self.len() { copy.push(self.index(position).clone()); }
  copy
}

fn AppendOnly[T].snapshot(&self) -> Vec[Box[T]] { self.clone().items }
