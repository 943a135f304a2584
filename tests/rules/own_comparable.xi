// flags: --strict
// `Comparable` is `Ord` only until a program declares it.
interface Comparable { fn rank(&self) -> Int; }
type Card = { points: Int; action: fn(); }

fn Card.rank(&self) -> Int { self.points }
fn higher[T: Comparable](a: &T, b: &T) -> Int { a.rank().max(b.rank()) }

fn main() { assert(higher(&Card{ points: 2, action: || {} }, &Card{ points: 5, action: main }) == 5); }
