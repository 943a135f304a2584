// max-memory-mb: 100
// A second 64 MB would show.
type Link = { bytes: Vec[UInt8]; next: Option[Box[Link]]; }
type List = { head: Option[Box[Link]]; }
type Tree = { bytes: Vec[UInt8]; children: Vec[Tree]; }

enum State { Idle, Filling(bytes: Vec[UInt8], rounds: Int), Failed(reason: Str) }

type Filler = { state: State; }

fn List.push(&mut self, bytes: Vec[UInt8]) {
  self.head = Some(Box.new(Link{ bytes, next: self.head }));
}

fn List.total(&self) -> Int {
  var (rest, total) = (self.head, 0);
  while rest is Some(link) {
    total += link.bytes.len();
    rest = link.next;
  }
  total
}

fn length(head: Option[Box[Link]], limit: Int) -> Int {
  var rest = head;
  var count = 0;
  while rest.is_some() {
    let link = rest.unwrap();
    count += 1;
    rest = if count < limit { link.next } else { None };
  }
  count
}

fn List.skip(&mut self) -> Int {
  match self.head {
    None => 0,
    Some(link) => {
      let rest = link.next;
      let size = link.bytes.len();
      self.head = rest;
      size
    }
  }
}

fn marked(link: Box[Link]) -> Box[Link] {
  link.bytes[0] += 1;
  link
}

fn List.mark(&mut self) {
  self.head = match self.head {
    Some(link) => Some(marked(link)),
    None => None,
  };
}

fn Filler.feed(&mut self) {
  match self.state {
    State.Filling(bytes, rounds) => {
      bytes[0] += 1;
      self.state = State.Filling(bytes, rounds + 1);
    }
    _ => {}
  }
}

fn depth(tree: &Tree) -> Int {
  var node = *tree;
  var levels = 0;
  while !node.children.is_empty() {
    node = node.children.get(0).unwrap();
    levels += 1;
  }
  levels
}

fn lists() {
  var list = List{ head: None };
  list.push([0; 64 << 20]);
  list.push([1]);
  assert(list.total() == (64 << 20) + 1 && length(list.head, 9) == 2 && length(list.head, 1) == 1);
  assert(list.skip() == 1);
  list.mark();
  assert(list.head.unwrap().bytes[0] == 1);
}

fn states() {
  var filler = Filler{ state: State.Filling([0; 64 << 20], 0) };
  filler.feed();
  assert(filler.state is State.Filling(bytes, 1) && bytes[0] == 1);
}

fn main() {
  lists();
  states();
  let leaf = Tree{ bytes: [0; 64 << 20], children: [] };
  assert(depth(&Tree{ bytes: [], children: [Tree{ bytes: [], children: [leaf] }] }) == 2);
}
