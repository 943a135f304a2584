// Which code reaches a *racy* global: one that is changed somewhere, or is not `Sync`.
//
// The searches are over the nodes of `effects`. An edge out of a call through a function value, or
// out of a `fn` type, is *doubtful*, since it depends on which value is at hand.
module selfhost.flow.races

use selfhost.check.program.Program;
use selfhost.check.typed.ExprKind;
use selfhost.check.typed.GlobalId;
use selfhost.flow.crossings.Site;
use selfhost.flow.effects.Effects;
use selfhost.flow.facts.Dispatch;
use selfhost.flow.facts.Facts;
use selfhost.flow.facts.closure_body;
use selfhost.flow.groups.Groups;
use selfhost.flow.sharing.Bound;
use selfhost.flow.sharing.Sharing;
use selfhost.source.files.Origin;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;

pub type Races = {
  program: &Program;
  facts: &Facts;
  effects: &Effects;
  globals: Set[GlobalId];
  /// By node. All are empty in a program that follows no global.
  is_doubtful: Vec[Bool];
  is_racy: Vec[Bool];
  /// Another thread might get there.
  is_possible: Vec[Bool];
  callees: Groups[Int32];
}

pub fn Races.new(program: &Program, facts: &Facts, effects: &Effects) -> Races {
  let count = if effects.mentions.is_empty() { 0 } else { effects.node_count };
  var races = Races{
    program: program,
    facts: facts,
    effects: effects,
    globals: Set[GlobalId].new(),
    is_doubtful: Vec[Bool].filled(count, false),
    is_racy: Vec[Bool].filled(count, false),
    is_possible: Vec[Bool].filled(count, false),
    callees: Groups[Int32].new(),
  };
  if count > 0 {
    races.find_doubtful();
    races.find_racy();
  }
  races
}

pub fn Races.is_racy(&self, node: Int) -> Bool { self.is_racy.get(node) == Some(true) }

pub fn Races.racy_instances(&self) -> Set[InstanceId] {
  var racy = Set[InstanceId].new();
  for id in self.program.instances.ids() {
    if self.facts.is_fixed[id] && self.is_racy(id.index) { racy.insert(id); }
  }
  racy
}

fn Races.find_doubtful(&mut self) {
  for (dispatch, node) in self.effects.dispatches {
    if self.program.types.kind(dispatch.type_id) is Type.Function(_, _) {
      self.is_doubtful[node] = true;
      self.is_doubtful[self.effects.node_of_type(dispatch.type_id)] = true;
    }
  }
}

fn Races.find_racy(&mut self) {
  var sharing = Sharing.new(self.program, self.facts);
  for mention in self.effects.mentions {
    if mention.is_change { self.globals.insert(mention.global); }
  }
  for id in self.program.globals.ids() {
    if self.effects.is_tracked(id)
      && sharing.culprit(self.program.globals[id].type_id, Bound.Sync, false).is_some()
    {
      self.globals.insert(id);
    }
  }
  var waiting = Vec[Int32].new();
  for mention in self.effects.mentions {
    if self.globals.contains(&mention.global) { waiting.push(mention.instance.index); }
  }
  while let Some(node) = waiting.pop() {
    if self.is_racy[node] || self.is_doubtful[node] { continue; }
    self.is_racy[node] = true;
    waiting.extend(self.effects.callers.of(node));
  }
}

/// Gives the racy function values that a thread might call, and shows `sharing` the globals that
/// one might use.
pub fn Races.find_possible(
  &mut self,
  starts: Slice[(Int, Site)],
  sharing: &mut Sharing,
) -> Set[InstanceId] {
  var called = Set[InstanceId].new();
  if self.is_possible.is_empty() || starts.is_empty() { return called; }
  self.callees = self.effects.callees();
  var waiting = Vec[Int32].new();
  for (node, _) in starts { waiting.push(node as Int32); }
  while let Some(node) = waiting.pop() {
    if self.is_possible[node] { continue; }
    self.is_possible[node] = true;
    waiting.extend(self.callees.of(node));
  }
  for mention in self.effects.mentions {
    if self.is_possible[mention.instance.index] {
      sharing.culprit(self.program.globals[mention.global].type_id, Bound.Sync, false);
    }
  }
  for (dispatch, node) in self.effects.dispatches {
    if !self.is_possible[node] || !self.is_doubtful[node] { continue; }
    for target in self.facts.targets_of(dispatch.type_id) {
      if self.is_racy[target.index] { called.insert(target); }
    }
  }
  called
}

/// The racy globals that a thread reaches whichever function values it is given.
pub fn Races.find_certain(&self, starts: Slice[(Int, Site)]) -> Map[GlobalId, Site] {
  var reached = Map[GlobalId, Site].new();
  if self.is_possible.is_empty() { return reached; }
  var sites = Map[Int32, Site].new();
  var waiting = Vec[Int32].new();
  for (start, site) in starts {
    waiting.push(start as Int32);
    while let Some(node) = waiting.pop() {
      if sites.contains_key(&node) || (self.is_doubtful[node] && !self.is_hopeless(node)) {
        continue;
      }
      sites.insert(node, site);
      waiting.extend(self.callees.of(node));
      if node as Int < self.program.instances.len() {
        self.add_made(InstanceId{ index: node }, &mut waiting);
      }
    }
  }
  for mention in self.effects.mentions {
    if self.globals.contains(&mention.global)
      && !reached.contains_key(&mention.global)
      && sites.get(&mention.instance.index) is Some(site)
    {
      reached.insert(mention.global, site);
    }
  }
  reached
}

/// True for a call through a function value, if each of the user's that it may reach is racy.
fn Races.is_hopeless(&self, node: Int32) -> Bool {
  var has_racy = false;
  for target in self.callees.of(node) {
    if target as Int >= self.program.instances.len() { return false; }
    if self.program.instances.items[target].origin == Origin.Library { continue; }
    if !self.is_racy[target] { return false; }
    has_racy = true;
  }
  has_racy
}

/// Adds the function values that `id` makes, of the types that some thread calls.
fn Races.add_made(&self, id: InstanceId, waiting: &mut Vec[Int32]) {
  let body = &self.program.instances[id].body;
  for landmark in body.landmarks {
    let expr = &body.exprs[landmark];
    let made = match expr.kind {
      ExprKind.Function(function) => function,
      ExprKind.BoxClosure(closure) =>
        closure_body(&self.program.types, body.exprs[closure].type_id),
      _ => continue,
    };
    if self.is_called(expr.type_id) { waiting.push(made.index); }
  }
}

fn Races.is_called(&self, type_id: TypeId) -> Bool {
  self.effects.dispatches.get(&Dispatch{ type_id, method: 0 }) is Some(node)
    && self.is_possible[node]
}
