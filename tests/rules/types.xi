// flags: --strict
// What each type is, what every type can do, and what is inferred.
type Mixed = { a: UInt8; b: Int32; c: UInt8; d: Float64; }
type Chain = { value: Int; next: Option[Chain]; } derive[Display]
enum Tree[T] { Leaf, Node(Tree[T], T, Tree[T]) }
type Even = { odd: Option[Odd]; }
type Odd = { even: (Even, Int); }
enum Colour { Red, Green } derive[Eq, Ord, Clone, Hash, Display, Debug]
enum Light { Red, Amber }
type Pt = { x: Int; y: Float64; name: Str; } derive[Eq, Ord, Clone, Hash, Display, Debug]
type Loose = { n: Int; }
type Holder[T] = { items: Vec[T]; spare: Option[(T, Colour)]; }

module hiding {
  type Byte = { bits: Str; }
  type Float = Int;
  fn usize() -> Float { 7 / 2 }
  pub fn sum() -> Int { Byte{ bits: "01" }.bits.len() + usize() }
  pub enum Side { Left, Right(Int) }
}

fn Loose.eq(&self, other: &Loose) -> Bool { self.n % 10 == other.n % 10 }
fn Loose.compare(&self, other: &Loose) -> Int { other.n.compare(&self.n) }
fn Loose.clone(&self) -> Loose { Loose{ n: self.n + 10 } }
fn Tree[T].size(&self) -> Int { match self { Leaf => 0, Node(l, _, r) => l.size() + 1 + r.size() } }
fn is_same[A, B]() -> Bool { type_id[A]() == type_id[B]() }
fn type_of[T](value: T) -> Int { type_id[T]() }
fn nothing() -> Unit { Unit }
fn quiet() -> Void {}
fn stop() -> Never { panic("stop") }
fn amber(light: Light) -> Bool { light == Amber }
fn first[T](items: Slice[T]) -> T { items[0] }

fn facts() {
  assert(is_same[Int, Int64]() && is_same[UInt, UInt64]() && !is_same[Int, UInt]());
  assert(is_same[(i8, i16, i32, i64, isize, ISize), (Int8, Int16, Int32, Int, Int, Int)]());
  assert(
    is_same[
      (u8, Byte, u16, u32, u64, usize, USize),
      (UInt8, UInt8, UInt16, UInt32, UInt, UInt, UInt),
    ](),
  );
  assert(is_same[(f32, f64, Float, bool, Void), (Float32, Float64, Float64, Bool, ())]());
  assert(hiding.sum() == 5 && nothing() == quiet() && (true || stop()));
  assert(sizeof[Mixed]() == 24 && field_offset[Mixed]("c") == 8 && align_of[Mixed]() == 8);
  assert(sizeof[[3]Int16]() == 6 && sizeof[(Int32, Int32)]() == 8 && sizeof[Int128]() == 16);
  assert(is_signed[Int8]() && !is_signed[UInt128]() && 0.1 + 0.2 + 0.3 != 0.1 + (0.2 + 0.3));
  assert("a\0é".len() == 4 && "é".slice(0, 1).chars().next() == Some('\u{FFFD}'));
}

fn recursion() {
  var chain = Chain{ value: 1, next: Some(Chain{ value: 2, next: None }) };
  let copy = chain.clone();
  chain.next.value.value = 5;
  assert(
    copy.to_str() == "Chain{ value: 1, next: Some(Chain{ value: 2, next: None }) }" && copy < chain,
  );
  let tree = Node(Node(Leaf, "a", Leaf), "b", Leaf);
  assert(tree.size() == 2 && tree.clone() == tree && tree is Node(Node(_, "a", _), _, Leaf));
  assert(Even{ odd: Some(Odd{ even: (Even{ odd: None }, 3) }) }.odd.value.even.1 == 3);
}

fn variants() {
  let colour: Colour = Red;
  let lights: Vec[Option[Light]] = [Some(Red), Some(Amber)];
  assert(
    colour == Red && Red == colour && colour != Green && !amber(Red) && lights[0] == Some(Red),
  );
  assert(hiding.Right(1) is hiding.Right(1) && hiding.Left is Left);
  let found: Result[Option[Int], Str] = Ok(Some(3));
  assert(found.is_ok && !found.is_err && found.value.is_some && found.value.value == 3);
  let failed: Result[Int, Pt] = Err(Pt{ x: 1, y: 0.5, name: "p" });
  assert((&failed).error.name == "p" && !found.value.is_none);
}

fn structure() {
  let a = Holder{ items: [Loose{ n: 1 }], spare: Some((Loose{ n: 2 }, Green)) };
  let b = a.clone();
  assert(a == b && b.items[0].n == 11 && b.spare.value.0.n == 12 && b < a && &a == &b && &a == b);
  assert((1, "a") < (1, "b") && [1, 2] < [1, 2, 0] && None < Some(0) && Box.new(1) == Box.new(1));
  assert(Some(&a) == Some(&b) && (&b, 1) < (&a, 0) && Some(&mut 1) != Some(&mut 2));
  assert((&1, "a").hash() == (&1, "a").hash() && Ok[&&Int, Str](&&1) == Ok(&&1));
  let p = Pt{ x: 1, y: 2.0, name: "n" };
  let q = Pt{ y: 3.0, ..p };
  assert(p.compare(&q) == -1 && q.compare(&p) == 1 && p.compare(&p) == 0 && p.eq(&p.clone()));
  assert(
    p.hash() == p.clone().hash() && p.hash() != q.hash() && type_of(p.hash()) == type_id[UInt64](),
  );
  assert(p.to_str() == "Pt{ x: 1, y: 2, name: n }" && p.fmt() == p.to_str());
  assert(Colour.Red.compare(&Green) == -1 && Green.fmt() == "Green");
}

fn inference() {
  var rows = Vec.new();
  var names = Map.new();
  var best = None;
  for i in 0..2 {
    if best is Some(seen) { rows.push([seen.len() as UInt8]); }
    best = Some("ab");
    names.insert("k" + i, 0.5f32);
  }
  assert(
    type_of(rows) == type_id[Vec[Vec[UInt8]]]() && type_of(names) == type_id[Map[Str, Float32]](),
  );
  let (n, f, byte) = (1, 1.0, 1u8);
  let half: Float32 = 1 / 2;
  assert(type_of(n) == type_id[Int]() && type_of(f) == type_id[Float64]() && half == 0.5);
  assert(type_of(1 + byte) == type_id[UInt8]() && type_of(2 * half) == type_id[Float32]());
  assert((1 / 2) as Float64 == 0.0 && (200 + 100) as UInt8 as Int == 44 && first([byte, 2]) == 1);
  assert(
    type_of(Vec.new()) == type_id[Vec[Int]]() && type_of(Err("e")) == type_id[Result[Int, Str]](),
  );
  var bytes: [64]UInt8;
  var holder: Holder[Str];
  var text: Str;
  var (flag, ratio) : (Bool, Float64);
  let decided;
  if n > 0 { decided = "yes"; } else { decided = "no"; }
  assert(
    bytes[63] == 0 && holder.items.is_empty() && holder.spare.is_none && text + decided == "yes",
  );
  assert(!flag && ratio == 0.0 && type_of([1]) == type_id[Vec[Int]]());
}

fn main() {
  facts();
  recursion();
  variants();
  structure();
  inference();
}
