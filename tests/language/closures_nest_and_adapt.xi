// flags: --strict
// Closures capture through each other, return early, and adapt to borrowed parameters.
use xiom.io;

fn by_length(a: Str, b: Str) -> Int { a.len() - b.len() }

fn compose(f: fn(Int) -> Int, g: fn(Int) -> Int) -> fn(Int) -> Int { |x| g(f(x)) }

type Button = { on_press: fn(Int) -> Str; }

fn main() {
  let base = 100;
  let outer = |a: Int| {
    let inner = |b: Int| base + a + b;
    inner(1)
  };
  io.println(outer(10));
  let first_even = fn(items: &Vec[Int]) -> Option[Int] {
    for item in items {
      if item % 2 == 0 { return Some(item); }
    }
    None
  };
  io.println(first_even(&[1, 4, 6]).unwrap());
  var words = ["ccc", "a", "bb"];
  words.sort_by(by_length);
  io.println(words.join(""));
  words.sort_by(fn(a: Str, b: Str) -> Int { b.len() - a.len() });
  io.println(words.join(""));
  io.println(compose(outer, |n| n * 2)(0));
  let button = Button{ on_press: |n| "pressed " + n.to_str() };
  io.println(button.on_press(2));
  var count = 0;
  let counter = &mut count;
  let bump = || { *counter += 1; };
  bump();
  bump();
  io.println(count);
}
