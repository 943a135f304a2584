// Lets `x.get(i).unwrap()` reach an element that cannot be copied, by calling the twin `get_ref`.
module selfhost.check.calls.accessors

use selfhost.check.vocabulary.*;
use selfhost.types.shape.Ownership;

/// Makes `call` a call of its borrowing twin, if it has one.
pub fn Checker.switch_to_borrow(&mut self, call: ExprId) -> Bool {
  if self.kind_of(call) is ExprKind.MethodCall(instance, arguments)
    && self.origin_of(instance) is Some((function, _))
    && self.functions[function].origin == Origin.Library
    && self.functions[function].receiver == Receiver.Shared
    && self.names.find(self.names.text(self.functions[function].name) + "_ref") is Some(name)
  {
    let owner = self.resolve(self.referent(self.type_of(self.frame.body.lists.at(arguments, 0))));
    if self.own_method(owner, name, true) is Some(method) {
      let (twin, result) = self.method_instance(method, owner, self.span_of(call));
      self.rewrite(call, ExprKind.MethodCall(twin, arguments), result);
      return true;
    }
  }
  false
}

/// The payload of an `Option`, if that is a resource.
fn Checker.resource_in(&mut self, option: ExprId) -> Option[TypeId] {
  let payload = self.resolve(self.argument_of(self.type_of(option), self.known.option)?);
  if !payload.is_primitive() && self.is_known_as(payload, Ownership.Resource) {
    Some(payload)
  } else {
    None
  }
}

/// A resource cannot be copied, so as a receiver `x.get(i).unwrap()` must be the element itself
/// even where it is only read.
pub fn Checker.reach_element(&mut self, receiver: ExprId) {
  if self.kind_of(receiver) is ExprKind.Unwrap(base, variant, failure)
    && self.resource_in(base) is Some(element)
    && self.switch_to_borrow(base)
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
