// Adds nodes, patterns and locals to the body that is being made.
module selfhost.check.nodes

use selfhost.check.vocabulary.*;

#[inline]
pub fn Checker.node(&mut self, kind: ExprKind, type_id: TypeId, span: Span) -> ExprId {
  self.frame.body.exprs.add(Expr{ kind, type_id, span })
}

/// Fills in a node that was made early so that others could name it.
pub fn Checker.rewrite(&mut self, node: ExprId, kind: ExprKind, type_id: TypeId) -> ExprId {
  self.frame.body.exprs[node].kind = kind;
  self.frame.body.exprs[node].type_id = type_id;
  node
}

pub fn Checker.kind_of(&self, node: ExprId) -> ExprKind { self.frame.body.exprs[node].kind }

pub fn Checker.span_of(&self, node: ExprId) -> Span { self.frame.body.exprs[node].span }

#[inline]
pub fn Checker.type_of(&self, node: ExprId) -> TypeId {
  self.shallow(self.frame.body.exprs[node].type_id)
}

pub fn Checker.list(&mut self, nodes: Slice[ExprId]) -> Run[ExprId] {
  self.frame.body.lists.add(nodes)
}

pub fn Checker.is_place(&self, node: ExprId) -> Bool {
  match self.kind_of(node) {
    ExprKind.Local(_) | ExprKind.Global(_) | ExprKind.Deref(_) => true,
    ExprKind.Field(base, _) | ExprKind.Element(base, _) => self.is_place(base),
    ExprKind.Unbox(base) | ExprKind.Unwrap(base, _, _) => self.is_place(base),
    _ => false,
  }
}

/// Stands in for an expression whose error has been reported.
pub fn Checker.damaged(&mut self, span: Span) -> ExprId { self.node(ExprKind.Unit, ERROR, span) }

pub fn Checker.integer(&mut self, value: Int, type_id: TypeId, span: Span) -> ExprId {
  if !type_id.is_wide() { return self.node(ExprKind.Integer(value), type_id, span); }
  self.wide_integer(value, value >> 63, type_id, span)
}

pub fn Checker.wide_integer(&mut self, low: Int, high: Int, type_id: TypeId, span: Span) -> ExprId {
  let kind = ExprKind.WideInteger(self.integer(low, UINT, span), self.integer(high, UINT, span));
  self.node(kind, type_id, span)
}

pub fn Checker.boolean(&mut self, value: Bool, span: Span) -> ExprId {
  self.integer(value as Int, BOOL, span)
}

pub fn Checker.text(&mut self, text: Str, span: Span) -> ExprId {
  self.node(ExprKind.Text(self.names.intern(text)), self.known.text, span)
}

pub fn Checker.block(&mut self, statements: Slice[ExprId], value: ExprId, span: Span) -> ExprId {
  self.node(ExprKind.Block(self.list(statements), value), self.type_of(value), span)
}

pub fn Checker.choice(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId) -> ExprId {
  let type_id = if self.type_of(then) == NEVER {
    self.type_of(otherwise)
  } else {
    self.type_of(then)
  };
  self.node(ExprKind.If(condition, then, otherwise), type_id, self.span_of(condition))
}

pub fn Checker.binary(&mut self, operator: BinaryOperator, left: ExprId, right: ExprId) -> ExprId {
  let type_id = if operator.is_comparison() { BOOL } else { self.type_of(left) };
  let span = self.span_of(left).to(self.span_of(right));
  self.node(ExprKind.Binary(operator, left, right), type_id, span)
}

pub fn Checker.negation(&mut self, condition: ExprId) -> ExprId {
  self.node(ExprKind.Unary(UnaryOperator.Not, condition), BOOL, self.span_of(condition))
}

pub fn Checker.assignment(&mut self, place: ExprId, value: ExprId) -> ExprId {
  self.node(ExprKind.Assign(place, value), UNIT, self.span_of(place).to(self.span_of(value)))
}

/// A variant of `type_id`, or with variant 0 a struct or tuple.
pub fn Checker.construct(
  &mut self,
  type_id: TypeId,
  variant: Int32,
  fields: Slice[ExprId],
  span: Span,
) -> ExprId {
  self.node(ExprKind.Construct(variant, self.list(fields)), type_id, span)
}

pub fn Checker.pattern(&mut self, kind: PatternKind, type_id: TypeId, span: Span) -> PatternId {
  self.frame.body.patterns.add(Pattern{ kind, type_id, span })
}

pub fn Checker.new_local(
  &mut self,
  name: Name,
  type_id: TypeId,
  kind: LocalKind,
  span: Span,
) -> LocalId {
  self.note_local(Identifier{ name, span }, type_id);
  let local = Local{ name, type_id, span, kind, is_changed: false, copies_silently: false };
  self.frame.body.locals.add(local)
}

/// Reads or names a local.
pub fn Checker.local(&mut self, local: LocalId, span: Span) -> ExprId {
  self.node(ExprKind.Local(local), self.frame.body.locals[local].type_id, span)
}

/// `let local = value;`
pub fn Checker.initialise(&mut self, local: LocalId, value: ExprId) -> ExprId {
  let span = self.span_of(value);
  let pattern = self.pattern(PatternKind.Bind(local), self.frame.body.locals[local].type_id, span);
  self.node(ExprKind.Let(pattern, value), UNIT, span)
}

/// Adds a statement that keeps `value` in a local with no name.
pub fn Checker.temporary(&mut self, value: ExprId, statements: &mut Vec[ExprId]) -> LocalId {
  let span = self.span_of(value);
  let local = self.new_local(self.words.blank, self.type_of(value), LocalKind.Temporary, span);
  statements.push(self.initialise(local, value));
  local
}

/// Makes room for the nodes of a function's block. Counting its syntax, which ends at the block
/// itself, also brings that into the cache in one sweep, well before the walk that jumps about in
/// it.
pub fn Checker.reserve_nodes(&mut self, block: SyntaxId) {
  self.frame.body.exprs.items.reserve(self.tree.nodes_of(block).len() * 5 / 4 + 4);
}

/// Moves a node's contents to a new id, so that the old one can be rewritten.
pub fn Checker.duplicate(&mut self, node: ExprId) -> ExprId {
  self.node(self.kind_of(node), self.type_of(node), self.span_of(node))
}

/// Whether naming the place again is free of effects.
pub fn Checker.is_stable_place(&self, node: ExprId) -> Bool {
  match self.kind_of(node) {
    ExprKind.Local(_) | ExprKind.Global(_) => true,
    ExprKind.Field(base, _) | ExprKind.Deref(base) | ExprKind.Unbox(base) =>
      self.is_stable_place(base),
    _ => false,
  }
}

/// New nodes for a stable place.
pub fn Checker.respell(&mut self, place: ExprId) -> ExprId {
  let kind = match self.kind_of(place) {
    ExprKind.Field(base, position) => ExprKind.Field(self.respell(base), position),
    ExprKind.Deref(base) => ExprKind.Deref(self.respell(base)),
    ExprKind.Unbox(base) => ExprKind.Unbox(self.respell(base)),
    other => other,
  };
  self.node(kind, self.type_of(place), self.span_of(place))
}
