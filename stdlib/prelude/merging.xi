// A stable merge sort, with no branch that depends on the data. Nothing is copied back while a
// comparison runs, so the elements are all there if one faults.
module xiom.prelude.merging

/// Up to here, merging is quicker than partitioning.
pub const MERGE_LENGTH: Int = 32;

/// `scratch` has room for `MERGE_LENGTH` more elements than are sorted.
#[unsafe_direct]
pub unchecked fn merge_sort[T](data: *T, length: Int, scratch: *T, less: impl fn(&T, &T) -> Bool)
  requires: length >= 0
{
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
pub fn may_change[T]() -> Bool
  ensures: @is_scalar(T) => !result
{
  @has_cell(T)
}

/// Stage 0 sorts no cells.
#[cfg(stage0)]
pub fn may_change[T]() -> Bool
  ensures: @is_scalar(T) => !result
{
  false
}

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
pub unchecked fn merge[T](
  data: *T,
  middle: Int,
  length: Int,
  scratch: *T,
  less: impl fn(&T, &T) -> Bool,
)
  requires: middle >= 0 && middle <= length
{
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
