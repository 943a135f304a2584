// What existing programs call in `xiom.iter`, with the types that they expect.
use xiom.iter;

fn has_range_start_field(a: Range) { let _: Int = a.start; }
fn has_range_end_field(a: Range) { let _: Int = a.end; }
fn has_range(a: Int, b: Int) { let _: Range = iter.range(a, b); }
fn has_range_next(a: Range) { let _: Option[Int] = a.next(); }
fn has_range_len(a: Range) { let _: Int = a.len(); }
fn has_range_contains(a: Range, b: Int) { let _: Bool = a.contains(b); }
fn has_range_inclusive_start_field(a: RangeInclusive) { let _: Int = a.start; }
fn has_range_inclusive_end_field(a: RangeInclusive) { let _: Int = a.end; }
fn has_range_inclusive_current_field(a: RangeInclusive) { let _: Int = a.current; }
fn has_range_inclusive_done_field(a: RangeInclusive) { let _: Bool = a.done; }
fn has_range_inclusive(a: Int, b: Int) { let _: RangeInclusive = iter.range_inclusive(a, b); }
fn has_range_inclusive_next(a: RangeInclusive) { let _: Option[Int] = a.next(); }
fn has_range_zip(a: Range, b: Iterator[Int]) { let _: ZipIter[Int, Int] = a.zip(b); }
fn has_range_chain(a: Range, b: Iterator[Int]) { let _: ChainIter[Int, Int] = a.chain(b); }
fn has_range_collect(a: Range) { let _: Vec[Int] = a.collect(); }
fn has_range_fold(a: Range, b: Int, c: fn(Int, Int) -> Int) { let _: Int = a.fold(b, c); }
fn has_range_count(a: Range) { let _: Int = a.count(); }
fn has_range_sum(a: Range) { let _: Int = a.sum(); }
fn has_range_product(a: Range) { let _: Int = a.product(); }
fn has_range_max(a: Range) { let _: Option[Int] = a.max(); }
fn has_range_min(a: Range) { let _: Option[Int] = a.min(); }
fn has_range_last(a: Range) { let _: Option[Int] = a.last(); }
fn has_range_nth(a: Range, b: Int) { let _: Option[Int] = a.nth(b); }
fn has_range_find(a: Range, b: fn(&Int) -> Bool) { let _: Option[Int] = a.find(b); }
fn has_range_all(a: Range, b: fn(&Int) -> Bool) { let _: Bool = a.all(b); }
fn has_range_any(a: Range, b: fn(&Int) -> Bool) { let _: Bool = a.any(b); }
fn has_range_step(a: Int, b: Int, c: Int) { let _: Vec[Int] = iter.range_step(a, b, c); }
fn has_repeat_n(a: Int, b: Int) { let _: Vec[Int] = iter.repeat_n(a, b); }
fn has_adapters(a: Range, b: fn(Int) -> Int, c: fn(&Int) -> Bool, d: fn(&Int)) {
  let _: Vec[(Int, Int)] = a.map(b).filter(c).take(1).skip(1).step_by(1).inspect(d).take_while(c).skip_while(c).enumerate().collect();
}
fn has_joins(a: Range) { let _: Vec[(Int, Int)] = a.chain(a).zip(a).collect(); }
