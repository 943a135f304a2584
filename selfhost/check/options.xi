// The command-line choices that change what the checker accepts or produces.
module selfhost.check.options

use selfhost.types.target.Target;
use selfhost.types.types.InterfaceId;

pub enum Contracts {
  All,
  /// Only the `requires` of functions with a block or a C call.
  Boundary,
  Off,
}

pub enum Product {
  /// Needs a `main`.
  Executable,
  /// An executable whose `main` may be the entry file's top-level statements.
  Script,
  /// Whatever the files declare, for `check`, `-c` and `--shared`. A `main` is used if there is
  /// one.
  Library,
  /// An executable that runs one of the `#[test]` functions.
  Tests,
}

pub type CheckOptions = {
  target: Target;
  product: Product;
  contracts: Contracts;
  /// Whether the library's `ensures` count. No program can break them, so only tests pay for them.
  doubts_library: Bool;
  allows_direct: Bool;
  previews_reasons: Bool;
  /// Check the library's functions too, reachable or not, if they are not generic.
  checks_library: Bool;
  /// For the language server: see `uses.xi`.
  records_uses: Bool;
  /// The interfaces of which some `Box[dyn I]` holds a resource, as an earlier check found.
  unique_interfaces: Vec[InterfaceId];
}
