// flags: --strict
// Assigning a `for` variable changes neither the container nor the count; `&mut` changes elements.
use xiom.io;

fn rows() -> Vec[Vec[Int]] { [[1], [2, 3]] }

fn main() {
  var grid = rows();
  for row in grid {
    row.push(0);
    assert(row.last() == Some(0));
  }
  for row in &mut grid { row.push(9); }
  for i in 0..2 {
    i += 10;
    io.println(i);
  }
  for row in rows() { io.println(row.len()); }
  io.println(grid[0].len() + grid[1].len());
  for letter in 'a'..='c' { io.print(letter); }
  let last: UInt8 = 255;
  for n in 254..=last { io.print(n); }
  var ages = Map[Str, Int].new();
  ages.insert("ida", 3);
  for (name, age) in &ages { io.println(name + age.to_str()); }
}
