// Frees a slot for splitting when only cold calls need its address, by lending them a copy.
//
//   call slow_path, slot0      =>      copy slot1, slot0;  call slow_path, slot1;  copy slot0, slot1
module selfhost.opt.memory.lend_slots

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Site;
use selfhost.ir.instruction.SlotId;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Value;
use selfhost.opt.calls.callees.Callees;
use selfhost.opt.workspace.Workspace;
use selfhost.support.table.Table;

const MAX_SIZE: Int = 48;
const MAX_LOANS: Int32 = 8;

/// How a slot is used. It is blocked if it could not be split even with the loans.
type Usage = { loans: Int32; accesses: Int32; is_blocked: Bool; }

pub type SlotLender = { usages: Table[SlotId, Usage]; }

/// Needs coldness.
pub fn SlotLender.run(&mut self, work: &mut Workspace, callees: &Callees) -> Bool {
  let function = &mut work.function;
  let slot_count = function.slots.len();
  if slot_count == 0 { return false; }
  self.usages.refill(function.slots.len(), Usage{ loans: 0, accesses: 0, is_blocked: false });
  for block in function.layout {
    for value in function.body(block) { self.survey(function, callees, block, value); }
  }
  for index in 0..function.layout.len() {
    let block = function.layout[index];
    if function.blocks[block].is_cold { self.rewrite(function, block); }
  }
  function.slots.len() > slot_count
}

fn slot_at(function: &Function, value: Value) -> Option[SlotId] {
  if function.values[value].op is Op.SlotAddress(slot) { Some(slot) } else { None }
}

fn SlotLender.block(&mut self, function: &Function, value: Value) {
  if slot_at(function, value) is Some(slot) { self.usages[slot].is_blocked = true; }
}

/// Any use of the address but the plainest blocks the slot, so that the callee has no other way in.
fn SlotLender.survey(
  &mut self,
  function: &Function,
  callees: &Callees,
  block: BlockId,
  value: Value,
) {
  let instruction = &function.values[value];
  let arguments = function.operands.slice(instruction.op.arguments());
  match instruction.op {
    Op.Load(access) | Op.Store(access) if !access.is_volatile => {
      if slot_at(function, instruction.first) is Some(slot) { self.usages[slot].accesses += 1; }
      self.block(function, instruction.second);
    }
    Op.CopyMemory(false) | Op.FillMemory(false) | Op.SlotStart | Op.SlotEnd => {}
    Op.Call(_)
      if function.blocks[block].is_cold
        && function.as_symbol(instruction.first) is Some(callee) => {
      for index in 0..arguments.len() {
        if slot_at(function, arguments[index]) is Some(slot) {
          let usage = &mut self.usages[slot];
          usage.loans += 1;
          if callees.summaries[callee].effects.captures(index)
            || is_repeated(function, arguments, index)
          {
            usage.is_blocked = true;
          }
        }
      }
    }
    _ => {
      self.block(function, instruction.first);
      self.block(function, instruction.second);
      self.block(function, instruction.third);
      for argument in arguments { self.block(function, argument); }
      if !instruction.op.is_terminator() { return; }
      for edge in function.edges_of(block) {
        for argument in function.operands.slice(function.edges[edge].arguments) {
          self.block(function, argument);
        }
      }
    }
  }
}

fn is_repeated(function: &Function, arguments: Slice[Value], index: Int) -> Bool {
  for earlier in arguments.slice(0, index) {
    if slot_at(function, earlier) == slot_at(function, arguments[index]) { return true; }
  }
  false
}

fn SlotLender.is_lent(&self, function: &Function, slot: SlotId) -> Bool {
  let usage = self.usages[slot];
  !usage.is_blocked
    && usage.loans <= MAX_LOANS.min(usage.accesses)
    && function.slots[slot].size <= MAX_SIZE
}

fn SlotLender.rewrite(&self, function: &mut Function, block: BlockId) {
  let body = function.blocks[block].body;
  let start = function.schedule_end();
  // Each slot and its stand-in, to be copied back after the call's outputs.
  var loans = Vec[(Value, Value)].new();
  for index in 0..body.len() {
    let value = function.schedule.at(body, index);
    let instruction = function.values[value];
    if !(instruction.op is Op.Output(_)) {
      while let Some((address, stand_in)) = loans.pop() {
        copy_slot(function, address, stand_in, instruction.site);
      }
    }
    if instruction.op is Op.Call(arguments) {
      for number in 0..arguments.len() {
        let address = function.operands.at(arguments, number);
        if slot_at(function, address) is Some(slot) && self.is_lent(function, slot) {
          let room = function.slots.add(function.slots[slot]);
          let stand_in = function.add_leaf(Op.SlotAddress(room), Type.I64);
          copy_slot(function, stand_in, address, instruction.site);
          function.operands.set(arguments, number, stand_in);
          loans.push((address, stand_in));
        }
      }
    }
    function.push(value);
  }
  function.set_body(block, start);
}

fn copy_slot(function: &mut Function, to: Value, from: Value, site: Site) {
  let size = function.add_constant(Type.I64, function.slots[slot_at(function, to).unwrap()].size);
  let copy = function.emit(Op.CopyMemory(false), Type.Void, to, from, site);
  function.values[copy].third = size;
}
