// Fills knapsacks by dynamic programming, in one row that is walked downwards.
use xiom.io;

fn best_value(weights: &Vec[Int], values: &Vec[Int], capacity: Int) -> Int {
  var best = Vec[Int].filled(capacity + 1, 0);
  for i in 0..weights.len() {
    var room = capacity;
    while room >= weights[i] {
      best[room] = best[room].max(best[room - weights[i]] + values[i]);
      room -= 1;
    }
  }
  best[capacity]
}

fn main() {
  var (weights, values) = (Vec[Int].new(), Vec[Int].new());
  for i in 0..400 {
    weights.push(1 + i * 7919 % 97);
    values.push(i * 104729 % 1009);
  }
  var total = 0;
  for capacity in 8000..8120 { total += best_value(&weights, &values, capacity); }
  io.println(total.to_str());
}
