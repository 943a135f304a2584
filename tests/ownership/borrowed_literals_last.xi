// A borrow of a literal may be a result, or part of one, or a global's value.
const NAME: &Str = "a";
var cur: &Str = "b";
type T = { name: &Str; }
fn mk() -> T { T{ name: "z" } }
fn o() -> Option[&Str] { Some("q") }
fn main() { io.println(NAME + cur + mk().name + o().unwrap()); }
