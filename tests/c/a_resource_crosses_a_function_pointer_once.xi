// A value with no copy moves to the callee, also through a C function pointer; any other is copied.
use xiom.io;

type Ticket = { number: Int; }

impl Drop for Ticket { fn drop(&mut self) { io.println("drop " + self.number.to_str()); } }

type Wallet = { ticket: Option[Box[Ticket]]; coins: Vec[Int]; }

fn spend(ticket: Ticket) -> Int { ticket.number }

fn hand_back(ticket: Ticket) -> Ticket { ticket }

fn count(wallet: Wallet, more: Vec[Int]) -> Int { wallet.coins.len() + more.len() }

fn main() {
  let wallet = Wallet{ ticket: Some(Box.new(Ticket{ number: 3 })), coins: [1] };
  unsafe {
    io.println(((spend as *UInt8) as fn(Ticket) -> Int)(Ticket{ number: 1 }));
    let kept = ((hand_back as *UInt8) as fn(Ticket) -> Ticket)(Ticket{ number: 2 });
    io.println(((count as *UInt8) as fn(Wallet, Vec[Int]) -> Int)(wallet, [1, 2, 3]));
  }
}
