// Which types are `Send` and `Sync`. Both are structural: a type is one if all its parts are.
//
// A `fn` type hides many closures, and fails only if they all do. Those that fail beside others
// that pass are listed, to be stopped at run time.
module selfhost.flow.sharing

use selfhost.check.program.InstanceKind;
use selfhost.check.program.Program;
use selfhost.flow.facts.Facts;
use selfhost.flow.facts.changes_captures;
use selfhost.flow.facts.closure_body;
use selfhost.source.files.Origin;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;
use xiom.mem;

pub enum Bound { Send, Sync }

pub type Sharing = {
  program: &Program;
  facts: &Facts;
  minds_views: Bool;
  /// The questions of the search in hand. One that comes up again adds nothing.
  asked: Set[(TypeId, Bound)];
  /// Each `fn` type that any search has met.
  functions: Map[(TypeId, Bound), Verdict];
}

pub type Verdict = {
  culprit: Option[TypeId];
  /// The captures of the closures that fail.
  unfit: Vec[TypeId];
}

pub fn Sharing.new(program: &Program, facts: &Facts) -> Sharing {
  Sharing{
    program: program,
    facts: facts,
    minds_views: false,
    asked: Set[(TypeId, Bound)].new(),
    functions: Map[(TypeId, Bound), Verdict].new(),
  }
}

/// The part of `type_id` that keeps it from meeting `bound`.
pub fn Sharing.culprit(
  &mut self,
  type_id: TypeId,
  bound: Bound,
  minds_views: Bool,
) -> Option[TypeId] {
  self.asked.clear();
  self.minds_views = minds_views;
  self.search(type_id, bound)
}

fn Sharing.search(&mut self, id: TypeId, bound: Bound) -> Option[TypeId] {
  let types = &self.program.types;
  if !self.asked.insert((id, bound)) { return None; }
  match types.kind(id) {
    Type.Pointer(_, _) => Some(id),
    Type.Borrow(_, _) if bound == Bound.Send && self.minds_views => Some(id),
    Type.Borrow(target, _) => self.search(target, Bound.Sync),
    Type.Array(element, _) => self.search(element, bound),
    Type.Function(_, _) => self.search_function(id, bound),
    Type.Dyn(_, _) => self.search_all(self.facts.hidden_by(id), bound),
    Type.Data(data, list) => {
      let declared = &types.data[data];
      let arguments = types.list(list);
      if declared.is_synchronised { return self.search_all(arguments, Bound.Send); }
      if declared.is_thread_bound
        || (declared.is_cell && bound == Bound.Sync)
        || (declared.is_view && bound == Bound.Send && self.minds_views)
      {
        return Some(id);
      }
      if declared.is_shared {
        if let Some(culprit) = self.search_all(arguments, Bound.Send) { return Some(culprit); }
        return self.search_all(arguments, Bound.Sync);
      }
      let is_trusted = declared.in_library && declared.is_opaque;
      if is_trusted && self.search_all(arguments, bound) is Some(culprit) { return Some(culprit); }
      self.search_fields(id, bound, is_trusted)
    }
    _ => self.search_fields(id, bound, false),
  }
}

fn Sharing.search_function(&mut self, id: TypeId, bound: Bound) -> Option[TypeId] {
  if self.functions.get_ref(&(id, bound)) is Some(known) { return known.culprit; }
  var verdict = Verdict{ culprit: None, unfit: Vec[TypeId].new() };
  self.functions.insert((id, bound), verdict.clone());
  let outer = mem.replace(&mut self.asked, Set[(TypeId, Bound)].new());
  var has_fit = self.facts.targets_of(id).any(|target| self.is_users_function(target));
  for captures in self.facts.hidden_by(id) {
    let body = closure_body(&self.program.types, captures);
    self.asked.clear();
    var culprit = self.search(captures, bound);
    if culprit.is_none() && bound == Bound.Sync && changes_captures(self.program, body) {
      culprit = Some(id);
    }
    if culprit.is_some() { verdict.unfit.push(captures); }
    if self.program.instances[body].origin == Origin.Library { continue; }
    if culprit.is_some() { verdict.culprit = culprit; } else { has_fit = true; }
  }
  self.asked = outer;
  if has_fit { verdict.culprit = None; }
  let culprit = verdict.culprit;
  self.functions.insert((id, bound), verdict);
  culprit
}

fn Sharing.is_users_function(&self, id: InstanceId) -> Bool {
  let instance = &self.program.instances[id];
  instance.origin != Origin.Library && !(instance.kind is InstanceKind.Closure(_))
}

fn Sharing.search_all(&mut self, parts: Slice[TypeId], bound: Bound) -> Option[TypeId] {
  for part in parts {
    if let Some(culprit) = self.search(part, bound) { return Some(culprit); }
  }
  None
}

/// The library answers for the raw pointers inside its own opaque types.
fn Sharing.search_fields(&mut self, id: TypeId, bound: Bound, is_trusted: Bool) -> Option[TypeId] {
  let types = &self.program.types;
  for variant in types.variants_of(id) {
    for field in types.fields.slice(variant.fields) {
      if is_trusted && types.kind(field.type_id) is Type.Pointer(_, _) { continue; }
      if let Some(culprit) = self.search(field.type_id, bound) { return Some(culprit); }
    }
  }
  None
}
