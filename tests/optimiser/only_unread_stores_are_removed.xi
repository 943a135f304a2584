// stage0
// A store that is written over is kept if a load between the two may read it.
use xiom.io;

fn shuffle(items: &mut Vec[Int], to: Int, from: Int) {
  let before = items[from] + items[to];
  for round in 1..=3 { items[to] = items[from] * 2 + round + before; }
}

fn product(a: &[4]Int, b: &[4]Int) -> [4]Int {
  var result: [4]Int = [0, 0, 0, 0];
  for i in 0..2 {
    for j in 0..=1 {
      for k in 0..2 { result[i * 2 + j] += a[i * 2 + k] * b[k * 2 + j]; }
    }
  }
  result
}

fn main() {
  for from in 0..io.args().len() + 1 {
    var items = [from + 1, 10, 100];
    shuffle(&mut items, 1, from);
    let square: [4]Int = [items[0], items[1], items[2], 1];
    io.println(items[1].to_str() + " " + product(&square, &square)[3].to_str());
  }
}
