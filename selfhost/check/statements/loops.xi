// Loops. Every `for` becomes a `While` or a `Loop`:
//
//   for x in a..b      var i = a; while i < b, stepping i += 1 { let x = i; … }
//   for x in vector    the same over 0..vector.len(), with x bound to vector[i] in place
//   for x in iterator  while iterator.next() is Some(x) { … }
module selfhost.check.statements.loops

use selfhost.check.expressions.mutation.Change;
use selfhost.check.statements.patterns.Binder;
use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;
use selfhost.syntax.tree.LoopKind;
use selfhost.types.shape.Ownership;

/// What every form of `for` has.
type Visit = {
  repetition: syntax.Loop;
  pattern: syntax.PatternId;
  node: ExprId;
  source: ExprId;
  span: Span;
}

/// What the loop's pattern is matched against, of each thing that an iterator gives.
enum Reach { Item, Referent, MapValue }

pub fn Checker.check_loop(&mut self, repetition: syntax.Loop, span: Span) -> ExprId {
  let node = self.node(ExprKind.Unit, UNIT, span);
  let mark = self.scope.len();
  let whole = match repetition.kind {
    LoopKind.For(pattern, source) =>
      self.check_for_loop(Visit{ repetition, pattern, node, source: NOTHING, span }, source),
    LoopKind.While(condition, invariants)
      if !(invariants.is_empty() && self.tree.exprs[condition].kind is Syntax.Boolean(true)) => {
      let tests = self.test_clauses(invariants, syntax.ClauseKind.Invariant);
      var test = self.check_condition(condition);
      if !tests.is_empty() && self.keeps_contracts() {
        test = self.node(
          ExprKind.And(self.block(&tests, self.boolean(true, span), span), test),
          BOOL,
          span,
        );
      }
      self.rewrite(node, ExprKind.While(test, self.loop_body(repetition, node).0, NOTHING), UNIT)
    }
    _ => {
      let (body, is_left) = self.loop_body(repetition, node);
      self.rewrite(node, ExprKind.Loop(body, NOTHING), if is_left { UNIT } else { NEVER })
    }
  };
  self.close_scope(mark);
  whole
}

/// The body, and whether a `break` leaves it.
fn Checker.loop_body(&mut self, repetition: syntax.Loop, node: ExprId) -> (ExprId, Bool) {
  self.frame.loops.push(LoopScope{ label: repetition.label, node, is_left: false });
  let body = self.check_for_effect(repetition.body);
  (body, self.frame.loops.pop().unwrap().is_left)
}

pub fn Checker.check_jump(&mut self, label: Option[Name], is_break: Bool, span: Span) -> ExprId {
  for back in 1..=self.frame.loops.len() {
    let position = self.frame.loops.len() - back;
    let target = self.frame.loops[position];
    if label.is_some() && target.label != label { continue; }
    if !is_break { return self.node(ExprKind.Continue(target.node), NEVER, span); }
    self.frame.loops[position].is_left = true;
    return self.node(ExprKind.Break(target.node, NOTHING), NEVER, span);
  }
  match label {
    Some(name) => self.fail(span, "no loop around this has the label " + self.quote(name)),
    None =>
      self.fail(span, (if is_break { "`break`" } else { "`continue`" }) + " is not inside a loop"),
  }
}

fn Checker.check_for_loop(&mut self, visit: Visit, source: SyntaxId) -> ExprId {
  let value = match self.tree.exprs[source].kind {
    Syntax.Range(start, end, is_inclusive) =>
      return self.count_through(visit, start, end, is_inclusive),
    Syntax.Call(callee, bounds) if bounds.len() == 2 && self.names_library_range(callee) => {
      let (start, end) = (self.tree.expr_lists.at(bounds, 0), self.tree.expr_lists.at(bounds, 1));
      return self.count_through(visit, start, end, false);
    }
    Syntax.Array(elements) => self.literal_to_visit(elements, self.written_span(source)),
    _ => self.check(source, Wanted.Anything),
  };
  let is_mutable = self.kind_of(value) is ExprKind.Borrow(_, true)
    || self.attempt.reconsidered.contains(&visit.span.start.offset);
  visit.source = value;
  if self.unchanged_map(value, visit.repetition.body) is Some(map) {
    let entries =
      self.call_library(map, self.words.elements, Slice[ExprId].empty(), self.span_of(value));
    return self.iterate(visit, entries, Reach.MapValue);
  }
  var place = value;
  loop {
    let type_id = self.known_type_of(place);
    if self.element_of(type_id) is Some(element) {
      let is_spent =
        !self.is_place(place) && self.argument_of(type_id, self.known.vector).is_some();
      if is_spent && self.is_worth_moving(element) { return self.drain(visit, place); }
      return self.index_through(visit, place, is_mutable);
    }
    let elements = if is_mutable { self.names.intern("elements_mut") } else { self.words.elements };
    if self.own_method(type_id, elements, true) is Some(method)
      && self.functions[method].origin == Origin.Library
    {
      return self.iterate(
        visit,
        self.call_on(method, place, Slice[ExprId].empty(), self.span_of(value)),
        if is_mutable { Reach.Item } else { Reach.Referent },
      );
    }
    if self.declared_method(type_id, self.words.next).is_some() {
      // A `dyn` has no size to be copied by, so it is advanced where it is.
      if self.form(type_id) is Type.Dyn(_, _) {
        return self.iterate(visit, self.borrow_for(place, true, Change.Silent), Reach.Item);
      }
      let is_borrowed = self.form(self.type_of(value)) is Type.Borrow(_, true) && place != value;
      return self.iterate(
        visit,
        if is_borrowed { self.borrow_for(place, true, Change.Borrow) } else { self.take(place) },
        Reach.Item,
      );
    }
    match self.see_through(place) {
      Some(inner) => place = inner,
      None => {
        self.fail_on(
          type_id,
          self.span_of(value),
          "`for` cannot visit " + self.quote_type(self.type_of(value)) + if type_id.is_integer() {
            "; to count, write `0..n`"
          } else {
            ""
          },
        );
        return self.visit_item(visit, self.damaged(visit.span));
      }
    }
  }
}

/// A literal needs no heap, unless its elements are to be moved out one by one.
fn Checker.literal_to_visit(&mut self, elements: Run[SyntaxId], span: Span) -> ExprId {
  let literal = self.check_array(elements, Wanted.Anything, true, span);
  if self.kind_of(literal) is ExprKind.Array(nodes)
    && self.element_of(self.type_of(literal)) is Some(element)
    && self.is_worth_moving(element)
  {
    return self.vector_of(element, &self.frame.body.lists.slice(nodes).to_vec(), span);
  }
  literal
}

fn Checker.names_library_range(&mut self, callee: SyntaxId) -> Bool {
  if self.tree.exprs[callee].kind is Syntax.Name(name)
    && self.names.text(name) == "range"
    && self.find_binding(name).is_none()
  {
    return match self.lookup(name).first() {
      None => true,
      Some(item) =>
        item is Item.Function(function) && self.functions[function].origin == Origin.Library,
    };
  }
  false
}

/// The loop's body, with its pattern bound to `item`. A changed variable is a copy of the item.
fn Checker.visit_item(&mut self, visit: Visit, item: ExprId) -> ExprId {
  let type_id = self.type_of(item);
  var binder = Binder{ keeps_borrows: true, ..Binder.new(LocalKind.Binding) };
  let pattern = self.check_irrefutable(visit.pattern, type_id, &mut binder);
  let first = self.frame.body.exprs.len();
  let body = self.loop_body(visit.repetition, visit.node).0;
  for (_, local) in binder.bound {
    if self.frame.body.locals[local].is_changed
      && visit.source != NOTHING
      && self.origin() == Origin.User
    {
      self.check_changed_item(local, visit.source, first, visit.span);
    }
  }
  var is_copied = !self.is_place(item) || self.frame.body.exprs[item].kind is ExprKind.Local(_);
  for (_, local) in binder.bound {
    is_copied = is_copied || self.frame.body.locals[local].is_changed;
  }
  if !is_copied { return self.select(item, [(pattern, body)], UNIT); }
  for (_, local) in binder.bound { self.frame.body.locals[local].kind = LocalKind.Var; }
  self.block(
    [self.node(ExprKind.Let(pattern, item), UNIT, self.span_of(item)), body],
    NOTHING,
    visit.span,
  )
}

fn Checker.count_through(
  &mut self,
  visit: Visit,
  start: SyntaxId,
  end: SyntaxId,
  mut is_inclusive: Bool,
) -> ExprId {
  let (low, high) = self.check_operands(start, end, Wanted.Anything);
  self.unify(self.type_of(low), self.type_of(high));
  var type_id = self.known_type_of(low);
  let other = self.known_type_of(high);
  if type_id.is_integer() && other.is_integer() && other.bits() > type_id.bits() {
    type_id = other;
  }
  if !type_id.is_integer() && type_id != CHAR {
    self.fail_on(
      type_id,
      self.span_of(low),
      "a range counts integers, not " + self.quote_type(type_id),
    );
    return self.visit_item(visit, self.damaged(visit.span));
  }
  // Characters are counted by their codes.
  let counted = if type_id == CHAR { UINT32 } else { type_id };
  var statements = Vec[ExprId].new();
  let counter = self.temporary(self.cast(self.coerce(low, type_id), counted), &mut statements);
  var bound = self.cast(self.coerce(high, type_id), counted);
  // A loop with its only test at the top is easier to unroll.
  if is_inclusive && self.successor(bound) is Some(beyond) {
    bound = beyond;
    is_inclusive = false;
  }
  let limit = self.temporary(bound, &mut statements);
  let item = self.cast(self.take(self.local(counter, self.span_of(low))), type_id);
  statements.push(self.counting_loop(
    visit,
    counter,
    limit,
    is_inclusive,
    self.visit_item(visit, item),
  ));
  self.block(&statements, NOTHING, visit.span)
}

/// The constant after `node`, if that is one and is well within its type.
fn Checker.successor(&mut self, node: ExprId) -> Option[ExprId] {
  let type_id = self.type_of(node);
  match self.kind_of(node) {
    ExprKind.Integer(value) if value >= 0 && value < 1 << type_id.bits().min(64) - 2 =>
      Some(self.integer(value + 1, type_id, self.span_of(node))),
    _ => None,
  }
}

fn Checker.counting_loop(
  &mut self,
  visit: Visit,
  counter: LocalId,
  limit: LocalId,
  is_inclusive: Bool,
  body: ExprId,
) -> ExprId {
  let span = Span{ start: visit.span.start, end: visit.span.start.forward(3) };
  self.frame.body.locals[counter].is_changed = true;
  let one = self.integer(1, self.frame.body.locals[counter].type_id, span);
  let step =
    self.node(ExprKind.Update(BinaryOperator.Add, self.local(counter, span), one), UNIT, span);
  let operator = if is_inclusive { BinaryOperator.LessEqual } else { BinaryOperator.Less };
  let has_more = self.binary(operator, self.local(counter, span), self.local(limit, span));
  if !is_inclusive { return self.rewrite(visit.node, ExprKind.While(has_more, body, step), UNIT); }
  // The last value may be the largest of its type, so the counter must not step past it.
  let is_last =
    self.binary(BinaryOperator.GreaterEqual, self.local(counter, span), self.local(limit, span));
  let advance =
    self.choice(is_last, self.node(ExprKind.Break(visit.node, NOTHING), NEVER, span), step);
  self.choice(has_more, self.rewrite(visit.node, ExprKind.Loop(body, advance), UNIT), NOTHING)
}

/// Binds `value` for as long as `body` runs. Unlike a `let`, this keeps its temporaries alive too.
fn Checker.holding(&mut self, value: ExprId, holder: LocalId, body: ExprId) -> ExprId {
  let pattern = self.pattern(PatternKind.Bind(holder), self.type_of(value), self.span_of(value));
  self.select(value, [(pattern, body)], UNIT)
}

fn Checker.holder(&mut self, value: ExprId) -> LocalId {
  self.new_local(self.words.blank, self.type_of(value), LocalKind.Binding, self.span_of(value))
}

fn Checker.index_through(&mut self, visit: Visit, place: ExprId, is_mutable: Bool) -> ExprId {
  let span = self.span_of(place);
  let is_slice = self.argument_of(self.type_of(place), self.known.slice).is_some();
  let held = if is_slice && !is_mutable {
    self.take(place)
  } else {
    self.borrow_for(place, is_mutable, Change.Silent)
  };
  let holder = self.holder(held);
  let length = match self.form(self.type_of(place)) {
    Type.Array(_, count) => match self.form(self.require(count)) {
      Type.Constant(value) => self.integer(value, INT, span),
      _ => self.damaged(span),
    },
    _ => self.call_library(
      self.peel(self.local(holder, span)),
      self.words.len,
      Slice[ExprId].empty(),
      span,
    ),
  };
  var statements = Vec[ExprId].new();
  let counter = self.temporary(self.integer(0, INT, span), &mut statements);
  let limit = self.temporary(length, &mut statements);
  var item = self.element(self.peel(self.local(holder, span)), self.local(counter, span), span);
  if is_mutable { item = self.borrow_for(item, true, Change.Silent); }
  statements.push(self.counting_loop(visit, counter, limit, false, self.visit_item(visit, item)));
  self.holding(held, holder, self.block(&statements, NOTHING, visit.span))
}

fn Checker.is_worth_moving(&mut self, element: TypeId) -> Bool {
  self.known_shape(element) is Some(shape) && shape.ownership != Ownership.Plain
}

/// Moves each element out of a `Vec` that nobody else can see.
fn Checker.drain(&mut self, visit: Visit, vector: ExprId) -> ExprId {
  let span = self.span_of(vector);
  var statements = Vec[ExprId].new();
  let owner = self.temporary(vector, &mut statements);
  let reverse = Identifier{ name: self.names.intern("reverse"), span };
  statements.push(self.call_method(
    self.local(owner, span),
    reverse,
    Slice[Argument].empty(),
    Wanted.Anything,
    span,
  ));
  let pop = self.library_method(self.type_of(vector), self.names.intern("pop"));
  statements.push(self.while_some(
    visit,
    self.call_on(pop, self.local(owner, span), Slice[ExprId].empty(), span),
    Reach.Item,
  ));
  self.block(&statements, NOTHING, visit.span)
}

fn Checker.iterate(&mut self, visit: Visit, iterator: ExprId, reach: Reach) -> ExprId {
  let span = self.span_of(iterator);
  let holder = self.holder(iterator);
  let name = Identifier{ name: self.words.next, span };
  let next = self.call_method(
    self.local(holder, span),
    name,
    Slice[Argument].empty(),
    Wanted.Anything,
    span,
  );
  self.holding(iterator, holder, self.while_some(visit, next, reach))
}

fn Checker.while_some(&mut self, visit: Visit, next: ExprId, reach: Reach) -> ExprId {
  let span = self.span_of(next);
  let type_id = self.known_type_of(next);
  if self.argument_of(type_id, self.known.option).is_none() {
    self.fail_on(type_id, span, "`next` must return an `Option`, not " + self.quote_type(type_id));
    return self.visit_item(visit, self.damaged(span));
  }
  let (pattern, payloads) = self.bind_variant(type_id, SOME, span);
  let item = match reach {
    Reach.MapValue => self.find_field(payloads[0], self.names.intern("_1"), span).unwrap(),
    Reach.Referent if self.form(self.type_of(payloads[0])) is Type.Borrow(_, _) =>
      self.dereference(payloads[0]),
    _ => self.take(payloads[0]),
  };
  let has_more = self.node(ExprKind.Is(next, pattern), BOOL, span);
  self.rewrite(visit.node, ExprKind.While(has_more, self.visit_item(visit, item), NOTHING), UNIT)
}
