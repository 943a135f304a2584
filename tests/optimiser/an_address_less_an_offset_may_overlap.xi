// With a gap of 0, the first store of each turn changes what the second reads.
use xiom.io;

fn shift(items: &mut [48]Int8, gap: Int) {
  for index in 4..40 {
    items[index - gap] = items[index] << 4;
    items[index] -= 1;
  }
}

fn main() {
  var items: [48]Int8 = [1; 48];
  let table = [shift];
  table[io.args().len() - 1](&mut items, io.args().len() - 1);
  io.println(items.iter().filter(|item| *item == 15).count().to_str());
}
