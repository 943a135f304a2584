// Resolves each `use`, when it is first needed: imports may form cycles.
module selfhost.check.items.imports

use selfhost.check.vocabulary.*;
use selfhost.types.shape.Progress;

pub fn Checker.resolve_import(&mut self, import: ImportId) {
  if self.imports[import].progress != Progress.Pending { return; }
  self.imports[import].progress = Progress.Started;
  let site = self.imports[import].site;
  let outer = self.enter(Context.at(site.home));
  if self.tree.items[site.item].kind is ItemKind.Use(path, _) {
    let steps = self.tree.identifiers.slice(path);
    let (module_id, taken) = self.follow_modules(steps, true);
    if taken == steps.len() { self.imports[import].module_id = Some(module_id); }
    let item = self.import_item(steps, taken == steps.len());
    if !self.imports[import].is_glob { self.imports[import].item = item; }
  }
  self.imports[import].progress = Progress.Done;
  self.enter(outer);
}

/// The item that an import names. A module and a function may share a path, and then it names both.
fn Checker.import_item(&mut self, steps: Slice[Identifier], is_module: Bool) -> Option[Item] {
  let last = steps.len() - 1;
  var module_id = self.context.home.module_id;
  var taken = 0;
  if last > 0 {
    let (reached, count) = self.follow_modules(steps.slice(0, last), true);
    if count > 0 { module_id = reached; }
    taken = count;
  }
  if is_module { return if last > 0 { self.exported(module_id, steps[last].name) } else { None }; }
  match self.member(module_id, steps[taken]) {
    Some(item) if taken == last => return Some(item),
    Some(Item.Data(data)) if taken == last - 1 => {
      if self.variant_named(data, steps[last].name) is Some(variant) {
        return Some(Item.Variant(data, variant));
      }
      self.report_missing_variant(data, steps[last]);
    }
    _ if taken == 0 => {
      let span = steps[0].span.to(steps[last].span);
      self.complain(span, "cannot find the module " + self.quote_source(span));
    }
    _ => self.report_missing_member(module_id, steps[taken]),
  }
  Some(Item.Damaged)
}

/// The last module that the start of `steps` leads to, and how many steps that takes.
pub fn Checker.follow_modules(&mut self, steps: Slice[Identifier], is_import: Bool) -> (
  ModuleId,
  Int,
) {
  let first = steps[0].name;
  var start = if is_import { self.child(self.root(), first) } else { None };
  let own = self.modules[self.context.home.module_id].submodules.get(&first);
  if start.is_none() || (own.is_some() && first != self.words.xiom) {
    start = self.lookup_module(first);
  }
  if start.is_none() { return (ROOT, 0); }
  var module_id = start.unwrap();
  for taken in 1..steps.len() {
    match self.inner_module(module_id, steps[taken].name) {
      Some(inner) => module_id = inner,
      None => return (module_id, taken),
    }
  }
  (module_id, steps.len())
}
