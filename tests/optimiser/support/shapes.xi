// Small functions that are reached through a table, so that none is inlined away.
use xiom.io;

fn total(items: &Vec[Int]) -> Int {
  var sum = 0;
  for i in 0..items.len() { sum += items[i]; }
  sum
}

fn scale(items: &mut Vec[Float64], start: Int, count: Int) {
  for i in 0..count { items[start + i] *= 2.5; }
}

fn digits(mut number: Int) -> Int {
  var sum = 0;
  while number > 0 {
    sum += number % 10;
    number /= 10;
  }
  sum
}

fn ones(mut word: UInt) -> Int {
  var count = 0;
  while word != 0 {
    word &= word - 1;
    count += 1;
  }
  count
}

type Ring = { size: Int; place: Int; }

fn swapped(turns: Int) -> Int {
  var (now, next) = (Ring{ size: 10, place: 0 }, Ring{ size: 10, place: 1 });
  for _ in 0..turns {
    next.place = (now.place + 7) % now.size;
    (now, next) = (next, now);
  }
  now.place
}

fn rays(board: UInt) -> Int {
  var count = 0;
  for direction in 0..5 {
    var ray = board;
    while ray != 0 {
      ray = match direction {
        0 => ray << 1,
        1 => ray >> 1,
        2 => ray << 8,
        3 => ray >> 8,
        _ => ray << 9,
      };
      count += 1;
    }
  }
  count
}

fn is_vowel(c: Char) -> Bool { c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u' }

fn main() {
  let table = [(total, scale, digits, ones, swapped, rays, is_vowel)];
  let (sum, multiply, add_digits, count_bits, go_round, cast, test) = table[io.args().len() - 1];
  var floats = [2.0];
  multiply(&mut floats, 0, 1);
  let texts = [
    sum(&[1, 2, 3]).to_str(),
    floats[0].to_str(),
    add_digits(21).to_str(),
    count_bits(11).to_str(),
    go_round(4).to_str(),
    cast(1).to_str(),
    test('e').to_str(),
  ];
  io.println(texts.join(" "));
}
