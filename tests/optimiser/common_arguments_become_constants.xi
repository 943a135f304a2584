// A parameter is a constant only if every call, direct or not, passes the same one.
use xiom.io;

/// Nested inclusive loops with the same bounds are two loops, and not one.
fn window(grid: &Vec[Int], width: Int, at: Int, radius: Int) -> Int {
  var sum = 0;
  for row in -radius..=radius {
    for column in -radius..=radius { sum += grid[at + row * width + column] * (row - column + 5); }
  }
  sum
}

fn passes_on(depth: Int, step: Int) -> Int {
  if depth == 0 { 0 } else { step + passes_on(depth - 1, step) * 2 }
}
fn changes(depth: Int, step: Int) -> Int {
  if depth == 0 { 0 } else { step + changes(depth - 1, step + 1) * 2 }
}
fn swaps(depth: Int, a: Int, b: Int) -> Int {
  if depth == 0 { a } else { swaps(depth - 1, b, a) * 10 + a }
}
fn escapes(factor: Int) -> Int { factor * factor }
fn differs(factor: Int) -> Int { factor + 100 }

fn main() {
  var grid = Vec[Int].new();
  for cell in 0..49 { grid.push(cell); }
  let one = io.args().len();
  io.println(window(&grid, 7, 24 * one, 2));
  io.println(passes_on(3 * one, 5));
  io.println(changes(3 * one, 5));
  io.println(swaps(3 * one, 1, 2));
  let table = [escapes, differs];
  io.println(escapes(3) + table[one - 1](4));
  io.println(differs(1) + differs(2));
}
