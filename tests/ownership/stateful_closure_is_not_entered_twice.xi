// exit: 1
// stderr: called again while it was running
// A second call could free what the first has borrowed from the closure's own captures.
type Holder = { step: fn(&Holder, Int) -> Int; }

fn start(holder: &Holder) -> Int { holder.step(holder, 1) }

fn main() -> Int {
  var items = [1, 2];
  let step = fn(own: &Holder, depth: Int) -> Int {
    for n in 0..100 { items.push(n); }
    if depth == 0 { return 0; }
    let first = &items[0];
    own.step(own, 0);
    *first
  };
  start(&Holder{ step })
}
