// Which of the program's own globals each call may use or change.
//
// The *nodes* are the instances, the types, and the calls through a function value or a `dyn`. An
// instance leads to what it calls and to the types that it handles. A type leads to its `drop`, its
// `clone` and its parts, since handling a value may run those. A program with no `var` global, no
// block and no `RefCell` has no edges at all.
module selfhost.flow.effects

use selfhost.check.program.Program;
use selfhost.check.typed.Body;
use selfhost.check.typed.ExprKind;
use selfhost.check.typed.GlobalId;
use selfhost.check.typed.Intrinsic;
use selfhost.flow.bindings.Forms;
use selfhost.flow.builder.build;
use selfhost.flow.facts.Dispatch;
use selfhost.flow.facts.Facts;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.Step;
use selfhost.flow.groups.Groups;
use selfhost.flow.scene.Scene;
use selfhost.flow.turns.TASKS;
use selfhost.source.files.Origin;
use selfhost.source.span.Span;
use selfhost.support.table.Table;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;

pub type Usage = { is_used: Bool; is_changed: Bool; }

/// One place where an instance names a global.
pub type Mention = { instance: InstanceId; global: GlobalId; span: Span; is_change: Bool; }

pub type Effects = {
  /// For each global that is followed, its bit among the sets; -1 for the rest.
  bits: Table[GlobalId, Int];
  /// One more bit, which is *used* by whatever may run a task.
  task_bit: Int;
  words: Int;
  instance_count: Int;
  dispatches: Map[Dispatch, Int];
  node_count: Int;
  /// `words` for each node.
  used: Vec[Int];
  changed: Vec[Int];
  mentions: Vec[Mention];
  callers: Groups[Int32];
}

pub fn Effects.new(program: &Program, facts: &Facts) -> Effects {
  var effects = Effects{
    bits: Table[GlobalId, Int].new(),
    task_bit: 0,
    words: 0,
    instance_count: program.instances.len(),
    dispatches: Map[Dispatch, Int].new(),
    node_count: program.instances.len() + program.types.entries.len(),
    used: Vec[Int].new(),
    changed: Vec[Int].new(),
    mentions: Vec[Mention].new(),
    callers: Groups[Int32].new(),
  };
  var count = 0;
  for global in program.globals.items {
    // A constant that is made at run time may hold a cell, which threads must not share.
    let is_tracked = !(global.is_constant && global.is_static) && global.origin != Origin.Library;
    effects.bits.add(if is_tracked { count } else { -1 });
    if is_tracked { count += 1; }
  }
  if count > 0 || facts.has_confinement || facts.has_threats() {
    effects.link(program, facts);
  }
  if count > 0 {
    effects.task_bit = count;
    effects.words = count / 64 + 1;
    effects.used.resize(effects.node_count * effects.words, 0);
    effects.changed.resize(effects.node_count * effects.words, 0);
    effects.find_mentions(program, facts);
    effects.spread_mentions();
    effects.add_changes_between_turns(program, facts);
  }
  effects
}

pub fn Effects.is_tracked(&self, global: GlobalId) -> Bool { self.bits[global] >= 0 }

pub fn Effects.node_of_type(&self, type_id: TypeId) -> Int {
  self.instance_count + type_id.index as Int
}

pub fn Effects.usage(&self, node: Int, global: GlobalId) -> Usage {
  let bit = self.bits[global];
  if bit < 0 { return Usage{ is_used: false, is_changed: false }; }
  let word = node * self.words + bit / 64;
  Usage{
    is_used: (self.used[word] >> bit) & 1 != 0,
    is_changed: (self.changed[word] >> bit) & 1 != 0,
  }
}

/// What a call, a copy or a drop may do to `global`.
pub fn Effects.usage_by(&self, scene: &Scene, id: StatementId, global: GlobalId) -> Usage {
  match self.node_run_by(scene.program, scene.body, scene.graph, id) {
    Some(node) => self.usage(node, global),
    None => Usage{ is_used: false, is_changed: false },
  }
}

/// What the code that runs from `start` until `end` may do to `place`, if that is in a global.
pub fn Scene.usage_between(&self, place: PlaceId, start: StatementId, end: StatementId) -> Usage {
  var all = Usage{ is_used: false, is_changed: false };
  if self.graph.places[self.graph.root(place)].step is Step.Global(global) {
    for index in start.index..end.index {
      let usage = self.summaries.effects.usage_by(self, StatementId{ index }, global);
      all.is_used = all.is_used || usage.is_used;
      all.is_changed = all.is_changed || usage.is_changed;
    }
  }
  all
}

pub fn Effects.node_run_by(
  &self,
  program: &Program,
  body: &Body,
  graph: &Graph,
  id: StatementId,
) -> Option[Int] {
  let statement = &graph.statements[id];
  match statement.action {
    Action.Call(callee, _) => Some(callee.index as Int),
    Action.CallValue(_, _) | Action.CallDyn(_, _) =>
      self.dispatches.get(&graph.dispatch_of(program, body, statement.action)),
    _ => Some(self.node_of_type(graph.type_of(statement.place))),
  }
}

/// For an indirect call.
pub fn Graph.dispatch_of(&self, program: &Program, body: &Body, call: Action) -> Dispatch {
  match call {
    Action.CallValue(callee, _) => Dispatch{ type_id: self.operand_type(body, callee), method: 0 },
    Action.CallDyn(method, arguments) => {
      let receiver = self.operand_type(body, self.operands.at(arguments, 0));
      Dispatch{ type_id: program.types.target(receiver).unwrap(), method }
    }
    _ => unreachable(),
  }
}

pub fn Effects.add_edge(&mut self, from: Int, to: Int) {
  self.callers.add(to as Int32, from as Int32);
}

fn Effects.link(&mut self, program: &Program, facts: &Facts) {
  for target in program.instances.ids() {
    for dispatch in facts.dispatches[target] {
      let node = *self.dispatches.get_or_insert(dispatch, self.node_count);
      if node == self.node_count { self.node_count += 1; }
      self.add_edge(node, target.index);
    }
  }
  self.link_tasks(program);
  for (original, heir) in program.heirs { self.add_edge(original.index, heir.instance.index); }
  for id in program.instances.ids() { self.link_instance(program, id); }
  for id in program.types.entries.ids() {
    if !program.types.shape(id).is_bitwise { self.link_type(program, facts, id); }
  }
  for vtable in program.vtables.items {
    if vtable.boxed is Some(boxed) {
      self.add_edge(self.node_of_type(vtable.erased), self.node_of_type(boxed));
    }
  }
  self.callers.group(self.node_count);
}

/// The edges, by the node that they leave.
pub fn Effects.callees(&self) -> Groups[Int32] {
  var callees = Groups[Int32].new();
  for node in 0..self.node_count {
    for caller in self.callers.of(node) { callees.add(caller, node as Int32); }
  }
  callees.group(self.node_count);
  callees
}

fn Effects.link_instance(&mut self, program: &Program, id: InstanceId) {
  let types = &program.types;
  let instance = &program.instances[id];
  let body = &instance.body;
  // Apart from tasks, the runtime calls through function values only to reach its own parts.
  if instance.origin == Origin.Library
    && instance.name.starts_with("runtime.")
    && instance.type_arguments.is_empty()
    && !instance.name.starts_with(TASKS)
  {
    return;
  }
  for expr in body.exprs.items {
    if !types.shape(expr.type_id).is_bitwise {
      self.add_edge(id.index, self.node_of_type(expr.type_id));
    }
    match expr.kind {
      ExprKind.Call(callee, _) | ExprKind.MethodCall(callee, _) =>
        self.add_edge(id.index, callee.index),
      ExprKind.CallValue(callee, _) => self.link_dispatch(id, body.exprs[callee].type_id, 0),
      ExprKind.CallDyn(method, arguments) => {
        let receiver = body.exprs[body.lists.at(arguments, 0)].type_id;
        self.link_dispatch(id, types.target(receiver).unwrap(), method);
      }
      _ => {}
    }
  }
  for node in self.nodes_given_to_c(program, body) { self.add_edge(id.index, node); }
  for local in body.locals.items {
    if !types.shape(local.type_id).is_bitwise {
      self.add_edge(id.index, self.node_of_type(local.type_id));
    }
  }
}

/// Whoever gets a function's code, as C does, may call it at once.
pub fn Effects.nodes_given_to_c(&self, program: &Program, body: &Body) -> Vec[Int32] {
  var nodes = Vec[Int32].new();
  for expr in body.exprs.items {
    if expr.kind is ExprKind.CallC(_, arguments)
    | ExprKind.Intrinsic(Intrinsic.FunctionAddress, arguments) {
      for argument in body.lists.slice(arguments) {
        let given = &body.exprs[argument];
        if given.kind is ExprKind.Function(callee) {
          nodes.push(callee.index);
        } elif program.types.kind(given.type_id) is Type.Function(_, _)
          && self.dispatches.get(&Dispatch{ type_id: given.type_id, method: 0 }) is Some(node)
        {
          nodes.push(node as Int32);
        }
      }
    }
  }
  nodes
}

fn Effects.link_dispatch(&mut self, caller: InstanceId, type_id: TypeId, method: Int32) {
  if let Some(node) = self.dispatches.get(&Dispatch{ type_id, method }) {
    self.add_edge(caller.index, node);
  }
}

fn Effects.link_type(&mut self, program: &Program, facts: &Facts, id: TypeId) {
  let types = &program.types;
  let node = self.node_of_type(id);
  if let Some(own) = program.own_drop(id) { self.add_edge(node, own.index); }
  if types.kind(id) is Type.Array(element, _) { self.add_edge(node, self.node_of_type(element)); }
  for argument in types.list(types.arguments(id)) {
    self.add_edge(node, self.node_of_type(argument));
  }
  for hidden in facts.hidden_by(id) { self.add_edge(node, self.node_of_type(hidden)); }
  for variant in types.variants_of(id) {
    for field in types.fields.slice(variant.fields) {
      self.add_edge(node, self.node_of_type(field.type_id));
    }
  }
}

/// The initialisation of the globals comes before anything can borrow or share one.
fn Effects.find_mentions(&mut self, program: &Program, facts: &Facts) {
  var graph = Graph.new();
  for id in program.instances.ids() {
    var names_any = false;
    for global in program.instances[id].body.globals {
      names_any = names_any || self.is_tracked(global);
    }
    if !names_any || program.initialise_globals == Some(id) { continue; }
    build(program, facts, id, &Forms.new(program, id), &mut graph);
    for statement in graph.statements.ids() {
      if self.changed_by(program, facts, &graph, statement) is Some(global) {
        let span = graph.statements[statement].span;
        self.mentions.push(Mention{ instance: id, global, span, is_change: true });
      }
    }
    for expr in program.instances[id].body.exprs.items {
      if expr.kind is ExprKind.Global(global) && self.is_tracked(global) {
        self.mentions.push(Mention{ instance: id, global, span: expr.span, is_change: false });
      }
    }
  }
}

/// The global that a statement itself changes.
pub fn Effects.changed_by(
  &self,
  program: &Program,
  facts: &Facts,
  graph: &Graph,
  id: StatementId,
) -> Option[GlobalId] {
  let statement = &graph.statements[id];
  let place = match statement.action {
    Action.Borrow(source, true) | Action.AddressOf(source) => source,
    Action.Borrow(callee, _)
      if graph.places[statement.place].step is Step.Address(_)
        && facts.is_stateful(program, graph.type_of(callee)) => callee,
    Action.Switch(_, _) | Action.CheckIndex(_) => return None,
    _ => statement.place,
  };
  if graph.places[graph.root(place)].step is Step.Global(global)
    && self.is_tracked(global)
    && !graph.places[place].is_indirect
  {
    return Some(global);
  }
  None
}

pub fn Effects.mark(&mut self, node: Int, global: GlobalId, is_change: Bool) {
  let bit = self.bits[global];
  let word = node * self.words + bit / 64;
  self.used[word] |= 1 << bit;
  if is_change { self.changed[word] |= 1 << bit; }
}

fn Effects.spread_mentions(&mut self) {
  var nodes = Vec[Int].new();
  for position in 0..self.mentions.len() {
    let mention = self.mentions[position];
    self.mark(mention.instance.index, mention.global, mention.is_change);
    if nodes.last() != Some(mention.instance.index as Int) { nodes.push(mention.instance.index); }
  }
  self.spread(nodes);
}

/// Adds the sets of `other` to those of `node`. False if they do not grow.
pub fn Effects.absorb(&mut self, node: Int, other: Int) -> Bool {
  var has_grown = false;
  for word in 0..self.words {
    let from = other * self.words + word;
    let to = node * self.words + word;
    has_grown =
      has_grown || self.used[from] & ~self.used[to] | self.changed[from] & ~self.changed[to] != 0;
    self.used[to] |= self.used[from];
    self.changed[to] |= self.changed[from];
  }
  has_grown
}

/// Hands the sets of the `waiting` nodes to those that lead to them, until none grows.
pub fn Effects.spread(&mut self, waiting: Vec[Int]) {
  var position = 0;
  var is_waiting = Vec[Bool].filled(self.node_count, false);
  while position < waiting.len() {
    let node = waiting[position];
    is_waiting[node] = false;
    position += 1;
    for index in 0..self.callers.of(node).len() {
      let caller = self.callers.of(node)[index];
      if self.absorb(caller, node) && !is_waiting[caller] {
        is_waiting[caller] = true;
        waiting.push(caller);
      }
    }
  }
}
