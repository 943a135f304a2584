use xiom.io;
use xiom.time;

fn main() {
  let wide: UInt128 = 0x0102_0304_0506_0708_090a_0b0c_0d0e_0f10;
  io.println(wide.swap_bytes().to_hex(32));
  io.println((0x80 as Int128).swap_bytes() == Int128.min_value());
  io.println((7).next_multiple_of(-5));
  io.println(time.date_day_of_year(Int.min_value(), 3, 1));
}
