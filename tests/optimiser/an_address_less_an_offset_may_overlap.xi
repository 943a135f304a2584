// With a gap of 0, the first store of each turn changes what the second reads.
use xiom.io;

fn shift(items: &mut [48]Int8, gap: Int, mut mode: Int) -> Int {
  for index in 4..=33 {
    match mode {
      7 => items[gap] = 0,
      8 => mode += index,
      _ => {}
    }
    items[index - gap] = items[index] << 4;
    items[index] -= 1;
  }
  mode
}

fn main() {
  var items: [48]Int8 = [1; 48];
  let zero = io.args().len() - 1;
  shift(&mut items, zero, zero);
  io.println(items.iter().filter(|item| *item == 15).count().to_str());
}
