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
use xiom.prelude.places;
use xiom.prelude.sort_integers.sort_integers;
use xiom.prelude.sort_strings.sort_strings;

const MERGE_LENGTH: Int = 32;

/// Sorts into ascending order. Equal elements keep their order.
#[unsafe_direct]
pub fn Slice[T].sort(&mut self) {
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
pub fn Slice[T].sort_by(&mut self, compare: impl fn(&T, &T) -> Int) {
  self.sort_by_less(fn(left: &T, right: &T) -> Bool { compare(left, right) < 0 });
}

/// Sorts into ascending order of `key`.
pub fn Slice[T].sort_by_key[K](&mut self, key: impl fn(&T) -> K) {
  self.sort_by_less(fn(left: &T, right: &T) -> Bool { key(left) < key(right) });
}

/// Sorts by `less`, which tells whether its first argument must go first.
pub fn Slice[T].sort_by_less(&mut self, less: impl fn(&T, &T) -> Bool) {
  sort_with(self.data, self.length, less, fn(data: *T, length: Int) -> Bool { false });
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
    merge(first, cut - span.0, length, scratch, less);
  }
}

/// How deep a quicksort may go before its pivots count as bad.
pub fn depth_limit(length: Int) -> Int { 2 * (64 - length.leading_zeros()) }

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
  merge_sort(data, length, scratch, less);
}

/// The median of three samples, each of them chosen the same way if the run is long.
#[unsafe_direct]
pub unchecked fn choose_pivot[T](
  data: *T,
  start: Int,
  length: Int,
  less: impl fn(&T, &T) -> Bool,
) -> Int {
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

#[unsafe_direct]
fn merge_sort[T](data: *T, length: Int, scratch: *T, less: impl fn(&T, &T) -> Bool) {
  if length < 2 { return; }
  let half = length >> 1;
  unsafe {
    if length <= MERGE_LENGTH && !may_change[T]() {
      if sort_copy(data, length, scratch, scratch + length, less) {
        @byte_copy(data, scratch, length * sizeof[T]());
      }
      return;
    }
    merge_sort(data, half, scratch, less);
    merge_sort(data + half, length - half, scratch, less);
    if less(&data[half], &data[half - 1]) { merge(data, half, length, scratch, less); }
  }
}

/// A comparison may replace what a cell owns, so such an element is moved only after its last.
#[cfg(not(stage0))] #[inline]
fn may_change[T]() -> Bool { @has_cell(T) }

#[cfg(stage0)]
fn may_change[T]() -> Bool { false }

/// Writes two elements or more to `output`, sorted, by way of `spare`. False as `merge_halves` is.
#[unsafe_direct]
fn sort_copy[T](
  data: *T,
  length: Int,
  output: *T,
  spare: *T,
  less: impl fn(&T, &T) -> Bool,
) -> Bool {
  let half = length >> 1;
  unsafe {
    if length <= 4 {
      sort_few(data, length, output, less);
      return true;
    }
    sort_copy(data, half, spare, output, less)
      && sort_copy(data + half, length - half, spare + half, output, less)
      && merge_halves(spare, length, output, less)
  }
}

/// Writes two, three or four elements to `output`, sorted by exchanges between neighbours.
#[unsafe_direct] #[inline]
fn sort_few[T](data: *T, length: Int, output: *T, less: impl fn(&T, &T) -> Bool) {
  unsafe {
    var (a, b, c, d) = (data, data + 1, data + 2, data + 3);
    order(&mut a, &mut b, less);
    if length > 2 {
      if length == 4 { order(&mut c, &mut d, less); }
      order(&mut b, &mut c, less);
      order(&mut a, &mut b, less);
      if length == 4 {
        order(&mut c, &mut d, less);
        order(&mut b, &mut c, less);
        @ptr_write(output + 3, @ptr_read(d));
      }
      @ptr_write(output + 2, @ptr_read(c));
    }
    @ptr_write(output, @ptr_read(a));
    @ptr_write(output + 1, @ptr_read(b));
  }
}

#[unsafe_direct] #[inline]
fn order[T](first: &mut *T, second: &mut *T, less: impl fn(&T, &T) -> Bool) {
  unsafe {
    let (one, other) = (*first, *second);
    let exchanges = less(&*other, &*one);
    let (least, most) = (if exchanges { other } else { one }, if exchanges { one } else { other });
    *first = least;
    *second = most;
  }
}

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
    // Counting what each half has given keeps the chain from one comparison to the next short.
    let (right, last_right) = (data + half, data + (length - 1));
    let (last_left, last_output) = (right + -1, output + (length - 1));
    var from_right = 0;
    var from_left = 0;
    for step in 0..half {
      let front = (data + step + -from_right, right + from_right);
      let takes_right = less(&*front.1, &*front.0);
      @ptr_write(output + step, @ptr_read(if takes_right { front.1 } else { front.0 }));
      from_right += takes_right as Int;

      let back = (last_left + -from_left, last_right + -step + from_left);
      let takes_left = less(&*back.1, &*back.0);
      @ptr_write(last_output + -step, @ptr_read(if takes_left { back.0 } else { back.1 }));
      from_left += takes_left as Int;
    }
    let lefts_missing = from_right - from_left;
    if length & 1 == 0 { return lefts_missing == 0; }
    let middle = if lefts_missing == 1 { right + -from_right } else { right + from_right };
    @ptr_write(output + half, @ptr_read(middle));
    lefts_missing as UInt <= 1
  }
}
