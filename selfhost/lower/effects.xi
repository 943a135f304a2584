// What a call of each instance may do, as far as a confined block that makes it must know.
//
// Writes through parameters are left out: `acts.xi` judges those at the call, where it knows whose
// values the arguments are. So are the library's writes to cells, locks and users' pointers, which
// it notes as they happen. Each instance's own effects are found from its nodes, and then spread to
// its callers until nothing changes.
module selfhost.lower.effects

use selfhost.check.program.Instance;
use selfhost.check.program.Program;
use selfhost.check.typed.Body;
use selfhost.check.typed.Expr;
use selfhost.check.typed.ExprId;
use selfhost.check.typed.ExprKind;
use selfhost.check.typed.Intrinsic;
use selfhost.check.typed.LocalKind;
use selfhost.flow.facts.changes_captures;
use selfhost.flow.facts.closure_body;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.Statement;
use selfhost.lower.places.is_pointer;
use selfhost.source.files.Origin;
use selfhost.source.names.Names;
use selfhost.types.hooks.ACTED;
use selfhost.types.hooks.STORED;
use selfhost.types.shape.Ownership;
use selfhost.types.types.InstanceId;
use selfhost.types.types.NEVER;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;
use selfhost.types.types.Types;
use selfhost.types.types.UNIT;

// Beside `ACTED` and `STORED`.
const ALLOCATES: Int = 4;
/// It holds resources to drop, by calls that no node shows.
const DROPS_RESOURCES: Int = 8;
/// Without this, a `Slice` that it is given is only read.
const CHANGES_SLICES: Int = 16;

const UNKNOWN_CALL: Int = ACTED | STORED | ALLOCATES | CHANGES_SLICES;

pub type Effects = {
  /// For each instance, and then for each type, of a call through a value of it.
  callees: Vec[Int];
  instance_count: Int;
  /// For each type, of holding a value of it.
  holding: Vec[Int];
  /// Of every `impl Drop`.
  of_drops: Int;
  /// Whether C has a way to call the user's code.
  has_callbacks: Bool;
}

pub fn Effects.empty() -> Effects {
  Effects{
    callees: Vec[Int].new(),
    instance_count: 0,
    holding: Vec[Int].new(),
    of_drops: 0,
    has_callbacks: false,
  }
}

/// `c_types` are the function types whose values may stand for C functions.
pub fn Effects.of(
  program: &Program,
  names: &Names,
  c_types: &Set[TypeId],
  has_callbacks: Bool,
) -> Effects {
  var effects = Effects{
    instance_count: program.instances.len(),
    holding: holding_effects(&program.types),
    has_callbacks: has_callbacks,
    ..Effects.empty()
  };
  for instance in program.instances.items {
    effects.callees.push(own_effects(program, names, &effects.holding, &instance));
  }
  for id in program.types.entries.ids() {
    effects.callees.push(if c_types.contains(&id) { ACTED | ALLOCATES } else { 0 });
  }
  let callers = effects.find_callers(program);
  spread(&mut effects.callees, &callers, ~0);
  for (id, drop) in program.drops {
    if program.types.data_of(id) is Some(data) && program.types.data[data].is_resource {
      effects.of_drops |= effects.callees[drop.index];
    }
  }
  effects
}

fn Effects.node_of(&self, function_type: TypeId) -> Int {
  self.instance_count + function_type.index as Int
}

/// `ACTED` and `STORED`, as they apply.
fn Effects.outward(&self, own: Int) -> Int {
  var effects = own;
  if effects & DROPS_RESOURCES != 0 { effects |= self.of_drops; }
  effects & (ACTED | STORED)
}

pub fn Effects.of_call(&self, callee: InstanceId) -> Int {
  self.outward(self.callees[callee.index])
}

pub fn Effects.of_value_call(&self, function_type: TypeId) -> Int {
  self.outward(self.callees[self.node_of(function_type)])
}

pub fn Effects.of_callback(&self, callee: InstanceId) -> Int {
  if self.callees.is_empty() { 0 } else { self.of_call(callee) }
}

/// Of dropping a value.
pub fn Effects.of_glue(&self, id: TypeId) -> Int { self.outward(self.holding[id.index]) }

pub fn Effects.changes_slices(&self, callee: InstanceId) -> Bool {
  self.callees[callee.index] & CHANGES_SLICES != 0
}

/// An `Rc` is no resource, but dropping it may drop one, so that spreads to whatever holds it.
fn holding_effects(types: &Types) -> Vec[Int] {
  var holding = Vec[Int].new();
  var holders = Vec[Vec[Int]].filled(types.entries.len(), Vec[Int].new());
  for id in types.entries.ids() {
    let shape = types.shape(id);
    var effects = 0;
    if shape.ownership != Ownership.Plain || shape.holds_function { effects |= ALLOCATES; }
    if shape.is_unique() { effects |= DROPS_RESOURCES; }
    holding.push(effects);
    if shape.is_bitwise { continue; }
    for part in types.parts(types.kind(id)) { holders[part.index].push(id.index); }
    for variant in types.variants_of(id) {
      for field in types.fields.slice(variant.fields) {
        holders[field.type_id.index].push(id.index);
      }
    }
  }
  spread(&mut holding, &holders, DROPS_RESOURCES);
  holding
}

pub fn Effects.may_allocate(
  &self,
  program: &Program,
  graph: &Graph,
  statement: &Statement,
) -> Bool {
  let id = graph.type_of(statement.place);
  match statement.action {
    Action.Call(callee, _) => self.callees[callee.index] & ALLOCATES != 0,
    Action.CallC(function, _) => {
      let text = program.known.text;
      let declared = program.externs[function];
      self.has_callbacks
        || declared.result == text
        || declared.is_variadic
        || program.types.list(declared.parameters).contains(&text)
    }
    Action.Clone(_) | Action.CloneOwed(_, _) | Action.Repeat(_) => id != program.known.text,
    Action.Drop | Action.DropIf(_) | Action.DropOwned(_, _) =>
      self.holding[id.index] & DROPS_RESOURCES != 0,
    Action.VecOf(_, _) | Action.BoxClosure(_) | Action.CallValue(_, _) | Action.CallDyn(_, _)
    | Action.Enter(_, _, _) => true,
    _ => false,
  }
}

/// Nothing that a panic does matters. Nor are the heap's own workings an act, or the note that is
/// kept of the processor's features.
fn is_opaque(instance: &Instance) -> Bool {
  if instance.origin != Origin.Library { return false; }
  instance.traits.is_allocator
    || instance.body.result == NEVER
    || instance.name.starts_with("runtime.cpu.")
}

/// A function type calls each function that becomes a value of it.
fn Effects.find_callers(&mut self, program: &Program) -> Vec[Vec[Int]] {
  var callers = Vec[Vec[Int]].filled(self.callees.len(), Vec[Int].new());
  for id in program.instances.ids() {
    let body = &program.instances[id].body;
    if !is_opaque(&program.instances[id]) {
      for callee in body.callees { callers[callee.index].push(id.index); }
    }
    for expr in body.exprs.items {
      let node = self.node_of(expr.type_id);
      match expr.kind {
        ExprKind.CallValue(callee, _) if !is_opaque(&program.instances[id]) => {
          callers[self.node_of(body.exprs[callee].type_id)].push(id.index);
        }
        ExprKind.Function(function) => callers[function.index].push(node),
        ExprKind.BoxClosure(closure) => {
          let captures = body.exprs[closure].type_id;
          let code = closure_body(&program.types, captures);
          callers[code.index].push(node);
          if changes_captures(program, code) || program.types.shape(captures).is_view {
            self.callees[node] |= ACTED | STORED;
          }
        }
        _ => {}
      }
    }
  }
  callers
}

/// Passes the bits of `mask` from each node to its `users`, until nothing changes.
fn spread(effects: &mut Vec[Int], users: &Vec[Vec[Int]], mask: Int) {
  var pending = Vec[Int].new();
  for node in 0..users.len() { pending.push(node); }
  while let Some(used) = pending.pop() {
    for user in users[used] {
      let joined = effects[user] | (effects[used] & mask);
      if joined != effects[user] {
        effects[user] = joined;
        pending.push(user);
      }
    }
  }
}

fn own_effects(program: &Program, names: &Names, holding: &Vec[Int], instance: &Instance) -> Int {
  if instance.traits.is_allocator { return ALLOCATES; }
  if is_opaque(instance) { return 0; }
  var effects = 0;
  // A parameter is dropped even if no node names it.
  for parameter in instance.body.locals.items.slice(0, instance.body.parameter_count) {
    effects |= holding[parameter.type_id.index] & DROPS_RESOURCES;
  }
  for expr in instance.body.exprs.items {
    effects |= holding[expr.type_id.index];
    if program.types.kind(expr.type_id) is Type.Borrow(target, true)
      && program.types.shape(target).is_view
    {
      effects |= CHANGES_SLICES;
    }
    effects |= of_node(program, names, instance, expr);
  }
  effects
}

fn of_node(program: &Program, names: &Names, instance: &Instance, expr: Expr) -> Int {
  let body = &instance.body;
  match expr.kind {
    ExprKind.Assign(place, _) | ExprKind.Update(_, place, _) | ExprKind.Borrow(place, true)
    | ExprKind.AddressOf(place) => of_write(&program.types, instance, place),
    ExprKind.Match(subject, _) | ExprKind.Is(subject, _) => {
      let effects = of_write(&program.types, instance, subject);
      let may_write = effects != 0
        && body.locals.items.any(|local| local.kind == LocalKind.Binding && local.is_changed);
      if may_write { effects } else { 0 }
    }
    ExprKind.CallDyn(_, _) => UNKNOWN_CALL,
    ExprKind.CallC(id, arguments) => {
      let function = program.externs[id];
      if function.origin != Origin.Library {
        return ALLOCATES | (if arguments.is_empty() { 0 } else { ACTED });
      }
      if function.result.is_float() || only_computes(names.text(function.name)) { 0 } else { ACTED }
    }
    ExprKind.Assembly(_) => ACTED,
    ExprKind.Intrinsic(intrinsic, arguments) => match intrinsic {
      Intrinsic.PointerWrite | Intrinsic.ByteCopy | Intrinsic.ByteMove | Intrinsic.ByteSet => {
        let pointer = body.exprs[body.lists.at(arguments, 0)].type_id;
        of_raw_write(&program.types, instance, program.types.target(pointer).unwrap_or(UNIT))
      }
      Intrinsic.SystemCall | Intrinsic.Free | Intrinsic.Reallocate | Intrinsic.Resize => ACTED,
      _ => 0,
    },
    _ => 0,
  }
}

/// The C functions that the library calls only for their results, and its own assembly, which but
/// for the switch of stacks writes only where it is told to.
fn only_computes(name: Str) -> Bool {
  name is "memcmp" | "memchr" | "memmem" | "strlen" | "strfromd" | "__stdio_common_vsprintf"
    || (name.starts_with("xiom_asm_") && !name.contains("switch"))
}

/// The variable or dereference that a place is a part of.
fn base_of(body: &Body, place: ExprId) -> ExprId {
  match body.exprs[place].kind {
    ExprKind.Field(base, _) | ExprKind.Element(base, _) | ExprKind.Unbox(base)
    | ExprKind.Unwrap(base, _, _) => base_of(body, base),
    _ => place,
  }
}

fn of_write(types: &Types, instance: &Instance, written: ExprId) -> Int {
  let body = &instance.body;
  let id = body.exprs[written].type_id;
  match body.exprs[base_of(body, written)].kind {
    ExprKind.Global(_) => if types.shape(id).is_bitwise { ACTED } else { ACTED | STORED },
    ExprKind.Deref(pointer) if is_pointer(types, body.exprs[pointer].type_id) =>
      of_raw_write(types, instance, id),
    _ => 0,
  }
}

/// The library's raw writes go to the values that it is given, or else it notes them itself.
fn of_raw_write(types: &Types, instance: &Instance, id: TypeId) -> Int {
  if instance.origin == Origin.Library { return 0; }
  if types.shape(id).is_bitwise { ACTED } else { ACTED | STORED }
}
