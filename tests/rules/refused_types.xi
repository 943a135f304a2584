// error: T001
// What the rules on types, numbers, statements and contracts refuse: one error for each function.
type Point = { x: Int; y: Int; }
type Callback = { run: fn(); }
type Pair = (Int, Str)
type Other = (Int, Str)
enum Shape { Dot, Line(Int) }
interface Sized2 { width: Int; fn area(&self) -> Int; }
module vault { #[opaque] pub type Safe = { code: Int; } pub fn make() -> Safe { Safe{ code: 1 } } }
module left { pub const SHARED = 1; pub fn twin(n: Int) {} }
module right { pub const SHARED = 2; pub fn twin(n: Int) {} pub fn other() {} }
module third { pub fn wanted() {} pub fn unwanted() {} }
use left;
use right;
use third.wanted;

fn Point.area(&self) -> Int { 0 }
fn measure[T: Sized2](shape: T) {}
fn length[const N: Int](a: [N]Int, b: [N]Int) {}
fn local_is_int() -> Float64 { let n = 1; n }
fn field_twice() -> Point { Point{ x: 1, x: 2, y: 3 } }
fn no_context() { let p = { x: 1, z: 2 }; }
fn tuple_structs_differ(pair: Pair) -> Other { pair }
fn array_length() -> [3]Int { [1, 2] }
fn functions_do_not_compare(a: Callback) -> Bool { a == a }
fn negative_unsigned() -> UInt8 { -1 }
fn hex_is_only_for_int() -> Int32 { 0xFFFFFFFF }
fn no_cast_to_bool(n: Int) -> Bool { n as Bool }
fn no_cast_of_payloads(shape: Shape) -> Int { shape as Int }
fn float_shift(x: Float64) -> Float64 { x << 1 }
fn integer_condition(n: Int) { while n {} }
fn text_needs_to_str(p: Point) -> Str { "at " + p }
fn text_is_immutable() { var s = "a"; s[0] = 98; }
fn checked_block_is_strict() -> Int { checked { 1; } }
fn guards_do_not_cover(n: Int) { match n { m if m > 0 => {} m if m <= 0 => {} } }
fn binding_where_false(o: Option[Int]) -> Int { if o is Some(n) || true { n } else { 0 } }
fn refutable(o: Option[Int]) { let Some(n) = o; }
fn try_in_unit(o: Option[Int]) { o?; }
fn return_in_defer() { defer { return; } }
fn unknown_label() { @a: loop { break @b; } }
fn interface_field() { measure(Point{ x: 1, y: 2 }); }
fn lengths_disagree(a: [1]Int, b: [2]Int) { length(a, b); }
fn hidden_type_is_one(flag: Bool) -> impl Display { if flag { return 1; } "a" }
fn hidden_type_is_bound() -> impl Sized2 { 1 }
fn clause_sees_no_local() -> Int ensures: result == local { let local = 1; local }
fn pre_is_for_ensures(n: Int) requires: n@pre > 0 {}
fn result_is_for_ensures() -> Int requires: result > 0 { 1 }
fn length_is_constant(n: Int) { var a: [n]Int; }
fn opaque_field() -> Int { vault.make().code }
fn opaque_literal() -> vault.Safe { vault.Safe{ code: 1 } }
fn ambiguous_constant() -> Int { SHARED }
fn ambiguous_call() { twin(1); }
fn only_one_item_is_bound() { unwanted(); }
fn main() {}
