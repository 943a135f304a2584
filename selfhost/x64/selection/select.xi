// Chooses x86 instructions for a function of the IR.
//
// It walks backwards, so that every use of a value is seen before its definition. A use either
// asks for the value's register or does the value's work itself, as an address does an addition.
// A pure instruction whose register nobody has asked for is then simply passed over:
//
//   v3 = shift_left v2, 3     (passed over)
//   v4 = add v1, v3           (passed over)
//   v5 = load v4              mov v5, [v1 + v2*8]
module selfhost.x64.selection.select

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Value;
use selfhost.ir.program.Program;
use selfhost.support.pool.Run;
use selfhost.x64.encoding.encoder.fits_32_bits;
use selfhost.x64.encoding.register.RAX;
use selfhost.x64.encoding.register.RDX;
use selfhost.x64.machine.Address;
use selfhost.x64.machine.Area;
use selfhost.x64.machine.Extent;
use selfhost.x64.machine.LEAST_TABLE;
use selfhost.x64.machine.Machine;
use selfhost.x64.machine.MachineBlock;
use selfhost.x64.machine.MachineEdge;
use selfhost.x64.machine.Move;
use selfhost.x64.machine.NO_VIRTUAL;
use selfhost.x64.machine.Operand;
use selfhost.x64.machine.Role;
use selfhost.x64.machine.UNCONSTRAINED;
use selfhost.x64.machine.Virtual;
use selfhost.x64.mnemonic.Mnemonic;
use selfhost.x64.selection.arithmetic;
use selfhost.x64.selection.assembly;
use selfhost.x64.selection.calls;
use selfhost.x64.selection.conditions;
use selfhost.x64.selection.memory;
use selfhost.x64.selection.selector.Fact;
use selfhost.x64.selection.selector.Facts;
use selfhost.x64.selection.selector.Selector;
use selfhost.x64.selection.vectors;
use selfhost.x64.settings.Settings;

pub fn select_instructions(
  function: &Function,
  program: &Program,
  settings: &Settings,
  facts: &mut Facts,
  machine: &mut Machine,
) {
  machine.clear();
  gather_facts(function, facts);
  for id in function.layout {
    machine.blocks.push(MachineBlock.new(
      function.blocks[id].loop_depth,
      function.blocks[id].is_cold,
    ));
  }
  var selector = Selector{
    function,
    program,
    settings,
    machine,
    facts,
    origin: NO_VALUE,
    position: 0,
    block: 0,
  };
  var number = function.layout.len();
  while number > 0 {
    number -= 1;
    selector.select_block(number);
  }
  selector.turn_forwards();
}

fn gather_facts(function: &Function, facts: &mut Facts) {
  facts.values.refill(function.values.len(), Fact{
    held: NO_VIRTUAL,
    uses: 0,
    epoch: 0,
    block: 0,
    is_removable: true,
  });
  facts.block_numbers.refill(function.blocks.len(), 0);
  var epoch: Int32 = 0;
  var number: Int32 = 0;
  for block in function.layout {
    facts.block_numbers[block] = number;
    for parameter in function.parameters(block) { facts.values[parameter].block = number; }
    for value in function.body(block) {
      let instruction = &function.values[value];
      facts.values[value].block = number;
      facts.values[value].epoch = epoch;
      facts.values[instruction.first].uses += 1;
      facts.values[instruction.second].uses += 1;
      facts.values[instruction.third].uses += 1;
      if !instruction.op.is_removable() {
        facts.values[value].is_removable = false;
        epoch += 1;
        count_uses(function.operands.slice(instruction.op.arguments()), facts);
      }
    }
    for edge in function.edges_of(block) {
      count_uses(function.operands.slice(function.edges[edge].arguments), facts);
    }
    number += 1;
  }
}

fn count_uses(values: Slice[Value], facts: &mut Facts) {
  for value in values { facts.values[value].uses += 1; }
}

/// Adds the block's instructions, last first.
fn Selector.select_block(&mut self, number: Int) {
  let id = self.function.layout[number];
  let body = self.function.blocks[id].body;
  self.block = number as Int32;
  self.machine.blocks[number].start = self.machine.instructions.len() as Int32;
  self.select_edges(id);
  self.position = (body.start + body.count) as Int;
  while self.position > body.start as Int {
    self.position -= 1;
    self.origin = self.function.schedule.items[self.position];
    if self.is_unwanted(self.origin) { continue; }
    let start = self.machine.instructions.len();
    self.select(self.origin);
    self.reverse_from(start);
  }
  if number == 0 {
    self.origin = NO_VALUE;
    let start = self.machine.instructions.len();
    self.select_entry();
    self.reverse_from(start);
  } else {
    self.select_parameters(self.function.blocks[id].parameters);
  }
  self.machine.blocks[number].end = self.machine.instructions.len() as Int32;
}

fn Selector.reverse_from(&mut self, start: Int) {
  let end = self.machine.instructions.len();
  if end - start > 1 { self.machine.instructions.slice_mut(start, end).reverse(); }
}

fn Selector.turn_forwards(&mut self) {
  self.reverse_from(0);
  let count = self.machine.instructions.len() as Int32;
  for block in &mut self.machine.blocks {
    let start = count - block.end;
    block.end = count - block.start;
    block.start = start;
  }
}

fn Selector.is_used(&self, value: Value) -> Bool { self.facts.values[value].uses > 0 }

fn Selector.select_parameters(&mut self, parameters: Run[Value]) {
  var run = Run[Operand]{ start: self.machine.parameters.items.len() as Int32, count: 0 };
  for index in 0..parameters.len() {
    let parameter = self.function.schedule.at(parameters, index);
    if !self.is_used(parameter) { continue; }
    let held = self.held(parameter);
    self.machine.lives[held].extent = Extent.Global;
    self.machine.parameters.items.push(held.operand());
    run.count += 1;
  }
  self.machine.blocks[self.block].parameters = run;
}

fn Selector.select_edges(&mut self, block: BlockId) {
  let edges = self.function.edges_of(block);
  let start = self.machine.edges.items.len() as Int32;
  self.machine.blocks[self.block].edges = Run[MachineEdge]{ start, count: edges.len() as Int32 };
  for id in edges {
    let edge = self.function.edges[id];
    var arguments = Run[Virtual]{ start: self.machine.arguments.items.len() as Int32, count: 0 };
    for index in 0..edge.arguments.len() {
      if !self.is_used(self.function.parameters(edge.target)[index]) { continue; }
      let argument = self.held(self.function.operands.at(edge.arguments, index));
      self.machine.arguments.items.push(argument);
      arguments.count += 1;
    }
    let target = self.facts.block_numbers[edge.target];
    self.machine.blocks[target].predecessor_count += 1;
    self.machine.edges.items.push(MachineEdge{ target, arguments, moves: Run[Move].empty() });
  }
}

fn Selector.is_unwanted(&self, value: Value) -> Bool {
  let fact = &self.facts.values[value];
  fact.is_removable && !(fact.held.exists() && self.machine.lives[fact.held].is_computed())
}

#[inline]
fn Selector.select(&mut self, value: Value) {
  let result = self.facts.values[value].held;
  let op = self.op(value);

  let instruction = &self.function.values[value];
  let (first, second, third) = (instruction.first, instruction.second, instruction.third);
  let ty = instruction.ty;
  match op {
    Op.Undefined | Op.Constant(_) | Op.SlotAddress(_) | Op.SymbolAddress(_) | Op.TableAddress(_)
    | Op.Parameter | Op.Output(_) | Op.SlotStart | Op.SlotEnd => {}
    Op.Unary(operator) => self.select_unary(operator, ty, result, first),
    Op.Binary(operator) => self.select_binary(operator, ty, result, first, second),
    Op.Compare(_) | Op.Overflows(_) => self.select_truth(value, result),
    Op.Select => self.select_choice(result, first, second, third),
    Op.Lanes(operator, _) if ty == Type.Pair => self.select_pair(operator, result, value),
    Op.Load(access) if access.format is Format.Pair => {
      self.compute(Mnemonic.MoveUnaligned, 16, result, self.address(first, access.offset));
    }
    Op.Store(access) if access.format is Format.Pair => {
      self.write(Mnemonic.MoveUnaligned, 16, self.address(first, access.offset), self.held(second));
    }
    Op.Lanes(operator, _) => self.select_lanes(operator, result, value),
    Op.ConvertLanes(from, to, _) => self.select_conversion(from, to, result, first),
    Op.EndVectors => { self.control(Role.Lanes); }
    Op.Load(access) if access.format.is_vector() => self.select_vector_load(access, value),
    Op.Store(access) if access.format.is_vector() => self.select_vector_store(access, value),
    Op.ThreadAddress(symbol) => self.select_thread_address(symbol, result),
    Op.ReturnSlot => self.compute(Mnemonic.LoadAddress, 8, result, Address.of(Area.Incoming, -8)),
    Op.Load(access) =>
      self.load(access.format, self.held(value), self.address(first, access.offset)),
    Op.Store(access) => self.select_store(access, first, second),
    Op.CopyMemory(_) => self.select_copy(self.settings.memcpy, first, second, third),
    Op.MoveMemory(_) => self.select_copy(self.settings.memmove, first, second, third),
    Op.FillMemory(_) => self.select_fill(first, second, third),
    Op.Atomic(operator) => self.select_atomic(operator, value),
    Op.DivideVolatile => self.divide(Binary.DivideUnsigned, 8, result, first, second),
    Op.Call(arguments) => self.select_call(first, arguments),
    Op.CallC(signature, arguments) => self.select_c_call(first, signature, arguments),
    Op.CallConfined(arguments) => self.select_confined_call(first, second, arguments),
    Op.SystemCall(arguments) => self.select_system_call(arguments),
    Op.Assembly(assembly, arguments) => self.select_assembly(assembly, arguments),
    Op.Jump => { self.control(Role.Jump); }
    Op.Branch => {
      let flag = self.test(first);
      self.control(Role.Branch).flag = flag;
    }
    Op.Switch(cases) => self.select_switch(first, cases),
    Op.Return(results) => self.select_return(results),
    Op.Unreachable => { self.control(Role.Unreachable); }
  }
}

/// A jump table needs rax and rdx, and a comparison with a wide case needs rax.
fn Selector.select_switch(&mut self, subject: Value, cases: Run[Int]) {
  let is_simple =
    cases.len() < LEAST_TABLE && self.function.cases.slice(cases).all(|case| fits_32_bits(case));
  let mark = self.binding_mark();
  let scratch = RAX.set().with(RDX.set());
  let constraint = if is_simple { UNCONSTRAINED } else { self.constrain(mark, mark, scratch) };
  // An index of 64 bits can go into an address as it is.
  let is_index = !is_simple
    && self.is_zero_extended(subject)
    && self.function.cases.slice(cases).all(|case| case >= 0);
  let size = if is_index { 8 } else { self.type_of(subject).size() };
  let none = Address.of(Area.Result, 0);
  self.add(Role.Switch, Mnemonic.Jump, size, NO_VIRTUAL, self.held(subject), none).constraint =
    constraint;
}
