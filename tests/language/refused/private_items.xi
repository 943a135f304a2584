// error: T001
// message: `hidden` is private
// message: `secret` is private
// message: fields of `Vault` are private
module inner {
  fn hidden() { }

  #[opaque]
  pub type Vault = { gold: Int; }

  pub fn Vault.new() -> Vault { Vault{ gold: 1 } }

  fn Vault.secret(&self) { }
}

fn main() {
  inner.hidden();
  let vault = inner.Vault.new();
  vault.secret();
  let gold = vault.gold;
}
