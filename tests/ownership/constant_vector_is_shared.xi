// flags: --strict
// Threads may read a constant that is made at run time.
use xiom.io;
use xiom.thread;

const PRIMES = [2, 3, 5];

fn main() {
  let first = &PRIMES[0];
  io.println(thread.spawn(|| PRIMES[2]).join().unwrap() + *first);
}
