// max-memory-mb: 100
// A second 64 MB would show.
use xiom.io;

type Cache = { rows: Map[Int, Vec[UInt8]]; }

fn Cache.row(&mut self, size: Int) -> Vec[UInt8] {
  if !self.rows.contains_key(&size) { self.rows.insert(size, [7; size]); }
  self.rows[size]
}

fn Cache.forget(&mut self) { self.rows.clear(); }

fn Cache.last_row(&mut self, size: Int) -> Vec[UInt8] {
  let row = self.row(size);
  self.forget();
  row
}

fn Cache.sum(&mut self) -> Int {
  let first = self.row(2);
  self.forget();
  first[0] as Int + self.row(3).len()
}

fn main() {
  var cache = Cache{ rows: Map.new() };
  io.println(cache.row(64 << 20).len());
  let small = cache.row(1);
  cache.forget();
  io.println(small);
  io.println(cache.last_row(2));
  io.println(cache.sum());
}
