// max-memory-mb: 100
// A second 64 MB would show.
use xiom.io;

type Account = { id: Int; total: Int; history: Vec[UInt8]; }
type Bank = { accounts: Vec[Account]; notes: Vec[UInt8]; }

fn Bank.deposit(&mut self, id: Int, amount: UInt8) {
  for index in 0..self.accounts.len() {
    var account = self.accounts[index];
    if account.id == id {
      account.total += amount as Int;
      account.history[0] = amount;
      self.accounts[index] = account;
      return;
    }
  }
}

fn Bank.amend(&mut self, index: Int, amount: UInt8) -> Result[Int, Str] {
  let account = self.accounts[index];
  if amount == 0 { return Err("nothing to amend"); }
  var history = account.history;
  history[1] = amount;
  self.accounts[index] = Account{ id: account.id, total: account.total, history };
  Ok(index)
}

fn Bank.note(&mut self, mark: UInt8) {
  var notes = self.notes;
  if notes[0] == mark { return; }
  notes[0] = mark;
  self.notes = notes;
}

fn main() {
  var bank = Bank{ accounts: [Account{ id: 5, total: 0, history: [0; 64 << 20] }], notes: [] };
  for id in 4..7 { bank.deposit(id, 3); }
  io.println(bank.amend(0, 0));
  io.println(bank.amend(0, 4));
  io.println(bank.accounts[0].history.slice(0, 3));
  io.println(bank.accounts[0].total);
  bank.notes = bank.accounts.pop().unwrap().history;
  for mark in [3 as UInt8, 9] { bank.note(mark); }
  io.println(bank.notes[0]);
}
