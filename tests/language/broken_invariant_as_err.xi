// flags: --strict
// A function that returns Result[T, ContractViolation] reports a broken invariant as Err too.
use xiom.error.ContractViolation;
use xiom.io;

type Tank = { level: Int; invariant: level >= 0; }

fn fill(level: Int) -> Result[Tank, ContractViolation] { Ok(Tank{ level }) }

fn Tank.drain(&mut self, amount: Int) -> Result[Int, ContractViolation] {
  self.level -= amount;
  Ok(self.level)
}

fn main() {
  io.println(fill(-1).unwrap_err().contract);
  var tank = fill(5).unwrap();
  io.println(tank.drain(2).unwrap());
  io.println(tank.drain(9).is_err());
}
