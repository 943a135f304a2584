// Reporting errors and warnings, and the wording that many of them share.
module selfhost.check.reports

use selfhost.check.vocabulary.*;
use selfhost.syntax.damage;
use selfhost.syntax.lexer.is_name_character;

pub fn Checker.report(&mut self, diagnostic: Diagnostic) {
  if self.tree.is_damaged_at(diagnostic.span.start) { return; }
  if self.context.in_body {
    self.attempt.diagnostics.push(diagnostic);
  } else {
    self.diagnostics.push(diagnostic);
  }
}

/// Whether a declaration with a syntax error mentions `name`, and so might have declared it.
pub fn Checker.may_be_lost(&self, name: Name) -> Bool {
  for tree in self.trees.of_files {
    for extent in tree.damage {
      if has_word(declaring_part(self.files.text_of(extent)), self.names.text(name)) {
        return true;
      }
    }
  }
  false
}

/// Of a function that has swallowed no other declaration, that is only the name.
fn declaring_part(text: Str) -> Str {
  let lines = text.lines();
  let is_function = text.starts_with("fn ") || text.starts_with("pub fn ");
  let is_alone = text.split("fn ").len() == 2
    && lines.slice(1.min(lines.len()), lines.len())
      .none(|line| is_name_character(line.byte_at(0) as Char));
  if is_function && is_alone { text.split("(")[0] } else { text }
}

pub fn has_word(text: Str, word: Str) -> Bool {
  var from = 0;
  while text.find_from(word, from) is Some(start) && from < text.len() {
    let sides = [text.byte_at(start - 1), text.byte_at(start + word.len())];
    if !sides.any(|side| is_name_character(side as Char)) { return true; }
    from = start + 1;
  }
  false
}

pub fn Checker.complain(&mut self, span: Span, message: Str) {
  self.report(Diagnostic.error(Code.T001, span, message));
}

pub fn Checker.warn(&mut self, code: Code, span: Span, message: Str, help: Str) {
  self.report(Diagnostic.warning(code, span, message).help(help));
}

/// Reports an error, and gives a node to stand in for the expression.
pub fn Checker.fail(&mut self, span: Span, message: Str) -> ExprId {
  self.complain(span, message);
  self.damaged(span)
}

pub fn Checker.fail_with(&mut self, diagnostic: Diagnostic) -> ExprId {
  let span = diagnostic.span;
  self.report(diagnostic);
  self.damaged(span)
}

/// Like `fail`, but silent if the type that the message is about comes from an earlier error.
pub fn Checker.fail_on(&mut self, type_id: TypeId, span: Span, message: Str) -> ExprId {
  if self.is_damaged(type_id) { self.damaged(span) } else { self.fail(span, message) }
}

pub fn Checker.is_damaged(&mut self, type_id: TypeId) -> Bool {
  let resolved = self.resolve(type_id);
  self.types.has_error(resolved)
}

pub fn Checker.mismatch(&mut self, node: ExprId, expected: TypeId) -> ExprId {
  let found = self.type_of(node);
  let span = self.span_of(node);
  if self.is_damaged(found) || self.is_damaged(expected) {
    return self.damaged(span);
  }
  let message = "expected " + self.quote_type(expected) + ", found " + self.quote_type(found);
  let advice = self.conversion_advice(found, self.shallow(expected));
  self.attempt.mismatch = Some((self.attempt.diagnostics.len(), expected));
  self.poison(expected);
  self.fail_with(Diagnostic.error(Code.T001, span, message).advise(advice))
}

/// Says where the type came from, if the statement's latest error is that `expected` was not found.
#[inline]
pub fn Checker.explain_expectation(&mut self, expected: TypeId, source: Span, text: Str) {
  if self.attempt.mismatch is Some((position, wanted)) {
    self.attempt.mismatch = None;
    if self.shallow(wanted) != self.shallow(expected)
      || position >= self.attempt.diagnostics.len()
    {
      return;
    }
    self.attempt.diagnostics[position] = self.attempt.diagnostics[position].label(source, text);
  }
}

pub fn Checker.quote(&self, name: Name) -> Str { "`" + self.names.text(name) + "`" }

pub fn Checker.describe(&mut self, id: TypeId) -> Str {
  let resolved = self.resolve(id);
  self.types.describe(resolved, self.names)
}

pub fn Checker.quote_type(&mut self, id: TypeId) -> Str { "`" + self.describe(id) + "`" }

pub fn Checker.quote_source(&self, span: Span) -> Str { "`" + self.files.text_of(span) + "`" }

/// `1 argument`, `2 arguments`.
pub fn counted(count: Int, noun: Str) -> Str {
  count.to_str() + " " + noun + (if count == 1 { "" } else { "s" })
}

pub fn Checker.explain_result(&mut self) {
  if self.attempt.mismatch.is_none() || self.frame.is_closure { return; }
  if self.attempt.function is Some(function)
    && self.functions[function].source is Source.Declared(site)
    && self.written_function(site).result is Some(written)
  {
    self.explain_expectation(
      self.frame.body.result,
      self.tree.types[written].span,
      "the function returns this",
    );
  }
}

/// `position` counts any receiver.
#[cold]
pub fn Checker.explain_parameter(&mut self, function: FunctionId, position: Int, expected: TypeId) {
  if self.functions[function].origin != Origin.Library
    && self.functions[function].source is Source.Declared(site)
  {
    let tree = &self.trees[site.home.unit];
    let index = position - (self.functions[function].receiver != Receiver.Absent) as Int;
    if tree.parameters.slice(self.written_function(site).parameters).get(index) is Some(parameter) {
      let span = parameter.name.span.to(tree.types[parameter.annotation.unwrap()].span);
      self.explain_expectation(expected, span, "for this parameter");
    }
  }
  self.attempt.mismatch = None;
}
