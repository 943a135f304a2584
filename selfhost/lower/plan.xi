// Settles, before any body is lowered, which functions and data the program has.
//
// One pass over the typed nodes of each reachable instance declares every symbol that lowering
// could want. After it nothing is added, so the units can be lowered in any order, on any thread,
// with the same result.
module selfhost.lower.plan

use selfhost.check.program.Program;
use selfhost.check.typed.ExprId;
use selfhost.check.typed.ExternId;
use selfhost.check.typed.GlobalId;
use selfhost.check.typed.RegionId;
use selfhost.check.typed.VtableId;
use selfhost.ir.program.Definition;
use selfhost.ir.program.Program as Image;
use selfhost.ir.program.SymbolId;
use selfhost.lower.data;
use selfhost.lower.effects.Effects;
use selfhost.lower.layout.Layouts;
use selfhost.lower.move_out.can_move_out;
use selfhost.lower.survey;
use selfhost.source.files.Files;
use selfhost.source.files.Origin;
use selfhost.source.names.Name;
use selfhost.source.names.Names;
use selfhost.support.table.Table;
use selfhost.types.shape.Progress;
use selfhost.types.target.Target;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;
use selfhost.types.types.Types;

pub type LowerOptions = {
  target: Target;
  optimise: Bool;
  checks_overflow: Bool;
  /// Keeps the user's variables in slots, for a debugger.
  names_variables: Bool;
}

pub const NO_SYMBOL: SymbolId = SymbolId{ index: -1 };

/// The functions that the compiler writes for a type.
pub enum Glue {
  /// `(value: *T)`
  Drop,
  /// `(value: *T) -> T`
  Clone,
  /// `(value: *T, depth: Int)`: takes the value's storage out of the arena.
  MoveOut,
  /// For a closure's captures, the code of its function value.
  CallClosure,
  /// `(environment)`: drops a closure's captures and frees their environment.
  DropEnvironment,
  /// `(environment) -> environment`
  CopyEnvironment,
  /// For a function type, the code of a value that stands for a C function.
  CallPointer,
}

pub enum Unit {
  /// An instance, with its confined blocks.
  Body(instance: InstanceId),
  /// An instance that nothing reaches, whose ownership must still be checked.
  Unreached(instance: InstanceId),
  /// What C calls to run an instance.
  EntryFromC(instance: InstanceId),
  Glue(glue: Glue, type_id: TypeId),
}

/// A confined block's outlined body, and its `BlockSite`.
pub type BlockSymbols = { body: SymbolId; site: SymbolId; }

pub type Plan = {
  options: LowerOptions;
  image: Image;
  units: Vec[Unit];
  layouts: Layouts;
  effects: Effects;
  functions: Table[InstanceId, SymbolId];
  entries_from_c: Table[InstanceId, SymbolId];
  globals: Table[GlobalId, SymbolId];
  externs: Table[ExternId, SymbolId];
  vtables: Table[VtableId, SymbolId];
  texts: Table[Name, SymbolId];
  /// A function that drops a value of each type: its own method, if that is enough.
  droppers: Table[TypeId, SymbolId];
  /// For the types with no `clone` of their own.
  cloners: Table[TypeId, SymbolId];
  glue: Map[(Glue, TypeId), SymbolId];
  blocks: Map[(InstanceId, RegionId), BlockSymbols];
  /// Long literals of constants, by their first element.
  lists: Map[(InstanceId, ExprId), SymbolId];
  /// The function types whose values may be given to C.
  callback_types: Set[TypeId];
  /// C can call some function of the user's.
  has_callbacks: Bool;
  /// The user's code makes raw pointers of borrows, and those escape the rules of borrowing.
  exposes_borrows: Bool;
  float_remainder: SymbolId;
  call_sites: SymbolId;
}

/// The state of `Plan.new`.
pub type Planner = {
  program: &Program;
  files: &Files;
  names: &Names;
  plan: Plan;
  /// Reached, but not yet surveyed.
  pending: Vec[InstanceId];
  borrowed_fields: Vec[Int32];
  /// What has C's kind of name, by that name.
  linked: Map[Str, SymbolId];
  /// The instances that become function values, with the types of those values.
  function_values: Vec[(InstanceId, TypeId)];
  has_arena: Bool;
}

pub fn Plan.new(program: &Program, files: &Files, names: &Names, options: LowerOptions) -> Plan {
  var planner = Planner{
    program: program,
    files: files,
    names: names,
    plan: Plan.empty(program, names, options),
    pending: Vec[InstanceId].new(),
    borrowed_fields: Vec[Int32].new(),
    linked: Map[Str, SymbolId].new(),
    function_values: Vec[(InstanceId, TypeId)].new(),
    has_arena: false,
  };
  planner.reach_roots();
  planner.declare_externs();
  planner.declare_globals();
  planner.survey_pending();
  planner.declare_callbacks();
  planner.plan.has_callbacks = planner.has_callbacks();
  planner.declare_glue();
  planner.define_data();
  planner.add_bodies();
  planner.plan.layouts = Layouts.new(&program.types, &planner.borrowed_fields);
  if !planner.plan.blocks.is_empty() {
    planner.plan.effects =
      Effects.of(program, names, &planner.plan.callback_types, planner.plan.has_callbacks);
  }
  planner.plan
}

fn Plan.empty(program: &Program, names: &Names, options: LowerOptions) -> Plan {
  let type_count = program.types.entries.len();
  Plan{
    options: options,
    image: Image.new(),
    units: Vec[Unit].new(),
    layouts: Layouts.empty(),
    effects: Effects.empty(),
    functions: Table[InstanceId, SymbolId].filled(program.instances.len(), NO_SYMBOL),
    entries_from_c: Table[InstanceId, SymbolId].filled(program.instances.len(), NO_SYMBOL),
    globals: Table[GlobalId, SymbolId].new(),
    externs: Table[ExternId, SymbolId].new(),
    vtables: Table[VtableId, SymbolId].new(),
    texts: Table[Name, SymbolId].filled(names.len(), NO_SYMBOL),
    droppers: Table[TypeId, SymbolId].filled(type_count, NO_SYMBOL),
    cloners: Table[TypeId, SymbolId].filled(type_count, NO_SYMBOL),
    glue: Map[(Glue, TypeId), SymbolId].new(),
    blocks: Map[(InstanceId, RegionId), BlockSymbols].new(),
    lists: Map[(InstanceId, ExprId), SymbolId].new(),
    callback_types: Set[TypeId].new(),
    has_callbacks: false,
    exposes_borrows: false,
    float_remainder: NO_SYMBOL,
    call_sites: NO_SYMBOL,
  }
}

/// Roughly how much work a unit is, in typed nodes.
pub fn Plan.weight(&self, program: &Program, unit: Unit) -> Int {
  match unit {
    Unit.Body(instance) | Unit.Unreached(instance) => program.instances[instance].body.exprs.len(),
    _ => 10,
  }
}

pub fn Plan.origin(&self, program: &Program, unit: Unit) -> Origin {
  if unit is Unit.Body(instance) { program.instances[instance].origin } else { Origin.Library }
}

pub fn Plan.name(&self, program: &Program, unit: Unit) -> Str {
  match unit {
    Unit.Body(id) | Unit.Unreached(id) | Unit.EntryFromC(id) => program.instances[id].name,
    Unit.Glue(glue, id) => self.image.symbols[self.glue_of(glue, id)].name,
  }
}

pub fn Plan.glue_of(&self, glue: Glue, id: TypeId) -> SymbolId {
  self.glue.get_or(&(glue, id), NO_SYMBOL)
}

pub fn Planner.reach(&mut self, instance: InstanceId) -> SymbolId {
  if self.plan.functions[instance] == NO_SYMBOL {
    let name = self.program.instances[instance].name;
    self.plan.functions[instance] = self.plan.image.declare(name, Definition.Function);
    self.pending.push(instance);
  }
  self.plan.functions[instance]
}

fn Planner.survey_pending(&mut self) {
  while let Some(instance) = self.pending.pop() { self.survey(instance); }
}

fn Planner.reach_roots(&mut self) {
  let program = self.program;
  if let Some(entry) = program.entry {
    self.export(entry, "main");
  } elif let Some(initialiser) = program.initialise_globals {
    self.export(initialiser, "xiom.initialise");
  }
  for id in program.instances.ids() {
    let instance = &program.instances[id];
    if instance.traits.is_exported { self.export(id, instance.short_name); }
  }
  for hook in program.hooks {
    if let Some(instance) = hook { self.reach(instance); }
  }
  for (_, method) in program.drops { self.reach(method); }
  for (_, method) in program.clones { self.reach(method); }
  for (_, method) in program.box_releases { self.reach(method); }
  for vtable in program.vtables.items {
    for method in vtable.methods { self.reach(method); }
  }
}

fn Planner.export(&mut self, instance: InstanceId, name: Str) {
  let symbol = self.entry_from_c(instance);
  self.plan.image.symbols[symbol].name = name;
  self.plan.image.export(symbol);
  self.linked.insert(name, symbol);
}

pub fn Planner.entry_from_c(&mut self, instance: InstanceId) -> SymbolId {
  if self.plan.entries_from_c[instance] == NO_SYMBOL {
    self.reach(instance);
    let name = self.program.instances[instance].name + ".from_c";
    self.plan.entries_from_c[instance] = self.plan.image.declare(name, Definition.Function);
    self.plan.units.push(Unit.EntryFromC(instance));
  }
  self.plan.entries_from_c[instance]
}

/// Many declarations may name one C symbol.
pub fn Planner.import(&mut self, name: Str, definition: Definition) -> SymbolId {
  if let Some(symbol) = self.linked.get(&name) { return symbol; }
  let symbol = self.plan.image.declare(name, definition);
  self.linked.insert(name, symbol);
  symbol
}

fn Planner.declare_externs(&mut self) {
  let program = self.program;
  for function in program.externs.items {
    let symbol = self.import(self.names.text(function.name), Definition.ImportedFunction);
    self.plan.externs.add(symbol);
    for parameter in program.types.list(function.parameters) { self.note_crossing(parameter); }
    self.note_crossing(function.result);
  }
  self.plan.float_remainder = self.import("fmod", Definition.ImportedFunction);
  self.plan.call_sites = self.plan.image.declare("xiom.call_sites", Definition.CallSites);
}

/// Notes that values of a type pass to or from C.
pub fn Planner.note_crossing(&mut self, id: TypeId) {
  let types = &self.program.types;
  if types.kind(id) is Type.Function(parameters, result) && self.plan.callback_types.insert(id) {
    self.add_glue(Glue.CallPointer, id);
    for parameter in types.list(parameters) { self.note_crossing(parameter); }
    self.note_crossing(result);
  }
}

fn Planner.declare_callbacks(&mut self) {
  for index in 0..self.function_values.len() {
    let (instance, id) = self.function_values[index];
    if self.plan.callback_types.contains(&id) { self.entry_from_c(instance); }
  }
}

fn Planner.has_callbacks(&self) -> Bool {
  for unit in self.plan.units {
    if unit is Unit.EntryFromC(id) && self.program.instances[id].origin != Origin.Library {
      return true;
    }
  }
  false
}

pub fn Planner.add_glue(&mut self, glue: Glue, id: TypeId) -> SymbolId {
  if let Some(symbol) = self.plan.glue.get(&(glue, id)) { return symbol; }
  let name = glue.name() + "[" + self.program.types.describe(id, self.names) + "]";
  let symbol = self.plan.image.declare(name, Definition.Function);
  self.plan.glue.insert((glue, id), symbol);
  self.plan.units.push(Unit.Glue(glue, id));
  symbol
}

fn Glue.name(&self) -> Str {
  match *self {
    Glue.Drop => "drop",
    Glue.Clone => "clone",
    Glue.MoveOut => "move_out",
    Glue.CallClosure => "call",
    Glue.DropEnvironment => "drop_environment",
    Glue.CopyEnvironment => "copy_environment",
    Glue.CallPointer => "call_c",
  }
}

fn Planner.declare_glue(&mut self) {
  let program = self.program;
  let types = &program.types;
  var function_type: Option[TypeId] = None;
  for id in types.entries.ids() {
    let shape = types.shape(id);
    if shape.progress != Progress.Done || shape.is_bitwise { continue; }
    if types.kind(id) is Type.Dyn(_, _) { continue; }
    // All function values are dropped and cloned alike.
    if types.kind(id) is Type.Function(_, _) && function_type.is_none() {
      function_type = Some(id);
    }
    let model = if types.kind(id) is Type.Function(_, _) { function_type.unwrap() } else { id };
    let own_drop = program.own_drop(id);
    if let Some(instance) = own_drop { self.plan.droppers[id] = self.plan.functions[instance]; }
    if own_drop.is_none() || shape.nests_drops || has_parts_to_drop(types, id) {
      self.plan.droppers[id] = self.add_glue(Glue.Drop, model);
    }
    if program.own_clone(id).is_none() && !shape.is_unique() {
      self.plan.cloners[id] = self.add_glue(Glue.Clone, model);
    }
    if self.has_arena && can_move_out(program, id) { self.add_glue(Glue.MoveOut, id); }
  }
}

fn has_parts_to_drop(types: &Types, id: TypeId) -> Bool {
  for variant in types.variants_of(id) {
    for field in types.fields.slice(variant.fields) {
      if !types.shape(field.type_id).is_bitwise { return true; }
    }
  }
  false
}

fn Planner.add_bodies(&mut self) {
  for id in self.program.instances.ids() {
    if self.plan.functions[id] != NO_SYMBOL {
      self.plan.units.push(Unit.Body(id));
    } elif self.program.instances[id].origin != Origin.Library {
      self.plan.units.push(Unit.Unreached(id));
    }
  }
}
