// Decides which functions take arguments, or give results, that may be in debt.
//
// Each is offered all that it could have, and keeps what it would use. The targets of an indirect
// call must then agree, and any can: one with no use for a debt pays it at once. So nothing here
// bears on what a program does, only on what it copies.
module selfhost.flow.debts.credit

use selfhost.check.program.InstanceKind;
use selfhost.check.program.Program;
use selfhost.check.typed.ExprKind;
use selfhost.flow.analyser.Analyser;
use selfhost.flow.bindings.Forms;
use selfhost.flow.builder.build;
use selfhost.flow.facts.Dispatch;
use selfhost.flow.facts.Facts;
use selfhost.flow.facts.changes_captures;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Graph;
use selfhost.flow.shown.Credit;
use selfhost.flow.shown.Shown;
use selfhost.flow.shown.Sight;
use selfhost.flow.summaries.MOST_LENT;
use selfhost.flow.summaries.Summaries;
use selfhost.flow.summaries.is_lent;
use selfhost.source.files.Origin;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;

/// Each round carries credit through one more cycle of calls.
const MOST_ROUNDS: Int = 6;

/// When each function was last studied, when its credit last grew, and when an indirect call's did.
type Progress = {
  clock: Int;
  studied_at: Map[InstanceId, Int];
  grown_at: Map[InstanceId, Int];
  agreed_at: Int;
  graph: Graph;
}

/// `order` has callees first.
pub fn extend_credit(program: &Program, summaries: &mut Summaries, order: Slice[InstanceId]) {
  var offers = Vec[(InstanceId, Credit)].new();
  for id in order {
    let offer = offer_to(program, &*summaries, id);
    if !offer.is_none() { offers.push((id, offer)); }
  }
  if offers.is_empty() { return; }
  let barred = find_barred(program, &summaries.facts);
  var progress = Progress{
    clock: 0,
    studied_at: Map[InstanceId, Int].new(),
    grown_at: Map[InstanceId, Int].new(),
    agreed_at: 0,
    graph: Graph.new(),
  };
  for _ in 0..MOST_ROUNDS {
    let start = progress.clock;
    for (id, offer) in offers {
      if !barred.contains(&id) && progress.is_stale(program, id) {
        progress.study(program, summaries, id, &offer);
      }
    }
    if progress.clock == start { break; }
    if agree(program, &mut summaries.facts) {
      progress.clock += 1;
      progress.agreed_at = progress.clock;
    }
  }
}

fn Progress.is_stale(&self, program: &Program, id: InstanceId) -> Bool {
  let body = &program.instances[id].body;
  match self.studied_at.get(&id) {
    None => true,
    Some(last) => body.callees.any(|callee| self.grown_at.get_or(&callee, 0) > last)
      || (
        self.agreed_at > last
          && body.exprs.items.any(
            |expr| expr.kind is ExprKind.CallValue(_, _) | ExprKind.CallDyn(_, _),
          )
      ),
  }
}

fn Progress.study(
  &mut self,
  program: &Program,
  summaries: &mut Summaries,
  id: InstanceId,
  offer: &Credit,
) {
  self.studied_at.insert(id, self.clock);
  if offer.parameters == 0 && !may_incur_debts(program, &summaries.facts, id, &mut self.graph) {
    return;
  }
  var used = Analyser.new(program, &*summaries).use_of(id, offer);
  if shows_changing_captures(program, id, &used) { used.result = None; }
  if !used.is_none() && summaries.facts.credits.get_or_insert(id, Credit.none()).absorb(&used) {
    self.clock += 1;
    self.grown_at.insert(id, self.clock);
  }
}

fn offer_to(program: &Program, summaries: &Summaries, id: InstanceId) -> Credit {
  let (facts, body) = (&summaries.facts, &program.instances[id].body);
  var offer = Credit.none();
  if facts.is_lender(id) { return offer; }
  if facts.may_owe(program, body.result) { offer.result = Some(Shown.nothing()); }
  if offer.result.is_none() && program.instances[id].origin == Origin.Library { return offer; }
  for position in 0..body.parameter_count.min(MOST_LENT - 1) {
    if !is_lent(summaries.lent[id], position)
      && facts.may_owe(program, body.locals.items[position].type_id)
    {
      offer.parameters |= 1 << position;
    }
  }
  offer.is_open = true;
  offer
}

/// False if the body takes nothing from outside, which shows with no study of it.
fn may_incur_debts(program: &Program, facts: &Facts, id: InstanceId, graph: &mut Graph) -> Bool {
  build(program, facts, id, &Forms.new(program, id), graph);
  for statement in graph.statements.items {
    if !facts.may_owe(program, graph.type_of(statement.place)) { continue; }
    match statement.action {
      Action.Take(source, _) => {
        let root = graph.root(source);
        if graph.places[source].is_indirect || graph.is_global(root) || graph.is_parameter(root) {
          return true;
        }
      }
      Action.Call(callee, _) if facts.is_lender(callee) || facts.credits.contains_key(&callee) =>
        return true,
      Action.CallValue(_, _) | Action.CallDyn(_, _) => return true,
      _ => {}
    }
  }
  false
}

/// A copy of a function value may change the same captures, which its caller cannot see.
fn shows_changing_captures(program: &Program, id: InstanceId, credit: &Credit) -> Bool {
  program.instances[id].kind is InstanceKind.Closure(_)
    && changes_captures(program, id)
    && credit.result is Some(shown)
    && shown.sights.any(|sight| sight.position == 0)
}

/// The functions that generated code may call, and those that must agree with one.
fn find_barred(program: &Program, facts: &Facts) -> Set[InstanceId] {
  var waiting = Vec[InstanceId].new();
  for hook in program.hooks {
    if let Some(instance) = hook { waiting.push(instance); }
  }
  for (_, clone) in program.clones { waiting.push(clone); }
  var (barred, dispatches) = (Set[InstanceId].new(), Set[Dispatch].new());
  while let Some(id) = waiting.pop() {
    if !barred.insert(id) { continue; }
    for dispatch in facts.dispatches[id] {
      if dispatches.insert(dispatch) { waiting.extend(&facts.targets[dispatch]); }
    }
  }
  barred
}

/// Gives each indirect call the credit of all its targets, and them its hidden arguments. False if
/// none has grown.
fn agree(program: &Program, facts: &mut Facts) -> Bool {
  var (has_grown, is_settled) = (false, false);
  while !is_settled {
    is_settled = true;
    for (dispatch, targets) in facts.targets {
      var joint = Credit.none();
      for target in targets {
        if facts.credits.get_ref(&target) is Some(own) {
          joint.absorb(&as_dispatched(program, dispatch, target, own));
        }
      }
      if joint.is_none() { continue; }
      if !facts.joint_credits.get_or_insert(dispatch, Credit.none()).absorb(&joint) { continue; }
      has_grown = true;
      is_settled = false;
      for target in targets {
        var agreed = Credit.none();
        agreed.parameters = joint.parameters >> shift_of(program, dispatch, target);
        if joint.result.is_some() { agreed.result = Some(Shown.nothing()); }
        facts.credits.get_or_insert(target, Credit.none()).absorb(&agreed);
      }
    }
  }
  has_grown
}

/// A named function lacks the first operand of a call through a value, which is that value.
fn shift_of(program: &Program, dispatch: Dispatch, target: InstanceId) -> Int {
  let is_value = program.types.kind(dispatch.type_id) is Type.Function(_, _);
  (is_value && !(program.instances[target].kind is InstanceKind.Closure(_))) as Int
}

/// The caller has one slot for all the views that a closure or a `dyn` hides, and may change what
/// they show by way of the value itself.
fn as_dispatched(
  program: &Program,
  dispatch: Dispatch,
  target: InstanceId,
  own: &Credit,
) -> Credit {
  let shift = shift_of(program, dispatch, target);
  let is_value = program.types.kind(dispatch.type_id) is Type.Function(_, _);
  var joint = Credit{
    parameters: own.parameters << shift,
    is_mixed: own.is_mixed,
    ..Credit.none()
  };
  if own.result is Some(shown) {
    var seen = Shown{ globals: shown.globals, is_in_cell: shown.is_in_cell, ..Shown.nothing() };
    for position in shown.values { seen.values.push(position + shift); }
    for sight in shown.sights {
      if sight.position + shift > 0 {
        seen.add_sight(Sight{ position: sight.position + shift, ..sight });
      } elif is_value {
        seen.values.push(0);
        if sight.offset > 0 { seen.add_sight(Sight.whole(0, 0)); }
      } else {
        for offset in 0..=sight.offset.min(1) { seen.add_sight(Sight.whole(0, offset)); }
      }
    }
    joint.result = Some(seen);
  }
  joint
}
