// flags: --check-heap
// Seeded blocks make values of several types, send them out by every route, nest, and fault at
// every point. The checking heap poisons whatever the arena discards, so a value that dangles no
// longer equals one made in safe code.
use xiom.cell.RefCell;
use xiom.error.HardwareFault;
use xiom.ffi;
use xiom.io;
use xiom.rc.Rc;
use xiom.sync.Channel;
use xiom.sync.Mutex;

enum Route { Dropped, Pushed, Assigned, Callee, Captured, Sent, Locked, Celled, Returned, Nested }

/// Each value is kept with the number that it was made from.
type Outside[T] = {
  list: Vec[(Int, T)];
  slot: Option[(Int, T)];
  makers: Vec[fn() -> (Int, T)];
  queue: Channel[(Int, T)];
  locked: Mutex[Vec[(Int, T)]];
  cell: Rc[RefCell[Vec[(Int, T)]]];
}

const ROUTES: [10]Route = [
  Route.Dropped, Route.Pushed, Route.Assigned, Route.Callee, Route.Captured,
  Route.Sent, Route.Locked, Route.Celled, Route.Returned, Route.Nested,
];

fn mix(seed: Int) -> Int { ((seed as UInt + 1) * 0x9e3779b97f4a7c15 >> 24) as Int }

fn keep[T](list: &mut Vec[(Int, T)], number: Int, value: T) { list.push((number, value)); }

fn attempt[T](outside: &mut Outside[T], make: fn(Int) -> T, seed: Int, depth: Int) -> Result[(Int, T), HardwareFault] {
  let bad: *Int = null;
  let last = unsafe {
    var own = Vec[(Int, T)].new();
    var number = seed;
    for step in 0..4 {
      number = mix(number);
      let raw = ffi.alloc(1 + number % 5000);
      raw[0] = 1;
      let value = make(number);
      if number % 7 == 0 { raw[0] = *bad as UInt8; }
      match ROUTES[number / 7 % 10] {
        Route.Dropped => own.push((number, value)),
        Route.Pushed => outside.list.push((number, value)),
        Route.Assigned => outside.slot = Some((number, value)),
        Route.Callee => keep(&mut outside.list, number, value),
        Route.Captured => outside.makers.push(fn() -> (Int, T) { (number, value.clone()) }),
        Route.Sent => { outside.queue.send((number, value)); }
        Route.Locked => {
          var guard = outside.locked.lock();
          guard.push((number, value));
          if number % 3 == 0 { raw[0] = *bad as UInt8; }
        }
        Route.Celled => outside.cell.borrow_mut().push((number, value)),
        Route.Returned => return Ok((number, value)),
        Route.Nested => if depth < 3 && attempt(outside, make, number + 1, depth + 1) is Ok(pair) { own.push(pair); },
      }
    }
    for (made_from, value) in own { assert(value == make(made_from)); }
    (number, make(number))
  };
  Ok(last)
}

fn run[T](make: fn(Int) -> T) {
  var outside = Outside[T]{
    list: [], slot: None, makers: [], queue: Channel.new(), locked: Mutex.new([]), cell: Rc.new(RefCell.new([])),
  };
  var all = Vec[(Int, T)].new();
  var faults = 0;
  for seed in 0..600 {
    match attempt(&mut outside, make, seed * 1000, 0) {
      Ok(pair) => all.push(pair),
      Err(_) => faults += 1,
    }
    if outside.slot is Some(pair) { all.push(pair.clone()); }
  }
  all.append(&mut outside.list);
  for maker in outside.makers { all.push(maker()); }
  while let Some(pair) = outside.queue.try_recv() { all.push(pair); }
  all.extend(&outside.locked.try_lock().unwrap().get());
  all.extend(&outside.cell.borrow_mut().get());
  for (number, value) in all { assert(value == make(number)); }
  io.println(faults > 100 && all.len() > 1000);
}

fn text(number: Int) -> Str { "made from " + number.to_str() }

fn table(number: Int) -> Map[Str, Vec[Int]] {
  var entries = Map[Str, Vec[Int]].new();
  for key in 0..number % 9 { entries.insert(text(key), [number, key]); }
  entries
}

fn main() {
  run(text);
  run(fn(number: Int) -> Vec[Option[Str]] { [Some(text(number)), None] });
  run(fn(number: Int) -> Box[(Str, Vec[Int])] { Box.new((text(number), [number])) });
  run(fn(number: Int) -> Vec[Int] { Vec[Int].filled(if number % 97 == 0 { 40000 } else { number % 90 }, number) });
  run(table);
}
