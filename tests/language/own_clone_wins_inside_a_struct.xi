// flags: --strict
// `.clone()` and `==` use a part's own method, at any depth.
use xiom.io;

type Stamp = { generation: Int; }

fn Stamp.clone(&self) -> Stamp { Stamp{ generation: self.generation + 1 } }

fn Stamp.eq(&self, other: &Stamp) -> Bool { true }

type Document = { stamp: Option[Stamp]; title: Str; }

fn main() {
  let original = Document{ stamp: Some(Stamp{ generation: 1 }), title: "t" };
  let copy = original.clone();
  io.println(copy.stamp.unwrap().generation);
  io.println(copy == original);
  var seen = Set[Stamp].new();
  seen.insert(Stamp{ generation: 1 });
  io.println(seen.contains(&Stamp{ generation: 2 }));
  io.println((1, "a") < (1, "b") && Some(3) > None);
}
