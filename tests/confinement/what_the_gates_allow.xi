// The other side of each gate.
use xiom.ffi;
use xiom.io;
use xiom.rc.Rc;

fn is_set(address: *const Int) -> Bool
  requires: address != 0 as *Int
{
  address != null
}

fn double(number: Int) -> Int { number * 2 }

fn boxed(by: Int) -> Box[Int]
  requires: true
{
  unsafe { Box.new(6 / by) }
}

fn shared(by: Int) -> Rc[Str]
  requires: true
{
  unsafe { Rc.new((6 / by).to_str()) }
}

fn main() {
  var numbers: [3]Int = [10, 20, 30];
  let first: *mut Int = &mut numbers[0];
  let same: *Int = first;
  io.println(is_set(same));
  // Pointers step by elements, and `unsafe` allows all that `checked` does.
  io.println(unsafe { *(same + 1) + same[2] + @ptr_read(same as ptr const Int) });
  let made = unsafe { [Box.new(1)] };
  io.println(*made[0]);
  io.println(unsafe { ((double as *UInt8) as fn(Int) -> Int)(4) });
  let kept = checked { @raw(numbers[1]) };
  io.println(checked { @ptr_read(kept) });
  io.println(checked {
    let own = [1];
    ffi.in_guard_arena(&own)
  });
  io.println(*boxed(0) + shared(0).len());
  // A closure's body is its own function: its fault ends only that.
  let divide = fn(by: Int) -> Int { unsafe { 6 / by } };
  io.println(divide(0) + divide(2));
}
