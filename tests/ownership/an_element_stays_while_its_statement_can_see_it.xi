// Each element is read and then put back, but something that began before the read looks after it.
use xiom.io;

type Grid = { rows: Vec[Vec[Int]]; }

type Link = { next: Int; tags: Vec[Int]; }

fn Grid.lengths(&self, row: Vec[Int]) -> Vec[Int] { [self.rows[0].len(), row.len()] }

fn through_a_receiver() {
  var grid = Grid{ rows: [[7]] };
  grid.rows.set(0, grid.lengths(grid.rows.get(0).unwrap()));
  io.println(grid.rows[0][0]);
}

fn through_an_index() {
  var rows = [[7]];
  let length = rows[rows.get(0).unwrap().len() - 1].len();
  rows.set(0, [length]);
  io.println(length);
}

fn through_a_defer() {
  var (rows, index) = ([[7], [8]], 0);
  let row = {
    defer { index += 1; }
    rows.get(index).unwrap()
  };
  rows.set(index, row);
  io.println(rows[0].len());
}

fn swap_by_the_element() {
  var links = [Link{ next: 1, tags: [7] }, Link{ next: 0, tags: [8] }];
  let first = links[0];
  links[0] = links[first.next];
  links[first.next] = first;
  io.println(links[0].tags[0]);
}

fn main() {
  through_a_receiver();
  through_an_index();
  through_a_defer();
  swap_by_the_element();
}
