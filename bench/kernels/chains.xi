// Runs chains of iterator adapters over a vector.
use xiom.io;

fn main() {
  var numbers = Vec[Int].new();
  for i in 0..20000 { numbers.push(i * 7919 % 10007); }
  var total = 0;
  for round in 1..4000 {
    total += numbers.iter().map(|x| x * round).filter(|x| x % 3 == 0).sum();
    total += numbers.iter().zip(numbers.iter().skip(1)).filter(|pair| pair.0 < pair.1).count();
    total ^= numbers.iter().enumerate().fold(0, |sum, pair| sum + (pair.0 ^ pair.1));
    let shifted = numbers.iter().take(5000).map(|x| x + round).collect();
    total += shifted[round];
  }
  io.println(total.to_str());
}
