// Calls to C, and the functions through which C calls XIOM.
module selfhost.lower.foreign

use selfhost.check.program.InstanceKind;
use selfhost.flow.debts.parts.WHOLLY;
use selfhost.flow.facts.Dispatch;
use selfhost.flow.shown.Credit;
use selfhost.ir.instruction.ANY_CLASS;
use selfhost.ir.instruction.Access;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Value;
use selfhost.ir.program.SymbolId;
use selfhost.ir.signature.Convention;
use selfhost.ir.signature.Parameter;
use selfhost.ir.signature.Signature;
use selfhost.lower.c_abi.Crossing;
use selfhost.lower.c_abi.formats_of;
use selfhost.lower.closures.UNCOUNTED;
use selfhost.lower.closures;
use selfhost.lower.debts;
use selfhost.lower.emitter.Emitter;
use selfhost.lower.locations.Aliasing;
use selfhost.lower.locations.Location;
use selfhost.lower.locations.Parts;
use selfhost.source.files.Origin;
use selfhost.source.span.NOWHERE;
use selfhost.types.hooks.Hook;
use selfhost.types.types.INT;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;

/// One argument of a C call, which the call itself does not drop.
pub type Argument = { value: Parts; type_id: TypeId; }

pub fn Emitter.call_c(
  &mut self,
  callee: Value,
  arguments: Slice[Argument],
  result: TypeId,
  is_variadic: Bool,
) -> Parts {
  var parameters = Vec[TypeId].new();
  for argument in arguments { parameters.push(argument.type_id); }
  var prototype = self.prototype(&parameters, result);
  prototype.signature.is_variadic = is_variadic;
  var scalars = Vec[Value].new();
  var texts = Vec[Location].new();
  if prototype.result is Crossing.InMemory {
    scalars.push(self.address_of(self.temporary(result)));
  }
  for index in 0..arguments.len() {
    var argument = arguments[index];
    if prototype.parameters[index] is Crossing.Text {
      argument.value = self.terminated(argument.value);
      texts.push(self.in_memory(argument.value, argument.type_id));
    }
    let converted = self.to_c(prototype.parameters[index], argument);
    scalars.extend(converted.values.slice(0, converted.len()));
  }
  let outputs = self.builder.call_c(callee, &prototype.signature, &scalars);
  var returned = Parts.none();
  for index in 0..outputs.len() { returned.push(outputs.at(index)); }
  if prototype.result is Crossing.InMemory { returned.push(scalars[0]); }
  // The result may point into one of the strings, so it is read first.
  let value = self.from_c(prototype.result, result, returned);
  for text in texts { self.drop_value(text); }
  value
}

fn Emitter.terminated(&mut self, text: Parts) -> Parts {
  let original = self.in_memory(text, self.program.known.text);
  self.call_hook(Hook.TerminateText, [self.address_of(original)])
}

/// A `Str` is already terminated.
fn Emitter.to_c(&mut self, crossing: Crossing, argument: Argument) -> Parts {
  let value = argument.value;
  match crossing {
    Crossing.Nothing => Parts.none(),
    Crossing.Scalar(_) | Crossing.Text => Parts.one(value.first()),
    Crossing.Callback => Parts.one(self.function_to_c(value)),
    Crossing.InMemory => Parts.one(self.address_of(self.in_memory(value, argument.type_id))),
    Crossing.ByAddress => {
      let copy = self.builder.slot(self.size_of(argument.type_id), 16);
      self.write(Location.at(copy, argument.type_id), value);
      Parts.one(copy)
    }
    Crossing.Words(_, _) => {
      let formats = formats_of(crossing);
      let bytes = self.builder.slot(formats.len() * 8, 16);
      self.write(Location.through(bytes, argument.type_id, Aliasing.Punned), value);
      var words = Parts.none();
      for index in 0..formats.len() {
        words.push(self.builder.load(bytes, Access.new(formats[index], index * 8, ANY_CLASS)));
      }
      words
    }
  }
}

fn Emitter.from_c(&mut self, crossing: Crossing, id: TypeId, scalars: Parts) -> Parts {
  match crossing {
    Crossing.Nothing | Crossing.Scalar(_) => scalars,
    Crossing.Text => self.call_hook(Hook.TextFromC, [scalars.first()]),
    Crossing.Callback => self.function_from_c(scalars.first(), id),
    Crossing.InMemory | Crossing.ByAddress => self.read(Location.at(scalars.first(), id)),
    Crossing.Words(_, _) => {
      let formats = formats_of(crossing);
      let bytes = self.builder.slot(formats.len() * 8, 16);
      for index in 0..formats.len() {
        let access = Access.new(formats[index], index * 8, ANY_CLASS);
        self.builder.store(bytes, access, scalars.values[index]);
      }
      self.read(Location.through(bytes, id, Aliasing.Punned))
    }
  }
}

/// A function of C's convention that calls `id`, which may be a closure with no captures.
pub fn Emitter.define_entry_from_c(&mut self, id: InstanceId) {
  let instance = &self.program.instances[id];
  let body = &instance.body;
  let skipped = if instance.kind is InstanceKind.Closure(_) { 1 } else { 0 };
  var parameters = Vec[TypeId].new();
  for index in skipped..body.parameter_count { parameters.push(body.locals.items[index].type_id); }
  let prototype = self.prototype(&parameters, body.result);
  self.begin(self.plan.entries_from_c[id], prototype.signature.clone(), NOWHERE);
  if self.plan.has_callbacks && self.program.hooks[Hook.EnterFromC as Int].is_some() {
    if self.program.entry == Some(id) || self.program.initialise_globals == Some(id) {
      self.call_hook(Hook.ExpectCallsFromC, []);
    }
    if instance.origin != Origin.Library {
      self.call_hook(Hook.EnterFromC, [self.word(self.plan.effects.of_callback(id))]);
    }
  }
  let is_racy = instance.origin != Origin.Library
    && self.summaries.crossings.racy.contains(&id)
    && self.program.hooks[Hook.ClaimGlobals as Int].is_some();
  let ticket = if is_racy { self.call_hook(Hook.ClaimGlobals, []).first() } else { NO_VALUE };
  let mark = self.arguments.len();
  if skipped == 1 { self.pass(Parts.one(self.builder.slot(1, 1))); }
  var next = if prototype.result is Crossing.InMemory { 1 } else { 0 };
  for index in 0..parameters.len() {
    let crossing = prototype.parameters[index];
    let count = if crossing is Crossing.InMemory { 1 } else { formats_of(crossing).len() };
    var scalars = Parts.none();
    for offset in 0..count { scalars.push(self.builder.parameter(next + offset)); }
    next += count;
    self.pass(self.argument_from_c(crossing, parameters[index], scalars));
  }
  let value = self.finish_call_with_no_debts(mark, id);
  if is_racy && self.builder.is_open() { self.call_hook(Hook.ReturnGlobals, [ticket]); }
  self.return_to_c(prototype.result, Argument{ value: value, type_id: body.result });
}

/// Whether an argument is still the caller's to drop after a call of C's convention. What cannot be
/// copied is the callee's.
fn Emitter.stays_with_caller(&self, id: TypeId) -> Bool {
  !self.is_bitwise(id) && !self.types.shape(id).is_unique()
}

fn Emitter.argument_from_c(&mut self, crossing: Crossing, id: TypeId, scalars: Parts) -> Parts {
  let value = self.from_c(crossing, id, scalars);
  let is_made = crossing is Crossing.Text | Crossing.Callback;
  if is_made || !self.stays_with_caller(id) { return value; }
  self.clone_value(self.in_memory(value, id), NO_VALUE)
}

/// C can be neither owed a copy nor left to owe one.
pub fn Emitter.finish_call_with_no_debts(&mut self, mark: Int, id: InstanceId) -> Parts {
  let credit = self.summaries.facts.own_credit(id);
  for _ in credit.positions() { self.pass(Parts.one(self.word(0))); }
  if credit.result.is_none() { return self.finish_instance_call(mark, id, NO_VALUE); }
  let owes = self.new_slot(INT);
  self.write_zeros(owes);
  self.pass(Parts.one(self.address_of(owes)));
  let result = self.new_slot(self.program.instances[id].body.result);
  self.write(result, self.finish_instance_call(mark, id, NO_VALUE));
  self.clone_owed(
    result,
    self.read_scalar(owes),
    if credit.is_mixed { Some(WHOLLY) } else { None },
  );
  self.read(result)
}

fn Emitter.return_to_c(&mut self, crossing: Crossing, result: Argument) {
  if crossing is Crossing.InMemory {
    self.write(Location.at(self.builder.parameter(0), result.type_id), result.value);
    return self.builder.return_with([]);
  }
  // C has no way to give a string back, so it is never dropped.
  let value = if crossing is Crossing.Text { self.terminated(result.value) } else { result.value };
  let scalars = self.to_c(crossing, Argument{ value: value, ..result });
  self.builder.return_with(scalars.values.slice(0, scalars.len()));
}

/// The code of a function value whose environment is the address of a C function.
pub fn Emitter.define_call_pointer(&mut self, symbol: SymbolId, id: TypeId) {
  let (list, result) = match self.types.kind(id) {
    Type.Function(parameters, result) => (parameters, result),
    _ => unreachable(),
  };
  var signature = Signature.new(Convention.Xiom);
  for parameter in self.types.list(list) { self.add_parameter(&mut signature, parameter, false); }
  let dispatch = Dispatch{ type_id: id, method: 0 };
  let credit = self.summaries.facts.joint_credits.get_or(&dispatch, Credit.none());
  self.add_hidden_parameters(&mut signature, &credit);
  self.add_result(&mut signature, result);
  let last = signature.parameters.len();
  signature.parameters.push(Parameter.plain(Format.I64));
  self.begin(symbol, signature, NOWHERE);
  var next = 0;
  var arguments = Vec[Argument].new();
  for parameter in self.types.list(list) {
    arguments.push(Argument{ value: self.receive(parameter, &mut next), type_id: parameter });
  }
  let callee = self.builder.binary_constant(Binary.And, self.builder.parameter(last), ~UNCOUNTED);
  let value = self.call_c(callee, &arguments, result, false);
  if self.layouts.is_large(result) {
    self.write(Location.at(self.builder.parameter(last - 1), result), value);
  }
  for index in 0..arguments.len() {
    let argument = arguments[index];
    if !self.stays_with_caller(argument.type_id) { continue; }
    let location = self.in_memory(argument.value, argument.type_id);
    if credit.has_parameter(index + 1) {
      self.clone_owed(location, self.receive(INT, &mut next).first(), None);
    }
    self.drop_value(location);
  }
  self.return_value(result, value);
}
