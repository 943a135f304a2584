// stage0
// What later stages build in, or do with threads, stage 0 takes from the library.
use xiom.thread;

fn main() {
  let (found, failed) = ("1".parse_int(), "x".parse_int());
  assert(found.is_ok() && failed.is_err() && found.ok().is_some() && failed.ok().is_none());
  assert(found.unwrap() == found.ok().unwrap() && !failed.unwrap_err().is_empty());
  assert(thread.parallel_map(&10, 3, |base, index| *base + index) == [10, 11, 12]);
  let sums = thread.parallel_map_with(&10, 2, 1, |base| *base, |base, own, index| *own + index);
  assert(sums == [10, 11]);
}
