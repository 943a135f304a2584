// What existing programs call in `xiom.core`, with the types that they expect.
use xiom.core;
use xiom.core.Clone as core_Clone;
use xiom.core.Default as core_Default;
use xiom.core.Drop as core_Drop;
use xiom.core.Display as core_Display;
use xiom.core.Hash as core_Hash;
use xiom.core.Eq as core_Eq;
use xiom.core.Ord as core_Ord;
use xiom.core.Add as core_Add;
use xiom.core.Iterator as core_Iterator;
use xiom.core.IntoIterator as core_IntoIterator;
use xiom.core.Debug as core_Debug;
use xiom.core.Deref as core_Deref;
use xiom.core.DerefMut as core_DerefMut;
use xiom.core.AsRef as core_AsRef;
use xiom.core.AsMut as core_AsMut;
use xiom.core.PhantomData as core_PhantomData;

fn has_int_max() { let _: Int = core.INT_MAX; }
fn has_int_min() { let _: Int = core.INT_MIN; }
fn has_float64_max() { let _: Float64 = core.FLOAT64_MAX; }
fn has_float64_min() { let _: Float64 = core.FLOAT64_MIN; }
fn has_float64_epsilon() { let _: Float64 = core.FLOAT64_EPSILON; }
fn has_panic(a: Str) { core.panic(a); }
fn has_assert(a: Bool, b: Str) { core.assert(a, b); }
fn has_panic_if(a: Bool, b: Str) { core.panic_if(a, b); }
fn has_size_of() { let _: Int = core.size_of[Int](); }
fn has_align_of() { let _: Int = core.align_of[Int](); }
fn has_to_int(a: Float64) { let _: Int = core.to_int(a); }
fn has_to_float(a: Int) { let _: Float64 = core.to_float(a); }
fn has_to_char(a: Int) { let _: Char = core.to_char(a); }
fn has_to_int_from_char(a: Char) { let _: Int = core.to_int_from_char(a); }
fn has_to_string(a: Int) { let _: Str = core.to_string(a); }
fn has_to_int_from_str(a: Str) { let _: Result[Int, Str] = core.to_int_from_str(a); }
fn has_to_float_from_str(a: Str) { let _: Result[Float64, Str] = core.to_float_from_str(a); }
fn has_to_bool_from_str(a: Str) { let _: Result[Bool, Str] = core.to_bool_from_str(a); }
fn has_is_sorted(a: &Slice[Int]) { let _: Bool = core.is_sorted(a); }
fn has_contains(a: &Slice[Int], b: Int) { let _: Bool = core.contains(a, b); }
fn has_all(a: &Slice[Int], b: fn(Int) -> Bool) { let _: Bool = core.all(a, b); }
fn has_none(a: &Slice[Int], b: fn(Int) -> Bool) { let _: Bool = core.none(a, b); }
fn has_binary_heap_data_field(a: BinaryHeap[Int]) { let _: Vec[Int] = a.data; }
fn has_binary_heap_new() { let _: BinaryHeap[Int] = BinaryHeap[Int].new(); }
fn has_binary_heap_push(a: BinaryHeap[Int], b: Int) { a.push(b); }
fn has_binary_heap_pop(a: BinaryHeap[Int]) { let _: Option[Int] = a.pop(); }
fn has_binary_heap_peek(a: BinaryHeap[Int]) { let _: Option[Int] = a.peek(); }
fn has_binary_heap_len(a: BinaryHeap[Int]) { let _: Int = a.len(); }
fn has_binary_heap_is_empty(a: BinaryHeap[Int]) { let _: Bool = a.is_empty(); }
fn has_cow_is_borrowed(a: Cow[Int]) { let _: Bool = a.is_borrowed(); }
fn has_cow_is_owned(a: Cow[Int]) { let _: Bool = a.is_owned(); }
fn has_cow_into_owned(a: Cow[Int]) { let _: Int = a.into_owned(); }
fn has_cow_to_mut(a: Cow[Int]) { let _: &mut Int = a.to_mut(); }
fn has_cow_borrow(a: Cow[Int]) { let _: &Int = a.borrow(); }
fn has_maybe_uninit_initialized_field(a: MaybeUninit[Int]) { let _: Bool = a.initialized; }
fn has_maybe_uninit_uninit() { let _: MaybeUninit[Int] = MaybeUninit[Int].uninit(); }
fn has_maybe_uninit_new(a: Int) { let _: MaybeUninit[Int] = MaybeUninit[Int].new(a); }
fn has_maybe_uninit_write(a: MaybeUninit[Int], b: Int) { a.write(b); }
fn has_maybe_uninit_assume_init(a: MaybeUninit[Int]) { let _: Int = a.assume_init(); }
fn has_char_into(a: Char) { a.into(); }
fn has_min_of(a: Int, b: Int) { let _: Int = core.min_of(a, b); }
fn has_max_of(a: Int, b: Int) { let _: Int = core.max_of(a, b); }
fn has_abs_int(a: Int) { let _: Int = core.abs_int(a); }
fn has_clamp_int(a: Int, b: Int, c: Int) { let _: Int = core.clamp_int(a, b, c); }
fn has_bool_to_int(a: Bool) { let _: Int = core.bool_to_int(a); }
fn has_int_to_bool(a: Int) { let _: Bool = core.int_to_bool(a); }
fn has_int_to_char_safe(a: Int) { let _: Option[Char] = core.int_to_char_safe(a); }
fn has_slice_len(a: &Slice[Int]) { let _: Int = core.slice_len(a); }
fn has_slice_is_empty(a: &Slice[Int]) { let _: Bool = core.slice_is_empty(a); }
fn has_slice_to_vec(a: &Slice[Int]) { let _: Vec[Int] = core.slice_to_vec(a); }
fn has_sum_slice(a: &Slice[Int]) { let _: Int = core.sum_slice(a); }
fn has_slice_first(a: &Slice[Int]) { let _: Option[Int] = core.slice_first(a); }
fn has_min_slice(a: &Slice[Int]) { let _: Option[Int] = core.min_slice(a); }
fn has_max_slice(a: &Slice[Int]) { let _: Option[Int] = core.max_slice(a); }
fn has_slice_get(a: &Slice[Int], b: Int) { let _: Option[Int] = core.slice_get(a, b); }
fn has_option_is_some(a: &Option[Int]) { let _: Bool = core.option_is_some(a); }
fn has_option_is_none(a: &Option[Int]) { let _: Bool = core.option_is_none(a); }
fn has_result_is_ok(a: &Result[Int, Str]) { let _: Bool = core.result_is_ok(a); }
fn has_result_is_err(a: &Result[Int, Str]) { let _: Bool = core.result_is_err(a); }
fn has_result_unwrap_or(a: Result[Int, Str], b: Int) { let _: Int = core.result_unwrap_or(a, b); }
fn has_from(a: Int) {
  let _: (Float64, Char, Int, Int, Int) = (Float64.from(a), Char.from(a), Int.from(1.5), Int.from(true), Int.from('a'));
  let _: [3]Str = [Str.from(a), Str.from(1.5), Str.from(true)];
}
