// flags: --strict
// The recursion goes through two containers, a `Map`, an array, a lock or a `dyn`. No drop overflows
// the stack, and each value ends in its turn.
use xiom.collections.VecDeque;
use xiom.sync.Arc;
use xiom.sync.Mutex;
use xiom.thread;

type Mark = { number: Int; }

var NEXT = 0;

impl Drop for Mark {
  fn drop(&mut self) {
    assert(self.number == NEXT);
    NEXT += 1;
  }
}

interface Chained {}

type Even = { mark: Mark; odd: Option[Box[Odd]]; }

type Odd = { even: Box[Even]; }

type Tree = { mark: Mark; children: Vec[Box[Tree]]; }

type Trie = { mark: Mark; children: Map[Int, Trie]; }

type Queue = { mark: Mark; rest: VecDeque[Queue]; }

type Row = { mark: Mark; next: [1]Option[Box[Row]]; }

type Locked = { mark: Mark; next: Option[Arc[Mutex[Locked]]]; }

type Erased = { mark: Mark; next: Option[Box[dyn Chained]]; }

const DEPTH = 10_000;

fn drop_chain[T](link: impl fn(Mark, Option[T]) -> T) {
  var chain: Option[T] = None;
  for back in 1..=DEPTH { chain = Some(link(Mark{ number: NEXT + DEPTH - back }, chain)); }
  let expected = NEXT + DEPTH;
  chain = None;
  assert(NEXT == expected);
}

fn leaf(number: Int) -> Box[Tree] { Box.new(Tree{ mark: Mark{ number }, children: [] }) }

/// Each level has a leaf before the deep child, and another after it.
fn drop_comb() {
  let (start, end) = (NEXT, NEXT + 3 * DEPTH);
  var tree = leaf(start + 2 * DEPTH);
  for back in 1..=DEPTH {
    let number = start + 2 * (DEPTH - back);
    let children = [leaf(number + 1), tree, leaf(start + 2 * DEPTH + back)];
    tree = Box.new(Tree{ mark: Mark{ number }, children });
  }
  tree.drop();
  assert(NEXT == end + 1);
}

fn drop_each_kind() {
  drop_chain[Even](|mark, next| Even{
    mark,
    odd: next.map(|even| Box.new(Odd{ even: Box.new(even) })),
  });
  drop_chain[Trie](|mark, next| {
    var children = Map[Int, Trie].new();
    if next is Some(child) { children.insert(0, child); }
    Trie{ mark, children }
  });
  drop_chain[Queue](|mark, next| {
    var rest = VecDeque[Queue].new();
    if next is Some(child) { rest.push_back(child); }
    Queue{ mark, rest }
  });
  drop_chain[Row](|mark, next| Row{ mark, next: [next.map(|row| Box.new(row))] });
  drop_chain[Locked](|mark, next| Locked{ mark, next: next.map(|rest| Arc.new(Mutex.new(rest))) });
  drop_chain[Box[dyn Chained]](|mark, next| Box.new(Erased{ mark, next }));
  drop_comb();
}

fn main() { thread.with_stack(128 << 10, drop_each_kind); }
