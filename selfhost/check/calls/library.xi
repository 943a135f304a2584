// The calls that the checker makes itself, of the library's methods and the runtime's hooks.
module selfhost.check.calls.library

use selfhost.check.calls.functions.typed_arguments;
use selfhost.check.vocabulary.*;

/// The instance of a method that has no type parameters but its owner's, and its result.
pub fn Checker.method_instance(&mut self, method: FunctionId, owner: TypeId, span: Span) -> (
  InstanceId,
  TypeId,
) {
  let callee = Callee.on(method, owner);
  if self.fixed_call(callee, span) is Some(known) { return (known.instance, known.result); }
  let arguments = self.type_arguments(callee, span);
  (
    self.instantiate(method, &arguments, span),
    self.resolve(self.result_type(method, &arguments, span)),
  )
}

/// Calls a library method that takes `&self`, with arguments that already have the right types.
pub fn Checker.call_library(
  &mut self,
  receiver: ExprId,
  name: Name,
  arguments: Slice[ExprId],
  span: Span,
) -> ExprId {
  let owner = self.resolve(self.type_of(receiver));
  let (instance, result) = self.method_instance(self.library_method(owner, name), owner, span);
  var nodes = [self.borrow(receiver, false)];
  nodes.extend(arguments);
  self.node(ExprKind.MethodCall(instance, self.list(&nodes)), result, span)
}

/// Calls a static method of one of the library's types.
pub fn Checker.call_static(
  &mut self,
  owner: TypeId,
  name: Str,
  arguments: Slice[ExprId],
  span: Span,
) -> ExprId {
  let callee = Callee.on(self.library_method(owner, self.names.intern(name)), owner);
  self.call(callee, None, &typed_arguments(arguments), Wanted.Anything, span)
}

/// The loader holds the rarer hooks back along with `xiom.common`, so one may be missing at first.
pub fn Checker.hook_named(&mut self, name: Str) -> Option[FunctionId] {
  if self.exported(self.hooks_module, self.names.intern(name)) is Some(Item.Function(function)) {
    return Some(function);
  }
  assert(self.common.is_none(), "the runtime lacks the hook " + name);
  self.want_common();
  None
}

pub fn Checker.call_hook(&mut self, name: Str, arguments: Slice[ExprId], span: Span) -> ExprId {
  match self.hook_named(name) {
    Some(hook) =>
      self.call(Callee.of(hook), None, &typed_arguments(arguments), Wanted.Anything, span),
    None => self.damaged(span),
  }
}
