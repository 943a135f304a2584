// What existing programs call in `xiom.array`, with the types that they expect.
use xiom.array;

fn has_len(a: &[3]Int) { let _: Int = array.len(a); }
fn has_is_empty(a: &[3]Int) { let _: Bool = array.is_empty(a); }
fn has_contains(a: &[3]Int, b: &Int) { let _: Bool = array.contains(a, b); }
fn has_first(a: &[3]Int) { let _: Option[Int] = array.first(a); }
fn has_last(a: &[3]Int) { let _: Option[Int] = array.last(a); }
fn has_get(a: &[3]Int, b: Int) { let _: Option[Int] = array.get(a, b); }
fn has_get_mut(a: &mut [3]Int, b: Int) { let _: Option[Int] = array.get_mut(a, b); }
fn has_map(a: [3]Int, b: fn(Int) -> Int) { let _: [3]Int = array.map(a, b); }
fn has_zip(a: [3]Int, b: [3]Int) { let _: [3](Int, Int) = array.zip(a, b); }
fn has_fold(a: [3]Int, b: Int, c: fn(Int, Int) -> Int) { let _: Int = array.fold(a, b, c); }
fn has_as_slice(a: &[3]Int) { let _: Slice[Int] = array.as_slice(a); }
fn has_as_mut_slice(a: &mut [3]Int) { let _: Slice[Int] = array.as_mut_slice(a); }
fn has_each_ref(a: &[3]Int) { let _: [3]&Int = array.each_ref(a); }
fn has_each_mut(a: &mut [3]Int) { let _: [3]&mut Int = array.each_mut(a); }
fn has_fill(a: &mut [3]Int, b: Int) { array.fill(a, b); }
fn has_swap(a: &mut [3]Int, b: Int, c: Int) { array.swap(a, b, c); }
fn has_reverse(a: &mut [3]Int) { array.reverse(a); }
fn has_sort(a: &mut [3]Int) { array.sort(a); }
fn has_rotate_left(a: &mut [3]Int, b: Int) { array.rotate_left(a, b); }
fn has_rotate_right(a: &mut [3]Int, b: Int) { array.rotate_right(a, b); }
fn has_sort_by(a: &mut [3]Int, b: fn(&Int, &Int) -> Ordering) { array.sort_by(a, b); }
fn has_binary_search(a: &[3]Int, b: &Int) { let _: Result[Int, Int] = array.binary_search(a, b); }
fn has_is_sorted_by(a: &[3]Int, b: fn(&Int, &Int) -> Ordering) { let _: Bool = array.is_sorted_by(a, b); }
fn has_array_equal(a: &[3]Int, b: &[3]Int) { let _: Bool = array.array_equal(a, b); }
fn has_array_sum(a: &[3]Int) { let _: Int = array.array_sum(a); }
fn has_array_min(a: &[3]Int) { let _: Option[Int] = array.array_min(a); }
fn has_array_max(a: &[3]Int) { let _: Option[Int] = array.array_max(a); }
fn has_array_count(a: &[3]Int, b: Int) { let _: Int = array.array_count(a, b); }
fn has_array_find(a: &[3]Int, b: Int) { let _: Option[Int] = array.array_find(a, b); }
