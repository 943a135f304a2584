// The checker's result: every reachable instance with its typed body. `flow` adds the heirs;
// later phases only read it.
module selfhost.check.program

use selfhost.check.typed.Body;
use selfhost.check.typed.ExternId;
use selfhost.check.typed.GlobalId;
use selfhost.check.typed.VtableId;
use selfhost.source.files.Origin;
use selfhost.source.names.Name;
use selfhost.source.span.Span;
use selfhost.support.pool.Run;
use selfhost.support.table.Table;
use selfhost.types.hooks.Hook;
use selfhost.types.types.DataId;
use selfhost.types.types.InstanceId;
use selfhost.types.types.InterfaceId;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;
use selfhost.types.types.Types;

pub enum InstanceKind {
  Function,
  /// Its first parameter borrows the struct of its captures, mutably if it changes them.
  Closure(owner: InstanceId),
  /// The value of a global. If `Global.is_static`, its root holds only constants, `Construct`,
  /// `Array` and `Repeat`.
  Initialiser(global: GlobalId),
  /// A method that the compiler supplies, such as a struct's `eq`.
  Supplied,
}

pub enum Inlining { Automatic, Always, Cold }

/// What a declaration says about each of its instances.
pub type Traits = {
  is_public: Bool;
  /// An `extern "C" fn`: it has C's convention, and its own name as a symbol.
  is_exported: Bool;
  is_direct: Bool;
  is_test: Bool;
  /// One of the heap's entry points.
  is_allocator: Bool;
  /// Has `#[lends]`.
  lends: Bool;
  /// Has `#[disposes]`.
  disposes: Bool;
  /// Its declaration does not say how `self` is borrowed.
  infers_receiver: Bool;
  /// Only contract clauses call it.
  serves_clauses: Bool;
  /// Of an heir: the instance that it repeats, whose problems are the ones to report.
  original: Option[InstanceId];
  inlining: Inlining;
  has_contract: Bool;
  /// Has a `requires` other than `true`.
  has_precondition: Bool;
  /// From the first clause's condition to the last one's; `NO_SPAN` with none.
  clauses: Span;
}

pub type Instance = {
  /// With its module and type arguments, as in `xiom.vec.Vec[Int].push`; not always unique.
  name: Str;
  /// As a message gives it, as in `Vec.push`.
  short_name: Str;
  kind: InstanceKind;
  span: Span;
  origin: Origin;
  traits: Traits;
  type_arguments: Run[TypeId];
  /// For a generic instance, the call that first asked for it.
  requester: Option[(InstanceId, Span)];
  /// Type arguments that a written `Send` or `Sync` bound applies to, which `safety` checks.
  must_send: Vec[TypeId];
  must_sync: Vec[TypeId];
  /// If true, there is an error in it, and `body` stands in for it with an endless loop.
  has_errors: Bool;
  body: Body;
}

pub type Global = {
  name: Name;
  type_id: TypeId;
  span: Span;
  origin: Origin;
  is_constant: Bool;
  is_thread_local: Bool;
  /// Declared in an `extern "C"` block.
  is_imported: Bool;
  /// With none, it starts as zero bytes.
  initialiser: Option[InstanceId];
  /// The initialiser's value is laid out as data, and it never runs.
  is_static: Bool;
}

pub type Extern = {
  name: Name;
  span: Span;
  origin: Origin;
  parameters: Run[TypeId];
  result: TypeId;
  is_variadic: Bool;
}

/// Each method takes a borrow of `type_id` first.
pub type Vtable = {
  type_id: TypeId;
  /// The `dyn` type.
  erased: TypeId;
  /// `Box` of the type, if such a box becomes one of the `dyn`. Its `clone` then copies that.
  boxed: Option[TypeId];
  methods: Vec[InstanceId];
}

/// The library's types that the language relies on.
pub type Known = {
  text: TypeId;
  option: DataId;
  outcome: DataId;
  vector: DataId;
  slice: DataId;
  boxed: DataId;
}

/// The same function, but for owning the parameter at `position`. See `flow/heirs.xi`.
pub type Heir = { instance: InstanceId; position: Int; }

pub type Program = {
  types: Types;
  known: Known;
  instances: Table[InstanceId, Instance];
  /// Only those that something reaches.
  globals: Table[GlobalId, Global];
  externs: Table[ExternId, Extern];
  vtables: Table[VtableId, Vtable];
  /// The hook `entry`, if the program is an executable. `@initialise_globals()` and `@call_main()`
  /// in it are ordinary calls.
  entry: Option[InstanceId];
  main: Option[InstanceId];
  /// For `Product.Tests`. The executable runs the one whose position the hook `selected_test`
  /// gives.
  tests: Vec[InstanceId];
  /// Assigns every global that is not static, in dependency order.
  initialise_globals: Option[InstanceId];
  /// By `Hook as Int`.
  hooks: Vec[Option[InstanceId]];
  /// A type's own `drop(&mut self)` and `clone(&self)`.
  drops: Map[TypeId, InstanceId];
  clones: Map[TypeId, InstanceId];
  /// For each `Box[T]`, its method `release(&mut self)`, which frees it and leaves its contents.
  box_releases: Map[TypeId, InstanceId];
  heirs: Map[InstanceId, Heir];
}

pub fn Program.hook(&self, hook: Hook) -> InstanceId { self.hooks[hook as Int].unwrap() }

pub fn Program.own_drop(&self, id: TypeId) -> Option[InstanceId] { self.drops.get(&id) }

pub fn Program.own_clone(&self, id: TypeId) -> Option[InstanceId] { self.clones.get(&id) }

pub fn Program.is_boxed_dyn(&self, id: TypeId) -> Bool {
  self.types.data_of(id) == Some(self.known.boxed) && self.types.shape(id).size > 8
}

/// Adds each interface of which a `Box[dyn I]` may hold a resource. False if `unique` has them all.
pub fn Program.add_unique_interfaces(&self, unique: &mut Vec[InterfaceId]) -> Bool {
  let known = unique.len();
  for vtable in self.vtables.items {
    if vtable.boxed.is_some()
      && self.types.shape(vtable.type_id).is_unique()
      && self.types.kind(vtable.erased) is Type.Dyn(bound, _)
      && !unique.contains(&bound)
    {
      unique.push(bound);
    }
  }
  unique.len() > known
}
