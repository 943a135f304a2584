// Sorting integers. Nobody can tell equal ones apart, so this quicksort need not be stable, and
// partitions in place. It finishes a short run by sorting a whole window around it with a fixed
// network, which needs no branch and leaves the neighbours on their own side of each pivot.
module xiom.prelude.sort_integers

use xiom.prelude.sort.choose_pivot;
use xiom.prelude.sort.depth_limit;

const WINDOW: Int = 16;

/// False if the stable sort must finish the job, as it must for any other type.
#[unsafe_direct]
pub unchecked fn sort_integers[T](data: *T, length: Int) -> Bool
  ensures: result => sizeof[T]() is 4 | 8
{
  if @is_same(T, Int) {
    start_sorting(data, length)
  } elif @is_same(T, UInt) {
    start_sorting(data, length)
  } elif @is_same(T, Int32) {
    start_sorting(data, length)
  } elif @is_same(T, UInt32) {
    start_sorting(data, length)
  } else {
    false
  }
}

#[unsafe_direct]
fn start_sorting[T](data: *T, length: Int) -> Bool {
  if length < WINDOW { return false; }
  let kept = if length > 4 * WINDOW { set_strays_apart(data, length) } else { 0 };
  let (strays, count) = (unsafe { data + kept }, length - kept);
  if !quick_sort(strays, 0, count, count - WINDOW, depth_limit(count)) { return false; }
  if kept > 0 { merge_strays(data, kept, length); }
  true
}

/// If few numbers are out of order, moves them to the end, each with the one that it fell below, and
/// gives how many are left in order before them. That leaves room for a window. Otherwise it gives 0.
#[unsafe_direct]
fn set_strays_apart[T](data: *T, length: Int) -> Int {
  var kept = 0;
  unsafe {
    for index in 0..length {
      let number = data[index];
      if kept == 0 || data[kept - 1] <= number {
        data[index] = data[kept];
        data[kept] = number;
        kept += 1;
      } else {
        kept -= 1;
        if index - kept > 8 + (index >> 2) { return 0; }
      }
    }
  }
  kept.min(length - WINDOW)
}

/// Merges from the back, so that only the strays need a copy.
#[unsafe_direct]
fn merge_strays[T](data: *T, kept: Int, length: Int) {
  unsafe {
    var strays = Slice[T]{ data: data + kept, length: length - kept }.to_vec();
    while let Some(stray) = strays.pop() {
      while kept > 0 && data[kept - 1] > stray {
        data[kept + strays.len()] = data[kept - 1];
        kept -= 1;
      }
      data[kept + strays.len()] = stray;
    }
  }
}

#[unsafe_direct]
fn quick_sort[T](data: *T, start: Int, end: Int, last_window: Int, depth: Int) -> Bool {
  unsafe {
    while end - start > WINDOW {
      depth -= 1;
      let pivot = data[choose_pivot(data, start, end - start, |left, right| *left < *right)];
      let count = gather_below(data + start, end - start, pivot);
      if depth < 0 || count > 0 && !quick_sort(data, start, start + count, last_window, depth) {
        return false;
      }
      if count == 0 && pivot == T.max_value() { return true; }
      // If the pivot is the least, its equals are in place once they are at the front.
      start += if count > 0 { count } else { gather_below(data + start, end - start, pivot + 1) };
    }
    if end - start > 1 { sort_window((data + start.min(last_window)) as *[WINDOW]T); }
  }
  true
}

/// Moves the numbers below `limit` to the front, and counts them.
#[unsafe_direct] #[inline]
fn gather_below[T](data: *T, length: Int, limit: T) -> Int {
  var count = 0;
  unsafe {
    for index in 0..length {
      let number = data[index];
      data[index] = data[count];
      data[count] = number;
      count += (number < limit) as Int;
    }
  }
  count
}

/// Green's network of 60 comparisons.
#[unsafe_direct]
fn sort_window[T](place: *[WINDOW]T) {
  var window = unsafe { *place };
  order_pairs(&mut window, 0x0d_1c_2f_3e_48_56);
  order_pairs(&mut window, 0x7b_9a_05_17_29_34);
  order_pairs(&mut window, 0x6d_8e_af_bc_01_23);
  order_pairs(&mut window, 0x45_68_79_ab_cd_ef);
  order_pairs(&mut window, 0x02_13_4a_5b_67_89);
  order_pairs(&mut window, 0xce_df_12_3c_46_57);
  order_pairs(&mut window, 0x8a_9b_de_14_26_58);
  order_pairs(&mut window, 0x7a_9d_be_24_36_9c);
  order_pairs(&mut window, 0xbd_35_68_79_ac_34);
  order_pairs(&mut window, 0x56_78_9a_bc_67_89);
  unsafe { *place = window; }
}

/// Each of the six bytes of `pairs` names two places.
#[inline]
fn order_pairs[T](window: &mut [WINDOW]T, pairs: Int) {
  for step in 0..6 {
    let (low, high) = (pairs >> 44 - 8 * step & 15, pairs >> 40 - 8 * step & 15);
    let (first, second) = (window[low], window[high]);
    let (least, most) = (first.min(second), if second < first { first } else { second });
    window[low] = least;
    window[high] = most;
  }
}
