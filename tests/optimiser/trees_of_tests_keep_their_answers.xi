// Tests of one value become ranges, bit tests and tables. Each is tried on both sides of every edge.
use xiom.io;

fn is_digit(c: Int) -> Bool { c >= 48 && c <= 57 }

fn is_blank(c: Int) -> Bool { c == 32 || c == 9 || c == 10 || c == 13 }

fn is_word(c: Int) -> Bool { is_digit(c) || c >= 65 && c <= 90 || c >= 97 && c <= 122 || c == 95 }

fn is_outside(c: Int) -> Bool { c < -3 || c > 3 }

fn weight(c: Int) -> Int {
  match c {
    -2 | 7 => -300,
    0..=4 => 70000,
    5 => 1 << 40,
    _ => 0,
  }
}

fn rate(c: Int) -> Float64 { if c < 1 { 0.0 } elif c < 3 { 0.5 } elif c == 4 { 2.5 } else { 0.0 } }

fn grade(c: Int) -> Int { if c < 0 { 1 } elif c < 5 { 2 } elif c < 9 { 3 } else { 4 } }

/// Each number at which the answer changes, with the new answer.
fn turns[T](numbers: &Vec[Int], answer: impl fn(Int) -> T) {
  var text = answer(numbers[0]).to_str();
  for index in 1..numbers.len() {
    let next = answer(numbers[index]);
    if next != answer(numbers[index - 1]) { text += " " + numbers[index] + ":" + next; }
  }
  io.println(text);
}

fn main() {
  var numbers = [Int.min_value(), -(1 << 32) + 50];
  for number in -300..400 { numbers.push(number); }
  numbers.extend([(1 << 32) + 50, Int.max_value()]);
  turns(&numbers, is_digit);
  turns(&numbers, is_blank);
  turns(&numbers, is_word);
  turns(&numbers, is_outside);
  turns(&numbers, weight);
  turns(&numbers, rate);
  turns(&numbers, grade);
  let bytes: Vec[UInt8] = (0..256).map(|number| number as UInt8).collect();
  turns(&(0..256).collect(), |index| is_word(bytes[index] as Int));
  turns(&(0..256).collect(), |index| bytes[index] as Int8 < -100 || bytes[index] as Int8 > 100);
}
