// Copies the reachable part of one function into another. Inlining does this to a callee, and
// copying into an empty function leaves behind whatever the passes have discarded.
module selfhost.opt.calls.transplant

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Function;
use selfhost.ir.function.NO_BLOCK;
use selfhost.ir.instruction.InliningId;
use selfhost.ir.instruction.NOT_INLINED;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.SlotId;
use selfhost.ir.instruction.Value;
use selfhost.support.pool.Run;
use selfhost.support.table.Table;

pub type Transplanter = {
  /// The copy of each value, block, slot and inlined call of the source.
  values: Table[Value, Value];
  blocks: Table[BlockId, BlockId];
  slots: Table[SlotId, SlotId];
  inlinings: Table[InliningId, InliningId];
  /// The inlined call that the copy comes through.
  inlining: InliningId;
}

const NO_SLOT: SlotId = SlotId{ index: -1 };

/// Makes `target` a copy of `source` with nothing in it that is unused.
pub fn Transplanter.copy(&mut self, source: &Function, target: &mut Function) {
  target.clear();
  target.copy_heading(source);
  self.transplant(source, target, NOT_INLINED);
  for block in source.layout { target.layout.push(self.blocks[block]); }
}

/// The copies of the blocks have consecutive ids, in the order of the source's layout.
pub fn Transplanter.transplant(
  &mut self,
  source: &Function,
  target: &mut Function,
  inlining: InliningId,
) {
  self.values.refill(source.values.len(), NO_VALUE);
  self.blocks.refill(source.blocks.len(), NO_BLOCK);
  self.slots.refill(source.slots.len(), NO_SLOT);
  self.inlinings.refill(source.inlinings.len(), NOT_INLINED);
  self.inlining = inlining;
  for block in source.layout { self.blocks[block] = target.add_block(); }
  for block in source.layout { self.copy_block(source, target, block); }
}

/// An inlined call is copied when the first instruction that came through it is.
fn Transplanter.inlining_copy(
  &mut self,
  source: &Function,
  target: &mut Function,
  id: InliningId,
) -> InliningId {
  if self.inlinings[id] == NOT_INLINED {
    var call = source.inlinings[id];
    call.site.inlining = self.outer_copy(source, target, call.site.inlining);
    self.inlinings[id] = target.inlinings.add(call);
  }
  self.inlinings[id]
}

#[inline]
fn Transplanter.outer_copy(
  &mut self,
  source: &Function,
  target: &mut Function,
  id: InliningId,
) -> InliningId {
  if id == NOT_INLINED { self.inlining } else { self.inlining_copy(source, target, id) }
}

fn Transplanter.copy_block(&mut self, source: &Function, target: &mut Function, block: BlockId) {
  let copy = self.blocks[block];
  var start = target.schedule_end();
  for parameter in source.parameters(block) {
    self.values[parameter] = target.add_leaf(Op.Parameter, source.type_of(parameter));
    target.push(self.values[parameter]);
  }
  target.blocks[copy].parameters = target.pushed_since(start);
  target.blocks[copy].is_unlikely = source.blocks[block].is_unlikely;
  target.blocks[copy].is_cold = source.blocks[block].is_cold;
  target.blocks[copy].is_brief = source.blocks[block].is_brief;
  start = target.schedule_end();
  for value in source.body(block) {
    var instruction = source.values[value];
    instruction.first = self.operand(source, target, instruction.first);
    instruction.second = self.operand(source, target, instruction.second);
    instruction.third = self.operand(source, target, instruction.third);
    instruction.site.inlining = self.outer_copy(source, target, instruction.site.inlining);
    if !instruction.op.is_removable() { instruction.op = self.op(source, target, instruction.op); }
    self.values[value] = target.values.add(instruction);
    target.push(self.values[value]);
  }
  target.set_body(copy, start);
  for id in source.edges_of(block) {
    let edge = source.edges[id];
    let arguments = self.operands(source, target, edge.arguments);
    target.add_edge(copy, self.blocks[edge.target], arguments);
  }
}

/// A value that has no copy yet is floating, and is copied at its first use.
#[inline]
fn Transplanter.operand(
  &mut self,
  source: &Function,
  target: &mut Function,
  value: Value,
) -> Value {
  let copy = self.values[value];
  if copy != NO_VALUE || value == NO_VALUE { copy } else { self.floating(source, target, value) }
}

fn Transplanter.floating(
  &mut self,
  source: &Function,
  target: &mut Function,
  value: Value,
) -> Value {
  var instruction = source.values[value];
  if source.values[value].op is Op.SlotAddress(slot) {
    if self.slots[slot] == NO_SLOT { self.slots[slot] = target.slots.add(source.slots[slot]); }
    instruction.op = Op.SlotAddress(self.slots[slot]);
  }
  if source.values[value].op is Op.TableAddress(words) {
    instruction.op = Op.TableAddress(target.cases.add(source.cases.slice(words)));
  }
  self.values[value] = target.values.add(instruction);
  self.values[value]
}

fn Transplanter.operands(
  &mut self,
  source: &Function,
  target: &mut Function,
  run: Run[Value],
) -> Run[Value] {
  let start = target.operands.items.len() as Int32;
  for value in source.operands.slice(run) {
    let copy = self.operand(source, target, value);
    target.operands.items.push(copy);
  }
  Run[Value]{ start: start, count: run.count }
}

fn Transplanter.op(&mut self, source: &Function, target: &mut Function, op: Op) -> Op {
  let arguments = self.operands(source, target, op.arguments());
  match op {
    Op.CallC(id, _) => Op.CallC(target.signatures.add(source.signatures[id].clone()), arguments),
    Op.Assembly(id, _) => {
      Op.Assembly(target.assemblies.add(source.assemblies[id].clone()), arguments)
    }
    Op.Switch(cases) => Op.Switch(target.cases.add(source.cases.slice(cases))),
    _ => op.with_arguments(arguments),
  }
}
