// What existing programs call in the prelude, with the types that they expect.
use xiom.io;

fn has_str_from_cstring(a: *UInt8) requires: true { unsafe { let _: Str = Str.from_cstring(a); } }
fn has_str_from_c_str(a: *UInt8) requires: true { unsafe { let _: Str = Str.from_c_str(a); } }
fn has_str_from_utf8(a: Vec[UInt8]) { let _: Str = Str.from_utf8(a); }
fn has_str_from_bytes(a: Vec[UInt8]) { let _: Str = Str.from_bytes(a); }
fn has_str_len(a: Str) { let _: Int = a.len(); }
fn has_str_byte_len(a: Str) { let _: Int = a.byte_len(); }
fn has_str_is_empty(a: Str) { let _: Bool = a.is_empty(); }
fn has_str_starts_with(a: Str, b: Str) { let _: Bool = a.starts_with(b); }
fn has_str_ends_with(a: Str, b: Str) { let _: Bool = a.ends_with(b); }
fn has_str_concat(a: Str, b: Str) { let _: Str = a.concat(b); }
fn has_str_to_owned(a: Str) { let _: Str = a.to_owned(); }
fn has_str_trim(a: Str) { let _: Str = a.trim(); }
fn has_str_trim_start(a: Str) { let _: Str = a.trim_start(); }
fn has_str_trim_end(a: Str) { let _: Str = a.trim_end(); }
fn has_str_to_lower(a: Str) { let _: Str = a.to_lower(); }
fn has_str_to_upper(a: Str) { let _: Str = a.to_upper(); }
fn has_str_substr(a: Str, b: Int, c: Int) { let _: Str = a.substr(b, c); }
fn has_str_slice(a: Str, b: Int, c: Int) { let _: Str = a.slice(b, c); }
fn has_str_byte_at(a: Str, b: Int) { let _: Int = a.byte_at(b); }
fn has_str_char_at(a: Str, b: Int) { let _: Char = a.char_at(b); }
fn has_str_c_str(a: Str) requires: true { unsafe { let _: *UInt8 = a.c_str(); } }
fn has_str_as_ptr(a: Str) requires: true { unsafe { let _: *UInt8 = a.as_ptr(); } }
fn has_str_as_mut_ptr(a: Str) requires: true { unsafe { let _: *UInt8 = a.as_mut_ptr(); } }
fn has_str_to_c_str(a: Str) { let _: Str = a.to_c_str(); }
fn has_str_as_ref(a: Str) { let _: &Str = a.as_ref(); }
fn has_str_as_bytes(a: Str) { let _: &Slice[UInt8] = a.as_bytes(); }
fn has_str_contains(a: Str, b: Str) { let _: Bool = a.contains(b); }
fn has_vec_len_field(a: Vec[Int]) { let _: Int = a.len; }
fn has_vec_cap_field(a: Vec[Int]) { let _: Int = a.cap; }
fn has_vec_new() { let _: Vec[Int] = Vec[Int].new(); }
fn has_vec_with_capacity(a: Int) { let _: Vec[Int] = Vec[Int].with_capacity(a); }
fn has_vec_len(a: Vec[Int]) { let _: Int = a.len(); }
fn has_vec_is_empty(a: Vec[Int]) { let _: Bool = a.is_empty(); }
fn has_vec_push(a: Vec[Int], b: Int) { a.push(b); }
fn has_vec_pop(a: Vec[Int]) { let _: Option[Int] = a.pop(); }
fn has_vec_first(a: Vec[Int]) { let _: Option[Int] = a.first(); }
fn has_vec_last(a: Vec[Int]) { let _: Option[Int] = a.last(); }
fn has_vec_clear(a: Vec[Int]) { a.clear(); }
fn has_vec_get(a: Vec[Int], b: Int) { let _: Option[Int] = a.get(b); }
fn has_vec_remove(a: Vec[Int], b: Int) { let _: Option[Int] = a.remove(b); }
fn has_vec_insert(a: Vec[Int], b: Int, c: Int) { a.insert(b, c); }
fn has_vec_set(a: Vec[Int], b: Int, c: Int) { a.set(b, c); }
fn has_vec_sort(a: Vec[Int]) { a.sort(); }
fn has_vec_clone(a: Vec[Int]) { let _: Vec[Int] = a.clone(); }
fn has_vec_reserve(a: Vec[Int], b: Int) { a.reserve(b); }
fn has_vec_truncate(a: Vec[Int], b: Int) { a.truncate(b); }
fn has_vec_shrink_to_fit(a: Vec[Int]) { a.shrink_to_fit(); }
fn has_vec_extend(a: Vec[Int], b: &Vec[Int]) { a.extend(b); }
fn has_vec_as_slice(a: Vec[Int]) { let _: Slice[Int] = a.as_slice(); }
fn has_vec_as_mut_slice(a: Vec[Int]) { let _: Slice[Int] = a.as_mut_slice(); }
fn has_vec_len_too(a: Vec[Int]) { let _: Int = a.len(); }
fn has_vec_is_empty_too(a: Vec[Int]) { let _: Bool = a.is_empty(); }
fn has_vec_is_sorted(a: Vec[Int]) { let _: Bool = a.is_sorted(); }
fn has_vec_contains(a: Vec[Int], b: Int) { let _: Bool = a.contains(b); }
fn has_vec_all(a: Vec[Int], b: fn(Int) -> Bool) { let _: Bool = a.all(b); }
fn has_vec_none(a: Vec[Int], b: fn(Int) -> Bool) { let _: Bool = a.none(b); }
fn has_vec_as_ptr(a: Vec[Int]) requires: true { unsafe { let _: *UInt8 = a.as_ptr(); } }
fn has_vec_as_mut_ptr(a: Vec[Int]) requires: true { unsafe { let _: *UInt8 = a.as_mut_ptr(); } }
fn has_slice_first(a: Slice[Int]) { let _: Option[Int] = a.first(); }
fn has_slice_last(a: Slice[Int]) { let _: Option[Int] = a.last(); }
fn has_slice_get(a: Slice[Int], b: Int) { let _: Option[Int] = a.get(b); }
fn has_slice_clone(a: Slice[Int]) { let _: Slice[Int] = a.clone(); }
fn has_map_keys_field(a: Map[Int, Str]) { let _: Vec[Int] = a.keys; }
fn has_map_values_field(a: Map[Int, Str]) { let _: Vec[Str] = a.values; }
fn has_set_items_field(a: Set[Int]) { let _: Vec[Int] = a.items; }
fn has_map_new() { let _: Map[Int, Str] = Map[Int, Str].new(); }
fn has_set_new() { let _: Set[Int] = Set[Int].new(); }
fn has_map_insert(a: Map[Int, Str], b: Int, c: Str) { a.insert(b, c); }
fn has_map_get(a: Map[Int, Str], b: &Int) { let _: Option[Str] = a.get(b); }
fn has_map_remove(a: Map[Int, Str], b: &Int) { let _: Option[Str] = a.remove(b); }
fn has_map_contains(a: Map[Int, Str], b: &Int) { let _: Bool = a.contains(b); }
fn has_map_len(a: Map[Int, Str]) { let _: Int = a.len(); }
fn has_map_keys(a: Map[Int, Str]) { let _: Vec[Int] = a.keys(); }
fn has_map_values(a: Map[Int, Str]) { let _: Vec[Str] = a.values(); }
fn has_map_clear(a: Map[Int, Str]) { a.clear(); }
fn has_map_clone(a: Map[Int, Str]) { let _: Map[Int, Str] = a.clone(); }
fn has_set_insert(a: Set[Int], b: Int) { a.insert(b); }
fn has_set_contains(a: Set[Int], b: &Int) { let _: Bool = a.contains(b); }
fn has_set_len(a: Set[Int]) { let _: Int = a.len(); }
fn has_set_clone(a: Set[Int]) { let _: Set[Int] = a.clone(); }
fn has_set_remove(a: Set[Int], b: Int) { a.remove(b); }
fn has_set_union(a: Set[Int], b: &Set[Int]) { let _: Set[Int] = a.union(b); }
fn has_set_intersection(a: Set[Int], b: &Set[Int]) { let _: Set[Int] = a.intersection(b); }
fn has_set_difference(a: Set[Int], b: &Set[Int]) { let _: Set[Int] = a.difference(b); }
fn has_box_new(a: Int) { let _: Box[Int] = Box.new(a); }
fn has_box_drop(a: Box[Int]) { Box.drop(a); }
fn has_box_get(a: &Box[Int]) { let _: &Int = Box.get(a); }
fn has_box_deref(a: Box[Int]) { let _: &Int = a.deref(); }
fn has_box_as_ref(a: Box[Int]) { let _: &Int = a.as_ref(); }
fn has_box_deref_mut(a: Box[Int]) { let _: &mut Int = a.deref_mut(); }
fn has_box_as_mut(a: Box[Int]) { let _: &mut Int = a.as_mut(); }
fn has_box_as_ptr(a: Box[Int]) requires: true { unsafe { let _: *UInt8 = a.as_ptr(); } }
fn has_box_as_mut_ptr(a: Box[Int]) requires: true { unsafe { let _: *UInt8 = a.as_mut_ptr(); } }
