// Fits a call's arguments to its parameters, which may decide its type arguments.
module selfhost.check.calls.arguments

use selfhost.check.expressions.literals.Firmness;
use selfhost.check.expressions.mutation.Change;
use selfhost.check.reports.counted;
use selfhost.check.vocabulary.*;

/// A call whose type arguments are still being worked out.
pub type Inference = {
  function: FunctionId;
  arguments: Slice[TypeId];
  parameters: Slice[TypeId];
  result: TypeId;
  wanted: Wanted;
}

/// Passes arguments whose types decide the call's type arguments.
pub fn Checker.pass_inferring(
  &mut self,
  call: &Inference,
  given: Slice[Argument],
  nodes: &mut Vec[ExprId],
) {
  let signature = self.signature(call.function);
  let hints_early = self.hints_early(signature.result, call.wanted);
  if hints_early { self.unify(call.result, call.wanted.hint().unwrap()); }
  let first = nodes.len();
  var postponed = Vec[Int].new();
  let widened = self.widen_pairs(given, call.parameters.slice(first, call.parameters.len()));
  for argument in if widened.is_empty() { given } else { widened.as_slice() } {
    let position = nodes.len();
    if self.needs_context(argument, call.parameters[position]) {
      postponed.push(position);
      nodes.push(NOTHING);
    } else {
      nodes.push(self.pass(call.function, position, argument, call.parameters[position]));
    }
  }
  if !hints_early && call.wanted.hint() is Some(hint) && self.shallow(hint).is_number() {
    self.unify(call.result, hint);
  }
  self.solve_requirements(signature.requirements, call.arguments);
  for turn in [Turn.Floats, Turn.Values, Turn.Closures] {
    for position in postponed {
      let argument = given[position - first];
      if self.turn_of(argument) == turn {
        nodes[position] = self.pass_postponed(call, position, argument);
      }
    }
  }
  self.solve_requirements(signature.requirements, call.arguments);
}

/// In `max(byte, count)`, the wider of two numbers decides the type that both must have. Gives the
/// arguments with those that this has checked, or none if there are no such.
fn Checker.widen_pairs(
  &mut self,
  given: Slice[Argument],
  parameters: Slice[TypeId],
) -> Vec[Argument] {
  var arguments = Vec[Argument].new();
  if given.len() < 2 || parameters[0] != parameters[1] || !self.is_unknown(parameters[0]) {
    return arguments;
  }
  if self.needs_context(given[0], parameters[0]) || self.needs_context(given[1], parameters[1]) {
    return arguments;
  }
  arguments.extend(given);
  let left = self.check_argument(given[0], parameters[0]);
  arguments[0] = Argument.Typed(left);
  let first = self.referent(self.type_of(left));
  if !first.is_number() { return arguments; }
  let right = self.check_argument(given[1], parameters[1]);
  arguments[1] = Argument.Typed(right);
  let second = self.referent(self.type_of(right));
  let is_wider = if first.is_float() {
    second == FLOAT64
  } else {
    second.is_integer() && second.bits() > first.bits()
  };
  if is_wider { self.unify(parameters[0], second); }
  arguments
}

/// Whether the wanted result should decide type arguments before the arguments do. It should not
/// where a conversion may come between, as from a `Box[T]` to a `Box[dyn I]`.
fn Checker.hints_early(&self, result: TypeId, wanted: Wanted) -> Bool {
  if !self.types.is_open(result) || wanted.hint().is_none() { return false; }
  let hint = self.shallow(wanted.hint().unwrap());
  if self.is_unknown(hint) { return false; }
  if self.argument_of(hint, self.known.boxed) is Some(inner) && self.form(inner) is Type.Dyn(_, _) {
    return false;
  }
  !(self.types.kind(result) is Type.Parameter(_))
    || (wanted is Wanted.Exactly(_) && !hint.is_number())
}

pub fn Checker.is_closure(&self, argument: Argument) -> Bool {
  argument is Argument.Written(written) && self.tree.exprs[written].kind is Syntax.Closure(_)
}

/// The order of the postponed arguments. An integer literal can become a float, and a closure's
/// parameters may depend on all the rest.
enum Turn { Floats, Values, Closures }

fn Checker.turn_of(&self, argument: Argument) -> Turn {
  if self.is_closure(argument)
    || (argument is Argument.Written(written) && self.is_nameless_literal(written))
  {
    return Turn.Closures;
  }
  let is_float =
    argument is Argument.Written(written) && self.firmness(written) == Firmness.FloatLiteral;
  if is_float { Turn.Floats } else { Turn.Values }
}

/// Whether it is a name or a path that does not start with a variable, and so may be a function.
fn Checker.is_item_path(&self, written: SyntaxId) -> Bool {
  match self.tree.exprs[written].kind {
    Syntax.Name(name) => self.find_binding(name).is_none(),
    Syntax.Field(object, _) => self.is_item_path(object),
    _ => false,
  }
}

/// Whether an argument had better wait until the others have decided its parameter's type.
fn Checker.needs_context(&self, argument: Argument, parameter: TypeId) -> Bool {
  match argument {
    Argument.Written(_) if self.is_closure(argument) => true,
    Argument.Written(written) if self.is_unknown(self.referent(parameter)) => {
      self.firmness(written) != Firmness.Typed
        || self.is_item_path(written)
        || self.is_nameless_literal(written)
    }
    _ => false,
  }
}

fn Checker.solve_requirements(&mut self, requirements: Run[Requirement], arguments: Slice[TypeId]) {
  for position in 0..requirements.len() {
    let requirement = self.requirement_lists.at(requirements, position);
    // What is unmet is reported when the instance is asked for.
    if !(requirement.bound is Bound.Interface(_, written) && written.is_empty()) {
      self.unmet(requirement, arguments);
    }
  }
}

/// The function type that a bound such as `impl fn(A) -> R` gives a parameter.
fn Checker.callable_bound(
  &mut self,
  function: FunctionId,
  arguments: Slice[TypeId],
  parameter: TypeId,
) -> Option[TypeId] {
  let requirements = self.signature(function).requirements;
  for position in 0..requirements.len() {
    let requirement = self.requirement_lists.at(requirements, position);
    if requirement.bound is Bound.Callable(pattern)
      && self.shallow(arguments[requirement.parameter]) == self.referent(parameter)
    {
      return Some(self.types.substitute(pattern, arguments));
    }
  }
  None
}

fn Checker.pass_postponed(
  &mut self,
  call: &Inference,
  position: Int,
  argument: Argument,
) -> ExprId {
  let parameter = call.parameters[position];
  if argument is Argument.Written(written)
    && self.is_unknown(self.referent(parameter))
    && self.callable_bound(call.function, call.arguments, parameter) is Some(signature)
  {
    // The closure keeps a type of its own, so that the callee's instance can inline it.
    let value = if self.is_closure(argument) {
      self.check_closure(written, Some(signature), self.destination(call.function))
    } else {
      self.check(written, Wanted.Hint(signature))
    };
    return self.coerce(value, parameter);
  }
  self.pass(call.function, position, argument, parameter)
}

pub fn Checker.pass(
  &mut self,
  function: FunctionId,
  position: Int,
  argument: Argument,
  parameter: TypeId,
) -> ExprId {
  var value = match argument {
    Argument.Written(written) if self.is_closure(argument) => {
      self.as_function_value(self.check_closure(
        written,
        Some(self.referent(parameter)),
        self.destination(function),
      ))
    }
    _ => self.check_argument(argument, parameter),
  };
  if self.is_unknown(self.referent(parameter)) { value = self.deciding_value(function, value); }
  if self.is_character_for_text(function, value, parameter) {
    value = self.text_of(self.peel(value));
  }
  var node = self.coerce(value, parameter);
  if self.attempt.mismatch.is_some() { self.explain_parameter(function, position, parameter); }
  if self.only_reads(function) { node = self.take(node); }
  if position < 64 && self.functions[function].written_slices & (1 << position) != 0 {
    self.change(node, Change.Silent);
  }
  node
}

/// As in `line.split(',')`.
fn Checker.is_character_for_text(
  &self,
  function: FunctionId,
  value: ExprId,
  parameter: TypeId,
) -> Bool {
  parameter == self.known.text
    && self.referent(self.type_of(value)) == CHAR
    && self.functions[function].origin == Origin.Library
    && self.functions[function].head == self.head_of(parameter)
}

/// What is meant by an argument that decides its parameter's type. A container cannot hold a
/// borrow, so a variable that is one stands for what it refers to.
fn Checker.deciding_value(&mut self, function: FunctionId, value: ExprId) -> ExprId {
  if self.result_payload(value) is Some(payload) { return payload; }
  let is_stored =
    self.functions[function].head is Some(Head.Data(data)) && self.types.data[data].is_owning;
  if is_stored && self.origin() == Origin.User && self.is_place(value) {
    self.peel(value)
  } else {
    value
  }
}

fn Checker.destination(&self, function: FunctionId) -> Destination {
  let callee = &self.functions[function];
  match self.names.text(callee.name) {
    _ if callee.origin != Origin.Library => Destination.Argument,
    "flat_map" => Destination.Flattened,
    name if name.starts_with("spawn") => Destination.Spawned,
    _ => Destination.Argument,
  }
}

/// Whether `function` is one like `println`, which takes any value and has nowhere to keep it.
/// Passing a variable to it is not a move worth a warning.
fn Checker.only_reads(&mut self, function: FunctionId) -> Bool {
  if self.functions[function].origin != Origin.Library { return false; }
  let signature = self.signature(function);
  signature.owner.is_none()
    && !signature.generics.is_empty()
    && !self.types.is_open(signature.result)
}

pub fn Checker.pass_receiver(
  &mut self,
  receiver: ExprId,
  parameter: TypeId,
  function: FunctionId,
) -> ExprId {
  match self.form(parameter) {
    Type.Borrow(target, mutable) if self.unify(self.type_of(receiver), target) => {
      self.borrow_for(receiver, mutable, Change.Receiver)
    }
    Type.Borrow(target, mutable) =>
      self.borrow_as(receiver, self.shallow(target), mutable, Change.Receiver),
    _ if self.functions[function].receiver == Receiver.Consumed =>
      self.coerce(self.take(receiver), parameter),
    _ => self.pass(function, 0, Argument.Typed(receiver), parameter),
  }
}

/// Checks a list of arguments against fixed types.
pub fn Checker.pass_all(
  &mut self,
  given: Slice[Argument],
  parameters: Slice[TypeId],
  span: Span,
) -> Option[Vec[ExprId]] {
  if given.len() != parameters.len() {
    self.complain(
      span,
      "this takes " + counted(parameters.len(), "argument") + ", but was given "
        + given.len().to_str(),
    );
    self.abandon(given, span);
    return None;
  }
  var nodes = Vec[ExprId].new();
  for position in 0..given.len() {
    nodes.push(self.coerce(
      self.check_argument(given[position], parameters[position]),
      parameters[position],
    ));
  }
  Some(nodes)
}
