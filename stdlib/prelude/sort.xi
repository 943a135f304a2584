// Stable sorting, and searching what is sorted.
//
// A quicksort whose partition keeps order by going through scratch memory, with no branch that
// depends on the data. Lesser elements fill the scratch from the front and the rest from the back:
//
//   [5 1 7 4 2 9]  about 4:  [1 2 9 4 7 5],  copied back as  [1 2] [5 7 4 9]
//
// Short runs, and any that the pivots split badly, go to a merge sort, and long runs that are in
// order already are only merged. Nothing is copied back while a comparison runs, so the slice is
// whole if one faults.
module xiom.prelude.sort

use runtime.heap;
use xiom.prelude.merging.MERGE_LENGTH;
use xiom.prelude.merging.may_change;
use xiom.prelude.merging.merge;
use xiom.prelude.merging.merge_sort;
use xiom.prelude.places;
use xiom.prelude.sort_integers.sort_integers;
use xiom.prelude.sort_strings.sort_strings;

/// Sorts into ascending order. Equal elements keep their order.
#[unsafe_direct]
pub fn Slice[T].sort(&mut self)
  ensures: self.len() == self.len()@pre
{
  if @is_same(T, Str) {
    sort_strings(self);
  } else {
    let less = fn(left: &T, right: &T) -> Bool { *left < *right };
    sort_with(self.data, self.length, less, fn(data: *T, length: Int) -> Bool {
      unsafe { sort_integers(data, length) }
    });
  }
}

/// Sorts by `compare`, which is negative when its first argument goes first.
pub fn Slice[T].sort_by(&mut self, compare: impl fn(&T, &T) -> Int)
  ensures: self.len() == self.len()@pre
{
  self.sort_by_less(fn(left: &T, right: &T) -> Bool { compare(left, right) < 0 });
}

/// Sorts into ascending order of `key`.
pub fn Slice[T].sort_by_key[K](&mut self, key: impl fn(&T) -> K)
  ensures: self.len() == self.len()@pre
{
  self.sort_by_less(fn(left: &T, right: &T) -> Bool { key(left) < key(right) });
}

/// Sorts by `less`, which tells whether its first argument must go first.
pub fn Slice[T].sort_by_less(&mut self, less: impl fn(&T, &T) -> Bool)
  ensures: self.len() == self.len()@pre
{
  sort_with(self.data, self.length, less, fn(data: *T, length: Int) -> Bool { false });
}

/// Whether no element is less than the one before it.
pub fn Slice[T].is_sorted(&self) -> Bool
  ensures: result || self.len() > 1
{
  for index in 1..self.length { if self[index] < self[index - 1] { return false; } }
  true
}

/// How many elements pass `test`, given that all those come first.
#[unsafe_direct]
pub fn Slice[T].partition_point(&self, test: impl fn(&T) -> Bool) -> Int
  ensures: result >= 0 && result <= self.len()
{
  if self.length == 0 { return 0; }
  // The number of turns depends on the length alone, so the processor can overlap searches.
  var base = 0;
  var size = self.length;
  unsafe {
    while size > 1 {
      let half = size >> 1;
      if test(&self.data[base + half]) { base += half; }
      size -= half;
    }
    base + test(&self.data[base]) as Int
  }
}

/// In a sorted slice, where `value` first is, or as `Err` where it would go.
pub fn Slice[T].binary_search(&self, value: &T) -> Result[Int, Int]
  ensures: result is Ok(index) => index < self.len()
  ensures: result is Err(index) => index <= self.len()
{
  let index = self.partition_point(fn(element: &T) -> Bool { *element < *value });
  if index < self.length && !(*value < self[index]) { Ok(index) } else { Err(index) }
}

/// `shortcut` may sort elements that are in no order, and says whether it did.
#[unsafe_direct]
fn sort_with[T](
  data: *T,
  length: Int,
  less: impl fn(&T, &T) -> Bool,
  shortcut: impl fn(*T, Int) -> Bool,
) {
  let ordered = first_run(data, length, less);
  if ordered == length { return; }
  let runs = long_runs(data, ordered, length, less);
  if runs.is_empty() && shortcut(data, length) { return; }
  let size = (length + MERGE_LENGTH) * sizeof[T]();
  unsafe {
    let scratch = heap.allocate(size) as *T;
    if runs.is_empty() {
      quick_sort(data, length, scratch, depth_limit(length), less);
    } else {
      merge_around(data, (0, length), &runs, scratch, less, shortcut);
    }
    heap.deallocate(scratch as *UInt8, size);
  }
}

/// The start and end of each run, in order already, that is long enough to be worth merging. The
/// first `ordered` elements are known to be one.
#[unsafe_direct]
fn long_runs[T](
  data: *T,
  ordered: Int,
  length: Int,
  less: impl fn(&T, &T) -> Bool,
) -> Vec[(Int, Int)] {
  let least = MERGE_LENGTH.max(length >> 4);
  var runs = Vec[(Int, Int)].new();
  var start = 0;
  loop {
    if ordered >= least { runs.push((start, start + ordered)); }
    start += ordered.max(least);
    if start + least > length { return runs; }
    ordered = first_run(unsafe { data + start }, length - start, less);
  }
}

/// Sorts the `span` of elements that holds `runs`, by cutting it at an end of the middle one.
#[unsafe_direct]
fn merge_around[T](
  data: *T,
  span: (Int, Int),
  runs: Slice[(Int, Int)],
  scratch: *T,
  less: impl fn(&T, &T) -> Bool,
  shortcut: impl fn(*T, Int) -> Bool,
) {
  let (first, length) = (unsafe { data + span.0 }, span.1 - span.0);
  if runs.is_empty() {
    if !shortcut(first, length) { quick_sort(first, length, scratch, depth_limit(length), less); }
  } elif runs[0] != span {
    let half = runs.len() >> 1;
    let (cut, before) = if runs[half].0 > span.0 { (runs[half].0, half) } else { (runs[0].1, 1) };
    merge_around(data, (span.0, cut), runs.slice(0, before), scratch, less, shortcut);
    merge_around(data, (cut, span.1), runs.slice(before, runs.len()), scratch, less, shortcut);
    unsafe { merge(first, cut - span.0, length, scratch, less); }
  }
}

/// How deep a quicksort may go before its pivots count as bad.
pub fn depth_limit(length: Int) -> Int
  ensures: result >= 0 && result <= 128
{
  2 * (64 - length.leading_zeros())
}

/// How many elements at the start are in order, once those that strictly descend are turned round.
#[unsafe_direct]
fn first_run[T](data: *T, length: Int, less: impl fn(&T, &T) -> Bool) -> Int {
  if length < 2 { return length; }
  var count = 2;
  unsafe {
    if less(&data[1], &data[0]) {
      while count < length && less(&data[count], &data[count - 1]) { count += 1; }
      for index in 0..count >> 1 { places.swap(&mut data[index], &mut data[count - 1 - index]); }
    } else {
      while count < length && !less(&data[count], &data[count - 1]) { count += 1; }
    }
  }
  count
}

#[unsafe_direct]
fn quick_sort[T](data: *T, length: Int, scratch: *T, depth: Int, less: impl fn(&T, &T) -> Bool) {
  unsafe {
    while length > MERGE_LENGTH && depth > 0 {
      depth -= 1;
      let pivot = choose_pivot(data, 0, length, less);
      var count = partition(data, length, pivot, scratch, less);
      if count > 0 {
        quick_sort(data, count, scratch, depth, less);
      } else {
        // The pivot is the least, so its equals are all in place once they are at the front.
        let is_equal = fn(element: &T, least: &T) -> Bool { !less(least, element) };
        count = partition(data, length, pivot, scratch, is_equal);
      }
      data = data + count;
      length -= count;
    }
  }
  unsafe { merge_sort(data, length, scratch, less); }
}

/// The median of three samples, each of them chosen the same way if the run is long.
#[unsafe_direct]
pub unchecked fn choose_pivot[T](
  data: *T,
  start: Int,
  length: Int,
  less: impl fn(&T, &T) -> Bool,
) -> Int
  ensures: result >= start && result < start + length
{
  let eighth = length >> 3;
  unsafe {
    var (a, b, c) = (start, start + 4 * eighth, start + 7 * eighth);
    if eighth >= 8 {
      a = choose_pivot(data, a, eighth, less);
      b = choose_pivot(data, b, eighth, less);
      c = choose_pivot(data, c, eighth, less);
    }
    let before_b = less(&data[a], &data[b]);
    let other = if before_b == less(&data[b], &data[c]) { b } else { c };
    if before_b == less(&data[a], &data[c]) { other } else { a }
  }
}

/// Moves the elements that `goes_first` puts before the pivot to the front, and counts them.
#[unsafe_direct]
fn partition[T](
  data: *T,
  length: Int,
  pivot: Int,
  scratch: *T,
  goes_first: impl fn(&T, &T) -> Bool,
) -> Int {
  var count = 0;
  unsafe {
    // A copy of a number stays in a register.
    let copy = if @is_bitwise(T) { @ptr_read(data + pivot) } else { @zeroed(T) };
    let divider = if @is_bitwise(T) { &copy } else { &data[pivot] };
    var moved_divider = data + pivot;
    var back = scratch + length;
    for index in 0..length {
      let is_first = goes_first(&data[index], divider);
      back = back + -1;
      let target = (if is_first { scratch } else { back }) + count;
      @ptr_write(target, @ptr_read(data + index));
      count += is_first as Int;
      if may_change[T]() && index == pivot { moved_divider = target; }
    }
    if may_change[T]() { @ptr_write(moved_divider, @ptr_read(data + pivot)); }
    @forget(copy);
    @byte_copy(data, scratch, count * sizeof[T]());
    let (rest, last) = (data + count, scratch + (length - 1));
    for index in 0..length - count { @ptr_write(rest + index, @ptr_read(last + -index)); }
  }
  count
}
