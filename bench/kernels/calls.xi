// Makes many small recursive calls.
use xiom.io;

fn fibonacci(n: Int) -> Int { if n < 2 { n } else { fibonacci(n - 1) + fibonacci(n - 2) } }

fn ackermann(m: Int, n: Int) -> Int {
  if m == 0 { return n + 1; }
  if n == 0 { return ackermann(m - 1, 1); }
  ackermann(m - 1, ackermann(m, n - 1))
}

fn gcd(a: Int, b: Int) -> Int { if b == 0 { a } else { gcd(b, a % b) } }

fn main() {
  io.println(fibonacci(40).to_str());
  io.println(ackermann(3, 10).to_str());
  var total = 0;
  for i in 1..3000000 { total += gcd(i, 720720); }
  io.println(total.to_str());
}
