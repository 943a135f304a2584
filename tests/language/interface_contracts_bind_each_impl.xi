// The clauses of an interface's method are checked in its `impl`, along with that method's own.
use xiom.error.ContractViolation;
module api {
  const LIMIT = 10;
  pub interface Store[T] {
    fn size() -> Int;
    fn add(item: T, times: Int) -> Result[Int, ContractViolation]
      requires: times < LIMIT
      ensures: size() == size()@pre + times;
  }
}
type Honest = { items: Vec[Str]; }
type Lazy = { count: Int; }
impl api.Store[Str] for Honest {
  fn size() -> Int { items.len() }
  fn add(word: Str, n: Int) -> Result[Int, ContractViolation]
    requires: n > 0
  {
    for _ in 0..n { items.push(word); }
    Ok(n)
  }
}
impl api.Store[Int] for Lazy {
  fn size(&self) -> Int { self.count }
  fn add(lazy: &mut Lazy, item: Int, times: Int) -> Result[Int, ContractViolation] { Ok(0) }
}
fn main() {
  var honest = Honest{ items: [] };
  io.println(honest.add("a", 2).value);
  io.println(honest.add("a", 10).error.contract);
  io.println(honest.add("a", 0).error.contract);
  var lazy = Lazy{ count: 0 };
  let store: &mut dyn api.Store[Int] = &mut lazy;
  io.println(store.add(1, 1).error.contract);
}
