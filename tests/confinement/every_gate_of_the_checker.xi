// error: T002
// error: T003
// error: T007
// error: T009
// error: E1300
// Each function breaks one rule, which its name gives.
use xiom.ffi;
use xiom.ptr;

extern "C" {
  fn abs(number: Int32) -> Int32;
}

type Holder = { address: *Int; }

type Handle = { number: Int; }

impl Drop for Handle { fn drop(&mut self) {} }

#[opaque]
type Secret = { number: Int; }

type Endless = { next: Box[Endless]; }

unchecked fn trusting() {}

fn c_function_made_into_a_value() { let function = abs; }

fn c_call_in_a_closure_of_a_block() { unsafe { let call = || abs(1); call(); } rest(); }

fn rest() {}

fn pointer_indexed(address: *Int) -> Int { address[1] }

fn pointer_cast_to_an_integer(address: *Int) -> Int { address as Int }

fn zero_cast_to_a_pointer() { let nothing = 0 as *Int; }

fn struct_with_a_pointer_returned(address: *Int) -> Holder { Holder{ address: address } }

fn vector_of_pointers_returned() -> Vec[*Int] { Vec[*Int].new() }

fn raw_pointer_in_a_checked_block(address: *Int) -> Int {
  let first = 1;
  checked { *address + first }
}

fn whole_body_returned() -> Int { return unsafe { 1 }; }

fn borrow_has_no_zero(number: &Int) -> &Int {
  unsafe { abs(1); }
  number
}

fn function_has_no_zero() -> fn() {
  unsafe { abs(1); }
  rest
}

fn resource_has_no_zero() -> Handle {
  unsafe { abs(1); }
  Handle{ number: 1 }
}

fn opaque_type_has_no_zero() -> Secret {
  unsafe { abs(1); }
  Secret{ number: 1 }
}

fn endless_type_has_no_zero(value: Endless) -> Endless {
  unsafe { abs(1); }
  value
}

fn sanctioned_call_needs_a_zero_too(number: &Int) -> &Int
  requires: true
{
  abs(1);
  number
}

fn unchecked_function_made_into_a_value() { let function = trusting; }

unchecked fn unchecked_body_needs_a_block(address: ptr const Int) -> Int { @ptr_read(address) }

fn allocation_outside_a_block() { @alloc(8, 8); }

fn bytes_set_outside_a_block(address: ptr mut u8) { @byte_set(address, 0, 1); }

fn library_reads_a_pointer(address: *Int) -> Int { ptr.read(address) }

fn library_frees_a_pointer(address: *UInt8) { ffi.free(address); }

fn library_adopts_a_pointer(address: *UInt8) -> Str { ffi.str_from_ptr_owned(address) }

fn main() {}
