// Closures. Each is checked along with the function around it, and becomes an instance of its own
// whose first parameter borrows a struct of the variables that it uses.
module selfhost.check.expressions.closures

use selfhost.check.calls.functions.typed_arguments;
use selfhost.check.expressions.captures;
use selfhost.check.expressions.captures.CAPTURES;
use selfhost.check.program.InstanceKind;
use selfhost.check.reports.counted;
use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;
use selfhost.types.shape.Ownership;
use selfhost.types.shape.Progress;
use xiom.mem;

/// Starts a closure's frame. The same closure keeps its instance when its function is read again.
fn Checker.open_closure(&mut self, result: TypeId, span: Span) -> InstanceId {
  let owner = self.attempt.instance;
  let key = (owner, span.start.offset);
  if !self.closure_ids.contains_key(&key) {
    let id = self.add_instance(
      self.instances[owner].name + ".closure",
      InstanceKind.Closure(owner),
      span,
      Work.Nested,
    );
    self.instances[id].short_name = self.instances[owner].short_name;
    self.instances[id].traits.is_direct = self.instances[owner].traits.is_direct;
    self.instances[id].requester = self.instances[owner].requester;
    self.closure_ids.insert(key, id);
  }
  let id = self.closure_ids.get(&key).unwrap();
  self.attempt.closures.insert(id);
  self.outer.push(mem.replace(&mut self.frame, Frame.new()));
  self.frame.is_closure = true;
  self.frame.body.result = result;
  let captures = self.types.borrow(self.types.intern(Type.Closure(id)), true);
  self.new_local(self.words.blank, captures, LocalKind.Parameter, span);
  id
}

/// Ends a closure's frame, and gives the struct of its captures.
fn Checker.close_closure(
  &mut self,
  id: InstanceId,
  parameters: Slice[TypeId],
  root: ExprId,
  span: Span,
) -> ExprId {
  let type_id = self.types.intern(Type.Closure(id));
  self.frame.body.root = self.after_unpacking(root, span);
  self.frame.body.parameter_count = 1 + parameters.len();
  self.finish_regions();
  if !self.frame.changes_captures {
    for field in 0..self.frame.captures.len() { self.share_capture(field); }
    let shared = self.types.borrow(type_id, false);
    self.frame.body.locals[CAPTURES].type_id = shared;
    for node in self.frame.body.exprs.ids() {
      if self.kind_of(node) is ExprKind.Local(local) && local == CAPTURES {
        self.frame.body.exprs[node].type_id = shared;
      }
    }
  }
  self.jobs[id].signature = self.types.function(parameters, self.frame.body.result);
  self.jobs[id].is_spawned = self.frame.destination == Destination.Spawned;
  var frame = mem.replace(&mut self.frame, self.outer.pop().unwrap());
  mem.swap(&mut self.instances[id].body, &mut frame.body);
  var values = Vec[ExprId].new();
  self.jobs[id].captures.clear();
  var is_costly = false;
  for capture in frame.captures {
    is_costly = is_costly || self.may_be_costly(capture.type_id);
    let name = capture.binding.name;
    self.jobs[id].captures.push(FieldDeclaration{
      name,
      type_id: capture.type_id,
      is_boxed: false,
    });
    values.push(self.captured_value(capture));
  }
  if is_costly && !frame.changes_captures {
    self.jobs[id].captures.push(FieldDeclaration{
      name: self.words.blank,
      type_id: BOOL,
      is_boxed: false,
    });
    values.push(self.boolean(false, span));
  }
  self.construct(type_id, 0, &values, span)
}

/// Gives the struct of captures. `expected` is the function type that the context has in mind.
pub fn Checker.check_closure(
  &mut self,
  written: SyntaxId,
  expected: Option[TypeId],
  destination: Destination,
) -> ExprId {
  let span = self.written_span(written);
  let closure = match self.tree.exprs[written].kind {
    Syntax.Closure(id) => self.tree.closures[id],
    _ => unreachable(),
  };
  var wanted = Vec[TypeId].new();
  var result = self.fresh();
  if self.form(expected.unwrap_or(UNIT)) is Type.Function(parameters, _)
    && parameters.len() != closure.parameters.len()
  {
    let takes = "this closure takes " + counted(closure.parameters.len(), "parameter");
    return self.fail(span, takes + ", but is expected to take " + parameters.len().to_str());
  }
  match self.form(expected.unwrap_or(UNIT)) {
    Type.Function(parameters, given) => {
      wanted = self.types_in(parameters);
      result = given;
    }
    Type.Error => wanted.resize(closure.parameters.len(), ERROR),
    _ => wanted = self.fresh_list(closure.parameters.len()),
  }
  if closure.result is Some(annotation) { result = self.resolve_value_type(annotation); }
  let mark = self.scope.len();
  let id = self.open_closure(result, span);
  self.frame.destination = destination;
  var adapters = Vec[ExprId].new();
  let parameters = self.closure_parameters(closure.parameters, &wanted, &mut adapters);
  let body = self.check_closure_with_invariants(closure.body);
  self.close_scope(mark);
  if destination is Destination.Argument | Destination.Flattened
    && self.frame.capture_write is Some(write)
  {
    let message = "this changes the closure's own copy of " + self.quote_source(write)
      + ", which its caller never sees";
    self.warn(
      Code.WriteToCapture,
      write,
      message,
      "return the value, use a `for` loop, or capture a `&mut` borrow",
    );
  }
  self.close_closure(
    id,
    &parameters,
    if adapters.is_empty() { body } else { self.block(&adapters, body, span) },
    span,
  )
}

pub fn Checker.check_closure_body(&mut self, written: SyntaxId) -> ExprId {
  if self.shallow(self.frame.body.result) == UNIT { return self.check_for_effect(written); }
  let body = self.check_function_block(written);
  if self.type_of(body) == NEVER { self.unify(self.frame.body.result, UNIT); }
  body
}

/// Declares the parameters. One that is written as a value where a borrow is passed, or the other
/// way round, is accepted, and converted by a statement in `adapters`.
fn Checker.closure_parameters(
  &mut self,
  written: Run[syntax.Parameter],
  wanted: Slice[TypeId],
  adapters: &mut Vec[ExprId],
) -> Vec[TypeId] {
  var types = Vec[TypeId].new();
  var adapted = Vec[(Identifier, LocalId, TypeId)].new();
  for parameter in self.tree.parameters.slice(written) {
    let passed = wanted[types.len()];
    let declared = if parameter.annotation is Some(annotation) {
      self.resolve_value_type(annotation)
    } else {
      passed
    };
    let needs_adapter =
      !self.unify(declared, passed) && self.unify(self.referent(declared), self.referent(passed));
    types.push(if needs_adapter { passed } else { declared });
    let local = self.add_parameter_local(parameter.name, types[types.len() - 1]);
    if needs_adapter { adapted.push((parameter.name, local, declared)); }
  }
  for (name, local, declared) in adapted {
    let value = self.coerce(self.local(local, name.span), declared);
    let converted = self.new_local(name.name, declared, LocalKind.Var, name.span);
    adapters.push(self.initialise(converted, value));
    self.bind(name.name, Meaning.Local(converted));
  }
  types
}

/// Accepts a named function that differs from `expected` only in borrowing a parameter, in the
/// width of integers, or in having a result where none is wanted.
pub fn Checker.adapt_function(
  &mut self,
  callee: Callee,
  expected: TypeId,
  span: Span,
) -> Option[ExprId] {
  if self.form(expected) is Type.Function(list, result)
    && !self.functions[callee.function].is_imported
  {
    let parameters = self.types_in(list);
    let arguments = self.type_arguments(callee, span);
    let own = self.parameter_types(callee.function, &arguments);
    if own.len() != parameters.len() { return None; }
    let given = self.result_type(callee.function, &arguments, span);
    let is_ignored = self.shallow(result) == UNIT && self.shallow(given) != UNIT;
    var differs = is_ignored || self.are_other_integers(given, result);
    for position in 0..own.len() {
      let (taken, passed) = (self.referent(own[position]), self.referent(parameters[position]));
      if !self.could_unify(taken, passed) && !self.are_other_integers(own[position], passed) {
        return None;
      }
      differs = differs || !self.could_unify(own[position], parameters[position]);
    }
    if !differs { return None; }
    let id = self.open_closure(result, span);
    var passed = Vec[ExprId].new();
    for type_id in parameters {
      passed.push(self.local(
        self.new_local(self.words.blank, type_id, LocalKind.Parameter, span),
        span,
      ));
    }
    let wanted = if is_ignored { Wanted.Anything } else { Wanted.Hint(result) };
    let call = self.call(callee, None, &typed_arguments(&passed), wanted, span);
    let body = if is_ignored {
      self.block([call], NOTHING, span)
    } else {
      self.coerce(call, result)
    };
    return Some(self.as_function_value(self.close_closure(id, &parameters, body, span)));
  }
  None
}

fn Checker.are_other_integers(&self, first: TypeId, second: TypeId) -> Bool {
  let (left, right) = (self.shallow(first), self.shallow(second));
  left != right && left.is_integer() && right.is_integer()
}

/// `spawn { … }` hands a closure with no parameters to the runtime.
pub fn Checker.check_spawn(&mut self, body: SyntaxId, span: Span) -> ExprId {
  let id = self.open_closure(UNIT, span);
  self.frame.destination = Destination.Spawned;
  let work = self.close_closure(id, Slice[TypeId].empty(), self.check_for_effect(body), span);
  self.call_hook("spawn_block", [work], span)
}

/// Settles the types of a closure once its function has been read.
pub fn Checker.finish_closure(&mut self, closure: InstanceId) {
  self.jobs[closure].signature = self.settle(self.jobs[closure].signature);
  for position in 0..self.jobs[closure].captures.len() {
    let type_id = self.settle(self.jobs[closure].captures[position].type_id);
    self.jobs[closure].captures[position].type_id = type_id;
    if self.jobs[closure].is_spawned
      || self.types.is_open(type_id)
      || self.shape_of(type_id).ownership != Ownership.Resource
    {
      continue;
    }
    let name = self.quote(self.jobs[closure].captures[position].name);
    let message =
      "a closure copies what it uses, but " + name + " is a resource, " + self.quote_type(type_id);
    let error = Diagnostic.error(Code.E001, self.instances[closure].span, message);
    self.report(error.help("borrow it first and use the borrow, or pass it as an argument"));
  }
  let captures =
    self.instances[closure].body.locals.items.first().map_or(UNIT, |first| first.type_id);
  if self.types.kind(captures) is Type.Borrow(_, true)
    && self.types.kind(self.jobs[closure].signature) is Type.Function(_, result)
    && !self.types.is_open(result)
    && self.shape_of(result).is_view
  {
    let message = "a closure that changes what it captured cannot return a borrow, which its next call could spoil";
    self.report(
      Diagnostic.error(Code.E003, self.instances[closure].span, message)
        .help("return a copy, or an index"),
    );
  }
  // An earlier reading of the function may have laid the captures out.
  let captured = self.types.intern(Type.Closure(closure));
  if self.types.shapes[captured].progress == Progress.Done {
    self.types.shapes[captured].progress = Progress.Pending;
    self.shape_of(captured);
  }
}
