// The functions that need no declaration: `assert`, the questions about types, and `dbg!` and its
// kin.
module selfhost.check.calls.builtins

use selfhost.check.vocabulary.*;
use selfhost.syntax.tree.Macro;

pub fn Checker.is_builtin(&self, name: Name) -> Bool {
  match self.names.text(name) {
    "assert" | "sizeof" | "size_of" | "align_of" | "type_id" | "is_signed" | "field_offset" => true,
    "dbg" | "todo" | "unimplemented" => true,
    _ => false,
  }
}

pub fn Checker.check_builtin(
  &mut self,
  name: Identifier,
  types: Run[TypeId],
  arguments: Run[SyntaxId],
  span: Span,
) -> ExprId {
  let text = self.names.text(name.name);
  match text {
    "assert" => return self.check_assert(arguments, span),
    "dbg" => return self.check_macro(Macro.Debug, arguments, Wanted.Anything, span),
    "todo" => return self.check_macro(Macro.Todo, arguments, Wanted.Anything, span),
    "unimplemented" =>
      return self.check_macro(Macro.Unimplemented, arguments, Wanted.Anything, span),
    _ => {}
  }
  if types.len() != 1 || arguments.len() != (text == "field_offset") as Int {
    let example = if text == "field_offset" { "[T](\"name\")`" } else { "[T]()`" };
    return self.fail(span, "write this as `" + text + example);
  }
  let subject = self.require_whole(self.types.lists.at(types, 0));
  if subject == ERROR { return self.damaged(span); }
  match text {
    "is_signed" => self.boolean(subject.is_signed() || subject.is_float(), span),
    "align_of" => self.integer(self.shape_of(subject).align, INT, span),
    "type_id" => self.integer(subject.index, INT, span),
    "field_offset" => self.field_offset(subject, self.tree.expr_lists.at(arguments, 0), span),
    _ => self.integer(self.shape_of(subject).size, INT, span),
  }
}

fn Checker.field_offset(&mut self, subject: TypeId, written: SyntaxId, span: Span) -> ExprId {
  let name = self.check(written, Wanted.Anything);
  if self.kind_of(name) is ExprKind.Text(text)
    && self.types.data_of(subject) is Some(data)
    && self.field_named(data, text) is Some(position)
  {
    self.shape_of(subject);
    return self.integer(self.types.fields_of(subject, 0)[position].offset, INT, span);
  }
  self.fail_on(
    self.type_of(name),
    self.span_of(name),
    "this is not the name of a field of " + self.quote_type(subject),
  )
}

pub fn Checker.panic_with(&mut self, message: ExprId, span: Span) -> ExprId {
  match self.prelude_item("panic") {
    Item.Function(function) =>
      self.call(Callee.of(function), None, [Argument.Typed(message)], Wanted.Anything, span),
    _ => unreachable(),
  }
}

/// `prefix: message`, where the message is only evaluated if it is needed.
fn Checker.prefixed(&mut self, prefix: Str, message: SyntaxId, span: Span) -> ExprId {
  if self.tree.exprs[message].kind is Syntax.String(text) {
    return self.text(prefix + ": " + self.names.text(text), span);
  }
  let value = self.peel(self.check(message, Wanted.Anything));
  self.combine(BinaryOperator.Add, self.text(prefix + ": ", span), value, Wanted.Anything, span)
}

fn Checker.check_assert(&mut self, arguments: Run[SyntaxId], span: Span) -> ExprId {
  if arguments.len() < 1 || arguments.len() > 2 {
    return self.fail(span, "`assert` takes a condition, and may take a message");
  }
  let written = self.tree.expr_lists.at(arguments, 0);
  let condition = self.check_as(written, BOOL);
  let message = match self.tree.expr_lists.slice(arguments).get(1) {
    Some(given) => self.prefixed("assertion failed", given, span),
    None => self.text("assertion failed: " + self.files.text_of(self.written_span(written)), span),
  };
  self.node(ExprKind.If(condition, NOTHING, self.panic_with(message, span)), UNIT, span)
}

pub fn Checker.check_macro(
  &mut self,
  which: Macro,
  arguments: Run[SyntaxId],
  wanted: Wanted,
  span: Span,
) -> ExprId {
  let first = self.tree.expr_lists.slice(arguments).first();
  if arguments.len() > 1 || (which == Macro.Debug && first.is_none()) {
    return self.fail(span, "this takes one argument");
  }
  if which == Macro.Debug { return self.check_debug(first.unwrap(), wanted, span); }
  let prefix = if which == Macro.Todo { "not yet implemented" } else { "not implemented" };
  self.panic_with(
    if first is Some(message) {
      self.prefixed(prefix, message, span)
    } else {
      self.text(prefix, span)
    },
    span,
  )
}

/// Prints the place, the expression and its value on stderr, and has that value.
fn Checker.check_debug(&mut self, written: SyntaxId, wanted: Wanted, span: Span) -> ExprId {
  var statements = Vec[ExprId].new();
  let value = self.temporary(self.take(self.check(written, wanted.loosely())), &mut statements);
  let heading = "[" + self.files.describe(span.start) + "] "
    + self.files.text_of(self.written_span(written)) + " = ";
  let line = self.join_text([self.text(heading, span), self.derived_text(self.local(value, span))]);
  statements.push(self.call_hook("print_debug", [line], span));
  self.block(&statements, self.local(value, span), span)
}
