// error: T001
// message: cannot be cloned
type Ticket = { number: Int; }

impl Drop for Ticket {
  fn drop(&mut self) {}
}

fn main() { let tickets: [2]Ticket = [Ticket{ number: 1 }; 2]; }
