// What a closure takes from the functions around it, and in which form.
module selfhost.check.expressions.captures

use selfhost.check.vocabulary.*;
use selfhost.types.shape.Ownership;

pub const CAPTURES: LocalId = LocalId{ index: 0 };

/// What the scope's entry at `position` stands for, captured if it belongs to an outer function.
pub fn Checker.binding_value(&mut self, position: Int32, span: Span) -> ExprId {
  self.value_bound(self.scope[position], span)
}

pub fn Checker.value_bound(&mut self, binding: Binding, span: Span) -> ExprId {
  self.note_binding(binding, span);
  match binding.meaning {
    Meaning.Local(local) if binding.depth as Int == self.outer.len() => self.local(local, span),
    Meaning.Local(_) if (binding.depth as Int) < self.attempt.base_depth => {
      self.fail(
        span,
        self.quote(binding.name) + " is a variable, and so is not known at compile time",
      )
    }
    Meaning.Local(_) if binding.depth as Int > self.outer.len() => {
      self.fail(span, self.quote(binding.name) + " does not exist yet when the function is entered")
    }
    Meaning.Local(local) =>
      self.capture(binding, self.outer[binding.depth].body.locals[local].type_id, span),
    Meaning.Constant(constant) => self.local_constant_value(constant, span),
    Meaning.Item(item) => self.value_of(self.denote_item(item, span), Wanted.Anything, span),
  }
}

fn Checker.capture(&mut self, binding: Binding, type_id: TypeId, span: Span) -> ExprId {
  var field = 0;
  for earlier in self.frame.captures {
    if earlier.binding.meaning == binding.meaning && earlier.binding.depth == binding.depth {
      break;
    }
    field += 1;
  }
  if field == self.frame.captures.len() {
    var capture = Capture{ binding, type_id, span, owner: None, part: None };
    if self.frame.destination == Destination.Spawned
      && self.is_known_as(type_id, Ownership.Resource)
    {
      capture.owner = Some(self.new_local(binding.name, type_id, LocalKind.Var, span));
      capture.type_id = self.types.instance(self.known.option, [type_id]);
    }
    self.frame.captures.push(capture);
  }
  if self.frame.captures[field].owner is Some(local) {
    self.local(local, span)
  } else {
    self.captured_field(field, span)
  }
}

fn Checker.captured_field(&mut self, field: Int, span: Span) -> ExprId {
  let captures = self.dereference(self.local(CAPTURES, span));
  self.node(ExprKind.Field(captures, field as Int32), self.frame.captures[field].type_id, span)
}

/// A thread runs once, and so starts by taking its resources out of the captures, to own them.
pub fn Checker.after_unpacking(&mut self, body: ExprId, span: Span) -> ExprId {
  var statements = Vec[ExprId].new();
  for field in 0..self.frame.captures.len() {
    if self.frame.captures[field].owner is Some(local) {
      let take = self.library_method(self.frame.captures[field].type_id, self.names.intern("take"));
      let taken = self.call_on(take, self.captured_field(field, span), Slice[ExprId].empty(), span);
      statements.push(self.initialise(local, self.unwrap_variant(taken, SOME, span)));
    }
  }
  if statements.is_empty() { body } else { self.block(&statements, body, span) }
}

/// True if a copy may allocate. A closure that only reads such a capture gets a last field with no
/// name, which `flow` sets where the captures can stay with their owners.
pub fn Checker.may_be_costly(&mut self, written: TypeId) -> Bool {
  match self.form(written) {
    Type.Closure(_) => true,
    Type.Data(_, _) | Type.Tuple(_) | Type.Array(_, _) => {
      let type_id = self.resolve(written);
      self.types.is_open(type_id) || self.shape_of(type_id).ownership == Ownership.Owning
    }
    _ => false,
  }
}

/// A closure that only reads through a captured `&mut` takes a `&`, so that others may read too.
pub fn Checker.share_capture(&mut self, field: Int) {
  if !(self.form(self.frame.captures[field].type_id) is Type.Borrow(_, true)) { return; }
  var uses = Vec[ExprId].new();
  var followed = Set[ExprId].new();
  for node in self.frame.body.exprs.ids() {
    match self.kind_of(node) {
      ExprKind.Deref(pointer) => { followed.insert(pointer); }
      ExprKind.Field(base, position) if position as Int == field && self.is_captures(base) =>
        uses.push(node),
      _ => {}
    }
  }
  if !uses.all(|node| followed.contains(&node)) { return; }
  let shared = self.types.borrow(
    self.types.target(self.shallow(self.frame.captures[field].type_id)).unwrap(),
    false,
  );
  self.frame.captures[field].type_id = shared;
  for node in uses { self.frame.body.exprs[node].type_id = shared; }
  self.narrow_capture(field, &uses);
}

/// If it reads only fields, it borrows just those, as in `self.items.retain(|x| x > self.least)`.
fn Checker.narrow_capture(&mut self, field: Int, uses: &Vec[ExprId]) {
  var reads = Vec[(ExprId, ExprId, Int32)].new();
  for node in self.frame.body.exprs.ids() {
    if self.kind_of(node) is ExprKind.Field(base, part)
      && self.kind_of(base) is ExprKind.Deref(pointer)
      && uses.binary_search(&pointer).is_ok()
    {
      reads.push((node, pointer, part));
    }
  }
  let whole = self.frame.captures[field];
  if self.types.data_of(self.referent(whole.type_id)).is_none() || reads.len() != uses.len() {
    return;
  }
  var positions = Map[Int32, Int].new();
  for (node, pointer, part) in reads {
    let narrow = Capture{
      type_id: self.types.borrow(self.type_of(node), false),
      part: Some(part),
      ..whole
    };
    let position = *positions.get_or_insert(
      part,
      if positions.is_empty() { field } else { self.frame.captures.len() },
    );
    if position == self.frame.captures.len() {
      self.frame.captures.push(narrow);
    } else {
      self.frame.captures[position] = narrow;
    }
    let captured = self.captured_field(position, self.span_of(pointer));
    self.rewrite(node, ExprKind.Deref(captured), self.type_of(node));
  }
}

fn Checker.is_captures(&self, node: ExprId) -> Bool {
  self.kind_of(node) is ExprKind.Deref(pointer)
    && self.kind_of(pointer) is ExprKind.Local(local)
    && local == CAPTURES
}

pub fn Checker.captured_value(&mut self, capture: Capture) -> ExprId {
  let place = self.value_bound(capture.binding, capture.span);
  if capture.part is Some(part) {
    let field = self.node(
      ExprKind.Field(self.dereference(place), part),
      self.types.target(capture.type_id).unwrap(),
      capture.span,
    );
    return self.borrow(field, false);
  }
  if capture.owner.is_some() {
    return self.construct(capture.type_id, SOME, [self.take(place)], capture.span);
  }
  if self.form(capture.type_id) is Type.Borrow(_, _) {
    self.coerce(place, capture.type_id)
  } else {
    self.take(place)
  }
}
