// Where a raw pointer, or C, may change the program's values with no statement to show it. C may
// have kept a pointer or a callback from any earlier call.
module selfhost.flow.foreign

use selfhost.check.program.Instance;
use selfhost.check.program.Program;
use selfhost.check.typed.Body;
use selfhost.check.typed.Expr;
use selfhost.check.typed.ExprKind;
use selfhost.flow.effects.Effects;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.StatementId;
use selfhost.flow.scene.Scene;
use selfhost.source.files.Origin;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;

/// True if the program's own code has an export, or a block and something for that to go through. A
/// C function that is only given numbers and text has nothing.
pub fn has_foreign_access(program: &Program) -> Bool {
  let instances = &program.instances.items;
  if instances.any(|instance| instance.traits.is_exported && instance.origin != Origin.Library) {
    return true;
  }
  instances.any(|instance| has_own_block(&instance))
    && instances.any(
      |instance| instance.origin != Origin.Library && has_way_in(program, &instance.body),
    )
}

fn has_way_in(program: &Program, body: &Body) -> Bool {
  body.assemblies.len() > 0 || body.exprs.items.any(|expr| is_way_in(program, body, expr))
}

fn is_way_in(program: &Program, body: &Body, expr: Expr) -> Bool {
  let types = &program.types;
  match expr.kind {
    ExprKind.CFunction(_) => true,
    ExprKind.CallC(_, arguments) | ExprKind.Intrinsic(_, arguments) => !is_mere_value(
      program,
      expr.type_id,
    )
      || body.lists.slice(arguments)
        .any(|given| !is_mere_value(program, body.exprs[given].type_id)),
    ExprKind.Convert(operand) => !is_mere_value(program, expr.type_id)
      || types.kind(body.exprs[operand].type_id) is Type.Function(_, _) | Type.Borrow(_, _),
    _ => types.kind(expr.type_id) is Type.Pointer(_, _),
  }
}

fn is_mere_value(program: &Program, id: TypeId) -> Bool {
  id.is_primitive() || id == program.known.text
}

/// Fills `c_functions` and `reaches_block`.
pub fn Effects.find_blocks(&mut self, program: &Program) {
  for instance in program.instances.items {
    if instance.origin == Origin.Library { continue; }
    for expr in instance.body.exprs.items {
      let may_be_from_c = expr.kind is ExprKind.CFunction(_) || has_own_block(&instance);
      if may_be_from_c && program.types.kind(expr.type_id) is Type.Function(_, _) {
        self.c_functions.insert(expr.type_id);
      }
    }
  }
  var waiting = Vec[Int32].new();
  for id in program.instances.ids() {
    let instance = &program.instances[id];
    if has_own_block(instance) || self.may_call_c_value(&instance.body) { waiting.push(id.index); }
  }
  self.reaches_block.resize(self.node_count, false);
  while let Some(node) = waiting.pop() {
    if self.reaches_block[node] { continue; }
    self.reaches_block[node] = true;
    waiting.extend(self.callers.of(node));
  }
}

fn Effects.may_call_c_value(&self, body: &Body) -> Bool {
  !self.c_functions.is_empty()
    && body.exprs.items.any(
      |expr| expr.kind is ExprKind.CallValue(callee, _)
        && self.c_functions.contains(&body.exprs[callee].type_id),
    )
}

fn has_own_block(instance: &Instance) -> Bool {
  instance.origin != Origin.Library && instance.body.regions.len() > 0
}

pub fn Scene.may_change_unseen(&self) -> Bool {
  self.facts.has_foreign_access && self.summaries.effects.reaches_block[self.instance.index]
}

/// True if the statement may change any value that is not out of reach.
pub fn Scene.changes_unseen(&self, id: StatementId) -> Bool {
  if !self.may_change_unseen() { return false; }
  let (graph, types, effects) = (self.graph, &self.program.types, &self.summaries.effects);
  let statement = &graph.statements[id];
  if statement.action is Action.CallValue(callee, _)
    && effects.c_functions.contains(&self.operand_type(callee))
  {
    return true;
  }
  let is_raw = match statement.action {
    Action.CallC(_, _) | Action.Assembly(_, _) => true,
    Action.Call(_, arguments) | Action.Intrinsic(_, arguments) => graph.operands.slice(arguments)
      .any(|given| types.kind(self.operand_type(given)) is Type.Pointer(_, _)),
    _ => false,
  };
  (
    (is_raw || graph.is_raw(types, statement.place))
      && has_own_block(&self.program.instances[self.instance])
  )
    || (
      statement.action is Action.Call(_, _) | Action.CallValue(_, _) | Action.CallDyn(_, _)
        | Action.Drop
        && effects.node_run_by(self.program, self.body, graph, id) is Some(node)
        && effects.reaches_block[node]
    )
}
