// Regroups the addresses in a loop so that all of the part that does not change can be hoisted.
//
//   data + ((row + j) << 3)     =>     (data + (row << 3)) + (j << 3)
//
// The machine then adds the scaled index for nothing. It pays only if `row + j` has no other use,
// so an index that still has a bounds check is left alone.
module selfhost.opt.loops.rebase

use selfhost.ir.function.BlockId;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.ir.loops.LoopId;
use selfhost.opt.workspace.Workspace;

pub fn rebase_addresses(work: &mut Workspace) -> Bool {
  if !work.graph.has_loops { return false; }
  work.find_homes();
  var changed = false;
  for id in work.loops.ids() {
    if !work.loops[id].is_innermost || work.function.is_cold(work.loops[id].header) { continue; }
    for index in 0..work.loops.blocks(id).len() {
      if rebase_block(work, id, work.loops.blocks(id)[index]) { changed = true; }
    }
  }
  changed
}

fn rebase_block(work: &mut Workspace, id: LoopId, block: BlockId) -> Bool {
  let body = work.function.blocks[block].body;
  let start = work.function.schedule_end();
  for index in 0..body.len() {
    let value = work.function.schedule.at(body, index);
    let access = work.function.values[value];
    if access.op is Op.Load(_) | Op.Store(_) && rebased(work, id, access.first) is Some(address) {
      work.function.values[value].first = address;
    }
    work.function.push(value);
  }
  work.function.set_body(block, start);
  work.function.body(block).len() > body.len()
}

/// `value` as a part that is fixed in the loop, and one that is not.
fn split_invariant(work: &Workspace, id: LoopId, value: Value) -> Option[(Value, Value)] {
  let sum = &work.function.values[value];
  match (sum.op, work.is_outside(id, sum.first), work.is_outside(id, sum.second)) {
    (Op.Binary(Binary.Add), true, false) => Some((sum.first, sum.second)),
    (Op.Binary(Binary.Add | Binary.Subtract), false, true) => Some((sum.second, sum.first)),
    _ => None,
  }
}

fn rebased(work: &mut Workspace, id: LoopId, address: Value) -> Option[Value] {
  let sum = work.function.values[address];
  if sum.op != Op.Binary(Binary.Add) { return None; }
  let (base, distance) = split_invariant(work, id, address)?;
  let scaling = work.function.values[distance];
  let is_scaled = scaling.op is Op.Binary(Binary.ShiftLeft | Binary.Multiply)
    && work.function.as_constant(scaling.second) is Some(_);
  let index = if is_scaled { scaling.first } else { distance };
  var (fixed, moving) = split_invariant(work, id, index)?;
  if work.is_compared(id, index) { return None; }
  let function = &mut work.function;
  if function.values[index].op is Op.Binary(Binary.Subtract) {
    fixed = function.emit(Op.Unary(Unary.Negate), Type.I64, fixed, NO_VALUE, sum.site);
  }
  if is_scaled {
    fixed = function.emit(scaling.op, Type.I64, fixed, scaling.second, sum.site);
    moving = function.emit(scaling.op, Type.I64, moving, scaling.second, sum.site);
  }
  let new_base = function.emit_binary(Binary.Add, base, fixed, sum.site);
  Some(function.emit_binary(Binary.Add, new_base, moving, sum.site))
}
