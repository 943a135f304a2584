// flags: --no-contracts
// exit: 1
// stderr: a radix is from 2 to 36
fn main() { 999.to_str_radix(1000); }
