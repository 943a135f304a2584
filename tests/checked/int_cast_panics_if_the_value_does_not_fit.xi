// exit: 1
// stderr: int_cast_panics_if_the_value_does_not_fit.xi:5
fn main() {
  let wide = 300;
  let narrow: u8 = @intCast(wide);
}
