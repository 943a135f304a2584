// `==`, `<`, `hash` and derived text take a lock, and so never see a value that is being replaced.
use xiom.cell;
use xiom.io;
use xiom.rc;
use xiom.sync;
use xiom.thread;

type Board = { rows: Mutex[Vec[Vec[Int]]]; title: RwLock[Str]; done: AtomicBool; } derive[Display]

type Meddler = { home: Weak[RefCell[Vec[Meddler]]]; marks: Vec[Int]; }

fn Meddler.hash(&self) -> UInt64 {
  self.home.upgrade().unwrap().borrow_mut().clear();
  self.marks[0] as UInt64
}

fn repaint(board: Board) {
  while !board.done.load() {
    var rows = board.rows.lock();
    rows.clear();
    var title = board.title.write();
    title.set("torn");
    for _ in 0..2 { rows.push([1, 2]); }
    title.set("who" + 1.to_str());
  }
}

fn fresh_board() -> Board {
  Board{ rows: Mutex.new([[1, 2], [1, 2]]), title: RwLock.new("who1"), done: AtomicBool.new(false) }
}

fn main() {
  let (board, model) = (fresh_board(), fresh_board());
  let painter = thread.spawn(|| repaint(board));
  for _ in 0..3_000 {
    assert(board == model && !(board < model) && board.hash() == model.hash());
    assert(board.to_str() == model.to_str() && board == board);
  }
  board.done.store(true);
  painter.join();
  io.println(board);

  let home = Rc.new(RefCell.new(Vec[Meddler].new()));
  for mark in 0..3 { home.borrow_mut().push(Meddler{ home: home.downgrade(), marks: [mark] }); }
  io.println(home.hash() == [0, 1, 2].iter().map(|mark| Mark{ number: mark }).collect().hash());
  io.println((Cell.new(1) < Cell.new(2), Cell.new("a") == Cell.new("b"), RefCell.new([3])));
}

type Mark = { number: UInt64; }

fn Mark.hash(&self) -> UInt64 { self.number }
