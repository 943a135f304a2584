// `@if_inert(condition)`, with which a library's `ensures` may repeat a call of the program's code.
//
// Code is *inert* if it gives the same result each time, and nothing can tell that it has run. That
// is known only once every body is checked. The condition then stays, or else becomes `true` before
// `flow` sees it, so that it neither moves nor borrows anything.
module selfhost.check.generated.inert

use selfhost.check.constants.purity.is_pure_function;
use selfhost.check.program.Instance;
use selfhost.check.program.InstanceKind;
use selfhost.check.vocabulary.*;

/// Gives `IfInert(true, condition)`. The nodes of the condition lie between that `true` and it.
pub fn Checker.check_if_inert(&mut self, written: SyntaxId, span: Span) -> ExprId {
  let excuse = self.boolean(true, span);
  // A clause's calls skip their contracts, and a function might then give another result.
  let clause = self.attempt.clause.take();
  let condition = self.check_as(written, BOOL);
  self.attempt.clause = clause;
  self.node(ExprKind.Intrinsic(Intrinsic.IfInert, self.list([excuse, condition])), BOOL, span)
}

/// Replaces each `IfInert` with one of its two arguments.
pub fn Checker.choose_inert_conditions(&mut self) {
  var choices = Vec[(InstanceId, ExprId, ExprId)].new();
  for id in self.instances.ids() {
    let body = &self.instances[id].body;
    for node in body.landmarks {
      if body.exprs[node].kind is ExprKind.Intrinsic(Intrinsic.IfInert, arguments) {
        let excuse = body.lists.at(arguments, 0);
        let is_inert = self.is_inert(body.exprs.items.slice(excuse.index, node.index));
        choices.push((id, node, if is_inert { body.lists.at(arguments, 1) } else { excuse }));
      }
    }
  }
  for (id, node, chosen) in choices {
    self.instances[id].body.exprs[node].kind = ExprKind.Block(Run[ExprId].empty(), chosen);
  }
}

/// What the condition calls may change its own values, as long as it is lent none to change.
fn Checker.is_inert(&self, condition: Slice[Expr]) -> Bool {
  var waiting = Vec[InstanceId].new();
  if !self.gather_calls(condition, &mut waiting)
    || condition.any(|expr| self.may_lend_changes(expr.type_id))
  {
    return false;
  }
  var seen = Set[InstanceId].new();
  while waiting.pop() is Some(id) {
    if !seen.insert(id) { continue; }
    let instance = &self.instances[id];
    if instance.origin == Origin.Library && instance.kind != InstanceKind.Supplied {
      if !only_computes(instance.name) { return false; }
      if is_bookkeeping(instance) { continue; }
    } elif self.reaches_outside(&instance.body) {
      return false;
    }
    if !self.gather_calls(&instance.body.exprs.items, &mut waiting) { return false; }
  }
  true
}

/// False if the nodes may run code that none of them names, such as a `drop`. False too if they
/// repeat a call themselves, since a recursion would then double its work at each level.
fn Checker.gather_calls(&self, exprs: Slice[Expr], callees: &mut Vec[InstanceId]) -> Bool {
  for expr in exprs {
    if self.types.shape(expr.type_id).is_unique() { return false; }
    match expr.kind {
      ExprKind.Call(callee, _) | ExprKind.MethodCall(callee, _) => callees.push(callee),
      ExprKind.CallValue(_, _) | ExprKind.CallDyn(_, _)
      | ExprKind.Intrinsic(Intrinsic.IfInert, _) => return false,
      _ => {}
    }
  }
  true
}

fn Checker.may_lend_changes(&self, id: TypeId) -> Bool {
  self.types.shape(id).is_view && !(self.types.kind(id) is Type.Borrow(_, false))
}

/// C calls and assembly are all in regions. A pointer could tell one run's memory from the next's.
fn Checker.reaches_outside(&self, body: &Body) -> Bool {
  body.regions.len() > 0
    || body.globals.any(|global| !self.globals[global].is_constant)
    || body.exprs.items.any(|expr| self.types.kind(expr.type_id) is Type.Pointer(_, _))
}

/// `name` is that of one of the library's. Cells, locks and counted handles are not among these.
fn only_computes(name: Str) -> Bool {
  is_pure_function(name) || name.split(".")[1] is "bytes" | "serialize"
}

/// The runtime allocates, counts and panics with none of the program's code.
fn is_bookkeeping(instance: &Instance) -> Bool {
  instance.name.starts_with("runtime.") && instance.type_arguments.is_empty()
}
