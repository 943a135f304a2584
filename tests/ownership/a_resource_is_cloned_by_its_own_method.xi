// However the clone is asked for, and whatever holds the resource.
use xiom.cell;
use xiom.io;
use xiom.rc;

type Ticket = { number: Int; }

impl Drop for Ticket {
  fn drop(&mut self) { io.print(" " + self.number.to_str()); }
}

fn Ticket.clone(&self) -> Ticket { Ticket{ number: self.number + 1 } }

fn Ticket.default() -> Ticket { Ticket{ number: 90 } }

fn duplicate[T: Clone](value: T) { value.clone(); }

fn main() {
  let first = || Ticket{ number: 1 };
  duplicate([first()]);
  duplicate((Some(Box.new(first())), 0));
  duplicate(RefCell.new(first()));
  let array: [1]Ticket = [first()];
  duplicate(array);
  io.println("");
  Box.clone(&Box.new(first()));
  let by_value = Vec[Ticket].clone;
  by_value(&[first()]);
  Rc.new(first()).get();
  io.println("");
  {
    let repeated: [2]Ticket = [first(); 2];
    var zeros: [2]Ticket;
  }
  io.println("");
}
