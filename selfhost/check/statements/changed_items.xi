// A `for` variable is a copy unless the loop is over `&mut v`. Where the body changes one, this
// finds out whether the element was meant.
module selfhost.check.statements.changed_items

use selfhost.check.vocabulary.*;

/// The body's nodes are those from `first` on.
pub fn Checker.check_changed_item(
  &mut self,
  local: LocalId,
  source: ExprId,
  first: Int,
  repetition: Span,
) {
  if !self.is_place(source) && !(self.kind_of(source) is ExprKind.Borrow(_, false)) { return; }
  let name = self.names.text(self.frame.body.locals[local].name);
  var last_mention = NO_SPAN;
  var last_write = NO_SPAN;
  for position in first..self.frame.body.exprs.len() {
    let node = ExprId{ index: position as Int32 };
    let span = self.span_of(node);
    if self.kind_of(node) is ExprKind.Local(named)
      && named == local
      && span.end.offset > last_mention.end.offset
    {
      last_mention = span;
    }
    if self.place_written_by(node) is Some(place) && self.root_of(place) == Some(local) {
      // One that is assigned as a whole is used as a variable of the body's own.
      if self.files.text_of(self.span_of(place)) == name
        && !(self.kind_of(node) is ExprKind.MethodCall(_, _))
      {
        return;
      }
      if span.end.offset > last_write.end.offset { last_write = span; }
    }
  }
  if self.form(self.type_of(source)) is Type.Borrow(_, true) {
    // Over a `&mut` that has a name, it is the element. The next attempt knows.
    if self.attempt.reconsidered.insert(repetition.start.offset) { self.attempt.stalls += 1; }
  } elif last_write != NO_SPAN && last_write.end.offset >= last_mention.end.offset {
    let message =
      "this changes `" + name + "`, which is a copy of the element and is not used again";
    self.warn(
      Code.WriteToCapture,
      last_write,
      message,
      "to change the elements, write `for " + name + " in &mut …`",
    );
  }
}

/// For an assignment, or a call that changes its receiver and gives nothing.
fn Checker.place_written_by(&self, node: ExprId) -> Option[ExprId] {
  match self.kind_of(node) {
    ExprKind.Assign(place, _) | ExprKind.Update(_, place, _) => Some(place),
    ExprKind.MethodCall(_, arguments)
      if self.type_of(node) == UNIT
        && self.kind_of(self.frame.body.lists.at(arguments, 0)) is ExprKind.Borrow(place, true) =>
      Some(place),
    _ => None,
  }
}

fn Checker.root_of(&self, place: ExprId) -> Option[LocalId] {
  match self.kind_of(place) {
    ExprKind.Local(local) => Some(local),
    ExprKind.Field(base, _) | ExprKind.Element(base, _) | ExprKind.Unbox(base)
    | ExprKind.Unwrap(base, _, _) => self.root_of(base),
    _ => None,
  }
}
