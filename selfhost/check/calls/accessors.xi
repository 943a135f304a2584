// Brings the copy that `v.get(i)` makes into the caller, where it can be left out if nobody could
// tell. An accessor that has a twin which borrows is rewritten where its result is taken apart:
//
//   v.get(i).unwrap()          the value of *v.get_ref(i).unwrap()
//   v.get(i) is Some(P)        v.get_ref(i) is Some(element) && the value of *element is P
module selfhost.check.calls.accessors

use selfhost.check.vocabulary.*;
use selfhost.types.shape.Ownership;

/// Makes `call` a call of its borrowing twin, if it has one and its payload is at least `least`.
/// Gives the payload's type.
pub fn Checker.switch_to_borrow(&mut self, call: ExprId, least: Ownership) -> Option[TypeId] {
  let payload = self.resolve(self.argument_of(self.type_of(call), self.known.option)?);
  if payload.is_primitive() || self.types.is_open(payload) { return None; }
  if self.kind_of(call) is ExprKind.MethodCall(instance, arguments)
    && self.origin_of(instance) is Some((function, _))
    && self.functions[function].origin == Origin.Library
    && self.functions[function].receiver == Receiver.Shared
    && self.shape_of(payload).ownership >= least
  {
    let owner = self.resolve(self.referent(self.type_of(self.frame.body.lists.at(arguments, 0))));
    let name = self.names.find(self.names.text(self.functions[function].name) + "_ref")?;
    let (twin, result) =
      self.method_instance(self.own_method(owner, name, true)?, owner, self.span_of(call));
    self.rewrite(call, ExprKind.MethodCall(twin, arguments), result);
    return Some(payload);
  }
  None
}

/// Remembers an `Unwrap`, `Is` or `Match` of a method's result.
pub fn Checker.note_inspection(&mut self, subject: ExprId, inspection: ExprId) -> ExprId {
  if self.kind_of(subject) is ExprKind.MethodCall(_, _) { self.frame.inspections.push(inspection); }
  inspection
}

/// Runs once the body has been read, when it is known that none of them is changed in place.
pub fn Checker.expose_copies(&mut self) {
  while self.frame.inspections.pop() is Some(node) {
    match self.kind_of(node) {
      ExprKind.Unwrap(base, variant, failure)
        if self.switch_to_borrow(base, Ownership.Owning) is Some(element) => {
        let borrow = self.node(
          ExprKind.Unwrap(base, variant, failure),
          self.types.borrow(element, false),
          self.span_of(node),
        );
        self.rewrite(node, ExprKind.Take(self.dereference(borrow)), element);
      }
      ExprKind.Is(subject, pattern)
        if self.names_variant(pattern)
          && self.switch_to_borrow(subject, Ownership.Owning).is_some() => {
        let (outer, test) = self.split_pattern(subject, pattern);
        let found = self.rewrite(node, ExprKind.Is(subject, outer), BOOL);
        if test != NOTHING { self.rewrite(node, ExprKind.And(self.duplicate(found), test), BOOL); }
      }
      ExprKind.Match(subject, arms)
        if self.are_plain(arms) && self.switch_to_borrow(subject, Ownership.Owning).is_some() => {
        for position in 0..arms.len() {
          let arm = self.frame.body.arms.at(arms, position);
          let (pattern, guard) = self.split_pattern(subject, arm.pattern);
          self.frame.body.arms.set(arms, position, Arm{ pattern, guard, ..arm });
        }
      }
      _ => {}
    }
  }
}

fn Checker.names_variant(&self, pattern: PatternId) -> Bool {
  self.frame.body.patterns[pattern].kind is PatternKind.Fields(_, _) | PatternKind.Wildcard
}

/// A guard may change the container, which the borrow would forbid.
fn Checker.are_plain(&self, arms: Run[Arm]) -> Bool {
  self.frame.body.arms.slice(arms)
    .all(|arm| arm.guard == NOTHING && self.names_variant(arm.pattern))
}

/// A pattern for the borrowed `subject`, and the test of its payload, which is `NOTHING` if any will do.
fn Checker.split_pattern(&mut self, subject: ExprId, pattern: PatternId) -> (PatternId, ExprId) {
  let written = self.frame.body.patterns[pattern];
  let type_id = self.type_of(subject);
  if written.kind is PatternKind.Fields(variant, fields) {
    let (outer, borrows) = self.bind_variant(type_id, variant, written.span);
    if fields.is_empty() { return (outer, NOTHING); }
    let inner = self.frame.body.pattern_lists.at(fields, 0);
    if self.frame.body.patterns[inner].kind is PatternKind.Wildcard { return (outer, NOTHING); }
    let copy = self.take(self.dereference(borrows[0]));
    return (outer, self.node(ExprKind.Is(copy, inner), BOOL, written.span));
  }
  (self.pattern(PatternKind.Wildcard, type_id, written.span), NOTHING)
}

/// A resource cannot be copied, so as a receiver `x.get(i).unwrap()` must be the element itself
/// even where it is only read.
pub fn Checker.reach_element(&mut self, receiver: ExprId) {
  if self.kind_of(receiver) is ExprKind.Unwrap(base, variant, failure)
    && self.switch_to_borrow(base, Ownership.Resource) is Some(element)
  {
    let borrow = self.node(
      ExprKind.Unwrap(base, variant, failure),
      self.types.borrow(element, false),
      self.span_of(receiver),
    );
    self.frame.elements.insert(borrow);
    self.rewrite(receiver, ExprKind.Deref(borrow), element);
  }
}
