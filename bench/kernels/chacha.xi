// Runs the ChaCha20 block function, which adds, rotates and mixes a small array.
use xiom.io;

fn rotate(x: UInt32, n: UInt32) -> UInt32 { x << n | x >> (32 - n) }

fn quarter(s: &mut [16]UInt32, a: Int, b: Int, c: Int, d: Int) {
  s[a] += s[b];
  s[d] = rotate(s[d] ^ s[a], 16);
  s[c] += s[d];
  s[b] = rotate(s[b] ^ s[c], 12);
  s[a] += s[b];
  s[d] = rotate(s[d] ^ s[a], 8);
  s[c] += s[d];
  s[b] = rotate(s[b] ^ s[c], 7);
}

fn block(input: &[16]UInt32) -> [16]UInt32 {
  var s = *input;
  for _ in 0..10 {
    for i in 0..4 { quarter(&mut s, i, 4 + i, 8 + i, 12 + i); }
    quarter(&mut s, 0, 5, 10, 15);
    quarter(&mut s, 1, 6, 11, 12);
    quarter(&mut s, 2, 7, 8, 13);
    quarter(&mut s, 3, 4, 9, 14);
  }
  for i in 0..16 { s[i] += input[i]; }
  s
}

fn main() {
  var state: [16]UInt32;
  for i in 0..16 { state[i] = (i * 0x01010101) as UInt32; }
  var total: UInt32 = 0;
  for counter in 0..3000000 {
    state[12] = counter as UInt32;
    for word in block(&state) { total ^= word; }
  }
  io.println(total.to_str());
}
