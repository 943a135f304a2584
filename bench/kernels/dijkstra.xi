// Finds shortest paths in a random graph, with a binary heap of structs.
use xiom.io;

type Road = { to: Int; length: Int; }
type Entry = { distance: Int; town: Int; }
type Heap = { entries: Vec[Entry]; }

fn Heap.push(&mut self, entry: Entry) {
  var i = self.entries.len();
  self.entries.push(entry);
  while i > 0 {
    let parent = (i - 1) / 2;
    if self.entries[parent].distance <= entry.distance { break; }
    self.entries[i] = self.entries[parent];
    i = parent;
  }
  self.entries[i] = entry;
}

fn Heap.pop(&mut self) -> Option[Entry] {
  let last = self.entries.pop()?;
  let count = self.entries.len();
  if count == 0 { return Some(last); }
  let top = self.entries[0];
  var i = 0;
  while 2 * i + 1 < count {
    var child = 2 * i + 1;
    if child + 1 < count && self.entries[child + 1].distance < self.entries[child].distance {
      child += 1;
    }
    if last.distance <= self.entries[child].distance { break; }
    self.entries[i] = self.entries[child];
    i = child;
  }
  self.entries[i] = last;
  Some(top)
}

fn total_distance(roads: &Vec[Vec[Road]], start: Int) -> Int {
  var best = Vec[Int].filled(roads.len(), 1000000000);
  var heap = Heap{ entries: Vec[Entry].new() };
  var total = 0;
  best[start] = 0;
  heap.push(Entry{ distance: 0, town: start });
  while let Some(entry) = heap.pop() {
    if entry.distance > best[entry.town] { continue; }
    total += entry.distance;
    for road in roads[entry.town] {
      let distance = entry.distance + road.length;
      if distance < best[road.to] {
        best[road.to] = distance;
        heap.push(Entry{ distance: distance, town: road.to });
      }
    }
  }
  total
}

fn main() {
  let n = 20000;
  var seed = 42;
  var roads = Vec[Vec[Road]].new();
  for town in 0..n {
    roads.push(Vec[Road].new());
    for _ in 0..3 + town % 5 {
      seed = (seed * 1103515245 + 12345) % 2147483648;
      roads[town].push(Road{ to: (seed >> 8) % n, length: 1 + seed % 97 });
    }
  }
  var total = 0;
  for start in 0..120 { total += total_distance(&roads, start); }
  io.println(total.to_str());
}
