// stage0
// Twenty-one arguments of mixed types all arrive, in order.
use xiom.io;

fn show(a: Int, x0: Float64, b: Int8, x1: Float32, c: UInt16, x2: Float64, d: Int, x3: Float64,
        e: Int32, x4: Float64, f: Int, x5: Float64, g: UInt8, x6: Float64, h: Int16, x7: Float64,
        name: Str, x8: Float32, flag: Bool, x9: Float64, depth: Int) {
  if depth > 0 {
    show(a + 1, x0, b, x1, c, x2, d, x3, e, x4, f, x5, g, x6, h, x7, name, x8, !flag, x9 + 1.0,
      depth - 1);
  }
  io.println(a.to_str() + " " + b.to_str() + " " + c.to_str() + " " + d.to_str()
    + " " + e.to_str() + " " + f.to_str() + " " + g.to_str() + " " + h.to_str() + " " + name
    + " " + flag.to_str());
  io.println(x0.to_str() + " " + (x1 as Float64).to_str() + " " + x2.to_str() + " " + x3.to_str()
    + " " + x4.to_str() + " " + x5.to_str() + " " + x6.to_str() + " " + x7.to_str()
    + " " + (x8 as Float64).to_str() + " " + x9.to_str());
}

fn main() {
  let depths: Vec[Int] = [2];
  show(1, 0.5, -2, 1.5, 65000, 2.5, 4, 3.5, -5, 4.5, 6, 5.5, 250, 6.5, -8, 7.5, "nine", 8.5, true,
    9.5, depths[0]);
}
