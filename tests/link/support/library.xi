// A library for C: it has a global with an initialiser, an import and a confined block.
extern "C" {
  fn abs(value: Int32) -> Int32;
}

var TICKETS: Vec[Int] = [40, 41];

pub extern "C" fn triple(value: Int32) -> Int32
  requires: value > -1000
{
  3 * abs(value)
}

pub extern "C" fn next_ticket() -> Int {
  TICKETS.push(TICKETS[TICKETS.len() - 1] + 1);
  TICKETS[TICKETS.len() - 1]
}

pub extern "C" fn survive(address: Int) -> Int
  requires: address >= 0
{
  let value = unsafe { *(address as *Int) };
  value + 1
}
