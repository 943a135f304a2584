// Gives a pointer of its own to each address in a loop that would take a multiplication.
//
//   for k in 0..n { sum += b[k * n + j]; }     =>     var p = &b[j];
//                                                     for k in 0..n { sum += *p; p += n; }
module selfhost.opt.loops.step_addresses

use selfhost.ir.function.Edge;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Value;
use selfhost.ir.loops.LoopId;
use selfhost.opt.loops.loop_shape.add_preheaders;
use selfhost.opt.loops.trends.Motion;
use selfhost.opt.loops.trends.Trends;
use selfhost.opt.workspace.Workspace;

/// More would only be spilled.
const MAX_POINTERS: Int = 3;
const MAX_COST: Int = 60;

pub type AddressStepper = { trends: Trends; addresses: Vec[Value]; }

pub fn AddressStepper.run(&mut self, work: &mut Workspace) -> Bool {
  if !work.any_loop(|id| is_candidate(work, id)) { return false; }
  add_preheaders(work);
  work.find_homes();
  self.trends.reset(&work.function);
  var changed = false;
  for id in work.loops.ids() {
    if !is_candidate(work, id) || !self.trends.begin(work, id) { continue; }
    self.find_addresses(work);
    if self.addresses.is_empty() || self.addresses.len() > MAX_POINTERS { continue; }
    self.step(work);
    changed = true;
  }
  if changed {
    work.refresh();
    work.resolve();
  }
  changed
}

fn is_candidate(work: &Workspace, id: LoopId) -> Bool {
  work.may_run_long(id)
    && work.runs_to_end(id)
    && work.loop_cost(id) <= MAX_COST
    && work.any_in_loop(id, |value| is_slow_scaling(&work.function, value))
    && !work.makes_calls(id)
}

/// An address can scale its index by 8 at most.
fn is_slow_scaling(function: &Function, value: Value) -> Bool {
  let instruction = &function.values[value];
  instruction.op is Op.Binary(Binary.Multiply)
    || instruction.op is Op.Binary(Binary.ShiftLeft)
      && function.as_constant(instruction.second).unwrap_or(4) > 3
}

fn AddressStepper.find_addresses(&mut self, work: &Workspace) {
  self.addresses.clear();
  self.trends.seed_parameters(work);
  for block in work.loops.blocks(self.trends.id) {
    for value in work.function.body(block) {
      self.trends.follow(work, value);
      let access = &work.function.values[value];
      let is_new = access.op is Op.Load(_) | Op.Store(_) && !self.addresses.contains(&access.first);
      if is_new && self.is_scaled(work, access.first, 4) { self.addresses.push(access.first); }
    }
  }
}

fn AddressStepper.is_scaled(&self, work: &Workspace, value: Value, depth: Int) -> Bool {
  if depth == 0 || !(self.trends.motion(work, value) is Motion.Linear) { return false; }
  // An index that is checked is computed anyway.
  if work.is_compared(self.trends.id, value) { return false; }
  let instruction = &work.function.values[value];
  is_slow_scaling(&work.function, value)
    || self.is_scaled(work, instruction.first, depth - 1)
    || self.is_scaled(work, instruction.second, depth - 1)
}

fn AddressStepper.step(&mut self, work: &mut Workspace) {
  let trends = &mut self.trends;
  let (preheader, start) = (work.function.add_block(), work.function.schedule_end());
  var steps = Vec[Value].new();
  for address in self.addresses {
    let (first, rate) = (trends.first(work, address), trends.rate(work, address));
    let variable = work.variables.declare(Type.I64);
    work.variables.set(preheader, variable, first);
    let pointer = work.variables.get(&mut work.function, trends.header, variable);
    let next = work.function.add_binary(Binary.Add, pointer, rate, trends.site);
    work.variables.set(trends.latch, variable, next);
    work.replace(address, pointer);
    steps.push(next);
  }
  work.function.end_with_jump(preheader, start, work.function.edges[trends.entrance], trends.site);
  work.function.edges[trends.entrance] = Edge.to(preheader);
  work.function.insert_at_end(trends.latch, &steps);
}
