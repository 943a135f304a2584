// Lets `x.get(i).unwrap()` reach an element that cannot be copied, by calling the twin `get_ref`.
module selfhost.check.calls.accessors

use selfhost.check.vocabulary.*;
use selfhost.types.shape.Ownership;

/// Makes `call` a call of its borrowing twin, if it has one and its payload is a resource.
/// Gives the payload's type.
fn Checker.switch_to_borrow(&mut self, call: ExprId) -> Option[TypeId] {
  let payload = self.resolve(self.argument_of(self.type_of(call), self.known.option)?);
  if payload.is_primitive() || self.types.is_open(payload) { return None; }
  if self.kind_of(call) is ExprKind.MethodCall(instance, arguments)
    && self.origin_of(instance) is Some((function, _))
    && self.functions[function].origin == Origin.Library
    && self.functions[function].receiver == Receiver.Shared
    && self.shape_of(payload).ownership == Ownership.Resource
  {
    let owner = self.resolve(self.referent(self.type_of(self.frame.body.lists.at(arguments, 0))));
    let name = self.names.find(self.names.text(self.functions[function].name) + "_ref")?;
    let (twin, result) =
      self.method_instance(self.own_method(owner, name, true)?, owner, self.span_of(call));
    self.rewrite(call, ExprKind.MethodCall(twin, arguments), result);
    return Some(payload);
  }
  None
}

/// A resource cannot be copied, so as a receiver `x.get(i).unwrap()` must be the element itself
/// even where it is only read.
pub fn Checker.reach_element(&mut self, receiver: ExprId) {
  if self.kind_of(receiver) is ExprKind.Unwrap(base, variant, failure)
    && self.switch_to_borrow(base) is Some(element)
  {
    let borrow = self.node(
      ExprKind.Unwrap(base, variant, failure),
      self.types.borrow(element, false),
      self.span_of(receiver),
    );
    self.frame.elements.insert(borrow);
    self.rewrite(receiver, ExprKind.Deref(borrow), element);
  }
}
