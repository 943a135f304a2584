// Runs the passes of a Fourier transform over a vector of complex numbers.
use xiom.io;

type Complex = { re: Float64; im: Float64; }

fn Complex.times(&self, other: Complex) -> Complex {
  Complex{
    re: self.re * other.re - self.im * other.im,
    im: self.re * other.im + self.im * other.re,
  }
}

fn transform(items: &mut Vec[Complex], roots: &Vec[Complex]) {
  var half = 1;
  while half < items.len() {
    let stride = roots.len() / half;
    var start = 0;
    while start < items.len() {
      for k in 0..half {
        let u = items[start + k];
        let v = items[start + k + half].times(roots[k * stride]);
        items[start + k] = Complex{ re: u.re + v.re, im: u.im + v.im };
        items[start + k + half] = Complex{ re: u.re - v.re, im: u.im - v.im };
      }
      start += half * 2;
    }
    half *= 2;
  }
}

fn main() {
  let turn = Complex{ re: 0.9999811752826011, im: -0.006135884649154475 };
  var roots = [Complex{ re: 1.0, im: 0.0 }];
  for i in 1..512 { roots.push(roots[i - 1].times(turn)); }
  var items = Vec[Complex].new();
  var total = 0.0;
  for round in 0..25000 {
    items.clear();
    for i in 0..1024 { items.push(Complex{ re: (i ^ round) as Float64, im: 1.0 }); }
    transform(&mut items, &roots);
    total += items[round % 1024].re;
  }
  io.println((total as Int).to_str());
}
