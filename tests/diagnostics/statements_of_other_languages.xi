// error: P001
// error: L001
// One error for each line, which says how XIOM writes it.
fn main() {
  x := 5;
  let a: [Int; 3] = [1,2,3];
  i++;
  for (var i = 0; i < 3; i += 1) {}
  let t = a > 1 ? 1 : 2;
  println!("a");
  let v = vec![1];
  int y = 5;
  switch x { case 1: break; }
  for i, x in v {}
  match x { 1 -> 2 }
  match x { 1: 2 }
  if x == 1 return 2;
  let s = 'hello';
  let f = (x) => x + 1;
  if a === b {}
  let Some(n) = x else { return; };
  let all = 1..;
  match x { Some(mut n) => {}, n @ 1 => {} }
  let g = new Foo();
  'outer: loop { break 'outer; }
  let r = 1.;
  # comment
}
