// What every program of `copies.grammar` starts with. It adds `Table` and `World.act`.
use xiom.cell.RefCell;
use xiom.cell.RefMut;
use xiom.collections.BTreeMap;
use xiom.io;
use xiom.rc.Rc;
use xiom.sync.Mutex;
use xiom.sync.MutexGuard;

type Row = Vec[Int];
type Pair = { first: Row; second: Row; count: Int; } derive[Display]
type Link = { row: Row; next: Option[Box[Link]]; } derive[Display]
type Tree = { row: Row; children: Vec[Tree]; age: Int; } derive[Display]

enum Tagged { Left(row: Row), Right(row: Row), Number(count: Int) } derive[Display]

enum Outcome { Kept(tree: Tree, row: Row), Many(trees: Vec[Tree]), Lost(text: Str) } derive[Display]

/// Keeps its tag in `first`.
enum Packed { Empty, Full(first: Row, count: Int, second: Row) } derive[Display]

type World = {
  table: Table;
  key: Int;
  keys: Row;
  log: Row;
  pairs: Vec[Pair];
  pair: Pair;
  maybe_row: Option[Row];
  maybe_pair: Option[Pair];
  outcome: Result[Row, Str];
  tagged: Tagged;
  packed: Packed;
  list: Option[Box[Link]];
  tree: Tree;
  forest: Vec[Tree];
} derive[Display]

/// Each of its rows has room to spare.
type Store = {
  row: Row;
  rows: Vec[Row];
  named: Map[Str, Row];
  boxed: Option[Box[(Row, Str)]];
  counted: Rc[(Int, Row)];
  cell: Rc[RefCell[Row]];
  log: Row;
}

type Shelf = { top: Tree; }
type Window = { shelf: &mut Shelf; }

/// A program that uses it adds `part` and `keep`.
interface Source {
  fn part(&self, c: Bool, d: Bool) -> Tree;
  fn keep(&mut self, given: Tree, c: Bool, d: Bool) -> Tree;
  fn wipe(&mut self);
}

var TABLE: Table = table();
var WORLD: World = world();
var STORE: Store = store();

// The compiler sees no store in these.
fn Map[K, V].put(&mut self, key: K, value: V) { self.insert(key, value); }

fn BTreeMap[K, V].put(&mut self, key: K, value: V) { self.insert(key, value); }

fn MutexGuard[T].put(&mut self, value: T) { self.set(value); }

fn RefMut[T].put(&mut self, value: T) { self.set(value); }

fn table() -> Table {
  var made = Table.new();
  for key in 0..3 { made.put(key, [key, 1]); }
  made
}

fn pair(count: Int) -> Pair { Pair{ first: [count], second: [count, count], count } }

fn list(length: Int) -> Option[Box[Link]] {
  if length == 0 { None } else { Some(Box.new(Link{ row: [length], next: list(length - 1) })) }
}

fn tree(depth: Int) -> Tree {
  Tree{ row: [depth], children: if depth == 0 { [] } else { [tree(depth - 1), tree(0)] }, age: 0 }
}

fn indexed(only: Tree) -> Map[Int, Tree] {
  var made = Map[Int, Tree].new();
  made.put(0, only);
  made
}

fn celled(held: Tree) -> Rc[RefCell[Tree]] { Rc.new(RefCell.new(held)) }

fn peek(cell: &Rc[RefCell[Tree]], is_held: Bool) -> Tree {
  if is_held { *cell.borrow() } else { tree(0) }
}

fn scramble(cell: &Rc[RefCell[Tree]]) { *cell.borrow_mut() = tree(2); }

fn roomy() -> Row {
  var row = Row.with_capacity(50);
  row.push(1);
  row
}

fn has_room(row: &Row) -> Bool { row.capacity() > row.len() }

fn reads(row: Row, depth: Int) -> Bool {
  if depth == 0 { has_room(&row) } else { reads(row, depth - 1) }
}

fn same[T](value: T) -> T { value }

fn store() -> Store {
  var named = Map[Str, Row].new();
  named.put("k", roomy());
  Store{
    row: roomy(),
    rows: [roomy(), roomy()],
    named,
    boxed: Some(Box.new((roomy(), "b"))),
    counted: Rc.new((1, roomy())),
    cell: Rc.new(RefCell.new(roomy())),
    log: [],
  }
}

fn Store.tagged(&self, tag: Bool) -> (Row, Str) { (self.row, "tag " + tag) }

fn Store.either(&self, is_found: Bool) -> Result[Row, Str] {
  if is_found { Ok(self.rows[0]) } else { Err("no " + 1) }
}

fn world() -> World {
  World{
    table: table(),
    key: 1,
    keys: [0, 3],
    log: [],
    pairs: [pair(1), pair(2)],
    pair: pair(3),
    maybe_row: Some([5]),
    maybe_pair: Some(pair(4)),
    outcome: Ok([6]),
    tagged: Tagged.Left([1]),
    packed: Packed.Full([1], 2, [3]),
    list: list(4),
    tree: tree(3),
    forest: [],
  }
}

fn show_globals() {
  io.println(TABLE.to_str() + WORLD.table + WORLD.tagged + WORLD.pairs + WORLD.pair);
}

fn bump(key: &mut Int) { *key = (*key + 1) % 4; }

fn turn(keys: &mut Row) { keys.reverse(); }

fn child(parent: &Tree, index: Int) -> Tree { parent.children[index] }

fn digest(start: Option[Box[Link]], is_whole: Bool) -> Int {
  var (rest, total) = (start, 0);
  while rest.is_some() {
    let link = rest.unwrap();
    total = total * 7 + link.row[0];
    rest = if is_whole || total < 20 { link.next } else { None };
  }
  total
}

fn apply(target: &mut World, change: fn(&mut World)) { change(target); }

fn World.chosen(&self, is_first: Bool) -> Pair { if is_first { self.pairs[0] } else { self.pair } }

fn World.noted(&mut self, is_first: Bool) -> Pair {
  self.note(0);
  if is_first { self.pairs[0] } else { self.chosen(false) }
}

fn World.found(&self, is_own: Bool) -> Option[Pair] {
  if self.key < 0 { Some(pair(0)) } elif is_own { Some(self.pair) } else { self.maybe_pair }
}

fn World.links(&self, is_own: Bool) -> Option[Box[Link]] {
  if is_own { self.list } else { list(3) }
}

fn either(first: &Pair, second: &Pair, swaps: Int) -> Pair {
  if swaps == 0 { Pair{ second: first.first, ..*first } } else { either(second, first, swaps - 1) }
}

fn World.note(&mut self, depth: Int) {
  if depth > 0 { self.note(depth - 1); } else { self.log.push(1); }
}

fn World.edit(&mut self, does: Bool) {
  self.note(0);
  if does { self.overwrite(); }
}

fn World.overwrite(&mut self) { (self.pairs[0].first, self.pair.first) = ([9, 9, 9], [9]); }

fn World.edit_by_alias(&mut self) {
  let alias = self;
  alias.pairs.reverse();
  alias.pair.first = [8];
}

fn World.cut(&mut self) { if self.list is Some(link) { link.next = None; } }

fn World.prune(&mut self) {
  self.tree = Tree{ row: [self.tree.row[0] + 1], children: [tree(1), tree(0)], age: 0 };
}

fn Shelf.top(&self) -> &Tree { &self.top }

fn Shelf.store(&mut self, given: Tree) { self.top.children[0] = given; }

fn Shelf.wipe(&mut self) {
  self.top = Tree{ row: [self.top.row[0] + 1], children: [tree(0)], age: 0 };
}

fn Window.top(&self) -> &Tree { &self.shelf.top }

fn Window.store(&mut self, given: Tree) { self.shelf.store(given); }

fn Window.wipe(&mut self) { self.shelf.wipe(); }

fn World.reset(&mut self) { *self = world(); }

fn main() {
  for round in 0..16 {
    var (acting, given, key, keys) = (world(), table(), round / 4, [round / 4, 1]);
    acting.act(&mut given, key, &mut key, &mut keys, round & 1 == 1, round & 2 == 2);
    io.println(acting.to_str() + given);
    show_globals();
    TABLE = table();
    WORLD = world();
  }
}
