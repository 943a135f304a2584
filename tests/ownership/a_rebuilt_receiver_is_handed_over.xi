// max-memory-mb: 100
// A second 64 MB would show.
use xiom.io;

type Reader = { bytes: Vec[UInt8]; at: Int; }

fn Reader.advance(self) -> Reader { Reader{ bytes: self.bytes, at: self.at + 1 } }

fn Reader.seek(self, to: Int) -> Reader { Reader{ bytes, at: to } }

fn Reader.skip_two(&self) -> Reader { self.advance().advance() }

fn Reader.next(&self) -> Result[(UInt8, Reader), Str] {
  if self.at >= self.bytes.len() { return Err("the end"); }
  Ok((self.bytes[self.at], self.advance()))
}

fn Reader.marked(self) -> Reader {
  self.bytes[self.at] += 1;
  self
}

fn rewound(to: Int, reader: &Reader) -> Reader {
  var copy = *reader;
  copy.at = to;
  copy
}

fn stepped(reader: Reader) -> Reader { reader.advance() }

enum Tree { Leaf(Reader), Branch(Box[Tree], Int) }

fn Tree.advance(self) -> Tree {
  match self {
    Leaf(reader) => Leaf(reader.advance()),
    Branch(inner, count) => Branch(Box.new(inner.advance()), count + 1),
  }
}

fn Tree.at(self) -> Int {
  match self {
    Leaf(reader) => reader.at,
    Branch(inner, _) => inner.at(),
  }
}

type Session = { readers: Vec[Reader]; current: Reader; }

fn Session.advance(&mut self) {
  self.current = self.current.advance();
  self.readers[0] = self.readers[0].marked();
}

fn read() -> Result[Reader, Str] {
  var reader = Reader{ bytes: [7; 64 << 20], at: 0 };
  for _ in 0..3 {
    reader = reader.advance();
    reader = stepped(reader.skip_two().marked());
    reader = reader.seek(reader.at - 1);
    let (byte, rest) = reader.next()?;
    reader = rewound(rest.at + 1, &rest);
    io.println(byte);
  }
  Ok(reader)
}

fn main() {
  var session = Session{ readers: [Reader{ bytes: [1], at: 0 }], current: read().unwrap() };
  session.advance();
  mem.swap(&mut session.current, &mut session.readers[0]);
  session.advance();
  var tree = Tree.Branch(Box.new(Tree.Leaf(session.readers.pop().unwrap())), 0);
  tree = tree.advance();
  io.println(tree.at());
}
