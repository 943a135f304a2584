// stage0
// `with_stack` allows a recursion that the usual stack would not, in its workers too.
use xiom.io;
use xiom.thread;

fn depth(n: Int) -> Int { if n == 0 { 0 } else { (depth(n - 1) * 31) ^ n } }

fn step(shared: &Vec[Str], scratch: &mut Vec[Int], index: Int) -> Str {
  scratch.push(index);
  shared[index % 2] + index.to_str()
}

fn work() -> Int {
  let start = 1000000;
  let depths = thread.parallel_map(&start, 4, fn(base: &Int, index: Int) -> Int { depth(*base + index) });
  assert(depths[3] == (depths[2] * 31) ^ 1000003);
  depths.len()
}

fn main() {
  io.println(thread.with_stack(1 << 30, work));
  let names = ["even " + 0.to_str(), "odd " + 1.to_str()];
  let prepare = fn(shared: &Vec[Str]) -> Vec[Int] { Vec[Int].new() };
  let texts = thread.parallel_map_with(&names, 200000, 4, prepare, step);
  for index in 0..texts.len() { assert(texts[index] == names[index % 2] + index.to_str()); }
  io.println(texts[199999]);
}
