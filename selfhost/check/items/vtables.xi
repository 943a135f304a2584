// What a `dyn` can do, and the vtable through which it does it.
//
// Each field of the interface has a slot too, for a supplied method that borrows it. None gives a
// `&mut`, since a change through that would pass by the invariant of the type behind the `dyn`.
module selfhost.check.items.vtables

use selfhost.check.program.Vtable;
use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;

/// Whether the vtable of one `dyn` starts with all of the other's, and so can stand for it.
pub fn Checker.extends(&mut self, child: TypeId, parent: TypeId) -> Bool {
  self.form(child) is Type.Dyn(ours, _)
    && self.form(parent) is Type.Dyn(theirs, _)
    && self.interfaces[theirs].generics.is_empty()
    && self.lineage(ours).contains(&theirs)
    && self.dyn_methods(ours).starts_with(&self.dyn_methods(theirs))
}

/// The methods that a `dyn` of `bound` has, in the order of its vtable: the inherited ones first.
fn Checker.dyn_methods(&mut self, bound: InterfaceId) -> Vec[FunctionId] {
  var methods = Vec[FunctionId].new();
  if self.declares_clones { methods.push(self.supplied(Supplied.Reclone)); }
  var lineage = self.lineage(bound);
  lineage.reverse();
  for each in lineage {
    if self.is_predefined(each, "Drop") { continue; }
    var members = self.interfaces[each].methods.clone();
    for position in 0..self.written_interface(each).fields.len() {
      members.push(self.supplied(Supplied.Reader(each, position as Int32)));
    }
    for method in members {
      let signature = self.signature(method);
      let is_generic = signature.generics.len() > 1 + self.interfaces[each].generics.len();
      let own = signature.owner.unwrap_or(ERROR);
      var mentions_self = signature.hides_result || self.occurs(own, signature.result);
      for parameter in self.types_in(signature.parameters) {
        mentions_self = mentions_self || self.occurs(own, parameter);
      }
      let is_consumed = self.functions[method].receiver == Receiver.Consumed;
      if !is_generic && !mentions_self && !is_consumed { methods.push(method); }
    }
  }
  methods
}

pub fn Checker.occurs(&self, part: TypeId, whole: TypeId) -> Bool {
  for inner in self.types.parts(self.types.kind(whole)) {
    if self.occurs(part, inner) { return true; }
  }
  part == whole
}

/// Nothing unless `erased` is a `dyn` that has such a method.
pub fn Checker.dyn_slot(&mut self, erased: TypeId, name: Name) -> Option[(Int32, FunctionId)] {
  let methods = match self.form(erased) {
    Type.Dyn(bound, _) => self.dyn_methods(bound),
    _ => return None,
  };
  for back in 1..=methods.len() {
    let slot = methods.len() - back;
    if self.functions[methods[slot]].name == name { return Some((slot as Int32, methods[slot])); }
  }
  None
}

/// The type arguments of an interface's method, when `owner` stands for `Self` and is seen as
/// `erased`.
pub fn Checker.dyn_type_arguments(
  &mut self,
  method: FunctionId,
  owner: TypeId,
  erased: TypeId,
) -> Vec[TypeId] {
  var arguments = [owner];
  if self.form(erased) is Type.Dyn(actual, given)
    && self.functions[method].owner is Owner.Interface(bound)
  {
    arguments.extend(&self.dyn_arguments(actual, given, bound));
  }
  // Through a `dyn` every method has a receiver, whatever its declaration leaves out.
  if self.functions[method].receiver == Receiver.Absent {
    self.infer_receiver(method, Receiver.Shared);
  }
  arguments
}

/// Each slot holds an instance of the interface's own declaration, which calls the type's method
/// and so adapts to whatever form that has.
pub fn Checker.vtable(&mut self, concrete: TypeId, erased: TypeId, span: Span) -> VtableId {
  if self.vtable_ids.get(&(concrete, erased)) is Some(existing) { return existing; }
  var methods = Vec[InstanceId].new();
  if self.types.kind(erased) is Type.Dyn(bound, _) {
    for method in self.dyn_methods(bound) {
      let arguments = self.dyn_type_arguments(method, concrete, erased);
      let instance = self.request(method, self.types.intern_list(&arguments), false, span);
      self.roots.push(instance);
      methods.push(instance);
    }
  }
  let id = self.vtables.add(Vtable{ type_id: concrete, erased, boxed: None, methods });
  self.vtable_ids.insert((concrete, erased), id);
  id
}

/// No method can be called this.
pub fn Checker.reader_name(&mut self, field: Name) -> Name {
  self.names.intern("." + self.names.text(field))
}

fn Checker.interface_field(&self, bound: InterfaceId, position: Int32) -> syntax.Field {
  let tree = &self.trees[self.interfaces[bound].site.home.unit];
  tree.fields.at(self.written_interface(bound).fields, position)
}

/// Makes `plain`, which is generic in `Self` alone, the signature of a field's reader.
pub fn Checker.reader_signature(
  &mut self,
  bound: InterfaceId,
  position: Int32,
  plain: Signature,
) -> (Name, Signature) {
  var names = [self.words.self_type];
  names.extend(self.name_lists.slice(self.interfaces[bound].generics));
  let generics = self.name_lists.add(&names);
  let context = self.generic_context(self.interfaces[bound].site.home, generics);
  let outer = self.enter(Context{ self_type: plain.owner, ..context });
  let outer_generics = self.open_generics.take();
  let field = self.interface_field(bound, position);
  let result = self.types.borrow(self.resolve_type(field.annotation), false);
  self.open_generics = outer_generics;
  self.enter(outer);
  (self.reader_name(field.name.name), Signature{ generics, result, ..plain })
}

/// The body of that reader. It sees only what the interface's own methods see.
pub fn Checker.supply_reader(&mut self, bound: InterfaceId, position: Int32) -> ExprId {
  self.enter(Context{ home: self.interfaces[bound].site.home, ..self.context });
  let name = self.interface_field(bound, position).name;
  let field = self.check_field(self.local(LocalId{ index: 0 }, name.span), name, name.span);
  self.coerce(self.borrow(field, false), self.frame.body.result)
}
