// The order in which globals are initialised before `main`: each after those that it uses.
module selfhost.check.constants.startup

use selfhost.check.bodies.Task;
use selfhost.check.program.InstanceKind;
use selfhost.check.vocabulary.*;
use selfhost.types.shape.Progress;

/// The function behind `@initialise_globals()`, whose body is made last of all.
pub fn Checker.global_initialiser(&mut self) -> InstanceId {
  if self.initialise_globals.is_none() {
    self.initialise_globals =
      Some(self.add_instance("initialise_globals", InstanceKind.Supplied, NO_SPAN, Work.Nested));
  }
  self.initialise_globals.unwrap()
}

pub fn Checker.order_initialisers(&mut self) {
  if self.is_stopped { return; }
  let home = self.supplied_home(None);
  self.run(
    self.global_initialiser(),
    Task.Startup,
    Context{ in_body: true, ..Context.at(home) },
    0,
  );
}

/// Assigns each global after those that its initialiser uses, directly or through calls.
pub fn Checker.assign_globals(&mut self) -> ExprId {
  var progress = Table[GlobalId, Progress].filled(self.globals.len(), Progress.Pending);
  var statements = Vec[ExprId].new();
  var order = Vec[(UInt32, GlobalId)].new();
  for global in self.globals.ids() { order.push((self.globals[global].span.start.offset, global)); }
  order.sort();
  for (_, global) in order { self.assign_global(global, &mut progress, &mut statements); }
  self.block(&statements, NOTHING, NO_SPAN)
}

fn Checker.assign_global(
  &mut self,
  id: GlobalId,
  progress: &mut Table[GlobalId, Progress],
  statements: &mut Vec[ExprId],
) {
  let global = self.globals[id];
  if global.is_static || global.initialiser.is_none() || progress[id] == Progress.Done { return; }
  if progress[id] == Progress.Started {
    let message = "the value of " + self.quote(global.name) + " depends on "
      + self.quote(global.name) + " itself";
    return self.diagnostics.push(Diagnostic.error(Code.T001, global.span, message));
  }
  progress[id] = Progress.Started;
  let initialiser = global.initialiser.unwrap();
  let reached = self.may_run([initialiser]);
  for used in self.globals_of(&reached) { self.assign_global(used, progress, statements); }
  // A value that is only made is never dropped, so a cycle through its `drop` is no error.
  let glue = self.glue_of(&reached);
  for used in self.globals_of(&self.may_run(&glue)) {
    if !self.awaits_started(used, &*progress, &mut Set[GlobalId].new()) {
      self.assign_global(used, progress, statements);
    }
  }
  progress[id] = Progress.Done;
  // The global holds nothing yet, so nothing is dropped.
  let value = self.node(ExprKind.Call(initialiser, Run[ExprId].empty()), global.type_id, NO_SPAN);
  let address = self.address_of(
    self.node(ExprKind.Global(id), global.type_id, NO_SPAN),
    global.type_id,
    PointerKind.Raw,
  );
  statements.push(self.node(
    ExprKind.Intrinsic(Intrinsic.PointerWrite, self.list([address, value])),
    UNIT,
    NO_SPAN,
  ));
}

/// What `starts` call, and the methods of each `dyn` that they make.
fn Checker.may_run(&self, starts: Slice[InstanceId]) -> Set[InstanceId] {
  var reached = Set[InstanceId].new();
  var waiting = starts.to_vec();
  while waiting.pop() is Some(instance) {
    if !reached.insert(instance) { continue; }
    let body = &self.instances[instance].body;
    waiting.extend(&body.callees);
    for node in body.landmarks {
      if body.exprs[node].kind is ExprKind.Unsize(_, vtable) {
        waiting.extend(&self.vtables[vtable].methods);
      }
    }
  }
  reached
}

fn Checker.globals_of(&self, instances: &Set[InstanceId]) -> Vec[GlobalId] {
  var used = Vec[GlobalId].new();
  for instance in instances { used.extend(&self.instances[instance].body.globals); }
  used
}

/// Whether the global needs one whose turn has begun and not ended.
fn Checker.awaits_started(
  &self,
  id: GlobalId,
  progress: &Table[GlobalId, Progress],
  seen: &mut Set[GlobalId],
) -> Bool {
  if progress[id] != Progress.Pending || !seen.insert(id) {
    return progress[id] == Progress.Started;
  }
  if self.globals[id].initialiser is Some(initialiser) {
    for used in self.globals_of(&self.may_run([initialiser])) {
      if self.awaits_started(used, progress, seen) { return true; }
    }
  }
  false
}

/// The program's own `drop` of every type that the instances handle, at any depth.
fn Checker.glue_of(&mut self, instances: &Set[InstanceId]) -> Vec[InstanceId] {
  var glue = Vec[InstanceId].new();
  if !self.types.data.items.any(|data| data.is_resource && !data.in_library) { return glue; }
  var waiting = Vec[TypeId].new();
  for instance in instances {
    for expr in self.instances[instance].body.exprs.items { waiting.push(expr.type_id); }
  }
  var seen = Set[TypeId].new();
  while waiting.pop() is Some(id) {
    if id.is_primitive() || self.is_too_deep(id) || !seen.insert(id) { continue; }
    if self.drops.get(&id) is Some(own) && self.instances[own].origin != Origin.Library {
      glue.push(own);
    }
    waiting.extend(&self.types.parts(self.types.kind(id)));
    for variant in 0..self.variant_count(id) {
      for field in self.fields_of(id, variant as Int32) { waiting.push(field.type_id); }
    }
  }
  glue
}
