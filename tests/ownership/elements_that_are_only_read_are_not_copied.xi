// max-memory-mb: 100
// A second 64 MB would show.
use xiom.io;

type Folder = { name: Str; data: Vec[UInt8]; inner: Vec[Folder]; rank: Int; }

fn folder(name: Str, size: Int, inner: Vec[Folder]) -> Folder {
  Folder{ name, data: [1; size], inner, rank: name.len() }
}

fn Folder.children(&self) -> Vec[Folder] { self.inner }

fn Folder.filled(&self) -> Result[Vec[Folder], Str] {
  var found = Vec[Folder].new();
  for child in self.inner { if !child.data.is_empty() { found.push(child); } }
  if found.is_empty() { Err(self.name + " is empty") } else { Ok(found) }
}

fn Folder.size(&self) -> Int {
  var (waiting, total) = ([*self], 0);
  while waiting.pop() is Some(next) {
    total += next.data.len();
    for child in next.inner { waiting.push(child); }
  }
  total
}

fn names(root: &Folder) {
  for child in root.children() { io.println(child.name); }
  for (side, child) in [("left", root.inner[0]), ("right", root.inner[2])] {
    io.println(side + " " + child.data.len());
  }
  let both: [2]Folder = [root.inner[1], root.inner[0]];
  io.println(both[1].data[3]);
  var sorted = root.inner;
  sorted.sort_by_key(|child| child.rank);
  io.println(sorted[0].name + " " + sorted[2].data[4]);
  let ranked: Vec[Folder] = root.inner.iter().filter(|child| child.rank > 1).collect();
  io.println(ranked[0].data[5]);
}

fn main() {
  var shelf = Map[Int, Folder].new();
  shelf.insert(
    0,
    folder("root", 0, [folder("large", 64 << 20, []), folder("no", 0, []), folder("a", 2, [])]),
  );
  names(&shelf[0]);
  io.println(shelf[0].size());
  io.println(shelf[0].filled().unwrap()[1].name);
  io.println(shelf.values().iter().map(|root| root.inner[0].data[6] as Int).sum());

  var folders = shelf.remove(0).unwrap().inner;
  let data = folders[0].data;
  folders[0].rank += 1;
  folders.push(folder("new", 1, []));
  folders.reverse();
  io.println(data[7].to_str() + " " + folders[3].rank);
}
