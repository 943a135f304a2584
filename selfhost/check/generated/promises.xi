// The contract of an interface's method binds that method of each type with an `impl` for it.
module selfhost.check.generated.promises

use selfhost.check.vocabulary.*;

/// The interfaces' methods with a contract that `method` implements.
pub fn Checker.promises_of(&self, method: FunctionId) -> Vec[FunctionId] {
  var promises = Vec[FunctionId].new();
  let function = &self.functions[method];
  if function.head is Some(head) && self.contracted.get_ref(&function.name) is Some(candidates) {
    for required in candidates {
      if self.functions[required].owner is Owner.Interface(bound)
        && self.implemented.contains(&(head, bound))
      {
        promises.push(required);
      }
    }
  }
  promises
}

/// Reads from now on as `required` does, with its names for the parameters. Gives the context to
/// return to.
pub fn Checker.enter_promise(&mut self, required: FunctionId) -> Context {
  let owner = self.context.self_type.unwrap();
  let arguments = self.type_arguments(Callee.on(required, owner), self.functions[required].span);
  let site = self.site_of(required);
  let generics = self.signature(required).generics;
  let list = self.types.intern_list(&arguments);
  let outer = self.enter(Context{ home: site.home, generics, arguments: list, ..self.context });
  // One of the two may name its receiver as a first parameter.
  let parameters = self.tree.parameters.slice(self.written_function(site).parameters);
  let count = self.frame.body.parameter_count;
  for back in 1..=parameters.len().min(count) {
    let local = LocalId{ index: (count - back) as Int32 };
    self.bind(parameters[parameters.len() - back].name.name, Meaning.Local(local));
  }
  if count > parameters.len() {
    self.bind(self.words.self_value, Meaning.Local(LocalId{ index: 0 }));
  }
  outer
}
