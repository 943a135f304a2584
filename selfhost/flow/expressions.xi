// Turns expressions and assignments into statements.
//
// A value that needs a drop always passes through a temporary of its own, so that an operand is
// either bitwise or a whole temporary, and only `Take` ever has to choose between move and copy.
module selfhost.flow.expressions

use selfhost.check.typed.AssemblyId;
use selfhost.check.typed.BinaryOperator;
use selfhost.check.typed.ExprId;
use selfhost.check.typed.ExprKind;
use selfhost.flow.builder.Builder;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.NO_PLACE;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.Step;
use selfhost.flow.graph.Taking;
use selfhost.flow.paths;
use selfhost.flow.scopes.Duty;
use selfhost.flow.tables.is_table;
use selfhost.source.span.Span;
use selfhost.support.pool.Run;
use selfhost.types.shape.Ownership;
use selfhost.types.types.NEVER;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;
use selfhost.types.types.UNIT;

pub fn is_place(kind: &ExprKind) -> Bool {
  match *kind {
    ExprKind.Local(_) | ExprKind.Global(_) | ExprKind.Field(_, _) | ExprKind.Element(_, _)
    | ExprKind.Deref(_) | ExprKind.Unbox(_) | ExprKind.Unwrap(_, _, _) => true,
    _ => false,
  }
}

fn is_constant(kind: &ExprKind) -> Bool {
  match *kind {
    ExprKind.Unit | ExprKind.Integer(_) | ExprKind.WideInteger(_, _) | ExprKind.Float(_)
    | ExprKind.Text(_) | ExprKind.Zeroed | ExprKind.Function(_) | ExprKind.CFunction(_) => true,
    _ => false,
  }
}

pub fn has_value(type_id: TypeId) -> Bool { type_id != UNIT && type_id != NEVER }

/// Evaluates `expr` for its effects, and drops its value and its temporaries.
pub fn Builder.statement(&mut self, expr: ExprId) {
  let mark = self.cleanups.len();
  self.evaluate(NO_PLACE, expr);
  self.close(mark, self.span_of(expr));
}

/// The value of `expr`. It must be used, or pushed on the pending stack, at once.
pub fn Builder.value(&mut self, expr: ExprId) -> Operand {
  let node = &self.body.exprs[expr];
  if is_constant(&node.kind) { return Operand.Constant(expr); }
  let is_bitwise = self.is_bitwise(node.type_id);
  if is_bitwise && is_place(&node.kind) { return Operand.Place(self.place(expr)); }
  if !has_value(node.type_id) {
    self.evaluate(NO_PLACE, expr);
    return Operand.Place(NO_PLACE);
  }
  let temporary = self.temporary(node.type_id);
  self.evaluate(temporary, expr);
  if !is_bitwise { self.own(temporary); }
  Operand.Place(temporary)
}

pub fn Builder.push_value(&mut self, expr: ExprId) {
  let operand = self.value(expr);
  self.pending.push(operand);
}

fn Builder.values(&mut self, exprs: Run[ExprId]) -> Run[Operand] {
  let mark = self.pending.len();
  for expr in self.body.lists.slice(exprs) { self.push_value(expr); }
  self.read_parts_after_owners(mark);
  self.reborrow_views(mark);
  self.collect(mark)
}

/// A closure takes a copy, which may be a move only if nobody could tell.
fn Builder.captures(&mut self, exprs: Run[ExprId]) -> Run[Operand] {
  let mark = self.pending.len();
  for expr in self.body.lists.slice(exprs) {
    let node = &self.body.exprs[expr];
    if node.kind is ExprKind.Take(variable)
      && self.facts.shows_count[node.type_id]
      && self.program.types.shape(node.type_id).ownership != Ownership.Resource
    {
      let copy = self.temporary(node.type_id);
      self.duplicate(copy, self.place(variable), node.span);
      self.own(copy);
      self.pending.push(Operand.Place(copy));
    } else {
      self.push_value(expr);
    }
  }
  self.reborrow_views(mark);
  self.collect(mark)
}

fn Builder.elements(&mut self, exprs: Run[ExprId]) -> Run[Operand] {
  if !is_table(self.body, exprs) { return self.values(exprs); }
  let mark = self.pending.len();
  for expr in self.body.lists.slice(exprs) { self.pending.push(Operand.Constant(expr)); }
  self.collect(mark)
}

/// Takes the operands from `mark` on off the pending stack.
pub fn Builder.collect(&mut self, mark: Int) -> Run[Operand] {
  let run = self.graph.operands.add(self.pending.slice(mark, self.pending.len()));
  self.truncate(mark);
  run
}

/// Gives the value of `expr` to `target`, which holds nothing yet and which `expr` cannot see.
pub fn Builder.evaluate(&mut self, target: PlaceId, expr: ExprId) {
  let node = &self.body.exprs[expr];
  let span = node.span;
  if target == NO_PLACE && has_value(node.type_id) { return self.discard(expr); }
  if target != NO_PLACE && node.type_id == NEVER { return self.evaluate(NO_PLACE, expr); }
  match node.kind {
    ExprKind.Unit => {}
    ExprKind.Integer(_) | ExprKind.WideInteger(_, _) | ExprKind.Float(_) | ExprKind.Text(_)
    | ExprKind.Zeroed | ExprKind.Function(_) | ExprKind.CFunction(_) => {
      self.write(target, Action.Use(Operand.Constant(expr)), span);
    }
    ExprKind.Local(local) => {
      let silent = self.body.locals[local].copies_silently;
      self.take(target, self.place(expr), if silent { Taking.Silent } else { Taking.Named }, span);
    }
    ExprKind.Global(_) | ExprKind.Field(_, _) | ExprKind.Element(_, _) | ExprKind.Deref(_)
    | ExprKind.Unbox(_) | ExprKind.Unwrap(_, _, _) => {
      self.take(target, self.place(expr), Taking.Silent, span);
    }
    ExprKind.Take(place) => self.take(target, self.place(place), Taking.Silent, span),
    ExprKind.Clone(place) => self.duplicate(target, self.place(place), span),
    ExprKind.Borrow(place, mutable) => self.borrow(target, self.place(place), mutable, span),
    ExprKind.AddressOf(place) => {
      let source = self.place(place);
      self.note_borrow(source, true);
      self.perform(target, Action.AddressOf(source), span);
    }

    ExprKind.Construct(variant, fields) => {
      let is_closure = self.program.types.kind(node.type_id) is Type.Closure(_);
      let operands = if is_closure { self.captures(fields) } else { self.values(fields) };
      self.write(target, Action.Construct(variant, operands), span);
    }
    ExprKind.Array(elements) => self.write(target, Action.Array(self.elements(elements)), span),
    ExprKind.Repeat(element) => self.perform(target, Action.Repeat(self.value(element)), span),
    ExprKind.VecOf(maker, elements) => {
      self.perform(target, Action.VecOf(maker, self.elements(elements)), span);
    }
    ExprKind.ArraySlice(borrow) => self.write(target, Action.ArraySlice(self.value(borrow)), span),
    ExprKind.BoxClosure(closure) => {
      self.write(target, Action.BoxClosure(self.value(closure)), span);
    }
    ExprKind.Unsize(pointer, vtable) => {
      self.write(target, Action.Unsize(self.value(pointer), vtable), span);
    }

    ExprKind.Unary(operator, operand) => {
      self.write(target, Action.Unary(operator, self.value(operand)), span);
    }
    ExprKind.Binary(operator, left, right) => {
      self.push_value(left);
      let second = self.value(right);
      let first = self.pop();
      if self.region.is_some() { self.settle(); }
      self.write(target, Action.Binary(operator, first, second), span);
    }
    ExprKind.Convert(operand) => self.write(target, Action.Convert(self.inspect(operand)), span),
    ExprKind.ConvertChecked(operand) => {
      self.write(target, Action.ConvertChecked(self.value(operand)), span);
    }
    ExprKind.And(_, _) | ExprKind.Or(_, _) | ExprKind.Is(_, _) => self.truth(target, expr),

    ExprKind.Call(_, _) | ExprKind.MethodCall(_, _) | ExprKind.CallValue(_, _)
    | ExprKind.CallDyn(_, _) | ExprKind.CallC(_, _) | ExprKind.Intrinsic(_, _) => {
      self.call(target, expr);
    }

    ExprKind.Block(statements, value) => self.scope(target, statements, value, span),
    ExprKind.If(_, _, _) => self.choose(target, expr),
    ExprKind.Match(subject, arms) => self.match_arms(target, subject, arms, span),
    ExprKind.While(condition, body, step) => self.repeat(target, expr, Some(condition), body, step),
    ExprKind.Loop(body, step) => self.repeat(target, expr, None, body, step),
    ExprKind.Labelled(body) => self.labelled(target, expr, body),
    ExprKind.Break(node, value) => {
      let found = self.target_of(node);
      self.leave_with(found.end, found.value, value, span);
    }
    ExprKind.Continue(node) => self.exit(self.target_of(node).next, NO_PLACE, span),
    ExprKind.Return(value) => self.leave_with(self.return_block, self.result_place(), value, span),
    ExprKind.Region(region) => self.confine(target, region, span),

    ExprKind.Let(pattern, value) => self.declare_pattern(pattern, value, span),
    ExprKind.Declare(local) => {
      let mark = self.cleanups.len();
      let root = self.variable(local);
      self.needs.assignments = true;
      self.emit(root, Action.Declare, span);
      self.own(root);
      self.loosen(mark);
    }
    ExprKind.Assign(place, value) => self.assign(place, value, span),
    ExprKind.Update(operator, place, value) => self.update(operator, place, value, span),
    ExprKind.Defer(action) => {
      if self.first_defer.is_none() { self.first_defer = Some(self.cleanups.len()); }
      self.schedule(Duty.Defer(action));
    }
    ExprKind.Assembly(assembly) => self.assembly(assembly, span),
  }
  if node.type_id == NEVER { self.finish(NO_PLACE, Action.Unreachable, span); }
}

/// Evaluates a value that nothing wants. A place is not moved, but a read through it may fault.
fn Builder.discard(&mut self, expr: ExprId) {
  let operand = self.inspect(expr);
  if self.is_bitwise(self.type_of(expr)) { self.fix(operand); }
}

/// An operand for looking at `expr`, which leaves a place its value.
fn Builder.inspect(&mut self, expr: ExprId) -> Operand {
  if is_place(&self.body.exprs[expr].kind) {
    Operand.Place(self.place(expr))
  } else {
    self.value(expr)
  }
}

pub fn Builder.take(&mut self, target: PlaceId, source: PlaceId, taking: Taking, span: Span) {
  if self.is_bitwise(self.graph.type_of(source)) {
    self.write(target, Action.Use(Operand.Place(source)), span);
  } else {
    self.needs.owners = true;
    self.perform(target, Action.Take(source, taking), span);
  }
}

fn Builder.duplicate(&mut self, target: PlaceId, source: PlaceId, span: Span) {
  if self.is_bitwise(self.graph.type_of(source)) {
    self.write(target, Action.Use(Operand.Place(source)), span);
  } else {
    self.perform(target, Action.Clone(source), span);
  }
}

pub fn Builder.borrow(&mut self, target: PlaceId, source: PlaceId, mutable: Bool, span: Span) {
  if mutable { self.settle(); }
  self.note_borrow(source, mutable);
  self.write(target, Action.Borrow(source, mutable), span);
}

/// The value of a condition.
fn Builder.truth(&mut self, target: PlaceId, condition: ExprId) {
  let span = self.span_of(condition);
  let mark = self.cleanups.len();
  let holds = self.new_block();
  let fails = self.new_block();
  let end = self.new_block();
  self.condition(condition, holds, fails);
  self.begin(holds);
  self.write(target, Action.Use(Operand.Flag(true)), span);
  self.jump(end, span);
  self.begin(fails);
  self.write(target, Action.Use(Operand.Flag(false)), span);
  self.continue_in(end, span);
  self.loosen(mark);
  self.close(mark, span);
}

/// Evaluates the indices in `place`, then `value`, and only then finds the place.
fn Builder.operands_of_store(&mut self, place: ExprId, value: ExprId) -> (PlaceId, Operand) {
  let mark = self.pending.len();
  self.settle();
  self.prepare(place);
  self.push_value(value);
  var cursor = mark;
  let target = self.complete(place, &mut cursor);
  let operand = self.pending[cursor];
  self.truncate(mark);
  (target, operand)
}

fn Builder.assign(&mut self, place: ExprId, value: ExprId, span: Span) {
  if self.body.exprs[place].kind is ExprKind.Local(_)
    && self.body.exprs[value].kind is ExprKind.Binary(_, _, _)
  {
    self.settle();
    return self.evaluate(self.place(place), value);
  }
  let (target, operand) = self.operands_of_store(place, value);
  let part = self.graph.places[target];
  if self.is_view(part.type_id) { self.needs.views = true; }
  if self.is_bitwise(part.type_id) || self.graph.is_raw(&self.program.types, target) {
    self.write(target, Action.Use(operand), span);
  } elif part.is_indirect || self.graph.is_global(target) || self.outlasts_a_fault(target) {
    // Others can see this place, so it holds a whole value even while the old one is dropped.
    self.needs.owners = true;
    self.span = span;
    let old = self.copy(target);
    self.write(target, Action.Use(operand), span);
    self.emit(old, Action.Drop, span);
  } else {
    self.emit(target, Action.Drop, span);
    self.write(target, Action.Use(operand), span);
  }
}

/// True for a part that is never owned by itself, and so must be whole after a fault in its drop.
fn Builder.outlasts_a_fault(&self, place: PlaceId) -> Bool {
  if self.region.is_none() { return false; }
  var part = self.graph.places[place];
  while part.depth > 0 {
    let whole = self.graph.places[part.parent];
    if part.step is Step.Element(_)
      || (part.step is Step.Field(_, _) && self.program.own_drop(whole.type_id).is_some())
    {
      return true;
    }
    part = whole;
  }
  false
}

fn Builder.update(&mut self, operator: BinaryOperator, place: ExprId, value: ExprId, span: Span) {
  let (target, operand) = self.operands_of_store(place, value);
  self.write(target, Action.Binary(operator, Operand.Place(target), operand), span);
}

fn Builder.assembly(&mut self, id: AssemblyId, span: Span) {
  let assembly = &self.body.assemblies[id];
  let mark = self.pending.len();
  var outputs = Vec[PlaceId].new();
  for output in assembly.outputs {
    outputs.push(self.place(output.value));
    self.pending.push(Operand.Place(NO_PLACE));
  }
  for input in assembly.inputs { self.push_value(input.value); }
  self.settle();
  for position in 0..outputs.len() {
    self.note_change(outputs[position]);
    self.pending[mark + position] = Operand.Place(outputs[position]);
  }
  self.emit(NO_PLACE, Action.Assembly(id, self.collect(mark)), span);
}
