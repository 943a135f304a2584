// Many short lists in one allocation. A node holds a `Run`, and so stays plain and small.
module selfhost.support.pool

/// One list in a `Pool[T]`.
pub type Run[T] = { start: Int32; count: Int32; }

pub fn Run[T].empty() -> Run[T] { Run[T]{ start: 0, count: 0 } }

pub fn Run[T].len(&self) -> Int { self.count }

pub fn Run[T].is_empty(&self) -> Bool { self.count == 0 }

/// The run without its first `count` items.
pub fn Run[T].skip(&self, count: Int) -> Run[T]
  requires: count <= self.len()
{
  Run[T]{ start: self.start + count as Int32, count: self.count - count as Int32 }
}

pub type Pool[T] = { items: Vec[T]; }

pub fn Pool[T].new() -> Pool[T] { Pool[T]{ items: Vec[T].new() } }

pub fn Pool[T].clear(&mut self) { self.items.clear(); }

pub fn Pool[T].add(&mut self, items: Slice[T]) -> Run[T] {
  let run = Run[T]{ start: self.items.len() as Int32, count: items.len() as Int32 };
  for item in items { self.items.push(item); }
  run
}

/// Moves the top of `stack`, from `mark` on, into the pool. Nested lists are built this way.
pub fn Pool[T].add_top(&mut self, stack: &mut Vec[T], mark: Int) -> Run[T] {
  let run = self.add(stack.slice(mark, stack.len()));
  stack.truncate(mark);
  run
}

pub fn Pool[T].slice(&self, run: Run[T]) -> Slice[T] {
  self.items.slice(run.start, run.start + run.count)
}

pub fn Pool[T].at(&self, run: Run[T], offset: Int) -> T { self.items[run.start as Int + offset] }

pub fn Pool[T].set(&mut self, run: Run[T], offset: Int, item: T) {
  self.items[run.start as Int + offset] = item;
}
