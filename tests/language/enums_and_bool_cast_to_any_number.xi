// `as` takes a `Bool` or a plain enum to a float or a `Char` too.
enum C { R, G }
fn main() {
  io.println(G as Float64 + true as Float32 + 'a' as Float64);
  io.println(G as Char == true as Char);
}
