// In the `heap` build, a second call of any of these would show, in a count or in the output.
use xiom.cell.Cell;
use xiom.cmp.PartialOrd;
use xiom.error.ContractViolation;
use xiom.error.Error;
use xiom.io;
use xiom.rand.random;
use xiom.serialize;
use xiom.serialize.SerializeError;
use xiom.sync.AtomicInt;

extern "C" { fn rand() -> Int32; }

var CALLS: Int = 0;

fn count() -> Int {
  CALLS += 1;
  CALLS
}

type Spy = { rank: Int; }

fn Spy.compare(&self, other: &Spy) -> Int { count() }

fn Spy.clone(&self) -> Spy { Spy{ rank: count() } }

interface Ranked { fn rank_now(&self) -> Int; }

impl Ranked for Spy {
  fn rank_now(&self) -> Int { count() }
}

type Noisy = { name: Str; }

impl Drop for Noisy {
  fn drop(&mut self) { io.println("drop " + self.name); }
}

fn none() -> Option[Int] { None }

fn indirectly() -> Int {
  let action: fn() -> Int = count;
  action()
}

fn through_a_borrow(ranked: &dyn Ranked) -> Int { ranked.rank_now() }

fn through_globals() {
  assert(none().map_or_else(|| count(), |number| number) == 1);
  assert(Some(1).map_or_else(|| 0, |rank| (Spy{ rank } < Spy{ rank }) as Int) == 0 && CALLS == 2);
  let spies = [Spy{ rank: 0 }];
  assert(none().map_or_else(|| spies.clone()[0].rank, |number| number) == 3);
  let action: fn() -> Int = count;
  assert(none().map_or_else(action, |number| number) == 4);
  let erased: Box[dyn Ranked] = Box.new(Spy{ rank: 0 });
  assert(none().map_or_else(|| erased.rank_now(), |number| number) == 5);
  none().map_or_else(|| erased.clone().rank_now(), |number| number);
  assert(none().map_or_else(|| indirectly(), |number| number) == 8);
  assert(none().map_or_else(|| through_a_borrow(&Spy{ rank: 0 }), |number| number) == 9);
  none().map_or_else(|| erased.clone(), |number| erased);
  io.println(CALLS);
}

fn bump(place: &mut Int) -> Int {
  *place += 1;
  *place
}

fn through_arguments() {
  var total = 0;
  let captured = &mut total;
  assert(none().map_or_else(|| bump(captured), |number| number) == 1);
  assert(Some(&mut total).map_or_else(|| 0, |place| bump(place)) == 2 && total == 2);
  var numbers = [0];
  Some(numbers.as_mut_slice()).map_or_else(|| 0, |items| bump(&mut items[0]));
  assert(numbers == [1]);
  var own = 0;
  let counter = fn() -> Int {
    own += 1;
    own
  };
  assert(none().map_or_else(counter, |number| number) == 1);
  let shared = AtomicInt.new(0);
  assert(none().map_or_else(|| shared.fetch_add(1), |number| number) == 0 && shared.load() == 1);
}

fn add_to(place: *Int) -> Int
  requires: place != null
{
  unsafe {
    *place += 1;
    *place
  }
}

fn number_from_c() -> Int
  requires: true
{
  unsafe { rand() as Int }
}

fn through_the_outside() {
  var total = 0;
  let pointer: *Int = &mut total;
  assert(Some(pointer).map_or_else(|| 0, |place| add_to(place)) == 1 && total == 1);
  Some("printed").map_or_else(|| {}, |text| io.println(text));
  none().map_or_else(|| random(), |number| 0.0);
  none().map_or_else(|| number_from_c(), |number| number);
  none().map_or_else(|| Vec[Int].filled(1, 0).as_ptr().hash(), |number| 0);
  none().map_or_else(|| Noisy{ name: "made" }.name.len(), |number| number);
  Some(Noisy{ name: "given" }).map_or_else(|| 0, |noisy| noisy.name.len());
}

fn positive(number: Int) -> Result[Int, ContractViolation]
  requires: number > 0
{
  Ok(number)
}

type Verdict = { number: Int; }

impl Error for Verdict {
  fn description(&self) -> Str { positive(self.number).is_ok().to_str() }
}

/// It would take 2^60 calls, if each level were repeated.
fn depth(levels: Int) -> Int {
  Some(levels).filter(|left| *left > 0).map_or_else(|| 0, |left| 1 + depth(left - 1))
}

fn through_the_clause_itself() {
  assert(Verdict{ number: -1 }.message() == "false");
  assert(depth(60) == 60);
  // A copy would have no spare room.
  assert(Some(Vec[Int].with_capacity(50)).map_or_else(|| 0, |items| items.capacity()) >= 50);
}

type Tally = { calls: Cell[Int]; }

fn Tally.next(&self) -> Int { self.calls.replace(self.calls.get() + 1) }

impl PartialOrd[Int] for Tally {
  fn partial_cmp(&self, other: &Int) -> Option[Ordering] { Some(Ordering.of(self.next() - *other)) }
}

impl Error for Tally {
  fn description(&self) -> Str { self.next().to_str() }
}

type Serial = { number: Int; }

fn Serial.serialize_json(&mut self) -> Result[Str, SerializeError] {
  Ok(bump(&mut self.number).to_str())
}

fn Noisy.deserialize_json(name: Str) -> Result[Noisy, SerializeError] { Ok(Noisy{ name }) }

fn through_methods() {
  let tally = Tally{ calls: Cell.new(0) };
  assert(tally.lt(&1) && tally.le(&1) && tally.gt(&1) && tally.ge(&3) && tally.message() == "4");
  assert(serialize.to_json(Serial{ number: 0 }).unwrap() == "1");
  assert(serialize.from_json[Noisy]("read").is_ok());
}

fn main() {
  through_globals();
  through_arguments();
  through_the_outside();
  through_the_clause_itself();
  through_methods();
}
