// Closures. Each is checked along with the function around it, and becomes an instance of its own
// whose first parameter borrows a struct of the variables that it uses.
module selfhost.check.expressions.closures

use selfhost.check.calls.functions.typed_arguments;
use selfhost.check.program.InstanceKind;
use selfhost.check.reports.counted;
use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;
use selfhost.types.shape.Ownership;
use selfhost.types.shape.Progress;
use xiom.mem;

const CAPTURES: LocalId = LocalId{ index: 0 };

/// What the scope's entry at `position` stands for, captured if it belongs to an outer function.
pub fn Checker.binding_value(&mut self, position: Int32, span: Span) -> ExprId {
  self.value_bound(self.scope[position], span)
}

pub fn Checker.value_bound(&mut self, binding: Binding, span: Span) -> ExprId {
  self.note_binding(binding, span);
  match binding.meaning {
    Meaning.Local(local) if binding.depth as Int == self.outer.len() => self.local(local, span),
    Meaning.Local(_) if (binding.depth as Int) < self.attempt.base_depth => {
      self.fail(
        span,
        self.quote(binding.name) + " is a variable, and so is not known at compile time",
      )
    }
    Meaning.Local(_) if binding.depth as Int > self.outer.len() => {
      self.fail(span, self.quote(binding.name) + " does not exist yet when the function is entered")
    }
    Meaning.Local(local) =>
      self.capture(binding, self.outer[binding.depth].body.locals[local].type_id, span),
    Meaning.Constant(constant) => self.local_constant_value(constant, span),
    Meaning.Item(item) => self.value_of(self.denote_item(item, span), Wanted.Anything, span),
  }
}

fn Checker.capture(&mut self, binding: Binding, type_id: TypeId, span: Span) -> ExprId {
  var field = 0;
  for earlier in self.frame.captures {
    if earlier.binding.meaning == binding.meaning && earlier.binding.depth == binding.depth {
      break;
    }
    field += 1;
  }
  if field == self.frame.captures.len() {
    var capture = Capture{ binding, type_id, span, owner: None, part: None };
    if self.frame.destination == Destination.Spawned
      && self.is_known_as(type_id, Ownership.Resource)
    {
      capture.owner = Some(self.new_local(binding.name, type_id, LocalKind.Var, span));
      capture.type_id = self.types.instance(self.known.option, [type_id]);
    }
    self.frame.captures.push(capture);
  }
  if self.frame.captures[field].owner is Some(local) {
    self.local(local, span)
  } else {
    self.captured_field(field, span)
  }
}

fn Checker.captured_field(&mut self, field: Int, span: Span) -> ExprId {
  let captures = self.dereference(self.local(CAPTURES, span));
  self.node(ExprKind.Field(captures, field as Int32), self.frame.captures[field].type_id, span)
}

/// A thread runs once, and so starts by taking its resources out of the captures, to own them.
fn Checker.after_unpacking(&mut self, body: ExprId, span: Span) -> ExprId {
  var statements = Vec[ExprId].new();
  for field in 0..self.frame.captures.len() {
    if self.frame.captures[field].owner is Some(local) {
      let take = self.library_method(self.frame.captures[field].type_id, self.names.intern("take"));
      let taken = self.call_on(take, self.captured_field(field, span), Slice[ExprId].empty(), span);
      statements.push(self.initialise(local, self.unwrap_variant(taken, SOME, span)));
    }
  }
  if statements.is_empty() { body } else { self.block(&statements, body, span) }
}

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

/// True if a copy may allocate. A closure that only reads such a capture gets a last field with no
/// name, which `flow` sets where the captures can stay with their owners.
fn Checker.may_be_costly(&mut self, written: TypeId) -> Bool {
  match self.form(written) {
    Type.Closure(_) => true,
    Type.Data(_, _) | Type.Tuple(_) | Type.Array(_, _) => {
      let type_id = self.resolve(written);
      self.types.is_open(type_id) || self.shape_of(type_id).ownership == Ownership.Owning
    }
    _ => false,
  }
}

/// A closure that only reads through a captured `&mut` takes a `&`, so that others may read too.
fn Checker.share_capture(&mut self, field: Int) {
  if !(self.form(self.frame.captures[field].type_id) is Type.Borrow(_, true)) { return; }
  var uses = Vec[ExprId].new();
  var followed = Set[ExprId].new();
  for node in self.frame.body.exprs.ids() {
    match self.kind_of(node) {
      ExprKind.Deref(pointer) => { followed.insert(pointer); }
      ExprKind.Field(base, position) if position as Int == field && self.is_captures(base) =>
        uses.push(node),
      _ => {}
    }
  }
  if !uses.all(|node| followed.contains(&node)) { return; }
  let shared = self.types.borrow(
    self.types.target(self.shallow(self.frame.captures[field].type_id)).unwrap(),
    false,
  );
  self.frame.captures[field].type_id = shared;
  for node in uses { self.frame.body.exprs[node].type_id = shared; }
  self.narrow_capture(field, &uses);
}

/// If it reads only fields, it borrows just those, as in `self.items.retain(|x| x > self.least)`.
fn Checker.narrow_capture(&mut self, field: Int, uses: &Vec[ExprId]) {
  var reads = Vec[(ExprId, ExprId, Int32)].new();
  for node in self.frame.body.exprs.ids() {
    if self.kind_of(node) is ExprKind.Field(base, part)
      && self.kind_of(base) is ExprKind.Deref(pointer)
      && uses.binary_search(&pointer).is_ok()
    {
      reads.push((node, pointer, part));
    }
  }
  let whole = self.frame.captures[field];
  if self.types.data_of(self.referent(whole.type_id)).is_none() || reads.len() != uses.len() {
    return;
  }
  var positions = Map[Int32, Int].new();
  for (node, pointer, part) in reads {
    let narrow = Capture{
      type_id: self.types.borrow(self.type_of(node), false),
      part: Some(part),
      ..whole
    };
    let position = *positions.get_or_insert(
      part,
      if positions.is_empty() { field } else { self.frame.captures.len() },
    );
    if position == self.frame.captures.len() {
      self.frame.captures.push(narrow);
    } else {
      self.frame.captures[position] = narrow;
    }
    let captured = self.captured_field(position, self.span_of(pointer));
    self.rewrite(node, ExprKind.Deref(captured), self.type_of(node));
  }
}

fn Checker.is_captures(&self, node: ExprId) -> Bool {
  self.kind_of(node) is ExprKind.Deref(pointer)
    && self.kind_of(pointer) is ExprKind.Local(local)
    && local == CAPTURES
}

fn Checker.captured_value(&mut self, capture: Capture) -> ExprId {
  let place = self.value_bound(capture.binding, capture.span);
  if capture.part is Some(part) {
    let field = self.node(
      ExprKind.Field(self.dereference(place), part),
      self.types.target(capture.type_id).unwrap(),
      capture.span,
    );
    return self.borrow(field, false);
  }
  if capture.owner.is_some() {
    return self.construct(capture.type_id, SOME, [self.take(place)], capture.span);
  }
  if self.form(capture.type_id) is Type.Borrow(_, _) {
    self.coerce(place, capture.type_id)
  } else {
    self.take(place)
  }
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
  let body = self.closure_body(closure.body);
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

fn Checker.closure_body(&mut self, written: SyntaxId) -> ExprId {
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
