// Makes the float constants of an inner loop before it starts, so that they can stay in registers.
// Left floating, each would be read from memory on every turn.
//
// A constant is written as a cast of its bits, which is why no simplification may follow.
module selfhost.opt.loops.pin_constants

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.opt.workspace.Workspace;

/// Half of the registers.
const MOST_PINNED: Int = 8;

/// The constants of one loop, and the value that stands for each.
type Pins = { constants: Vec[Value]; casts: Vec[Value]; }

pub fn pin_constants(work: &mut Workspace) {
  var pins: Pins;
  for id in work.loops.ids() {
    let blocks = work.loops.blocks(id);
    if !work.loops[id].is_innermost || blocks.any(|block| has_usual_call(&work.function, block)) {
      continue;
    }
    for block in blocks {
      if !work.function.is_cold(block) { pins.visit(&mut work.function, block); }
    }
    work.function.insert_at_end(work.graph.dominator(blocks[0]), &pins.casts);
    pins.constants.clear();
    pins.casts.clear();
  }
}

/// No float register outlasts a call.
fn has_usual_call(function: &Function, block: BlockId) -> Bool {
  !function.is_cold(block) && function.body(block).any(|value| function.values[value].op.is_call())
}

fn Pins.visit(&mut self, function: &mut Function, block: BlockId) {
  for index in 0..function.body(block).len() {
    let value = function.body(block)[index];
    let user = function.values[value];
    if !function.type_of(user.second).is_float() || !user.op.is_pure() { continue; }
    function.values[value] = Instruction{
      first: self.pinned(function, user.first, &user),
      second: self.pinned(function, user.second, &user),
      third: self.pinned(function, user.third, &user),
      ..user
    };
  }
}

fn Pins.pinned(&mut self, function: &mut Function, operand: Value, user: &Instruction) -> Value {
  let ty = function.type_of(operand);
  if self.constants.index_of(&operand) is Some(index) { return self.casts[index]; }
  if function.as_constant(operand) is Some(bits)
    && ty.is_float()
    && self.casts.len() < MOST_PINNED
  {
    let integer = function.add_constant(if ty == Type.F32 { Type.I32 } else { Type.I64 }, bits);
    let op = Op.Unary(Unary.BitCast);
    let cast = function.values.add(Instruction{
      op,
      first: integer,
      second: NO_VALUE,
      third: NO_VALUE,
      site: user.site,
      ty,
    });
    self.constants.push(operand);
    self.casts.push(cast);
    return cast;
  }
  operand
}
