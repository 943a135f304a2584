// Each of its variables is then assigned apart.
fn ordered(first: Int, second: Int) -> Str {
  let (low, (high, names));
  if first < second {
    (low, high) = (first, second);
  } else {
    low = second;
    high = first;
  }
  names = ["from " + low, "to " + high];
  names.join(" ")
}

fn main() {
  var (count, total);
  count += 1;
  total += 2;
  assert(ordered(3, 1) == "from 1 to 3" && ordered(1, 3) == "from 1 to 3" && count + total == 3);
}
