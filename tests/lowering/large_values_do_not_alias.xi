// A large value is passed and returned by address, yet behaves as a copy.
use xiom.io;

type Big = { a: Int; b: Int; c: Int; d: Int; e: Int; }

var SHARED: Big = Big{ a: 1, b: 2, c: 3, d: 4, e: 5 };

fn reversed(big: &Big) -> Big { Big{ a: big.e, b: big.d, c: big.c, d: big.b, e: big.a } }

fn rotated(big: Big) -> Big { Big{ a: big.b, b: big.c, c: big.d, d: big.e, e: big.a } }

fn bumped(big: Big) -> Int {
  big.a += 100;
  big.a
}

fn after_change(big: Big) -> Int {
  SHARED.a = 50;
  big.a
}

fn overwrite(old: Big, target: &mut Big) -> Int {
  target.a = -1;
  old.a
}

fn show(big: Big) { io.println(big.a * 10000 + big.b * 1000 + big.c * 100 + big.d * 10 + big.e); }

fn main() {
  var big = SHARED;
  big = reversed(&big);
  show(big);
  big = rotated(big);
  show(big);
  big = Big{ a: big.e, e: big.a, ..big };
  show(big);
  io.println(bumped(big));
  io.println(after_change(SHARED));
  io.println(overwrite(big, &mut big));
}
