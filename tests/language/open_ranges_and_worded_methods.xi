// flags: --strict
// A slice may leave out either bound, a reserved word may name a method, and a wrapper's own method
// does not hide one of its contents that alone takes the arguments.
use xiom.rc.Rc;

type Mask = { bits: Int; }

fn Mask.or(&self, other: Mask) -> Mask { Mask{ bits: self.bits | other.bits } }
fn Mask.not(&self) -> Mask { Mask{ bits: ~self.bits } }
fn Mask.match(&self, bits: Int) -> Bool { self.bits == bits }
fn word(calls: &mut Int) -> Str {
  *calls += 1;
  "abc"
}
fn zeros() -> [4]Int {
  var cells = [0; 4];
  cells[3] = 7;
  cells
}

fn main() {
  var (calls, grid) = (0, [[1, 2, 3]]);
  assert(word(&mut calls)[1..] == "bc" && calls == 1 && "abc"[..2] == "ab" && "abc"[..=0] == "a");
  assert(grid[0][1..] == [2, 3] && grid[..].len() == 1 && zeros()[3] == 7);
  assert(Mask{ bits: 1 }.or(Mask{ bits: 2 }).not().match(-4));
  assert(Rc.new([5]).get(0) == Some(5) && Rc.new([5]).get() == [5]);
}
