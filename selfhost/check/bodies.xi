// Checks one instance, from its parameters to the finished body.
//
// A body is read once, top to bottom, and usually that is all. It is read again in two cases:
//
// - A type was needed before anything had decided it, and a later statement did:
//
//     var best = None;
//     for item in items {
//       if best is Some(leader) && leader.score > item.score { continue; }
//       best = Some(item);
//     }
//
//   The next attempt starts out knowing the type of `best`.
// - The body showed that an assumption about a signature was wrong, as when a method with a bare
//   `self` turns out to change it. Its callers are then queued again too.
module selfhost.check.bodies

use selfhost.check.vocabulary.*;
use selfhost.source.diagnostic.has_errors;
use selfhost.types.hooks.Need;
use selfhost.types.shape.Progress;
use xiom.mem;

/// What an attempt reads.
pub enum Task {
  Function(function: FunctionId, within_clause: Bool),
  /// An expression on its own, such as a constant's.
  Expression(value: SyntaxId, annotation: Option[TypeId]),
  /// One of `local_constants`.
  Known(constant: Int32),
  /// The value of a global that was declared with none.
  Zero(type_id: TypeId),
  /// The initialisation of all globals.
  Startup,
}

pub fn Checker.check_instance(&mut self, id: InstanceId) {
  if self.jobs[id].progress != Progress.Pending || self.is_stopped { return; }
  self.jobs[id].progress = Progress.Started;
  match self.jobs[id].work {
    Work.Function(function, within_clause) => {
      let context = self.body_context(function, self.instances[id].type_arguments);
      self.run(id, Task.Function(function, within_clause), context, self.scope.len());
      if self.signature(function).hides_result { self.publish_result(function, id); }
    }
    Work.Initialiser(variable) => self.check_initialiser(id, variable),
    Work.Nested => {}
  }
  // If it has been invalidated meanwhile, it is in the queue again.
  if self.jobs[id].progress == Progress.Started { self.jobs[id].progress = Progress.Done; }
}

fn Checker.body_context(&mut self, function: FunctionId, arguments: Run[TypeId]) -> Context {
  let signature = self.signature(function);
  let given = self.types_in(arguments);
  var self_type: Option[TypeId] = None;
  if signature.owner is Some(owner) { self_type = Some(self.types.substitute(owner, &given)); }
  let home = match self.functions[function].source {
    Source.Declared(site) => site.home,
    Source.Supplied(_) => self.supplied_home(self_type),
  };
  Context{ home, generics: signature.generics, arguments, self_type, in_body: true }
}

/// Makes the body of `id`. The scope's entries from `floor` on stay visible.
pub fn Checker.run(&mut self, id: InstanceId, task: Task, context: Context, floor: Int) {
  let outer_context = self.enter(context);
  let outer_generics = self.open_generics.take();
  let mark = self.scope.len();
  self.outer.push(mem.replace(&mut self.frame, Frame.new()));
  let outer_attempt = mem.replace(&mut self.attempt, Attempt.new(id, floor, self.outer.len()));
  var fewest_stalls = Int.max_value();
  loop {
    match task {
      Task.Function(function, within_clause) => self.read_function(function, within_clause),
      Task.Expression(value, annotation) => self.read_expression(value, annotation),
      Task.Known(constant) =>
        self.set_root(self.local_constant_value(constant, self.instances[id].span)),
      Task.Zero(type_id) => self.set_root(self.initial_zero(type_id, self.instances[id].span)),
      Task.Startup => self.set_root(self.assign_globals()),
    }
    self.close_scope(mark);
    self.check_promises();
    let stalls = self.attempt.stalls;
    if self.wants_common || (stalls == 0 && !self.attempt.is_stale) { break; }
    var next = Attempt.new(id, floor, self.outer.len());
    if !self.attempt.is_stale {
      next.defaults = stalls >= fewest_stalls;
      fewest_stalls = stalls;
    }
    for (position, type_id) in self.attempt.declared.clone() {
      next.seeds.insert(position, self.resolve(type_id));
    }
    mem.swap(&mut next.reconsidered, &mut self.attempt.reconsidered);
    for closure in self.attempt.closures.clone() { self.abandon_closure(closure); }
    self.attempt = next;
    self.frame = Frame.new();
    self.enter(context);
  }
  self.finish(id);
  self.frame = self.outer.pop().unwrap();
  self.attempt = outer_attempt;
  self.open_generics = outer_generics;
  self.enter(outer_context);
}

fn Checker.read_expression(&mut self, value: SyntaxId, annotation: Option[TypeId]) {
  self.frame.in_defer = true;
  let root = match annotation {
    Some(type_id) => self.check_as(value, type_id),
    None => self.check(value, Wanted.Anything),
  };
  if self.origin() == Origin.User { self.promote_constants(root); }
  self.set_root(root);
  if annotation is Some(type_id) { self.frame.body.result = type_id; }
  self.finish_regions();
}

fn Checker.set_root(&mut self, root: ExprId) {
  self.frame.body.root = root;
  self.frame.body.result = self.type_of(root);
}

fn Checker.read_function(&mut self, function: FunctionId, within_clause: Bool) {
  self.attempt.function = Some(function);
  self.attempt.within_clause = within_clause;
  self.depend_on(function);
  let arguments = self.types_in(self.context.arguments);
  let parameters = self.parameter_types(function, &arguments);
  let span = self.functions[function].span;
  self.frame.body.result = self.types.substitute(self.signature(function).result, &arguments);
  self.frame.body.parameter_count = parameters.len();
  match self.functions[function].source {
    Source.Supplied(what) => {
      for type_id in parameters {
        self.new_local(self.words.blank, type_id, LocalKind.Parameter, span);
      }
      self.frame.body.root = self.supply(what);
    }
    Source.Declared(site) => {
      let written = self.written_function(site);
      if self.signature(function).hides_result {
        self.frame.body.result = self.resolve_result(written.result);
      }
      let first = parameters.len() - written.parameters.len();
      if first > 0 {
        let at = if written.receiver_span == NO_SPAN { span } else { written.receiver_span };
        self.add_parameter_local(
          Identifier{ name: self.words.self_value, span: at },
          parameters[0],
        );
      }
      for position in first..parameters.len() {
        let name = self.tree.parameters.at(written.parameters, position - first).name;
        self.add_parameter_local(name, parameters[position]);
      }
      self.frame.body.root = match self.forwarded_method(function) {
        Some(call) => call,
        None if self.functions[function].has_body && self.is_worth_reading(span) =>
          self.check_with_contracts(function, written),
        None => self.damaged(span),
      };
      if self.functions[function].traits.is_exported { self.need(Need.Foreign); }
    }
  }
  self.finish_regions();
}

/// A body with a syntax error is read only for an editor, which wants to know its names.
fn Checker.is_worth_reading(&self, name: Span) -> Bool {
  self.options.records_uses || !self.tree.is_damaged_at(name.start)
}

pub fn Checker.add_parameter_local(&mut self, name: Identifier, type_id: TypeId) -> LocalId {
  let local = self.new_local(name.name, type_id, LocalKind.Parameter, name.span);
  self.bind(name.name, Meaning.Local(local));
  local
}

/// An interface's method, as a vtable holds it, calls the type's own method if it has one.
fn Checker.forwarded_method(&mut self, function: FunctionId) -> Option[ExprId] {
  if !(self.functions[function].owner is Owner.Interface(_)) { return None; }
  let name = Identifier{ name: self.functions[function].name, span: self.functions[function].span };
  let owner = self.context.self_type?;
  let is_indirect = self.referent(owner) != owner || self.wrapped_type(owner).is_some();
  if self.functions[function].has_body && !is_indirect && !self.replaces_default(owner, name.name) {
    return None;
  }
  var arguments = Vec[Argument].new();
  for local in self.frame.body.locals.ids() {
    arguments.push(Argument.Typed(self.local(local, name.span)));
  }
  let call = if self.functions[function].receiver == Receiver.Absent {
    let method = self.find_method(owner, name.name)?;
    self.call(Callee.on(method, owner), None, &arguments, Wanted.Anything, name.span)
  } else {
    let receiver = self.local(LocalId{ index: 0 }, name.span);
    self.call_method(
      receiver,
      name,
      arguments.slice(1, arguments.len()),
      Wanted.Anything,
      name.span,
    )
  };
  Some(self.coerce(call, self.frame.body.result))
}

pub fn Checker.need(&mut self, need: Need) {
  if !self.needs.contains(&need) { self.needs.push(need); }
}

/// Settles every type and call of the attempt, and stores its bodies and diagnostics.
fn Checker.finish(&mut self, id: InstanceId) {
  self.attempt.defaults = true;
  let closures = self.attempt.closures.clone();
  for closure in closures { self.finish_closure(closure); }
  self.keep_uses();
  var is_whole = self.finish_body();
  mem.swap(&mut self.instances[id].body, &mut self.frame.body);
  for closure in closures {
    mem.swap(&mut self.instances[closure].body, &mut self.frame.body);
    is_whole = self.finish_body() && is_whole;
    mem.swap(&mut self.instances[closure].body, &mut self.frame.body);
  }
  let has_failed = !is_whole || has_errors(&self.attempt.diagnostics);
  self.conclude(id, has_failed);
  for closure in closures { self.conclude(closure, has_failed); }
  self.has_reports = self.has_reports || has_failed || !self.attempt.diagnostics.is_empty();
  mem.swap(&mut self.jobs[id].diagnostics, &mut self.attempt.diagnostics);
}

/// Forgets a closure's inference variables, which end with their attempt.
fn Checker.abandon_closure(&mut self, closure: InstanceId) {
  self.jobs[closure].signature = ERROR;
  self.jobs[closure].captures.clear();
  self.conclude(closure, true);
}

/// A body with errors keeps only its signature and its callees, so no later phase meets `ERROR`.
fn Checker.conclude(&mut self, id: InstanceId, has_failed: Bool) {
  self.instances[id].has_errors = has_failed;
  if !has_failed { return; }
  let failed = mem.replace(&mut self.instances[id].body, Body.new());
  let body = &mut self.instances[id].body;
  for position in 0..failed.parameter_count {
    var parameter = failed.locals.items[position];
    if self.types.is_open(parameter.type_id) { parameter.type_id = UNIT; }
    body.locals.add(parameter);
  }
  body.parameter_count = failed.parameter_count;
  body.result = if self.types.is_open(failed.result) { UNIT } else { failed.result };
  body.root =
    body.exprs.add(Expr{ kind: ExprKind.Loop(NOTHING, NOTHING), type_id: NEVER, span: NO_SPAN });
  body.callees = failed.callees;
}

/// False if the body mentions an error.
fn Checker.finish_body(&mut self) -> Bool {
  self.finished_count += 1;
  var globals = Set[GlobalId].new();
  self.frame.body.result = self.settle(self.frame.body.result);
  var is_whole = !self.types.is_open(self.frame.body.result);
  for local in self.frame.body.locals.ids() {
    let type_id = self.settle(self.frame.body.locals[local].type_id);
    self.frame.body.locals[local].type_id = type_id;
    is_whole = is_whole && !self.types.is_open(type_id);
  }
  for pattern in self.frame.body.patterns.ids() {
    let type_id = self.settle(self.frame.body.patterns[pattern].type_id);
    self.frame.body.patterns[pattern].type_id = type_id;
    is_whole = is_whole && !self.types.is_open(type_id);
  }
  for node in self.frame.body.exprs.ids() {
    let expr = &self.frame.body.exprs[node];
    if !(expr.type_id.is_primitive() && expr.type_id != ERROR && expr.kind.is_simple()) {
      is_whole = self.finish_node(node, &mut globals) && is_whole;
    }
  }
  is_whole
}

/// Whether the node is sure to name nothing that a body lists.
#[inline]
fn ExprKind.is_simple(&self) -> Bool {
  match self {
    ExprKind.Integer(_) | ExprKind.Local(_) | ExprKind.Binary(_, _, _) | ExprKind.Field(_, _)
    | ExprKind.Assign(_, _) => true,
    _ => false,
  }
}

fn Checker.finish_node(&mut self, node: ExprId, globals: &mut Set[GlobalId]) -> Bool {
  let type_id = self.settle(self.frame.body.exprs[node].type_id);
  self.frame.body.exprs[node].type_id = type_id;
  if self.frame.body.is_landmark(node) { self.frame.body.landmarks.push(node); }
  match self.kind_of(node) {
    ExprKind.Global(global) if globals.insert(global) => self.frame.body.globals.push(global),
    ExprKind.Call(callee, _) | ExprKind.MethodCall(callee, _) | ExprKind.VecOf(callee, _)
    | ExprKind.Function(callee) => {
      if !self.finish_call(node, callee) { return false; }
    }
    ExprKind.Construct(_, _) if self.types.kind(type_id) is Type.Closure(closure) =>
      self.list_callee(closure),
    _ => {}
  }
  !self.types.is_open(type_id)
}

/// Replaces a stand-in with the real instance. False if there is none.
fn Checker.finish_call(&mut self, node: ExprId, named: InstanceId) -> Bool {
  if self.settle_instance(named) is Some(callee) {
    self.list_callee(callee);
    self.frame.body.exprs[node].kind = match self.kind_of(node) {
      ExprKind.Call(_, arguments) => ExprKind.Call(callee, arguments),
      ExprKind.MethodCall(_, arguments) => ExprKind.MethodCall(callee, arguments),
      ExprKind.VecOf(_, elements) => ExprKind.VecOf(callee, elements),
      _ => ExprKind.Function(callee),
    };
    return true;
  }
  false
}

fn Checker.list_callee(&mut self, callee: InstanceId) {
  if callee.index as Int >= self.listed_by.len() { self.listed_by.resize(self.instances.len(), 0); }
  if self.listed_by[callee.index] != self.finished_count {
    self.listed_by[callee.index] = self.finished_count;
    self.frame.body.callees.push(callee);
  }
}
