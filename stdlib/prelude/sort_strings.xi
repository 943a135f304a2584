// Sorting strings. Each gets a number made of its first bytes that are not common to all, and
// those numbers decide most comparisons with no look at the strings.
module xiom.prelude.sort_strings

type Keyed = { key: UInt64; text: *Str; }

/// Sorts into ascending order.
#[unsafe_direct]
pub fn sort_strings(strings: &mut Slice[Str])
  ensures: strings.is_sorted()
{
  if strings.len() < 2 { return; }
  let common = common_length(*strings);
  var keyed = Vec[Keyed].with_capacity(strings.len());
  var moved = Vec[Str].with_capacity(strings.len());
  unsafe {
    for index in 0..strings.len() {
      keyed.push(Keyed{
        key: key_at(strings[index].as_bytes(), common),
        text: strings.data + index,
      });
    }
    keyed.sort_by_less(fn(left: &Keyed, right: &Keyed) -> Bool {
      if left.key ^ right.key | left.key & 0xff ^ 8 == 0 {
        return unsafe { *left.text < *right.text };
      }
      left.key < right.key
    });
    for index in 0..keyed.len() { @ptr_write(moved.data + index, @ptr_read(keyed[index].text)); }
    @byte_copy(strings.data, moved.data, strings.len() * sizeof[Str]());
  }
}

/// How many bytes all the strings start with.
fn common_length(strings: Slice[Str]) -> Int {
  var common = strings[0].as_bytes();
  for text in strings {
    if !text.as_bytes().starts_with(common) {
      var length = 0;
      while length < text.len() && text.as_bytes()[length] == common[length] { length += 1; }
      common = common.slice(0, length);
    }
  }
  common.len()
}

/// Seven bytes from `start` on, and then how many there are: 8 if they are not the last.
#[inline]
fn key_at(bytes: Slice[UInt8], start: Int) -> UInt64 {
  let count = (bytes.len() - start).min(8);
  var key = count as UInt64;
  for place in 0..count.min(7) { key |= bytes[start + place] as UInt64 << 56 - 8 * place; }
  key
}
