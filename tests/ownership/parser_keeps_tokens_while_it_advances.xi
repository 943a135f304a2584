// Results borrow the tokens, and not the parser.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

type P = { src: &Str; toks: Slice[Str]; at: Int; errs: &mut Vec[Str]; }

fn P.peek(&self) -> Option[&Str] { self.toks.get_ref(self.at) }

fn P.next(&mut self) -> Option[&Str] {
  let t = self.peek();
  self.at += 1;
  t
}

fn P.pair(&mut self) -> Str {
  let a = self.next();
  let b = self.next();
  self.errs.push("x");
  *a.unwrap() + *b.unwrap()
}

fn main() {
  let s = "s";
  let t = [text(1), text(2)];
  var e: Vec[Str] = [];
  var p = P{ src: &s, toks: &t, at: 0, errs: &mut e };
  io.println(p.pair());
  io.println(e);
}
