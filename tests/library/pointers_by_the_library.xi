// `xiom.ptr` steps by elements and copies over itself, and a bad read through it is a fault.
use xiom.error.HardwareFault;
use xiom.io;
use xiom.ptr;

fn shuffle(numbers: &mut [4]Int32)
  requires: true
{
  unsafe {
    let first = ptr.from_mut(&mut numbers[0]);
    let last = ptr.sub(ptr.add(first, 4), 1);
    assert(ptr.eq(last, ptr.wrapping_offset(ptr.from_ref(&numbers[0]), 3)));
    ptr.copy(first, ptr.offset(first, 1), 3);
    ptr.write_volatile(first, ptr.replace(last, 9) + ptr.read_volatile(first));
    ptr.swap(first, last);
    ptr.copy_nonoverlapping(last, first + 1, 1);
    assert(ptr.is_null(ptr.null_mut[Int]()) && !ptr.is_null(ptr.dangling[Int]()) && ptr.null[Int]() == null);
  }
}

fn unused_read() -> Result[Int, HardwareFault] {
  unsafe { ptr.read(ptr.dangling[Int]()); }
  Ok(0)
}

fn main() {
  var numbers: [4]Int32 = [1, 2, 3, 4];
  shuffle(&mut numbers);
  io.println(numbers.join(" "));
  io.println(unused_read());
}
