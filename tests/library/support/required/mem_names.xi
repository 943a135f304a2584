// What existing programs call in `xiom.mem`, with the types that they expect.
use xiom.mem;

fn has_swap(a: &mut Int, b: &mut Int) { mem.swap(a, b); }
fn has_replace(a: &mut Int, b: Int) { let _: Int = mem.replace(a, b); }
fn has_take(a: &mut Int) { let _: Int = mem.take(a); }
fn has_drop(a: Int) { mem.drop(a); }
fn has_size_of() { let _: Int = mem.size_of[Int](); }
fn has_align_of() { let _: Int = mem.align_of[Int](); }
fn has_size_of_val(a: &Int) { let _: Int = mem.size_of_val(a); }
fn has_min_align_of_val(a: &Int) { let _: Int = mem.min_align_of_val(a); }
fn has_zeroed() { let _: Int = mem.zeroed[Int](); }
fn has_uninitialized() { let _: Int = mem.uninitialized[Int](); }
fn has_manually_drop_new(a: Int) { let _: ManuallyDrop[Int] = ManuallyDrop.new(a); }
fn has_manually_drop_into_inner(a: ManuallyDrop[Int]) { let _: Int = a.into_inner(); }
fn has_manually_drop_take(a: ManuallyDrop[Int]) { let _: Int = a.take(); }
fn has_manually_drop_drop(a: ManuallyDrop[Int]) { a.drop(); }
fn has_mem_copy(a: *UInt8, b: *UInt8, c: UInt) requires: true { unsafe { let _: *UInt8 = mem.mem_copy(a, b, c); } }
fn has_mem_move(a: *UInt8, b: *UInt8, c: UInt) requires: true { unsafe { let _: *UInt8 = mem.mem_move(a, b, c); } }
fn has_mem_set(a: *UInt8, b: Int32, c: UInt) requires: true { unsafe { let _: *UInt8 = mem.mem_set(a, b, c); } }
fn has_mem_compare(a: *UInt8, b: *UInt8, c: UInt) requires: true { unsafe { let _: Int32 = mem.mem_compare(a, b, c); } }
