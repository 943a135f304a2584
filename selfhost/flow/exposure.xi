// Finds the statements that may change the source of a copy with no access to show it. A copy that
// is left out holds an `Exposed` loan against them.
module selfhost.flow.exposure

use selfhost.check.program.Instance;
use selfhost.check.program.Program;
use selfhost.check.typed.ExprKind;
use selfhost.flow.accesses.Access;
use selfhost.flow.accesses.Use;
use selfhost.flow.effects.Effects;
use selfhost.flow.facts.Facts;
use selfhost.flow.foreign.has_own_block;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.StatementId;
use selfhost.flow.remains.only_measures;
use selfhost.flow.scene.Scene;
use selfhost.flow.turns.TASKS;
use selfhost.source.files.Origin;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;

pub enum Threat {
  /// A raw pointer, or C, which may have kept a pointer or a callback from any earlier call.
  Foreign,
  /// A write to a `RefCell`, once the guard that the source was read through has gone.
  Cell,
}

pub type Threats = {
  /// The `fn` types whose values may be C's.
  c_functions: Set[TypeId];
  /// By node of the `Effects`, a bit for each threat that it may run. Empty if the program has none.
  by_node: Vec[Int];
}

pub fn Threats.new(program: &Program, facts: &Facts, effects: &Effects) -> Threats {
  var threats = Threats{ c_functions: Set[TypeId].new(), by_node: Vec[Int].new() };
  if !facts.has_threats() { return threats; }
  if facts.has_foreign_access { threats.find_c_functions(program); }
  threats.by_node.resize(effects.node_count, 0);
  for id in program.instances.ids() {
    let instance = &program.instances[id];
    // A task that is suspended lets any code run.
    let is_turn = instance.name.starts_with(TASKS);
    let is_foreign = facts.has_foreign_access && (is_turn || threats.is_foreign(instance));
    if is_foreign { threats.spread(effects, id.index, Threat.Foreign); }
    if is_foreign || is_turn || writes_cell(program, instance) {
      threats.spread(effects, id.index, Threat.Cell);
    }
  }
  threats
}

fn Threats.find_c_functions(&mut self, program: &Program) {
  let types = &program.types;
  var crossing = Vec[TypeId].new();
  for function in program.externs.items {
    crossing.extend(types.list(function.parameters));
    crossing.push(function.result);
  }
  for instance in program.instances.items {
    let body = &instance.body;
    if instance.traits.is_exported {
      for parameter in body.locals.items.slice(0, body.parameter_count) {
        crossing.push(parameter.type_id);
      }
    }
    for landmark in body.landmarks {
      let expr = &body.exprs[landmark];
      if expr.kind is ExprKind.CFunction(_) { crossing.push(expr.type_id); }
      if expr.kind is ExprKind.Convert(operand) {
        crossing.extend([expr.type_id, body.exprs[operand].type_id]);
      }
    }
  }
  while let Some(id) = crossing.pop() {
    if types.kind(id) is Type.Function(parameters, result) && self.c_functions.insert(id) {
      crossing.extend(types.list(parameters));
      crossing.push(result);
    }
  }
}

fn Threats.is_foreign(&self, instance: &Instance) -> Bool {
  let exprs = &instance.body.exprs;
  has_own_block(instance)
    || (
      !self.c_functions.is_empty()
        && exprs.items.any(
          |expr| expr.kind is ExprKind.CallValue(callee, _)
            && self.c_functions.contains(&exprs[callee].type_id),
        )
    )
}

/// Every write starts there. Numbers in a cell are never shared with a copy.
fn writes_cell(program: &Program, instance: &Instance) -> Bool {
  instance.origin == Origin.Library
    && instance.short_name == "RefCell.try_borrow_mut"
    && !program.types.shape(program.types.list(instance.type_arguments)[0]).is_bitwise
}

fn Threats.spread(&mut self, effects: &Effects, start: Int32, threat: Threat) {
  var waiting = [start];
  while let Some(node) = waiting.pop() {
    if self.is_run_by(node, threat) { continue; }
    self.by_node[node] |= 1 << threat as Int;
    waiting.extend(effects.callers.of(node));
  }
}

fn Threats.is_run_by(&self, node: Int, threat: Threat) -> Bool {
  self.by_node.get(node).unwrap_or(0) & 1 << threat as Int != 0
}

pub fn Scene.may_run(&self, threat: Threat) -> Bool {
  self.summaries.threats.is_run_by(self.instance.index, threat)
}

pub fn Scene.is_threat(&self, id: StatementId, threat: Threat) -> Bool {
  if !self.may_run(threat) { return false; }
  if self.facts.has_foreign_access && self.is_foreign(id) { return true; }
  let action = self.graph.statements[id].action;
  action is Action.Call(_, _) | Action.CallValue(_, _) | Action.CallDyn(_, _) | Action.Drop
    && self.summaries.effects.node_run_by(self.program, self.body, self.graph, id) is Some(node)
    && self.summaries.threats.is_run_by(node, threat)
}

fn Scene.is_foreign(&self, id: StatementId) -> Bool {
  let (graph, types) = (self.graph, &self.program.types);
  let is_raw = match graph.statements[id].action {
    Action.CallValue(callee, _)
      if self.summaries.threats.c_functions.contains(&self.operand_type(callee)) => return true,
    Action.CallC(_, _) | Action.Assembly(_, _) => true,
    Action.Call(_, arguments) | Action.Intrinsic(_, arguments) => {
      graph.operands.slice(arguments)
        .any(|given| types.kind(self.operand_type(given)) is Type.Pointer(_, _))
    }
    _ => false,
  };
  (is_raw || graph.is_raw(types, graph.statements[id].place))
    && has_own_block(&self.program.instances[self.instance])
}

/// True for a borrow that may give out a raw pointer, which must stay good as long as the value.
pub fn Scene.exposes(&self, access: Access) -> Bool {
  access.kind == Use.Share
    && self.facts.has_foreign_access
    && self.follows_pointers()
    && !only_measures(self, access)
}

pub fn Scene.is_exposed(&self, root: PlaceId) -> Bool {
  self.facts.has_foreign_access
    && self.accesses.of(root)
      .any(|access| self.exposes(access) || (access.kind == Use.Change && self.follows_pointers()))
}

/// False in the library, whose own raw pointers are no `Threat` that is looked for.
pub fn Scene.follows_pointers(&self) -> Bool {
  self.program.instances[self.instance].origin != Origin.Library
}

pub fn Scene.has_unfollowed_pointers(&self) -> Bool {
  self.accesses.has_raw_access && !self.follows_pointers()
}
