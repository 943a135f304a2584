// flags: --release --runtime-contracts
// exit: 1
// stderr: contract violated: invariant level >= 0
// With `--runtime-contracts` every contract stays, such as a literal's invariant.
type Tank = { level: Int; invariant: level >= 0; }

fn main() { let tank = Tank{ level: -1 }; }
