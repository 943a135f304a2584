// flags: --strict
// `?` converts an error by the target's `from`, or by `to_str` if the target is Str.
use xiom.io;

type Low = { code: Int; } derive[Display]

enum High { Wrapped(Low), Other(Str) } derive[Display]

fn High.from(low: Low) -> High { High.Wrapped(low) }

fn low(n: Int) -> Result[Int, Low] { if n < 0 { Err(Low{ code: n }) } else { Ok(n) } }

fn high(n: Int) -> Result[Int, High] { Ok(low(n)? + 1) }

fn text(n: Int) -> Result[Int, Str] { Ok(high(n)? * 2) }

fn main() {
  io.println(text(4).unwrap());
  io.println(text(-4).unwrap_err());
  let failure: Result[Int, Str] = Err("plain");
  io.println(failure.map_err(High.Other).unwrap_err());
}
