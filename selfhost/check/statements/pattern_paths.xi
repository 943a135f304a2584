// What a name or a path in a pattern stands for.
module selfhost.check.statements.pattern_paths

use selfhost.check.vocabulary.*;
use selfhost.source.spelling.nearest_name;

/// Whether a bare name is a variant of the subject's type or a constant, and so does not bind.
pub fn Checker.names_case(&mut self, name: Name, type_id: TypeId) -> Bool {
  var inner = self.referent(type_id);
  while self.wrapped_type(inner) is Some(wrapped) { inner = self.referent(wrapped); }
  if self.types.data_of(inner) is Some(data) && self.variant_named(data, name).is_some() {
    return true;
  }
  if self.variant_named(self.known.option, name).is_some()
    || self.variant_named(self.known.outcome, name).is_some()
  {
    return true;
  }
  if self.is_unknown(inner) && self.enums_with.contains_key(&name) { return true; }
  if self.find_binding(name) is Some(position) {
    return self.scope[position].meaning is Meaning.Constant(_);
  }
  self.lookup(name).first() is Some(Item.Variable(variable)) && self.is_constant(variable)
}

/// A misspelt variant is a binding, which quietly matches every value.
pub fn Checker.check_meant_to_bind(&mut self, name: Identifier, type_id: TypeId) {
  let text = self.names.text(name.name);
  if text.char_at(0).is_uppercase()
    && self.types.data_of(self.referent(type_id)) is Some(data)
    && self.types.data[data].is_enum
  {
    let nearest = nearest_name(text, &self.variant_names(data));
    if nearest.is_none() && !self.enums_with.contains_key(&name.name) { return; }
    let message = self.quote(self.types.data[data].name) + " has no variant `" + text
      + "`, so this is a variable that matches every value";
    self.report(Diagnostic.warning(Code.BindingLikeVariant, name.span, message).suggest(nearest));
  }
}

pub fn Checker.pattern_item(&mut self, path: Slice[Identifier], type_id: TypeId) -> Meaning {
  let last = path[path.len() - 1];
  let expected = self.types.data_of(self.shallow(type_id));
  if path.len() > 1 { return Meaning.Item(self.qualified_item(path, expected)); }
  if expected is Some(data) && self.variant_named(data, last.name) is Some(variant) {
    return Meaning.Item(Item.Variant(data, variant));
  }
  if self.find_binding(last.name) is Some(position) { return self.scope[position].meaning; }
  if self.type_parameter(last.name) is Some(own) && self.types.data_of(own) is Some(data) {
    return Meaning.Item(Item.Data(data));
  }
  if self.shallow(type_id) == ERROR { return Meaning.Item(Item.Damaged); }
  if self.lookup_one(last) is Some(item) { return Meaning.Item(self.through_alias(item)); }
  if self.bare_variant(last) is Some(item) { return Meaning.Item(item); }
  match expected {
    Some(data) if self.types.data[data].is_enum => self.report_missing_variant(data, last),
    _ => self.report_unknown(last, "variant"),
  }
  Meaning.Item(Item.Damaged)
}

fn Checker.through_alias(&mut self, item: Item) -> Item {
  if item is Item.Alias(alias) && self.types.data_of(self.alias_target(alias)) is Some(data) {
    Item.Data(data)
  } else {
    item
  }
}

/// `Enum.Variant`, `module.Enum.Variant`, `module.Variant` or `module.CONSTANT`.
fn Checker.qualified_item(&mut self, path: Slice[Identifier], expected: Option[DataId]) -> Item {
  let last = path[path.len() - 1];
  var owner = if path.len() == 2 { self.lookup_one(path[0]) } else { None };
  if self.type_parameter(path[0].name) is Some(own) && self.types.data_of(own) is Some(data) {
    owner = Some(Item.Data(data));
  }
  if owner.is_none() || owner is Some(Item.Function(_)) {
    let (module_id, taken) = self.follow_modules(path.slice(0, path.len() - 1), false);
    if taken == 0 {
      self.report_unknown(path[0], "type or module");
      return Item.Damaged;
    }
    owner = self.member(module_id, path[taken]);
    if taken == path.len() - 1 && owner.is_none() {
      let is_expected = expected is Some(data) && self.variant_named(data, last.name).is_some();
      owner = if is_expected {
        Some(Item.Variant(
          expected.unwrap(),
          self.variant_named(expected.unwrap(), last.name).unwrap(),
        ))
      } else {
        self.module_variant(module_id, last.name)
      };
    }
    if owner.is_none() { self.report_missing_member(module_id, path[taken]); }
    if taken == path.len() - 1 || owner.is_none() {
      return self.through_alias(owner.unwrap_or(Item.Damaged));
    }
  }
  match self.through_alias(owner.unwrap()) {
    Item.Data(data) if self.variant_named(data, last.name) is Some(variant) =>
      return Item.Variant(data, variant),
    Item.Data(data) if self.associated.get(&(Head.Data(data), last.name)) is Some(constant) =>
      return Item.Variable(constant),
    Item.Data(data) => self.report_missing_variant(data, last),
    Item.Damaged => {}
    _ => self.complain(path[path.len() - 2].span, "this is not an enum"),
  }
  Item.Damaged
}
