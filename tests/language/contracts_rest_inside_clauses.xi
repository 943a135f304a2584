// flags: --strict
// Contracts are not checked while a clause is evaluated, so a clause may call its own function.
use xiom.io;

fn magnitude(n: Int) -> Int
  ensures: result == magnitude(-n)
{
  if n < 0 { -n } else { n }
}

fn positive(n: Int) -> Bool
  requires: n > 100
{
  n > 0
}

fn grow(items: &mut Vec[Int], by: Int)
  requires: positive(by), items.all(|x| x >= 0)
  ensures: items.all(|x| x >= by@pre), items.len() == items@pre.len()
{
  for item in &mut items { *item += by; }
}

fn consume(items: Vec[Int]) -> Vec[Int]
  ensures: result.len() == items.len()
{
  items
}

fn main() {
  io.println(magnitude(-3));
  var items = [1, 2];
  grow(&mut items, 5);
  io.println(consume(items)[1]);
  var i = 0;
  while i < 3 invariant: i <= 3 { i += 1; }
  io.println(i);
}
