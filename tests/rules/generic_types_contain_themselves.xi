// Recursive types, through generics, tuples and each other.
type P[A, B] = { a: A; b: B; }
type St[T] = { v: Vec[T]; }
enum L[T] { N, C(T, L[T]) }
type Tr[K, V] = { k: K; v: V; l: Option[Tr[K, V]]; r: Option[Box[Tr[K, V]]]; }
type A = { b: Option[B]; }
type B = { a: Option[A]; xs: (Int, Option[B]); }
enum J { O(Map[Str, J]), A(Vec[J]), P(P[Int, J]), R(Result[J, Str]), Z }
type Al[T] = P[T, Vec[T]];
fn L.push[T](self, x: T) -> L[T] { C(x, self) }
fn L.len[T]() -> Int { match self { N => 0, C(_, t) => 1 + t.len() } }
fn Tr.ins[K, V](key: K, val: V) {
  if key < k {
    if l.is_none {
      l = Some(Tr{ k: key, v: val, l: None, r: None });
    } else {
      l.value.ins(key, val);
    }
  } else {
    match r {
      Some(n) => n.ins(key, val),
      None => r = Some(Box.new({ k: key; v: val; l: None; r: None })),
    }
  }
}
fn main() {
  io.println(L.N.push(1).push(2).len());
  var t = Tr{ k: 2, v: "a", l: None, r: None };
  t.ins(1, "b");
  t.ins(0, "c");
  t.ins(3, "d");
  io.println(t.l.unwrap().l.unwrap().v + t.r.value.v);
  let a = A{ b: Some(B{ a: None, xs: (1, None) }) };
  io.println(a == a.clone());
  let j = J.P(P{ a: 1, b: J.R(Ok(Z)) });
  io.println(j == j);
  let al: Al[Int] = Al{ a: 1, b: [] };
}
