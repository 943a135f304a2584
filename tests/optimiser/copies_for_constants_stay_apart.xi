// A function is copied for each function value or divisor that it is given. Each call must get its
// own copy, through wrappers and recursion too, and a divisor of zero must still panic.
// exit: 1
// stderr: division by zero
use xiom.io;

interface Named { fn name(&self) -> Str; }

type Cat = {}
type Dog = {}

fn Cat.name(&self) -> Str { "cat" }

fn Dog.name(&self) -> Str { "dog" }

fn chorus(animal: &dyn Named, count: Int) -> Str {
  if count == 0 { "" } else { animal.name() + chorus(animal, count - 1) }
}

/// Exchanges its two functions at each level.
fn alternate(first: fn(Int) -> Int, second: fn(Int) -> Int, depth: Int, value: Int) -> Int {
  if depth == 0 { value } else { alternate(second, first, depth - 1, first(value)) }
}

fn twice(step: fn(Int) -> Int, value: Int) -> Int { alternate(step, step, 2, value) }

fn double(value: Int) -> Int { value * 2 }

fn digit_sum(number: Int, base: Int) -> Int {
  if number == 0 { 0 } else { number % base + digit_sum(number / base, base) }
}

fn main() {
  let step = io.args().len();
  io.println(alternate(double, |value| value + step, 5, 1));
  io.println(twice(double, 3) + twice(|value| value - step, 100));
  io.println(chorus(&Cat{}, 2) + chorus(&Dog{}, 1));
  let sums = [
    digit_sum(999, 2), digit_sum(999, 3), digit_sum(999, 7), digit_sum(999, 10),
    digit_sum(999, 16), digit_sum(999, 100), digit_sum(999, -10),
  ];
  io.println(sums.join(" "));
  io.println(digit_sum(999, 0));
}
