// max-memory-mb: 100
// The row takes 64 MB, so a single copy of it would pass the limit.
use xiom.io;

type Sheet = { rows: Vec[Vec[Int]]; }

fn Sheet.row(&self, index: Int) -> Vec[Int] { self.rows[index] }

fn marked(row: Vec[Int], value: Int) -> Vec[Int] {
  var changed = row;
  changed[0] = value;
  changed
}

fn mark_in(rows: &mut Vec[Vec[Int]], index: Int) { rows[index] = marked(rows[index], 3); }

fn main() {
  var sheet = Sheet{ rows: [Vec[Int].filled(8_000_000, 1), [2]] };
  io.println(sheet.row(0).len());

  let chosen = if sheet.rows.len() > 1 { sheet.rows[0] } else { sheet.rows[1] };
  io.println(chosen[0]);

  var row = sheet.rows[0];
  row[1] = 2;
  sheet.rows[0] = row;
  mark_in(&mut sheet.rows, 0);
  io.println(sheet.rows[0][0] + sheet.rows[0][1]);

  var short = Vec[Vec[Int]].new();
  for index in 0..2 {
    let candidate = sheet.rows[index];
    if candidate.len() < 10 { short.push(candidate); }
  }
  io.println(short);
}
