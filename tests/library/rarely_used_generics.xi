// stderr: to standard error
// The generic functions that no other case here makes an instance of.
use xiom.async.Channel;
use xiom.cmp.PartialEq;
use xiom.cmp.PartialOrd;
use xiom.error.Error;
use xiom.ffi;
use xiom.io;
use xiom.mem.ManuallyDrop;
use xiom.rand;

extern "C" {
  fn calloc(count: Int, size: Int) -> *Int;
  fn free(block: *Int);
}

type Metres = { count: Int; }
type Jam = { place: Str; }

impl PartialEq[Int] for Metres {
  fn eq(&self, other: &Int) -> Bool { self.count == *other }
}

impl PartialOrd[Int] for Metres {
  fn partial_cmp(&self, other: &Int) -> Option[Ordering] {
    Some(if self.count < *other { Ordering.Less } else { Ordering.Greater })
  }
}

impl Error for Jam {
  fn description(&self) -> Str { "jam in " + self.place }
}

fn interfaces() {
  let metres = Metres{ count: 3 };
  assert(metres.ne(&4) && metres.lt(&4) && metres.le(&4) && metres.gt(&2) && !metres.ge(&4));
  let jam = Jam{ place: "tray" };
  assert(jam.message() == "jam in tray" && jam.chain().display() == "jam in tray");
}

fn containers() {
  var ring = VecDeque[Int].new();
  ring.extend([2, 3]);
  ring.push_front(1);
  *ring.get_mut(0).unwrap() += 4;
  assert(ring.to_str() == "[5, 2, 3]" && ring.iter().sum() == 10 && ring.items() == [5, 2, 3]);
  var numbers = [1, 2, 3];
  numbers.as_mut_slice().slice_mut(1, 3).reverse();
  assert(numbers.as_slice().as_slice().to_vec() == [1, 3, 2]);
  assert(numbers.iter().cloned().copied().max_by_key(|n| *n % 3) == Some(2));
  assert(numbers.iter().rev().enumerate().zip(0..2).size_hint() == (2, Some(2)));
  assert(numbers.contains(rand.pick(&numbers).unwrap()));
  assert(Map[Int, Int].with_capacity(5).cap() == 8);
  let channel = Channel[Int].new();
  channel.send(4);
  assert(channel.recv() == 4);
}

fn release(block: *Int)
  requires: block != null
{
  unsafe { free(block); }
}

fn foreign_memory() {
  let boxed = unsafe { ffi.box_from_ptr(calloc(1, 8), release) };
  let zeros = unsafe { ffi.vec_from_ptr_with_free(calloc(2, 8), 2, 2, release) };
  assert(*boxed == 0 && zeros == [0, 0]);
  assert(ffi.extern_c("malloc") != 0 && ffi.extern_c("no such name") == 0);
  assert(!ffi.in_guard_arena(&boxed) && !ffi.in_guard_arena(&zeros));
  var handle = ffi.safe_ptr_alloc(8).unwrap();
  ffi.safe_ptr_write_i32(&mut handle, 4, -2).unwrap();
  assert(ffi.safe_ptr_read_i32(&handle, 4) == Ok(-2));
}

fn main() {
  interfaces();
  containers();
  foreign_memory();
  let outcome: Result[Int, Str] = Ok(2);
  assert(Some(1).value() == 1 && outcome.value() == 2);
  assert(Float64.min_value() == -FLOAT64_MAX && ManuallyDrop.new(5).clone().into_inner() == 5);
  io.eprintln("to standard error");
}
