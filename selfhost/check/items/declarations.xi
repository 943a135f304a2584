// What the checker knows about each declaration. Most of it is filled in on first use, so that the
// parts of the library which a program never mentions cost almost nothing.
module selfhost.check.items.declarations

use selfhost.check.constants.evaluate.Value;
use selfhost.check.program.Traits;
use selfhost.check.typed.ExternId;
use selfhost.check.typed.GlobalId;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.files.Origin;
use selfhost.source.names.Name;
use selfhost.source.span.Span;
use selfhost.support.pool.Run;
use selfhost.syntax.tree.Identifier;
use selfhost.syntax.tree.ItemId;
use selfhost.syntax.tree.TypeExprId;
use selfhost.types.shape.Progress;
use selfhost.types.types.DataId;
use selfhost.types.types.InstanceId;
use selfhost.types.types.InterfaceId;
use selfhost.types.types.TypeId;

pub type ModuleId = { index: Int32; }
pub type ImportId = { index: Int32; }
pub type FunctionId = { index: Int32; }
pub type AliasId = { index: Int32; }
pub type VariableId = { index: Int32; }

/// The nameless modules that hold the program's own, and `xiom` and `runtime`. They are two trees,
/// so that a module which takes a library module's name neither disturbs it nor sees inside it.
pub const ROOT: ModuleId = ModuleId{ index: 0 };
pub const LIBRARY_ROOT: ModuleId = ModuleId{ index: 1 };

/// Where names are looked up: a module, and the index of one of its files.
pub type Home = { module_id: ModuleId; unit: Int32; }

pub type Site = { home: Home; item: ItemId; }

/// What a name at module level stands for. Modules have a namespace of their own.
pub enum Item {
  Function(function: FunctionId),
  Data(data: DataId),
  Variant(data: DataId, variant: Int32),
  Alias(alias: AliasId),
  Interface(bound: InterfaceId),
  /// A `const` or a global `var`.
  Variable(variable: VariableId),
  Primitive(type_id: TypeId),
  /// Its declaration has an error that has been reported.
  Damaged,
}

pub type Member = { item: Item; is_public: Bool; span: Span; }

pub type Module = {
  path: Str;
  /// For an inline module, the one around it.
  enclosing: Option[ModuleId];
  /// False for a mere step of a path, such as `a` where only `a.b` exists.
  is_declared: Bool;
  is_runtime: Bool;
  /// The library's module of the same path, whose public names show through this one.
  namesake: Option[ModuleId];
  members: Map[Name, Member];
  submodules: Map[Name, ModuleId];
  /// By the name that each binds. Two may share one, if one is a module and the other is not.
  imports: Map[Name, Vec[ImportId]];
  /// The imports that may open a module: every one that does not rename.
  openings: Vec[ImportId];
  /// The modules that those open: the ones that `Checker.declarers` tells all about, and the rest.
  flat_openings: Set[ModuleId];
  deep_openings: Vec[ModuleId];
  are_openings_sorted: Bool;
  /// Its public items are in `Checker.declarers`.
  is_indexed: Bool;
  has_reexports: Bool;
  /// C functions that share a name with one of the module's own.
  hidden_externs: Map[Name, FunctionId];
}

pub type Import = {
  site: Site;
  is_public: Bool;
  is_glob: Bool;
  progress: Progress;
  item: Option[Item];
  module_id: Option[ModuleId];
}

/// What methods are filed under.
pub enum Head {
  Data(data: DataId),
  Primitive(type_id: TypeId),
  Integers,
  Floats,
  Numbers,
  Arrays,
  Tuples,
  Interface(bound: InterfaceId),
}

/// What a method is declared on.
pub enum Owner {
  Free,
  /// `fn T.name`.
  Named(name: Identifier),
  Impl(implemented: TypeExprId, target: Option[TypeExprId]),
  Interface(bound: InterfaceId),
}

/// A function whose body the compiler writes.
pub enum Supplied {
  Equal,
  Compare,
  Clone,
  /// Replaces a value by its clone, for a `dyn`.
  Reclone,
  Hash,
  Text,
  /// The zero of a type.
  Default,
  /// `result` is `()`, or the `Result` by which a violation is returned.
  Invariant(result: TypeId),
  Constructor(data: DataId, variant: Int32),
  /// Borrows one of an interface's fields, for a `dyn`.
  Reader(bound: InterfaceId, position: Int32),
}

pub enum Source { Declared(site: Site), Supplied(what: Supplied) }

pub enum Receiver { Absent, Shared, Mutable, Consumed }

pub enum Bound {
  Interface(bound: InterfaceId, arguments: Run[TypeId]),
  /// `signature` is a function type.
  Callable(signature: TypeId),
}

pub type Requirement = { parameter: Int; bound: Bound; }

/// Its types mention the function's type parameters by position.
pub type Signature = {
  /// The owner's parameters, then the function's own, then one for each `impl` parameter.
  generics: Run[Name];
  /// Those that follow the function's name, which `f[A, B]` gives.
  written: Run[Name];
  owner: Option[TypeId];
  /// Without the receiver.
  parameters: Run[TypeId];
  result: TypeId;
  /// The result is an `impl`, so `result` says nothing: see `hidden_types.xi`.
  hides_result: Bool;
  requirements: Run[Requirement];
}

pub type Function = {
  name: Name;
  span: Span;
  origin: Origin;
  source: Source;
  owner: Owner;
  head: Option[Head];
  traits: Traits;
  is_unchecked: Bool;
  is_imported: Bool;
  may_retry: Bool;
  has_body: Bool;
  signature: Option[Signature];
  receiver: Receiver;
  /// The body decides `receiver`, as for a bare `self` or none.
  infers_receiver: Bool;
  /// Some call gives it no receiver, so a bare name is a module's item before it is a member.
  is_called_static: Bool;
  /// The `Slice` parameters that the body writes through, a bit for each.
  written_slices: Int;
  /// The instances whose checking relied on the last three, and is redone if they change.
  dependents: Vec[InstanceId];
  /// The next method with the same head and name.
  sibling: Option[FunctionId];
  as_extern: Option[ExternId];
}

/// `type_id` mentions the declaration's type parameters by position.
pub type FieldDeclaration = { name: Name; type_id: TypeId; is_boxed: Bool; }

pub type VariantDeclaration = { name: Name; fields: Run[FieldDeclaration]; }

pub type DataDeclaration = {
  site: Site;
  generics: Run[Name];
  /// A struct has one.
  variants: Run[VariantDeclaration];
  fields_progress: Progress;
  boxes_progress: Progress;
  has_payloads: Bool;
  /// The methods that its `derive` asks for.
  derived: Run[Name];
}

pub type Alias = { site: Site; progress: Progress; arity: Int; target: TypeId; }

pub type InterfaceDeclaration = { site: Site; generics: Run[Name]; methods: Vec[FunctionId]; }

pub enum Storage {
  Unchecked,
  Checking,
  Failed,
  /// A small constant, which each use spells out.
  Inline(value: Value),
  Global(global: GlobalId),
}

pub type Variable = { site: Site; is_thread_local: Bool; type_id: TypeId; storage: Storage; }

/// How to check an instance.
pub enum Work {
  /// Contracts are not checked in what a clause calls, so that is an instance of its own.
  Function(function: FunctionId, within_clause: Bool),
  Initialiser(variable: VariableId),
  /// Its body is made along with another's, as a closure's is.
  Nested,
}

pub type Job = {
  work: Work;
  progress: Progress;
  /// The length of the chain of generic instances that led to it.
  depth: Int;
  /// For a closure, its function type and its captures. For a function that hides its result, that.
  signature: TypeId;
  captures: Vec[FieldDeclaration];
  is_spawned: Bool;
  diagnostics: Vec[Diagnostic];
}

/// What the names in a piece of syntax mean.
pub type Context = {
  home: Home;
  generics: Run[Name];
  arguments: Run[TypeId];
  self_type: Option[TypeId];
  /// Inside a body, missing type arguments are inferred and errors belong to the attempt.
  in_body: Bool;
}

pub fn Context.at(home: Home) -> Context {
  Context{
    home,
    generics: Run[Name].empty(),
    arguments: Run[TypeId].empty(),
    self_type: None,
    in_body: false,
  }
}
