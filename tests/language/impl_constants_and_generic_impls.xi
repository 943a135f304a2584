// flags: --strict
// An `impl` may hold constants, and may be for a generic type.
use xiom.io;

interface Sized { fn size(&self) -> Int; }

type Bag[T] = { items: Vec[T]; }

impl Sized for Bag[T] {
  const LIMIT: Int = 3;

  fn size(&self) -> Int { self.items.len().min(Bag.LIMIT) }
}

interface HasId { id: Int; }

type User = { id: Int; }

fn id_of[T](value: &T) -> Int where T: HasId { value.id }

fn size_of_any(value: impl Sized) -> Int { value.size() }

fn main() {
  io.println(size_of_any(Bag{ items: ["a", "b", "c", "d"] }) + id_of(&User{ id: 40 }));
}
