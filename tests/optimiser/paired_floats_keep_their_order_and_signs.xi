// stage0
// Neighbouring floats that are worked on together give the same bits as they would one by one, even
// where one element is both read and written.
use xiom.io;

type Complex = { re: Float64; im: Float64; }

fn butterfly(items: &mut Vec[Complex], top: Int, bottom: Int, root: &Complex) {
  let (u, x) = (items[top], items[bottom]);
  let v = Complex{ re: x.re * root.re - x.im * root.im, im: x.re * root.im + x.im * root.re };
  items[top] = Complex{ re: u.re + v.re, im: u.im + v.im };
  items[bottom] = Complex{ re: u.re - v.re, im: u.im - v.im };
}

/// The second statement reads what the first wrote, if the two indices are equal.
fn pull(items: &mut Vec[Complex], from: Int, share: Float64) {
  for i in 0..items.len() {
    items[i].re += items[from].im * share;
    items[i].im += items[from].re * share;
  }
}

fn scale(items: &mut Vec[Complex], share: Float64) {
  for item in &mut items {
    item.re = item.re / share - 0.0;
    item.im = item.im / share + 0.0;
  }
}

fn show(items: &Vec[Complex]) {
  var total: UInt64 = 0;
  for item in items { total = (total * 31 + item.re.to_bits()) * 33 + item.im.to_bits(); }
  io.println(total.to_str());
}

fn main() {
  for top in 0..3 {
    var items = Vec[Complex].new();
    for i in 0..6 { items.push(Complex{ re: i as Float64 / 3.0, im: (i % 2) as Float64 }); }
    scale(&mut items, -4.0);
    show(&items);
    for bottom in 0..4 { butterfly(&mut items, top, bottom, &Complex{ re: 0.6, im: -0.8 }); }
    pull(&mut items, top, 0.5);
    show(&items);
  }
}
