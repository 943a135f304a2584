// Literals of tuples and arrays, and the making of any aggregate from its parts.
module selfhost.check.expressions.aggregates

use selfhost.check.expressions.literals.Firmness;
use selfhost.check.expressions.structs;
use selfhost.check.vocabulary.*;

/// A longer literal goes on the heap even where it is only borrowed.
const LONGEST_ON_STACK: Int = 256;

pub fn Checker.check_tuple(
  &mut self,
  elements: Run[SyntaxId],
  wanted: Wanted,
  span: Span,
) -> ExprId {
  if elements.is_empty() { return self.node(ExprKind.Unit, UNIT, span); }
  let hint = self.shallow(wanted.hint().unwrap_or(UNIT));
  if self.is_tuple_struct(hint) { return self.call_type(hint, elements, wanted, span); }
  var expected = Vec[TypeId].new();
  if self.types.kind(hint) is Type.Tuple(parts) && parts.len() == elements.len() {
    expected = self.types_in(parts);
  }
  var nodes = Vec[ExprId].new();
  var types = Vec[TypeId].new();
  for element in self.tree.expr_lists.slice(elements) {
    let node = match expected.get(nodes.len()) {
      Some(target) if wanted is Wanted.Exactly(_) => self.check_as(element, target),
      Some(target) => self.check(element, Wanted.Hint(target)),
      None => self.check(element, Wanted.Anything),
    };
    let is_settled = wanted is Wanted.Exactly(_) && !expected.is_empty();
    types.push(if is_settled { expected[nodes.len()] } else { self.type_of(node) });
    nodes.push(node);
  }
  self.construct(self.types.tuple(&types), 0, &nodes, span)
}

/// Whether `id` was declared as `type P = (A, B)`.
pub fn Checker.is_tuple_struct(&self, id: TypeId) -> Bool {
  self.form(id) is Type.Data(data, _)
    && self.names.find("_0") is Some(first)
    && self.field_named(data, first).is_some()
}

/// `P(a, b)` for such a type.
pub fn Checker.call_type(
  &mut self,
  type_id: TypeId,
  written: Run[SyntaxId],
  wanted: Wanted,
  span: Span,
) -> ExprId {
  let given = self.written_arguments(written);
  if !self.is_tuple_struct(type_id) {
    let help = if type_id.is_number() {
      "convert with `as`"
    } else {
      "write a literal with `{ }`, or call one of its functions"
    };
    if !self.is_damaged(type_id) {
      self.report(
        Diagnostic.error(Code.T001, span, self.quote_type(type_id) + " is a type, not a function")
          .help(help),
      );
    }
    return self.abandon(&given, span);
  }
  if wanted.hint() is Some(hint) { self.unify(type_id, hint); }
  var types = Vec[TypeId].new();
  for field in self.fields_of(type_id, 0) { types.push(field.type_id); }
  match self.pass_all(&given, &types, span) {
    Some(nodes) => self.build(type_id, 0, &nodes, span),
    None => self.damaged(span),
  }
}

/// A `Vec`, unless an array is wanted or the literal `is_borrowed` and so needs no heap.
pub fn Checker.check_array(
  &mut self,
  elements: Run[SyntaxId],
  wanted: Wanted,
  is_borrowed: Bool,
  span: Span,
) -> ExprId {
  let hint = self.referent(wanted.hint().unwrap_or(UNIT));
  let written = self.tree.expr_lists.slice(elements);
  let element = self.element_of(hint).unwrap_or(self.fresh());
  var nodes = Vec[ExprId].filled(written.len(), NOTHING);
  let is_vector =
    !(self.form(hint) is Type.Array(_, _) || (is_borrowed && nodes.len() <= LONGEST_ON_STACK));
  // The elements that have a type of their own go first, and give it to the literals.
  for firmness in [Firmness.Typed, Firmness.FloatLiteral, Firmness.IntegerLiteral] {
    for position in 0..written.len() {
      if nodes[position] == NOTHING && self.firmness(written[position]) == firmness {
        nodes[position] = self.check_element(written[position], element, is_vector);
      }
    }
  }
  if !is_vector {
    return self.node(
      ExprKind.Array(self.list(&nodes)),
      self.types.array(self.shallow(element), nodes.len()),
      span,
    );
  }
  let vector = self.vector_of(element, &nodes, span);
  if self.form(element) is Type.Borrow(_, _) { self.promote_constants(vector); }
  vector
}

/// A `Vec` cannot hold a borrow, so there a variable that is one stands for what it refers to.
fn Checker.check_element(&mut self, written: SyntaxId, element: TypeId, is_vector: Bool) -> ExprId {
  var value = self.check_for(written, element);
  if is_vector && self.is_unknown(element) && self.is_place(value) { value = self.peel(value); }
  self.coerce(value, element)
}

pub fn Checker.vector_of(&mut self, element: TypeId, nodes: Slice[ExprId], span: Span) -> ExprId {
  let maker = self.instantiate(self.hook_named("vec_of_length").unwrap(), [element], span);
  let vector = self.types.instance(self.known.vector, [self.shallow(element)]);
  self.node(ExprKind.VecOf(maker, self.list(nodes)), vector, span)
}

pub fn Checker.check_repeat(
  &mut self,
  written: SyntaxId,
  count: SyntaxId,
  wanted: Wanted,
  span: Span,
) -> ExprId {
  let hint = self.referent(wanted.hint().unwrap_or(UNIT));
  let element = self.element_of(hint).unwrap_or(self.fresh());
  let is_vector = !(self.form(hint) is Type.Array(_, _));
  let value = self.check_element(written, element, is_vector);
  if !is_vector {
    let array = self.array_of(self.shallow(element), self.resolve_length(count), span);
    return self.repeated(value, array, span);
  }
  var statements = Vec[ExprId].new();
  let kept = self.temporary(value, &mut statements);
  let arguments = [self.check_position(count), self.local(kept, self.span_of(value))];
  let vector =
    self.call_static(self.types.instance(self.known.vector, [element]), "filled", &arguments, span);
  self.block(&statements, vector, span)
}

/// A struct or variant from values of its fields' types, boxing those that the compiler boxes.
pub fn Checker.build(
  &mut self,
  type_id: TypeId,
  variant: Int32,
  values: Slice[ExprId],
  span: Span,
) -> ExprId {
  var stored = values.to_vec();
  if self.form(type_id) is Type.Data(data, _) {
    let fields = self.declared_fields(data, variant);
    for position in 0..stored.len().min(fields.len()) {
      if !self.field_lists.at(fields, position).is_boxed { continue; }
      let boxed = self.stored_type(self.field_of(self.shallow(type_id), variant, position));
      stored[position] = self.call_static(boxed, "new", [stored[position]], span);
    }
  }
  self.with_invariant(self.construct(type_id, variant, &stored, span))
}
