// flags: --strict
// A call may give such a method its own type arguments, or all of them in the order of its list.
type Holder[T] = { value: T; }

fn Holder.sizes[T, U](&self) -> Int { sizeof[T]() * 10 + sizeof[U]() }

fn Holder.swapped[U, T](&self) -> Int { sizeof[T]() * 10 + sizeof[U]() }

fn Holder.blank[T, U]() -> Int { sizeof[T]() * 10 + sizeof[U]() }

fn main() {
  let holder = Holder{ value: 1u16 };
  assert(holder.sizes[Int8]() == 21 && holder.sizes[UInt16, Int32]() == 24);
  assert(holder.swapped::<Int8>() == 21 && holder.swapped[Int32, UInt16]() == 24);
  assert(Holder[Int32].blank[Int8]() == 41 && Holder.blank[Int8, Int16]() == 12);
}
