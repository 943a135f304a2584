// flags: --strict
// An initialiser also waits for the globals that a `dyn` method or a `drop` reads.
use xiom.io;

interface Reader { fn read(&self) -> Int; }
type Plain = {}
type Noisy = {}

impl Drop for Noisy { fn drop(&mut self) { io.println(*ON_DROP); } }
fn Plain.read(&self) -> Int { *ON_READ }
fn read_through(reader: &dyn Reader) -> Int { reader.read() }
fn drop_one() -> Int { [Some(Noisy{})].len() }

var first = read_through(&Plain{}) + drop_one();
var ON_READ: Box[Int] = Box.new(5);
var ON_DROP: Box[Int] = Box.new(7);

fn main() { io.println(first); }
