// error: T001
// message: `Ticket` cannot be cloned
type Ticket = { number: Int; }

impl Drop for Ticket { fn drop(&mut self) {} }

fn main() { let copy = Box.new(Ticket{ number: 1 }).clone(); }
