// Patterns, which see through borrows and wrappers, and whose bindings borrow what they match.
module selfhost.check.statements.patterns

use selfhost.check.expressions.mutation.Change;
use selfhost.check.reports.counted;
use selfhost.check.statements.pattern_values;
use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;
use selfhost.syntax.tree.PatternKind as Written;
use xiom.mem;

/// The variables of one whole pattern.
pub type Binder = {
  kind: LocalKind;
  bound: Vec[(Name, LocalId)];
  /// Those of an earlier alternative, which this one must bind again.
  expected: Vec[(Name, LocalId)];
  has_failed: Bool;
  /// As in `for (a, b) in &mut pairs`, a name behind a `&mut` is one too, and not a copy.
  keeps_borrows: Bool;
  is_behind_borrow: Bool;
}

pub fn Binder.new(kind: LocalKind) -> Binder {
  Binder{
    kind,
    bound: Vec.new(),
    expected: Vec.new(),
    has_failed: false,
    keeps_borrows: false,
    is_behind_borrow: false,
  }
}

/// What a pattern is matched against. `place` stands for it when a binding is changed; it is
/// `NOTHING` where the bindings own their values.
pub type Subject = { type_id: TypeId; place: ExprId; }

/// A pattern that must match every value, as in `let` and `for`. A lone name always binds.
pub fn Checker.check_irrefutable(
  &mut self,
  written: syntax.PatternId,
  type_id: TypeId,
  binder: &mut Binder,
) -> PatternId {
  let span = self.tree.patterns[written].span;
  if self.tree.patterns[written].kind is Written.Name(name) {
    let local =
      self.bind_name(Identifier{ name, span }, Subject{ type_id, place: NOTHING }, binder);
    return self.pattern(PatternKind.Bind(local), type_id, span);
  }
  let pattern = self.check_pattern(written, type_id, NOTHING, binder);
  if !binder.has_failed && self.missing_case([pattern]) is Some(case) {
    let error = Diagnostic.error(Code.T001, span, "this pattern does not match `" + case + "`");
    self.report(error.help("use `if let` or `match`"));
  }
  pattern
}

pub fn Checker.check_pattern(
  &mut self,
  written: syntax.PatternId,
  type_id: TypeId,
  place: ExprId,
  binder: &mut Binder,
) -> PatternId {
  self.match_pattern(written, Subject{ type_id, place }, binder)
}

fn Checker.match_pattern(
  &mut self,
  written: syntax.PatternId,
  subject: Subject,
  binder: &mut Binder,
) -> PatternId {
  let span = self.tree.patterns[written].span;
  let kind = match self.tree.patterns[written].kind {
    Written.Error => self.refuse(binder),
    Written.Wildcard => PatternKind.Wildcard,
    Written.Name(name) if !self.names_case(name, subject.type_id) => {
      let variable = Identifier{ name, span };
      self.check_meant_to_bind(variable, subject.type_id);
      if binder.is_behind_borrow {
        self.bind_borrow(variable, true, subject, binder)
      } else {
        PatternKind.Bind(self.bind_name(variable, subject, binder))
      }
    }
    Written.Reference(name, is_mutable) =>
      self.bind_borrow(Identifier{ name, span }, is_mutable, subject, binder),
    Written.Or(alternatives) => self.match_either(alternatives, subject, binder),
    _ => match self.match_inside(written, subject, binder) {
      Some(through) => through,
      None => self.match_value(written, subject, binder),
    },
  };
  self.pattern(kind, subject.type_id, span)
}

fn Checker.bind_borrow(
  &mut self,
  name: Identifier,
  is_mutable: Bool,
  subject: Subject,
  binder: &mut Binder,
) -> PatternKind {
  if is_mutable && subject.place != NOTHING { self.change(subject.place, Change.Borrow); }
  let borrow = Subject{ type_id: self.types.borrow(subject.type_id, is_mutable), place: NOTHING };
  PatternKind.BindBorrow(self.bind_name(name, borrow, binder))
}

pub fn Checker.refuse(&mut self, binder: &mut Binder) -> PatternKind {
  binder.has_failed = true;
  PatternKind.Wildcard
}

fn Checker.bind_name(
  &mut self,
  name: Identifier,
  subject: Subject,
  binder: &mut Binder,
) -> LocalId {
  for (other, earlier) in binder.bound {
    if other == name.name { self.report_duplicate(name, self.frame.body.locals[earlier].span); }
  }
  var local: Option[LocalId] = None;
  for (other, earlier) in binder.expected {
    if other == name.name { local = Some(earlier); }
  }
  if local is Some(earlier)
    && !self.unify(self.frame.body.locals[earlier].type_id, subject.type_id)
  {
    let first = self.quote_type(self.frame.body.locals[earlier].type_id);
    self.complain(
      name.span,
      self.quote(name.name) + " is " + self.quote_type(subject.type_id) + " here, but " + first
        + " in another alternative",
    );
  }
  let id = if local is Some(earlier) {
    earlier
  } else {
    self.new_local(name.name, subject.type_id, binder.kind, name.span)
  };
  let is_indirect = self.kind_of(subject.place) is ExprKind.Deref(_);
  if subject.place != NOTHING && (local.is_none() || is_indirect) {
    self.frame.sources.insert(id, subject.place);
  }
  binder.bound.push((name.name, id));
  self.bind(name.name, Meaning.Local(id));
  id
}

fn Checker.match_either(
  &mut self,
  written: Run[syntax.PatternId],
  subject: Subject,
  binder: &mut Binder,
) -> PatternKind {
  let before = binder.bound.len();
  let outer = binder.expected.len();
  var first = Vec[(Name, LocalId)].new();
  var alternatives = Vec[PatternId].new();
  for alternative in self.tree.pattern_lists.slice(written) {
    alternatives.push(self.match_pattern(alternative, subject, binder));
    let own = binder.bound.split_off(before);
    if alternatives.len() == 1 {
      first = own;
      binder.expected.extend(&first);
    } elif own.len() != first.len() || !own.all(|variable| first.contains(&variable)) {
      self.complain(
        self.tree.patterns[alternative].span,
        "every alternative must bind the same names",
      );
    }
  }
  binder.expected.truncate(outer);
  binder.bound.extend(&first);
  PatternKind.Either(self.frame.body.pattern_lists.add(&alternatives))
}

/// Matches what a borrow or wrapper holds, if the subject is one.
fn Checker.match_inside(
  &mut self,
  written: syntax.PatternId,
  subject: Subject,
  binder: &mut Binder,
) -> Option[PatternKind] {
  let type_id = self.shallow(subject.type_id);
  let span = self.tree.patterns[written].span;
  if self.types.kind(type_id) is Type.Borrow(target, is_mutable) {
    var borrow = subject.place;
    if borrow != NOTHING && self.type_of(borrow) != type_id {
      borrow = self.node(ExprKind.Field(borrow, 0), type_id, span);
    }
    let place = if borrow == NOTHING { NOTHING } else { self.dereference(borrow) };
    let outer = mem.replace(&mut binder.is_behind_borrow, is_mutable && binder.keeps_borrows);
    let inner = self.match_pattern(written, Subject{ type_id: target, place }, binder);
    binder.is_behind_borrow = outer;
    return Some(PatternKind.Deref(inner));
  }
  let inner = self.wrapped_type(type_id)?;
  if self.types.data_of(type_id) == Some(self.known.boxed) {
    return Some(PatternKind.Unbox(self.match_pattern(
      written,
      Subject{ type_id: inner, place: subject.place },
      binder,
    )));
  }
  let wrapper = self.new_local(self.words.blank, type_id, LocalKind.Binding, span);
  if subject.place != NOTHING { self.frame.sources.insert(wrapper, subject.place); }
  let place = self.see_through(self.local(wrapper, span))?;
  let source = if subject.place == NOTHING { NOTHING } else { place };
  Some(PatternKind.Through(
    wrapper,
    place,
    self.match_pattern(written, Subject{ type_id: inner, place: source }, binder),
  ))
}

fn Checker.match_value(
  &mut self,
  written: syntax.PatternId,
  subject: Subject,
  binder: &mut Binder,
) -> PatternKind {
  let span = self.tree.patterns[written].span;
  match self.tree.patterns[written].kind {
    Written.Literal(value) =>
      self.match_constant(self.check(value, Wanted.Hint(subject.type_id)), subject, binder),
    Written.Range(start, end, is_inclusive) =>
      self.match_range(start, end, is_inclusive, subject, binder),
    Written.Tuple(elements) => self.match_tuple(elements, subject, binder, span),
    Written.Name(name) => self.match_named([Identifier{ name, span }], None, subject, binder, span),
    Written.Path(path) =>
      self.match_named(self.tree.identifiers.slice(path), None, subject, binder, span),
    Written.Constructor(path, fields, has_rest) => {
      self.match_named(
        self.tree.identifiers.slice(path),
        Some((fields, has_rest)),
        subject,
        binder,
        span,
      )
    }
    _ => self.refuse(binder),
  }
}

fn Checker.match_tuple(
  &mut self,
  elements: Run[syntax.PatternId],
  subject: Subject,
  binder: &mut Binder,
  span: Span,
) -> PatternKind {
  if self.is_unknown(subject.type_id) {
    let parts = self.fresh_list(elements.len());
    self.unify(subject.type_id, self.types.tuple(&parts));
  }
  var fields = Vec[FieldDeclaration].new();
  let is_tuple =
    self.form(subject.type_id) is Type.Tuple(_) || self.is_tuple_struct(subject.type_id);
  if is_tuple { fields = self.fields_of(subject.type_id, 0); }
  if !is_tuple || fields.len() != elements.len() {
    let message = "a tuple of " + counted(elements.len(), "part") + " cannot match "
      + self.quote_type(subject.type_id);
    self.fail_on(subject.type_id, span, message);
    for element in self.tree.pattern_lists.slice(elements) { self.match_damaged(element, binder); }
    return self.refuse(binder);
  }
  var parts = Vec[PatternId].new();
  for element in self.tree.pattern_lists.slice(elements) {
    parts.push(self.match_field(element, fields[parts.len()], subject, binder));
  }
  PatternKind.Fields(0, self.frame.body.pattern_lists.add(&parts))
}

/// Binds a pattern's names after an error, so that their uses are not errors too.
fn Checker.match_damaged(&mut self, written: syntax.PatternId, binder: &mut Binder) {
  self.match_pattern(written, Subject{ type_id: ERROR, place: NOTHING }, binder);
}

fn Checker.match_field(
  &mut self,
  written: syntax.PatternId,
  field: FieldDeclaration,
  owner: Subject,
  binder: &mut Binder,
) -> PatternId {
  let inner =
    self.match_pattern(written, Subject{ type_id: field.type_id, place: owner.place }, binder);
  if !field.is_boxed { return inner; }
  self.pattern(PatternKind.Unbox(inner), self.stored_type(field), self.tree.patterns[written].span)
}

/// A variant, a struct or a constant, with the patterns of its fields if it has parentheses.
fn Checker.match_named(
  &mut self,
  path: Slice[Identifier],
  payload: Option[(Run[syntax.FieldPattern], Bool)],
  subject: Subject,
  binder: &mut Binder,
  span: Span,
) -> PatternKind {
  var case: Option[Int32] = None;
  let meaning = self.pattern_item(path, subject.type_id);
  if meaning is Meaning.Item(item) { self.note_item(item, path[path.len() - 1].span); }
  match meaning {
    Meaning.Constant(constant) if payload.is_none() => {
      return self.match_constant(self.local_constant_value(constant, span), subject, binder);
    }
    Meaning.Item(Item.Variable(variable)) if payload.is_none() && self.is_constant(variable) => {
      return self.match_constant(self.variable_value(variable, span), subject, binder);
    }
    Meaning.Item(Item.Variant(data, variant)) => case = self.case_of(data, variant, subject, span),
    Meaning.Item(Item.Data(data)) if !self.types.data[data].is_enum && self.sees_fields(data) => {
      case = self.case_of(data, 0, subject, span);
    }
    Meaning.Item(Item.Damaged) => {}
    _ => self.complain(
      span,
      "a pattern can only name a variant, a constant, or a struct whose fields are visible",
    ),
  }
  let (fields, has_rest) = payload.unwrap_or((Run[syntax.FieldPattern].empty(), true));
  let written = self.tree.field_patterns.slice(fields);
  if case is Some(variant) {
    return self.match_fields(variant, written, has_rest, subject, binder, span);
  }
  for field in written { self.match_damaged(field.pattern, binder); }
  self.refuse(binder)
}

fn Checker.case_of(
  &mut self,
  data: DataId,
  variant: Int32,
  subject: Subject,
  span: Span,
) -> Option[Int32] {
  if self.types.data_of(self.shallow(subject.type_id)) == Some(data) { return Some(variant); }
  if self.shallow(subject.type_id) == ERROR { return None; }
  if self.unify(subject.type_id, self.fresh_instance(data)) { return Some(variant); }
  let name = self.quote(self.types.data[data].name);
  self.fail_on(
    subject.type_id,
    span,
    "this pattern is for " + name + ", but the value is " + self.quote_type(subject.type_id),
  );
  None
}

fn Checker.match_fields(
  &mut self,
  variant: Int32,
  written: Slice[syntax.FieldPattern],
  has_rest: Bool,
  subject: Subject,
  binder: &mut Binder,
  span: Span,
) -> PatternKind {
  let declared = self.fields_of(subject.type_id, variant);
  var parts = Vec[PatternId].new();
  for field in declared {
    parts.push(self.pattern(PatternKind.Wildcard, self.stored_type(field), span));
  }
  var is_sound = true;
  for offset in 0..written.len() {
    let position = match written[offset].name {
      Some(name) => self.position_of(subject.type_id, &declared, name, offset),
      None => if offset < declared.len() { Some(offset) } else { None },
    };
    match position {
      Some(found) =>
        parts[found] = self.match_field(written[offset].pattern, declared[found], subject, binder),
      None => self.match_damaged(written[offset].pattern, binder),
    }
    is_sound = is_sound && (position.is_some() || written[offset].name.is_none());
  }
  let ignores_all = written.len() == 1
    && self.tree.patterns[written[0].pattern].kind is Written.Wildcard
    && !declared.is_empty();
  if is_sound
    && (
      written.len() > declared.len()
        || (written.len() < declared.len() && !has_rest && !ignores_all)
    )
  {
    self.complain(
      span,
      "this pattern has " + counted(written.len(), "field") + ", but there "
        + (if declared.len() == 1 { "is " } else { "are " }) + declared.len().to_str(),
    );
  }
  if !is_sound { binder.has_failed = true; }
  PatternKind.Fields(variant, self.frame.body.pattern_lists.add(&parts))
}

/// A pattern for one variant, whatever its payloads.
pub fn Checker.any_of_variant(&mut self, type_id: TypeId, variant: Int32, span: Span) -> PatternId {
  var parts = Vec[PatternId].new();
  for field in self.fields_of(type_id, variant) {
    parts.push(self.pattern(PatternKind.Wildcard, self.stored_type(field), span));
  }
  self.pattern(
    PatternKind.Fields(variant, self.frame.body.pattern_lists.add(&parts)),
    type_id,
    span,
  )
}

/// A pattern that binds every field of one variant, and those fields as places.
pub fn Checker.bind_variant(&mut self, type_id: TypeId, variant: Int32, span: Span) -> (
  PatternId,
  Vec[ExprId],
) {
  var parts = Vec[PatternId].new();
  var places = Vec[ExprId].new();
  for field in self.fields_of(type_id, variant) {
    let stored = self.stored_type(field);
    let local = self.new_local(self.words.blank, stored, LocalKind.Binding, span);
    parts.push(self.pattern(PatternKind.Bind(local), stored, span));
    let place = self.local(local, span);
    places.push(if field.is_boxed {
      self.node(ExprKind.Unbox(place), field.type_id, span)
    } else {
      place
    });
  }
  (
    self.pattern(
      PatternKind.Fields(variant, self.frame.body.pattern_lists.add(&parts)),
      type_id,
      span,
    ),
    places,
  )
}
