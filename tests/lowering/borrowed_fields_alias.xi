// A field that is written through a borrow is read afresh by its name, and the other way round.
use xiom.io;

type Counter = { borrowed: Int; bound: Int; own: Int; }

fn bump(number: &mut Int) { *number += 1; }

fn run(counters: &mut Vec[Counter], numbers: &mut Vec[Int]) -> Int {
  var total = 0;
  for step in 0..4 {
    total += counters[0].borrowed + counters[0].bound + counters[0].own;
    bump(&mut counters[0].borrowed);
    match counters[0] {
      Counter{ bound, .. } => bump(&mut bound),
    }
    counters[0].own += 1;
    numbers[0] = step;
  }
  total
}

fn main() {
  var counters = [Counter{ borrowed: 0, bound: 10, own: 100 }];
  var numbers = [0];
  io.println(run(&mut counters, &mut numbers));
}
