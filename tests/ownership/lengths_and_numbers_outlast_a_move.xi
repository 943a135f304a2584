// warning: E001
// max-memory-mb: 100
// A second 64 MB would show.
use xiom.io;

type Reader = { bytes: Vec[UInt8]; at: Int; }

fn Reader.advance(&self) -> Reader { Reader{ at: self.at + 1, ..self } }

fn Reader.shorter(&self) -> Reader
  ensures: result.bytes.len() == self.bytes.len() - 1 && result.at == self.at
{
  var bytes = self.bytes;
  let last = self.bytes[self.bytes.len() - 1];
  bytes.pop();
  bytes[0] = last + 1;
  Reader{ bytes, at: self.at }
}

fn Reader.next(&self) -> (Reader, Int) {
  let rest = self.advance();
  (rest, self.at)
}

fn Reader.bumped(self) -> Reader {
  self.at += 10;
  self
}

fn emptied(reader: Reader) -> Reader {
  var changed = reader;
  changed.bytes.clear();
  changed.at = -1;
  changed
}

fn main() {
  let (rest, at) = Reader{ bytes: [7; 64 << 20], at: 4 }.shorter().next();
  io.println(rest.bytes[0] as Int + at);
  let empty = emptied(rest);
  io.println(rest.at.to_str() + " " + rest.bytes.len().to_str() + " " + empty.at.to_str());
  others();
}

/// A change through `self`, a borrow and a look at the heap all need the value itself.
fn others() {
  var changed = Reader{ bytes: [1], at: 0 };
  let other = changed.bumped();
  io.println(changed.at + other.at);
  let viewed = Reader{ bytes: [2], at: 0 };
  let first = &viewed.bytes[0];
  emptied(viewed);
  io.println(*first as Int + viewed.at);
  let boxed = Box.new(3);
  var moved = boxed;
  *moved = 4;
  io.println(*boxed + *moved);
}
