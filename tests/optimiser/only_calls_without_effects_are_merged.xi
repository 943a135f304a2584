use xiom.io;

var COUNT: Int = 0;

fn collatz(n: Int) -> Int {
  if n == 1 { 0 } elif n % 2 == 0 { collatz(n / 2) - -1 } else { 3 - (2 - collatz(3 * n + 1)) }
}

fn peek(depth: Int) -> Int { if depth == 0 { COUNT } else { 0 - (0 - peek(depth - 1)) } }

fn bump(depth: Int) -> Int {
  COUNT += 1;
  if depth == 0 { 0 } else { depth - bump(depth - 1) }
}

fn main() {
  let n = io.args().len();
  io.println([collatz(n + 26), collatz(n + 26), collatz(n + 5)].join(" "));
  io.println([peek(n), bump(n), peek(n), bump(n), peek(n)].join(" "));
}
