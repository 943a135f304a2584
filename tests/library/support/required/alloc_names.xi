// What existing programs call in `xiom.alloc`, with the types that they expect.
use xiom.alloc;
use xiom.alloc.Allocator as alloc_Allocator;

fn has_layout_size_field(a: Layout) { let _: Int = a.size; }
fn has_layout_align_field(a: Layout) { let _: Int = a.align; }
fn has_layout_new(a: Int) { let _: Layout = Layout.new(a); }
fn has_layout_with_align(a: Layout, b: Int) { let _: Layout = a.with_align(b); }
fn has_layout_padded_size(a: Layout) { let _: Int = a.padded_size(); }
fn has_alloc_error_message_field(a: AllocError) { let _: Str = a.message; }
fn has_global_alloc() { let _: GlobalAlloc = alloc.global_alloc(); }
fn has_alloc(a: Int) requires: true { unsafe { let _: *mut UInt8 = alloc.alloc(a); } }
fn has_alloc_zeroed(a: Int) requires: true { unsafe { let _: *mut UInt8 = alloc.alloc_zeroed(a); } }
fn has_alloc_layout(a: Layout) requires: true { unsafe { let _: *mut UInt8 = alloc.alloc_layout(a); } }
fn has_realloc_sized(a: *mut UInt8, b: Int, c: Int) requires: true { unsafe { let _: *mut UInt8 = alloc.realloc_sized(a, b, c); } }
fn has_dealloc(a: *mut UInt8, b: Int) requires: true { unsafe { alloc.dealloc(a, b); } }
fn has_dealloc_layout(a: *mut UInt8, b: Layout) requires: true { unsafe { alloc.dealloc_layout(a, b); } }
fn has_global_alloc_methods(a: GlobalAlloc, b: Layout) requires: true {
  unsafe {
    let block = a.grow(a.allocate(b).unwrap(), b, b).unwrap();
    a.deallocate(a.shrink(block, b, b).unwrap(), b);
    a.deallocate(a.allocate_zeroed(b).unwrap(), b);
  }
}
