// Keeps in a register a field that a loop both reads and writes, if the loop names it by only one
// address. The stores stay, so memory is right however the loop is left.
//
//   while self.at < n { self.at += 1; }     =>     var at = self.at;
//                                                  while at < n { at += 1; self.at = at; }
module selfhost.opt.carry_loads

use selfhost.ir.function.BlockId;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.ir.loops.LoopId;
use selfhost.ir.variables.Variable;
use selfhost.opt.callees.Callees;
use selfhost.opt.memory.Place;
use selfhost.opt.workspace.Workspace;
use selfhost.support.pool.Run;

/// More would only be spilled.
const MAX_PLACES: Int = 4;
const MAX_COST: Int = 150;

type Carried = { place: Place; variable: Variable; }

pub type LoadCarrier = { carried: Vec[Carried]; refused: Vec[Place]; }

pub fn LoadCarrier.run(&mut self, work: &mut Workspace, callees: &Callees) -> Bool {
  if !work.prepare_loops(callees) { return false; }
  var changed = false;
  for id in work.loops.ids() {
    if !work.loops[id].is_innermost || work.loop_cost(id) > MAX_COST || work.makes_calls(id) {
      continue;
    }
    self.choose(work, callees, id);
    if self.carried.is_empty() { continue; }
    self.load_first(work, work.preheader(id));
    for index in 0..work.loops.blocks(id).len() {
      self.rewrite(work, work.loops.blocks(id)[index]);
    }
    changed = true;
  }
  if changed { work.resolve(); }
  changed
}

fn LoadCarrier.choose(&mut self, work: &mut Workspace, callees: &Callees, id: LoopId) {
  let function = &work.function;
  self.carried.clear();
  self.refused.clear();
  var is_certain = true;
  for block in work.loops.blocks(id) {
    for value in function.body(block) {
      let instruction = &function.values[value];
      if instruction.op.may_stop() { is_certain = false; }
      if instruction.op is Op.Load(access)
        && !access.is_volatile
        && work.is_outside(id, instruction.first)
      {
        let place = Place{ base: instruction.first, access: access };
        let is_new = self.find(place) is None && !self.refused.contains(&place);
        if !is_new || function.is_cold(block) || self.carried.len() == MAX_PLACES { continue; }
        let is_safe = is_certain || work.memory.is_readable(function, callees, place);
        if is_safe && is_written_only_there(work, callees, id, place) {
          self.carried.push(Carried{
            place: place,
            variable: work.variables.declare(instruction.ty),
          });
        } else {
          self.refused.push(place);
        }
      }
    }
    is_certain = false;
  }
}

/// A narrow store would have to be extended, so only whole registers are carried.
fn is_written_only_there(work: &Workspace, callees: &Callees, id: LoopId, place: Place) -> Bool {
  let function = &work.function;
  var is_written = false;
  for block in work.loops.blocks(id) {
    for value in function.body(block) {
      let instruction = &function.values[value];
      if instruction.op is Op.Store(access) && !access.is_volatile {
        let target = Place{ base: instruction.first, access: access };
        if target != place && work.memory.may_overlap(target, place) { return false; }
        if target == place { is_written = true; }
      } elif work.memory.may_change(work.memory.writes(function, callees, value), place) {
        return false;
      }
    }
  }
  is_written && place.access.format.size() >= 4
}

fn LoadCarrier.find(&self, place: Place) -> Option[Variable] {
  for carried in self.carried {
    if carried.place == place { return Some(carried.variable); }
  }
  None
}

fn LoadCarrier.load_first(&self, work: &mut Workspace, preheader: BlockId) {
  let function = &mut work.function;
  let body = function.blocks[preheader].body;
  let jump = function.terminator(preheader);
  let start = function.schedule_end();
  function.push_run(Run[Value]{ count: body.count - 1, ..body });
  for carried in self.carried {
    let access = carried.place.access;
    let site = function.values[jump].site;
    let value =
      function.emit(Op.Load(access), access.format.ty(), carried.place.base, NO_VALUE, site);
    work.variables.set(preheader, carried.variable, value);
  }
  function.push(jump);
  function.set_body(preheader, start);
}

fn LoadCarrier.rewrite(&self, work: &mut Workspace, block: BlockId) {
  let body = work.function.blocks[block].body;
  for index in 0..body.len() {
    let value = work.function.schedule.at(body, index);
    let instruction = work.function.values[value];
    if instruction.op is Op.Load(access) | Op.Store(access)
      && self.find(Place{ base: instruction.first, access: access }) is Some(variable)
    {
      if instruction.op is Op.Store(_) {
        work.variables.set(block, variable, instruction.second);
      } else {
        let current = work.variables.get(&mut work.function, block, variable);
        work.replace(value, current);
      }
    }
  }
}
