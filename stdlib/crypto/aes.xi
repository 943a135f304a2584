// The AES cipher of FIPS 197, in constant time.
//
// There are no tables, whose cache lines would give the key away. The S-box is computed, as an
// inverse in GF(2^8) and an affine map, on the eight bytes of a word at once.
module xiom.crypto.aes

const EACH_BYTE: UInt64 = 0x0101010101010101;

/// A column is a little-endian word, and each round has four.
pub type RoundKeys = { words: [60]UInt32; rounds: Int; }

/// `key` has 4, 6 or 8 words. `substitute` applies the S-box to each byte of a word.
pub fn RoundKeys.expand(key: Slice[UInt32], substitute: impl fn(UInt32) -> UInt32) -> RoundKeys
  requires: key.len() is 4 | 6 | 8
{
  var keys = RoundKeys{ words: [0; 60], rounds: key.len() + 6 };
  for index in 0..key.len() { keys.words[index] = key[index]; }
  var constant: UInt64 = 1;
  var position = 0;
  for index in key.len()..4 * keys.rounds + 4 {
    var word = keys.words[index - 1];
    if position == 0 {
      word = substitute(word).rotate_right(8) ^ constant as UInt32;
      constant = doubled(constant);
    } elif position == 4 && key.len() == 8 {
      word = substitute(word);
    }
    keys.words[index] = keys.words[index - key.len()] ^ word;
    position = if position + 1 == key.len() { 0 } else { position + 1 };
  }
  keys
}

/// One block, enciphered.
pub fn RoundKeys.encrypt(&self, block: [4]UInt32) -> [4]UInt32
  requires: self.rounds is 10 | 12 | 14
{
  var state = block;
  for column in 0..4 { state[column] ^= self.words[column]; }
  for round in 1..=self.rounds {
    let low = substitute_bytes(state[0] as UInt64 | state[1] as UInt64 << 32);
    let high = substitute_bytes(state[2] as UInt64 | state[3] as UInt64 << 32);
    let columns: [4]UInt32 = [
      low as UInt32,
      (low >> 32) as UInt32,
      high as UInt32,
      (high >> 32) as UInt32,
    ];
    for column in 0..4 {
      var shifted: UInt32 = 0;
      for row in 0..4 { shifted |= columns[(column + row) % 4] & 0xFF << 8 * row; }
      let mixed = if round < self.rounds { mix_column(shifted) } else { shifted };
      state[column] = mixed ^ self.words[4 * round + column];
    }
  }
  state
}

/// The S-box, on each of four bytes.
pub fn substitute_word(word: UInt32) -> UInt32
  ensures: word == 0 => result == 0x63636363
{
  substitute_bytes(word) as UInt32
}

fn mix_column(column: UInt32) -> UInt32 {
  let next = column.rotate_right(8);
  doubled(column ^ next) as UInt32 ^ next ^ column.rotate_right(16) ^ column.rotate_right(24)
}

/// Each byte times x.
fn doubled(bytes: UInt64) -> UInt64 {
  (bytes & 0x7F * EACH_BYTE) << 1 ^ (bytes >> 7 & EACH_BYTE) * 0x1B
}

fn multiplied(left: UInt64, right: UInt64) -> UInt64 {
  var product: UInt64 = 0;
  var factor = left;
  for bit in 0..8 {
    product ^= factor & (right >> bit & EACH_BYTE) * 0xFF;
    factor = doubled(factor);
  }
  product
}

fn substitute_bytes(bytes: UInt64) -> UInt64 {
  // The inverse is the power 254, which is twice 127.
  var power = bytes;
  for _ in 0..6 { power = multiplied(multiplied(power, power), bytes); }
  var turned = multiplied(power, power);
  var mapped = 0x63 * EACH_BYTE;
  for _ in 0..5 {
    mapped ^= turned;
    turned = (turned & 0x7F * EACH_BYTE) << 1 | turned >> 7 & EACH_BYTE;
  }
  mapped
}
