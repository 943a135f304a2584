// With a fixed seed, each distribution has its mean and variance, and ranges keep their ends.
use xiom.rand;
use xiom.rand.StdRng;

const COUNT: Int = 20000;

fn check(mean: Float64, variance: Float64, sample: fn() -> Float64) {
  var sum = 0.0;
  var squares = 0.0;
  for _ in 0..COUNT {
    let deviation = sample() - mean;
    sum += deviation;
    squares += deviation * deviation;
  }
  assert((sum / COUNT as Float64).abs() < 5.0 * (variance / COUNT as Float64).sqrt());
  assert((squares / COUNT as Float64 / variance - 1.0).abs() < 0.15);
}

fn main() {
  assert(rand.uuid_v4() != rand.uuid_v4() && rand.random_bytes(9) != rand.random_bytes(9));
  var generator = StdRng.from_seed(1);
  for _ in 1..10000 { generator.next_int(); }
  assert(generator.next_int() == 399268537);
  rand.seed_from_value(7);
  check(0.5, 1.0 / 12.0, rand.random);
  check(3.5, 35.0 / 12.0, || rand.random_int(1, 6) as Float64);
  check(2.0, 9.0, || rand.sample_normal(2.0, 3.0));
  check(0.25, 0.0625, || rand.sample_exponential(4.0));
  check(1.0, 2.0, || rand.sample_gamma(0.5, 2.0));
  check(0.4, 0.04, || rand.sample_beta(2.0, 3.0));
  check(300.0, 210.0, || rand.sample_binomial(1000, 0.3) as Float64);
  check(3.0, 3.0, || rand.sample_poisson(3.0) as Float64);
  check(500.0, 500.0, || rand.sample_poisson(500.0) as Float64);
  let items = [0.0, 1.0, 2.0];
  check(1.5, 0.75, || *rand.weighted_pick(&items, [1.0, 0.0, 3.0]).unwrap());
  check(1.0, 2.0 / 3.0, || rand.pick_n(&items, 2)[1]);
  assert(rand.weighted_pick(&items, [0.0, 0.0, 0.0]).is_none());
  var mixed = rand.pick_n(&items, 9);
  rand.shuffle(&mut mixed);
  mixed.sort();
  assert(mixed == items && rand.random_int(Int.min_value(), Int.max_value()) != 0);
  let id = rand.uuid_v7();
  assert(id.len() == 36 && id.slice(13, 15) == "-7" && "89ab".contains(id.slice(19, 20)));
}
