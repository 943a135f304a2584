// Removes a store whose bytes the same block writes again before anything can read them, as happens
// when a loop that adds into an element has been unrolled.
module selfhost.opt.memory.dead_stores

use selfhost.ir.function.Function;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.opt.calls.callees.Callees;
use selfhost.opt.memory.places.Place;
use selfhost.opt.workspace.Workspace;
use selfhost.support.pool.Run;

/// How many instructions ahead a store looks.
const REACH: Int = 24;

pub fn remove_dead_stores(work: &mut Workspace, callees: &Callees) -> Bool {
  var is_analysed = false;
  for block in work.function.layout {
    let body = work.function.blocks[block].body;
    var kept = 0;
    for index in 0..body.len() {
      let value = work.function.schedule.at(body, index);
      if overwriter(&work.function, body, index) is Some(end) {
        if !is_analysed { work.memory.analyse(&work.function, callees); }
        is_analysed = true;
        if !is_read(
          work,
          work.function.place_of(value),
          work.function.body(block).slice(index, end),
        ) { continue; }
      }
      work.function.schedule.set(body, kept, value);
      kept += 1;
    }
    work.function.blocks[block].body.count = kept as Int32;
  }
  is_analysed
}

/// Where the next store to the same place is, if only plain loads and stores come between.
fn overwriter(function: &Function, body: Run[Value], index: Int) -> Option[Int] {
  let store = &function.values[function.schedule.at(body, index)];
  if !(store.op is Op.Store(_)) || store.op.may_stop() { return None; }
  for later in index + 1..body.len().min(index + REACH) {
    let next = &function.values[function.schedule.at(body, later)];
    if next.first == store.first && next.op == store.op { return Some(later); }
    if !next.op.is_removable() && (!(next.op is Op.Store(_)) || next.op.may_stop()) { break; }
  }
  None
}

fn is_read(work: &Workspace, place: Place, between: Slice[Value]) -> Bool {
  between.any(|value| {
    work.function.values[value].op is Op.Load(_)
      && work.memory.may_overlap(place, work.function.place_of(value))
  })
}
