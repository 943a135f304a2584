// flags: --strict
// Hand-written generic containers: a list, a search tree, a trie, a heap and a cache.
use xiom.io;

type Link[T] = { value: T; next: Option[Box[Link[T]]]; }

type List[T] = { head: Option[Box[Link[T]]]; length: Int; }

fn List[T].new() -> List[T] { List{ head: None, length: 0 } }

fn List[T].push(&mut self, value: T) {
  self.head = Some(Box.new(Link{ value, next: self.head.take() }));
  self.length += 1;
}

fn List[T].pop(&mut self) -> Option[T] {
  let link = self.head.take()?;
  self.head = link.next;
  self.length -= 1;
  Some(link.value)
}

fn List[T].reverse(&mut self) {
  var reversed = None;
  var rest = self.head.take();
  while let Some(link) = rest.take() {
    rest = link.next.take();
    link.next = reversed;
    reversed = Some(link);
  }
  self.head = reversed;
}

fn List[T].append(&mut self, value: T) {
  var slot = &mut self.head;
  while let Some(link) = slot { slot = &mut link.next; }
  *slot = Some(Box.new(Link{ value, next: None }));
  self.length += 1;
}

type Cursor[T] = { at: &Option[Box[Link[T]]]; }

fn Cursor[T].next(&mut self) -> Option[&T] {
  match self.at {
    Some(link) => {
      self.at = &link.next;
      Some(&link.value)
    }
    None => None,
  }
}

fn List[T].cursor(&self) -> Cursor[T] { Cursor{ at: &self.head } }

enum Tree[K, V] { Leaf, Node(Box[Branch[K, V]]) }

type Branch[K, V] = { key: K; value: V; left: Tree[K, V]; right: Tree[K, V]; }

fn Tree[K, V].insert(&mut self, key: K, value: V) {
  match self {
    Tree.Leaf => *self = Tree.Node(Box.new(Branch{ key, value, left: Tree.Leaf, right: Tree.Leaf })),
    Tree.Node(branch) => {
      if key < branch.key {
        branch.left.insert(key, value);
      } elif key > branch.key {
        branch.right.insert(key, value);
      } else {
        branch.value = value;
      }
    }
  }
}

fn Tree[K, V].find(&self, key: &K) -> Option[&V] {
  var tree = self;
  while tree is Tree.Node(branch) {
    match key.compare(&branch.key) {
      0 => return Some(&branch.value),
      -1 => tree = &branch.left,
      _ => tree = &branch.right,
    }
  }
  None
}

fn Tree[K, V].height(&self) -> Int {
  if self is Tree.Node(branch) { 1 + branch.left.height().max(branch.right.height()) } else { 0 }
}

fn Tree[K, V].each(&self, visit: &fn(&K, &V)) {
  if let Tree.Node(branch) = self {
    branch.left.each(visit);
    visit(&branch.key, &branch.value);
    branch.right.each(visit);
  }
}

type Trie = { is_word: Bool; children: Map[Char, Trie]; }

fn Trie.new() -> Trie { Trie{ is_word: false, children: Map.new() } }

fn Trie.add(&mut self, word: Str) {
  var node = self;
  for letter in word { node = node.children.get_or_insert(letter, Trie.new()); }
  node.is_word = true;
}

fn Trie.gather(&self, prefix: Str, words: &mut Vec[Str]) {
  if self.is_word { words.push(prefix); }
  for (letter, child) in self.children { child.gather(prefix + letter.to_str(), words); }
}

fn Trie.complete(&self, prefix: Str) -> Option[Vec[Str]] {
  var node = self;
  for letter in prefix { node = node.children.get_ref(&letter)?; }
  var words = Vec.new();
  node.gather(prefix, &mut words);
  Some(words)
}

type Heap[T] = { items: Vec[T]; before: fn(&T, &T) -> Bool; }

fn Heap[T].push(&mut self, item: T) {
  self.items.push(item);
  var at = self.items.len() - 1;
  while at > 0 && self.before(&self.items[at], &self.items[(at - 1) / 2]) {
    self.items.swap(at, (at - 1) / 2);
    at = (at - 1) / 2;
  }
}

fn Heap[T].pop(&mut self) -> Option[T]
  ensures: result is Some => self.items.len() == self.items.len()@pre - 1
{
  if self.items.is_empty() { return None; }
  self.items.swap(0, self.items.len() - 1);
  let top = self.items.pop();
  var at = 0;
  loop {
    var first = at;
    for child in [2 * at + 1, 2 * at + 2] {
      if child < self.items.len() && self.before(&self.items[child], &self.items[first]) {
        first = child;
      }
    }
    if first == at { return top; }
    self.items.swap(at, first);
    at = first;
  }
}

type Ring[T, const N: Int] = { slots: [N]T; written: Int; }

fn Ring[T, N].write(&mut self, value: T) {
  self.slots[self.written % N] = value;
  self.written += 1;
}

type Cache[K, V] = { entries: Map[K, V]; room: Int; invariant: entries.len() <= room; }

fn Cache[K, V].fetch(&mut self, key: K, make: impl fn(&K) -> V) -> V {
  let value = match self.entries.remove(&key) {
    Some(found) => found,
    None => make(&key),
  };
  if self.entries.len() == self.room { self.entries.remove(&self.entries.keys()[0]); }
  self.entries.insert(key, value.clone());
  value
}

fn main() {
  var list = List.new();
  for word in ["a", "b", "c"] { list.push([word]); }
  list.reverse();
  list.append(["d", "e"]);
  for words in list.cursor() { io.print(words.join("+") + " "); }
  io.println(list.pop().unwrap()[0] + list.length.to_str());

  var tree = Tree.Leaf;
  for n in [5, 2, 8, 1, 9, 2] { tree.insert(n, "v" + (n * n).to_str()); }
  tree.each(&|key, value| io.print(key.to_str() + "=" + value + " "));
  io.println(tree.find(&8).unwrap() + " " + tree.find(&7).is_none().to_str());
  io.println(tree.height());

  var trie = Trie.new();
  for word in ["tea", "ten", "to", "team", "inn"] { trie.add(word); }
  io.println(trie.complete("te").unwrap().join(","));
  io.println(trie.complete("x").is_none());

  var heap = Heap[(Int, Str)]{ items: [], before: |a, b| a < b };
  for job in [(3, "c"), (1, "z"), (2, "b"), (1, "a")] { heap.push(job); }
  while let Some((priority, name)) = heap.pop() { io.print(priority.to_str() + name + " "); }

  var ring: Ring[Str, 3];
  for i in 0..5 { ring.write(i.to_str()); }
  io.println(ring.slots.join(""));

  var cache = Cache[Int, Vec[Int]]{ entries: Map.new(), room: 2 };
  for key in [1, 2, 1, 3, 2] {
    let row = cache.fetch(key, |n| {
      io.print("miss ");
      [*n; *n]
    });
    io.print(row.len().to_str() + " ");
  }
  io.println(cache.entries.keys());
}
