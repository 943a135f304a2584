// Literals with named fields, of structs and of variants.
module selfhost.check.expressions.structs

use selfhost.check.expressions.paths.Denoted;
use selfhost.check.expressions.paths.Usage;
use selfhost.check.vocabulary.*;
use selfhost.syntax.tree.FieldValue;
use selfhost.syntax.tree.StructLiteral;

pub fn Checker.check_struct(
  &mut self,
  literal: StructLiteral,
  wanted: Wanted,
  span: Span,
) -> ExprId {
  let fields = self.tree.field_values.slice(literal.fields);
  var type_id = ERROR;
  match literal.path {
    None if wanted.hint() is Some(hint) && !self.is_unknown(self.referent(hint)) =>
      type_id = self.referent(hint),
    None if self.struct_with(fields) is Some(data) => type_id = self.fresh_instance(data),
    None if wanted.hint() is Some(hint) => type_id = self.require(self.referent(hint)),
    None => self.complain(span, "nothing says which struct this is; write its name before the `{`"),
    Some(path) => {
      // A variant is meant before a type of the library, as when it is called.
      let is_variant = self.may_be_bare_variant(path) && self.names_library_type(path);
      let denoted = self.denote(
        path,
        wanted,
        if is_variant { Usage.Called(fields.len()) } else { Usage.Value },
      );
      if denoted is Denoted.Function(callee)
        && self.variant_made_by(callee, span) is Some((owner, variant))
      {
        return self.fill_fields(owner, variant, fields, literal.base, wanted, span);
      }
      type_id = self.type_denoted(denoted, self.written_span(path));
    }
  }
  if self.is_option_or_result(type_id)
    && self.option_as_struct(type_id, fields, wanted, span) is Some(value)
  {
    return value;
  }
  match self.types.data_of(type_id) {
    Some(data) if !self.sees_fields(data) => {
      self.complain(
        span,
        "the fields of " + self.quote_type(type_id) + " are private to its module",
      );
    }
    Some(data) if !self.types.data[data].is_enum =>
      return self.fill_fields(type_id, 0, fields, literal.base, wanted, span),
    _ => { self.fail_on(type_id, span, self.quote_type(type_id) + " is not a struct"); }
  }
  for field in fields { self.check_for(field.value, ERROR); }
  self.damaged(span)
}

/// Accepts a literal with no name and no context, if just one of the program's structs has its fields.
fn Checker.struct_with(&mut self, fields: Slice[FieldValue]) -> Option[DataId] {
  var found: Option[DataId] = None;
  for data in self.declarations.ids() {
    if !self.types.data[data].in_library
      && fields.all(|field| self.field_named(data, field.name.name).is_some())
      && self.declared_fields(data, 0).len() == fields.len()
    {
      if found.is_some() { return None; }
      found = Some(data);
    }
  }
  found
}

fn Checker.names_library_type(&mut self, path: SyntaxId) -> Bool {
  self.tree.exprs[path].kind is Syntax.Name(name)
    && self.lookup(name).first() is Some(Item.Data(data))
    && !self.sees_fields(data)
}

fn Checker.variant_made_by(&mut self, callee: Callee, span: Span) -> Option[(TypeId, Int32)] {
  if self.functions[callee.function].source is Source.Supplied(
    Supplied.Constructor(data, variant),
  ) {
    let arguments = self.type_arguments(callee, span);
    return Some((self.types.instance(data, &arguments), variant));
  }
  None
}

/// Accepts `Shape.Box(w: 1, h: 2)`.
pub fn Checker.named_payloads(
  &mut self,
  callee: Callee,
  written: Run[SyntaxId],
  wanted: Wanted,
  span: Span,
) -> Option[ExprId] {
  var fields = Vec[FieldValue].new();
  for argument in self.tree.expr_lists.slice(written) {
    match self.tree.exprs[argument].kind {
      Syntax.Labelled(name, value) => fields.push(FieldValue{ name, value }),
      _ => return None,
    }
  }
  if fields.is_empty() { return None; }
  let (owner, variant) = self.variant_made_by(callee, span)?;
  Some(self.fill_fields(owner, variant, &fields, None, wanted, span))
}

/// Accepts `Option[Int]{ is_some: true, value: 5 }`, and the same for a `Result`.
fn Checker.option_as_struct(
  &mut self,
  type_id: TypeId,
  fields: Slice[FieldValue],
  wanted: Wanted,
  span: Span,
) -> Option[ExprId] {
  if wanted.hint() is Some(hint) { self.unify(type_id, hint); }
  let is_option = self.types.data_of(type_id) == Some(self.known.option);
  let flag = self.value_named(fields, if is_option { "is_some" } else { "is_ok" })?;
  let present = if is_option { SOME } else { OK };
  let (value, error) = (self.value_named(fields, "value"), self.value_named(fields, "error"));
  // The payload of a variant that is never chosen is a placeholder, and may have any type.
  match self.tree.exprs[flag].kind {
    Syntax.Boolean(true) => self.variant_from(type_id, present, value, span),
    Syntax.Boolean(false) => self.variant_from(type_id, 1 - present, error, span),
    _ => {
      let condition = self.check_as(flag, BOOL);
      let then = self.variant_from(type_id, present, value, span)?;
      Some(self.choice(condition, then, self.variant_from(type_id, 1 - present, error, span)?))
    }
  }
}

fn Checker.value_named(&self, fields: Slice[FieldValue], name: Str) -> Option[SyntaxId] {
  for field in fields {
    if self.names.text(field.name.name) == name { return Some(field.value); }
  }
  None
}

fn Checker.variant_from(
  &mut self,
  type_id: TypeId,
  variant: Int32,
  written: Option[SyntaxId],
  span: Span,
) -> Option[ExprId] {
  var payloads = Vec[ExprId].new();
  for field in self.fields_of(type_id, variant) {
    payloads.push(self.check_as(written?, field.type_id));
  }
  Some(self.construct(type_id, variant, &payloads, span))
}

fn Checker.fill_fields(
  &mut self,
  type_id: TypeId,
  variant: Int32,
  given: Slice[FieldValue],
  base: Option[SyntaxId],
  wanted: Wanted,
  span: Span,
) -> ExprId {
  if wanted.hint() is Some(hint) { self.unify(type_id, self.referent(hint)); }
  let declared = self.fields_of(type_id, variant);
  var values = Vec[Option[ExprId]].filled(declared.len(), None);
  var order = Vec[Int].new();
  var is_whole = true;
  for field in given {
    match self.position_of(type_id, &declared, field.name, order.len()) {
      Some(position) if values[position].is_none() => {
        values[position] = Some(self.check_as(field.value, declared[position].type_id));
        order.push(position);
        continue;
      }
      Some(_) => self.complain(
        field.name.span,
        "the field " + self.quote(field.name.name) + " is given twice",
      ),
      None => is_whole = false,
    }
    self.check_for(field.value, ERROR);
  }
  // Fields are evaluated as written, and stored as declared.
  var statements = Vec[ExprId].new();
  if !order.is_sorted() || base.is_some() {
    for position in order {
      let value = values[position].unwrap();
      values[position] =
        Some(self.local(self.temporary(value, &mut statements), self.span_of(value)));
    }
  }
  var rest = NOTHING;
  if base is Some(written) { rest = self.remaining_fields(written, type_id, &mut statements); }
  var nodes = Vec[ExprId].new();
  var missing = Vec[Str].new();
  for position in 0..declared.len() {
    match values[position] {
      Some(value) => nodes.push(value),
      None if self.type_of(rest) == ERROR => return rest,
      None if rest != NOTHING && variant == 0 =>
        nodes.push(self.field(rest, position as Int32, self.span_of(rest))),
      None => missing.push(self.quote(declared[position].name)),
    }
  }
  if !missing.is_empty() {
    if is_whole {
      self.complain(span, "this " + self.quote_type(type_id) + " lacks " + missing.join(", "));
    }
    return self.node(ExprKind.Unit, type_id, span);
  }
  let value = self.build(self.resolve(type_id), variant, &nodes, span);
  if statements.is_empty() { value } else { self.block(&statements, value, span) }
}

/// Where a field is among those `declared`; `likely` is where it is if they are written in order.
pub fn Checker.position_of(
  &mut self,
  owner: TypeId,
  declared: Slice[FieldDeclaration],
  name: Identifier,
  likely: Int,
) -> Option[Int] {
  self.note_field(owner, name.name, name.span);
  if likely < declared.len() && declared[likely].name == name.name { return Some(likely); }
  // A program that restates `Option` may have named the payload.
  if declared.len() == 1 && self.is_option_or_result(owner) { return Some(0); }
  if self.types.data_of(self.shallow(owner)) is Some(data)
    && self.field_named(data, name.name) is Some(position)
  {
    return Some(position as Int);
  }
  var candidates = Vec[Str].new();
  for position in 0..declared.len() {
    if declared[position].name == name.name { return Some(position); }
    candidates.push(self.names.text(declared[position].name));
  }
  self.report_nearest(
    name,
    self.quote_type(owner) + " has no field " + self.quote(name.name),
    &candidates,
  );
  None
}

/// `..base`, as a place whose fields can be read one by one.
fn Checker.remaining_fields(
  &mut self,
  written: SyntaxId,
  type_id: TypeId,
  statements: &mut Vec[ExprId],
) -> ExprId {
  let base = self.peel(self.check(written, Wanted.Hint(type_id)));
  let span = self.span_of(base);
  if !self.unify(self.type_of(base), type_id) { return self.mismatch(base, type_id); }
  if self.type_of(base) == ERROR || self.is_stable_place(base) { return base; }
  if !self.is_place(base) { return self.local(self.temporary(base, statements), span); }
  self.dereference(self.local(self.temporary(self.borrow(base, false), statements), span))
}

/// Whether it is a struct literal that only its context can give a type.
pub fn Checker.is_nameless_literal(&self, written: SyntaxId) -> Bool {
  self.tree.exprs[written].kind is Syntax.Struct(literal)
    && self.tree.struct_literals[literal].path.is_none()
}
