// Copying, comparing and searching runs of bytes. Most are short, and two loads that overlap cover
// such a run in less time than a call takes. `asm/search.asm` takes the longer ones.
module runtime.runs

use runtime.libc;
use runtime.os.text;

#[cfg(not(stage0))] use runtime.cpu;
#[cfg(not(stage0))] use runtime.cpu.Feature;
#[cfg(stage0)] use runtime.runs.find_byte_portably as xiom_asm_search_byte;
#[cfg(stage0)] use runtime.runs.find_lead_portably as xiom_asm_search_lead;
#[cfg(stage0)] use runtime.runs.order_portably as xiom_asm_search_order;

#[cfg(not(stage0))]
extern "C" {
  fn xiom_asm_search_order(left: *UInt8, right: *UInt8, count: Int, tie: Int) -> Int;
  fn xiom_asm_search_byte(bytes: *UInt8, byte: UInt8, count: Int) -> Int;
  fn xiom_asm_search_lead(bytes: *UInt8, part: *UInt8, count: Int, last: Int) -> Int;
}

pub const SHORT: Int = 16;

pub const EACH_BYTE: UInt64 = 0x0101010101010101;

/// Whether the assembly may take a run of `count` bytes.
#[cfg(not(stage0))] #[inline]
fn suits_vectors(count: Int) -> Bool { count >= SHORT && cpu.has(Feature.Avx2) }

#[cfg(stage0)]
fn suits_vectors(count: Int) -> Bool { false }

#[unsafe_direct] #[inline]
fn word_at(bytes: *UInt8, offset: Int) -> UInt64 { unsafe { *((bytes + offset) as *UInt64) } }

#[unsafe_direct] #[inline]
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

/// Nearly every program calls this, and C's routine, which is as quick, spares it the assembler.
#[unsafe_direct]
pub unchecked fn same_bytes(left: *UInt8, right: *UInt8, count: Int) -> Bool {
  unsafe {
    if count > SHORT { return libc.memcmp(left, right, count) == 0; }
    if count >= 8 {
      return word_at(left, 0) == word_at(right, 0)
        && word_at(left, count - 8) == word_at(right, count - 8);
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

/// A number that orders runs of `count` bytes by their first eight.
#[unsafe_direct] #[inline]
pub unchecked fn head(bytes: *UInt8, count: Int) -> UInt64 {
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

/// -1 or 1, by the first byte that differs, or else `tie`.
#[unsafe_direct] #[inline]
pub unchecked fn order(left: *UInt8, right: *UInt8, count: Int, tie: Int) -> Int {
  unsafe {
    if count > SHORT && suits_vectors(count) {
      return xiom_asm_search_order(left, right, count, tie);
    }
    order_portably(left, right, count, tie)
  }
}

#[unsafe_direct] #[inline]
pub unchecked fn order_portably(left: *UInt8, right: *UInt8, count: Int, tie: Int) -> Int {
  var (first, second) = unsafe { (head(left, count), head(right, count)) };
  var offset = 0;
  while first == second {
    if offset + 8 >= count { return tie; }
    offset = (offset + 8).min(count - 8);
    first = @swap_bytes(word_at(left, offset));
    second = @swap_bytes(word_at(right, offset));
  }
  2 * (first > second) as Int - 1
}

/// The offset of the first `byte`, or else `count`.
#[unsafe_direct] #[inline]
pub unchecked fn find_byte(bytes: *UInt8, byte: UInt8, count: Int) -> Int {
  unsafe {
    if suits_vectors(count) { return xiom_asm_search_byte(bytes, byte, count); }
    find_byte_portably(bytes, byte, count)
  }
}

#[unsafe_direct] #[inline]
pub unchecked fn find_byte_portably(bytes: *UInt8, byte: UInt8, count: Int) -> Int {
  let spread = byte as UInt64 * EACH_BYTE;
  if count >= 8 { return first_marked(count, |at| mark_first_zero(word_at(bytes, at) ^ spread)); }
  for offset in 0..count { if unsafe { bytes[offset] == byte } { return offset; } }
  count
}

/// The lowest bit that is set is in the first zero byte.
#[inline]
fn mark_first_zero(word: UInt64) -> UInt64 { (word - EACH_BYTE) & ~word & EACH_BYTE << 7 }

/// The first of `count` offsets, at least 8, with a bit in the word that `marks` gives for 8 of them.
#[inline]
fn first_marked(count: Int, marks: impl fn(Int) -> UInt64) -> Int {
  var offset = 0;
  loop {
    let marked = marks(offset);
    if marked != 0 { return offset + (marked.trailing_zeros() >> 3); }
    offset += 8;
    if offset + 8 >= count { break; }
  }
  let marked = marks(count - 8);
  if marked == 0 { count } else { count - 8 + (marked.trailing_zeros() >> 3) }
}

/// Where `part`, of two bytes or more, first occurs in `bytes`, or -1. It compares only where the
/// first, middle and last bytes agree.
#[unsafe_direct] #[inline]
pub unchecked fn find_bytes(bytes: *UInt8, length: Int, part: *UInt8, size: Int) -> Int {
  let count = length - size + 1;
  let lead = find_lead(bytes, part, count, size - 1);
  if lead >= count { -1 } elif size <= 3 { lead } else { follow(bytes, length, part, size, lead) }
}

/// Goes from lead to lead. If they are too often false, the system's search keeps the time linear.
#[unsafe_direct]
fn follow(bytes: *UInt8, length: Int, part: *UInt8, size: Int, offset: Int) -> Int {
  let count = length - size + 1;
  var compared = 0;
  unsafe {
    while !same_bytes(bytes + offset, part, size) {
      offset += 1;
      compared += size;
      if compared > 16 * (offset + 64) {
        let found = text.find_bytes(bytes + offset, length - offset, part, size);
        return if found < 0 { -1 } else { offset + found };
      }
      offset += find_lead(bytes + offset, part, count - offset, size - 1);
      if offset >= count { return -1; }
    }
  }
  offset
}

#[unsafe_direct] #[inline]
fn find_lead(bytes: *UInt8, part: *UInt8, count: Int, last: Int) -> Int {
  unsafe {
    if suits_vectors(count) { return xiom_asm_search_lead(bytes, part, count, last); }
    find_lead_portably(bytes, part, count, last)
  }
}

#[unsafe_direct]
pub unchecked fn find_lead_portably(bytes: *UInt8, part: *UInt8, count: Int, last: Int) -> Int {
  let middle = (last + 1) >> 1;
  let differences = |at: Int, place: Int| {
    word_at(bytes, at + place) ^ unsafe { part[place] } as UInt64 * EACH_BYTE
  };
  if count >= 8 {
    return first_marked(count, |at| {
      mark_first_zero(differences(at, 0) | differences(at, middle) | differences(at, last))
    });
  }
  for offset in 0..count {
    unsafe {
      let at = bytes + offset;
      if at[0] == part[0] && at[last] == part[last] && at[middle] == part[middle] { return offset; }
    }
  }
  count
}
