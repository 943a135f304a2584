// error: T001
// message: depends on
var a: Int = next();
var b: Int = a + 1;

fn next() -> Int { b }

fn main() { }
