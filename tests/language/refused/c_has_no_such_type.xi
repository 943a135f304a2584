// error: T001
// message: C has no type like `Named`
// message: C has no type like `Vec[Int]`
type Named = { name: Str; }

extern "C" { fn greet(who: Named); }

extern "C" fn total(items: Vec[Int]) -> Int { items.len() }

fn main() {
  let who = Named{ name: "a" };
  unsafe { greet(who); }
}
