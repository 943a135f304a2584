// A bare variant of the program's beats a type, an interface or a constant of the library's.
use xiom.math;
use xiom.cmp;
use xiom.io;
use xiom.log;
use xiom.serialize;
use xiom.collections;
enum Level { Debug, Info, Error }
enum Grade { A, E }
enum Tok { Equal, Less, Float, Unit, Add(Int, Int), Read, Stack(Int), Start }
fn main() {
  let l = Debug;
  let g = E;
  let t = Equal;
  let f = Float;
  let u = Unit;
  let a = Add(1, 2);
  let r = Read;
  let s = Stack(1);
  let e = Error;
  let i = Info;
  let st = Start;
  let o: Ordering = Less;
  let x: Float64 = E;
  io.println(
    l == Level.Debug
      && g == Grade.E
      && t == Tok.Equal
      && f == Tok.Float
      && u == Tok.Unit
      && i == Level.Info
      && st == Tok.Start,
  );
  io.println(x > 2.0);
  let ok: Result[Unit, Str] = Ok(Unit);
}
