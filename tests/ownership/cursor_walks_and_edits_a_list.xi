// A `&mut` moves along the links.
use xiom.io;

type N = { v: Int; next: Option[Box[N]]; }

type L = { head: Option[Box[N]]; }

fn L.push_back(&mut self, v: Int) {
  var cur = &mut self.head;
  while cur is Some(n) { cur = &mut n.next; }
  *cur = Some(Box.new(N{ v: v, next: None }));
}

fn L.remove(&mut self, v: Int) {
  var cur = &mut self.head;
  loop {
    match cur {
      None => return,
      Some(n) => {
        if n.v == v {
          *cur = n.next.take();
          return;
        }
        cur = &mut n.next;
      }
    }
  }
}

fn L.reverse(&mut self) {
  var prev: Option[Box[N]] = None;
  var cur = self.head.take();
  while let Some(n) = cur {
    cur = n.next.take();
    n.next = prev;
    prev = Some(n);
  }
  self.head = prev;
}

fn L.show(&self) {
  var c = &self.head;
  while c is Some(n) {
    io.println(n.v);
    c = &n.next;
  }
}

fn main() {
  var l = L{ head: None };
  for i in 0..4 { l.push_back(i); }
  l.remove(2);
  l.reverse();
  l.show();
}
