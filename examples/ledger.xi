// A bank's ledger: contracts and invariants, interfaces with `dyn`, and a guard that undoes.
use xiom.io;

type Money = { cents: Int; } derive[Eq, Ord]

type Account = {
  owner: Str;
  balance: Money;
  overdraft: Money;
  invariant: overdraft.cents >= 0;
  invariant: balance >= -overdraft;
}

type Transfer = { from: Str; to: Str; amount: Money; invariant: amount.cents > 0; }

enum Refusal {
  NoAccount(owner: Str),
  ShortBy(amount: Money),
  Forbidden(rule: Str),
}

/// Has a say in every transfer.
interface Rule {
  fn name(&self) -> Str;
  fn allows(&self, transfer: &Transfer, history: Slice[Transfer]) -> Bool { true }
  fn fee(&self, transfer: &Transfer) -> Money { Money.zero() }
}

type Ledger = {
  accounts: Map[Str, Account];
  history: Vec[Transfer];
  rules: Vec[Box[dyn Rule]];
  fees: Money;
}

fn Money.zero() -> Money { Money{ cents: 0 } }

fn Money.of(units: Int, cents: Int) -> Money
  requires: cents >= 0 && cents < 100
{
  Money{ cents: units * 100 + cents }
}

fn Money.add(&self, other: Money) -> Money { Money{ cents: self.cents + other.cents } }

fn Money.sub(&self, other: Money) -> Money { Money{ cents: self.cents - other.cents } }

fn Money.neg(&self) -> Money { Money{ cents: -self.cents } }

fn Money.to_str(&self) -> Str {
  let size = self.cents.abs();
  let sign = if self.cents < 0 { "-" } else { "" };
  sign + size / 100 + "." + size / 10 % 10 + size % 10
}

fn Refusal.to_str(&self) -> Str {
  match self {
    Refusal.NoAccount(owner) => owner + " has no account",
    Refusal.ShortBy(amount) => "short by " + amount,
    Refusal.Forbidden(rule) => "against the " + rule,
  }
}

fn Account.available(&self) -> Money { self.balance + self.overdraft }

fn Account.deposit(&mut self, amount: Money)
  requires: amount >= Money.zero()
  ensures: self.balance == self.balance@pre + amount
{
  self.balance += amount;
}

fn Account.withdraw(&mut self, amount: Money) -> Result[(), Refusal]
  requires: amount >= Money.zero()
  ensures: result is Ok => self.balance == self.balance@pre - amount
  ensures: result is Err => self.balance == self.balance@pre
{
  if amount > self.available() { return Err(Refusal.ShortBy(amount - self.available())); }
  self.balance -= amount;
  Ok(())
}

type Ceiling = { most: Money; }

impl Rule for Ceiling {
  fn name(&self) -> Str { "ceiling of " + self.most }

  fn allows(&self, transfer: &Transfer, history: Slice[Transfer]) -> Bool {
    transfer.amount <= self.most
  }
}

type Quota = { transfers: Int; }

impl Rule for Quota {
  fn name(&self) -> Str { "quota of " + self.transfers + " transfers" }

  fn allows(&self, transfer: &Transfer, history: Slice[Transfer]) -> Bool {
    history.iter().filter(|earlier| earlier.from == transfer.from).count() < self.transfers
  }
}

type Commission = { per_thousand: Int; }

impl Rule for Commission {
  fn name(&self) -> Str { "commission" }

  fn fee(&self, transfer: &Transfer) -> Money {
    Money{ cents: transfer.amount.cents * self.per_thousand / 1000 }
  }
}

fn Ledger.new(rules: Vec[Box[dyn Rule]]) -> Ledger {
  Ledger{ accounts: Map.new(), history: [], rules, fees: Money.zero() }
}

fn Ledger.open(&mut self, owner: Str, balance: Money, overdraft: Money)
  requires: !self.accounts.contains_key(&owner)
{
  self.accounts.insert(owner, Account{ owner, balance, overdraft });
}

fn Ledger.total(&self) -> Money {
  self.accounts.values().iter().fold(self.fees, |sum, account| sum + account.balance)
}

fn Ledger.account(&mut self, owner: Str) -> Result[&mut Account, Refusal] {
  self.accounts.get_mut(&owner).ok_or(Refusal.NoAccount(owner))
}

/// The fee for a transfer that every rule allows.
fn Ledger.approve(&self, transfer: &Transfer) -> Result[Money, Refusal] {
  var fee = Money.zero();
  for rule in self.rules {
    if !rule.allows(transfer, &self.history) { return Err(Refusal.Forbidden(rule.name())); }
    fee += rule.fee(transfer);
  }
  Ok(fee)
}

/// Whatever the outcome, no money is made or lost.
fn Ledger.transfer(&mut self, transfer: Transfer) -> Result[(), Refusal]
  ensures: self.total() == self.total()@pre
{
  let fee = self.approve(&transfer)?;
  self.account(transfer.to)?;
  self.account(transfer.from)?.withdraw(transfer.amount + fee)?;
  self.account(transfer.to)?.deposit(transfer.amount);
  self.fees += fee;
  self.history.push(transfer);
  Ok(())
}

/// Puts the ledger back as it was, unless it is told to keep the changes.
type Transaction = {
  ledger: &mut Ledger;
  accounts: Map[Str, Account];
  history_length: Int;
  fees: Money;
  is_kept: Bool;
}

fn Ledger.begin(&mut self) -> Transaction {
  Transaction{
    accounts: self.accounts.clone(),
    history_length: self.history.len(),
    fees: self.fees,
    is_kept: false,
    ledger: self,
  }
}

impl Drop for Transaction {
  fn drop(&mut self) {
    if self.is_kept { return; }
    self.ledger.accounts = self.accounts.clone();
    self.ledger.history.truncate(self.history_length);
    self.ledger.fees = self.fees;
  }
}

fn Ledger.all_or_none(&mut self, transfers: Slice[Transfer]) -> Result[(), Refusal] {
  var transaction = self.begin();
  for transfer in transfers { transaction.ledger.transfer(transfer)?; }
  transaction.is_kept = true;
  Ok(())
}

fn pay(from: Str, to: Str, units: Int) -> Transfer {
  Transfer{ from, to, amount: Money.of(units, 0) }
}

fn report(what: Str, outcome: Result[(), Refusal]) {
  match outcome {
    Ok(()) => io.println(what + ": done"),
    Err(refusal) => io.println(what + ": " + refusal),
  }
}

fn main() {
  var ledger = Ledger.new([
    Box.new(Ceiling{ most: Money.of(500, 0) }),
    Box.new(Quota{ transfers: 2 }),
    Box.new(Commission{ per_thousand: 15 }),
  ]);
  ledger.open("shop", Money.of(120, 50), Money.of(100, 0));
  ledger.open("mill", Money.of(900, 0), Money.zero());
  ledger.open("farm", Money.zero(), Money.zero());

  report("flour", ledger.transfer(pay("shop", "mill", 200)));
  report("more flour", ledger.transfer(pay("shop", "mill", 50)));
  report("tractor", ledger.transfer(pay("mill", "farm", 800)));
  report("rent", ledger.transfer(pay("mill", "manor", 10)));
  report("harvest", ledger.all_or_none([pay("mill", "farm", 300), pay("farm", "shop", 400)]));
  report("grain", ledger.all_or_none([pay("mill", "farm", 300), pay("mill", "shop", 90)]));
  report("one more", ledger.transfer(pay("mill", "farm", 1)));

  for (owner, account) in ledger.accounts { io.println(owner + " has " + account.balance); }
  io.println("fees " + ledger.fees + ", total " + ledger.total());
}
