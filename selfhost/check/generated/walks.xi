// The supplied `eq`, `compare` and `hash` of a struct, an enum or a tuple.
//
// A *link* is a field that leads back to the type, as the tail of a list does. It is followed in a
// loop, so that a long list cannot overflow the stack:
//
//   loop { return match (*self, *other) {
//     (Cons(a, rest), Cons(b, others)) => a == b && { self = &*rest; other = &*others; continue },
//     …
//   } }
module selfhost.check.generated.walks

use selfhost.check.vocabulary.*;

type Walk = {
  what: Supplied;
  /// The type of the method, and then those that lie between it and the current operands.
  path: Vec[TypeId];
  /// The locals that borrow the operands.
  operands: Vec[LocalId];
  /// The loop, if the type has a link.
  turn: Option[ExprId];
  /// For the `hash` of a type that has a link, that of all before the current operand.
  digest: Option[LocalId];
}

pub fn Checker.supply_walk(&mut self, what: Supplied, owner: TypeId) -> ExprId {
  var walk = Walk{ what, path: [owner], operands: [LocalId{ index: 0 }], turn: None, digest: None };
  if what != Supplied.Hash { walk.operands.push(LocalId{ index: 1 }); }
  if !self.has_link(what, owner, owner, &mut Set[TypeId].new()) {
    return self.visit_operands(&walk);
  }
  var statements = Vec[ExprId].new();
  if what == Supplied.Hash {
    walk.digest = Some(self.temporary(self.integer(0, UINT, NO_SPAN), &mut statements));
  }
  let turn = self.node(ExprKind.Unit, UNIT, NO_SPAN);
  walk.turn = Some(turn);
  let body = self.node(ExprKind.Return(self.visit_operands(&walk)), NEVER, NO_SPAN);
  for operand in walk.operands { self.frame.body.locals[operand].is_changed = true; }
  self.block(&statements, self.rewrite(turn, ExprKind.Loop(body, NOTHING), NEVER), NO_SPAN)
}

fn Checker.visit_operands(&mut self, walk: &Walk) -> ExprId {
  if walk.what == Supplied.Hash { self.hash_operand(walk) } else { self.compare_operands(walk) }
}

fn Checker.operand_of(&mut self, walk: &Walk, position: Int) -> ExprId {
  self.dereference(self.local(walk.operands[position], NO_SPAN))
}

fn Checker.has_link(
  &mut self,
  what: Supplied,
  id: TypeId,
  goal: TypeId,
  seen: &mut Set[TypeId],
) -> Bool {
  for variant in 0..self.variant_count(id) {
    if self.find_link(what, id, variant as Int32, goal, seen).is_some() { return true; }
  }
  false
}

/// A link is visited last, which for `compare` only the last field may be.
fn Checker.find_link(
  &mut self,
  what: Supplied,
  id: TypeId,
  variant: Int32,
  goal: TypeId,
  seen: &mut Set[TypeId],
) -> Option[Int] {
  var fields = self.fields_of(id, variant);
  while fields.pop() is Some(field) {
    if self.leads_to(what, field.type_id, goal, seen) { return Some(fields.len()); }
    if what == Supplied.Compare { break; }
  }
  None
}

fn Checker.leads_to(
  &mut self,
  what: Supplied,
  id: TypeId,
  goal: TypeId,
  seen: &mut Set[TypeId],
) -> Bool {
  if id == goal { return true; }
  if id.is_primitive() || self.is_too_deep(id) || !seen.insert(id) { return false; }
  let method = self.walking_method(what, id);
  if self.wrapped_type(id) is Some(contents) {
    return self.functions[method].origin == Origin.Library
      && self.leads_to(what, contents, goal, seen);
  }
  self.functions[method].source is Source.Supplied(_)
    && self.can_be_passed(what, id)
    && self.has_link(what, id, goal, seen)
}

fn Checker.walking_method(&mut self, what: Supplied, id: TypeId) -> FunctionId {
  if what == Supplied.Hash { return self.protocol_method(id, self.words.hash, 1, what); }
  self.comparison_method(id, what == Supplied.Equal)
}

/// Whether the walk of another type can take in that of `id`. One variant with fields keeps the code
/// linear.
fn Checker.can_be_passed(&mut self, what: Supplied, id: TypeId) -> Bool {
  let is_cell = self.types.data_of(id) is Some(data) && self.types.data[data].is_cell;
  if is_cell || self.is_indivisible(id) || (what == Supplied.Hash && self.has_own_equality(id)) {
    return false;
  }
  var with_fields = 0;
  for variant in 0..self.variant_count(id) {
    if !self.fields_of(id, variant as Int32).is_empty() { with_fields += 1; }
  }
  with_fields == 1
}

pub fn Checker.has_own_equality(&mut self, id: TypeId) -> Bool {
  !(self.functions[self.comparison_method(id, true)].source is Source.Supplied(_))
}

fn Checker.link_in(&mut self, walk: &Walk, variant: Int32) -> Option[Int] {
  walk.turn?;
  var seen = Set[TypeId].new();
  for id in walk.path { seen.insert(id); }
  self.find_link(walk.what, walk.path[walk.path.len() - 1], variant, walk.path[0], &mut seen)
}

/// Goes on to `links`, one for each operand: with the next turn, if they have the method's type.
fn Checker.follow_links(&mut self, walk: &Walk, links: Vec[ExprId]) -> ExprId {
  while self.type_of(links[0]) != walk.path[0]
    && self.wrapped_type(self.type_of(links[0])).is_some()
  {
    for position in 0..links.len() { links[position] = self.see_through(links[position]).unwrap(); }
  }
  let reached = self.type_of(links[0]);
  var statements = Vec[ExprId].new();
  var onward = walk.clone();
  onward.path.push(reached);
  for position in 0..links.len() {
    let borrow = self.borrow(links[position], false);
    if reached == walk.path[0] {
      let parameter = self.local(LocalId{ index: position as Int32 }, NO_SPAN);
      statements.push(self.assignment(parameter, borrow));
    } else {
      onward.operands[position] = self.temporary(borrow, &mut statements);
    }
  }
  let rest = if reached == walk.path[0] {
    self.node(ExprKind.Continue(walk.turn.unwrap()), NEVER, NO_SPAN)
  } else {
    self.visit_operands(&onward)
  };
  self.block(&statements, rest, NO_SPAN)
}

fn Checker.hash_operand(&mut self, walk: &Walk) -> ExprId {
  let owner = walk.path[walk.path.len() - 1];
  let count = self.variant_count(owner);
  var cases = Vec[(PatternId, ExprId)].new();
  for position in 0..count {
    var (pattern, parts) = self.bind_variant(owner, position as Int32, NO_SPAN);
    var links = Vec[ExprId].new();
    if self.link_in(walk, position as Int32) is Some(link) {
      links.push(parts.remove(link).unwrap());
    }
    var hash = self.variant_hash(position, count, &parts);
    if walk.digest is Some(digest) {
      hash = self.mix(self.local(digest, NO_SPAN), hash);
      if !links.is_empty() {
        self.frame.body.locals[digest].is_changed = true;
        let store = self.assignment(self.local(digest, NO_SPAN), hash);
        hash = self.block([store], self.follow_links(walk, links), NO_SPAN);
      }
    }
    cases.push((pattern, hash));
  }
  self.select(self.operand_of(walk, 0), &cases, UINT)
}

pub fn Checker.mix(&mut self, state: ExprId, part: ExprId) -> ExprId {
  self.call_hook("combine_hashes", [state, part], NO_SPAN)
}

pub fn Checker.part_hash(&mut self, part: ExprId) -> ExprId {
  let method = self.protocol_method(self.type_of(part), self.words.hash, 1, Supplied.Hash);
  self.coerce(self.call_on(method, part, Slice[ExprId].empty(), NO_SPAN), UINT)
}

fn Checker.variant_hash(&mut self, variant: Int, count: Int, parts: Slice[ExprId]) -> ExprId {
  var state = self.integer(variant, UINT, NO_SPAN);
  if parts.is_empty() && count > 1 { return self.mix(self.integer(0, UINT, NO_SPAN), state); }
  for part in parts {
    // An integer is mixed in as it is, and needs no hash of its own first.
    let is_word = self.type_of(part).is_integer() && !self.type_of(part).is_wide();
    state = self.mix(state, if is_word { self.cast(part, UINT) } else { self.part_hash(part) });
  }
  state
}

/// `left == right`, or `left.compare(&right)`. Borrows compare by what they refer to.
pub fn Checker.compare_parts(&mut self, left: ExprId, right: ExprId, is_equality: Bool) -> ExprId {
  left = self.peel(left);
  right = self.peel(right);
  let type_id = self.type_of(left);
  if is_equality && (type_id.is_number() || type_id == BOOL || type_id == CHAR) {
    return self.binary(BinaryOperator.Equal, left, right);
  }
  let outcome =
    self.call_comparison(self.comparison_method(type_id, is_equality), left, right, NO_SPAN);
  if is_equality { self.coerce(outcome, BOOL) } else { self.ordering(outcome) }
}

/// Variants compare in the order of their declaration, and then by their fields in turn.
fn Checker.compare_operands(&mut self, walk: &Walk) -> ExprId {
  let owner = walk.path[walk.path.len() - 1];
  let count = self.variant_count(owner);
  let result = self.frame.body.result;
  var cases = Vec[(PatternId, ExprId)].new();
  for position in 0..count {
    let (ours, left) = self.bind_variant(owner, position as Int32, NO_SPAN);
    if left.is_empty() && count > 1 { continue; }
    let (theirs, right) = self.bind_variant(owner, position as Int32, NO_SPAN);
    var inner = [(theirs, self.compare_fields(walk, position as Int32, &left, &right))];
    if count > 1 { inner.push(self.compare_variants(walk)); }
    cases.push((ours, self.select(self.operand_of(walk, 1), &inner, result)));
  }
  if cases.len() < count { cases.push(self.compare_variants(walk)); }
  self.select(self.operand_of(walk, 0), &cases, result)
}

/// The arm for operands that have no fields in common.
fn Checker.compare_variants(&mut self, walk: &Walk) -> (PatternId, ExprId) {
  let (left, right) = (self.operand_of(walk, 0), self.operand_of(walk, 1));
  let otherwise = self.pattern(PatternKind.Wildcard, self.type_of(left), NO_SPAN);
  let is_equality = walk.what == Supplied.Equal;
  (otherwise, self.compare_parts(self.cast(left, INT), self.cast(right, INT), is_equality))
}

fn Checker.compare_fields(
  &mut self,
  walk: &Walk,
  variant: Int32,
  left: Slice[ExprId],
  right: Slice[ExprId],
) -> ExprId {
  let is_equality = walk.what == Supplied.Equal;
  let link = self.link_in(walk, variant);
  var steps = Vec[ExprId].new();
  for position in 0..left.len() {
    if link == Some(position) { continue; }
    steps.push(self.compare_parts(left[position], right[position], is_equality));
  }
  if link is Some(position) {
    steps.push(self.follow_links(walk, [left[position], right[position]]));
  }
  if steps.is_empty() { return self.integer(is_equality as Int, self.frame.body.result, NO_SPAN); }
  var outcome = steps.pop().unwrap();
  while steps.pop() is Some(first) {
    outcome = if is_equality {
      self.node(ExprKind.And(first, outcome), BOOL, NO_SPAN)
    } else {
      self.order_or_else(first, outcome)
    };
  }
  outcome
}

/// `first`, unless that is 0.
fn Checker.order_or_else(&mut self, first: ExprId, rest: ExprId) -> ExprId {
  var statements = Vec[ExprId].new();
  let order = self.temporary(first, &mut statements);
  let differs =
    self.binary(BinaryOperator.NotEqual, self.local(order, NO_SPAN), self.integer(0, INT, NO_SPAN));
  self.block(&statements, self.choice(differs, self.local(order, NO_SPAN), rest), NO_SPAN)
}
