// error: T001
// error: E004
// One error for each function.
use xiom.cell.Cell;
use xiom.rc.Rc;

module vault {
  #[opaque] pub type Safe = { code: Int; }
  const LIMIT = 1;
  var count = 0;
  type Hidden = { n: Int; }
  interface Secret {}
  use xiom.math.sqrt;
}

type Positive = { n: Int; invariant: n > 0; }

fn send[T: Send](value: T) {}
fn share[T: Sync](value: T) {}

fn private_constant() -> Int { vault.LIMIT }
fn private_global() -> Int { vault.count }
fn private_type(value: vault.Hidden) {}
fn private_interface(value: &dyn vault.Secret) {}
fn import_is_private() { vault.sqrt(1.0); }
fn no_zero_for_an_invariant() -> Int { var p: Positive; p.n }
fn no_zero_for_an_opaque_type() -> vault.Safe { var safe: vault.Safe; safe }
fn unknown_intrinsic() { @main(); }
fn literal_with_its_sign() -> Int8 { -129 }
fn literal_beside_an_operand(byte: UInt8) -> Bool { byte < 300 }
fn computed_length[const N: Int](items: [N + 1]Int) {}
fn send_is_structural() { send((1, [Some(Rc.new(1))])); }
fn sync_is_structural() { share((1, Box.new(Cell.new(1)))); }

fn main() {}
