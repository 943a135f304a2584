// With no context, the one struct that has these fields is meant.
type P = { x: Int; y: Int; }
type Q = { x: Int; }
fn main() {
  var p = { x: 1; y: 2; };
  var all = Vec.new();
  all.push({ x: 3 });
  io.println(p.y + all[0].x);
}
