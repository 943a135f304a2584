// stage0
// A closure takes its own copy of a variable when it is made, and keeps it after its maker returns.
use xiom.io;

fn adder(amount: Int) -> fn(Int) -> Int {
  return fn(x: Int) -> Int { x + amount };
}

fn twice(step: fn(Int) -> Int, start: Int) -> Int { step(step(start)) }

fn negate(x: Int) -> Int { -x }

fn main() {
  var factor = 3;
  let scale = fn(x: Int) -> Int { x * factor };
  factor = 100;
  for i in 1..4 {
    let add = adder(i * 10);
    io.println(twice(add, i).to_str() + " " + twice(scale, i).to_str()
      + " " + twice(|x| x + factor, i).to_str() + " " + twice(negate, i).to_str());
  }
}
