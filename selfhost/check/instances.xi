// The instances of functions that a program needs, and the queue of those still to be checked.
module selfhost.check.instances

use selfhost.check.program.Instance;
use selfhost.check.program.InstanceKind;
use selfhost.check.program.Traits;
use selfhost.check.vocabulary.*;
use selfhost.types.shape.Progress;

const DEEPEST_INSTANTIATION: Int = 128;

/// From here on the deepest goes first, so that a runaway that branches meets the limit at once.
pub const SUSPECT_DEPTH: Int = 4;

/// Past what the parser lets anyone write, a type can only have come from runaway instantiation.
const DEEPEST_TYPE: Int32 = 400;

/// Once one type is, the check stops, and every type counts as such, so that each search ends.
pub fn Checker.is_too_deep(&mut self, id: TypeId) -> Bool {
  if self.types.entries[id].depth > DEEPEST_TYPE && !self.is_stopped {
    self.refuse_type(id, "this type nests deeper than the limit of " + DEEPEST_TYPE.to_str());
    self.is_stopped = true;
  }
  self.is_stopped
}

pub fn Checker.add_instance(
  &mut self,
  name: Str,
  kind: InstanceKind,
  span: Span,
  work: Work,
) -> InstanceId {
  let progress = if work is Work.Nested { Progress.Done } else { Progress.Pending };
  let id = self.jobs.add(Job{
    work,
    progress,
    depth: 0,
    signature: ERROR,
    captures: Vec[FieldDeclaration].new(),
    is_spawned: false,
    diagnostics: Vec[Diagnostic].new(),
  });
  if progress == Progress.Pending { self.queue.push(id); }
  self.instances.add(Instance{
    name,
    short_name: name,
    kind,
    span,
    origin: self.files.origin_at(span.start),
    traits: Traits.plain(),
    type_arguments: Run[TypeId].empty(),
    requester: None,
    must_send: Vec[TypeId].new(),
    must_sync: Vec[TypeId].new(),
    has_errors: false,
    body: Body.new(),
  })
}

/// The instance of `function` for `arguments`, none of which is open. `span` is the call.
pub fn Checker.request(
  &mut self,
  function: FunctionId,
  arguments: Run[TypeId],
  within_clause: Bool,
  span: Span,
) -> InstanceId {
  let is_unguarded = within_clause && self.may_go_unguarded(function);
  let key = (function, arguments, is_unguarded);
  if self.instance_ids.get(&key) is Some(existing) { return existing; }
  // This also completes the function's traits.
  self.signature(function);
  let is_supplied = self.functions[function].source is Source.Supplied(_);
  let kind = if is_supplied { InstanceKind.Supplied } else { InstanceKind.Function };
  let work = Work.Function(function, is_unguarded);
  let id = self.add_instance(
    self.full_name(function, arguments),
    kind,
    self.functions[function].span,
    work,
  );
  self.instance_ids.insert(key, id);
  self.instances[id].short_name = self.short_name(function);
  self.instances[id].traits = self.functions[function].traits;
  self.instances[id].traits.infers_receiver = self.functions[function].infers_receiver;
  self.instances[id].traits.serves_clauses = is_unguarded;
  self.instances[id].type_arguments = arguments;
  self.note_thread_bounds(id, function, arguments);
  if !arguments.is_empty() && (span != NO_SPAN || self.is_in_supplied()) {
    self.note_requester(id, span);
  }
  id
}

/// Whether a clause calls `function` without its contracts. The library keeps its own, but for a
/// call from one of its `ensures`, which may describe two functions each by the other.
fn Checker.may_go_unguarded(&self, function: FunctionId) -> Bool {
  let callee = &self.functions[function];
  if callee.origin == Origin.User { return !callee.traits.is_exported; }
  self.options.doubts_library
    && self.origin() == Origin.Library
    && callee.source is Source.Declared(site)
    && !self.modules[site.home.module_id].is_runtime
}

fn Checker.note_requester(&mut self, id: InstanceId, span: Span) {
  let requester = self.attempt.instance;
  if requester.index < 0 { return; }
  self.instances[id].requester = Some((requester, span));
  // What is supplied for a type with no arguments cannot be asked for without end.
  let is_finite = self.instances[id].kind is InstanceKind.Supplied
    && self.types.list(self.instances[id].type_arguments)
      .all(|argument| self.types.kind(argument) is Type.Data(_, parts) && parts.is_empty());
  self.jobs[id].depth = if is_finite { 0 } else { self.jobs[requester].depth + 1 };
  if self.jobs[id].depth > SUSPECT_DEPTH { self.urgent.push(id); }
  if self.jobs[id].depth > DEEPEST_INSTANTIATION && !self.is_stopped {
    let limit = DEEPEST_INSTANTIATION.to_str();
    let message = "generic instantiation is deeper than the limit of " + limit;
    let error = Diagnostic.error(Code.T001, span, message);
    self.diagnostics.push(self.in_instance(error, requester));
    self.is_stopped = true;
  }
}

fn Checker.note_thread_bounds(
  &mut self,
  id: InstanceId,
  function: FunctionId,
  arguments: Run[TypeId],
) {
  let requirements = self.signature(function).requirements;
  for position in 0..requirements.len() {
    let requirement = self.requirement_lists.at(requirements, position);
    if requirement.bound is Bound.Interface(bound, _) {
      let subject = self.types.lists.at(arguments, requirement.parameter);
      if self.is_predefined(bound, "Send") { self.instances[id].must_send.push(subject); }
      if self.is_predefined(bound, "Sync") { self.instances[id].must_sync.push(subject); }
    }
  }
}

/// The instance of a method that has no type parameters but its owner's.
pub fn Checker.request_method(&mut self, method: FunctionId, owner: TypeId) -> Option[InstanceId] {
  let signature = self.signature(method);
  var arguments = self.fresh_list(signature.generics.len());
  self.unify(self.types.substitute(signature.owner?, &arguments), owner);
  for argument in &mut arguments { *argument = self.settle(*argument); }
  let list = self.types.intern_list(&arguments);
  Some(self.request(method, list, false, NO_SPAN))
}

/// As in `Cart.add`.
fn Checker.short_name(&self, function: FunctionId) -> Str {
  let name = self.names.text(self.functions[function].name);
  match (self.functions[function].owner, self.functions[function].head) {
    (Owner.Named(owner), _) => self.names.text(owner.name) + "." + name,
    (_, Some(Head.Data(data))) => self.names.text(self.types.data[data].name) + "." + name,
    (_, Some(Head.Interface(bound))) =>
      self.names.text(self.types.interface_names[bound]) + "." + name,
    _ => name,
  }
}

fn Checker.full_name(&self, function: FunctionId, arguments: Run[TypeId]) -> Str {
  let name = self.short_name(function) + self.types.describe_arguments(arguments, self.names);
  match self.functions[function].source {
    Source.Declared(site) => self.modules[site.home.module_id].path + "." + name,
    Source.Supplied(_) => name,
  }
}

/// The instance for a call, or a stand-in until the end of the body if its types are not known yet.
pub fn Checker.instantiate(
  &mut self,
  function: FunctionId,
  arguments: Slice[TypeId],
  span: Span,
) -> InstanceId {
  let within_clause = self.attempt.within_clause || self.attempt.clause.is_some();
  var resolved = Vec[TypeId].with_capacity(arguments.len());
  var is_known = true;
  for argument in arguments {
    let type_id = self.resolve(argument);
    is_known = is_known && !self.types.is_open(type_id);
    resolved.push(type_id);
  }
  let list = self.types.intern_list(&resolved);
  if is_known && self.check_requirements(function, &resolved, span) {
    return self.request(self.thorough_form(function, &resolved), list, within_clause, span);
  }
  self.attempt.pending.push(PendingCall{ function, arguments: list, within_clause, span });
  InstanceId{ index: -(self.attempt.pending.len() as Int32) }
}

fn Checker.pending_call(&self, stand_in: InstanceId) -> PendingCall {
  self.attempt.pending[-stand_in.index - 1]
}

/// The function that an instance, or a stand-in for one, belongs to, and its type arguments.
pub fn Checker.origin_of(&self, instance: InstanceId) -> Option[(FunctionId, Run[TypeId])] {
  if instance.index < 0 {
    let call = self.pending_call(instance);
    return Some((call.function, call.arguments));
  }
  match self.jobs[instance].work {
    Work.Function(function, _) => Some((function, self.instances[instance].type_arguments)),
    _ => None,
  }
}

/// The real instance behind a stand-in, once nothing more will be inferred.
pub fn Checker.settle_instance(&mut self, instance: InstanceId) -> Option[InstanceId] {
  if instance.index >= 0 { return Some(instance); }
  let call = self.pending_call(instance);
  var arguments = self.types_in(call.arguments);
  for argument in &mut arguments {
    *argument = self.settle(*argument);
    if self.types.is_open(*argument) { return None; }
  }
  if !self.check_requirements(call.function, &arguments, call.span) { return None; }
  let list = self.types.intern_list(&arguments);
  let function = self.thorough_form(call.function, &arguments);
  Some(self.request(function, list, call.within_clause, call.span))
}

fn Checker.check_requirements(
  &mut self,
  function: FunctionId,
  arguments: Slice[TypeId],
  span: Span,
) -> Bool {
  let requirements = self.signature(function).requirements;
  for position in 0..requirements.len() {
    if self.unmet(self.requirement_lists.at(requirements, position), arguments) is Some(problem) {
      let note = "`" + self.short_name(function) + "` requires this";
      self.report(Diagnostic.error(Code.T001, span, problem).note(note));
      return false;
    }
  }
  true
}

/// Notes that the body being checked relies on what `function`'s own body will decide.
pub fn Checker.depend_on(&mut self, function: FunctionId) {
  let instance = self.attempt.instance;
  let dependents = &mut self.functions[function].dependents;
  if instance.index >= 0 && dependents.last() != Some(instance) { dependents.push(instance); }
}

/// Accepts a method that leaves its receiver's form to its body: the body has just decided it.
pub fn Checker.infer_receiver(&mut self, method: FunctionId, receiver: Receiver) {
  self.functions[method].receiver = receiver;
  self.invalidate(method);
}

/// Has everything that relied on `function`'s parameters checked again.
pub fn Checker.invalidate(&mut self, function: FunctionId) {
  if self.attempt.function == Some(function) { self.attempt.is_stale = true; }
  for dependent in self.functions[function].dependents.clone() {
    if dependent == self.attempt.instance {
      self.attempt.is_stale = true;
    } elif self.jobs[dependent].progress != Progress.Pending {
      self.jobs[dependent].progress = Progress.Pending;
      if !(self.jobs[dependent].work is Work.Nested) { self.queue.push(dependent); }
    }
  }
  self.functions[function].dependents.clear();
}

/// A diagnostic from a generic instance, with the call that asked for it. One from the library's
/// own code is moved to that call.
pub fn Checker.in_instance(&self, found: Diagnostic, instance: InstanceId) -> Diagnostic {
  var diagnostic = found;
  var current = instance;
  var shown = 0;
  while self.instances[current].requester is Some((caller, span)) && shown < 3 {
    let callee = &self.instances[current];
    let name = callee.short_name + self.types.describe_arguments(callee.type_arguments, self.names);
    current = caller;
    if self.files.origin_at(span.start) == Origin.Library { continue; }
    if self.files.origin_at(diagnostic.span.start) == Origin.Library {
      diagnostic.span = span;
      diagnostic.labels.clear();
      diagnostic.notes.push("this needs `" + name + "`");
    } elif span != diagnostic.span {
      diagnostic = diagnostic.label(span, "in `" + name + "`, which is asked for here");
    }
    shown += 1;
  }
  diagnostic
}
