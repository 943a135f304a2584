// flags: --strict
// `x[i]` is the place that `index` or `index_mut` returns.
use xiom.io;

type Grid = { cells: Vec[Int]; width: Int; }

fn Grid.index(&self, row: Int, column: Int) -> &Int { &self.cells[row * self.width + column] }

fn Grid.index_mut(&mut self, row: Int, column: Int) -> &mut Int {
  &mut self.cells[row * self.width + column]
}

type Money = { cents: Int; }

fn Money.add(&self, other: &Money) -> Money { Money{ cents: self.cents + other.cents } }

fn main() {
  var grid = Grid{ cells: [0; 6], width: 3 };
  grid[1, 2] = 5;
  grid[1, 2] *= 3;
  io.println(grid[1, 2] + grid[0, 0]);
  var purse = Money{ cents: 5 } + Money{ cents: 7 };
  purse += Money{ cents: 100 };
  io.println(purse.cents);
}
