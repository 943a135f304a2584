// Sorts records with closures, and searches them.
use xiom.io;

type Record = { group: Int; score: Int; id: Int; }

fn main() {
  var seed = 42;
  var total = 0;
  for _ in 0..10 {
    var records = Vec[Record].new();
    for id in 0..200000 {
      seed = (seed * 1103515245 + 12345) % 2147483648;
      records.push(Record{ group: (seed >> 20) % 100, score: (seed >> 4) % 100000, id: id });
    }
    records.sort_by(fn(a: &Record, b: &Record) -> Int {
      if a.group != b.group { a.group - b.group } else { b.score - a.score }
    });
    for i in 0..1000 { total += records[i * 200].id; }
    records.sort_by(fn(a: &Record, b: &Record) -> Int { a.score - b.score });
    for score in 0..100000 {
      let wanted = score * 7919 % 100000;
      total += records.partition_point(fn(record: &Record) -> Bool { record.score < wanted });
    }
  }
  io.println(total.to_str());
}
