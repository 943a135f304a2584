// `impl Shape` as the type of a result or a variable. It stands for whichever one type the body
// gives, so a caller has that body checked first, and then sees the type as it is.
module selfhost.check.items.hidden_types

use selfhost.check.vocabulary.*;
use selfhost.types.shape.Progress;

/// Whether a result as written leaves its type to the body. An interface's bare name is accepted.
pub fn Checker.hides_type(&mut self, written: TypeExprId) -> Bool {
  if self.tree.types[written].kind is TypeExprKind.Named(path, _) && path.len() == 1 {
    let name = self.tree.identifiers.at(path, 0).name;
    if self.type_parameter(name).is_none() && self.lookup(name).first() is Some(Item.Interface(_)) {
      return true;
    }
  }
  self.holds_impl(written)
}

fn Checker.holds_impl(&self, written: TypeExprId) -> Bool {
  match self.tree.types[written].kind {
    TypeExprKind.Impl(bound) => !(self.tree.types[bound].kind is TypeExprKind.Function(_, _)),
    TypeExprKind.Named(_, parts) | TypeExprKind.Tuple(parts) =>
      self.tree.type_lists.slice(parts).any(|part| self.holds_impl(part)),
    TypeExprKind.Borrow(inner, _) | TypeExprKind.Array(_, inner) => self.holds_impl(inner),
    _ => false,
  }
}

/// A type for the body to decide, which must satisfy the interface that is written.
pub fn Checker.promised_type(&mut self, written: TypeExprId) -> TypeId {
  let variable = self.fresh();
  match self.resolve_bound(written) {
    Some(bound) => self.attempt.promises.push((variable, bound, self.tree.types[written].span)),
    None => return ERROR,
  }
  variable
}

pub fn Checker.check_promises(&mut self) {
  while self.attempt.promises.pop() is Some((variable, bound, span)) {
    let subject = self.resolve(variable);
    if self.unmet(Requirement{ parameter: 0, bound }, [subject]) is Some(problem) {
      self.complain(span, problem);
    }
  }
}

/// The result of a function that leaves it to its body.
pub fn Checker.hidden_result(
  &mut self,
  function: FunctionId,
  given: Slice[TypeId],
  span: Span,
) -> TypeId {
  var arguments = given.to_vec();
  for argument in &mut arguments {
    *argument = self.require_whole(*argument);
    if *argument == ERROR { return ERROR; }
  }
  let instance = self.instantiate(function, &arguments, span);
  if instance.index < 0 || self.is_stopped { return ERROR; }
  if instance == self.attempt.instance {
    let is_nested = self.outer.len() > self.attempt.base_depth;
    return if is_nested {
      self.outer[self.attempt.base_depth].body.result
    } else {
      self.frame.body.result
    };
  }
  while self.jobs[instance].progress == Progress.Pending && !self.wants_common {
    self.check_instance(instance);
  }
  if self.jobs[instance].progress == Progress.Started {
    let message = "the result type of " + self.quote(self.functions[function].name)
      + " depends on this call of it";
    self.report(
      Diagnostic.error(Code.T001, span, message)
        .help("write the type out, or return a `Box[dyn …]`"),
    );
    return ERROR;
  }
  self.depend_on(function);
  self.roots.push(instance);
  self.jobs[instance].signature
}

/// Keeps what an instance has turned out to return. Callers that saw something else are redone.
pub fn Checker.publish_result(&mut self, function: FunctionId, id: InstanceId) {
  let result = if self.instances[id].has_errors { ERROR } else { self.instances[id].body.result };
  if self.jobs[id].signature == result { return; }
  self.jobs[id].signature = result;
  self.invalidate(function);
}
