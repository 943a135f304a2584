// A large part is made where it will lie, unless the whole still holds a value that is needed.
use xiom.io;

type Block = { numbers: [6]Int; name: Str; }
type Pair = { left: Block; right: Block; }

#[cold]
fn make(n: Int) -> Block { Block{ numbers: [n; 6], name: "block " + n.to_str() } }

#[cold]
fn next(block: &Block) -> Block { make(block.numbers[5] + 1) }

fn some(n: Int) -> Option[Block] { if n > 0 { Some(make(n)) } else { None } }

fn both(n: Int) -> Option[Pair] { Some(Pair{ left: make(n), right: some(n)? }) }

fn main() {
  var pair = Pair{ left: make(1), right: make(10) };
  for _ in 0..2 {
    let old = Pair{ left: next(&pair.left), right: next(&pair.right) };
    pair = Pair{ left: next(&pair.right), right: next(&pair.left) };
    io.println([old.left.name, old.right.name, pair.left.name, pair.right.name].join(", "));
  }
  io.println(both(0).is_none());
  io.println(both(7).unwrap().right.name);
}
