// flags: --strict
// The special words as modules, parameters, bare fields and methods, and where they are keywords.
module checked { pub fn one() -> Int { 1 } }
module loop { pub fn one() -> Int { 1 } }
module spawn { pub fn one() -> Int { 1 } }
module defer { pub fn one() -> Int { 1 } }
module await { pub fn one() -> Int { 1 } }
module comptime { pub fn one() -> Int { 1 } }
module this { pub fn one() -> Int { 1 } }
module null { pub fn one() -> Int { 1 } }
module Self { pub fn one() -> Int { 1 } }
module dyn { pub type Word = { n: Int; } }
module requires { pub type Word = { n: Int; } }
module ref { pub enum Side { Left, Right } }

type Words = { await: Int; mut: Int; invariant: Int; loop: Int; checked: Bool; }

fn Words.step() {
  loop = 3;
  await -= 1;
  while checked { checked = false; }
}

fn Words.comptime() -> Int { await + mut + invariant + loop }

fn converted(word: dyn.Word) -> requires.Word { requires.Word{ n: word.n } }

fn sum(mut: Int, ref: Int, ensures: Int) -> Int requires: ensures > 0 ensures: result > ensures {
  mut + ref + ensures
}

fn square(n: Int) -> Int { n * n }

fn main() {
  checked.one();
  loop.one();
  spawn.one();
  defer.one();
  assert(await.one() + comptime.one() + this.one() + null.one() + Self.one() == 5);
  assert(converted(dyn.Word{ n: 2 }).n == 2 && ref.Side.Left is ref.Side.Left && sum(1, 2, 3) == 6);
  let (mut, invariant) = (10, 20);
  var words = Words{ mut, invariant, await: 0, loop: 0, checked: true };
  words.step();
  assert(words.comptime() == 32 && !words.checked);
  // As a prefix operator it stops before the variable, which it could not evaluate.
  assert(comptime square(3) * mut == 90 && -await square(2) + 1 == -3);
}
