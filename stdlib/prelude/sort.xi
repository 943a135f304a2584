// Stable sorting, and searching what is sorted.
//
// A quicksort whose partition keeps order by going through scratch memory, with no branch that
// depends on the data. Lesser elements fill the scratch from the front and the rest from the back:
//
//   [5 1 7 4 2 9]  about 4:  [1 2 9 4 7 5],  copied back as  [1 2] [5 7 4 9]
//
// Short runs, and any that the pivots split badly, go to a merge sort. Nothing is copied back
// while a comparison runs, so the slice is whole if one faults.
module xiom.prelude.sort

use runtime.heap;

const MERGE_LENGTH: Int = 32;

/// Sorts into ascending order. Equal elements keep their order.
pub fn Slice[T].sort(&mut self) {
  sort_with(self.data, self.length, fn(left: &T, right: &T) -> Bool { *left < *right });
}

/// Sorts by `compare`, which is negative when its first argument goes first.
pub fn Slice[T].sort_by(&mut self, compare: impl fn(&T, &T) -> Int) {
  sort_with(self.data, self.length, fn(left: &T, right: &T) -> Bool { compare(left, right) < 0 });
}

/// Sorts into ascending order of `key`.
pub fn Slice[T].sort_by_key[K](&mut self, key: impl fn(&T) -> K) {
  sort_with(self.data, self.length, fn(left: &T, right: &T) -> Bool { key(left) < key(right) });
}

/// Whether no element is less than the one before it.
pub fn Slice[T].is_sorted(&self) -> Bool {
  for index in 1..self.length { if self[index] < self[index - 1] { return false; } }
  true
}

/// How many elements pass `test`, given that all those come first.
#[unsafe_direct]
pub fn Slice[T].partition_point(&self, test: impl fn(&T) -> Bool) -> Int {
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
pub fn Slice[T].binary_search(&self, value: &T) -> Result[Int, Int] {
  let index = self.partition_point(fn(element: &T) -> Bool { *element < *value });
  if index < self.length && !(*value < self[index]) { Ok(index) } else { Err(index) }
}

#[unsafe_direct]
fn sort_with[T](data: *T, length: Int, less: impl fn(&T, &T) -> Bool) {
  unsafe {
    var ordered = 1;
    while ordered < length && !less(&data[ordered], &data[ordered - 1]) { ordered += 1; }
    if ordered >= length { return; }
    let scratch = heap.allocate(length * sizeof[T]()) as *T;
    let depth = 2 * (64 - length.leading_zeros());
    if ordered > length / 2 {
      // Most is in order already, as when a few elements are added to a sorted vector.
      quick_sort(data + ordered, length - ordered, scratch, depth, less);
      merge(data, ordered, length, scratch, less);
    } else {
      quick_sort(data, length, scratch, depth, less);
    }
    heap.deallocate(scratch as *UInt8, length * sizeof[T]());
  }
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
  merge_sort(data, length, scratch, less);
}

/// The median of three samples, each of them chosen the same way if the run is long.
#[unsafe_direct]
fn choose_pivot[T](data: *T, start: Int, length: Int, less: impl fn(&T, &T) -> Bool) -> Int {
  if length < 8 { return start; }
  let eighth = length >> 3;
  let a = choose_pivot(data, start, eighth, less);
  let b = choose_pivot(data, start + 4 * eighth, eighth, less);
  let c = choose_pivot(data, start + 7 * eighth, eighth, less);
  unsafe {
    let before_b = less(&data[a], &data[b]);
    if before_b != less(&data[a], &data[c]) { return a; }
    if before_b == less(&data[b], &data[c]) { b } else { c }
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
    let divider = data + pivot;
    var moved_divider = divider;
    var back = scratch + length;
    for index in 0..length {
      let is_first = goes_first(&data[index], &*divider);
      back = back + -1;
      let target = (if is_first { scratch } else { back }) + count;
      @ptr_write(target, @ptr_read(data + index));
      count += is_first as Int;
      if may_change[T]() && index == pivot { moved_divider = target; }
    }
    if may_change[T]() { @ptr_write(moved_divider, @ptr_read(divider)); }
    @byte_copy(data, scratch, count * sizeof[T]());
    for index in count..length {
      @ptr_write(data + index, @ptr_read(scratch + (length - 1 + count - index)));
    }
  }
  count
}

/// Sorts up to four elements by exchanges between neighbours.
#[unsafe_direct] #[inline]
fn sort_short[T](data: *T, length: Int, less: impl fn(&T, &T) -> Bool) {
  if length >= 2 { order_pair(data, 0, less); }
  if length < 3 { return; }
  if length == 4 { order_pair(data, 2, less); }
  order_pair(data, 1, less);
  order_pair(data, 0, less);
  if length < 4 { return; }
  order_pair(data, 2, less);
  order_pair(data, 1, less);
}

#[unsafe_direct] #[inline]
fn order_pair[T](data: *T, index: Int, less: impl fn(&T, &T) -> Bool) {
  unsafe {
    let exchanges = less(&data[index + 1], &data[index]);
    let first = @ptr_read(data + (index + exchanges as Int));
    let second = @ptr_read(data + (index + !exchanges as Int));
    @ptr_write(data + index, first);
    @ptr_write(data + (index + 1), second);
  }
}

#[unsafe_direct]
fn merge_sort[T](data: *T, length: Int, scratch: *T, less: impl fn(&T, &T) -> Bool) {
  if length <= 4 { return sort_short(data, length, less); }
  let half = length >> 1;
  unsafe {
    merge_sort(data, half, scratch, less);
    merge_sort(data + half, length - half, scratch, less);
    if !less(&data[half], &data[half - 1]) { return; }
    if may_change[T]() { return merge(data, half, length, scratch, less); }
    if merge_halves(data, length, scratch, less) {
      @byte_copy(data, scratch, length * sizeof[T]());
    }
  }
}

/// A comparison may replace what a cell owns, so such an element is moved only after its last.
#[inline]
fn may_change[T]() -> Bool { !@is_bitwise(T) && !@is_same(T, Str) }

/// Merges the runs before and after `middle`.
#[unsafe_direct]
fn merge[T](data: *T, middle: Int, length: Int, scratch: *T, less: impl fn(&T, &T) -> Bool) {
  var left = 0;
  var right = middle;
  unsafe {
    while left < middle && right < length {
      let from_right = less(&data[right], &data[left]);
      let taken = if from_right { right } else { left };
      @ptr_write(scratch + (left + right - middle), @ptr_read(data + taken));
      right += from_right as Int;
      left += !from_right as Int;
    }
    let merged = left + right - middle;
    @byte_move(data + merged, data + left, (middle - left) * sizeof[T]());
    @byte_copy(data, scratch, merged * sizeof[T]());
  }
}

/// Merges from both ends at once, which needs no test for either half running out. False if `less`
/// contradicted itself, so that `output` has some element twice.
#[unsafe_direct]
fn merge_halves[T](data: *T, length: Int, output: *T, less: impl fn(&T, &T) -> Bool) -> Bool {
  let half = length >> 1;
  unsafe {
    var left = data;
    var right = data + half;
    var last_left = data + (half - 1);
    var last_right = data + (length - 1);
    var last_output = output + (length - 1);
    for step in 0..half {
      let from_right = less(&*right, &*left);
      @ptr_write(output + step, @ptr_read(if from_right { right } else { left }));
      right = right + from_right as Int;
      left = left + !from_right as Int;

      let from_left = less(&*last_right, &*last_left);
      @ptr_write(last_output, @ptr_read(if from_left { last_left } else { last_right }));
      last_output = last_output + -1;
      last_left = last_left + -(from_left as Int);
      last_right = last_right + (from_left as Int - 1);
    }
    if length & 1 == 1 {
      let from_left = left as Int <= last_left as Int;
      @ptr_write(output + half, @ptr_read(if from_left { left } else { right }));
      left = left + from_left as Int;
      right = right + !from_left as Int;
    }
    left == last_left + 1 && right == last_right + 1
  }
}
