// max-memory-mb: 100
// A second 64 MB would show.
use xiom.cmp;
use xiom.io;

type Bytes = Vec[UInt8];
type Store = { pages: Map[Str, Bytes]; title: Str; misses: Int; }
type Blank = { size: Int; }

interface Source { fn page(&self) -> Bytes; }

fn Store.find(&self, name: Str) -> Result[Bytes, Str] {
  match self.pages.get(name) { Some(page) => Ok(page), None => Err("no page " + name) }
}

fn Store.find_titled(&mut self, name: Str) -> Result[(Bytes, Str), Str] {
  if !self.pages.contains_key(name) { self.misses += 1; }
  Ok((self.find(name)?, self.title))
}

fn Store.page(&self) -> Bytes { self.pages["large"] }

fn Blank.page(&self) -> Bytes { [0; self.size] }

fn even(store: &Store, hops: Int) -> Bytes {
  if hops == 0 { store.page() } else { odd(store, hops - 1) }
}

fn odd(store: &Store, hops: Int) -> Bytes { if hops == 0 { [1] } else { even(store, hops - 1) } }

fn first_of(source: &dyn Source) -> UInt8 { source.page()[0] }

fn size_by(read: fn(&Store) -> Bytes, store: &Store) -> Int { read(store).len() }

fn main() {
  var store = Store{ pages: Map.new(), title: "book " + 1, misses: 0 };
  store.pages.insert("large", [7; 64 << 20]);
  for name in ["large", "lost"] {
    match store.find(name) { Ok(page) => io.println(page[9]), Err(text) => io.println(text) }
    if store.find_titled(name) is Ok((page, title)) { io.println(title + ": " + page.len()); }
    io.println(store.pages.get(name).unwrap_or([1, 2]).len());
    let chosen = if name == "large" { store.page() } else { [3] };
    io.println(chosen[0]);
  }
  io.println(store.misses);
  io.println(checked { store.find("large").unwrap()[5] });
  io.println(even(&store, 4).len() + even(&store, 5).len());
  io.println(first_of(&store) + first_of(&Blank{ size: 2 }));
  io.println(size_by(|held| held.pages["large"], &store) + size_by(|held| [1], &store));
  io.println(cmp.max(store.page(), [1]).len());
}
