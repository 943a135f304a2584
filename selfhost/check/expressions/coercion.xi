// The implicit conversions: widening, automatic borrows, slices, closures and `dyn`.
module selfhost.check.expressions.coercion

use selfhost.check.expressions.literals.constant_fits;
use selfhost.check.expressions.literals.wrap_to;
use selfhost.check.expressions.mutation.Change;
use selfhost.check.vocabulary.*;
use selfhost.types.hooks.Need;

/// `node` as a value of type `target`.
#[inline]
pub fn Checker.coerce(&mut self, node: ExprId, target: TypeId) -> ExprId {
  if target.is_number() && self.frame.body.exprs[node].type_id == target { return node; }
  self.convert(node, self.shallow(target))
}

fn Checker.convert(&mut self, node: ExprId, to: TypeId) -> ExprId {
  let from = self.type_of(node);
  if from == NEVER { return node; }
  // Later phases must not see a value go where a declaration's error leaves no room for it.
  if self.types.has_error(to) { self.damaged(self.span_of(node)); }
  if self.types.kind(to) is Type.Borrow(target, mutable)
    && from != ERROR
    && !self.is_unknown(from)
  {
    return self.borrow_as(node, self.shallow(target), mutable, Change.Borrow);
  }
  if self.is_unknown(to) && self.types.kind(from) is Type.Borrow(_, true) {
    self.unify(to, from);
    return self.convert(node, from);
  }
  if self.unify(from, to) { return node; }
  if from.is_number() || from == CHAR {
    if self.convert_number(node, from, to) is Some(converted) { return converted; }
  }
  let span = self.span_of(node);
  match (self.types.kind(from), self.types.kind(to)) {
    (Type.Borrow(target, _), Type.Pointer(pointee, PointerKind.Raw)) => {
      if self.unify(target, pointee) { return self.address_of_borrow(node, to); }
      if self.form(target) is Type.Array(element, _) && self.unify(element, pointee) {
        return self.address_of_borrow(node, to);
      }
    }
    (Type.Closure(closure), Type.Function(_, _))
      if self.unify(self.jobs[closure].signature, to) => {
      return self.as_function_value(node);
    }
    (Type.Data(_, _), Type.Data(_, _)) => {
      if self.argument_of(from, self.known.boxed) is Some(concrete)
        && self.argument_of(to, self.known.boxed) is Some(erased)
        && self.form(erased) is Type.Dyn(_, _)
      {
        // A `dyn` of one interface satisfies another as any value does, from a box of its own.
        if self.form(concrete) is Type.Dyn(_, _) {
          let outer =
            self.call_static(self.types.instance(self.known.boxed, [from]), "new", [node], span);
          return self.unsize(outer, from, erased, to);
        }
        return self.unsize(node, concrete, erased, to);
      }
    }
    _ => {}
  }
  if self.argument_of(to, self.known.slice) is Some(element)
    && self.slice_of(node, element) is Some(slice)
  {
    return slice;
  }
  if self.types.kind(from) is Type.Borrow(_, _)
    && !(self.form(self.referent(from)) is Type.Dyn(_, _))
  {
    return self.convert(self.dereference(node), to);
  }
  if self.result_payload(node) is Some(payload) { return self.convert(payload, to); }
  if to == UNIT && self.kind_of(node) is ExprKind.Region(_) {
    return self.block([node], NOTHING, span);
  }
  if self.adapt(node, to) is Some(adapted) { adapted } else { self.mismatch(node, to) }
}

/// Whether every value of one integer type is also a value of the other.
pub fn widens(from: TypeId, to: TypeId) -> Bool {
  from == to || (to.bits() > from.bits() && (to.is_signed() || !from.is_signed()))
}

fn Checker.convert_number(&mut self, node: ExprId, from: TypeId, to: TypeId) -> Option[ExprId] {
  let span = self.span_of(node);
  if from.is_float() && to.is_float() {
    if to == FLOAT32 { self.warn_narrowing(from, to, span, "loses precision"); }
    return Some(self.cast(node, to));
  }
  if from.is_float() || !(to.is_integer() || to == CHAR) { return None; }
  if from != CHAR && to != CHAR {
    // A change of sign at equal width is accepted, and keeps the bits.
    if to.bits() >= from.bits() { return Some(self.cast(node, to)); }
    if self.kind_of(node) is ExprKind.Integer(value) && constant_fits(value, from, to) {
      return Some(self.cast(node, to));
    }
  }
  self.warn_narrowing(from, to, span, "panics if the value does not fit");
  if from == CHAR && to.bits() >= 32 { return Some(self.cast(node, to)); }
  Some(self.node(ExprKind.ConvertChecked(node), to, span))
}

fn Checker.warn_narrowing(&mut self, from: TypeId, to: TypeId, span: Span, effect: Str) {
  let message = "this " + self.quote_type(from) + " is converted to " + self.quote_type(to)
    + ", which " + effect;
  let help = "write `as " + self.types.describe(to, self.names) + "` if that is meant";
  self.warn(Code.ImplicitNarrowing, span, message, help);
}

/// `node as to`, for a conversion that is known to be legal.
pub fn Checker.cast(&mut self, node: ExprId, to: TypeId) -> ExprId {
  let from = self.type_of(node);
  if from == to { return node; }
  let span = self.span_of(node);
  if from == NEVER { return self.block([node], self.node(ExprKind.Zeroed, to, span), span); }
  if self.kind_of(node) is ExprKind.Integer(value) && to.is_integer() && !to.is_wide() {
    return self.integer(wrap_to(value, to), to, span);
  }
  if (from.is_wide() && to.is_float()) || (from.is_float() && to.is_wide()) {
    self.need(Need.WideIntegers);
  }
  self.node(ExprKind.Convert(node), to, span)
}

/// A borrow of `place`. A mutable one must have been cleared by `change`.
pub fn Checker.borrow(&mut self, place: ExprId, mutable: Bool) -> ExprId {
  let type_id = self.types.borrow(self.type_of(place), mutable);
  self.node(ExprKind.Borrow(place, mutable), type_id, self.span_of(place))
}

pub fn Checker.borrow_for(&mut self, place: ExprId, mutable: Bool, change: Change) -> ExprId {
  if mutable { self.change(place, change); }
  self.borrow(place, mutable)
}

/// `node` as a `&target` or `&mut target`, inserting and following borrows as needed.
pub fn Checker.borrow_as(
  &mut self,
  node: ExprId,
  target: TypeId,
  mutable: Bool,
  change: Change,
) -> ExprId {
  let span = self.span_of(node);
  var place = node;
  if self.form(self.type_of(node)) is Type.Borrow(referent, is_mutable) {
    let is_written = self.kind_of(node) is ExprKind.Borrow(_, _);
    if mutable == is_mutable && (is_written || !mutable) && self.unify(referent, target) {
      return node;
    }
    if self.kind_of(node) is ExprKind.Borrow(borrowed, _) {
      if mutable && !is_mutable {
        self.warn(
          Code.SharedForMutable,
          span,
          "`&` is passed where `&mut` is needed",
          "write `&mut`",
        );
      }
      place = borrowed;
    } else {
      place = self.dereference(node);
    }
  }
  let outermost = place;
  while !self.unify(self.type_of(place), target) {
    match self.see_through(place) {
      Some(inner) => place = inner,
      None if self.result_payload(place) is Some(payload) => place = payload,
      None => return self.borrow_converted(node, outermost, target, mutable),
    }
  }
  let borrow = self.borrow_for(place, mutable, change);
  self.frame.body.exprs[borrow].span = span;
  borrow
}

/// A borrow of something that is not a `target`, but converts to one.
fn Checker.borrow_converted(
  &mut self,
  node: ExprId,
  place: ExprId,
  target: TypeId,
  mutable: Bool,
) -> ExprId {
  let wanted = self.types.borrow(target, mutable);
  if self.form(target) is Type.Dyn(_, _) {
    var concrete = place;
    while self.see_through(concrete) is Some(inner) { concrete = inner; }
    let borrow = self.borrow_for(concrete, mutable, Change.Borrow);
    if self.form(self.type_of(concrete)) is Type.Dyn(_, _) {
      if !self.extends(self.type_of(concrete), target) { return self.mismatch(node, wanted); }
      return self.borrow(self.node(ExprKind.Deref(borrow), target, self.span_of(node)), mutable);
    }
    return self.unsize(borrow, self.type_of(concrete), target, wanted);
  }
  if self.argument_of(target, self.known.slice) is Some(element)
    && self.slice_of(place, element) is Some(slice)
  {
    return self.borrow_for(slice, mutable, Change.Borrow);
  }
  let value = self.peel(place);
  let from = self.type_of(value);
  if from.is_number() && self.convert_number(value, from, target) is Some(converted) {
    if !mutable { return self.borrow(converted, false); }
    let message = "a change would be lost: this " + self.quote_type(from)
      + " would be converted to a temporary " + self.quote_type(target);
    return self.fail_with(Diagnostic.error(Code.E002, self.span_of(node), message));
  }
  if self.form(from) is Type.Closure(_) { return self.borrow(self.coerce(value, target), mutable); }
  if self.defer_to_use(node, wanted) { return self.damaged(self.span_of(node)); }
  if !mutable && self.adapt(value, target) is Some(adapted) { return self.borrow(adapted, false); }
  self.mismatch(node, wanted)
}

fn Checker.unsize(
  &mut self,
  pointer: ExprId,
  concrete: TypeId,
  erased: TypeId,
  result: TypeId,
) -> ExprId {
  let span = self.span_of(pointer);
  let subject = self.require_whole(concrete);
  if subject == ERROR { return self.damaged(span); }

  if self.form(erased) is Type.Dyn(bound, arguments) {
    let requirement = Requirement{ parameter: 0, bound: Bound.Interface(bound, arguments) };
    if self.unmet(requirement, [subject]) is Some(problem) { return self.fail(span, problem); }
  }
  let vtable = self.vtable(subject, self.settle(erased), span);
  if self.is_boxed_dyn(result) {
    self.vtables[vtable].boxed = Some(self.types.instance(self.known.boxed, [subject]));
  }
  self.node(ExprKind.Unsize(pointer, vtable), result, span)
}

/// A `Slice[element]` of a `Vec` or an array, writable if it is given as a `&mut`.
fn Checker.slice_of(&mut self, node: ExprId, element: TypeId) -> Option[ExprId] {
  var place = if self.kind_of(node) is ExprKind.Borrow(borrowed, _) { borrowed } else { node };
  while self.element_of(self.type_of(place)).is_none() { place = self.see_through(place)?; }
  if !self.unify(self.element_of(self.type_of(place))?, element) { return None; }
  let slice = self.whole_slice(place);
  if self.kind_of(node) is ExprKind.Borrow(_, true) { self.change(slice, Change.Silent); }
  Some(slice)
}

/// An array, `Vec` or `Slice` as a `Slice`. It is read-only until `change` is applied to it.
pub fn Checker.whole_slice(&mut self, place: ExprId) -> ExprId {
  let type_id = self.type_of(place);
  let span = self.span_of(place);
  if self.form(type_id) is Type.Array(element, _) {
    let slice = self.types.instance(self.known.slice, [element]);
    return self.node(ExprKind.ArraySlice(self.borrow(place, false)), slice, span);
  }
  if self.argument_of(type_id, self.known.slice).is_some() { return place; }
  self.call_library(place, self.words.as_slice, Slice[ExprId].empty(), span)
}

/// A borrow as a raw pointer. What it refers to may be changed through that.
pub fn Checker.address_of_borrow(&mut self, borrow: ExprId, pointer: TypeId) -> ExprId {
  if self.kind_of(borrow) is ExprKind.Borrow(place, _) && self.is_place(place) {
    return self.cast(self.address_of(place, self.type_of(place), PointerKind.Raw), pointer);
  }
  self.node(ExprKind.Convert(borrow), pointer, self.span_of(borrow))
}

pub fn Checker.address_of(&mut self, place: ExprId, target: TypeId, kind: PointerKind) -> ExprId {
  self.note_address_taken(place);
  self.node(ExprKind.AddressOf(place), self.pointer_to(target, kind), self.span_of(place))
}

pub fn Checker.as_function_value(&mut self, node: ExprId) -> ExprId {
  match self.form(self.type_of(node)) {
    Type.Closure(closure) => {
      self.need(Need.FunctionValues);
      self.need(Need.Closures);
      self.node(ExprKind.BoxClosure(node), self.jobs[closure].signature, self.span_of(node))
    }
    _ => node,
  }
}
