// Assigning a binding to the borrow that led to it rebinds that borrow.
type N = { v: Int; next: Option[Box[N]]; }
fn len(n: &N) -> Int { match n.next { Some(b) => 1 + len(b), None => 1 } }
fn main() {
  var n = N{ v: 1; next: Some(Box.new(N{ v: 2; next: None })) };
  var cur = &mut n;
  loop {
    cur.v += 10;
    match cur.next {
      Some(b) => { cur = b; }
      None => { break; }
    }
  }
  io.println(len(&n));
  io.println(n.v);
}
