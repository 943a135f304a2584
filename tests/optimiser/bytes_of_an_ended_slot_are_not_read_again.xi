// flags: --check-heap
// The pieces of `made` are loaded from a temporary, whose room `texts` then takes. Joining them into
// a word must not load from there again.
use xiom.io;
use xiom.mem;

enum Mixed { Wide(Int, Int8), Text(Str, Int8), Small(UInt8) }
enum Other { First(Option[Int]), Second, Third, Fourth, Fifth(UInt8, Bool) }

#[cold]
fn hidden[T](value: T) -> T { value }

fn ignore(value: Mixed, wide: UInt128, byte: &UInt8) -> UInt128 { 0 }

fn show(value: &Mixed) {
  match value {
    Mixed.Wide(a, b) => {
      io.println(0);
      io.println(a);
      io.println(b);
    }
    Mixed.Text(a, b) => {
      io.println(1);
      io.println(a);
      io.println(b);
    }
    Mixed.Small(a) => {
      io.println(2);
      io.println(a);
    }
  }
}

fn run() {
  { var boxes: Vec[Box[UInt8]] = [Box.new(0u8)]; }
  let boxed = Box.new(0u8);
  var kept = Mixed.Wide(0, 0);
  let first: [4]Str = ["", "", "", ""];
  let (byte, empty) = (0u8, "");
  let made = if false { kept } else { hidden(Mixed.Small(161)) };
  let texts = first;
  io.println(ignore(Mixed.Text(texts[0] + empty, 0), 0, &byte));
  io.println(ignore(
    mem.replace(&mut kept, match Other.First(None) { Other.Third => made, _ => made }),
    0,
    &*boxed,
  ));
  show(&kept);
  show(&made);
}

fn main() { run(); }
