// A priority queue.
module xiom.collections.heap

/// Gives its greatest element first; `cmp.Reverse` turns that round. Element `i` of `data` is at
/// least as great as elements `2i + 1` and `2i + 2`.
pub type BinaryHeap[T] = { data: Vec[T]; }

/// An empty heap.
pub fn BinaryHeap[T].new() -> BinaryHeap[T] { BinaryHeap[T]{ data: Vec[T].new() } }

/// The number of elements.
pub fn BinaryHeap[T].len(&self) -> Int { self.data.len() }

/// Whether there are no elements.
pub fn BinaryHeap[T].is_empty(&self) -> Bool { self.data.is_empty() }

/// A copy of the greatest element.
pub fn BinaryHeap[T].peek(&self) -> Option[T] { self.data.first() }

/// Borrows the greatest element.
pub fn BinaryHeap[T].peek_ref(&self) -> Option[&T] { self.data.get_ref(0) }

/// Removes every element.
pub fn BinaryHeap[T].clear(&mut self) { self.data.clear(); }

/// Adds `value`.
pub fn BinaryHeap[T].push(&mut self, value: T) {
  self.data.push(value);
  self.lift(self.data.len() - 1);
}

/// Removes the greatest element.
pub fn BinaryHeap[T].pop(&mut self) -> Option[T] {
  if self.data.is_empty() { return None; }
  let greatest = self.data.swap_remove(0);
  // The element that took its place came from the bottom, and most likely belongs there, so it
  // goes all the way down, at one comparison for each level, and then back up.
  var place = 0;
  while 2 * place + 1 < self.data.len() {
    var child = 2 * place + 1;
    if child + 1 < self.data.len() { child += (self.data[child] < self.data[child + 1]) as Int; }
    self.data.swap(place, child);
    place = child;
  }
  self.lift(place);
  Some(greatest)
}

/// The elements, in ascending order.
#[consumes]
pub fn BinaryHeap[T].into_sorted_vec(self) -> Vec[T] {
  self.data.sort();
  self.data
}

fn BinaryHeap[T].lift(&mut self, place: Int) {
  while place > 0 && self.data[(place - 1) >> 1] < self.data[place] {
    self.data.swap((place - 1) >> 1, place);
    place = (place - 1) >> 1;
  }
}
