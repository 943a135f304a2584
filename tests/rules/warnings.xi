// warning: W002
// Each accepted form that gets a warning: one for each function.
type Tally = { n: Int; }

fn Tally.add(&mut self, by: Int) { self.n += by; }
fn bump(n: &mut Int) { *n += 1; }

fn narrowed_integer(n: Int) -> UInt8 { n }
fn narrowed_float(x: Float64) -> Float32 { x }
fn integer_to_character(n: Int) -> Char { n }
fn character_to_integer(c: Char) -> Int { c }
fn shared_for_mutable() -> Int {
  var n = 1;
  bump(&n);
  n
}
fn method_on_let() -> Int {
  let tally = Tally{ n: 1 };
  tally.add(1);
  tally.n
}
fn mutable_borrow_of_let() -> Int {
  let n = 1;
  bump(&mut n);
  n
}
fn repeated_receiver() -> Int {
  var tally = Tally{ n: 1 };
  tally.add(&mut tally, 1);
  tally.n
}

fn main() {
  assert(narrowed_integer(200) == 200 && narrowed_float(0.1) == 0.1f32);
  assert(integer_to_character(233) == 'é' && character_to_integer('é') == 233);
  assert(shared_for_mutable() + method_on_let() + mutable_borrow_of_let() + repeated_receiver() == 8);
}
