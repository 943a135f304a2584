// stage0
// `?` returns early from each instance of a generic function, whatever the size of its types.
use xiom.io;

type Pair[A, B] = { left: A; right: B; }

fn pick[T](items: &Vec[T], index: Int) -> Result[T, Str] {
  if index >= items.len() { return Err("no item " + index.to_str()); }
  Ok(items[index])
}

fn join[A, B](lefts: &Vec[A], rights: &Vec[B], index: Int) -> Result[Pair[A, B], Str] {
  let left = pick(lefts, index)?;
  io.println("left " + left.to_str());
  let right = pick(rights, index)?;
  Ok(Pair[A, B]{ left: left, right: right })
}

fn report[A, B](outcome: Result[Pair[A, B], Str]) {
  match outcome {
    Ok(pair) => io.println(pair.left.to_str() + " with " + pair.right.to_str()),
    Err(text) => io.println(text),
  }
}

fn main() {
  let bytes: Vec[UInt8] = [200, 201];
  let names: Vec[Str] = ["one"];
  let floats: Vec[Float64] = [0.5, 1.5, 2.5];
  for i in 0..3 {
    report(join(&bytes, &names, i));
    report(join(&floats, &bytes, i));
  }
}
