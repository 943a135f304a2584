// flags: --strict
// max-memory-mb: 64
// A thousand copies of a megabyte would pass the limit.
fn passed[T](value: T) -> T { value }

fn main() {
  let text = "x".repeat(1 << 20);
  var copies = Vec[Str].new();
  for _ in 0..1000 { copies.push(passed(text)); }
  assert(copies.iter().map(|copy| copy.len()).sum() == 1000 << 20);
}
