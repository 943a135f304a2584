// flags: --strict
// Each form of receiver, on generic types and enums, in closures and contracts, through wrappers.
use xiom.rc.Rc;
use xiom.sync;

type Bag[T] = { items: Vec[T]; limit: Int; }
type Counter = { n: Int; step: fn(Int) -> Int; }
enum Door { Open, Shut(turns: Int) }
type Metres = Int;
const limit = 99;

fn room() -> Int { -1 }
fn scaled(bag: &Bag[Int], by: Int) -> Int { bag.items[0] * by }
fn Bag.new[T](limit: Int) -> Bag[T] { Bag{ items: [], limit } }
fn Bag[T].add(item: T)
  requires: room() > 0
  ensures: items.len() == items.len()@pre + 1
{
  items.push(item);
}
fn Bag.add_twice[T](self, item: T) {
  add(item);
  this.add(item);
}
fn Bag.room[T]() -> Int { limit - items.len() }
fn Bag[T].shadowed(limit: Int) -> Int { limit + self.limit }
fn Bag.convert[T, U](f: fn(T) -> U) -> Bag[U] {
  var other = Bag[U].new(limit);
  for item in items { other.add(f(item)); }
  other
}
fn Bag[T].count_over(&self, least: T) -> Int {
  items.iter().filter(|item| item > least && limit > 0).count()
}
fn Bag[T].clear(bag: &mut Bag[T]) { bag.items.clear(); }
fn Bag[T].same_size(other: &Bag[T]) -> Bool { items.len() == other.items.len() }
fn Bag[T].only_in_contract() -> Int
  requires: limit > 0
{
  1
}
fn Counter.tick() { n = step(n); }
fn Counter.tick_down(times: Int) {
  if times > 0 {
    tick_down(times - 1);
    tick();
  }
}
fn Counter.kind() -> Str { "counter" }
fn Counter.label() -> Str { kind() + "!" }
fn Door.turn(self) { match self { Open => self = Shut(0), Shut(turns) => turns += 1 } }
fn Door.is_open() -> Bool { match this { Open => true, _ => false } }
fn Int.doubled(self) -> Int { self * 2 }
fn Metres.grow(&mut self) { *self += 1; }
fn Str.len(&self) -> Int { 42 }
fn Bool.flip(self) { self = !self; }
fn Option[T].or_zero(&self) -> T {
  var zero: T;
  self.unwrap_or(zero)
}
fn Vec[T].second(&self) -> T { self[1] }
fn pass_on(counter: &mut Counter) {
  tick_borrowed(counter);
  tick_borrowed(counter);
}
fn tick_borrowed(counter: &mut Counter) { Counter.tick(counter); }

module far { pub type Thing = { n: Int; } pub fn Thing.make() -> Thing { Thing{ n: 3 } } }

fn main() {
  var bag = Bag[Int].new(4);
  bag.add_twice(1);
  Bag.add(bag, 5);
  assert(
    bag.room() == 1 && Bag[Int].room(&bag) == 1 && bag.shadowed(1) == 5 && room() + limit == 98,
  );
  assert(bag.convert(|n| "s" + n).items[2] == "s5" && bag.count_over(1) == 1 && bag.scaled(7) == 7);
  assert(bag.same_size(&bag) && bag.only_in_contract() == 1);
  bag.clear();
  assert(bag.items.is_empty() && bag.new(2).limit == 2 && far.Thing.make().n == 3);

  var counters = [Box.new(Counter{ n: 1, step: |n| n * 2 })];
  counters[0].tick_down(2);
  pass_on(&mut counters[0]);
  assert(counters[0].n == 16 && counters[0].kind() + Counter.label() == "countercounter!");
  var doors = (Open, 0);
  for _ in 0..3 { doors.0.turn(); }
  assert(doors.0 == Shut(2) && !doors.0.is_open());
  var (length, flag) = (2, false);
  length.grow();
  flag.flip();
  assert(
    length.doubled() == 6 && "".len() == 42 && flag && Some(2).or_zero() + [1, 2].second() == 4,
  );

  let shared = Rc.new(Box.new(Bag{ items: [Some(1)], limit: 3 }));
  let locked = sync.Arc.new(sync.Mutex.new([Open]));
  locked.lock()[0].turn();
  for door in locked.lock() { assert(door is Shut(0)); }
  assert(shared.room() == 2 && shared.items[0] is Some(1) && shared.clone().strong_count() == 2);
  assert(Rc.new(Open) is Open && (&&shared).limit == 3);
}
