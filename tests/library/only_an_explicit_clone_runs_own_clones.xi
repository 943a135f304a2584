// `.clone()` runs each part's own `clone`, in any container. An implicit copy runs none.
use xiom.cell;
use xiom.collections;
use xiom.io;

var CLONES = 0;

type Sheet = { cells: Vec[Int]; }

fn Sheet.clone(&self) -> Sheet {
  CLONES += 1;
  Sheet{ cells: self.cells }
}

type Stamp = { number: Int; }

fn Stamp.clone(&self) -> Stamp {
  CLONES += 1;
  *self
}

type Chain[T] = { first: T; rest: Option[Chain[T]]; }

fn count[T](name: Str, value: T) {
  var copies = [value];
  CLONES = 0;
  copies.push(copies[0]);
  let implicit = CLONES;
  copies.push(copies[0].clone());
  assert(copies[1] == copies[0] && copies[2] == copies[0]);
  io.print(" " + name + " " + implicit.to_str() + "/" + CLONES.to_str());
}

fn in_every_container[T](make: fn() -> T) {
  count("alone", make());
  count("Vec", [make(), make()]);
  count("Box", Box.new([Box.new(make())]));
  count("Chain", Chain{ first: make(), rest: Some(Chain{ first: make(), rest: None }) });
  let array: [3]T = [make(), make(), make()];
  count("array", array);
  var map = Map[T, T].new();
  map.insert(make(), make());
  count("Map", map);
  var set = Set[T].new();
  set.insert(make());
  count("Set", set);
  var queue = VecDeque[T].new();
  queue.push_back(make());
  count("VecDeque", queue);
  var ordered = BTreeMap[Int, T].new();
  ordered.insert(1, make());
  count("BTreeMap", ordered);
  count("RefCell", RefCell.new(make()));
  io.println("");
}

interface Sized {
  fn size(&self) -> Int;
}

fn Sheet.size(&self) -> Int { self.cells.len() }

fn Int.size(&self) -> Int { 0 }

fn behind_dyn() {
  var items: Vec[Box[dyn Sized]] = [Box.new(Sheet{ cells: [1] }), Box.new(5)];
  CLONES = 0;
  items.push(items[0]);
  let implicit = CLONES;
  let copies = items.clone();
  io.println((implicit, CLONES, copies[2].size(), items[0].clone().size(), CLONES));
}

fn main() {
  behind_dyn();
  in_every_container(|| Sheet{ cells: [1] });
  in_every_container(|| Stamp{ number: 1 });
}
