// What existing programs call in `xiom.ffi`, with the types that they expect.
use xiom.ffi;

fn has_safe_ptr_from_raw(a: *UInt8, b: Int) requires: true { unsafe { let _: Result[SafePtr, Str] = ffi.safe_ptr_from_raw(a, b); } }
fn has_box_from_ptr(a: *Int, b: fn(*Int)) requires: true { unsafe { let _: Box[Int] = ffi.box_from_ptr(a, b); } }
fn has_vec_from_ptr_with_free(a: *Int, b: Int, c: Int, d: fn(*Int)) requires: true { unsafe { let _: Vec[Int] = ffi.vec_from_ptr_with_free(a, b, c, d); } }
fn has_str_from_ptr_owned(a: *UInt8) requires: true { unsafe { let _: Str = ffi.str_from_ptr_owned(a); } }
fn has_alloc(a: Int) requires: true { unsafe { let _: *UInt8 = ffi.alloc(a); } }
fn has_free(a: *UInt8) requires: true { unsafe { ffi.free(a); } }
fn has_memcpy(a: *UInt8, b: *UInt8, c: Int) requires: true { unsafe { ffi.memcpy(a, b, c); } }
fn has_size_of() { let _: Int = ffi.size_of[Int](); }
fn has_align_of() { let _: Int = ffi.align_of[Int](); }
fn has_extern_c(a: Str) { let _: Int = ffi.extern_c(a); }
fn has_safe_ptr_ptr_field(a: SafePtr) requires: true { unsafe { let _: *UInt8 = a.ptr; } }
fn has_safe_ptr_size_field(a: SafePtr) { let _: Int = a.size; }
fn has_safe_ptr_owned_field(a: SafePtr) { let _: Bool = a.owned; }
fn has_safe_ptr_alloc(a: Int) { let _: Result[SafePtr, Str] = ffi.safe_ptr_alloc(a); }
fn has_safe_ptr_free(a: SafePtr) { ffi.safe_ptr_free(a); }
fn has_safe_ptr_read_byte(a: &SafePtr, b: Int) { let _: Result[Int, Str] = ffi.safe_ptr_read_byte(a, b); }
fn has_safe_ptr_read_u16(a: &SafePtr, b: Int) { let _: Result[Int, Str] = ffi.safe_ptr_read_u16(a, b); }
fn has_safe_ptr_read_i32(a: &SafePtr, b: Int) { let _: Result[Int, Str] = ffi.safe_ptr_read_i32(a, b); }
fn has_safe_ptr_read_u32(a: &SafePtr, b: Int) { let _: Result[Int, Str] = ffi.safe_ptr_read_u32(a, b); }
fn has_safe_ptr_read_i64(a: &SafePtr, b: Int) { let _: Result[Int, Str] = ffi.safe_ptr_read_i64(a, b); }
fn has_safe_ptr_write_byte(a: &mut SafePtr, b: Int, c: Int) { let _: Result[Unit, Str] = ffi.safe_ptr_write_byte(a, b, c); }
fn has_safe_ptr_write_u16(a: &mut SafePtr, b: Int, c: Int) { let _: Result[Unit, Str] = ffi.safe_ptr_write_u16(a, b, c); }
fn has_safe_ptr_write_i32(a: &mut SafePtr, b: Int, c: Int) { let _: Result[Unit, Str] = ffi.safe_ptr_write_i32(a, b, c); }
fn has_safe_ptr_write_u32(a: &mut SafePtr, b: Int, c: Int) { let _: Result[Unit, Str] = ffi.safe_ptr_write_u32(a, b, c); }
fn has_safe_ptr_write_i64(a: &mut SafePtr, b: Int, c: Int) { let _: Result[Unit, Str] = ffi.safe_ptr_write_i64(a, b, c); }
fn has_safe_ptr_read_f32(a: &SafePtr, b: Int) { let _: Result[Float32, Str] = ffi.safe_ptr_read_f32(a, b); }
fn has_safe_ptr_write_f32(a: &mut SafePtr, b: Int, c: Float32) { let _: Result[Unit, Str] = ffi.safe_ptr_write_f32(a, b, c); }
fn has_safe_ptr_read_f64(a: &SafePtr, b: Int) { let _: Result[Float64, Str] = ffi.safe_ptr_read_f64(a, b); }
fn has_safe_ptr_write_f64(a: &mut SafePtr, b: Int, c: Float64) { let _: Result[Unit, Str] = ffi.safe_ptr_write_f64(a, b, c); }
fn has_safe_ptr_fill(a: &mut SafePtr, b: Int) { let _: Result[Unit, Str] = ffi.safe_ptr_fill(a, b); }
fn has_safe_ptr_copy(a: &mut SafePtr, b: &SafePtr, c: Int) { let _: Result[Unit, Str] = ffi.safe_ptr_copy(a, b, c); }
fn has_safe_ptr_to_vec(a: &SafePtr) { let _: Result[Vec[Int], Str] = ffi.safe_ptr_to_vec(a); }
fn has_ptr_read_u8(a: *UInt8) requires: true { unsafe { let _: Int = ffi.ptr_read_u8(a); } }
fn has_ptr_read_u32_le(a: *UInt8) requires: true { unsafe { let _: Int = ffi.ptr_read_u32_le(a); } }
fn has_ptr_read_u64_le(a: *UInt8) requires: true { unsafe { let _: Int = ffi.ptr_read_u64_le(a); } }
fn has_ptr_write_u8(a: *UInt8, b: Int) requires: true { unsafe { ffi.ptr_write_u8(a, b); } }
fn has_ptr_write_u32_le(a: *UInt8, b: Int) requires: true { unsafe { ffi.ptr_write_u32_le(a, b); } }
fn has_ptr_write_u64_le(a: *UInt8, b: Int) requires: true { unsafe { ffi.ptr_write_u64_le(a, b); } }
fn has_write_u32_at(a: Int, b: Int, c: Int) requires: true { unsafe { ffi.write_u32_at(a, b, c); } }
fn has_write_u64_at(a: Int, b: Int, c: Int) requires: true { unsafe { ffi.write_u64_at(a, b, c); } }
fn has_write_f32_at(a: Int, b: Int, c: Float32) requires: true { unsafe { ffi.write_f32_at(a, b, c); } }
fn has_write_str_at(a: Int, b: Int, c: Str) requires: true { unsafe { ffi.write_str_at(a, b, c); } }
fn has_ffibuffer_data_field(a: FFIBuffer) { let _: Vec[Int] = a.data; }
fn has_ffibuffer_capacity_field(a: FFIBuffer) { let _: Int = a.capacity; }
fn has_buffer_new(a: Int) { let _: Result[FFIBuffer, Str] = ffi.buffer_new(a); }
fn has_buffer_write(a: &mut FFIBuffer, b: &Vec[Int]) { let _: Result[Int, Str] = ffi.buffer_write(a, b); }
fn has_buffer_read(a: &FFIBuffer, b: Int, c: Int) { let _: Result[Vec[Int], Str] = ffi.buffer_read(a, b, c); }
fn has_buffer_clear(a: &mut FFIBuffer) { ffi.buffer_clear(a); }
fn has_buffer_len(a: &FFIBuffer) { let _: Int = ffi.buffer_len(a); }
fn has_buffer_is_empty(a: &FFIBuffer) { let _: Bool = ffi.buffer_is_empty(a); }
fn has_ffierror_code_field(a: FFIError) { let _: Int = a.code; }
fn has_ffierror_message_field(a: FFIError) { let _: Str = a.message; }
fn has_ffi_error(a: Int, b: Str) { let _: FFIError = ffi.ffi_error(a, b); }
fn has_ffi_ok() { let _: Int = ffi.ffi_ok(); }
fn has_ffi_check(a: Int, b: Str) { let _: Result[Int, FFIError] = ffi.ffi_check(a, b); }
fn has_ffi_check_nonzero(a: Int, b: Str) { let _: Result[Int, FFIError] = ffi.ffi_check_nonzero(a, b); }
fn has_ffi_check_ptr(a: *UInt8, b: Str) requires: true { unsafe { let _: Result[*UInt8, FFIError] = ffi.ffi_check_ptr(a, b); } }
