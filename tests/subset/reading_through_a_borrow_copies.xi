// stage0
// An owning value that is read from an element or through a borrow is independent of its source.
type Sheet = { title: Str; rows: Vec[Vec[Int]]; note: Option[Box[Int]]; }

const PRIMES: Vec[Int] = [2, 3, 5];

fn Sheet.all_rows(&self) -> Vec[Vec[Int]] { self.rows }

fn grown(items: Vec[Int]) -> Vec[Int] {
  var result = items;
  result[0] += 1;
  result
}

fn main() {
  let sheet = Sheet{ title: "t", rows: [[1], [2]], note: Some(Box.new(7)) };
  var row = sheet.rows[0];
  row[0] = 9;
  var rows = sheet.all_rows();
  rows[1][0] = 9;
  for each in sheet.rows { assert(grown(each)[0] > 1); }
  var twin = sheet.clone();
  if let Some(note) = twin.note { *note = 8; }
  assert(sheet.rows == [[1], [2]] && sheet.note == Some(Box.new(7)) && twin != sheet);
  assert(grown(PRIMES)[0] == 3 && PRIMES[0] == 2);

  let maybe = Some([1]);
  assert(grown(maybe.unwrap()) == [2] && maybe == Some([1]));
  var moving = [0];
  for _ in 0..3 { moving = grown(moving); }
  let peek = || moving[0];
  moving[0] = 0;
  assert(peek() == 3);
}
