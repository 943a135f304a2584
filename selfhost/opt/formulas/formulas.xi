// What a loop's parameters are after some number of turns, with no loop.
//
// Formulas are `I64`s, cut down at the end. Their code is pushed, for the block before the loop.
module selfhost.opt.formulas.formulas

use selfhost.ir.function.BlockId;
use selfhost.ir.function.EdgeId;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.Site;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.ir.loops.LoopId;
use selfhost.opt.formulas.bits;
use selfhost.opt.formulas.sums;
use selfhost.opt.workspace.Workspace;

pub type Formulas = {
  work: &mut Workspace;
  id: LoopId;
  header: BlockId;
  entrance: EdgeId;
  back_edge: EdgeId;
  site: Site;
  /// A parameter whose last value came with the count of turns, which then may not be lowered.
  settled: Option[(Value, Value)];
}

pub fn Formulas.new(work: &mut Workspace, id: LoopId) -> Formulas {
  let header = work.loops[id].header;
  let back_edge = work.graph.predecessors(header)[0].edge;
  let entrance = work.graph.predecessors(header)[1].edge;
  let site = work.function.values[work.function.terminator(header)].site;
  Formulas{ work, id, header, entrance, back_edge, site, settled: None }
}

/// The parameters after `most` turns, or after as many as their formulas hold for.
pub fn Formulas.after(&mut self, most: Value) -> Option[Vec[Value]] {
  let parameters = self.work.function.parameters(self.header).to_vec();
  if !parameters.all(|parameter| self.instruction(parameter).ty.is_integer()) { return None; }
  var turns = most;
  if self.shift_limit() is Some(limit) {
    if self.settled.is_some() { return None; }
    let bound = self.constant(limit);
    turns = self.select(self.compare(Condition.Below, most, bound), most, bound);
  }
  var values = Vec[Value].new();
  for parameter in parameters {
    var value = self.formula(parameter, turns)?;
    if self.instruction(parameter).ty == Type.I32 {
      value = self.work.function.emit_unary(Unary.Truncate, Type.I32, value, self.site);
    }
    values.push(value);
  }
  Some(values)
}

fn Formulas.formula(&mut self, parameter: Value, turns: Value) -> Option[Value] {
  if self.settled is Some((known, value)) && known == parameter { return Some(value); }
  let start = self.widen(self.start(parameter));
  if self.shift_of(parameter) is Some(shift) {
    let count = self.with_constant(Binary.Multiply, turns, shift.count);
    if !shift.is_signed { return Some(self.binary(Binary.ShiftRightUnsigned, start, count)); }
    let signed = self.extend(Unary.SignExtend, self.start(parameter));
    return Some(self.binary(Binary.ShiftRightSigned, signed, count));
  }
  if self.sum_gained(parameter, turns) is Some(sum) {
    return Some(self.binary(Binary.Add, start, sum));
  }
  self.gathered(parameter, start, turns)
}

pub fn Formulas.instruction(&self, value: Value) -> Instruction { self.work.function.values[value] }

/// Whether the second operand of `value` is this constant.
pub fn Formulas.has_constant(&self, value: Value, bits: Int) -> Bool {
  self.work.function.as_constant(self.instruction(value).second) == Some(bits)
}

pub fn Formulas.is_parameter(&self, value: Value) -> Bool {
  self.work.function.parameters(self.header).contains(&value)
}

pub fn Formulas.start(&self, parameter: Value) -> Value {
  self.work.function.argument_for(self.entrance, parameter)
}

pub fn Formulas.next(&self, parameter: Value) -> Value {
  self.work.function.argument_for(self.back_edge, parameter)
}

pub fn Formulas.constant(&mut self, bits: Int) -> Value {
  self.work.function.add_constant(Type.I64, bits)
}

pub fn Formulas.widen(&mut self, value: Value) -> Value { self.extend(Unary.ZeroExtend, value) }

fn Formulas.extend(&mut self, extension: Unary, value: Value) -> Value {
  if self.instruction(value).ty == Type.I64 { value } else { self.unary(extension, value) }
}

pub fn Formulas.unary(&mut self, operator: Unary, of: Value) -> Value {
  self.work.function.emit_unary(operator, Type.I64, of, self.site)
}

pub fn Formulas.binary(&mut self, operator: Binary, left: Value, right: Value) -> Value {
  self.work.function.emit_binary(operator, left, right, self.site)
}

pub fn Formulas.with_constant(&mut self, operator: Binary, left: Value, right: Int) -> Value {
  self.work.function.emit_with_constant(operator, left, right, self.site)
}

pub fn Formulas.compare(&mut self, condition: Condition, left: Value, right: Value) -> Value {
  self.work.function.emit_compare(condition, left, right, self.site)
}

pub fn Formulas.select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
  self.work.function.emit_select(condition, if_true, if_false, self.site)
}

pub fn Formulas.if_else_zero(&mut self, condition: Value, value: Value) -> Value {
  self.select(condition, value, self.constant(0))
}

pub fn Formulas.at_least_zero(&mut self, value: Value) -> Value {
  self.if_else_zero(self.compare(Condition.Greater, value, self.constant(0)), value)
}
