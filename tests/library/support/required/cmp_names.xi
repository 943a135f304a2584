// What existing programs call in `xiom.cmp`, with the types that they expect.
use xiom.cmp;
use xiom.cmp.PartialEq as cmp_PartialEq;
use xiom.cmp.PartialOrd as cmp_PartialOrd;

fn has_ordering_reverse(a: Ordering) { let _: Ordering = a.reverse(); }
fn has_ordering_then(a: Ordering, b: Ordering) { let _: Ordering = a.then(b); }
fn has_ordering_then_with(a: Ordering, b: fn() -> Ordering) { let _: Ordering = a.then_with(b); }
fn has_reverse_value_field(a: Reverse[Int]) { let _: Int = a.value; }
fn has_reverse_new(a: Int) { let _: Reverse[Int] = Reverse.new(a); }
fn has_min(a: Int, b: Int) { let _: Int = cmp.min(a, b); }
fn has_max(a: Int, b: Int) { let _: Int = cmp.max(a, b); }
fn has_min_by(a: Int, b: Int, c: fn(&Int, &Int) -> Ordering) { let _: Int = cmp.min_by(a, b, c); }
fn has_max_by(a: Int, b: Int, c: fn(&Int, &Int) -> Ordering) { let _: Int = cmp.max_by(a, b, c); }
fn has_clamp(a: Int, b: Int, c: Int) { let _: Int = cmp.clamp(a, b, c); }
fn has_clamp_int(a: Int, b: Int, c: Int) { let _: Int = cmp.clamp_int(a, b, c); }
fn has_min_int(a: Int, b: Int) { let _: Int = cmp.min_int(a, b); }
fn has_max_int(a: Int, b: Int) { let _: Int = cmp.max_int(a, b); }
fn has_min_float(a: Float64, b: Float64) { let _: Float64 = cmp.min_float(a, b); }
fn has_max_float(a: Float64, b: Float64) { let _: Float64 = cmp.max_float(a, b); }
fn has_clamp_float(a: Float64, b: Float64, c: Float64) { let _: Float64 = cmp.clamp_float(a, b, c); }
fn has_min3(a: Int, b: Int, c: Int) { let _: Int = cmp.min3(a, b, c); }
fn has_max3(a: Int, b: Int, c: Int) { let _: Int = cmp.max3(a, b, c); }
fn has_median3(a: Int, b: Int, c: Int) { let _: Int = cmp.median3(a, b, c); }
fn has_is_between(a: Int, b: Int, c: Int) { let _: Bool = cmp.is_between(a, b, c); }
fn has_compare_ints(a: Int, b: Int) { let _: Int = cmp.compare_ints(a, b); }
fn has_min_of_vec(a: &Vec[Int]) { let _: Option[Int] = cmp.min_of_vec(a); }
fn has_max_of_vec(a: &Vec[Int]) { let _: Option[Int] = cmp.max_of_vec(a); }
