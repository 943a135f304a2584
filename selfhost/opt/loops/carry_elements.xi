// Hands the element that one turn of a loop stores to the next turn in a register, when that turn
// would load it again. Prefix sums and tables of dynamic programming wait on that load.
//
//   for j in 1..n { row[j] = row[j - 1] + x[j]; }
//     =>   var last = row[0];  for j in 1..n { last += x[j]; row[j] = last; }
module selfhost.opt.loops.carry_elements

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Edge;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.opt.loops.loop_shape.Counted;
use selfhost.opt.workspace.Workspace;
use selfhost.support.pool.Run;

pub fn carry_elements(work: &mut Workspace) -> Bool {
  var changed = false;
  var is_prepared = false;
  for id in work.loops.ids() {
    let header = work.loops[id].header;
    if work.loops.blocks(id).len() > 1 { continue; }
    if only_store(&work.function, header) is Some(store) {
      if !is_prepared { work.find_homes(); }
      is_prepared = true;
      if work.as_counted(id) is Some(counted) && find_load(work, counted, store) is Some(load) {
        carry(work, counted, load, store);
        changed = true;
      }
    }
  }
  if changed {
    work.refresh();
    work.resolve();
  }
  changed
}

/// The block's one effect, if that is a plain store of a whole register.
fn only_store(function: &Function, block: BlockId) -> Option[Value] {
  var found: Option[Value] = None;
  for value in function.body(block) {
    match function.values[value].op {
      Op.Store(access) if found is None && !access.is_volatile && access.format.size() >= 4 => {
        found = Some(value);
      }
      op => if !op.is_removable() && !op.is_terminator() { return None; },
    }
  }
  found
}

/// A load before `store` of what the store wrote a turn earlier. Both are at `fixed + (counter <<
/// n)`.
fn find_load(work: &Workspace, counted: Counted, store: Value) -> Option[Value] {
  let function = &work.function;
  let place = function.place_of(store);
  let sum = &function.values[place.base];
  let scaled = &function.values[sum.second];
  let is_indexed = sum.op is Op.Binary(Binary.Add)
    && work.is_outside(counted.id, sum.first)
    && scaled.op is Op.Binary(Binary.ShiftLeft)
    && scaled.first == counted.counter;
  if !is_indexed { return None; }
  let stride = function.as_constant(counted.step)? << function.as_constant(scaled.second)?;
  for value in function.body(counted.header) {
    if value == store { break; }
    if function.values[value].op is Op.Load(access)
      && function.values[value].first == place.base
      && access.format == place.access.format
      && access.offset as Int == place.access.offset as Int - stride
    {
      return Some(value);
    }
  }
  None
}

fn carry(work: &mut Workspace, counted: Counted, load: Value, store: Value) {
  let function = &mut work.function;
  let original = function.values[load];
  let sum = function.values[original.first];
  let scale = function.values[sum.second].second;
  let preheader = function.add_block();
  let start = function.schedule_end();
  let counter = function.argument_for(counted.entrance, counted.counter);
  let distance = function.emit_binary(Binary.ShiftLeft, counter, scale, original.site);
  let address = function.emit_binary(Binary.Add, sum.first, distance, original.site);
  let first = function.emit(original.op, original.ty, address, NO_VALUE, original.site);
  function.end_with_jump(preheader, start, function.edges[counted.entrance], original.site);
  function.edges[counted.entrance] = Edge{ target: preheader, arguments: Run[Value].empty() };
  let variable = work.variables.declare(original.ty);
  work.variables.set(preheader, variable, first);
  let previous = work.variables.get(function, counted.header, variable);
  work.variables.set(counted.header, variable, function.values[store].second);
  work.replace(load, previous);
}
