// Keeps in a register a field that a loop both reads and writes, if the loop names it by only one
// address. If nothing else in the loop can see the field, and there are few ways out, it is stored
// on those alone.
//
//   while self.at < n { self.at += 1; }     =>     var at = self.at;
//                                                  while at < n { at += 1; }
//                                                  self.at = at;
module selfhost.opt.loops.carry_loads

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Edge;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Value;
use selfhost.ir.loops.LoopId;
use selfhost.ir.variables.Variable;
use selfhost.opt.calls.callees.Callees;
use selfhost.opt.memory.places.Place;
use selfhost.opt.workspace.Workspace;
use selfhost.support.pool.Run;

/// More would only be spilled.
const MAX_PLACES: Int = 6;
const MAX_EXITS: Int = 4;
const MAX_COST: Int = 150;

type Carried = { place: Place; variable: Variable; is_stored_late: Bool; }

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
    if self.carried.any(|carried| carried.is_stored_late) { self.store_on_exits(work, id); }
    changed = true;
  }
  if changed {
    work.refresh();
    work.resolve();
  }
  changed
}

fn LoadCarrier.choose(&mut self, work: &mut Workspace, callees: &Callees, id: LoopId) {
  let function = &work.function;
  self.carried.clear();
  self.refused.clear();
  let last = work.last_certain_block(id);
  var may_have_left = false;
  for block in work.loops.blocks(id) {
    for value in function.body(block) {
      let instruction = &function.values[value];
      if instruction.op.may_stop() { may_have_left = true; }
      if instruction.op is Op.Load(access)
        && !access.is_volatile
        && work.is_outside(id, instruction.first)
      {
        let place = Place{ base: instruction.first, access: access };
        let is_new = self.find(place) is None && !self.refused.contains(&place);
        if !is_new || function.is_cold(block) || self.carried.len() == MAX_PLACES { continue; }
        let is_certain = !may_have_left && work.graph.dominates(block, last);
        let is_safe = is_certain || work.memory.is_readable(function, callees, place);
        if is_safe && is_written_only_there(work, callees, id, place) {
          // A global that the loop might not touch could be another thread's.
          self.carried.push(Carried{
            place: place,
            variable: work.variables.declare(instruction.ty),
            is_stored_late: (is_certain || function.as_symbol(place.base) is None)
              && is_unseen(work, id, place),
          });
        } else {
          self.refused.push(place);
        }
      }
    }
    if work.can_leave(id, block) { may_have_left = true; }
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

/// Whether memory may lag behind until the loop is left.
fn is_unseen(work: &Workspace, id: LoopId, place: Place) -> Bool {
  let function = &work.function;
  var exits = 0;
  for block in work.loops.blocks(id) {
    exits += work.can_leave(id, block) as Int;
    for value in function.body(block) {
      let op = function.values[value].op;
      let may_read = match op {
        Op.Load(_) => function.place_of(value) != place
          && work.memory.may_overlap(function.place_of(value), place),
        Op.CopyMemory(_) | Op.MoveMemory(_) | Op.Switch(_) => true,
        // The room of a slot may be another's by the time that the loop is left.
        Op.SlotEnd => true,
        _ => false,
      };
      if may_read || op.may_stop() { return false; }
    }
  }
  exits > 0 && exits <= MAX_EXITS
}

fn LoadCarrier.find(&self, place: Place) -> Option[Carried] {
  Some(self.carried[self.carried.position(|carried| carried.place == place)?])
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
  var kept = 0;
  for index in 0..body.len() {
    let value = work.function.schedule.at(body, index);
    let instruction = work.function.values[value];
    if instruction.op is Op.Load(access) | Op.Store(access)
      && self.find(Place{ base: instruction.first, access: access }) is Some(carried)
    {
      if instruction.op is Op.Load(_) {
        let current = work.variables.get(&mut work.function, block, carried.variable);
        work.replace(value, current);
        continue;
      }
      work.variables.set(block, carried.variable, instruction.second);
      if carried.is_stored_late { continue; }
    }
    work.function.schedule.set(body, kept, value);
    kept += 1;
  }
  work.function.blocks[block].body.count = kept as Int32;
}

fn LoadCarrier.store_on_exits(&self, work: &mut Workspace, id: LoopId) {
  let function = &mut work.function;
  for block in work.loops.blocks(id) {
    for edge in function.edges_of(block) {
      let exit = function.edges[edge];
      if work.loops.contains(id, exit.target) { continue; }
      let (landing, start) = (function.add_block(), function.schedule_end());
      let site = function.values[function.terminator(block)].site;
      for carried in self.carried {
        if !carried.is_stored_late { continue; }
        let last = work.variables.get(function, landing, carried.variable);
        function.emit(Op.Store(carried.place.access), Type.Void, carried.place.base, last, site);
      }
      function.end_with_jump(landing, start, exit, site);
      function.blocks[landing].is_unlikely = function.is_cold(exit.target);
      function.edges[edge] = Edge.to(landing);
    }
  }
}
