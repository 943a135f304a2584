// A priority queue.
module xiom.collections.heap

use xiom.iter.sources.Items;
use xiom.prelude.places;

/// Gives its greatest element first; `cmp.Reverse` turns that round. Element `i` of `data` is at
/// least as great as elements `2i + 1` and `2i + 2`.
pub type BinaryHeap[T] = { data: Vec[T]; }

/// An empty heap.
pub fn BinaryHeap[T].new() -> BinaryHeap[T]
  ensures: result.is_empty()
{
  BinaryHeap[T]{ data: Vec[T].new() }
}

/// An empty heap with room for `capacity` elements.
pub fn BinaryHeap[T].with_capacity(capacity: Int) -> BinaryHeap[T]
  ensures: result.is_empty()
{
  BinaryHeap[T]{ data: Vec[T].with_capacity(capacity) }
}

/// The number of elements.
pub fn BinaryHeap[T].len(&self) -> Int
  ensures: result >= 0
{
  self.data.len()
}

/// Whether there are no elements.
pub fn BinaryHeap[T].is_empty(&self) -> Bool
  ensures: result == self.peek_ref().is_none()
{
  self.data.is_empty()
}

/// A copy of the greatest element.
#[lends]
pub fn BinaryHeap[T].peek(&self) -> Option[T]
  ensures: result.is_none() == self.is_empty()
{
  self.data.first()
}

/// Borrows the greatest element.
pub fn BinaryHeap[T].peek_ref(&self) -> Option[&T]
  ensures: result.is_none() == self.is_empty()
{
  self.data.get_ref(0)
}

/// Removes every element.
pub fn BinaryHeap[T].clear(&mut self)
  ensures: self.is_empty()
{
  self.data.clear();
}

/// Adds `value`.
#[unsafe_direct]
pub fn BinaryHeap[T].push(&mut self, value: T)
  ensures: self.len() == self.len()@pre + 1
{
  self.data.push(value);
  lift(self.data.data, self.data.length - 1);
}

/// Removes the greatest element.
#[unsafe_direct]
pub fn BinaryHeap[T].pop(&mut self) -> Option[T]
  ensures: self.len() == self.len()@pre - result.is_some() as Int
  ensures: result.is_some() == (self.len()@pre > 0)
{
  let last = self.data.pop()?;
  let (data, length) = (self.data.data, self.data.length);
  if length == 0 { return Some(last); }
  // The last element most likely belongs at the bottom, so the greater children move up all the
  // way, at one comparison for each level, and it is lifted from there. Exchanges, rather than a
  // hole, keep the heap whole if a comparison faults.
  unsafe {
    let greatest = @ptr_read(data);
    @ptr_write(data, last);
    var place = 0;
    while 2 * place + 2 < length {
      let child = 2 * place + 1 + (data[2 * place + 1] < data[2 * place + 2]) as Int;
      exchange(data + place, data + child);
      place = child;
    }
    if 2 * place + 2 == length {
      exchange(data + place, data + (length - 1));
      place = length - 1;
    }
    lift(data, place);
    Some(greatest)
  }
}

/// Adds a copy of each of `values`.
pub fn BinaryHeap[T].extend(&mut self, values: Slice[T])
  ensures: self.len() == self.len()@pre + values.len()
{
  for value in values { self.push(@copy(value)); }
}

/// Copies of the elements, in no order.
pub fn BinaryHeap[T].iter(&self) -> Items[T]
  ensures: result.len() == self.len()
{
  self.data.iter()
}

/// The elements, in no order.
#[consumes]
pub fn BinaryHeap[T].into_vec(self) -> Vec[T]
  ensures: result.len() == self.len()@pre
{
  self.data
}

/// The elements, in ascending order.
#[consumes]
pub fn BinaryHeap[T].into_sorted_vec(self) -> Vec[T]
  ensures: result.len() == self.len()@pre
{
  self.data.sort();
  self.data
}

#[unsafe_direct] #[inline]
fn lift[T](data: *T, place: Int) {
  unsafe {
    while place > 0 && data[(place - 1) >> 1] < data[place] {
      exchange(data + place, data + ((place - 1) >> 1));
      place = (place - 1) >> 1;
    }
  }
}

#[unsafe_direct] #[inline]
fn exchange[T](first: *T, second: *T) { unsafe { places.swap(&mut *first, &mut *second); } }
