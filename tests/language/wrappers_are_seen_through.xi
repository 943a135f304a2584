// flags: --strict
// Methods, fields, indexing, `match` and `for` see through Box, Rc, Arc and guards.
use xiom.io;
use xiom.rc.Rc;
use xiom.sync.Arc;
use xiom.sync.Mutex;

type Shelf = { books: Vec[Str]; }

fn Shelf.count(&self) -> Int { self.books.len() }

fn Shelf.clone(&self) -> Shelf { Shelf{ books: [] } }

fn main() {
  let shared = Rc.new(Box.new(Shelf{ books: ["a", "b"] }));
  let twin = shared.clone();
  io.println(twin.count().to_str() + twin.books[1]);
  for n in Arc.new([1, 2]) { io.print(n); }
  match Rc.new(Some(3)) {
    Some(n) => io.println(n),
    None => {}
  }
  let lock = Mutex.new([10]);
  {
    let guard = lock.lock();
    guard[0] += 1;
    guard.push(20);
  }
  io.println(lock.lock()[0]);
}
