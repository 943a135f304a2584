// flags: --strict
// Visibility, the order of lookup, and every way to name a module.
module rules.modules

use stdlib.xiom.convert;
use rules.modules.own;
use left;
use right;
use left.Secret as Vault;
use right.named;
use shapes.area;

module left {
  #[opaque]
  pub type Secret = { code: Int; }
  pub type Open = { code: Int; }
  pub enum Side { Port, Starboard }
  pub const SHARED = 1;
  pub var hits = 0;
  pub fn Secret.new() -> Secret { Secret{ code: inner.peek() } }
  pub fn Secret.code(&self) -> Int { self.code }
  pub fn describe(n: Int) -> Str { "int" }
  pub fn named() -> Str { "left" }
  pub fn own() -> Str { "left" }
  pub fn unused_twin() {}
  pub fn panic(n: Int) -> Int { n }
  pub fn ping(n: Int) -> Int { if n == 0 { 0 } else { right.pong(n - 1) + 1 } }
  fn private() -> Int { 7 }
  module inner { pub fn peek() -> Int { private() + outermost() } }
}

module right {
  use left.ping;
  pub use left.Open as Exposed;
  pub use xiom.math.sqrt;
  pub const SHARED = 2;
  pub fn describe(text: Str) -> Str { "text" }
  pub fn named() -> Str { "right" }
  pub fn unused_twin() {}
  pub fn pong(n: Int) -> Int { ping(n) }
}

module outer { module unmarked { pub const REACHED = true; } }

module shapes { pub module area { pub const UNIT = 1; } pub fn area(n: Int) -> Int { n * n } }

pub fn own() -> Str { "own" }
fn outermost() -> Int { 1 }

fn main() {
  assert(
    Vault.new().code() == 8 && Exposed{ code: 1 } == left.Open{ code: 1 } && right.sqrt(4.0) == 2.0,
  );
  assert(own() + named() + left.named() == "ownrightleft" && panic(3) == 3);
  let named = || "local";
  assert(named() == "local" && describe(1) + describe("") == "inttext" && ping(3) == 3);
  assert(left.SHARED + right.SHARED == 3 && area(3) + area.UNIT + shapes.area(1) == 11);
  assert(outer.unmarked.REACHED);
  left.hits += 1;
  hits += 1;
  assert(left.hits == 2 && left.Port != left.Side.Starboard && Port as Int == 0);
  assert(int_to_string(1) + convert.int_to_string(2) + xiom.convert.int_to_string(3) == "123");
  assert(xiom.string.str_len("ab") + string.str_len("c") == 3 && rules.modules.own() == "own");

  let stack: xiom.collections.Stack[Int] = collections.Stack.new();
  assert(stack.is_empty());
}
