// flags: --strict
// With no warning: plain values are copied, and so is whatever is read from an element, through a
// borrow or by a closure. A field moves at its last use, and a resource is cloned only on request.
use xiom.io;
use xiom.rc.Rc;
use xiom.sync.Channel;

type Plain = { name: Str; pair: (Int, Char); action: fn() -> Int; address: *Int; row: [2]Bool; }

type Owner = { shared: Rc[Int]; other: Vec[Int]; }

type Ticket = { number: Int; }

impl Drop for Ticket { fn drop(&mut self) { io.println("drop " + self.number.to_str()); } }

fn Ticket.clone(&self) -> Ticket { Ticket{ number: self.number + 1 } }

fn main() {
  let plain = Plain{ name: "a", pair: (1, 'b'), action: || 2, address: null, row: [true, false] };
  var copy = plain;
  copy.name += "b";
  io.println(plain.name + copy.name);

  let owner = Owner{ shared: Rc.new(1), other: [2] };
  let moved = owner.shared;
  io.println(moved.strong_count() + owner.other[0]);

  let line = Channel[Int].new();
  let send = || line.send(moved.strong_count());
  send();
  io.println(line.recv().unwrap() * *moved);

  let first = Ticket{ number: 1 };
  let second = first.clone();
  // A temporary ends with its statement, or with the `let` that borrows it.
  io.println(Ticket{ number: 7 }.number);
  let held = &Ticket{ number: 8 };
  io.println(held.number + second.number);
}
