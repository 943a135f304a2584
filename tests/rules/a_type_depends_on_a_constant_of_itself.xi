// error: T001
// message: depend on the type itself
type Row = { cells: [WIDTH]Int; width: Int; }
enum Cell { Many([COUNT]Int), One(Int) }

const WIDTH = Row{ width: 1, cells: [1] }.width;
const COUNT = match Cell.One(1) { Cell.One(count) => count, _ => 2 };

fn main() {}
