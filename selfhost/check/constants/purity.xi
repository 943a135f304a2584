// Tells code with effects, which `comptime` refuses, from code that the evaluator merely cannot
// run, such as a `Map`'s. The second gives the same value at any time, so it can wait for start-up.
module selfhost.check.constants.purity

use selfhost.check.program.InstanceKind;
use selfhost.check.vocabulary.*;
use selfhost.types.shape.Progress;

pub fn Checker.is_pure(&mut self, start: InstanceId) -> Bool {
  var seen = Set[InstanceId].new();
  var waiting = [start];
  while waiting.pop() is Some(id) {
    if !seen.insert(id) { continue; }
    if self.instances[id].origin == Origin.Library {
      if self.instances[id].kind == InstanceKind.Supplied
        || is_pure_function(self.instances[id].name)
      {
        continue;
      }
      return false;
    }
    self.check_instance(id);
    let body = &self.instances[id].body;
    let has_effects =
      body.regions.len() > 0 || body.globals.any(|global| !self.globals[global].is_constant);
    if has_effects || self.jobs[id].progress != Progress.Done { return false; }
    waiting.extend(&body.callees);
  }
  true
}

/// `name` is that of one of the library's, with its module.
pub fn is_pure_function(name: Str) -> Bool {
  let steps = name.replace("xiom.older.", "xiom.").split(".");
  if steps[0] == "runtime" { return !name.contains("spawn") && !name.contains("print"); }
  match steps[1] {
    "prelude" | "methods" | "core" | "string" | "char" | "num" | "cmp" | "collections" | "iter"
    | "convert" | "array" | "encoding" => true,
    "math" => !name.contains("random"),
    _ => false,
  }
}
