// Calls: inferring type arguments, and fitting arguments to parameters.
module selfhost.check.calls.functions

use selfhost.check.expressions.literals.Firmness;
use selfhost.check.expressions.mutation.Change;
use selfhost.check.expressions.paths.Denoted;
use selfhost.check.expressions.paths.Usage;
use selfhost.check.reports.counted;
use selfhost.check.vocabulary.*;

pub fn Checker.written_arguments(&self, written: Run[SyntaxId]) -> Vec[Argument] {
  var arguments = Vec[Argument].with_capacity(written.len());
  for argument in self.tree.expr_lists.slice(written) {
    arguments.push(Argument.Written(argument));
  }
  arguments
}

pub fn typed_arguments(nodes: Slice[ExprId]) -> Vec[Argument] {
  var arguments = Vec[Argument].with_capacity(nodes.len());
  for node in nodes { arguments.push(Argument.Typed(node)); }
  arguments
}

pub fn Checker.check_call(
  &mut self,
  callee: SyntaxId,
  written: Run[SyntaxId],
  wanted: Wanted,
  span: Span,
) -> ExprId {
  let arguments = self.written_arguments(written);
  let denoted = self.denote(callee, wanted, Usage.Called(written.len()));
  let callee_span = self.written_span(callee);
  match denoted {
    Denoted.Function(function) => {
      if self.named_payloads(function, written, wanted, span) is Some(variant) { return variant; }
      self.call(function, None, &arguments, wanted, span)
    }
    Denoted.Method(receiver, name, given) =>
      self.call_method_with(receiver, name, given, &arguments, wanted, span),
    Denoted.InterfaceMethod(name) if !arguments.is_empty() => {
      let receiver = self.check_argument(arguments[0], self.fresh());
      self.call_method(receiver, name, arguments.slice(1, arguments.len()), wanted, span)
    }
    Denoted.Overloads(name) => self.call_overloaded(name, &arguments, wanted, span),
    Denoted.Builtin(name, given) => self.check_builtin(name, given, written, span),
    Denoted.Type(_) | Denoted.Generic(_) =>
      self.call_type(self.type_denoted(denoted, callee_span), written, wanted, span),
    _ => self.call_value(self.value_of(denoted, Wanted.Anything, callee_span), &arguments, span),
  }
}

/// A variable for each of a function's type parameters, with those that the call gives solved.
pub fn Checker.type_arguments(&mut self, callee: Callee, span: Span) -> Vec[TypeId] {
  let signature = self.signature(callee.function);
  let arguments = self.fresh_list(signature.generics.len());
  if !arguments.is_empty() && callee.owner is Some(owner) && signature.owner is Some(pattern) {
    self.unify(self.types.substitute(pattern, &arguments), owner);
    if self.functions[callee.function].owner is Owner.Interface(bound)
      && self.conformance(owner, bound) is Ok(found)
    {
      for position in 0..found.len() { self.unify(arguments[1 + position], found[position]); }
    }
  }
  let count = callee.written.len();
  // `Box.new[Int]` gives the owner's arguments, as `new` has none of its own.
  let start = if count > signature.written_count { 0 } else { signature.written_start };
  let name = self.functions[callee.function].name;
  if start + count > arguments.len() {
    let takes = self.quote(name) + " takes " + counted(signature.written_count, "type argument");
    self.complain(span, takes + ", but was given " + count.to_str());
    return arguments;
  }
  for position in 0..count {
    let given = self.types.lists.at(callee.written, position);
    if !self.unify(arguments[start + position], given) {
      let found = self.quote_type(arguments[start + position]);
      self.complain(
        span,
        "this call's type argument is " + found + ", not " + self.quote_type(given),
      );
    }
  }
  arguments
}

/// Calls a function. A `receiver` comes before `given`, and is borrowed only after they are evaluated.
pub fn Checker.call(
  &mut self,
  callee: Callee,
  receiver: Option[ExprId],
  given: Slice[Argument],
  wanted: Wanted,
  span: Span,
) -> ExprId {
  let function = callee.function;
  let signature = self.signature(function);
  self.check_callable_here(function, span);
  if self.functions[function].is_imported { return self.call_c(function, receiver, given, span); }
  let arguments = self.type_arguments(callee, span);
  let parameters = self.parameter_types(function, &arguments);
  let result = self.types.substitute(signature.result, &arguments);
  self.note_dependence(function, &parameters);
  let first = receiver.is_some() as Int;
  if first + given.len() != parameters.len() {
    self.report_arity(function, parameters.len() - first, given.len(), span);
    self.abandon(given, span);
    // Its body may yet show that it has a receiver.
    if !arguments.is_empty() && self.functions[function].infers_receiver {
      self.node(ExprKind.Function(self.instantiate(function, &arguments, span)), ERROR, span);
    }
    return self.damaged(span);
  }
  var nodes = Vec[ExprId].filled(parameters.len(), NOTHING);
  if receiver is Some(node) { nodes[0] = self.pass_receiver(node, parameters[0], function); }
  let hints_early = self.hints_early(signature.result, wanted);
  if hints_early { self.unify(result, wanted.hint().unwrap()); }
  var postponed = Vec[Int].new();
  for position in first..parameters.len() {
    if !arguments.is_empty() && self.needs_context(given[position - first], parameters[position]) {
      postponed.push(position);
    } else {
      nodes[position] =
        self.pass(function, position, given[position - first], parameters[position]);
    }
  }
  if !arguments.is_empty() {
    if !hints_early && wanted.hint() is Some(hint) && self.shallow(hint).is_number() {
      self.unify(result, hint);
    }
    self.solve_requirements(signature.requirements, &arguments);
    // Literals first, since a closure's parameters may depend on them.
    for closures in 0..2 {
      for position in postponed {
        if self.is_closure(given[position - first]) as Int == closures {
          nodes[position] = self.pass_postponed(
            callee,
            &arguments,
            position,
            given[position - first],
            parameters[position],
          );
        }
      }
    }
    self.solve_requirements(signature.requirements, &arguments);
  }
  if self.functions[function].source is Source.Supplied(Supplied.Constructor(_, variant)) {
    return self.build(self.resolve(result), variant, &nodes, span);
  }
  let instance = self.instantiate(function, &arguments, span);
  let list = self.list(&nodes);
  let is_method = receiver.is_some() && self.kind_of(nodes[0]) is ExprKind.Borrow(_, _);
  let kind = if is_method {
    ExprKind.MethodCall(instance, list)
  } else {
    ExprKind.Call(instance, list)
  };
  self.node(kind, self.resolve(result), span)
}

fn Checker.note_dependence(&mut self, function: FunctionId, parameters: Slice[TypeId]) {
  var may_change = self.functions[function].infers_receiver;
  for parameter in parameters {
    may_change = may_change || self.argument_of(parameter, self.known.slice).is_some();
  }
  if may_change { self.depend_on(function); }
}

fn Checker.report_arity(&mut self, function: FunctionId, expected: Int, given: Int, span: Span) {
  let name = self.quote(self.functions[function].name);
  let noun = if self.functions[function].source is Source.Supplied(Supplied.Constructor(_, _)) {
    "payload"
  } else {
    "argument"
  };
  var error = Diagnostic.error(
    Code.T001,
    span,
    name + " takes " + counted(expected, noun) + ", but was given " + given.to_str(),
  );
  if self.functions[function].origin != Origin.Library {
    error = error.label(self.functions[function].span, "declared here");
  }
  self.report(error);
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

/// Whether an argument had better wait until the others have decided its parameter's type.
fn Checker.needs_context(&self, argument: Argument, parameter: TypeId) -> Bool {
  match argument {
    Argument.Written(_) if self.is_closure(argument) => true,
    Argument.Written(written) if self.is_unknown(self.referent(parameter)) => {
      self.firmness(written) != Firmness.Typed
        || (self.tree.exprs[written].kind is Syntax.Name(name) && self.find_binding(name).is_none())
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
  callee: Callee,
  arguments: Slice[TypeId],
  position: Int,
  argument: Argument,
  parameter: TypeId,
) -> ExprId {
  if argument is Argument.Written(written)
    && self.is_unknown(self.referent(parameter))
    && self.callable_bound(callee.function, arguments, parameter) is Some(signature)
  {
    // The closure keeps a type of its own, so that the callee's instance can inline it.
    let value = if self.is_closure(argument) {
      self.check_closure(written, Some(signature), true)
    } else {
      self.check(written, Wanted.Hint(signature))
    };
    return self.coerce(value, parameter);
  }
  self.pass(callee.function, position, argument, parameter)
}

fn Checker.pass(
  &mut self,
  function: FunctionId,
  position: Int,
  argument: Argument,
  parameter: TypeId,
) -> ExprId {
  let value = match argument {
    Argument.Written(written) if self.is_closure(argument) => {
      self.as_function_value(self.check_closure(written, Some(self.referent(parameter)), true))
    }
    _ => self.check_argument(argument, parameter),
  };
  var node = self.coerce(value, parameter);
  if self.only_reads(function) { node = self.take(node); }
  if position < 64 && self.functions[function].written_slices & (1 << position) != 0 {
    self.change(node, Change.Silent);
  }
  node
}

/// Whether `function` is one like `println`, which takes any value and has nowhere to keep it.
/// Passing a variable to it is not a move worth a warning.
fn Checker.only_reads(&mut self, function: FunctionId) -> Bool {
  if self.functions[function].origin != Origin.Library { return false; }
  let signature = self.signature(function);
  signature.owner.is_none() && !signature.generics.is_empty() && !self.types.is_open(signature.result)
}

fn Checker.pass_receiver(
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

/// Calls a function value or a closure.
pub fn Checker.call_value(&mut self, value: ExprId, given: Slice[Argument], span: Span) -> ExprId {
  var callee = value;
  while self.see_through(callee) is Some(inner) { callee = inner; }
  let type_id = self.known_type_of(callee);
  if self.callable_signature(type_id) is Some(signature)
    && self.form(signature) is Type.Function(parameters, result)
  {
    let passed = self.pass_all(given, &self.types_in(parameters), span);
    if passed.is_none() { return self.damaged(span); }
    var nodes = passed.unwrap();
    if self.types.kind(type_id) is Type.Closure(closure) {
      let captures = self.instances[closure].body.locals[LocalId{ index: 0 }].type_id;
      nodes.insert(
        0,
        self.borrow_for(callee, self.types.kind(captures) is Type.Borrow(_, true), Change.Silent),
      );
      return self.node(ExprKind.MethodCall(closure, self.list(&nodes)), result, span);
    }
    return self.node(ExprKind.CallValue(callee, self.list(&nodes)), result, span);
  }
  self.fail_on(type_id, self.span_of(value), self.quote_type(type_id) + " cannot be called");
  self.abandon(given, span)
}
