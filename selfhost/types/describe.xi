// Types as text, spelt as a program would write them.
module selfhost.types.describe

use selfhost.source.names.Names;
use selfhost.support.pool.Run;
use selfhost.types.types.PointerKind;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;
use selfhost.types.types.Types;

/// A type can be exponentially longer than the program that makes it, so deep parts are left out.
const DEEPEST: Int = 6;

pub fn Types.describe(&self, id: TypeId, names: &Names) -> Str { self.spell(id, names, DEEPEST) }

/// `[A, B]`, or nothing for an empty list.
pub fn Types.describe_arguments(&self, arguments: Run[TypeId], names: &Names) -> Str {
  self.spell_arguments(arguments, names, DEEPEST)
}

fn Types.spell(&self, id: TypeId, names: &Names, depth: Int) -> Str {
  if depth == 0 { return "…"; }
  let inner = depth - 1;
  match self.kind(id) {
    Type.Error | Type.Unknown(_) | Type.Parameter(_) => "_",
    Type.Never => "!",
    Type.Bool => "Bool",
    Type.Char => "Char",
    Type.Integer(_, signed) => {
      let family = if signed { "Int" } else { "UInt" };
      if id.bits() == 64 { family } else { family + id.bits().to_str() }
    }
    Type.Float(bytes) => "Float" + (bytes * 8).to_str(),
    Type.Tuple(parts) => "(" + self.spell_list(parts, names, inner) + ")",
    Type.Array(element, length) => {
      "[" + self.spell(length, names, depth) + "]" + self.spell(element, names, inner)
    }
    Type.Data(data, arguments) => {
      names.text(self.data[data].name) + self.spell_arguments(arguments, names, inner)
    }
    Type.Borrow(target, true) => "&mut " + self.spell(target, names, inner),
    Type.Borrow(target, false) => "&" + self.spell(target, names, inner),
    Type.Pointer(target, kind) => pointer_prefix(kind) + self.spell(target, names, inner),
    Type.Function(parameters, result) => {
      let head = "fn(" + self.spell_list(parameters, names, inner) + ")";
      if self.kind(result) is Type.Tuple(parts) && parts.is_empty() { return head; }
      head + " -> " + self.spell(result, names, inner)
    }
    Type.Closure(_) => "closure",
    Type.Dyn(bound, arguments) => {
      let name = names.text(self.interface_names[bound]);
      "dyn " + name + self.spell_arguments(arguments, names, inner)
    }
    Type.Constant(value) => value.to_str(),
  }
}

fn pointer_prefix(kind: PointerKind) -> Str {
  match kind {
    PointerKind.Raw => "*",
    PointerKind.Const => "ptr const ",
    PointerKind.Mutable => "ptr mut ",
  }
}

fn Types.spell_arguments(&self, arguments: Run[TypeId], names: &Names, depth: Int) -> Str {
  if arguments.is_empty() { "" } else { "[" + self.spell_list(arguments, names, depth) + "]" }
}

fn Types.spell_list(&self, list: Run[TypeId], names: &Names, depth: Int) -> Str {
  var text = "";
  for part in self.list(list) {
    if !text.is_empty() { text += ", "; }
    text += self.spell(part, names, depth);
  }
  text
}
