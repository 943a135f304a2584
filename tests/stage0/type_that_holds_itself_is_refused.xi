// stage0-error: 2:6: a type that holds itself with no `Box`
enum List { End, Link(Int, List) }
fn main() { let list = List.End; }
