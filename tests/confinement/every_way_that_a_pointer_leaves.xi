// error: T005
// error: T006
// Each function breaks one rule, which its name gives.
use xiom.ffi;

extern "C" {
  fn malloc(size: UInt) -> *UInt8;
}

type Holder = { address: *UInt8; }

var KEPT: *UInt8 = null;

fn value_holds_a_pointer_deep_down() {
  let value = unsafe { [Some((1, Holder{ address: null }))] };
}

fn value_is_a_checked_pointer() {
  let number = 1;
  let value = unsafe { @raw(number) };
}

fn value_is_a_function() { let value = unsafe { || 1 }; }

fn value_is_a_slice() {
  let numbers = [1];
  let value = unsafe { numbers.as_slice() };
}

fn arena_pointer_in_a_global() {
  let size = 8;
  unsafe { KEPT = ffi.alloc(size); }
}

fn address_of_the_blocks_own_local() {
  var kept: *Int = null;
  unsafe {
    let number = 1;
    kept = &number as *Int;
  }
}

fn c_pointer_through_a_field() {
  var kept = Holder{ address: null };
  unsafe {
    let own = Holder{ address: malloc(8) };
    kept = own;
  }
}

fn c_pointer_with_an_offset_and_a_cast() {
  var kept: *Int = null;
  unsafe { kept = (malloc(16) + 8) as *Int; }
}

fn c_pointer_returned(size: UInt) -> *UInt8
  requires: size > 0
{
  unsafe { return malloc(size); }
}

fn main() {}
