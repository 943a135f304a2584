// exit: fail
// stderr: stack overflow
// The first call always ends, and the second gets no nearer to its end.
use xiom.io;

fn fib(n: Int) -> Int { if n < 2 { n } else { fib(n - 1) + fib(n) } }

fn main() { io.println(fib(2)); }
