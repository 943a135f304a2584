// Copying and comparing runs of bytes. Most are short, and two loads that overlap cover such a run
// in less time than a call of the C library takes.
module runtime.runs

use runtime.libc;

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
