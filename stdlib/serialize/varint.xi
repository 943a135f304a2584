// Unsigned LEB128: seven bits to a byte, the lowest first, with the top bit set on all but the last.
module xiom.serialize.varint

const LONGEST: Int = 10;

/// The 64 bits of `value`, so a negative number takes ten bytes and reads back as itself.
pub fn varint_encode(value: Int) -> Vec[UInt8]
  ensures: result.len() >= 1 && result.len() <= LONGEST
{
  var bytes = Vec[UInt8].new();
  var rest = value as UInt;
  while rest >= 0x80 {
    bytes.push(rest as UInt8 | 0x80);
    rest >>= 7;
  }
  bytes.push(rest as UInt8);
  bytes
}

/// The number that starts at `offset`.
pub fn varint_decode(data: Slice[UInt8], offset: Int) -> Result[Int, Str]
  ensures: result.is_ok() => offset >= 0 && offset < data.len()
{
  let length = varint_encoded_len(data, offset);
  if length == 0 { return Err("the varint is cut short"); }
  if length > LONGEST || length == LONGEST && data[offset + length - 1] > 1 {
    return Err("the varint has more than 64 bits");
  }
  Ok((0..length).map(|place| (data[offset + place] & 0x7f) as Int << 7 * place).sum())
}

/// How many bytes the number at `offset` takes, or 0 if it is not all there.
pub fn varint_encoded_len(data: Slice[UInt8], offset: Int) -> Int
  ensures: result >= 0
{
  if offset < 0 || offset >= data.len() { return 0; }
  data.slice(offset, data.len()).position(|byte| byte < 0x80).map_or(0, |last| last + 1)
}
