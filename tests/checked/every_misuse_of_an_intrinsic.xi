// linux-only
// error: T001
// Each function breaks one rule, which its name gives.
fn made() -> Int { 1 }

fn address_of_a_temporary() { checked { @raw(made()); } }

fn write_through_a_const_pointer(address: ptr const Int) { checked { @ptr_write(address, 1); } }

fn alignment_is_no_power_of_two() { checked { @alloc(8, 3); } }

fn seven_arguments_to_the_system() { checked { @syscall(39, 1, 2, 3, 4, 5, 6, 7); } }

fn raw_pointer_is_not_a_checked_one(address: *Int) { let other: ptr const Int = address; }

fn offset_of_a_number() { checked { @ptr_offset(5, 1); } }

fn main() {}
