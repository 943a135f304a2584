// Plays the game of life on a torus, with a method for each small step.
use xiom.io;

type Board = { width: Int; height: Int; cells: Vec[Bool]; }

fn Board.is_alive(&self, x: Int, y: Int) -> Bool {
  let column = if x < 0 { self.width - 1 } elif x == self.width { 0 } else { x };
  let row = if y < 0 { self.height - 1 } elif y == self.height { 0 } else { y };
  self.cells[row * self.width + column]
}

fn Board.neighbours(&self, x: Int, y: Int) -> Int {
  var count = 0;
  for dy in -1..2 {
    for dx in -1..2 {
      if (dx != 0 || dy != 0) && self.is_alive(x + dx, y + dy) { count += 1; }
    }
  }
  count
}

fn Board.next(&self) -> Board {
  var cells = Vec[Bool].filled(self.cells.len(), false);
  for y in 0..self.height {
    for x in 0..self.width {
      let count = self.neighbours(x, y);
      cells[y * self.width + x] = count == 3 || count == 2 && self.is_alive(x, y);
    }
  }
  Board{ width: self.width, height: self.height, cells: cells }
}

fn main() {
  var board = Board{ width: 200, height: 150, cells: Vec[Bool].new() };
  var seed = 42;
  for _ in 0..board.width * board.height {
    seed = (seed * 1103515245 + 12345) % 2147483648;
    board.cells.push((seed >> 16) % 3 == 0);
  }
  for _ in 0..1000 { board = board.next(); }
  var alive = 0;
  for cell in board.cells { alive += cell as Int; }
  io.println(alive.to_str());
}
