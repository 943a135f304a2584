// error: E001
// Each function breaks one rule, which its name gives.
type Ticket = { number: Int; }

impl Drop for Ticket { fn drop(&mut self) {} }

type Wallet = { tickets: Vec[Ticket]; spare: Ticket; }

fn spend[T](value: T) {}

fn holder_used_after_a_move(wallet: Wallet) {
  spend(wallet);
  spend(wallet);
}

fn moved_in_a_loop(ticket: Ticket) { for _ in 0..2 { spend(ticket); } }

fn read_through_a_borrow(wallet: &Wallet) -> Ticket { wallet.spare }

fn captured_by_a_closure(ticket: Ticket) { let read = || ticket.number; }

fn main() {}
