// A package's modules are found by header, below a standard module or under its very name.
use xiom.collections.ring;
use xiom.log;

fn main() { io.println(ring.SIZE + log.DEPTH); }
