// A type of the program's own, and each container, has every adapter.
use xiom.io;

type Fibonacci = { current: Int; following: Int; }

fn Fibonacci.next(&mut self) -> Option[Int] {
  let value = self.current;
  *self = Fibonacci{ current: self.following, following: value + self.following };
  Some(value)
}

fn numbers() -> Fibonacci { Fibonacci{ current: 1, following: 2 } }

fn main() {
  io.println(numbers().skip_while(|n| *n < 3).take_while(|n| *n < 60).step_by(2).collect());
  io.println(numbers().filter_map(|n| if n % 2 == 0 { Some(n.to_str()) } else { None }).take(3).join("+"));
  io.println(numbers().take(3).flat_map(|n| [n, -n]).rev().collect());
  io.println([numbers().nth(9), numbers().position(|n| *n > 10), numbers().take(4).last()]);
  let (even, odd) = numbers().take(6).partition(|n| *n % 2 == 0);
  io.println([even, odd]);
  let words = ["pear", "fig", "banana"];
  io.println([words.iter().min_by_key(|word| word.len()), words.iter().max(), words.iter().rev().next()]);
  for (index, (word, letter)) in words.iter().zip("xyz".chars()).enumerate() {
    io.print(index.to_str() + word + letter.to_str() + " ");
  }
  io.println((1..=3).rev().chain((0..2).rev()).collect());
  assert("é!".char_indices().collect() == [(0, 'é'), (2, '!')]);
  assert(words.iter().min_by(|a, b| a.len() - b.len()) == Some("fig"));
  assert(words.iter().max_by(|a, b| a.len() - b.len()) == Some("banana"));
  var letters = "ab".chars().peekable();
  assert(letters.peek() == Some('a') && letters.next() == Some('a') && letters.count() == 1);
  assert("ab".bytes().all(|byte| *byte > 96) && [0.5, 1.5].iter().sum() == 2.0);
  [[1], [2, 3]].into_iter().inspect(|row| io.print(row.len())).for_each(|row| io.println(row));
}
