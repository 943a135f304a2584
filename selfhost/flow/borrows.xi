// The borrow check: every loan, every store of a view, and every write through one.
module selfhost.flow.borrows

use selfhost.check.program.InstanceKind;
use selfhost.check.typed.LocalKind;
use selfhost.flow.accesses.Use;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.RESULT;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.Step;
use selfhost.flow.graph.parameter_place;
use selfhost.flow.loans.Conflict;
use selfhost.flow.loans.Loans;
use selfhost.flow.origins.Direction;
use selfhost.flow.origins.HEAP;
use selfhost.flow.origins.Kind;
use selfhost.flow.origins.NO_RANGE;
use selfhost.flow.origins.Origins;
use selfhost.flow.origins.SlotId;
use selfhost.flow.paths.Pointer;
use selfhost.flow.receivers.Need;
use selfhost.flow.scene.Fate;
use selfhost.flow.scene.Fault;
use selfhost.flow.scene.Findings;
use selfhost.flow.scene.Keeper;
use selfhost.flow.scene.Later;
use selfhost.flow.scene.Problem;
use selfhost.flow.scene.Scene;
use selfhost.flow.tracing.Loan;
use selfhost.flow.tracing.Terms;
use selfhost.source.files.Origin;
use selfhost.source.span.NO_SPAN;

pub fn check_borrows(scene: &Scene, loans: &mut Loans, findings: &mut Findings) {
  for index in 0..loans.list.len() { check_loan(scene, loans, loans.list[index], findings); }
  check_parameters(scene, &mut loans.origins, findings);
  check_writes(scene, &loans.origins, findings);
}

/// True if the loan ends with the next statement, which does nothing else to the loan's root.
fn is_brief(scene: &Scene, loans: &Loans, loan: Loan) -> Bool {
  if loan.holder == HEAP || loans.origins.has_receivers(loan.holder) { return false; }
  let holder = loans.origins.slots[loan.holder].root;
  let uses = scene.accesses.of(holder);
  if uses.len() != 2 || uses[1].statement.index != loan.statement.index + 1 { return false; }
  if !scene.graph.is_temporary(holder) || uses[0].statement != loan.statement { return false; }
  if scene.graph.is_global(loan.place) || loan.terms is Terms.Global(_) { return false; }
  // The other operands of a call are numbers, shared borrows or temporaries.
  scene.graph.statements[uses[1].statement].action is Action.Call(_, _) && !loan.is_mutable
}

/// True for a loan by way of a pointer that is never used again.
fn is_last_use(scene: &Scene, loan: Loan) -> Bool {
  let place = &scene.graph.places[loan.place];
  let is_through =
    loan.terms is Terms.Behind(_) || (loan.terms == Terms.Place && place.is_indirect);
  is_through
    && !scene.graph.is_global(loan.place)
    && scene.accesses.of(place.root).last() is Some(last)
    && last.statement.index < scene.accesses.earliest_after(loan.statement)
}

fn check_loan(scene: &Scene, loans: &mut Loans, loan: Loan, findings: &mut Findings) {
  if is_brief(scene, loans, loan) || is_last_use(scene, loan) { return; }
  loans.clear_holders(scene);
  if loans.add_holders(scene, findings, loan) is Some(outside) {
    let is_local = loan.terms == Terms.Place && !scene.graph.places[loan.place].is_indirect;
    let is_global = loan.terms is Terms.Global(_) || scene.graph.is_global(loan.place);
    if (is_local && !is_global) || (is_global && outside == HEAP) {
      let store = loans.origins.statement_into(outside, loan.statement);
      let fault = Fault.Stored(keeper_of(scene, &loans.origins, outside, store));
      return findings.report(fault, loan.place, scene.span(store), scene.span(loan.statement));
    }
    // A parameter's view that reaches the heap is refused, here or in the caller, for that alone.
    if outside != HEAP { loans.hold_for_ever(scene); }
  }
  let need = if is_only_bound(scene, loans) { Need.Subject } else { Need.Borrow };
  loans.find_conflicts(scene, findings, loan, loan.statement);
  var first: Option[Conflict] = None;
  for conflict in loans.conflicts {
    if findings.extractions.get(&conflict.statement) is Some(take) {
      findings.fates[take] = Fate.Copy;
      if !loan.is_mutable { continue; }
    }
    if !loan.is_mutable
      && is_a_change(conflict.fault)
      && loans.receivers.spares(scene, conflict.statement, loan, need)
    {
      continue;
    }
    if conflict.fault == Fault.Moved
      && !loan.is_mutable
      && (
        may_copy(scene, conflict.statement) || findings.leave_remains.contains(&conflict.statement)
      )
    {
      findings.fates[conflict.statement] = Fate.Copy;
    } elif !(first is Some(earlier) && earlier.statement.index <= conflict.statement.index) {
      first = Some(conflict);
    }
  }
  if let Some(conflict) = first { report_conflict(scene, loan, conflict, findings); }
}

/// True if the holders in hand are the bindings of a `for` or a `match`, and no other variables.
fn is_only_bound(scene: &Scene, loans: &Loans) -> Bool {
  var is_bound = false;
  for holder in loans.holders {
    match scene.graph.places[holder].step {
      Step.Variable(local) if scene.body.locals[local].kind != LocalKind.Binding => return false,
      Step.Variable(_) | Step.Address(_) => is_bound = true,
      _ => {}
    }
  }
  is_bound
}

fn is_a_change(fault: Fault) -> Bool { fault == Fault.Changed || fault == Fault.SubjectReplaced }

/// True if the statement moves only because that is cheaper than the copy it stands for.
fn may_copy(scene: &Scene, statement: StatementId) -> Bool {
  scene.graph.statements[statement].action is Action.Take(source, _)
    && !scene.is_unique(source)
    && !scene.means_to_move(statement)
}

fn report_conflict(scene: &Scene, loan: Loan, conflict: Conflict, findings: &mut Findings) {
  let graph = scene.graph;
  var fault = conflict.fault;
  // The drop at the end of a scope comes just before its `End`.
  let next = graph.statements.items.get(conflict.statement.index + 1);
  if next is Some(end)
    && end.action is Action.End
    && end.place == graph.root(loan.place)
    && end.place == graph.statements[conflict.statement].place
    && end.span == scene.span(conflict.statement)
  {
    fault = Fault.Ended;
  }
  let later = match graph.statements[conflict.next_use].action {
    Action.Return => Later.Return,
    Action.Drop => Later.Drop(scene.span(conflict.next_use)),
    _ => Later.Use(scene.span(conflict.next_use)),
  };
  findings.problems.push(Problem{
    later: later,
    is_mutable: loan.is_mutable,
    ..Problem.new(fault, loan.place, scene.span(conflict.statement), scene.span(loan.statement))
  });
}

/// What `store` leaves a view with, by putting it in `slot`.
fn keeper_of(scene: &Scene, origins: &Origins, slot: SlotId, store: StatementId) -> Keeper {
  let statement = &scene.graph.statements[store];
  if slot != HEAP { return Keeper.Parameter(origins.slots[slot].root); }
  if statement.action is Action.Call(callee, _) { return Keeper.Callee(callee); }
  if scene.graph.is_global(statement.place) {
    Keeper.Global(scene.graph.root(statement.place))
  } else {
    Keeper.Heap
  }
}

/// True if the program's own code may not put what the parameter's slot `from` holds into `to`.
/// Whether a function value borrows anything is known only to the caller.
pub fn is_forbidden(scene: &Scene, origins: &Origins, from: SlotId, to: SlotId) -> Bool {
  let (source, target) = (&origins.slots[from], &origins.slots[to]);
  if from == HEAP
    || source.kind == Kind.Function
    || scene.program.instances[scene.instance].origin == Origin.Library
  {
    return false;
  }
  if source.root == parameter_place(0) && !source.is_behind && has_unseen_receiver(scene) {
    return origins.is_outside(scene, to) || (target.root == RESULT && target.kind == Kind.Function);
  }
  origins.is_outside(scene, to) && source.root != target.root
}

/// True for a `drop`, or the closure of a function value. No caller has a loan of what it is given,
/// unless its result is a view.
fn has_unseen_receiver(scene: &Scene) -> Bool {
  let program = scene.program;
  if !scene.facts.is_fixed[scene.instance] || scene.graph.parameter_count == 0 { return false; }
  program.instances[scene.instance].kind is InstanceKind.Closure(_)
    || (
      program.types.target(scene.graph.type_of(parameter_place(0))) is Some(owner)
        && program.own_drop(owner) == Some(scene.instance)
    )
}

fn check_parameters(scene: &Scene, origins: &mut Origins, findings: &mut Findings) {
  for position in 0..scene.graph.parameter_count {
    let parameter = parameter_place(position);
    if forbidden_store(scene, origins, parameter) is Some(slot) {
      if origins.slots[slot].root == RESULT {
        let returned = origins.edges[origins.slots[slot].first_in].statement;
        findings.report(Fault.CapturesReturned, parameter, scene.span(returned), NO_SPAN);
        continue;
      }
      let store = origins.statement_into(slot, origins.statement_of_store(slot));
      let fault = Fault.Stored(keeper_of(scene, origins, slot, store));
      findings.report(fault, parameter, scene.span(store), NO_SPAN);
    }
  }
}

fn forbidden_store(scene: &Scene, origins: &mut Origins, parameter: PlaceId) -> Option[SlotId] {
  if !origins.has_stores && !has_unseen_receiver(scene) { return None; }
  let range = origins.ranges[parameter];
  for position in 0..range.count as Int {
    origins.start_search();
    origins.add_start(range.at(position));
    origins.search(Direction.Forwards, NO_RANGE);
    for slot in origins.found {
      if is_forbidden(scene, origins, range.at(position), slot) { return Some(slot); }
    }
  }
  None
}

/// Refuses a write by way of a shared borrow, which the checker can see only when it is direct.
fn check_writes(scene: &Scene, origins: &Origins, findings: &mut Findings) {
  for slot in origins.slots.items {
    if slot.is_written && slot.is_read_only {
      let fault = if slot.kind == Kind.Slice {
        Fault.WrittenThroughSlice
      } else {
        Fault.WrittenThroughShared
      };
      findings.report(fault, slot.root, scene.span(slot.written_at), scene.span(slot.sealed_at));
    }
  }
  let graph = scene.graph;
  for access in scene.accesses.all() {
    if (access.kind == Use.Write || access.kind == Use.Change)
      && graph.places[access.place].is_indirect
      && graph.rights(&scene.program.types, access.place) == Pointer.Shared
    {
      findings.report(
        Fault.WrittenThroughShared,
        access.place,
        scene.span(access.statement),
        NO_SPAN,
      );
    }
  }
}
