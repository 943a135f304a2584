// `x.m(a)`: finds the method through borrows and wrappers, with the fallbacks that are accepted.
module selfhost.check.calls.methods

use selfhost.check.calls.functions.typed_arguments;
use selfhost.check.calls.special;
use selfhost.check.vocabulary.*;

pub fn Checker.call_method(
  &mut self,
  receiver: ExprId,
  name: Identifier,
  given: Slice[Argument],
  wanted: Wanted,
  span: Span,
) -> ExprId {
  self.call_method_with(receiver, name, Run[TypeId].empty(), given, wanted, span)
}

pub fn Checker.call_method_with(
  &mut self,
  object: ExprId,
  name: Identifier,
  written: Run[TypeId],
  given: Slice[Argument],
  wanted: Wanted,
  span: Span,
) -> ExprId {
  var receiver = self.peel(object);
  if self.iterates_own_parameter(receiver, name) { name.name = self.names.intern("into_iter"); }
  if name.name == self.words.len && self.former_column(receiver) is Some((table, _)) {
    receiver = table;
  }
  loop {
    let owner = self.known_type_of(receiver);
    if owner == ERROR { return self.abandon(given, span); }
    if self.call_special(receiver, name, given, span) is Some(call) { return call; }
    if self.method_of(receiver, name.name) is Some((target, method))
      && !self.yields_to_contents(owner, method, given.len())
    {
      if !self.may_take(method, given.len())
        && self.free_function_for(object, name.name, given.len()) is Some(function)
        && !(given.first() is Some(first) && self.is_repeat(first, target))
      {
        return self.call(
          Callee{ written, ..Callee.of(function) },
          Some(object),
          given,
          wanted,
          span,
        );
      }
      self.check_visible(method, name);
      // `items.sum[Int]()` and `collect[Set[Int]]()` name their result.
      if written.len() == 1
        && self.signature(method).written.is_empty()
        && self.functions[method].owner is Owner.Interface(_)
      {
        let result = self.types.lists.at(written, 0);
        let call = self.call_found(
          Callee.on(method, self.type_of(target)),
          target,
          given,
          Wanted.Hint(result),
          span,
        );
        return self.coerce(call, result);
      }
      let callee = Callee{ function: method, owner: Some(self.type_of(target)), written };
      if self.attempt.reconsidered.contains(&name.span.start.offset) {
        return self.call_whichever_fits(object, target, callee, given, wanted, span);
      }
      let reports = self.attempt.diagnostics.len();
      let call = self.call_found(callee, target, given, wanted, span);
      if self.attempt.diagnostics.len() > reports && !given.is_empty() {
        self.doubt_method(object, name, given.len(), reports);
      }
      return if given.is_empty() { call } else { self.with_lazy_fallback(call) };
    }
    if self.result_payload(receiver) is Some(payload) {
      receiver = payload;
    } elif self.see_through(receiver) is Some(inner) {
      receiver = inner;
    } else {
      return self.call_fallback(object, name, written, given, wanted, span);
    }
  }
}

/// After an error in a method's call, asks for another attempt if a free function might be meant.
fn Checker.doubt_method(&mut self, object: ExprId, name: Identifier, count: Int, reports: Int) {
  let later = self.attempt.diagnostics.slice(reports, self.attempt.diagnostics.len());
  if self.attempt.stalls == 0
    && later.any(|report| report.is_error())
    && self.free_function_for(object, name.name, count) is Some(function)
    && self.attempt.function != Some(function)
    && self.attempt.reconsidered.insert(name.span.start.offset)
  {
    self.attempt.is_stale = true;
  }
}

/// Calls the free function with the method's name, if only that takes arguments of these types.
fn Checker.call_whichever_fits(
  &mut self,
  object: ExprId,
  receiver: ExprId,
  method: Callee,
  given: Slice[Argument],
  wanted: Wanted,
  span: Span,
) -> ExprId {
  var arguments = [Argument.Typed(object)];
  arguments.extend(&self.typed_ahead(given));
  let others = arguments.slice(1, arguments.len());
  if self.free_function_for(object, self.functions[method.function].name, given.len()) is Some(
    function,
  )
    && self.fit(function, &arguments) > 0
    && others.none(|other| other is Argument.Typed(node) && self.is_damaged(self.type_of(node)))
  {
    return self.call(
      Callee{ written: method.written, ..Callee.of(function) },
      Some(object),
      others,
      wanted,
      span,
    );
  }
  self.call_found(method, receiver, others, wanted, span)
}

/// The method, and the receiver as that takes it: a `Vec` or an array also has those of `Slice`.
fn Checker.method_of(&mut self, receiver: ExprId, name: Name) -> Option[(ExprId, FunctionId)] {
  let owner = self.type_of(receiver);
  if self.declared_method(owner, name) is Some(method) { return Some((receiver, method)); }
  let is_wrapper = self.wrapped_type(owner).is_some();
  if self.element_of(owner) is Some(element)
    && name != self.words.clone
    && self.own_method(self.types.instance(self.known.slice, [element]), name, false) is Some(
      method,
    )
  {
    return Some((self.whole_slice(receiver), method));
  }
  // What the compiler supplies for a wrapper would hide the contents' own method.
  if is_wrapper { None } else { Some((receiver, self.find_method(owner, name)?)) }
}

/// In `guard.get(&key)` the guard's own `get`, which takes no argument, cannot be what is meant.
fn Checker.yields_to_contents(&mut self, owner: TypeId, method: FunctionId, count: Int) -> Bool {
  self.wrapped_type(owner) is Some(contents)
    && !self.takes(method, count + 1)
    && self.method_through_wrappers(contents, self.functions[method].name).is_some()
}

/// Whether that many arguments fit, with or without the value before the dot as the first.
fn Checker.may_take(&mut self, method: FunctionId, count: Int) -> Bool {
  self.signature(method).parameters.len() == count || self.takes(method, count + 1)
}

pub fn Checker.check_visible(&mut self, method: FunctionId, name: Identifier) {
  self.note_method(method, name);
  let function = &self.functions[method];
  if function.traits.is_public
    || function.origin == Origin.Library
    || !self.context.arguments.is_empty()
  {
    return;
  }
  if self.is_within(self.site_of(method).home.module_id)
    || self.files.text_of(name.span) != self.names.text(name.name)
  {
    return;
  }
  let error = Diagnostic.error(
    Code.T001,
    name.span,
    "the method " + self.quote(name.name) + " is private to its module",
  );
  self.report(error.label(function.span, "declared here, without `pub`"));
}

/// Calls `method` on `receiver`, whatever form its declaration has.
pub fn Checker.call_on(
  &mut self,
  method: FunctionId,
  receiver: ExprId,
  arguments: Slice[ExprId],
  span: Span,
) -> ExprId {
  let callee = Callee.on(method, self.type_of(receiver));
  self.call_found(callee, receiver, &typed_arguments(arguments), Wanted.Anything, span)
}

pub fn Checker.call_found(
  &mut self,
  callee: Callee,
  receiver: ExprId,
  given: Slice[Argument],
  wanted: Wanted,
  span: Span,
) -> ExprId {
  let method = callee.function;
  if self.dyn_slot(self.type_of(receiver), self.functions[method].name) is Some((slot, _)) {
    return self.call_dyn(receiver, slot, method, given, span);
  }
  let count = self.signature(method).parameters.len();
  let is_static = self.functions[method].receiver == Receiver.Absent;
  let takes_first = is_static && self.takes_receiver_first(method);
  let expected = count - takes_first as Int;
  if (!is_static || takes_first)
    && given.len() == expected + 1
    && self.is_repeat(given[0], receiver)
    && given[0] is Argument.Written(repeat)
  {
    self.warn(
      Code.RepeatedReceiver,
      self.written_span(repeat),
      "the receiver is passed a second time",
      "remove this argument",
    );
    return self.call(callee, Some(receiver), given.slice(1, given.len()), wanted, span);
  }
  if is_static && (given.len() == count || (count == 0 || given.len() > count) && !takes_first) {
    // A static function that is called on a value is accepted, and ignores it.
    let call = self.call(callee, None, given, wanted, span);
    return if self.is_place(receiver) { call } else { self.block([receiver], call, span) };
  }
  self.call(callee, Some(receiver), given, wanted, span)
}

/// Whether the argument is the receiver over again, as in `x.m(&mut x, a)`.
fn Checker.is_repeat(&self, first: Argument, receiver: ExprId) -> Bool {
  let named = match first {
    Argument.Written(written) if self.tree.exprs[written].kind is Syntax.Unary(_, operand) =>
      operand,
    Argument.Written(written) => written,
    Argument.Typed(_) => return false,
  };
  self.files.text_of(self.written_span(named)) == self.files.text_of(self.span_of(receiver))
}

/// Where no method fits: a field that holds a function, a comparison's name, or a free function.
fn Checker.call_fallback(
  &mut self,
  object: ExprId,
  name: Identifier,
  written: Run[TypeId],
  given: Slice[Argument],
  wanted: Wanted,
  span: Span,
) -> ExprId {
  if self.find_field(object, name.name, span) is Some(field)
    && self.callable_signature(self.type_of(field)).is_some()
  {
    return self.call_value(field, given, span);
  }
  if given.len() == 1 && comparison_named(self.names.text(name.name)) is Some(operator) {
    let left = self.peel(object);
    return self.combine(
      operator,
      left,
      self.peel(self.check_argument(given[0], self.type_of(left))),
      Wanted.Anything,
      span,
    );
  }
  let owner = self.referent(self.type_of(object));
  if self.free_function_for(object, name.name, given.len()) is Some(function) {
    return self.call(Callee{ written, ..Callee.of(function) }, Some(object), given, wanted, span);
  }
  // A variable called `path` or `time` does not hide that module from a call that only it can take.
  if self.kind_of(object) is ExprKind.Local(local)
    && self.lookup_module(self.frame.body.locals[local].name) is Some(module_id)
    && self.exported(module_id, name.name) is Some(Item.Function(function))
  {
    return self.call(Callee{ written, ..Callee.of(function) }, None, given, wanted, span);
  }
  if self.iterator_over_result(object, name) is Some(items) {
    return self.call_method_with(items, name, written, given, wanted, span);
  }
  self.report_missing_method(owner, name);
  self.abandon(given, span)
}

/// `split`, `lines` and `values` give a `Vec` where Rust has an iterator, so the `Vec` that any call
/// gives also has an iterator's methods.
fn Checker.iterator_over_result(&mut self, object: ExprId, name: Identifier) -> Option[ExprId] {
  self.argument_of(self.type_of(object), self.known.vector)?;
  if self.is_place(object) || self.common.is_none() || name.name == self.words.next { return None; }
  let conversion = Identifier{ name: self.names.intern("into_iter"), span: name.span };
  let span = self.span_of(object);
  let items = self.call_method(object, conversion, Slice[Argument].empty(), Wanted.Anything, span);
  self.find_method(self.known_type_of(items), name.name)?;
  Some(items)
}

/// A function called `name` that takes `object` and then as many `others`.
fn Checker.free_function_for(
  &mut self,
  object: ExprId,
  name: Name,
  others: Int,
) -> Option[FunctionId] {
  var arguments = [Argument.Typed(object)];
  for _ in 0..others {
    arguments.push(Argument.Typed(self.node(ExprKind.Unit, self.fresh(), NO_SPAN)));
  }
  for item in self.lookup(name) {
    if item is Item.Function(function) && self.fit(function, &arguments) > 0 {
      return Some(function);
    }
  }
  None
}

fn comparison_named(name: Str) -> Option[BinaryOperator] {
  Some(match name {
    "ne" => BinaryOperator.NotEqual,
    "lt" => BinaryOperator.Less,
    "le" => BinaryOperator.LessEqual,
    "gt" => BinaryOperator.Greater,
    "ge" => BinaryOperator.GreaterEqual,
    _ => return None,
  })
}

pub fn Checker.report_missing_method(&mut self, owner: TypeId, name: Identifier) {
  self.want_common();
  if self.wants_common || self.is_damaged(owner) { return; }
  let message = self.quote_type(owner) + " has no method " + self.quote(name.name);
  self.report_advised(
    name,
    message,
    self.member_advice(owner, name.name),
    &self.method_names(owner),
  );
}
