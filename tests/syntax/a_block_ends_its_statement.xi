// What follows a form that ends in a block is a new statement, and type arguments are told from
// comparisons and indices.
use xiom.io;

fn both(a: Bool, b: Bool) -> Bool { a && b }

fn main() {
  var n = 1;
  let r = &mut n;
  if true { io.println("first"); } *r = 5;
  match n { 5 => { io.println("five") } _ => {} } (n + 1).to_str();
  let (a, b, c, d) = (1, 2, 4, 3);
  io.println(both(a < b, c > (d)));
  var rows = Vec<Vec<Int>>.new();
  rows.push([7]);
  io.println(rows[[0, 1][0]][0]);
  io.println(sizeof[[3][2]Int16]() + sizeof[*const Int]());
  io.println(Vec[fn(Int) -> Int].new().len());
}
