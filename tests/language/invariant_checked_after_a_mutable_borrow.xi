// exit: 1
// stderr: contract violated: invariant level >= 0
// An invariant is checked when a function that was given `&mut` of the type returns.
use xiom.io;

type Tank = { level: Int; invariant: level >= 0; }

fn drain(tank: &mut Tank, amount: Int) -> Int {
  tank.level -= amount;
  if amount < 5 { return 0; }
  io.println("below zero, for now");
  1
}

fn main() {
  var tank = Tank{ level: 3 };
  drain(&mut tank, 1);
  drain(&mut tank, 9);
  io.println("not reached");
}
