// Copying, comparing and searching runs of bytes. Most are short, and two loads that overlap cover such a run
// in less time than a call of the C library takes.
module runtime.runs

use runtime.libc;
use runtime.os.text;

#[cfg(not(stage0))]
extern "C" {
  fn xiom_asm_search_lead(bytes: *UInt8, count: Int, part: *UInt8, last: Int) -> Int;
}

pub const SHORT: Int = 16;

#[unsafe_direct]
pub unchecked fn copy_bytes(to: *UInt8, from: *UInt8, count: Int) {
  unsafe {
    if count <= SHORT { copy_short(to, from, count); } else { @byte_copy(to, from, count); }
  }
}

#[unsafe_direct] #[inline]
pub unchecked fn copy_short(to: *UInt8, from: *UInt8, count: Int) {
  unsafe {
    if count >= 8 {
      *(to as *UInt64) = *(from as *UInt64);
      *((to + (count - 8)) as *UInt64) = *((from + (count - 8)) as *UInt64);
    } elif count >= 4 {
      *(to as *UInt32) = *(from as *UInt32);
      *((to + (count - 4)) as *UInt32) = *((from + (count - 4)) as *UInt32);
    } elif count > 0 {
      to[0] = from[0];
      to[count >> 1] = from[count >> 1];
      to[count - 1] = from[count - 1];
    }
  }
}

#[unsafe_direct]
pub unchecked fn same_bytes(left: *UInt8, right: *UInt8, count: Int) -> Bool {
  unsafe {
    if count > SHORT { return libc.memcmp(left, right, count) == 0; }
    if count >= 8 {
      return *(left as *UInt64) == *(right as *UInt64)
        && *((left + (count - 8)) as *UInt64) == *((right + (count - 8)) as *UInt64);
    }
    if count >= 4 {
      return *(left as *UInt32) == *(right as *UInt32)
        && *((left + (count - 4)) as *UInt32) == *((right + (count - 4)) as *UInt32);
    }
    count == 0
      || left[0] == right[0]
        && left[count >> 1] == right[count >> 1]
        && left[count - 1] == right[count - 1]
  }
}

/// As `memcmp`, which it calls only for long runs that start alike.
#[unsafe_direct]
pub unchecked fn compare_bytes(left: *UInt8, right: *UInt8, count: Int) -> Int {
  let first = head(left, count);
  let second = head(right, count);
  if first != second || count <= 8 { return (first > second) as Int - (first < second) as Int; }
  unsafe { libc.memcmp(left + 8, right + 8, count - 8) as Int }
}

/// A number that orders runs of `count` bytes by their first eight.
#[unsafe_direct] #[inline]
fn head(bytes: *UInt8, count: Int) -> UInt64 {
  unsafe {
    if count >= 8 { return @swap_bytes(*(bytes as *UInt64)); }
    if count >= 4 {
      let ending = *((bytes + (count - 4)) as *UInt32) as UInt64;
      return @swap_bytes(ending << 32 | *(bytes as *UInt32) as UInt64);
    }
    if count == 0 { return 0; }
    bytes[0] as UInt64 << 16 | bytes[count >> 1] as UInt64 << 8 | bytes[count - 1] as UInt64
  }
}

/// Where `part` first occurs in `bytes`, or -1. It compares only where the first, middle and last
/// bytes agree. If those are too often a false lead, the system's search keeps the time linear.
#[unsafe_direct]
pub unchecked fn find_bytes(bytes: *UInt8, length: Int, part: *UInt8, size: Int) -> Int {
  if size == 0 { return 0; }
  let count = length - size + 1;
  var offset = 0;
  var compared = 0;
  unsafe {
    while offset < count {
      if compared > 16 * (offset + 64) {
        let found = text.find_bytes(bytes + offset, length - offset, part, size);
        return if found < 0 { -1 } else { offset + found };
      }
      offset += find_lead(bytes + offset, count - offset, part, size - 1);
      if offset < count && (size <= 3 || same_bytes(bytes + offset, part, size)) { return offset; }
      offset += 1;
      compared += size;
    }
  }
  -1
}

/// Where `byte` first occurs in `bytes`, or -1.
#[unsafe_direct] #[inline]
pub unchecked fn find_byte(bytes: *UInt8, length: Int, byte: UInt8) -> Int {
  unsafe {
    let found = libc.memchr(bytes, byte as Int32, length);
    if found == null { -1 } else { found as Int - bytes as Int }
  }
}

#[cfg(not(stage0))]
#[unsafe_direct] #[inline]
fn find_lead(bytes: *UInt8, count: Int, part: *UInt8, last: Int) -> Int {
  if count < 16 { return find_lead_portably(bytes, count, part, last); }
  unsafe { xiom_asm_search_lead(bytes, count, part, last) }
}

#[cfg(stage0)]
fn find_lead(bytes: *UInt8, count: Int, part: *UInt8, last: Int) -> Int {
  find_lead_portably(bytes, count, part, last)
}

#[unsafe_direct]
fn find_lead_portably(bytes: *UInt8, count: Int, part: *UInt8, last: Int) -> Int {
  for offset in 0..count {
    unsafe {
      let at = bytes + offset;
      if at[0] == part[0] && at[last] == part[last] && at[(last + 1) >> 1] == part[(last + 1) >> 1] {
        return offset;
      }
    }
  }
  count
}
