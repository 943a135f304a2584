// Places and calls, which are both evaluated in two passes so that borrows start late.
//
// `prepare` evaluates, left to right, all that is needed by value: indices, arguments, and bases
// that are no places. `complete` then walks the same nodes, uses up those operands in order, and
// makes the borrows. So `grid[row()].push(grid.len())` is
//
//   t1 = row();  t2 = len(&grid);  t3 = index_mut(&mut grid, t1);  push(t3, t2)
module selfhost.flow.calls

use selfhost.check.typed.ExprId;
use selfhost.check.typed.ExprKind;
use selfhost.check.typed.GlobalId;
use selfhost.check.typed.LocalId;
use selfhost.check.typed.NOTHING;
use selfhost.flow.builder.Builder;
use selfhost.flow.expressions.is_place;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.NO_PLACE;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.Step;
use selfhost.flow.graph.Taking;
use selfhost.flow.paths.Pointer;
use selfhost.support.pool.Run;
use selfhost.types.shape.Ownership;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;
use xiom.mem;

/// In bytes. A larger operand is read where it lies.
const LARGEST_PART: Int = 64;

/// The place that `expr` names, or a temporary with its value.
pub fn Builder.place(&mut self, expr: ExprId) -> PlaceId {
  if self.body.exprs[expr].kind is ExprKind.Local(local) { return self.local(local, expr); }
  let mark = self.pending.len();
  var cursor = mark;
  self.prepare(expr);
  let place = self.complete(expr, &mut cursor);
  self.truncate(mark);
  place
}

fn Builder.local(&mut self, local: LocalId, expr: ExprId) -> PlaceId {
  let meaning = self.meanings[local];
  self.span = self.span_of(expr);
  if meaning.watch != NO_PLACE { self.emit(meaning.watch, Action.Touch, self.span); }
  meaning.place
}

fn Builder.global(&mut self, global: GlobalId) -> PlaceId {
  if self.graph.root_of(global) == NO_PLACE {
    let root = self.root(Step.Global(global), self.program.globals[global].type_id);
    self.graph.places[root].varies = true;
    self.graph.globals.resize(self.program.globals.len(), NO_PLACE);
    self.graph.globals[global.index] = root;
  }
  self.graph.root_of(global)
}

fn Builder.materialise(&mut self, expr: ExprId) -> PlaceId {
  let temporary = self.temporary(self.type_of(expr));
  self.evaluate(temporary, expr);
  self.own(temporary);
  temporary
}

pub fn Builder.prepare(&mut self, place: ExprId) {
  match self.body.exprs[place].kind {
    ExprKind.Local(_) | ExprKind.Global(_) => {}
    ExprKind.Field(base, _) | ExprKind.Unbox(base) | ExprKind.Unwrap(base, _, _) => {
      self.prepare(base);
    }
    ExprKind.Element(array, index) => {
      self.prepare(array);
      self.push_value(index);
    }
    ExprKind.Deref(pointer) => self.prepare_argument(pointer),
    _ if self.is_late(place) => self.prepare_argument(place),
    _ => self.pending.push(Operand.Place(self.materialise(place))),
  }
}

pub fn Builder.complete(&mut self, place: ExprId, cursor: &mut Int) -> PlaceId {
  let node = &self.body.exprs[place];
  let found = match node.kind {
    ExprKind.Local(local) => self.local(local, place),
    ExprKind.Global(global) => self.global(global),
    ExprKind.Field(base, field) => {
      let whole = self.complete(base, cursor);
      self.graph.add_part(whole, Step.Field(0, field), node.type_id)
    }
    ExprKind.Unbox(owner) => {
      let whole = self.complete(owner, cursor);
      self.graph.add_part(whole, Step.Unbox, node.type_id)
    }
    ExprKind.Unwrap(base, variant, failure) => {
      let whole = self.complete(base, cursor);
      self.expect_variant(whole, variant, failure);
      self.graph.add_part(whole, Step.Field(variant, 0), node.type_id)
    }
    ExprKind.Element(array, _) => {
      let whole = self.complete(array, cursor);
      let index = self.fix(self.next_prepared(cursor));
      self.emit(whole, Action.CheckIndex(index), node.span);
      self.graph.add_part(whole, Step.Element(index), node.type_id)
    }
    ExprKind.Deref(pointer) => {
      let address = self.held(self.complete_argument(pointer, cursor), pointer);
      self.graph.add_part(address, Step.Deref, node.type_id)
    }
    _ if self.is_late(place) => {
      var view = self.held(self.complete_argument(place, cursor), place);
      if !self.graph.is_temporary(view) { view = self.copy(view); }
      self.own(view);
      view
    }
    _ => self.held(self.next_prepared(cursor), place),
  };
  self.span = node.span;
  found
}

/// A place that holds `operand`, the value of `expr`.
fn Builder.held(&mut self, operand: Operand, expr: ExprId) -> PlaceId {
  if operand is Operand.Place(place) && place != NO_PLACE { return place; }
  let temporary = self.temporary(self.type_of(expr));
  self.write(temporary, Action.Use(operand), self.span_of(expr));
  temporary
}

fn Builder.next_prepared(&mut self, cursor: &mut Int) -> Operand {
  let operand = self.pending[*cursor];
  self.pending[*cursor] = Operand.Place(NO_PLACE);
  *cursor += 1;
  operand
}

fn Builder.expect_variant(&mut self, subject: PlaceId, variant: Int32, failure: ExprId) {
  let span = self.span_of(failure);
  let fails = self.new_block();
  let passes = self.new_block();
  self.select(subject, variant, variant, passes, fails, span);
  self.begin(fails);
  self.statement(failure);
  self.finish(NO_PLACE, Action.Unreachable, span);
  self.begin(passes);
}

/// True for a borrow or a `Slice`, which is passed on as late as a new borrow starts.
fn Builder.is_reference(&self, type_id: TypeId) -> Bool {
  match self.program.types.kind(type_id) {
    Type.Borrow(_, _) => true,
    Type.Data(data, _) => data == self.program.known.slice,
    _ => false,
  }
}

/// True if `expr` only finds and borrows a place, so that it can wait for the second pass.
fn Builder.is_late(&self, expr: ExprId) -> Bool {
  let node = &self.body.exprs[expr];
  match node.kind {
    ExprKind.Borrow(_, _) | ExprKind.ArraySlice(_) => true,
    ExprKind.MethodCall(instance, _) => self.facts.is_projection(instance),
    ExprKind.Unsize(_, _) => self.is_reference(node.type_id),
    ExprKind.Take(place) =>
      is_place(&self.body.exprs[place].kind) && self.is_reference(node.type_id),
    _ => is_place(&node.kind) && self.is_reference(node.type_id),
  }
}

fn Builder.prepare_argument(&mut self, expr: ExprId) {
  if !self.is_late(expr) { return self.push_value(expr); }
  match self.body.exprs[expr].kind {
    ExprKind.Borrow(place, _) | ExprKind.Take(place) => self.prepare(place),
    ExprKind.ArraySlice(inner) | ExprKind.Unsize(inner, _) => self.prepare_argument(inner),
    ExprKind.MethodCall(_, arguments) => {
      for argument in self.body.lists.slice(arguments) { self.prepare_argument(argument); }
    }
    _ => self.prepare(expr),
  }
}

/// The place that a late argument only passes on, as `&mut *r` does `r`; otherwise the argument.
fn Builder.passed_on(&self, expr: ExprId) -> ExprId {
  let node = &self.body.exprs[expr];
  if node.kind is ExprKind.Take(taken) && is_place(&self.body.exprs[taken].kind) { return taken; }
  if node.kind is ExprKind.Borrow(place, _)
    && self.body.exprs[place].kind is ExprKind.Deref(pointer)
    && self.body.exprs[pointer].kind is ExprKind.Local(_)
    && self.type_of(pointer) == node.type_id
    && self.facts.slots[node.type_id].count == 1
  {
    return pointer;
  }
  expr
}

fn Builder.complete_argument(&mut self, expr: ExprId, cursor: &mut Int) -> Operand {
  if !self.is_late(expr) { return self.next_prepared(cursor); }
  if expr == self.bequest { return self.bequeath(expr, cursor); }
  let passed = self.passed_on(expr);
  let node = &self.body.exprs[passed];
  if is_place(&node.kind) { return Operand.Place(self.complete(passed, cursor)); }
  let target = self.temporary(node.type_id);
  match node.kind {
    ExprKind.Borrow(place, mutable) => {
      self.borrow(target, self.complete(place, cursor), mutable, node.span);
    }
    ExprKind.ArraySlice(borrow) => {
      self.write(target, Action.ArraySlice(self.complete_argument(borrow, cursor)), node.span);
    }
    ExprKind.Unsize(borrow, vtable) => {
      self.write(target, Action.Unsize(self.complete_argument(borrow, cursor), vtable), node.span);
    }
    ExprKind.MethodCall(instance, arguments) => {
      let operands = self.complete_arguments(arguments, cursor, false);
      self.perform(target, Action.Call(instance, operands), node.span);
    }
    _ => unreachable(),
  }
  Operand.Place(target)
}

/// Takes the value just when `borrow` would have started.
fn Builder.bequeath(&mut self, borrow: ExprId, cursor: &mut Int) -> Operand {
  let node = &self.body.exprs[borrow];
  let place = if node.kind is ExprKind.Borrow(place, _) { place } else { unreachable() };
  let value = self.temporary(self.type_of(place));
  self.take(value, self.complete(place, cursor), Taking.Bequest(borrow), node.span);
  self.own(value);
  Operand.Place(value)
}

/// A call of `named`, or of its heir if an argument is a bequest.
fn Builder.call_directly(
  &mut self,
  named: InstanceId,
  list: Run[ExprId],
  reads_first: Bool,
) -> Action {
  let outer = mem.replace(&mut self.bequest, NOTHING);
  var instance = named;
  if !self.forms.bequests.is_empty()
    && self.program.heirs.get(&named) is Some(heir)
    && self.forms.bequests.contains(&self.body.lists.at(list, heir.position))
  {
    instance = heir.instance;
    self.bequest = self.body.lists.at(list, heir.position);
  }
  let operands = self.arguments(list, self.facts.is_simple(instance), reads_first);
  self.bequest = outer;
  Action.Call(instance, operands)
}

/// With `is_simple`, a lone view among the arguments ends with the call, and needs no reborrow.
fn Builder.complete_arguments(
  &mut self,
  arguments: Run[ExprId],
  cursor: &mut Int,
  is_simple: Bool,
) -> Run[Operand] {
  let mark = self.pending.len();
  let list = self.body.lists.slice(arguments);
  var views = 0;
  var may_write = self.facts.has_variables;
  for argument in list {
    views += self.views_in(argument);
    let slots = &self.facts.slots[self.type_of(argument)];
    may_write = may_write || (slots.exclusive() | slots.functions) & ~slots.sealed != 0;
    if self.is_mutable_borrow(argument) { self.settle(); }
  }
  if list.len() > 1 && self.is_mutable_borrow(list[0]) && views > self.views_in(list[0]) {
    // The receiver comes last, so that the other borrows may be found by way of it.
    var receiver = *cursor;
    *cursor += self.count_prepared(list[0], true);
    self.pending.push(Operand.Place(NO_PLACE));
    for argument in list.slice(1, list.len()) {
      self.pending.push(self.complete_argument(argument, cursor));
    }
    self.settle();
    self.pending[mark] = self.complete_argument(list[0], &mut receiver);
  } else {
    for argument in list { self.pending.push(self.complete_argument(argument, cursor)); }
  }
  if may_write { self.read_indirect_values(mark); }
  self.read_parts_after_owners(mark);
  if views > 1 || !is_simple {
    if views > 0 { self.needs.views = true; }
    self.reborrow_views(mark);
  }
  self.collect(mark)
}

/// Reads now each pending value that lies behind a borrow, which may then end before the call.
fn Builder.read_indirect_values(&mut self, mark: Int) {
  for index in mark..self.pending.len() {
    if self.pending[index] is Operand.Place(place)
      && self.graph.places[place].is_indirect
      && !self.graph.is_parameter(self.graph.root(place))
      && !self.is_view(self.graph.type_of(place))
    {
      self.pending[index] = Operand.Place(self.copy(place));
    }
  }
}

/// Reads now each small part that follows an owning operand, so that `late_takes` can put that
/// operand's move after it: `add(list, list.first)`.
pub fn Builder.read_parts_after_owners(&mut self, mark: Int) {
  var follows_owner = false;
  for index in mark..self.pending.len() {
    if self.pending[index] is Operand.Place(place) {
      let part = self.graph.places[place];
      if part.depth == 0 && part.type_id.is_number() { continue; }
      let shape = self.program.types.shape(part.type_id);
      if shape.ownership == Ownership.Owning {
        follows_owner = true;
      } elif follows_owner && part.depth > 0 && !shape.is_view && shape.size <= LARGEST_PART {
        self.pending[index] = Operand.Place(self.copy(place));
      }
    }
  }
}

fn Builder.is_mutable_borrow(&self, expr: ExprId) -> Bool {
  self.program.types.kind(self.type_of(expr)) is Type.Borrow(_, true)
}

/// How many operands the first pass leaves for an argument, or for a place.
fn Builder.count_prepared(&self, expr: ExprId, is_argument: Bool) -> Int {
  if is_argument && !self.is_late(expr) { return 1; }
  match self.body.exprs[expr].kind {
    ExprKind.Local(_) | ExprKind.Global(_) => 0,
    ExprKind.Field(base, _) | ExprKind.Unbox(base) | ExprKind.Unwrap(base, _, _) => {
      self.count_prepared(base, false)
    }
    ExprKind.Element(array, _) => self.count_prepared(array, false) + 1,
    ExprKind.Deref(pointer) => self.count_prepared(pointer, true),
    _ if !self.is_late(expr) => 1,
    ExprKind.Borrow(place, _) | ExprKind.Take(place) => self.count_prepared(place, false),
    ExprKind.ArraySlice(inner) | ExprKind.Unsize(inner, _) => self.count_prepared(inner, true),
    ExprKind.MethodCall(_, arguments) => {
      var count = 0;
      for argument in self.body.lists.slice(arguments) {
        count += self.count_prepared(argument, true);
      }
      count
    }
    _ => unreachable(),
  }
}

/// How many views an argument counts for. One alone is simple if it is a local's plain borrow.
fn Builder.views_in(&self, argument: ExprId) -> Int {
  let node = &self.body.exprs[self.passed_on(argument)];
  let slots = &self.facts.slots[node.type_id];
  if node.kind is ExprKind.Local(_) && slots.slices | slots.functions == 0 {
    slots.count
  } else {
    2 * slots.count
  }
}

/// Copies to a temporary each pending view that might be written through, which makes it a loan
/// that the other operands can conflict with.
pub fn Builder.reborrow_views(&mut self, mark: Int) {
  for index in mark..self.pending.len() {
    if self.pending[index] is Operand.Place(place) {
      let part = self.graph.places[place];
      let is_shared = self.program.types.kind(part.type_id) is Type.Borrow(_, false);
      if self.is_view(part.type_id) && !is_shared && part.step != Step.Temporary {
        self.pending[index] = Operand.Place(self.copy(place));
      }
    }
  }
}

pub fn Builder.call(&mut self, target: PlaceId, expr: ExprId) {
  let node = &self.body.exprs[expr];
  let action = match node.kind {
    ExprKind.Call(instance, list) =>
      self.call_directly(instance, list, !self.is_view(node.type_id)),
    ExprKind.MethodCall(instance, list) => self.call_directly(instance, list, false),
    ExprKind.CallValue(callee, arguments) => self.call_value(callee, arguments),
    ExprKind.CallDyn(slot, list) => Action.CallDyn(slot, self.arguments(list, false, false)),
    ExprKind.CallC(function, list) => Action.CallC(function, self.arguments(list, true, false)),
    ExprKind.Intrinsic(intrinsic, list) => {
      Action.Intrinsic(intrinsic, self.arguments(list, false, false))
    }
    _ => unreachable(),
  };
  let is_on_credit = self.facts.credit_of(self.program, self.body, self.graph, action).is_some();
  if is_on_credit { self.needs.owners = true; }
  if action is Action.Call(callee, _) && self.facts.is_lender(callee) {
    let lent = self.temporary(node.type_id);
    self.perform(lent, action, node.span);
    self.take(target, lent, Taking.Silent, node.span);
  } elif is_on_credit && self.region.is_some() && target != NO_PLACE {
    // A debt cannot go straight to a root outside the confined block.
    let result = self.temporary(node.type_id);
    self.perform(result, action, node.span);
    self.write(target, Action.Use(Operand.Place(result)), node.span);
  } else {
    self.perform(target, action, node.span);
  }
  // A fault in the call leaves from the end of a block, where its arguments have been moved.
  if self.region.is_some() { self.continue_in(self.new_block(), node.span); }
}

/// With `reads_first`, a string borrowed for an operator has its value from before the operands
/// on its right, as a number would.
fn Builder.arguments(
  &mut self,
  list: Run[ExprId],
  is_simple: Bool,
  reads_first: Bool,
) -> Run[Operand] {
  let mark = self.pending.len();
  let arguments = self.body.lists.slice(list);
  if reads_first
    && arguments.len() == 2
    && self.has_effects(arguments[1])
    && self.body.exprs[arguments[0]].kind is ExprKind.Borrow(text, false)
    && self.type_of(text) == self.program.known.text
  {
    let snapshot = self.materialise(text);
    if arguments[1] == self.bequest {
      self.prepare_argument(arguments[1]);
      var cursor = mark;
      let value = self.bequeath(arguments[1], &mut cursor);
      self.truncate(mark);
      self.pending.push(value);
    } else {
      self.push_value(arguments[1]);
    }
    let borrow = self.temporary(self.type_of(arguments[0]));
    self.borrow(borrow, snapshot, false, self.span_of(arguments[0]));
    self.pending.insert(mark, Operand.Place(borrow));
    return self.collect(mark);
  }
  for argument in arguments { self.prepare_argument(argument); }
  var cursor = mark;
  let operands = self.complete_arguments(list, &mut cursor, is_simple);
  self.truncate(mark);
  operands
}

/// False if evaluating `expr` certainly changes nothing.
fn Builder.has_effects(&self, expr: ExprId) -> Bool {
  match self.body.exprs[expr].kind {
    ExprKind.Text(_) | ExprKind.Integer(_) | ExprKind.Local(_) | ExprKind.Global(_) => false,
    ExprKind.Borrow(inner, false) | ExprKind.Field(inner, _) | ExprKind.Deref(inner) => {
      self.has_effects(inner)
    }
    _ => true,
  }
}

/// A function value that may keep state, or lend from its captures, is borrowed for the call. Any
/// other is read first, like an argument, so that the call may replace it.
fn Builder.call_value(&mut self, callee: ExprId, list: Run[ExprId]) -> Action {
  let mark = self.pending.len();
  let type_id = self.type_of(callee);
  let is_stateful = self.facts.is_stateful(self.program, type_id);
  let is_borrowed = is_stateful
    || (self.program.types.kind(type_id) is Type.Function(_, returned) && self.is_view(returned));
  if is_borrowed { self.prepare(callee); } else { self.push_value(callee); }
  for argument in self.body.lists.slice(list) { self.prepare_argument(argument); }
  var cursor = mark;
  var function = Operand.Place(NO_PLACE);
  if self.forms.aliased.contains(&callee) {
    let source = self.complete(callee, &mut cursor);
    let alias = self.temporary(type_id);
    self.perform(alias, Action.Alias(source), self.span_of(callee));
    self.own(alias);
    function = Operand.Place(alias);
  } elif is_borrowed {
    let place = self.complete(callee, &mut cursor);
    // The captures are not in the value itself, so they can change behind a shared borrow too.
    let mutable = is_stateful
      && !self.graph.is_global(place)
      && self.graph.rights(&self.program.types, place) != Pointer.Shared;
    let address = self.root(Step.Address(mutable), type_id);
    self.borrow(address, place, mutable, self.span_of(callee));
    function = Operand.Place(self.graph.add_part(address, Step.Deref, type_id));
  } else {
    function = self.next_prepared(&mut cursor);
  }
  let operands = self.complete_arguments(list, &mut cursor, false);
  self.truncate(mark);
  Action.CallValue(function, operands)
}
