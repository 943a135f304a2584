// Flat storage addressed by small typed ids, which every phase uses in place of pointers.
//
// An id is a struct with one field, so that an id of one table cannot index another:
//
//   pub type BlockId = { index: Int32; }
module selfhost.support.table

pub type Table[Id, T] = { items: Vec[T]; }

pub fn Table[Id, T].new() -> Table[Id, T] { Table[Id, T]{ items: Vec[T].new() } }

/// A side table that holds `value` for each of `count` ids.
pub fn Table[Id, T].filled(count: Int, value: T) -> Table[Id, T] {
  Table[Id, T]{ items: Vec[T].filled(count, value) }
}

/// Like `filled`, but keeps the storage for the next function.
pub fn Table[Id, T].refill(&mut self, count: Int, value: T) {
  self.items.clear();
  self.items.resize(count, value);
}

pub fn Table[Id, T].len(&self) -> Int { self.items.len() }

/// The id that the next `add` gives.
pub fn Table[Id, T].next_id(&self) -> Id { Id{ index: self.items.len() as Int32 } }

pub fn Table[Id, T].add(&mut self, item: T) -> Id {
  let id = self.next_id();
  self.items.push(item);
  id
}

pub fn Table[Id, T].clear(&mut self) { self.items.clear(); }

pub fn Table[Id, T].index(&self, id: Id) -> &T { &self.items[id.index] }

pub fn Table[Id, T].index_mut(&mut self, id: Id) -> &mut T { &mut self.items[id.index] }

/// Every id given out so far. It borrows nothing, so the loop may change the table.
pub fn Table[Id, T].ids(&self) -> Ids[Id] { Ids[Id]{ start: 0, end: self.items.len() as Int32 } }

/// Consecutive ids, as an iterator.
pub type Ids[Id] = { start: Int32; end: Int32; }

pub fn Ids[Id].len(&self) -> Int { self.end - self.start }

pub fn Ids[Id].at(&self, offset: Int) -> Id { Id{ index: self.start + offset as Int32 } }

pub fn Ids[Id].next(&mut self) -> Option[Id] {
  if self.start >= self.end { return None; }
  self.start += 1;
  Some(Id{ index: self.start - 1 })
}
