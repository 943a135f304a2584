// The checker's state, and the order of its work.
//
// It resolves names, infers types and rewrites every accepted form into the canonical one, giving
// a typed body for each instance that the program can reach:
//
//   collect declarations -> resolve imports -> file methods -> check bodies until none is queued
//
// The user's functions are checked even if nothing calls them; generic ones, once for each
// instance; and the library's only when reached.
module selfhost.check.checker

use selfhost.check.advice;
use selfhost.check.bodies;
use selfhost.check.calls.accessors;
use selfhost.check.calls.builtins;
use selfhost.check.calls.functions;
use selfhost.check.calls.intrinsics;
use selfhost.check.calls.library;
use selfhost.check.calls.methods as method_calls;
use selfhost.check.calls.overloads;
use selfhost.check.confinement.foreign;
use selfhost.check.confinement.regions;
use selfhost.check.constants.purity;
use selfhost.check.constants.startup;
use selfhost.check.constants.variables;
use selfhost.check.expressions.adaptation;
use selfhost.check.expressions.aggregates;
use selfhost.check.expressions.bare_names;
use selfhost.check.expressions.casts;
use selfhost.check.expressions.closures;
use selfhost.check.expressions.coercion;
use selfhost.check.expressions.comparisons;
use selfhost.check.expressions.dispatch;
use selfhost.check.expressions.literals;
use selfhost.check.expressions.mutation;
use selfhost.check.expressions.operators;
use selfhost.check.expressions.paths;
use selfhost.check.expressions.places;
use selfhost.check.expressions.texts;
use selfhost.check.generated.clones;
use selfhost.check.generated.contracts;
use selfhost.check.generated.inert;
use selfhost.check.generated.supplied;
use selfhost.check.generated.zeros;
use selfhost.check.inference;
use selfhost.check.instances;
use selfhost.check.items.attributes;
use selfhost.check.items.collect;
use selfhost.check.items.data;
use selfhost.check.items.hidden_types;
use selfhost.check.items.imports;
use selfhost.check.items.interfaces;
use selfhost.check.items.lookup.primitive_types;
use selfhost.check.items.methods;
use selfhost.check.items.restated;
use selfhost.check.items.shapes;
use selfhost.check.items.signatures.Generics;
use selfhost.check.items.type_syntax;
use selfhost.check.items.unknown;
use selfhost.check.items.vtables;
use selfhost.check.nodes;
use selfhost.check.options.CheckOptions;
use selfhost.check.program.*;
use selfhost.check.reports;
use selfhost.check.roots;
use selfhost.check.statements.assignments;
use selfhost.check.statements.blocks;
use selfhost.check.statements.changed_items;
use selfhost.check.statements.control;
use selfhost.check.statements.exhaustive;
use selfhost.check.statements.loops;
use selfhost.check.statements.negated;
use selfhost.check.statements.pattern_paths;
use selfhost.check.statements.patterns;
use selfhost.check.uses.Use;
use selfhost.check.vocabulary.*;
use selfhost.check.words.Words;
use selfhost.source.files.Files;
use selfhost.source.names.Names;
use selfhost.support.activity.note_activity;
use selfhost.support.pool.Pool;
use selfhost.syntax.forest.Forest;
use selfhost.syntax.tree.Tree;
use selfhost.types.hooks.Need;
use selfhost.types.hooks.all_hooks;

/// Room for what every program declares, so that a small one never moves the table.
const PRELUDE_FUNCTIONS: Int = 1024;

pub type Checked = {
  /// Absent if a limit was passed, or a type has no layout. After any other error, the bodies that
  /// it does not touch can still be checked for ownership.
  program: Option[Program];
  diagnostics: Vec[Diagnostic];
  /// Something was not found that `xiom.common` may hold. Load that, and check again.
  wants_common: Bool;
  /// A name is unknown that some standard module may hold. If any is not loaded, do so and check
  /// again.
  wants_library: Bool;
  uses: Vec[Use];
}

/// Room for the runtime and a small program, as instances are large to move.
const FEWEST_INSTANCES: Int = 512;

pub type Checker = {
  trees: &Forest;
  files: &Files;
  names: &mut Names;
  options: &CheckOptions;
  words: Words;

  // What is declared.
  modules: Table[ModuleId, Module];
  imports: Table[ImportId, Import];
  functions: Table[FunctionId, Function];
  declarations: Table[DataId, DataDeclaration];
  aliases: Table[AliasId, Alias];
  interfaces: Table[InterfaceId, InterfaceDeclaration];
  variables: Table[VariableId, Variable];
  impls: Vec[Site];
  name_lists: Pool[Name];
  field_lists: Pool[FieldDeclaration];
  variant_lists: Pool[VariantDeclaration];
  requirement_lists: Pool[Requirement];

  // How it is found.
  entry_module: ModuleId;
  prelude: ModuleId;
  hooks_module: ModuleId;
  common: Option[ModuleId];
  primitives: Map[Name, TypeId];
  exports: Map[(ModuleId, Name), Option[Item]];
  /// The modules of the program that declare each public name.
  declarers: Map[Name, Vec[ModuleId]];
  imports_are_resolved: Bool;
  /// Of each field of a struct and each variant of an enum.
  positions: Map[(DataId, Name), Int32];
  enums_with: Map[Name, Vec[DataId]];
  methods: Map[(Head, Name), FunctionId];
  default_methods: Map[Name, Vec[FunctionId]];
  /// Some type has a `clone` of the program's own.
  declares_clones: Bool;
  /// The methods of the program's interfaces that have a contract.
  contracted: Map[Name, Vec[FunctionId]];
  /// The constants that an `impl` declares.
  associated: Map[(Head, Name), VariableId];
  supplied_functions: Map[Supplied, FunctionId];
  implemented: Set[(Head, InterfaceId)];
  /// Items declared inside a body, by file.
  local_items: Map[(Int32, ItemId), Item];
  array_spans: Map[TypeId, Span];
  finite: Map[TypeId, Bool];
  /// The types known to hold no `*T`.
  pointer_free: Set[TypeId];

  // What is being read.
  context: Context;
  tree: &Tree;
  attempt: Attempt;
  frame: Frame;
  /// The frames of the functions around the current closure or constant.
  outer: Vec[Frame];
  scope: Vec[Binding];
  /// For each name, its latest position in `scope`, or -1.
  innermost: Vec[Int32];
  local_constants: Vec[LocalConstant];
  open_generics: Option[Generics];
  /// The lengths that are being worked out, each with its type arguments.
  open_lengths: Set[(Span, Run[TypeId])];
  conforming: Vec[(TypeId, InterfaceId)];

  // What is left to do.
  jobs: Table[InstanceId, Job];
  queue: Vec[InstanceId];
  /// Those in the queue that are taken out of turn, last first.
  urgent: Vec[InstanceId];
  roots: Vec[InstanceId];
  needs: Vec[Need];
  shaped_count: Int;
  instance_ids: Map[(FunctionId, Run[TypeId], Bool), InstanceId];
  /// By function and owner; `None` where the arguments decide the instance.
  fixed_calls: Map[(FunctionId, TypeId), Option[FixedCall]];
  closure_ids: Map[(InstanceId, UInt32), InstanceId];
  vtable_ids: Map[(TypeId, TypeId), VtableId];
  /// For each instance, the last body that listed it among its callees.
  listed_by: Vec[Int];
  finished_count: Int;

  // The result.
  types: Types;
  known: Known;
  instances: Table[InstanceId, Instance];
  globals: Table[GlobalId, Global];
  externs: Table[ExternId, Extern];
  vtables: Table[VtableId, Vtable];
  entry: Option[InstanceId];
  main: Option[FunctionId];
  tests: Vec[InstanceId];
  initialise_globals: Option[InstanceId];
  hooks: Vec[Option[InstanceId]];
  drops: Map[TypeId, InstanceId];
  clones: Map[TypeId, InstanceId];
  box_releases: Map[TypeId, InstanceId];
  uses: Vec[Use];
  diagnostics: Vec[Diagnostic];
  /// Some job has diagnostics, or has failed.
  has_reports: Bool;
  wants_common: Bool;
  wants_library: Bool;
  /// A limit has been passed.
  is_stopped: Bool;
  /// Some type has been refused for its size.
  lacks_layouts: Bool;
}

/// `trees[0]` is the entry file.
pub fn check_program(
  trees: &Vec[Tree],
  files: &Files,
  names: &mut Names,
  options: &CheckOptions,
) -> Checked {
  let forest = Forest.new(trees);
  var checker = Checker.new(&forest, files, names, options);
  checker.declare();
  checker.request_roots();
  checker.check_queued();
  if checker.wants_common {
    return Checked{
      program: None,
      diagnostics: Vec[Diagnostic].new(),
      wants_common: true,
      wants_library: false,
      uses: checker.uses,
    };
  }
  checker.order_initialisers();
  checker.shape_new_types();

  checker.gather_diagnostics();
  let main = checker.main_instance();
  if checker.is_stopped || checker.lacks_layouts {
    return Checked{
      program: None,
      diagnostics: checker.diagnostics,
      wants_common: false,
      wants_library: checker.wants_library,
      uses: checker.uses,
    };
  }
  if options.doubts_library { checker.choose_inert_conditions(); }
  let program = Program{
    types: checker.types,
    known: checker.known,
    instances: checker.instances,
    globals: checker.globals,
    externs: checker.externs,
    vtables: checker.vtables,
    entry: checker.entry,
    main,
    tests: checker.tests,
    initialise_globals: checker.initialise_globals,
    hooks: checker.hooks,
    drops: checker.drops,
    clones: checker.clones,
    box_releases: checker.box_releases,
    heirs: Map[InstanceId, Heir].new(),
  };
  Checked{
    program: Some(program),
    diagnostics: checker.diagnostics,
    wants_common: false,
    wants_library: checker.wants_library,
    uses: checker.uses,
  }
}

fn Checker.declare(&mut self) {
  for (spelling, type_id) in primitive_types() {
    self.primitives.insert(self.names.intern(spelling), type_id);
  }
  self.collect_files();
  self.prelude = self.library_module(["xiom", "prelude"]).unwrap();
  self.hooks_module = self.library_module(["runtime", "hooks"]).unwrap();
  self.common = self.library_module(["xiom", "common"]);
  self.adopt_restatements();
  for import in self.imports.ids() { self.resolve_import(import); }
  self.imports_are_resolved = true;
  let text = self.prelude_data("Str");
  self.known = Known{
    text: self.types.instance(text, Slice[TypeId].empty()),
    option: self.prelude_data("Option"),
    outcome: self.prelude_data("Result"),
    vector: self.prelude_data("Vec"),
    slice: self.prelude_data("Slice"),
    boxed: self.prelude_data("Box"),
  };
  self.file_methods();
  for site in self.impls.clone() { self.register_impl(site); }
}

fn Checker.prelude_data(&mut self, name: Str) -> DataId {
  if self.prelude_item(name) is Item.Data(data) {
    data
  } else {
    panic(name + " is not a struct or enum")
  }
}

/// Checking a body asks for more instances and makes more types, and each type may need more still.
fn Checker.check_queued(&mut self) {
  var next = 0;
  loop {
    while next < self.queue.len() {
      if self.is_stopped || self.wants_common { return; }
      if self.urgent.pop() is Some(deep) {
        self.check_instance(deep);
        continue;
      }
      note_activity("check, in " + self.instances[self.queue[next]].name);
      self.check_instance(self.queue[next]);
      next += 1;
    }
    note_activity("check");
    self.shape_new_types();
    self.request_hooks();
    if next == self.queue.len() { return; }
  }
}

/// Reads from now on in `context`, and gives back the one to return to.
pub fn Checker.enter(&mut self, context: Context) -> Context {
  let outer = self.context;
  self.context = context;
  self.tree = &self.trees[context.home.unit];
  outer
}

/// Where the code being read comes from.
pub fn Checker.origin(&self) -> Origin { self.files[self.tree.file].origin }

pub fn Checker.new(
  trees: &Forest,
  files: &Files,
  names: &mut Names,
  options: &CheckOptions,
) -> Checker {
  let words = Words.intern(names);
  let undecided = DataId{ index: -1 };
  Checker{
    trees,
    files,
    names,
    options,
    words,
    modules: Table.new(),
    imports: Table.new(),
    functions: Table{ items: Vec.with_capacity(PRELUDE_FUNCTIONS) },
    declarations: Table.new(),
    aliases: Table.new(),
    interfaces: Table.new(),
    variables: Table.new(),
    impls: Vec.new(),
    name_lists: Pool.new(),
    field_lists: Pool.new(),
    variant_lists: Pool.new(),
    requirement_lists: Pool.new(),
    entry_module: ROOT,
    prelude: ROOT,
    hooks_module: ROOT,
    common: None,
    primitives: Map.new(),
    exports: Map.new(),
    declarers: Map.new(),
    imports_are_resolved: false,
    positions: Map.new(),
    enums_with: Map.new(),
    methods: Map.new(),
    default_methods: Map.new(),
    declares_clones: false,
    contracted: Map.new(),
    associated: Map.new(),
    supplied_functions: Map.new(),
    implemented: Set.new(),
    local_items: Map.new(),
    array_spans: Map.new(),
    finite: Map.new(),
    pointer_free: Set.new(),
    context: Context.at(Home{ module_id: ROOT, unit: 0 }),
    tree: &trees[0],
    attempt: Attempt.new(InstanceId{ index: -1 }, 0, 0),
    frame: Frame.new(),
    outer: Vec.new(),
    scope: Vec.new(),
    innermost: Vec.new(),
    local_constants: Vec.new(),
    open_generics: None,
    open_lengths: Set[(Span, Run[TypeId])].new(),
    conforming: Vec.new(),
    jobs: Table.new(),
    queue: Vec.new(),
    urgent: Vec.new(),
    roots: Vec.new(),
    needs: Vec.new(),
    shaped_count: 0,
    instance_ids: Map.new(),
    fixed_calls: Map.new(),
    closure_ids: Map.new(),
    vtable_ids: Map.new(),
    listed_by: Vec.new(),
    finished_count: 0,
    types: Types.new(),
    known: Known{
      text: ERROR,
      option: undecided,
      outcome: undecided,
      vector: undecided,
      slice: undecided,
      boxed: undecided,
    },
    instances: Table[InstanceId, Instance]{ items: Vec[Instance].with_capacity(FEWEST_INSTANCES) },
    globals: Table.new(),
    externs: Table.new(),
    vtables: Table.new(),
    entry: None,
    main: None,
    tests: Vec.new(),
    initialise_globals: None,
    hooks: Vec.filled(all_hooks().len(), None),
    drops: Map.new(),
    clones: Map.new(),
    box_releases: Map.new(),
    diagnostics: Vec.new(),
    uses: Vec[Use].new(),
    wants_common: false,
    wants_library: false,
    has_reports: false,
    is_stopped: false,
    lacks_layouts: false,
  }
}
