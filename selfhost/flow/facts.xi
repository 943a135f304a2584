// What holds of the whole program before any graph is built.
module selfhost.flow.facts

use selfhost.check.program.Instance;
use selfhost.check.program.InstanceKind;
use selfhost.check.program.Program;
use selfhost.check.typed.Body;
use selfhost.check.typed.ExprKind;
use selfhost.flow.debts.parts.Division;
use selfhost.flow.debts.parts.UNDIVIDED;
use selfhost.flow.debts.vectors.Shuffle;
use selfhost.flow.debts.vectors.shuffle_named;
use selfhost.flow.foreign.has_foreign_access;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Graph;
use selfhost.flow.identity;
use selfhost.flow.shown.Credit;
use selfhost.flow.shown.Shown;
use selfhost.flow.shown.Sight;
use selfhost.flow.slots.Slots;
use selfhost.flow.slots.number_slots;
use selfhost.source.files.Origin;
use selfhost.support.table.Table;
use selfhost.types.hooks.Hook;
use selfhost.types.shape.Ownership;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;
use selfhost.types.types.Types;

/// The methods that only find a place, and so are called as late as a borrow is made.
const PROJECTIONS: [8]Str = [
  ".value_at",
  ".value_at_mut",
  ".index",
  ".index_mut",
  ".deref",
  ".deref_mut",
  ".as_slice",
  ".as_mut_slice",
];

/// A call through a value of a `fn` type, or through one method of a `dyn` type.
pub type Dispatch = { type_id: TypeId; method: Int32; }

pub enum Role {
  Projection,
  /// It returns no view and keeps none: only generic code could, without an error of its own.
  Simple,
  /// Its result shares its bytes with what `Facts.lenders` says, and owns nothing.
  Lender,
  /// It gives an empty container, which has nothing to free.
  Empty,
  /// It gives a container's length, or tests that, and does not look at the heap.
  Measure,
  Shuffler(shuffle: Shuffle),
  /// It moves values between the places that it is given, and copies no view.
  Exchanger,
  Other,
}

pub type Facts = {
  slots: Table[TypeId, Slots];
  /// Holds, at any depth, something whose copy can be told from the original.
  has_identity: Table[TypeId, Bool];
  /// Owns, at any depth, something that changes behind a shared borrow: a cell, or the captures of a
  /// function value.
  has_state: Table[TypeId, Bool];
  /// Holds an `Rc` or `Arc` whose count, or whose end, the program can see.
  shows_count: Table[TypeId, Bool];
  divisions: Table[TypeId, Division];
  roles: Table[InstanceId, Role];
  /// `Vec.with_capacity`, by its result.
  allocators: Map[TypeId, InstanceId];
  /// The guards of a `RefCell` through which more than numbers may be read.
  cell_guards: Set[TypeId];
  lenders: Map[InstanceId, Shown];
  credits: Map[InstanceId, Credit];
  /// For an indirect call, those of all its targets together.
  joint_credits: Map[Dispatch, Credit];
  /// Reached by more than direct calls, so it cannot choose alone what it is lent or lends.
  is_fixed: Table[InstanceId, Bool];
  /// The indirect calls that may reach each instance.
  dispatches: Table[InstanceId, Vec[Dispatch]];
  targets: Map[Dispatch, Vec[InstanceId]];
  /// For each `fn` or `dyn` type, the types that its values hide.
  hidden: Map[TypeId, Vec[TypeId]];
  has_confinement: Bool;
  /// The program has a `var` global of its own.
  has_variables: Bool;
  /// A raw pointer or C may change what the program's own code holds.
  has_foreign_access: Bool;
}

pub fn Facts.new(program: &Program) -> Facts {
  let count = program.instances.len();
  var facts = Facts{
    slots: number_slots(program),
    has_identity: Table[TypeId, Bool].filled(program.types.entries.len(), false),
    has_state: Table[TypeId, Bool].filled(program.types.entries.len(), false),
    shows_count: Table[TypeId, Bool].filled(program.types.entries.len(), false),
    divisions: Table[TypeId, Division].filled(program.types.entries.len(), UNDIVIDED),
    roles: Table[InstanceId, Role].filled(count, Role.Other),
    allocators: Map[TypeId, InstanceId].new(),
    cell_guards: Set[TypeId].new(),
    lenders: Map[InstanceId, Shown].new(),
    credits: Map[InstanceId, Credit].new(),
    joint_credits: Map[Dispatch, Credit].new(),
    is_fixed: Table[InstanceId, Bool].filled(count, false),
    dispatches: Table[InstanceId, Vec[Dispatch]].filled(count, Vec[Dispatch].new()),
    targets: Map[Dispatch, Vec[InstanceId]].new(),
    hidden: Map[TypeId, Vec[TypeId]].new(),
    has_confinement: program.hooks[Hook.EnterBlock as Int].is_some(),
    has_variables: program.globals.items.any(
      |global| !global.is_constant && global.origin != Origin.Library,
    ),
    has_foreign_access: has_foreign_access(program),
  };
  let has_dispatch =
    program.hooks[Hook.RetainCount as Int].is_some() || !program.vtables.items.is_empty();
  for id in program.instances.ids() {
    facts.classify(program, id);
    if has_dispatch { facts.find_targets(program, id); }
  }
  for hook in program.hooks {
    if let Some(instance) = hook { facts.is_fixed[instance] = true; }
  }
  for (_, drop) in program.drops { facts.is_fixed[drop] = true; }
  facts.find_identities(program);
  for id in program.types.entries.ids() { facts.divide(program, id); }
  facts.find_lenders(program);
  facts
}

/// A `#[lends]` function is a lender only if all that it calls for a value to drop are too.
fn Facts.find_lenders(&mut self, program: &Program) {
  var waiting = Vec[InstanceId].new();
  for id in program.instances.ids() {
    if program.instances[id].traits.lends && self.may_lend(program, id) { waiting.push(id); }
  }
  loop {
    let count = waiting.len();
    for position in 0..count {
      let id = waiting[count - 1 - position];
      if !self.calls_only_lenders(program, id) { continue; }
      self.add_lender(id, self.first_parameter(program, id));
      waiting.swap_remove(count - 1 - position);
    }
    if waiting.len() == count { break; }
  }
}

/// What the first parameter shows. Of a `Slice` or an iterator that is the elements, but a guard's
/// contents stay as they are only while the guard does.
fn Facts.first_parameter(&self, program: &Program, id: InstanceId) -> Shown {
  let borrow = program.instances[id].body.locals.items[0].type_id;
  var shown = Shown.nothing();
  let target = program.types.target(borrow).unwrap();
  let is_guard = program.types.data_of(target) is Some(data) && program.types.data[data].is_wrapper;
  if program.types.shape(target).is_view && !is_guard {
    for offset in 1..self.slots[borrow].count.max(2) { shown.add_sight(Sight.whole(0, offset)); }
  } else {
    shown.add_sight(Sight.whole(0, 0));
  }
  shown
}

pub fn Facts.add_lender(&mut self, id: InstanceId, shown: Shown) {
  self.roles[id] = Role.Lender;
  self.lenders.insert(id, shown);
}

pub fn Facts.remove_lender(&mut self, id: InstanceId) {
  self.roles[id] = Role.Other;
  self.lenders.remove(&id);
}

/// For the instance that was added last. Only direct calls reach it.
pub fn Facts.add_heir(&mut self, original: InstanceId) {
  self.roles.add(self.roles[original]);
  self.is_fixed.add(false);
  self.dispatches.add(Vec[Dispatch].new());
}

pub fn Facts.may_lend(&self, program: &Program, id: InstanceId) -> Bool {
  !self.is_fixed[id] && self.is_lendable(program, program.instances[id].body.result)
}

fn Facts.calls_only_lenders(&self, program: &Program, id: InstanceId) -> Bool {
  program.instances[id].body.callees.all(|callee| {
    let instance = &program.instances[callee];
    program.types.shape(instance.body.result).is_bitwise
      || (instance.traits.lends && self.is_lender(callee))
  })
}

/// See `exposure.xi`.
pub fn Facts.has_threats(&self) -> Bool { self.has_foreign_access || !self.cell_guards.is_empty() }

pub fn Facts.is_projection(&self, instance: InstanceId) -> Bool {
  self.roles[instance] == Role.Projection
}

/// A result that is in debt keeps what it is part of, as a view does.
pub fn Facts.is_simple(&self, instance: InstanceId) -> Bool {
  self.roles[instance] == Role.Simple && !self.credits.contains_key(&instance)
}

pub fn Facts.is_lender(&self, instance: InstanceId) -> Bool { self.roles[instance] == Role.Lender }

/// True for a `fn` type of which a call may change the value.
pub fn Facts.is_stateful(&self, program: &Program, type_id: TypeId) -> Bool {
  self.has_state[type_id] && program.types.kind(type_id) is Type.Function(_, _)
}

/// True if a value of the type may stand in for its own copy, for a reader.
pub fn Facts.is_lendable(&self, program: &Program, type_id: TypeId) -> Bool {
  !program.types.shape(type_id).is_bitwise && !self.has_identity[type_id]
}

/// True if a copy of the type is worth putting off.
pub fn Facts.may_owe(&self, program: &Program, type_id: TypeId) -> Bool {
  let shape = program.types.shape(type_id);
  shape.ownership == Ownership.Owning && !shape.is_view && !self.has_identity[type_id]
}

pub fn Facts.own_credit(&self, instance: InstanceId) -> Credit {
  if self.credits.is_empty() {
    Credit.none()
  } else {
    self.credits.get_or(&instance, Credit.none())
  }
}

/// None unless `action` is a call on credit.
pub fn Facts.credit_of(
  &self,
  program: &Program,
  body: &Body,
  graph: &Graph,
  action: Action,
) -> Option[&Credit] {
  match action {
    _ if self.credits.is_empty() => None,
    Action.Call(callee, _) => self.credits.get_ref(&callee),
    Action.CallValue(_, _) | Action.CallDyn(_, _) =>
      self.joint_credits.get_ref(&graph.dispatch_of(program, body, action)),
    _ => None,
  }
}

pub fn Facts.hidden_by(&self, type_id: TypeId) -> Slice[TypeId] {
  match self.hidden.get_ref(&type_id) {
    Some(hidden) => hidden.as_slice(),
    None => Slice[TypeId].empty(),
  }
}

/// The functions and closures that become values of a `fn` type.
pub fn Facts.targets_of(&self, type_id: TypeId) -> Slice[InstanceId] {
  match self.targets.get_ref(&Dispatch{ type_id: type_id, method: 0 }) {
    Some(targets) => targets.as_slice(),
    None => Slice[InstanceId].empty(),
  }
}

pub fn closure_body(types: &Types, captures: TypeId) -> InstanceId {
  if types.kind(captures) is Type.Closure(body) { body } else { unreachable() }
}

/// True if a closure's body changes what it captured.
pub fn changes_captures(program: &Program, closure: InstanceId) -> Bool {
  program.types.kind(program.instances[closure].body.locals.items[0].type_id) is Type.Borrow(
    _,
    true,
  )
}

fn Facts.classify(&mut self, program: &Program, id: InstanceId) {
  let instance = &program.instances[id];
  if instance.traits.is_exported || instance.traits.is_test { self.is_fixed[id] = true; }
  if instance.type_arguments.is_empty() && self.slots[instance.body.result].count == 0 {
    self.roles[id] = Role.Simple;
  }
  if instance.origin == Origin.Library { self.recognise(&program.types, instance, id); }
  if instance.kind is InstanceKind.Function && self.slots[instance.body.result].count > 0 {
    for suffix in PROJECTIONS {
      if instance.short_name.ends_with(suffix) { self.roles[id] = Role.Projection; }
    }
    if instance.origin == Origin.Library && instance.short_name.ends_with(".get_mut") {
      self.roles[id] = Role.Projection;
    }
  }
}

/// Finds the role of a library function from its name.
fn Facts.recognise(&mut self, types: &Types, instance: &Instance, id: InstanceId) {
  let name = instance.short_name;
  if shuffle_named(name) is Some(shuffle) {
    self.roles[id] = Role.Shuffler(shuffle);
  } elif name == "Vec.with_capacity" {
    self.allocators.insert(instance.body.result, id);
  } elif name is "Ref.deref" | "RefMut.deref" {
    if !types.shape(types.target(instance.body.result).unwrap()).is_bitwise {
      self.cell_guards.insert(types.target(instance.body.locals.items[0].type_id).unwrap());
    }
  } elif name == "swap" {
    self.roles[id] = Role.Exchanger;
  } elif name.split_once(".") is Some(("Vec" | "Map" | "Set", method)) {
    if method == "new" { self.roles[id] = Role.Empty; }
    if method is "len" | "is_empty" { self.roles[id] = Role.Measure; }
  }
}

fn Facts.find_targets(&mut self, program: &Program, id: InstanceId) {
  let body = &program.instances[id].body;
  for landmark in body.landmarks {
    let expr = &body.exprs[landmark];
    match expr.kind {
      ExprKind.Function(instance) => self.add_target(expr.type_id, 0, instance),
      ExprKind.BoxClosure(closure) => {
        let captures = body.exprs[closure].type_id;
        if program.types.kind(captures) is Type.Closure(instance) {
          self.add_target(expr.type_id, 0, instance);
          self.hide(expr.type_id, captures);
          if changes_captures(program, instance) { self.has_state[expr.type_id] = true; }
        }
      }
      ExprKind.Unsize(_, vtable) => {
        let object = match program.types.target(expr.type_id) {
          Some(target) => target,
          None => program.types.lists.at(program.types.arguments(expr.type_id), 0),
        };
        let methods = &program.vtables[vtable].methods;
        self.hide(object, program.vtables[vtable].type_id);
        for method in 0..methods.len() {
          self.add_target(object, method as Int32, methods[method]);
        }
      }
      _ => {}
    }
  }
}

fn Facts.add_target(&mut self, type_id: TypeId, method: Int32, instance: InstanceId) {
  let dispatch = Dispatch{ type_id: type_id, method: method };
  if self.dispatches[instance].contains(&dispatch) { return; }
  self.dispatches[instance].push(dispatch);
  self.targets.get_or_insert(dispatch, Vec[InstanceId].new()).push(instance);
  self.is_fixed[instance] = true;
}

fn Facts.hide(&mut self, type_id: TypeId, hidden: TypeId) {
  self.hidden.get_or_insert(type_id, Vec[TypeId].new()).push(hidden);
}
