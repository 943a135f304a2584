// Calls of functions, function values and closures.
module selfhost.check.calls.functions

use selfhost.check.calls.arguments.Inference;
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
      if self.functions[function.function].sibling.is_some()
        && self.is_conversion(function.function)
      {
        return self.call_conversion(function, &arguments, wanted, span);
      }
      self.call(function, None, &arguments, wanted, span)
    }
    Denoted.Method(receiver, name, given) =>
      self.call_method_with(receiver, name, given, &arguments, wanted, span),
    Denoted.OnFirstArgument(name) if !arguments.is_empty() => {
      let receiver = self.check_argument(arguments[0], self.fresh());
      self.call_method(receiver, name, arguments.slice(1, arguments.len()), wanted, span)
    }
    // In `Default.default()`, the type is the one that is wanted.
    Denoted.OnFirstArgument(name)
      if wanted.hint() is Some(owner) && self.find_method(owner, name.name) is Some(method) =>
      self.call(Callee.on(method, owner), None, &arguments, wanted, span),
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
  if count == 0 { return arguments; }
  if count > arguments.len() {
    let name = self.quote(self.functions[callee.function].name);
    let takes = name + " takes " + counted(signature.written.len(), "type argument");
    self.complain(span, takes + ", but was given " + count.to_str());
    return arguments;
  }
  let meant = self.parameters_meant(callee, &arguments);
  for position in 0..count {
    let given = self.types.lists.at(callee.written, position);
    if !self.unify(meant[position], given) {
      let found = self.quote_type(meant[position]);
      self.complain(
        span,
        "this call's type argument is " + found + ", not " + self.quote_type(given),
      );
    }
  }
  arguments
}

/// Those of `arguments` that the call's written ones stand for, in order.
fn Checker.parameters_meant(&mut self, callee: Callee, arguments: Slice[TypeId]) -> Vec[TypeId] {
  let signature = self.signature(callee.function);
  // `Box.new[Int]` gives the owner's arguments, as `new` has none of its own.
  if callee.written.len() > signature.written.len() { return arguments.to_vec(); }
  var (listed, own) = (Vec[TypeId].new(), Vec[TypeId].new());
  for name in self.name_lists.slice(signature.written).to_vec() {
    let position = self.name_lists.slice(signature.generics).index_of(&name).unwrap();
    let parameter = self.types.intern(Type.Parameter(position as Int32));
    listed.push(arguments[position]);
    if !self.occurs(parameter, signature.owner.unwrap_or(UNIT)) { own.push(arguments[position]); }
  }
  // `fn Bag.convert[T, U]` is accepted for `fn Bag[T].convert[U]`, and may be called as that is.
  let knows_owner = callee.owner is Some(owner) && !self.types.is_open(self.resolve(owner));
  if knows_owner && own.len() == callee.written.len() { own } else { listed }
}

/// Calls a function. A `receiver` comes before `given`, and is borrowed after they are evaluated.
pub fn Checker.call(
  &mut self,
  callee: Callee,
  receiver: Option[ExprId],
  given: Slice[Argument],
  wanted: Wanted,
  span: Span,
) -> ExprId {
  let function = callee.function;
  self.check_callable_here(function, span);
  if self.functions[function].is_imported { return self.call_c(function, receiver, given, span); }
  let fixed = self.fixed_call(callee, span);
  let arguments = if fixed.is_some() {
    Vec[TypeId].new()
  } else {
    self.type_arguments(callee, span)
  };
  let (parameters, result) = match fixed {
    Some(known) => (self.types_in(known.parameters), known.result),
    None if self.signature(function).hides_result =>
      (self.parameter_types(function, &arguments), self.fresh()),
    None =>
      (self.parameter_types(function, &arguments), self.result_type(function, &arguments, span)),
  };
  self.note_dependence(function, &parameters);
  let first = receiver.is_some() as Int;
  if first + given.len() != parameters.len() {
    if first == 0 && given.len() + 1 == parameters.len() {
      // `Ok()` is accepted for `Ok(())`.
      if given.is_empty() && self.is_unit_payload(function, wanted) {
        return self.call(callee, None, [Argument.Typed(NOTHING)], wanted, span);
      }
      self.note_static_call(function);
    }
    self.report_arity(function, parameters.len() - first, given.len(), span);
    // Its body may yet show that it has a receiver.
    if self.functions[function].infers_receiver {
      self.node(ExprKind.Function(self.instantiate(function, &arguments, span)), ERROR, span);
    }
    return self.abandon(given, span);
  }
  var nodes = Vec[ExprId].with_capacity(parameters.len());
  if receiver is Some(node) { nodes.push(self.pass_receiver(node, parameters[0], function)); }
  if arguments.is_empty() {
    for argument in given {
      nodes.push(self.pass(function, nodes.len(), argument, parameters[nodes.len()]));
    }
  } else {
    self.pass_inferring(
      &Inference{ function, arguments: &arguments, parameters: &parameters, result, wanted },
      given,
      &mut nodes,
    );
  }
  if self.functions[function].source is Source.Supplied(Supplied.Constructor(_, variant)) {
    return self.build(self.resolve(result), variant, &nodes, span);
  }
  let instance = if fixed is Some(known) {
    known.instance
  } else {
    self.instantiate(function, &arguments, span)
  };
  let list = self.list(&nodes);
  let is_method = receiver.is_some() && self.kind_of(nodes[0]) is ExprKind.Borrow(_, _);
  let kind = if is_method {
    ExprKind.MethodCall(instance, list)
  } else {
    ExprKind.Call(instance, list)
  };
  let is_hidden = fixed.is_none() && self.signature(function).hides_result;
  self.node(
    kind,
    if is_hidden { self.hidden_result(function, &arguments, span) } else { self.resolve(result) },
    span,
  )
}

pub fn Checker.result_type(
  &mut self,
  function: FunctionId,
  arguments: Slice[TypeId],
  span: Span,
) -> TypeId {
  let signature = self.signature(function);
  if signature.hides_result { return self.hidden_result(function, arguments, span); }
  self.types.substitute(signature.result, arguments)
}

/// Most calls have nothing to infer beyond their owner, and then every one of them is alike.
pub fn Checker.fixed_call(&mut self, callee: Callee, span: Span) -> Option[FixedCall] {
  let function = callee.function;
  let owner = callee.owner.unwrap_or(UNIT);
  let within_clause = self.attempt.within_clause || self.attempt.clause.is_some();
  if within_clause
    || self.types.is_open(owner)
    || !callee.written.is_empty()
    || self.functions[function].infers_receiver
  {
    return None;
  }
  if self.fixed_calls.get(&(function, owner)) is Some(known) { return known; }
  var found: Option[FixedCall] = None;
  let signature = self.signature(function);
  let is_constructor =
    self.functions[function].source is Source.Supplied(Supplied.Constructor(_, _));
  let arguments = self.type_arguments(callee, span);
  if !is_constructor
    && !signature.hides_result
    && signature.requirements.is_empty()
    && !arguments.any(|argument| self.is_unknown(argument))
  {
    let instance = self.instantiate(function, &arguments, span);
    if instance.index < 0 { return None; }
    let decided = self.types_in(self.instances[instance].type_arguments);
    let parameters = self.parameter_types(function, &decided);
    found = Some(FixedCall{
      instance,
      parameters: self.types.intern_list(&parameters),
      result: self.result_type(function, &decided, span),
    });
  }
  self.fixed_calls.insert((function, owner), found);
  found
}

fn Checker.note_dependence(&mut self, function: FunctionId, parameters: Slice[TypeId]) {
  var may_change = self.functions[function].infers_receiver;
  for parameter in parameters {
    may_change = may_change || self.argument_of(parameter, self.known.slice).is_some();
  }
  if may_change { self.depend_on(function); }
}

fn Checker.is_unit_payload(&self, function: FunctionId, wanted: Wanted) -> Bool {
  let outcome = self.known.outcome;
  self.functions[function].source == Source.Supplied(Supplied.Constructor(outcome, OK))
    && self.argument_of(wanted.hint().unwrap_or(ERROR), outcome) == Some(UNIT)
}

fn Checker.report_arity(&mut self, function: FunctionId, expected: Int, given: Int, span: Span) {
  if self.may_be_lost(self.functions[function].name) { return; }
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
  if self.functions[function].receiver != Receiver.Absent
    && expected > self.signature(function).parameters.len()
  {
    error = error.note(
      "the first is the value that it is called on, as in `value."
        + self.names.text(self.functions[function].name) + "(…)`",
    );
  } elif name.contains("print") && given > expected {
    error = error.help("join the parts with `+`, as in `\"n = \" + n`");
  }
  self.report(error);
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
