// What existing programs call in `xiom.ptr`, with the types that they expect.
use xiom.ptr;

fn has_null() requires: true { unsafe { let _: *Int = ptr.null[Int](); } }
fn has_null_mut() requires: true { unsafe { let _: *mut Int = ptr.null_mut[Int](); } }
fn has_dangling() requires: true { unsafe { let _: *Int = ptr.dangling[Int](); } }
fn has_is_null(a: *const Int) requires: true { unsafe { let _: Bool = ptr.is_null(a); } }
fn has_eq(a: *const Int, b: *const Int) requires: true { unsafe { let _: Bool = ptr.eq(a, b); } }
fn has_read(a: *const Int) requires: true { unsafe { let _: Int = ptr.read(a); } }
fn has_write(a: *mut Int, b: Int) requires: true { unsafe { ptr.write(a, b); } }
fn has_read_volatile(a: *const Int) requires: true { unsafe { let _: Int = ptr.read_volatile(a); } }
fn has_write_volatile(a: *mut Int, b: Int) requires: true { unsafe { ptr.write_volatile(a, b); } }
fn has_swap(a: *mut Int, b: *mut Int) requires: true { unsafe { ptr.swap(a, b); } }
fn has_replace(a: *mut Int, b: Int) requires: true { unsafe { let _: Int = ptr.replace(a, b); } }
fn has_copy(a: *const Int, b: *mut Int, c: Int) requires: true { unsafe { ptr.copy(a, b, c); } }
fn has_copy_nonoverlapping(a: *const Int, b: *mut Int, c: Int) requires: true { unsafe { ptr.copy_nonoverlapping(a, b, c); } }
fn has_offset(a: *const Int, b: Int) requires: true { unsafe { let _: *const Int = ptr.offset(a, b); } }
fn has_add(a: *const Int, b: Int) requires: true { unsafe { let _: *const Int = ptr.add(a, b); } }
fn has_sub(a: *const Int, b: Int) requires: true { unsafe { let _: *const Int = ptr.sub(a, b); } }
fn has_wrapping_offset(a: *const Int, b: Int) requires: true { unsafe { let _: *const Int = ptr.wrapping_offset(a, b); } }
fn has_from_ref(a: &Int) requires: true { unsafe { let _: *const Int = ptr.from_ref(a); } }
fn has_from_mut(a: &mut Int) requires: true { unsafe { let _: *mut Int = ptr.from_mut(a); } }
