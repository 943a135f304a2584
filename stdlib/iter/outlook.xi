// Lets the library's `ensures` speak of what an iterator has left. Only `--check-heap` loads it.
//
// A clause may not call `next`, nor a `size_hint` that may be the program's. So it looks only into
// the library's own ranges and runs of elements, for which the adapters and the methods of
// `Iterator` have the same bodies as for any other source.
module xiom.iter.outlook

use xiom.iter.Iterator;
use xiom.iter.sources.Items;
use xiom.iter.sources.OwnedItems;
use xiom.iter.sources.Range;
use xiom.prelude.samples.Sample;

/// How many values an iterator has left, and which are at the ends. With none, those are hidden.
pub type Outlook = { count: Int; first: Sample; last: Sample; }

/// `None` for an iterator that cannot be looked into.
fn Outlook.of[I: Iterator[T], T](values: &I) -> Option[Outlook] {
  if @is_extended(I) {
    None
  } elif @is_same(I, Range) {
    if values.len() == Int.max_value() { return None; }
    Some(Outlook.with(values.len(), |index| Sample.Signed(values.start + index)))
  } elif @is_same(I, Items[T]) {
    Some(Outlook.over[T](values.elements.slice(values.offset, values.elements.len())))
  } elif @is_same(I, OwnedItems[T]) {
    Some(Outlook.over[T](&values.reversed).reversed())
  } else {
    None
  }
}

fn Outlook.with(count: Int, sample_at: impl fn(Int) -> Sample) -> Outlook {
  if count == 0 { return Outlook{ count, first: Sample.Hidden, last: Sample.Hidden }; }
  Outlook{ count, first: sample_at(0), last: sample_at(count - 1) }
}

fn Outlook.over[T](items: Slice[T]) -> Outlook {
  Outlook.with(items.len(), |index| Sample.of[T](&items[index]))
}

fn Outlook.reversed(&self) -> Outlook { Outlook{ first: self.last, last: self.first, ..*self } }

fn Outlook.upcoming(&self) -> Option[Sample] {
  if self.count > 0 { Some(self.first) } else { None }
}

/// False only for an iterator that is seen to have more.
fn Outlook.may_be_spent[I: Iterator[T], T](values: &I) -> Bool {
  !(Outlook.of[I, T](values) is Some(ahead) && ahead.count > 0)
}

/// Whether `values`, which had this outlook, has since given one value, or ended.
fn Outlook.is_one_behind[I: Iterator[T], T](&self, values: &I) -> Bool {
  Outlook.of[I, T](values) is Some(now) && now.count == (self.count - 1).max(0)
}

/// Whether `chosen` may be one of the values: there is one exactly if there were any, and a lone
/// value is that one.
fn Outlook.may_offer(&self, chosen: Option[Sample]) -> Bool {
  match chosen {
    Some(sample) => self.count > 1 || self.count == 1 && sample == self.first,
    None => self.count == 0,
  }
}
