// Selects calls, returns and a function's entry, by binding values to the places that a calling
// convention gives them.
module selfhost.x64.selection.calls

use selfhost.ir.function.ENTRY;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.SignatureId;
use selfhost.ir.instruction.Value;
use selfhost.ir.program.SymbolId;
use selfhost.ir.signature.Convention;
use selfhost.ir.signature.Parameter;
use selfhost.ir.signature.Passing;
use selfhost.object.code.RelocationKind;
use selfhost.support.pool.Run;
use selfhost.x64.convention.ALLOCATABLE;
use selfhost.x64.convention.Passed;
use selfhost.x64.convention.Placer;
use selfhost.x64.convention.ROUTINE_PREFIX;
use selfhost.x64.convention.Rules;
use selfhost.x64.convention.SYSTEM_CALL;
use selfhost.x64.convention.SYSTEM_V;
use selfhost.x64.convention.XIOM;
use selfhost.x64.convention.rules_of;
use selfhost.x64.encoding.register.NO_REGISTERS;
use selfhost.x64.encoding.register.R11;
use selfhost.x64.encoding.register.RAX;
use selfhost.x64.encoding.register.RBX;
use selfhost.x64.encoding.register.Register;
use selfhost.x64.machine.Address;
use selfhost.x64.machine.Area;
use selfhost.x64.machine.Class;
use selfhost.x64.machine.Location;
use selfhost.x64.machine.NO_VIRTUAL;
use selfhost.x64.machine.Role;
use selfhost.x64.machine.Virtual;
use selfhost.x64.mnemonic.Mnemonic;
use selfhost.x64.selection.arithmetic;
use selfhost.x64.selection.memory;
use selfhost.x64.selection.selector.Selector;

/// Where a confined call has its checkpoint. It keeps no register, so any will do.
pub const CHECKPOINT: Register = RBX;

pub fn Selector.argument(&self, arguments: Run[Value], index: Int) -> Value {
  self.function.operands.at(arguments, index)
}

/// Result number `index` of the call that is being selected, or `NO_VALUE`.
pub fn Selector.output(&self, index: Int) -> Value {
  let value = self.function.schedule.items[self.position + 1 + index];
  if self.op(value) is Op.Output(_) { value } else { NO_VALUE }
}

fn Selector.pass(&mut self, value: Virtual, placer: &mut Placer) -> Passed {
  let passed = placer.argument(self.machine.lives[value].class != Class.General);
  match passed {
    Passed.InRegister(register) => self.bind(value, Location.Register(register)),
    Passed.OnStack(offset) => self.bind(value, Location.Outgoing(offset)),
  }
  passed
}

fn Selector.pass_all(&mut self, arguments: Run[Value], rules: Rules) -> Placer {
  var placer = Placer.new(rules);
  for index in 0..arguments.len() {
    self.pass(self.held(self.argument(arguments, index)), &mut placer);
  }
  placer
}

/// Binds the outputs that are used.
fn Selector.receive_all(&mut self, rules: Rules) {
  var placer = Placer.new(rules);
  var index = 0;
  while self.output(index) != NO_VALUE {
    let output = self.output(index);
    let register = placer.result(self.type_of(output).is_float());
    let held = self.facts.values[output].held;
    if held.exists() { self.bind(held, Location.Register(register)); }
    index += 1;
  }
}

/// What to call: a symbol, or else the value of `callee`, which is bound to `register`.
fn Selector.callee(&mut self, callee: Value, register: Register) -> Area {
  if self.op(callee) is Op.SymbolAddress(symbol) {
    return Area.Symbol(symbol, self.relocation_for(symbol));
  }
  self.bind(self.held(callee), Location.Register(register));
  Area.Result
}

fn Selector.add_call(
  &mut self,
  role: Role,
  callee: Area,
  placer: &Placer,
  inputs: Int,
  outputs: Int,
) {
  let kept = if role == Role.ConfinedCall { NO_REGISTERS } else { placer.rules.preserved };
  let constraint = self.constrain(inputs, outputs, ALLOCATABLE.without(kept));
  self.add(role, Mnemonic.Call, 8, NO_VIRTUAL, NO_VIRTUAL, Address.of(callee, 0)).constraint =
    constraint;
  self.machine.has_call = true;
  self.machine.outgoing_size = self.machine.outgoing_size.max(placer.stack_size);
}

pub fn Selector.select_call(&mut self, callee: Value, arguments: Run[Value]) {
  let inputs = self.binding_mark();
  let placer = self.pass_all(arguments, XIOM);
  self.finish_call(Role.Call, callee, &placer, inputs);
}

pub fn Selector.select_confined_call(
  &mut self,
  body: Value,
  checkpoint: Value,
  arguments: Run[Value],
) {
  let inputs = self.binding_mark();
  let placer = self.pass_all(arguments, XIOM);
  self.bind(self.held(checkpoint), Location.Register(CHECKPOINT));
  self.finish_call(Role.ConfinedCall, body, &placer, inputs);
}

fn Selector.finish_call(&mut self, role: Role, callee: Value, placer: &Placer, inputs: Int) {
  let area = self.callee(callee, RAX);
  let outputs = self.binding_mark();
  self.receive_all(XIOM);
  self.add_call(role, area, placer, inputs, outputs);
}

pub fn Selector.select_system_call(&mut self, arguments: Run[Value]) {
  let inputs = self.binding_mark();
  self.pass_all(arguments, SYSTEM_CALL);
  let outputs = self.binding_mark();
  self.receive_all(SYSTEM_CALL);
  let constraint = self.constrain(inputs, outputs, ALLOCATABLE.without(SYSTEM_CALL.preserved));
  let instruction = self.control(Role.Plain);
  instruction.mnemonic = Mnemonic.SystemCall;
  instruction.constraint = constraint;
}

/// Calls a C function that takes only integers, and ignores its result.
pub fn Selector.call_library(&mut self, routine: SymbolId, arguments: Slice[Virtual]) {
  let inputs = self.binding_mark();
  var placer = Placer.new(rules_of(Convention.C, self.settings.target));
  for argument in arguments { self.pass(argument, &mut placer); }
  let callee = Area.Symbol(routine, RelocationKind.AddressSlot);
  self.add_call(Role.Call, callee, &placer, inputs, self.binding_mark());
}

/// Calls a System V function that takes nothing.
pub fn Selector.call_for_address(&mut self, routine: SymbolId, result: Virtual) {
  let mark = self.binding_mark();
  self.bind(result, Location.Register(RAX));
  let callee = Area.Symbol(routine, RelocationKind.Distance);
  self.add_call(Role.Call, callee, &Placer.new(SYSTEM_V), mark, mark);
}

pub fn Selector.select_c_call(&mut self, callee: Value, id: SignatureId, arguments: Run[Value]) {
  let is_routine = self.op(callee) is Op.SymbolAddress(symbol)
    && self.program.symbols[symbol].name.starts_with(ROUTINE_PREFIX);
  let rules = if is_routine { SYSTEM_V } else { rules_of(Convention.C, self.settings.target) };
  let is_variadic = self.function.signatures[id].is_variadic;
  self.copy_structs(id, arguments, rules);
  let inputs = self.binding_mark();
  var placer = Placer.new(rules);
  for index in 0..arguments.len() {
    let argument = self.argument(arguments, index);
    if self.function.signatures[id].parameters[index].passing is Passing.OnStack(size, align) {
      placer.stack_room(size, align);
      continue;
    }
    let passed = self.pass(self.held(argument), &mut placer);
    // A variadic function of Windows looks for a float in the general register, whatever the
    // declaration says.
    if index > 0
      && rules.is_positional
      && passed is Passed.InRegister(register)
      && register.is_vector()
    {
      let bits = self.temporary(Class.General);
      self.cast_bits(self.type_of(argument).size(), bits, self.held(argument));
      self.bind(bits, Location.Register(placer.skipped()));
    }
  }
  // System V asks for the number of vector registers in use. It is given even when the declaration
  // has no `...`, since programs declare `printf` with the arguments that they happen to pass.
  if !rules.is_positional && (is_variadic || placer.vectors > 0) {
    let count = placer.vectors.min(rules.vector_argument_count);
    self.bind(self.constant(Class.General, count), Location.Register(RAX));
  }
  let area = self.callee(callee, R11);
  let outputs = self.binding_mark();
  var results = Placer.new(rules);
  for index in 0..self.function.signatures[id].results.len() {
    let format = self.function.signatures[id].results[index];
    self.receive_from_c(self.output(index), format, results.result(format.ty().is_float()));
  }
  self.add_call(Role.Call, area, &placer, inputs, outputs);
  for index in 0..self.function.signatures[id].results.len() {
    let format = self.function.signatures[id].results[index];
    self.extend_from_c(self.output(index), format, outputs + index);
  }
}

/// Copies the structs that go on the stack. A long copy is itself a call, so this comes first.
fn Selector.copy_structs(&mut self, id: SignatureId, arguments: Run[Value], rules: Rules) {
  var placer = Placer.new(rules);
  for index in 0..arguments.len() {
    let parameter = self.function.signatures[id].parameters[index];
    if parameter.passing is Passing.OnStack(size, align) {
      let place = Address.of(Area.Outgoing, placer.stack_room(size, align));
      self.copy(place, self.argument(arguments, index), size);
    } else {
      placer.argument(parameter.format.ty().is_float());
    }
  }
}

/// C leaves the upper bits of a narrow integer unknown, so one arrives in a temporary.
fn Selector.receive_from_c(&mut self, value: Value, format: Format, register: Register) {
  let held = if format.size() < 4 { self.temporary(Class.General) } else { self.held(value) };
  self.bind(held, Location.Register(register));
}

fn Selector.extend_from_c(&mut self, value: Value, format: Format, binding: Int) {
  if format.size() >= 4 { return; }
  self.load(format, self.held(value), Address.direct(self.machine.bindings.items[binding].value));
}

fn Selector.own_rules(&self) -> Rules {
  rules_of(self.function.signature.convention, self.settings.target)
}

pub fn Selector.select_return(&mut self, results: Run[Value]) {
  let inputs = self.binding_mark();
  var placer = Placer.new(self.own_rules());
  if self.function.signature.parameters.first() is Some(first)
    && first.passing == Passing.ResultAddress
  {
    self.bind(self.held(self.function.parameters(ENTRY)[0]), Location.Register(RAX));
  }
  for index in 0..results.len() {
    let value = self.argument(results, index);
    self.bind(self.held(value), Location.Register(placer.result(self.type_of(value).is_float())));
  }
  let constraint = self.constrain(inputs, self.binding_mark(), NO_REGISTERS);
  self.control(Role.Return).constraint = constraint;
}

/// Binds the parameters that come in registers, and then fetches the others.
pub fn Selector.select_entry(&mut self) {
  let entry = self.machine.instructions.len();
  self.control(Role.Entry);
  let outputs = self.binding_mark();
  var placer = Placer.new(self.own_rules());
  for index in 0..self.function.signature.parameters.len() {
    let parameter = self.function.signature.parameters[index];
    self.take_parameter(self.function.parameters(ENTRY)[index], parameter, &mut placer);
  }
  self.machine.instructions[entry].constraint = self.constrain(outputs, outputs, NO_REGISTERS);
}

fn Selector.take_parameter(&mut self, value: Value, parameter: Parameter, placer: &mut Placer) {
  let held = self.facts.values[value].held;
  if parameter.passing is Passing.OnStack(size, align) {
    let place = Address.of(Area.Incoming, placer.stack_room(size, align));
    if held.exists() { self.compute(Mnemonic.LoadAddress, 8, held, place); }
    return;
  }
  let passed = placer.argument(parameter.format.ty().is_float());
  if !held.exists() { return; }
  let is_from_c = self.function.signature.convention == Convention.C;
  match passed {
    Passed.OnStack(offset) => {
      let format = if is_from_c { parameter.format } else { parameter.format.ty().format() };
      self.load(format, held, Address.of(Area.Incoming, offset));
    }
    Passed.InRegister(register) if is_from_c => {
      self.receive_from_c(value, parameter.format, register);
      self.extend_from_c(value, parameter.format, self.binding_mark() - 1);
    }
    Passed.InRegister(register) => self.bind(held, Location.Register(register)),
  }
}
