// Constants and globals. A small constant is spelt out at each use; anything else is a global,
// laid out as data if its value is known now, and otherwise initialised before `main`.
module selfhost.check.constants.variables

use selfhost.check.bodies.Task;
use selfhost.check.constants.evaluate.Stop;
use selfhost.check.constants.evaluate.Value;
use selfhost.check.constants.evaluate.evaluate;
use selfhost.check.constants.unnamed;
use selfhost.check.program.Global;
use selfhost.check.program.InstanceKind;
use selfhost.check.vocabulary.*;
use selfhost.types.shape.Ownership;
use selfhost.types.shape.Progress;
use xiom.mem;

/// The most scalars in a constant that each use spells out.
pub const LARGEST_INLINE: Int = 8;

/// How an expression fared at compile time.
pub enum Outcome { Known(value: Value), AtRunTime(span: Span), Failed }

pub fn Checker.is_constant(&self, variable: VariableId) -> Bool {
  let site = self.variables[variable].site;
  self.trees[site.home.unit].items[site.item].kind is ItemKind.Constant(_, _)
}

pub fn Checker.variable_value(&mut self, variable: VariableId, span: Span) -> ExprId {
  self.check_variable(variable);
  let type_id = self.variables[variable].type_id;
  match self.variables[variable].storage.clone() {
    Storage.Inline(value) => self.constant_use(&value, type_id, span),
    Storage.Global(global) => self.node(ExprKind.Global(global), type_id, span),
    Storage.Checking => {
      self.variables[variable].storage = Storage.Failed;
      self.diagnostics.push(Diagnostic.error(
        Code.T001,
        span,
        self.quote_source(span) + " is defined in terms of itself",
      ));
      self.damaged(span)
    }
    _ => self.damaged(span),
  }
}

fn Checker.constant_use(&mut self, value: &Value, type_id: TypeId, span: Span) -> ExprId {
  let node = self.spell_out(value, type_id, span);
  self.frame.constant_uses.push(node);
  node
}

pub fn Checker.check_variable(&mut self, variable: VariableId) {
  if !(self.variables[variable].storage is Storage.Unchecked) { return; }
  self.variables[variable].storage = Storage.Checking;
  let site = self.variables[variable].site;
  let outer = self.enter(Context.at(site.home));
  let generics = self.open_generics.take();
  let storage = match self.tree.items[site.item].kind {
    ItemKind.Constant(annotation, value) =>
      self.check_constant(variable, self.annotated(annotation), value),
    ItemKind.Global(annotation, value) =>
      self.check_global(variable, self.annotated(annotation), value),
    ItemKind.ExternGlobal(annotation) => self.check_imported(variable, annotation),
    _ => Storage.Failed,
  };
  if self.variables[variable].storage is Storage.Checking {
    self.variables[variable].storage = storage;
  }
  self.open_generics = generics;
  self.enter(outer);
}

pub fn Checker.annotated(&mut self, annotation: Option[TypeExprId]) -> Option[TypeId] {
  Some(self.resolve_value_type(annotation?))
}

fn Checker.add_global(&mut self, variable: VariableId, type_id: TypeId) -> GlobalId {
  let name = self.tree.items[self.variables[variable].site.item].name;
  self.variables[variable].type_id = type_id;
  self.globals.add(Global{
    name: name.name,
    type_id,
    span: name.span,
    origin: self.origin(),
    is_constant: self.is_constant(variable),
    is_thread_local: self.variables[variable].is_thread_local,
    is_imported: false,
    initialiser: None,
    is_static: false,
  })
}

fn Checker.check_imported(&mut self, variable: VariableId, annotation: TypeExprId) -> Storage {
  let global = self.add_global(variable, self.resolve_value_type(annotation));
  self.globals[global].is_imported = true;
  if !self.origin().is_trusted() {
    self.complain(
      self.globals[global].span,
      "only the library can declare a C variable; read it through a C function",
    );
  }
  Storage.Global(global)
}

pub fn Checker.attach(&mut self, global: GlobalId, initialiser: InstanceId) {
  let name = self.names.text(self.globals[global].name);
  self.instances[initialiser].name = self.modules[self.context.home.module_id].path + "." + name;
  self.instances[initialiser].short_name = name;
  self.instances[initialiser].kind = InstanceKind.Initialiser(global);
  self.globals[global].initialiser = Some(initialiser);
  self.globals[global].is_static =
    self.jobs[initialiser].progress == Progress.Done && self.has_static_root(initialiser);
  self.roots.push(initialiser);
}

fn Checker.check_global(
  &mut self,
  variable: VariableId,
  annotation: Option[TypeId],
  value: Option[SyntaxId],
) -> Storage {
  let span = self.tree.items[self.variables[variable].site.item].name.span;
  if annotation is Some(type_id) {
    let global = self.add_global(variable, type_id);
    // The library's own globals start as zero bytes, whatever their type.
    if value.is_some() || self.origin() != Origin.Library {
      self.attach(
        global,
        self.add_instance("", InstanceKind.Supplied, span, Work.Initialiser(variable)),
      );
    }
    return Storage.Global(global);
  }
  if value.is_none() {
    self.complain(span, "a global needs a type or a value");
    return Storage.Failed;
  }
  let initialiser = self.check_alone(value.unwrap(), None);
  if self.instances[initialiser].has_errors { return Storage.Failed; }
  self.store_globally(variable, initialiser)
}

/// Makes a global of what `initialiser` gives. From now on that is checked again like any body.
fn Checker.store_globally(&mut self, variable: VariableId, initialiser: InstanceId) -> Storage {
  let global = self.add_global(variable, self.instances[initialiser].body.result);
  self.attach(global, initialiser);
  self.jobs[initialiser].work = Work.Initialiser(variable);
  Storage.Global(global)
}

/// The initialiser of a global with a written type, which can wait its turn like any function.
pub fn Checker.check_initialiser(&mut self, id: InstanceId, variable: VariableId) {
  let site = self.variables[variable].site;
  let type_id = self.variables[variable].type_id;
  let task = match self.trees[site.home.unit].items[site.item].kind {
    ItemKind.Global(_, Some(value)) | ItemKind.Constant(_, value) =>
      Task.Expression(value, Some(type_id)),
    _ => Task.Zero(type_id),
  };
  self.run(id, task, Context{ in_body: true, ..Context.at(site.home) }, self.scope.len());
  if self.instances[id].kind is InstanceKind.Initialiser(global) {
    self.globals[global].is_static = self.has_static_root(id);
  }
}

/// Checks an expression as a body of its own. It sees the constants of the body that it is in.
pub fn Checker.check_alone(&mut self, value: SyntaxId, annotation: Option[TypeId]) -> InstanceId {
  let id =
    self.add_instance("constant", InstanceKind.Supplied, self.written_span(value), Work.Nested);
  if self.context.in_body && self.attempt.instance.index >= 0 {
    self.jobs[id].depth = self.jobs[self.attempt.instance].depth;
  }
  let floor = if self.context.in_body { self.attempt.floor } else { self.scope.len() };
  loop {
    self.run(
      id,
      Task.Expression(value, annotation),
      Context{ in_body: true, ..self.context },
      floor,
    );
    self.decide_receivers(id);
    if self.jobs[id].progress == Progress.Done { break; }
    self.jobs[id].progress = Progress.Done;
  }
  for diagnostic in mem.replace(&mut self.jobs[id].diagnostics, Vec[Diagnostic].new()) {
    self.report(diagnostic);
  }
  id
}

/// Checks now the methods that `caller` leads to, if their bodies decide their receivers.
fn Checker.decide_receivers(&mut self, caller: InstanceId) {
  var reached = [caller];
  var next = 0;
  while next < reached.len() && !self.wants_common {
    for callee in self.instances[reached[next]].body.callees.clone() {
      if !self.instances[callee].traits.infers_receiver || reached.contains(&callee) { continue; }
      reached.push(callee);
      self.check_instance(callee);
    }
    next += 1;
    for position in 1..reached.len() {
      if self.jobs[reached[position]].progress != Progress.Pending { continue; }
      self.check_instance(reached[position]);
      next = next.min(position);
    }
  }
}

fn Checker.check_constant(
  &mut self,
  variable: VariableId,
  annotation: Option[TypeId],
  value: SyntaxId,
) -> Storage {
  let initialiser = self.check_alone(value, annotation);
  let type_id = self.instances[initialiser].body.result;
  self.variables[variable].type_id = type_id;
  let is_large_data =
    self.has_static_root(initialiser) && self.shape_of(type_id).size > 64 * LARGEST_INLINE;
  if !is_large_data {
    match self.evaluate_body(initialiser) {
      Outcome.Failed => return Storage.Failed,
      Outcome.Known(known)
        if known.size() <= LARGEST_INLINE
          && self.shape_of(type_id).ownership == Ownership.Plain => {
        return Storage.Inline(known);
      }
      Outcome.Known(known) => self.replace_body(initialiser, &known),
      Outcome.AtRunTime(_) => {}
    }
  }
  self.store_globally(variable, initialiser)
}

pub fn Checker.replace_body(&mut self, id: InstanceId, value: &Value) {
  let task = Task.Known(self.add_local_constant(value.clone(), self.instances[id].body.result));
  self.run(id, task, Context{ in_body: true, ..self.context }, self.scope.len());
}

pub fn Checker.add_local_constant(&mut self, value: Value, type_id: TypeId) -> Int32 {
  self.local_constants.push(LocalConstant{ value, type_id });
  (self.local_constants.len() - 1) as Int32
}

pub fn Checker.evaluate_body(&mut self, id: InstanceId) -> Outcome {
  if self.instances[id].has_errors { return Outcome.Failed; }
  let span = self.instances[id].span;
  match evaluate(self, id) {
    Ok(value) => Outcome.Known(value),
    Err(Stop.Panic(place, cause)) => {
      let error =
        Diagnostic.error(Code.T001, span, "evaluating this at compile time fails: " + cause);
      self.report(if self.files.origin_at(place.start) == Origin.Library {
        error
      } else {
        error.label(place, "here")
      });
      Outcome.Failed
    }
    Err(Stop.Unsupported(place)) => Outcome.AtRunTime(place),
    Err(_) => Outcome.Failed,
  }
}

fn Checker.has_static_root(&self, id: InstanceId) -> Bool {
  !self.instances[id].has_errors
    && is_static(&self.instances[id].body, self.instances[id].body.root)
}

pub fn is_static(body: &Body, node: ExprId) -> Bool {
  match body.exprs[node].kind {
    ExprKind.Unit | ExprKind.Integer(_) | ExprKind.WideInteger(_, _) | ExprKind.Float(_) => true,
    ExprKind.Text(_) | ExprKind.Zeroed => true,
    ExprKind.Repeat(element) => is_static(body, element),
    ExprKind.Construct(_, parts) | ExprKind.Array(parts) =>
      body.lists.slice(parts).all(|part| is_static(body, part)),
    _ => false,
  }
}

/// The nodes that make `value`.
pub fn Checker.spell_out(&mut self, value: &Value, type_id: TypeId, span: Span) -> ExprId {
  match value {
    Value.Integer(bits) => self.integer(bits, type_id, span),
    Value.Float(number) => self.float(number, type_id, span),
    Value.Text(text) => self.text(text, span),
    Value.Parts(_, _) if type_id == UNIT => self.node(ExprKind.Unit, UNIT, span),
    Value.Parts(_, parts) if self.argument_of(type_id, self.known.boxed) is Some(contents) => {
      self.call_static(type_id, "new", [self.spell_out(&parts[0], contents, span)], span)
    }
    Value.Parts(variant, parts) => {
      let element = self.element_of(type_id);
      let fields = if element.is_some() {
        Vec[FieldDeclaration].new()
      } else {
        self.fields_of(type_id, variant)
      };
      var nodes = Vec[ExprId].new();
      for part in parts {
        nodes.push(self.spell_out(
          &part,
          if element is Some(each) { each } else { self.stored_type(fields[nodes.len()]) },
          span,
        ));
      }
      match element {
        None => self.construct(type_id, variant, &nodes, span),
        Some(_) if self.types.kind(type_id) is Type.Array(_, _) =>
          self.node(ExprKind.Array(self.list(&nodes)), type_id, span),
        Some(each) => self.vector_of(each, &nodes, span),
      }
    }
    _ => panic("a borrow or a function outlived the evaluation of a constant"),
  }
}

pub fn Checker.local_constant_value(&mut self, constant: Int32, span: Span) -> ExprId {
  let known = self.local_constants[constant].clone();
  self.constant_use(&known.value, known.type_id, span)
}

/// A constant that stands where a type argument does.
pub fn Checker.constant_as_type(&mut self, value: Value, span: Span) -> TypeId {
  if value is Value.Integer(number) { return self.types.intern(Type.Constant(number)); }
  self.complain(span, self.quote_source(span) + " is not a type");
  ERROR
}

pub fn Checker.variable_as_type(&mut self, variable: VariableId, span: Span) -> TypeId {
  self.check_variable(variable);
  match self.variables[variable].storage.clone() {
    Storage.Inline(value) => self.constant_as_type(value, span),
    Storage.Failed => ERROR,
    _ => self.constant_as_type(Value.Text(""), span),
  }
}
