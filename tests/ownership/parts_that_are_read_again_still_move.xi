// warning: E001
// max-memory-mb: 100
// A second 64 MB would show.
use xiom.io;

type Reader = { bytes: Vec[UInt8]; at: Int; }

type Step = { rest: Reader; byte: UInt8; }

fn next(reader: Reader) -> Step {
  Step{ rest: Reader{ bytes: reader.bytes, at: reader.at + 1 }, byte: reader.bytes[reader.at] }
}

fn marked(reader: Reader, at: Int) -> Reader {
  var changed = reader;
  changed.bytes[at] += 1;
  changed
}

fn bumped(count: &mut Int) -> UInt8 {
  *count += 1;
  0
}

fn main() {
  var reader = Reader{ bytes: [7; 64 << 20], at: 0 };
  reader = marked(reader, reader.at);
  reader = marked(reader, reader.bytes[0] as Int);
  let step = next(reader);
  io.println(step.byte);
  var readers = [step.rest];
  var bytes = readers[0].bytes;
  bytes[readers.len()] += 1;
  readers[0] = Reader{ bytes, at: readers[0].at + 1 };
  readers[0] = Reader{ bytes: readers[0].bytes, at: readers[0].at + 1 };
  io.println(readers[0].at + readers[0].bytes[1] as Int);
  others();
}

/// A literal that waits must keep the values that its other fields had, and an element that is
/// looked at must be whole.
fn others() {
  let bytes: Vec[UInt8] = [1];
  var at = 0;
  let step = Step{ rest: Reader{ bytes, at }, byte: bumped(&mut at) + bytes[0] };
  io.println(step.rest.at);
  var readers = [step.rest];
  var taken = readers[0].bytes;
  taken.push(2);
  readers[0] = Reader{ bytes: taken, at: readers[0].bytes.len() };
  io.println(readers[0].at);
}
