// flags: --strict
// `for`, `x[i]`, `?` and the rest find a method wherever a call would: in a default, or behind a `dyn`.
interface Source { fn next(&mut self) -> Option[Int]; }

interface Table {
  cells: Vec[Int];
  fn index(&self, at: Int) -> &Int { &self.cells[at] }
  fn index_mut(&mut self, at: Int) -> &mut Int { &mut self.cells[at] }
}

interface Coded {
  fn of_code(code: Int) -> Self;
  fn from(code: Int) -> Self { Self.of_code(-code) }
}

interface Ranked {
  fn rank(&self) -> Int;
  fn eq(&self, other: &Self) -> Bool { self.rank() == other.rank() }
}

interface Signed {
  fn rank(&self) -> Int;
  fn neg(&self) -> Int { 0 }
  fn to_str(&self) -> Str { "default" }
}

type Framed = { inner: Box[dyn Signed]; plain: Box[dyn Display]; } derive[Display]

type Countdown = { left: Int; }

type Row = { cells: Vec[Int]; }

type Card = { rank_of: Int; suit: Char; }

fn Countdown.next(&mut self) -> Option[Int] {
  self.left -= 1;
  if self.left < 0 { None } else { Some(self.left) }
}

fn Row.of_code(code: Int) -> Row { Row{ cells: [code] } }

fn Card.rank(&self) -> Int { self.rank_of }

fn Card.neg(&self) -> Int { -self.rank_of }

fn Card.to_str(&self) -> Str { self.suit.to_str() }

fn negated[T: Signed](value: &T) -> Int { T.neg(value) }

fn countdown(left: Int) -> Box[dyn Source] { Box.new(Countdown{ left }) }

fn first_odd(source: &mut dyn Source) -> Int {
  for n in source { if n % 2 == 1 { return n; } }
  0
}

fn double_first(table: &mut dyn Table) { table[0] *= 2; }

fn converted(outcome: Result[Int, Int]) -> Result[Int, Row] { Ok(outcome?) }

fn main() {
  var seen = Vec[Int].new();
  for n in countdown(2) { seen.push(n); }
  var source = countdown(5);
  seen.push(first_odd(&mut source));
  for n in source { seen.push(n); }
  let evens: Box[dyn Iterator[Int]] = Box.new((2..4).map(|n| n * 2));
  for n in evens { seen.push(n); }
  assert(seen == [1, 0, 3, 2, 1, 0, 4, 6]);

  var row = Row{ cells: [1] };
  row[0] += 2;
  double_first(&mut row);
  var boxed: Box[dyn Table] = Box.new(row.clone());
  boxed[0] += 1;
  assert(row[0] == 6 && boxed[0] == 7 && converted(Err(3)).unwrap_err()[0] == -3);

  var hand = Set[Card].new();
  for suit in "cdhs" { hand.insert(Card{ rank_of: 1, suit }); }
  let card = Card{ rank_of: 1, suit: 'x' };
  assert(hand.len() == 1 && (&card, 0) == (&Card{ suit: 'y', ..card }, 0));

  let signed: &dyn Signed = &card;
  let framed = Framed{ inner: Box.new(card), plain: Box.new(5) };
  assert(-signed + negated(signed) == -2 && framed.to_str() == "Framed{ inner: x, plain: 5 }");
}
