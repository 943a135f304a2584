// Each copy keeps its value when its source, or another of its parts, changes.
use xiom.io;

type Tree = { row: Vec[Int]; children: Vec[Tree]; age: Int; } derive[Display]

var FOREST: Vec[Tree] = pair().children;

fn leaf(number: Int) -> Tree { Tree{ row: [number], children: [], age: 0 } }

fn pair() -> Tree { Tree{ row: [0], children: [leaf(1), leaf(2)], age: 0 } }

fn after_a_part_is_assigned(does_change: Bool) {
  var source = pair();
  var copy = (source.children[0], [source.children[1]]);
  copy.0 = leaf(3);
  if does_change { source = leaf(4); }
  io.println(copy.1[0].row.to_str() + copy.0.row + source.row);
}

fn after_a_new_element(is_new: Bool) {
  var source = pair();
  var all = [source.children[0]];
  all.push(if is_new { leaf(5) } else { source.children[1] });
  all.push(source.children[0]);
  let last = all.pop().unwrap();
  if is_new { source.children.clear(); }
  io.println(all[0].row.to_str() + all[1].row + last.row + source.children.len());
}

fn after_a_new_order(does_change: Bool) {
  var source = pair();
  var reversed = source.children;
  reversed.reverse();
  if does_change { source.children[1].row.push(6); }
  io.println(reversed[0].row.to_str() + source.children[0].row + source.children[1].row);
}

/// The number lies in storage that the copy shares.
fn after_a_number_changes(does_change: Bool) {
  var source = [pair()];
  let copy = source[0];
  if does_change { source[0].children[0].age += 1; }
  io.println(copy.children[0].age.to_str() + source[0].children[0].age);
}

/// The second element has to be copied at once, for the sake of `row`.
fn before_an_element_that_is_not_in_debt(does_change: Bool) {
  var (source, other) = (pair(), pair());
  var all = [source.children[0]];
  let second = other.children[1];
  let row = second.row;
  if does_change { other = leaf(7); }
  io.println(row);
  all.push(second);
  io.println(all[1].row.to_str() + source.children.len() + other.children.len());
}

/// Only the comparison reads the copy.
fn during_a_sort() {
  var sorted = FOREST;
  sorted.sort_by(|left, right| {
    FOREST = [leaf(8)];
    io.println(left.row[0] + right.row[0]);
    0
  });
}

fn main() {
  during_a_sort();
  for flag in [false, true] {
    after_a_part_is_assigned(flag);
    after_a_new_element(flag);
    after_a_new_order(flag);
    after_a_number_changes(flag);
    before_an_element_that_is_not_in_debt(flag);
  }
}
