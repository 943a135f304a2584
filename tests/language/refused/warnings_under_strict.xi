// flags: --strict
// error: W002
// error: W003
// error: W004
// error: W005
// Each accepted form that warns is an error under --strict.
type Tally = { n: Int; }

fn Tally.add(&mut self, by: Int) { self.n += by; }

fn reset(n: &mut Int) { *n = 0; }

fn main() {
  var wide = 5;
  let narrow: Int8 = wide;
  let fixed = Tally{ n: 0 };
  fixed.add(1);
  var tally = Tally{ n: 0 };
  tally.add(&mut tally, 1);
  reset(&wide);
}
