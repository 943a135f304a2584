// Accepts a program's own `enum Option[T] { Some(T), None }`, or the like for `Result`, as the
// library's type, so that it has `?`, `unwrap` and the rest, and is what `v.get(i)` gives.
module selfhost.check.items.restated

use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;

pub fn Checker.adopt_restatements(&mut self) {
  for name in ["Option", "Result"] {
    let key = self.names.intern(name);
    for home in self.modules.ids() {
      if self.modules[home].members.get(&key) is Some(member)
        && member.item is Item.Data(data)
        && !self.types.data[data].in_library
        && self.is_restatement(self.declarations[data].site, name == "Option")
      {
        let item = self.prelude_item(name);
        self.modules[home].members.insert(key, Member{ item, ..member });
      }
    }
  }
}

fn Checker.is_restatement(&self, site: Site, is_option: Bool) -> Bool {
  let tree = &self.trees[site.home.unit];
  let enumeration = match tree.items[site.item].kind {
    ItemKind.Enum(written) => written,
    _ => return false,
  };
  // The library's `None` comes first, so one that is meant to be ordered otherwise is another type.
  let is_ordered = tree.identifiers.slice(enumeration.derives)
    .any(|derived| self.names.text(derived.name) == "Ord");
  let generics = tree.generics.slice(enumeration.generics);
  let variants = tree.variants.slice(enumeration.variants);
  !is_ordered
    && variants.len() == 2
    && generics.len() == (if is_option { 1 } else { 2 })
    && variants.all(|variant| match (self.names.text(variant.name.name), is_option) {
      ("None", true) => variant.payload.is_empty(),
      ("Some", true) | ("Ok", false) => self.holds_only(tree, variant, generics[0].name.name),
      ("Err", false) => self.holds_only(tree, variant, generics[1].name.name),
      _ => false,
    })
}

fn Checker.holds_only(&self, tree: &syntax.Tree, variant: syntax.Variant, parameter: Name) -> Bool {
  variant.payload.len() == 1
    && tree.types[tree.fields.at(variant.payload, 0).annotation].kind is TypeExprKind.Named(path, _)
    && tree.identifiers.at(path, 0).name == parameter
}
