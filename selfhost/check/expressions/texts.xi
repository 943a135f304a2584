// `+` and `+=` on strings, whose other operand may be anything that has `to_str`.
module selfhost.check.expressions.texts

use selfhost.check.vocabulary.*;

pub fn Checker.text_of(&mut self, node: ExprId) -> ExprId {
  if self.type_of(node) == self.known.text { return node; }
  let name = Identifier{ name: self.words.to_str, span: self.span_of(node) };
  self.coerce(
    self.call_method(node, name, Slice[Argument].empty(), Wanted.Anything, name.span),
    self.known.text,
  )
}

/// A left operand that is about to end is lengthened in place, as in `a + b + c` and `s = s + t`.
pub fn Checker.join_texts(&mut self, left: ExprId, right: ExprId, span: Span) -> ExprId {
  let (text, head) = (self.known.text, self.text_of(left));
  if !self.is_ending(head) {
    let concat = self.library_method(text, self.words.concat);
    let arguments = [Argument.Typed(head), Argument.Typed(self.text_of(right))];
    return self.call(Callee.on(concat, text), None, &arguments, Wanted.Anything, span);
  }
  var statements = Vec[ExprId].new();
  let joined = self.temporary(head, &mut statements);
  statements.push(self.append_text(self.local(joined, span), right, span));
  self.block(&statements, self.local(joined, span), span)
}

/// Only speed depends on the answer, since a place that is used again is copied.
fn Checker.is_ending(&self, head: ExprId) -> Bool {
  if !self.is_place(head) { return !(self.kind_of(head) is ExprKind.Text(_)); }
  self.files.text_of(self.span_of(head)) == self.frame.assigned_text
}

pub fn Checker.append_text(&mut self, place: ExprId, value: ExprId, span: Span) -> ExprId {
  let (text, tail) = (self.known.text, self.text_of(value));
  let (name, argument) = match self.character_behind(tail) {
    Some(character) => (self.words.push, character),
    None => (self.words.append, tail),
  };
  let (method, _) = self.method_instance(self.library_method(text, name), text, span);
  let arguments = [self.borrow(place, true), argument];
  self.node(ExprKind.MethodCall(method, self.list(&arguments)), UNIT, span)
}

/// The `c` of `c.to_str()`, if it is a `Char`, which needs no string of its own to be appended.
fn Checker.character_behind(&mut self, tail: ExprId) -> Option[ExprId] {
  if self.kind_of(tail) is ExprKind.MethodCall(instance, arguments)
    && self.origin_of(instance) is Some((function, _))
    && function == self.library_method(CHAR, self.words.to_str)
    && self.kind_of(self.frame.body.lists.at(arguments, 0)) is ExprKind.Borrow(character, _)
  {
    return Some(character);
  }
  None
}
