// Moves what a loop computes the same on every turn to its preheader, inner loops first.
//
// A load moves if nothing in the loop can change it, and either its address is always readable or
// the first turn is certain to reach it. A division always moves, with a divisor that cannot trap.
module selfhost.opt.loops.hoist

use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.ir.loops.LoopId;
use selfhost.opt.calls.callees.Callees;
use selfhost.opt.memory.effects.Writes;
use selfhost.opt.memory.places.Place;
use selfhost.opt.workspace.Workspace;

/// In a loop larger than this, only the blocks of every turn are worth a register.
const SMALL_LOOP: Int = 12;

pub type Hoister = { moved: Vec[Value]; }

pub fn Hoister.run(&mut self, work: &mut Workspace, callees: &Callees) -> Bool {
  if !work.prepare_loops(callees) { return false; }
  for id in work.loops.ids() {
    // A hoisted value would have to be kept across the calls, which is no cheaper.
    if !work.makes_calls(id) { self.visit_loop(work, callees, id); }
  }
  true
}

fn Hoister.visit_loop(&mut self, work: &mut Workspace, callees: &Callees, id: LoopId) {
  let writes = work.memory.loop_writes(&work.function, callees, work.loops.blocks(id));
  let preheader = work.preheader(id);
  let last = work.last_certain_block(id);
  let count = work.loops.blocks(id).len();
  var may_have_left = false;
  self.moved.clear();
  for position in 0..count {
    let block = work.loops.blocks(id)[position];
    let is_on_every_turn = work.graph.dominates(block, last);
    let is_worthwhile = is_on_every_turn || count <= SMALL_LOOP && !work.function.is_cold(block);
    let body = work.function.blocks[block].body;
    var kept = 0;
    for index in 0..body.len() {
      let value = work.function.schedule.at(body, index);
      if is_worthwhile { self.copy_comparison(work, id, value); }
      let is_certain = is_on_every_turn && !may_have_left;
      let is_costly = divides(work, value) && !work.function.is_cold(block);
      if (is_worthwhile || is_costly)
        && is_invariant(work, id, value)
        && (can_move(work, callees, value, writes, is_certain) || self.disarm(work, id, value))
      {
        self.moved.push(value);
        work.homes[value] = preheader;
        continue;
      }
      if work.function.values[value].op.may_stop() { may_have_left = true; }
      work.function.schedule.set(body, kept, value);
      kept += 1;
    }
    work.function.blocks[block].body.count = kept as Int32;
    if work.can_leave(id, block) { may_have_left = true; }
  }
  work.function.insert_at_end(preheader, &self.moved);
}

/// Comparisons stay by their branches, so a select that could move is given one of its own.
fn Hoister.copy_comparison(&mut self, work: &mut Workspace, id: LoopId, value: Value) {
  let select = work.function.values[value];
  let is_held_back = select.op is Op.Select
    && !work.is_outside(id, select.first)
    && work.is_outside(id, select.second)
    && work.is_outside(id, select.third)
    && work.function.values[select.first].op is Op.Compare(_)
    && is_invariant(work, id, select.first);
  if !is_held_back { return; }
  let comparison = work.function.values.add(work.function.values[select.first]);
  work.function.values[value].first = comparison;
  work.homes.items.resize(work.function.values.len(), work.preheader(id));
  self.moved.push(comparison);
}

/// Makes a division harmless wherever it stands, by putting 1 for the divisors that it never met in
/// the loop: 0, and -1 if it is signed. False for any other instruction.
fn Hoister.disarm(&mut self, work: &mut Workspace, id: LoopId, value: Value) -> Bool {
  if !divides(work, value) { return false; }
  let function = &mut work.function;
  let division = function.values[value];
  let is_signed = division.op is Op.Binary(Binary.DivideSigned | Binary.RemainderSigned);
  let (start, site) = (function.schedule_end(), division.site);
  let raised = function.emit_with_constant(Binary.Add, division.second, is_signed as Int, site);
  let refused = function.add_constant(division.ty, is_signed as Int);
  let is_usable = function.emit_compare(Condition.Above, raised, refused, site);
  let one = function.add_constant(division.ty, 1);
  function.values[value].second = function.emit_select(is_usable, division.second, one, site);
  self.moved.extend(function.schedule.slice(function.pushed_since(start)));
  work.homes.items.resize(work.function.values.len(), work.preheader(id));
  true
}

fn divides(work: &Workspace, value: Value) -> Bool {
  work.function.values[value].op is Op.Binary(operator) && operator.is_division()
}

fn is_invariant(work: &Workspace, id: LoopId, value: Value) -> Bool {
  let instruction = &work.function.values[value];
  work.is_outside(id, instruction.first)
    && work.is_outside(id, instruction.second)
    && work.is_outside(id, instruction.third)
}

fn can_move(
  work: &Workspace,
  callees: &Callees,
  value: Value,
  writes: Writes,
  is_certain: Bool,
) -> Bool {
  let instruction = &work.function.values[value];
  match instruction.op {
    Op.Load(access) => {
      let place = Place{ base: instruction.first, access: access };
      !access.is_volatile
        && !work.memory.may_change(writes, place)
        && (is_certain || work.memory.is_readable(&work.function, callees, place))
    }
    // Next to its branch, a comparison costs no more than testing its result would.
    Op.Compare(_) | Op.Overflows(_) => false,
    _ => instruction.op.is_pure() && (is_certain || work.function.can_speculate(instruction)),
  }
}
