// Samples from the common distributions.
module xiom.rand.distributions

use xiom.math;
use xiom.rand.source.random;

/// Above this, a count is split in two by a beta or gamma sample, so the time is logarithmic.
const DIRECT_LIMIT: Int = 32;

/// Above 0, and at most 1.
fn positive_random() -> Float64 { 1.0 - random() }

/// True with the given chance.
pub fn sample_bernoulli(chance: Float64) -> Bool
  requires: chance >= 0.0 && chance <= 1.0
{
  random() < chance
}

/// A normal sample, by the Box-Muller transform.
pub fn sample_normal(mean: Float64, deviation: Float64) -> Float64
  requires: deviation >= 0.0
{
  mean + deviation * (-2.0 * positive_random().ln()).sqrt() * (2.0 * math.PI * random()).cos()
}

/// An exponential sample, whose mean is `1 / rate`.
pub fn sample_exponential(rate: Float64) -> Float64
  requires: rate > 0.0
{
  -positive_random().ln() / rate
}

/// A gamma sample, whose mean is `shape * scale`.
pub fn sample_gamma(shape: Float64, scale: Float64) -> Float64
  requires: shape > 0.0 && shape.is_finite() && scale > 0.0
{
  log_gamma_sample(shape).exp() * scale
}

/// By Marsaglia and Tsang's method. A logarithm, since samples for a small shape underflow.
fn log_gamma_sample(shape: Float64) -> Float64 {
  if shape < 1.0 { return log_gamma_sample(shape + 1.0) + positive_random().ln() / shape; }
  let centre = shape - 1.0 / 3.0;
  loop {
    let normal = sample_normal(0.0, 1.0);
    let cube = (1.0 + normal / (9.0 * centre).sqrt()).powi(3);
    if cube <= 0.0 { continue; }
    if positive_random().ln() <= normal * normal / 2.0 + centre * (1.0 - cube + cube.ln()) {
      return (centre * cube).ln();
    }
  }
}

/// A beta sample, from 0 to 1.
pub fn sample_beta(alpha: Float64, beta: Float64) -> Float64
  requires: alpha > 0.0 && alpha.is_finite() && beta > 0.0 && beta.is_finite()
{
  1.0 / (1.0 + (log_gamma_sample(beta) - log_gamma_sample(alpha)).exp())
}

/// How many of `trials` succeed, each with the given chance.
pub fn sample_binomial(trials: Int, chance: Float64) -> Int
  requires: trials >= 0 && chance >= 0.0 && chance <= 1.0
{
  if trials > DIRECT_LIMIT {
    let rank = trials / 2 + 1;
    let median = sample_beta(rank as Float64, (trials - rank + 1) as Float64);
    if median >= chance { return sample_binomial(rank - 1, chance / median); }
    return rank + sample_binomial(trials - rank, (chance - median) / (1.0 - median));
  }
  var successes = 0;
  for _ in 0..trials { successes += sample_bernoulli(chance) as Int; }
  successes
}

/// A Poisson sample with the given mean.
pub fn sample_poisson(mean: Float64) -> Int
  requires: mean >= 0.0 && mean < 1e18
{
  if mean > DIRECT_LIMIT as Float64 {
    let rank = (mean * 0.875) as Int;
    let arrival = sample_gamma(rank as Float64, 1.0);
    if arrival < mean { return rank + sample_poisson(mean - arrival); }
    return sample_binomial(rank - 1, mean / arrival);
  }
  var count = 0;
  var time = sample_exponential(1.0);
  while time < mean {
    count += 1;
    time += sample_exponential(1.0);
  }
  count
}
