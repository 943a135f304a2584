// Items sorted into numbered groups, in linear time and in buffers that are used again.
module selfhost.flow.groups

pub type Groups[T] = {
  added: Vec[(Int32, T)];
  items: Vec[T];
  /// Group `key` is `starts[key]..starts[key + 1]`.
  starts: Vec[Int32];
}

pub fn Groups[T].new() -> Groups[T] {
  Groups[T]{ added: Vec[(Int32, T)].new(), items: Vec[T].new(), starts: Vec[Int32].new() }
}

pub fn Groups[T].add(&mut self, key: Int32, item: T) { self.added.push((key, item)); }

/// Replaces the groups with `count` new ones, of what was added since the last time, in its order.
pub fn Groups[T].group(&mut self, count: Int) {
  self.starts.clear();
  self.starts.resize(count + 2, 0);
  self.items.clear();
  if self.added.is_empty() { return; }
  self.items.resize(self.added.len(), self.added[0].1);
  for (key, _) in self.added { self.starts[key + 2] += 1; }
  for key in 0..count { self.starts[key + 2] += self.starts[key + 1]; }
  for (key, item) in self.added {
    self.items[self.starts[key + 1]] = item;
    self.starts[key + 1] += 1;
  }
  self.added.clear();
}

pub fn Groups[T].of(&self, key: Int) -> Slice[T] {
  self.items.slice(self.starts[key], self.starts[key + 1])
}

/// A set of small numbers that is emptied in constant time.
pub type Marks = { stamps: Vec[Int32]; stamp: Int32; }

pub fn Marks.new() -> Marks { Marks{ stamps: Vec[Int32].new(), stamp: 0 } }

/// Empties the set, and makes room for the numbers below `count`.
pub fn Marks.reset(&mut self, count: Int) {
  if self.stamps.len() < count { self.stamps.resize(count, 0); }
  self.stamp += 1;
}

pub fn Marks.contains(&self, number: Int) -> Bool { self.stamps[number] == self.stamp }

/// False if `number` was there already.
pub fn Marks.insert(&mut self, number: Int) -> Bool {
  let is_new = !self.contains(number);
  self.stamps[number] = self.stamp;
  is_new
}
