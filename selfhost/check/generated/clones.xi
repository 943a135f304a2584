// `x.clone()` runs the program's own `clone` of each part that has one. An implicit copy runs none of
// the program's code, since it is left out where it can be. For most types the two are the same.
module selfhost.check.generated.clones

use selfhost.check.calls.functions.typed_arguments;
use selfhost.check.vocabulary.*;

/// `place.clone()`.
pub fn Checker.clone_of(&mut self, place: ExprId) -> ExprId {
  let (type_id, span) = (self.type_of(place), self.span_of(place));
  if type_id.is_number() || type_id == BOOL {
    return self.node(ExprKind.Take(place), type_id, span);
  }
  if self.is_boxed_dyn(type_id) { return self.clone_boxed_dyn(place, span); }
  let method = self.protocol_method(type_id, self.words.clone, 1, Supplied.Clone);
  self.call_on(method, place, Slice[ExprId].empty(), span)
}

/// What a call of `function` runs. A container's `clone` is its implicit copy, so it has a second.
pub fn Checker.thorough_form(
  &mut self,
  function: FunctionId,
  arguments: Slice[TypeId],
) -> FunctionId {
  if self.functions[function].name == self.words.clone
    && self.declares_clones
    && self.functions[function].origin == Origin.Library
    && self.functions[function].source is Source.Declared(_)
    && self.signature(function).owner is Some(pattern)
  {
    let owner = self.types.substitute(pattern, arguments);
    if self.own_method(owner, self.words.clone_each, true) is Some(thorough)
      && self.holds_own_clone(owner, &mut Set[TypeId].new())
    {
      return thorough;
    }
  }
  function
}

/// Makes an implicit copy, which then replaces its contents by their own clone, if they have one.
pub fn Checker.clone_boxed_dyn(&mut self, place: ExprId, span: Span) -> ExprId {
  let whole = self.require_whole(self.type_of(place));
  if whole != ERROR && !self.shape_of(whole).is_clonable {
    return self.fail(
      span,
      self.quote_type(whole) + " cannot be cloned, since it may hold a resource",
    );
  }
  let copy = self.node(ExprKind.Clone(place), whole, span);
  if whole == ERROR || !self.declares_clones { return copy; }
  var statements = Vec[ExprId].new();
  let kept = self.temporary(copy, &mut statements);
  let contents = self.see_through(self.local(kept, span)).unwrap();
  let method = self.supplied(Supplied.Reclone);
  statements.push(self.call_dyn(contents, 0, method, Slice[Argument].empty(), span));
  self.block(&statements, self.local(kept, span), span)
}

pub fn Checker.supply_reclone(&mut self, owner: TypeId) -> ExprId {
  let shape = self.shape_of(owner);
  if shape.is_unique() || shape.is_view || !self.runs_own_clone(owner, &mut Set[TypeId].new()) {
    return self.block(Slice[ExprId].empty(), NOTHING, NO_SPAN);
  }
  let clone = self.coerce(self.clone_of(self.supplied_operand(0)), owner);
  self.assignment(self.supplied_operand(0), clone)
}

/// An array of copies of `value`.
pub fn Checker.repeated(&mut self, value: ExprId, array: TypeId, span: Span) -> ExprId {
  let element = self.require_whole(self.element_of(array).unwrap_or(ERROR));
  if element == ERROR || !self.shape_of(element).is_unique() {
    return self.node(ExprKind.Repeat(value), array, span);
  }
  match self.hook_named("fill_array") {
    Some(hook) =>
      self.call(Callee.of(hook), None, &typed_arguments([value]), Wanted.Hint(array), span),
    None => self.damaged(span),
  }
}

pub fn Checker.supply_clone(&mut self, owner: TypeId) -> ExprId {
  let own = self.supplied_operand(0);
  if !self.shape_of(owner).is_clonable { return self.refuse_clone(owner, NO_SPAN); }
  match self.types.kind(owner) {
    _ if !self.holds_own_clone(owner, &mut Set[TypeId].new()) =>
      self.node(ExprKind.Clone(own), owner, NO_SPAN),
    Type.Array(_, _) => self.call_hook("clone_array", [self.borrow(own, false)], NO_SPAN),
    _ => self.supply_by_variant(Supplied.Clone, owner),
  }
}

pub fn Checker.refuse_clone(&mut self, id: TypeId, span: Span) -> ExprId {
  self.fail(
    span,
    self.quote_type(id) + " cannot be cloned: it holds a resource that has no `clone`",
  )
}

/// `@copy(place)`: an implicit copy, or the `clone` of a resource.
pub fn Checker.copy_of(&mut self, place: ExprId) -> ExprId {
  let (type_id, span) = (self.known_type_of(place), self.span_of(place));
  if self.shape_of(type_id).is_unique() { return self.clone_of(place); }
  // To take a variable would move it.
  let is_variable = self.kind_of(place) is ExprKind.Local(local)
    && self.frame.body.locals[local].kind != LocalKind.Binding;
  self.node(if is_variable { ExprKind.Clone(place) } else { ExprKind.Take(place) }, type_id, span)
}

pub fn Checker.runs_own_clone(&mut self, id: TypeId, seen: &mut Set[TypeId]) -> Bool {
  self.types.kind(id) is Type.Dyn(_, _)
    || (
      self.own_method(id, self.words.clone, false) is Some(clone)
        && self.functions[clone].origin != Origin.Library
    )
    || self.holds_own_clone(id, seen)
}

/// Whether a part that is copied with `id`, at any depth, may have a `clone` of the program's own.
fn Checker.holds_own_clone(&mut self, id: TypeId, seen: &mut Set[TypeId]) -> Bool {
  if !self.declares_clones || id.is_primitive() || self.is_too_deep(id) || !seen.insert(id) {
    return false;
  }
  for part in self.copied_parts(id) {
    if self.runs_own_clone(part, seen) { return true; }
  }
  false
}

fn Checker.copied_parts(&mut self, id: TypeId) -> Vec[TypeId] {
  var parts = Vec[TypeId].new();
  match self.types.kind(id) {
    Type.Array(element, _) => parts.push(element),
    Type.Data(data, _) if self.types.data[data].is_shared => {}
    Type.Data(data, arguments) if self.types.data[data].is_owning =>
      parts = self.types_in(arguments),
    Type.Data(_, _) | Type.Tuple(_) => {
      for variant in 0..self.variant_count(id) {
        for field in self.fields_of(id, variant as Int32) { parts.push(field.type_id); }
      }
    }
    _ => {}
  }
  parts
}
