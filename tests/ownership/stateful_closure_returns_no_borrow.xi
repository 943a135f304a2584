// error: E003
// message: cannot return a borrow
type Holder = { grow: fn(Int) -> &Int; }

fn twice(holder: &Holder) -> Int {
  let first = holder.grow(0);
  holder.grow(100);
  *first
}

fn main() -> Int {
  var items = [1];
  let grow = fn(count: Int) -> &Int {
    for n in 0..count { items.push(n); }
    &items[0]
  };
  twice(&Holder{ grow })
}
