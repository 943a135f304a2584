// Regroups the sums that a loop carries, so that each turn waits for just one addition of the last.
//
//   (sum + a) + b                      =>     sum + (a + b)
//   if c { sum + a } else { sum }      =>     sum + (if c { a } else { 0 })
module selfhost.opt.loops.shorten_sums

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.opt.workspace.Workspace;
use selfhost.support.table.Table;

const MAX_COST: Int = 40;

/// `is_late` marks what is made from a parameter other than a counter.
type Note = { uses: Int32; is_late: Bool; }

pub type SumShortener = { notes: Table[Value, Note]; }

pub fn SumShortener.run(&mut self, work: &mut Workspace) -> Bool {
  var changed = false;
  self.notes.clear();
  for id in work.loops.ids() {
    let header = work.loops[id].header;
    let is_small = work.loops.blocks(id).len() == 1 && work.loop_cost(id) <= MAX_COST;
    if !is_small || !work.may_run_long(id) { continue; }
    self.notes.items.resize(work.function.values.len(), Note{ uses: 0, is_late: false });
    self.take_notes(work, header);
    if self.regroup_block(&mut work.function, header) { changed = true; }
  }
  changed
}

fn SumShortener.take_notes(&mut self, work: &Workspace, block: BlockId) {
  let function = &work.function;
  let back_edge = work.graph.predecessors(block)[0].edge;
  for parameter in function.parameters(block) {
    let next = function.argument_for(back_edge, parameter);
    self.notes[parameter].is_late = function.split_sum(next).0 != parameter;
    self.notes[next].uses += 1;
  }
  for value in function.body(block) {
    let instruction = &function.values[value];
    for operand in [instruction.first, instruction.second, instruction.third] {
      self.notes[operand].uses += 1;
      if self.is_late(operand) { self.notes[value].is_late = true; }
    }
  }
}

/// What this pass makes is never late.
fn SumShortener.is_late(&self, value: Value) -> Bool {
  value.index as Int < self.notes.len() && self.notes[value].is_late
}

fn SumShortener.regroup_block(&self, function: &mut Function, block: BlockId) -> Bool {
  let body = function.blocks[block].body;
  let start = function.schedule_end();
  for index in 0..body.len() {
    let value = function.schedule.at(body, index);
    if self.regrouped(function, value) is Some((late, early)) {
      let old = function.values[value];
      function.values[value] = Instruction{
        op: Op.Binary(Binary.Add),
        first: late,
        second: early,
        third: NO_VALUE,
        ..old
      };
    }
    function.push(value);
  }
  function.set_body(block, start);
  function.body(block).len() > body.len()
}

/// The late term of a sum and the other, if just one is late.
fn SumShortener.terms(&self, function: &Function, value: Value) -> Option[(Value, Value)] {
  let sum = &function.values[value];
  if sum.op != Op.Binary(Binary.Add) || self.is_late(sum.first) == self.is_late(sum.second) {
    return None;
  }
  Some(if self.is_late(sum.first) { (sum.first, sum.second) } else { (sum.second, sum.first) })
}

fn SumShortener.spare_terms(&self, function: &Function, value: Value) -> Option[(Value, Value)] {
  if self.is_late(value) && self.notes[value].uses == 1 {
    self.terms(function, value)
  } else {
    None
  }
}

/// Gives `value` as a late term and an early one, which it computes.
fn SumShortener.regrouped(&self, function: &mut Function, value: Value) -> Option[(Value, Value)] {
  let whole = function.values[value];
  if whole.op is Op.Select && !self.is_late(whole.first) {
    for (sum, other) in [(whole.second, whole.third), (whole.third, whole.second)] {
      if self.spare_terms(function, sum) is Some((late, early)) && late == other {
        let zero = function.add_constant(whole.ty, 0);
        let (if_true, if_false) = if sum == whole.second { (early, zero) } else { (zero, early) };
        return Some((late, function.emit_select(whole.first, if_true, if_false, whole.site)));
      }
    }
  }
  let (inner, last) = self.terms(function, value)?;
  let (late, early) = self.spare_terms(function, inner)?;
  Some((late, function.emit_binary(Binary.Add, early, last, whole.site)))
}
