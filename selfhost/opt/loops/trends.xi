// How the values of one loop move from turn to turn, and code that works out before the loop what
// they will be.
//
// A value is *fixed*, or *linear* if each turn adds the same amount to it. The parameters that step
// are seeded, and the rest follows from them in one walk over the loop:
//
//   b1(v1):  v2 = shift_left v1, 3     v1 has slope 1, and v2 slope 8
//            v3 = add data, v2         so has v3, which is first `data + (start << 3)`
//            jump b1(v1 + 1)
module selfhost.opt.loops.trends

use selfhost.ir.function.BlockId;
use selfhost.ir.function.EdgeId;
use selfhost.ir.function.Function;
use selfhost.ir.graph.Incoming;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Site;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.ir.loops.LoopId;
use selfhost.opt.values.evaluate.evaluate_binary;
use selfhost.opt.workspace.Workspace;
use selfhost.support.table.Table;

pub enum Motion { Unknown, Fixed, Linear }

/// `slope` is the rate, if that is a small constant. `first` and `rate` are made when first needed.
/// A parameter that the turns in question reach by only one edge is the `same_as` its argument.
/// A value `is_guess` if it is made from a load that has yet to be shown to be fixed.
type Trend = {
  motion: Motion;
  slope: Option[Int32];
  first: Value;
  rate: Value;
  same_as: Value;
  is_guess: Bool;
}

const NO_TREND: Trend = Trend{
  motion: Motion.Unknown,
  slope: None,
  first: NO_VALUE,
  rate: NO_VALUE,
  same_as: NO_VALUE,
  is_guess: false,
};

const MAX_SLOPE: Int = 1 << 20;

/// Of a loop with one way in and one way round.
pub type Trends = {
  trends: Table[Value, Trend];
  id: LoopId;
  header: BlockId;
  latch: BlockId;
  entrance: EdgeId;
  back_edge: EdgeId;
  site: Site;
}

/// Once for each run of a pass, which may then study each loop once.
pub fn Trends.reset(&mut self, function: &Function) {
  self.trends.refill(function.values.len(), NO_TREND);
}

/// Needs preheaders and `homes`. False if the loop has several ways round.
pub fn Trends.begin(&mut self, work: &Workspace, id: LoopId) -> Bool {
  let predecessors = work.graph.predecessors(work.loops[id].header);
  self.id = id;
  self.header = work.loops[id].header;
  self.latch = predecessors[0].source;
  self.back_edge = predecessors[0].edge;
  self.entrance = predecessors[1].edge;
  self.site = work.function.values[work.function.terminator(self.latch)].site;
  predecessors.len() == 2
}

pub fn Trends.way_round(&self) -> Incoming { Incoming{ source: self.latch, edge: self.back_edge } }

/// For a second study of the same loop.
pub fn Trends.forget(&mut self, work: &Workspace) {
  for block in work.loops.blocks(self.id) {
    for value in work.function.parameters(block) { self.trends[value] = NO_TREND; }
    for value in work.function.body(block) { self.trends[value] = NO_TREND; }
  }
}

pub fn Trends.is_guess(&self, work: &Workspace, value: Value) -> Bool {
  !work.is_outside(self.id, value) && self.trends[value].is_guess
}

pub fn Trends.mark_guess(&mut self, load: Value) { self.trends[load].is_guess = true; }

pub fn Trends.motion(&self, work: &Workspace, value: Value) -> Motion {
  if work.is_outside(self.id, value) { Motion.Fixed } else { self.trends[value].motion }
}

pub fn Trends.slope(&self, work: &Workspace, value: Value) -> Option[Int] {
  if self.motion(work, value) is Motion.Fixed {
    Some(0)
  } else {
    Some(self.trends[value].slope? as Int)
  }
}

fn small(slope: Int) -> Option[Int32] {
  if slope > -MAX_SLOPE && slope < MAX_SLOPE { Some(slope as Int32) } else { None }
}

pub fn Trends.fix(&mut self, value: Value) { self.trends[value].motion = Motion.Fixed; }

pub fn Trends.seed(&mut self, function: &Function, parameter: Value, rate: Value) {
  let slope = if function.as_constant(rate) is Some(bits) { small(bits) } else { None };
  self.trends[parameter] = Trend{ motion: Motion.Linear, slope, rate, ..NO_TREND };
}

pub fn Trends.seed_slope(&mut self, parameter: Value, slope: Int) {
  self.trends[parameter].motion = if slope == 0 { Motion.Fixed } else { Motion.Linear };
  self.trends[parameter].slope = small(slope);
}

/// Says that the turns in question give `parameter` no other argument.
pub fn Trends.equate(&mut self, parameter: Value, argument: Value) {
  self.trends[parameter].same_as = argument;
}

fn Trends.origin(&self, work: &Workspace, mut value: Value) -> Value {
  while !work.is_outside(self.id, value) && self.trends[value].same_as != NO_VALUE {
    value = self.trends[value].same_as;
  }
  value
}

/// Seeds each parameter of the header that stays as it is, or takes a fixed step.
pub fn Trends.seed_parameters(&mut self, work: &Workspace) {
  for parameter in work.function.parameters(self.header) {
    let next = self.origin(work, work.function.argument_for(self.back_edge, parameter));
    if next == parameter {
      self.fix(parameter);
    } elif work.step_of(self.id, parameter, next) is Some(step) {
      self.seed(&work.function, parameter, step);
    }
  }
}

/// Finds the trend of a parameter or a pure instruction, from those of the values before it.
pub fn Trends.follow(&mut self, work: &Workspace, value: Value) {
  let instruction = &work.function.values[value];
  let same_as = self.trends[value].same_as;
  if same_as != NO_VALUE {
    self.trends[value].motion = self.motion(work, same_as);
    if self.slope(work, same_as) is Some(slope) { self.trends[value].slope = small(slope); }
  } elif work.function.can_speculate(instruction) {
    self.trends[value].motion = self.motion_of_result(work, instruction);
    if self.trends[value].motion is Motion.Linear {
      self.trends[value].slope = self.slope_of_result(work, instruction);
    }
  }
  if self.trends[value].motion is Motion.Unknown { return; }
  for operand in [same_as, instruction.first, instruction.second, instruction.third] {
    if self.is_guess(work, operand) { self.trends[value].is_guess = true; }
  }
}

fn Trends.motion_of_result(&self, work: &Workspace, instruction: &Instruction) -> Motion {
  let left = self.motion(work, instruction.first);
  let right = self.motion(work, instruction.second);
  match (instruction.op, left, right) {
    (_, Motion.Unknown, _) | (_, _, Motion.Unknown) => Motion.Unknown,
    (_, Motion.Fixed, Motion.Fixed) => {
      if self.motion(work, instruction.third) is Motion.Fixed {
        Motion.Fixed
      } else {
        Motion.Unknown
      }
    }
    (Op.Binary(Binary.Add | Binary.Subtract) | Op.Unary(Unary.Negate | Unary.Not), _, _)
    | (Op.Binary(Binary.Multiply | Binary.ShiftLeft), _, Motion.Fixed)
    | (Op.Binary(Binary.Multiply), Motion.Fixed, _) => Motion.Linear,
    _ => Motion.Unknown,
  }
}

fn Trends.slope_of_result(&self, work: &Workspace, instruction: &Instruction) -> Option[Int32] {
  let left = self.slope(work, instruction.first)?;
  match instruction.op {
    Op.Binary(operator) => {
      let right = if operator is Binary.Add | Binary.Subtract {
        self.slope(work, instruction.second)?
      } else {
        work.function.as_constant(instruction.second)?
      };
      small(instruction.ty.wrap(evaluate_binary(operator, instruction.ty, left, right)?))
    }
    _ => small(-left),
  }
}

/// Computes what a fixed or linear value will be on the first turn.
pub fn Trends.first(&mut self, work: &mut Workspace, mut value: Value) -> Value {
  value = self.origin(work, value);
  if work.is_outside(self.id, value) { return value; }
  if self.trends[value].first != NO_VALUE { return self.trends[value].first; }
  var instruction = work.function.values[value];
  if instruction.op is Op.Parameter { return work.function.argument_for(self.entrance, value); }
  instruction.first = self.first(work, instruction.first);
  instruction.second = self.first(work, instruction.second);
  instruction.third = self.first(work, instruction.third);
  self.trends[value].first = work.function.values.add(instruction);
  work.function.push(self.trends[value].first);
  self.trends[value].first
}

/// Computes what each turn adds to it.
pub fn Trends.rate(&mut self, work: &mut Workspace, mut value: Value) -> Value {
  value = self.origin(work, value);
  let instruction = work.function.values[value];
  if self.slope(work, value) is Some(slope) {
    return work.function.add_constant(instruction.ty, slope);
  }
  if self.trends[value].rate != NO_VALUE { return self.trends[value].rate; }
  let rate = if instruction.op is Op.Binary(operator) {
    let is_sum = operator is Binary.Add | Binary.Subtract;
    let left = self.factor(work, instruction.first, is_sum);
    let right = self.factor(work, instruction.second, is_sum);
    work.function.emit_binary(operator, left, right, self.site)
  } else {
    let negated = self.rate(work, instruction.first);
    work.function.emit_unary(Unary.Negate, instruction.ty, negated, self.site)
  };
  self.trends[value].rate = rate;
  rate
}

/// What an operand gives to the rate of a sum, or else of a product.
fn Trends.factor(&mut self, work: &mut Workspace, operand: Value, is_sum: Bool) -> Value {
  let is_scale = !is_sum && self.motion(work, operand) is Motion.Fixed;
  if is_scale { self.first(work, operand) } else { self.rate(work, operand) }
}

/// Computes what it will be on the turn with the `I64` number `turn`, of which the first is 0.
pub fn Trends.at(&mut self, work: &mut Workspace, value: Value, mut turn: Value) -> Value {
  let first = self.first(work, value);
  if self.motion(work, value) is Motion.Fixed { return first; }
  let rate = self.rate(work, value);
  let function = &mut work.function;
  if function.type_of(value) == Type.I32 {
    turn = function.emit_unary(Unary.Truncate, Type.I32, turn, self.site);
  }
  let change = function.emit_binary(Binary.Multiply, turn, rate, self.site);
  function.emit_binary(Binary.Add, first, change, self.site)
}
