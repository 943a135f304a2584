// Clears a place for being changed.
//
// An expression is first checked as if it were only read. When it turns out to be changed, this
// walks from the place to its root, refusing a `let`, a `&T` or a copy on the way, and switching
// each step to its mutable form: in `grid[i][j] = 0`, both calls of `index` become `index_mut`.
module selfhost.check.expressions.mutation

use selfhost.check.vocabulary.*;
use selfhost.types.shape.Ownership;

pub enum Change {
  Assignment,
  /// `&mut`, written or inserted.
  Borrow,
  /// The receiver of a mutating method.
  Receiver,
  /// The place is borrowed mutably, but what changes is not part of it, as with a guard.
  Silent,
  /// The place holds a `&mut`, which only has to be reached through no `&`.
  Through,
}

pub fn Checker.change(&mut self, place: ExprId, change: Change) {
  self.change_within(place, change, self.span_of(place));
}

fn Checker.change_within(&mut self, place: ExprId, wanted: Change, whole: Span) {
  let type_id = self.type_of(place);
  if type_id == ERROR { return; }
  let is_slice = self.argument_of(type_id, self.known.slice).is_some();
  let is_whole = wanted == Change.Assignment && self.span_of(place) == whole;
  let is_handle = self.types.data_of(type_id) is Some(data)
    && self.types.data[data].is_view
    && (is_slice || self.types.data[data].is_wrapper);
  let change = if is_handle && !is_whole && wanted != Change.Through {
    Change.Silent
  } else {
    wanted
  };
  match self.kind_of(place) {
    ExprKind.Local(local) => {
      if is_slice && change == Change.Silent { self.note_written_slice(local); }
      self.change_local(local, change, is_whole, whole);
    }
    ExprKind.Global(global) => {
      if self.globals[global].is_constant && change != Change.Through {
        self.refuse_constant(whole);
      }
    }
    ExprKind.Field(base, _) | ExprKind.Element(base, _) | ExprKind.Unbox(base) => {
      self.change_within(base, change, whole);
    }
    ExprKind.Unwrap(base, variant, failure) => {
      if change != Change.Through
        && self.switch_method(base, self.words.get, self.words.get_mut, change, whole)
      {
        // Accepts `x.get(i).unwrap()` for the element itself.
        let borrow = self.types.borrow(type_id, true);
        let payload =
          self.node(ExprKind.Unwrap(base, variant, failure), borrow, self.span_of(place));
        self.rewrite(place, ExprKind.Deref(payload), type_id);
      } else {
        self.change_within(base, change, whole);
      }
    }
    ExprKind.Deref(pointer) => self.change_target(pointer, change, whole),
    ExprKind.ArraySlice(borrow) => self.make_exclusive(borrow, slice_change(wanted), whole),
    ExprKind.Call(callee, arguments) | ExprKind.MethodCall(callee, arguments)
      if is_slice && self.is_subslice(callee) => {
      self.change_within(self.frame.body.lists.at(arguments, 0), wanted, whole);
    }
    ExprKind.Take(inner) if is_slice => self.change_within(inner, wanted, whole),
    _ if is_slice => {
      let change = slice_change(wanted);
      let (slice, slice_mut) = (self.names.intern("slice"), self.names.intern("slice_mut"));
      if !self.switch_method(place, self.words.as_slice, self.words.as_mut_slice, change, whole) {
        self.switch_method(place, slice, slice_mut, change, whole);
      }
    }
    _ => self.change_temporary(place, change, whole),
  }
}

fn Checker.is_subslice(&self, callee: InstanceId) -> Bool {
  callee.index >= 0
    && self.instances[callee].origin == Origin.Library
    && self.instances[callee].short_name == "Slice.slice"
}

/// Writing through a slice that was made on the spot changes what it was made from.
fn slice_change(change: Change) -> Change {
  if change == Change.Silent { Change.Borrow } else { change }
}

fn Checker.change_local(&mut self, id: LocalId, change: Change, is_whole: Bool, whole: Span) {
  let local = self.frame.body.locals[id];
  if self.frame.sources.get(&id) is Some(source) && self.is_place(source) {
    // Assigning to a binding is no more than a change to the `let` that it is part of.
    self.change_within(source, if is_whole { Change.Borrow } else { change }, whole);
  }
  if change == Change.Through { return; }
  self.frame.body.locals[id].is_changed = true;
  if local.kind != LocalKind.Let || change == Change.Silent { return; }
  if is_whole && self.frame.unassigned.contains(&id) { return; }
  let name = self.quote(local.name);
  let diagnostic = if change == Change.Assignment {
    let part = if is_whole { "" } else { "part of " };
    Diagnostic.error(Code.T001, whole, "cannot assign to " + part + name + ", which is a `let`")
  } else {
    Diagnostic.warning(Code.MutatedLet, whole, name + " is a `let`, but may be changed here")
  };
  self.report(diagnostic.label(local.span, "declared here").help("declare it with `var`"));
}

fn Checker.refuse_constant(&mut self, whole: Span) {
  self.complain(whole, "cannot change " + self.quote_source(whole) + ", which is a constant");
}

fn Checker.change_target(&mut self, pointer: ExprId, change: Change, whole: Span) {
  match self.form(self.type_of(pointer)) {
    Type.Borrow(_, true)
      if self.frame.is_closure
        && self.kind_of(pointer) is ExprKind.Local(local)
        && local.index == 0 => {
      self.frame.changes_captures = true;
      if change < Change.Silent && self.frame.capture_write.is_none() {
        self.frame.capture_write = Some(whole);
      }
    }
    Type.Borrow(_, true) => self.change_within(pointer, Change.Through, whole),
    Type.Borrow(_, false) => {
      if self.switch_method(pointer, self.words.index, self.words.index_mut, change, whole) {
        return;
      }
      if self.switch_dyn_index(pointer, change, whole) { return; }
      if self.switch_method(pointer, self.words.deref, self.words.deref_mut, change, whole) {
        return;
      }
      if self.is_library_call(pointer, "value_at")
        && self.switch_method(
          pointer,
          self.names.intern("value_at"),
          self.names.intern("value_at_mut"),
          change,
          whole,
        )
      {
        return;
      }
      if self.kind_of(pointer) is ExprKind.Unwrap(base, _, _)
        && self.frame.elements.contains(&pointer)
        && self.switch_method(
          base,
          self.names.intern("get_ref"),
          self.words.get_mut,
          change,
          whole,
        )
      {
        self.frame.body.exprs[pointer].type_id =
          self.argument_of(self.type_of(base), self.known.option).unwrap();
      } elif self.is_inferred_receiver(pointer) {
        self.infer_receiver(self.attempt.function.unwrap(), Receiver.Mutable);
      } elif !self.is_meant_as_copy(pointer) {
        self.refuse_shared(pointer, whole);
      }
    }
    _ => {}
  }
}

fn Checker.refuse_shared(&mut self, pointer: ExprId, whole: Span) {
  let type_id = self.type_of(pointer);
  let message = "cannot change " + self.quote_source(whole) + " through a shared borrow";
  var error = Diagnostic.error(Code.E002, whole, message);
  if self.kind_of(pointer) is ExprKind.Local(id) {
    let local = self.frame.body.locals[id];
    let help = if local.name == self.words.self_value {
      "take `&mut self`"
    } else {
      "make it a `&mut`"
    };
    error = error.label(local.span, "this is a " + self.quote_type(type_id)).help(help);
  } elif self.kind_of(pointer) is ExprKind.CallDyn(_, _) {
    error = error.help("a `dyn` is changed only by its `&mut self` methods");
  }
  self.report(error);
}

/// Whether `pointer` is a `self` whose declaration does not say how it is borrowed.
fn Checker.is_inferred_receiver(&mut self, pointer: ExprId) -> Bool {
  let name = match self.kind_of(pointer) {
    ExprKind.Local(local) => self.frame.body.locals[local].name,
    ExprKind.Field(base, position) if self.form(self.type_of(base)) is Type.Closure(_) => {
      self.frame.captures[position].binding.name
    }
    _ => return false,
  };
  name == self.words.self_value
    && self.attempt.function is Some(method)
    && self.functions[method].infers_receiver
}

/// A function that writes through a `Slice` parameter needs its callers to pass a writable one.
fn Checker.note_written_slice(&mut self, local: LocalId) {
  let is_parameter = self.frame.body.locals[local].kind == LocalKind.Parameter && local.index < 64;
  if is_parameter && !self.frame.is_closure && self.attempt.function is Some(function) {
    let written = self.functions[function].written_slices;
    if written & (1 << local.index) == 0 {
      self.functions[function].written_slices = written | (1 << local.index);
      self.invalidate(function);
    }
  }
}

fn Checker.change_temporary(&mut self, node: ExprId, change: Change, whole: Span) {
  if change >= Change.Silent { return; }
  if self.names_constant(node) { return self.refuse_constant(whole); }
  if change == Change.Assignment && self.span_of(node) == whole {
    return self.complain(
      whole,
      "cannot assign to " + self.quote_source(whole)
        + ", which is not a variable, field or element",
    );
  }
  if change == Change.Assignment || self.is_unnamed_copy(node) {
    let message =
      "a change would be lost: " + self.quote_source(self.span_of(node)) + " is a temporary copy";
    let help = "change the original through an index or `get_mut`, or keep the copy in a `var`";
    self.report(Diagnostic.error(Code.E002, whole, message).help(help));
  }
}

fn Checker.names_constant(&self, node: ExprId) -> Bool {
  self.frame.constant_uses.binary_search(&node).is_ok()
}

/// Whether `node` is a copy of something that stays as it is, such as an element of a container.
fn Checker.is_unnamed_copy(&mut self, node: ExprId) -> Bool {
  match self.kind_of(node) {
    ExprKind.Convert(_) | ExprKind.ConvertChecked(_) => true,
    ExprKind.Take(inner) if self.is_kept_elsewhere(inner) =>
      self.known_shape(self.type_of(inner)) is Some(shape) && !shape.is_view,
    ExprKind.Take(inner) | ExprKind.Unwrap(inner, _, _) => self.is_unnamed_copy(inner),
    // A `match` that ends otherwise was made from `?` or `unwrap_or`.
    ExprKind.Match(subject, _) if !self.files.text_of(self.span_of(node)).ends_with("}") =>
      self.is_unnamed_copy(subject),
    ExprKind.Block(_, _) => self.is_copied_place(node),
    ExprKind.If(_, then, otherwise) =>
      self.is_copied_place(then) || self.is_copied_place(otherwise),
    ExprKind.Match(_, arms) if !arms.is_empty() =>
      self.is_copied_place(self.frame.body.arms.at(arms, 0).body),
    ExprKind.Call(instance, arguments) | ExprKind.MethodCall(instance, arguments)
      if !arguments.is_empty() => {
      let function = self.origin_of(instance).map(|origin| origin.0);
      if function.is_none() || self.functions[function.unwrap()].origin != Origin.Library {
        return false;
      }
      if self.form(self.type_of(node)) is Type.Data(data, _) && self.types.data[data].is_view {
        return false;
      }
      match self.names.text(self.functions[function.unwrap()].name) {
        "get" | "get_or" | "first" | "last" | "peek" | "front" | "back" => true,
        "keys" | "values" | "items" | "data" =>
          !self.files.text_of(self.span_of(node)).ends_with(")"),
        "next" | "nth" | "find" | "min_by_key" | "max_by_key" =>
          self.is_plain_iterator(self.frame.body.lists.at(arguments, 0)),
        "expect" | "unwrap_or" => self.is_unnamed_copy(self.frame.body.lists.at(arguments, 0)),
        _ => false,
      }
    }
    _ => false,
  }
}

/// Whether it is `items.iter()`, which gives copies of the elements themselves.
fn Checker.is_plain_iterator(&self, node: ExprId) -> Bool {
  match self.kind_of(node) {
    ExprKind.Borrow(inner, _) => self.is_plain_iterator(inner),
    _ => self.is_library_call(node, "iter"),
  }
}

/// Whether the place is in a global or behind a borrow, so that nothing can be moved out of it.
fn Checker.is_kept_elsewhere(&self, place: ExprId) -> Bool {
  match self.kind_of(place) {
    ExprKind.Deref(_) | ExprKind.Global(_) => true,
    ExprKind.Field(base, _) | ExprKind.Element(base, _) | ExprKind.Unbox(base) =>
      self.is_kept_elsewhere(base),
    _ => false,
  }
}

/// Whether a branch is just a place. An owning one may be moved instead, which `flow` knows.
fn Checker.is_copied_place(&mut self, branch: ExprId) -> Bool {
  match self.kind_of(branch) {
    ExprKind.Block(statements, value) => statements.is_empty() && self.is_copied_place(value),
    _ => self.is_place(branch)
      && self.known_shape(self.type_of(branch)) is Some(shape)
      && shape.ownership == Ownership.Plain
      && !shape.is_view,
  }
}

fn Checker.make_exclusive(&mut self, borrow: ExprId, change: Change, whole: Span) {
  if self.kind_of(borrow) is ExprKind.Borrow(place, false) {
    self.change_within(place, change, whole);
    self.rewrite(
      borrow,
      ExprKind.Borrow(place, true),
      self.types.borrow(self.type_of(place), true),
    );
  }
}

/// If `call` is of a method called `reader`, makes it one of the same type's `writer`.
pub fn Checker.switch_method(
  &mut self,
  call: ExprId,
  reader: Name,
  writer: Name,
  change: Change,
  whole: Span,
) -> Bool {
  if self.kind_of(call) is ExprKind.MethodCall(instance, arguments)
    && self.origin_of(instance) is Some((function, _))
    && self.functions[function].name == reader
  {
    let borrow = self.frame.body.lists.at(arguments, 0);
    let owner = self.referent(self.type_of(borrow));
    let in_library = self.functions[function].origin == Origin.Library;
    let found = if in_library {
      self.own_method(owner, writer, true)
    } else {
      self.declared_method(owner, writer)
    };
    if found is Some(method)
      && self.takes(method, arguments.len())
      && (
        in_library
          || self.can_stand_in(
            method,
            &self.type_arguments(Callee.on(method, owner), whole),
            call,
            arguments,
          )
      )
    {
      let (replacement, result) = self.method_instance(method, owner, self.span_of(call));
      if self.functions[method].receiver != Receiver.Shared {
        self.make_receiver_exclusive(borrow, change, whole);
      }
      self.rewrite(call, ExprKind.MethodCall(replacement, arguments), result);
      return true;
    }
  }
  false
}

/// If `call` is of a `dyn`'s `index`, makes it one of its `index_mut`.
fn Checker.switch_dyn_index(&mut self, call: ExprId, change: Change, whole: Span) -> Bool {
  if self.kind_of(call) is ExprKind.CallDyn(slot, arguments) {
    let borrow = self.frame.body.lists.at(arguments, 0);
    let erased = self.referent(self.type_of(borrow));
    if self.dyn_slot(erased, self.words.index) is Some((reader, _))
      && reader == slot
      && self.dyn_slot(erased, self.words.index_mut) is Some((writer, method))
      && self.takes(method, arguments.len())
      && self.can_stand_in(
        method,
        &self.dyn_type_arguments(method, erased, erased),
        call,
        arguments,
      )
    {
      if self.functions[method].receiver != Receiver.Shared {
        self.make_receiver_exclusive(borrow, change, whole);
      }
      let result = self.types.borrow(self.referent(self.type_of(call)), true);
      self.rewrite(call, ExprKind.CallDyn(writer, arguments), result);
      return true;
    }
  }
  false
}

fn Checker.make_receiver_exclusive(&mut self, borrow: ExprId, change: Change, whole: Span) {
  self.make_exclusive(borrow, if change == Change.Through { Change.Silent } else { change }, whole);
}

/// Whether `writer` takes the arguments of `call`, and gives its result in a form that can be changed.
fn Checker.can_stand_in(
  &mut self,
  writer: FunctionId,
  generics: Slice[TypeId],
  call: ExprId,
  arguments: Run[ExprId],
) -> Bool {
  let result = self.resolve(self.result_type(writer, generics, self.span_of(call)));
  let parameters = self.parameter_types(writer, generics);
  if self.functions[writer].receiver == Receiver.Consumed { return false; }
  for from_end in 1..arguments.len() {
    let argument = self.frame.body.lists.at(arguments, arguments.len() - from_end);
    if !self.unify(self.type_of(argument), parameters[parameters.len() - from_end]) {
      return false;
    }
  }
  let read = self.type_of(call);
  if self.argument_of(read, self.known.slice).is_some() { return self.unify(result, read); }
  let option = self.known.option;
  match (self.argument_of(read, option), self.argument_of(result, option)) {
    (Some(copy), Some(borrow)) => self.unify(borrow, self.types.borrow(copy, true)),
    _ => self.form(read) is Type.Borrow(target, _)
      && self.unify(result, self.types.borrow(target, true)),
  }
}

/// A variable whose address has become a pointer may be changed through it, even if it is a `let`.
pub fn Checker.note_address_taken(&mut self, place: ExprId) {
  match self.kind_of(place) {
    ExprKind.Local(local) => self.frame.body.locals[local].is_changed = true,
    ExprKind.Field(base, _) | ExprKind.Element(base, _) | ExprKind.Unwrap(base, _, _) =>
      self.note_address_taken(base),
    _ => {}
  }
}
