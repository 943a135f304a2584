// flags: --strict
// Every kind of expression runs left to right, and values end in their own order.
use xiom.io;

type Noisy = { name: Str; }
type Two = { first: Noisy; second: Noisy; }
enum Either { Both(first: Noisy, second: Noisy), Numbers(a: Int, b: Int) }

impl Drop for Noisy { fn drop(&mut self) { io.print(self.name + " "); } }

fn noisy(name: Str) -> Noisy { Noisy{ name } }

fn said[T](step: Int, value: T) -> T {
  io.print(step);
  value
}

fn locals_then_parameters[T](first: T, second: T) {
  let (third, fourth) = (noisy("third"), noisy("fourth"));
  defer io.print("deferred ");
}

fn main() {
  var grid = [[0]];
  grid[said(1, 0)][said(2, 0)] = said(3, 0);
  grid[said(4, 0)][0] += said(5, [1])[said(6, 0)];
  said[fn(Int) -> Int](7, |n| n)(said(8, 0));
  io.println("");
  Either.Numbers(b: said(1, 0), a: said(2, 0));
  said(3, 0)..said(4, 0);
  [said(5, 0); said(6, 1)];
  said(7, 0) + said(8, "");
  io.println("");

  locals_then_parameters(noisy("first"), noisy("second"));
  io.println("");
  let closure = |a: Noisy, b: Noisy| io.print("closure ");
  closure(noisy("a"), noisy("b"));
  io.println("");
  {
    let array: [2]Noisy = [noisy("9"), noisy("10")];
    let vector = [noisy("7"), noisy("8")];
    let variant = Either.Both(noisy("5"), noisy("6"));
    let tuple = (noisy("3"), noisy("4"));
    let record = Two{ second: noisy("2"), first: noisy("1") };
  }
  io.println("");
}
