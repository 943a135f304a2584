// The methods that are no calls of a declared function, such as `unwrap` and `drop`, and a `dyn`'s.
module selfhost.check.calls.special

use selfhost.check.expressions.mutation.Change;
use selfhost.check.vocabulary.*;

pub fn Checker.call_special(
  &mut self,
  receiver: ExprId,
  name: Identifier,
  given: Slice[Argument],
  span: Span,
) -> Option[ExprId] {
  let owner = self.type_of(receiver);
  match self.types.kind(owner) {
    Type.Array(_, length) if name.name == self.words.len && given.is_empty() => {
      if self.form(self.require(length)) is Type.Constant(count)
        && self.kind_of(receiver) is ExprKind.Local(_)
      {
        return Some(self.integer(count, INT, span));
      }
      None
    }
    Type.Pointer(_, PointerKind.Raw)
      if given.len() == 1 && self.names.text(name.name) == "offset" => {
      let count = self.coerce(self.check_argument(given[0], INT), INT);
      Some(self.node(ExprKind.Binary(BinaryOperator.Add, receiver, count), owner, span))
    }
    Type.Pointer(_, _) if given.is_empty() && self.names.text(name.name) == "is_null" => {
      Some(self.binary(BinaryOperator.Equal, receiver, self.integer(0, owner, span)))
    }
    Type.Data(_, _)
      if name.name == self.words.clone && given.is_empty() && self.is_boxed_dyn(owner) =>
      Some(self.clone_boxed_dyn(receiver, span)),
    Type.Data(_, _) if owner == self.known.text && given.is_empty() => match self.names.text(
      name.name,
    ) {
      "c_str" | "as_ptr" | "as_mut_ptr" if self.own_method(owner, name.name, false).is_none() =>
        Some(self.c_text(receiver, span)),
      _ => None,
    },
    Type.Data(data, _) if given.is_empty() => self.call_special_on_data(receiver, data, name, span),
    Type.Data(_, _) if given.len() == 1 && self.is_option_or_result(owner) =>
      self.expect_in_place(receiver, name, given[0], span),
    _ => None,
  }
}

fn Checker.call_special_on_data(
  &mut self,
  receiver: ExprId,
  data: DataId,
  name: Identifier,
  span: Span,
) -> Option[ExprId] {
  let declared = self.types.data[data];
  if name.name == self.words.drop && (declared.is_resource || declared.is_owning) {
    // Dropping by hand consumes the value, so that it is not dropped twice.
    var statements = Vec[ExprId].new();
    self.temporary(receiver, &mut statements);
    return Some(self.block(&statements, NOTHING, span));
  }
  let owner = self.type_of(receiver);
  if !self.is_option_or_result(owner) { return None; }
  if self.own_method(owner, name.name, false) is Some(own)
    && self.functions[own].origin != Origin.Library
  {
    return None;
  }
  let is_option = data == self.known.option;
  match self.names.text(name.name) {
    "unwrap" | "value" =>
      Some(self.unwrap_variant(receiver, if is_option { SOME } else { OK }, span)),
    "unwrap_err" if !is_option => Some(self.unwrap_variant(receiver, ERR, span)),
    "is_some" | "is_none" | "is_ok" | "is_err"
      if self.own_method(owner, name.name, true).is_some() => {
      self.find_field(receiver, name.name, span)
    }
    _ => None,
  }
}

/// `expect("…")` is the payload itself, as `unwrap()` is.
fn Checker.expect_in_place(
  &mut self,
  receiver: ExprId,
  name: Identifier,
  message: Argument,
  span: Span,
) -> Option[ExprId] {
  if self.names.text(name.name) != "expect" { return None; }
  let owner = self.type_of(receiver);
  let method = self.own_method(owner, name.name, false)?;
  if self.functions[method].origin != Origin.Library
    || !(
      message is Argument.Written(written) && self.tree.exprs[written].kind is Syntax.String(_)
    )
  {
    return None;
  }
  let text = self.check_argument(message, self.known.text);
  let variant = if self.types.data_of(owner) == Some(self.known.option) { SOME } else { OK };
  var cause = text;
  // The library's own `expect` adds an error that is text.
  if variant == OK && self.shallow(self.field_of(owner, ERR, 0).type_id) == self.known.text {
    if !self.is_stable_place(receiver) { return None; }
    cause = self.join_text([
      text,
      self.text(": ", span),
      self.unwrap_variant(self.respell(receiver), ERR, span),
    ]);
  }
  let failure = self.panic_with(cause, span);
  Some(self.node(
    ExprKind.Unwrap(receiver, variant, failure),
    self.field_of(owner, variant, 0).type_id,
    span,
  ))
}

pub fn Checker.call_dyn(
  &mut self,
  receiver: ExprId,
  slot: Int32,
  method: FunctionId,
  given: Slice[Argument],
  span: Span,
) -> ExprId {
  let erased = self.type_of(receiver);
  let arguments = self.dyn_type_arguments(method, erased, erased);
  self.depend_on(method);
  self.check_callable_here(method, span);
  let parameters = self.parameter_types(method, &arguments);
  let passed = self.pass_all(given, parameters.slice(1, parameters.len()), span);
  if passed.is_none() { return self.damaged(span); }
  var nodes = passed.unwrap();
  nodes.insert(
    0,
    self.borrow_for(receiver, self.functions[method].receiver == Receiver.Mutable, Change.Receiver),
  );
  let result = self.types.substitute(self.signature(method).result, &arguments);
  self.node(ExprKind.CallDyn(slot, self.list(&nodes)), result, span)
}
