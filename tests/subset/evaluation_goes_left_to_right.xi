// stage0
// Operands are evaluated in order, and by-value arguments before the receiver is borrowed.
type Pair = { first: Int; second: Int; third: Int; }

type Counter = { count: Int; seen: Vec[Int]; rows: Vec[Vec[Int]]; }

fn Counter.next(&mut self) -> Int {
  self.count += 1;
  self.count
}

/// Moves `rows` to new storage.
fn Counter.grow(&mut self) -> Int {
  for _ in 0..100 { self.rows.push([0]); }
  self.rows.len()
}

fn digits(a: Int, b: Int, c: Int) -> Int { a * 100 + b * 10 + c }

fn sum(pair: Pair, extra: Int) -> Int { pair.first + pair.second + pair.third + extra }

fn reset(pair: &mut Pair) -> Int {
  pair.first = 0;
  0
}

fn main() {
  var counter = Counter{ count: 0, seen: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0], rows: [[1]] };
  assert(digits(counter.count, counter.next(), counter.count) == 11);
  assert(counter.count + counter.next() == 3);
  var pair = Pair{ third: counter.next(), first: counter.next(), second: counter.next() };
  assert(pair == Pair{ first: 4, second: 5, third: 3 });
  counter.seen[counter.next()] = counter.next();
  assert(counter.seen[6] == 7);
  counter.rows[0].push(counter.grow());
  assert(counter.rows[0] == [1, 101]);
  counter.rows[0][0] = counter.grow();
  assert(counter.rows[0][0] == 201);
  pair = Pair{ first: pair.second, second: pair.first, ..pair };
  assert(pair == Pair{ first: 5, second: 4, third: 3 });
  assert(sum(pair, reset(&mut pair)) == 12 && pair.first == 0);
  var both = (1, 2);
  both = (both.1, both.0);
  assert(both == (2, 1));
}
