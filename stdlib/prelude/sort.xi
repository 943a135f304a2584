// Stable sorting, and searching what is sorted.
//
// A merge sort whose merges have no branch that depends on the data. Two halves are merged from
// both ends at once, which needs no test for either running out:
//
//   [1 4 6] [2 3 9]      the front takes 1 2 3 while the back takes 9 6 4
//
// A merge fills scratch memory and is then copied back, so the slice is whole at each comparison.
module xiom.prelude.sort

use runtime.heap;

const SHORT_LENGTH: Int = 6;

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
pub fn Slice[T].partition_point(&self, test: impl fn(&T) -> Bool) -> Int {
  var low = 0;
  var high = self.length;
  while low < high {
    let middle = (low + high) >> 1;
    if test(&self[middle]) { low = middle + 1; } else { high = middle; }
  }
  low
}

/// In a sorted slice, where `value` first is, or as `Err` where it would go.
pub fn Slice[T].binary_search(&self, value: &T) -> Result[Int, Int] {
  let index = self.partition_point(fn(element: &T) -> Bool { *element < *value });
  if index < self.length && !(*value < self[index]) { Ok(index) } else { Err(index) }
}

#[unsafe_direct]
fn sort_with[T](data: *T, length: Int, less: impl fn(&T, &T) -> Bool) {
  if length <= SHORT_LENGTH { return sort_short(data, length, less); }
  unsafe {
    let scratch = heap.allocate(length * sizeof[T]());
    merge_sort(data, length, scratch as *T, less);
    heap.deallocate(scratch, length * sizeof[T]());
  }
}

/// Rounds of exchanges between neighbours, at even and at odd places in turn.
#[unsafe_direct]
fn sort_short[T](data: *T, length: Int, less: impl fn(&T, &T) -> Bool) {
  unsafe {
    for round in 0..length {
      var index = round & 1;
      while index + 1 < length {
        let pair = data + index;
        let exchange = less(&pair[1], &pair[0]) as Int;
        let first = @ptr_read(pair + exchange);
        let second = @ptr_read(pair + (exchange ^ 1));
        @ptr_write(pair, first);
        @ptr_write(pair + 1, second);
        index += 2;
      }
    }
  }
}

#[unsafe_direct]
fn merge_sort[T](data: *T, length: Int, scratch: *T, less: impl fn(&T, &T) -> Bool) {
  if length <= SHORT_LENGTH { return sort_short(data, length, less); }
  let half = length >> 1;
  unsafe {
    merge_sort(data, half, scratch, less);
    merge_sort(data + half, length - half, scratch, less);
    if less(&data[half], &data[half - 1]) && merge(data, length, scratch, less) {
      @byte_copy(data, scratch, length * sizeof[T]());
    }
  }
}

/// False if `less` contradicted itself, so that `output` has some element twice.
#[unsafe_direct]
fn merge[T](data: *T, length: Int, output: *T, less: impl fn(&T, &T) -> Bool) -> Bool {
  let half = length >> 1;
  var left = 0;
  var right = half;
  var last_left = half - 1;
  var last_right = length - 1;
  unsafe {
    for step in 0..half {
      let from_right = less(&data[right], &data[left]) as Int;
      @ptr_write(output + step, @ptr_read(data + (left + ((right - left) & -from_right))));
      right += from_right;
      left += from_right ^ 1;

      let from_left = less(&data[last_right], &data[last_left]) as Int;
      let last = last_right + ((last_left - last_right) & -from_left);
      @ptr_write(output + (length - 1 - step), @ptr_read(data + last));
      last_left -= from_left;
      last_right -= from_left ^ 1;
    }
    if length & 1 == 1 {
      let from_left = left <= last_left;
      @ptr_write(output + half, @ptr_read(data + if from_left { left } else { right }));
      if from_left { left += 1; } else { right += 1; }
    }
  }
  left == last_left + 1 && right == last_right + 1
}
