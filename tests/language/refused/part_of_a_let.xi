// error: T001
// message: cannot assign to part of `items`
// message: cannot assign to part of `pair`
// message: which is a constant
const LIMIT = 3;

fn main() {
  let items = [1];
  items[0] = 2;
  let pair = (1, 2);
  pair.0 += 1;
  LIMIT = 4;
}
