// Which types have values that can be told from their copies.
//
// Each property belongs to a few types of their own accord, and spreads to whatever holds them.
module selfhost.flow.identity

use selfhost.check.program.Program;
use selfhost.flow.facts.Facts;
use selfhost.flow.groups.Groups;
use selfhost.source.files.Origin;
use selfhost.support.table.Table;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;

/// The methods of `Rc` and `Arc` that do not depend on how many handles there are.
const BLIND_METHODS: [13]Str = [
  "new", "default", "clone", "drop", "deref", "as_ref", "as_ptr", "get", "ptr_eq", "eq", "compare",
  "hash", "to_str",
];

/// Fills `has_state`, `shows_count` and `has_identity`. The first starts with the `fn` types of
/// which some closure changes its captures.
pub fn Facts.find_identities(&mut self, program: &Program) {
  let types = &program.types;
  let holders = self.find_holders(program);
  var ends_visibly = Table[TypeId, Bool].new();
  for id in types.entries.ids() {
    ends_visibly.add(types.shape(id).is_unique());
    if types.data_of(id) is Some(data)
      && types.data[data].is_cell
      && !types.data[data].is_synchronised
    {
      self.has_state[id] = true;
    }
  }
  spread(&mut ends_visibly, &holders, |_| true);
  spread(&mut self.has_state, &holders, |holder| !is_handle(program, holder));
  let reads_counts = reads_counts(program);
  for id in types.entries.ids() {
    self.shows_count[id] = is_shared(program, id) && (reads_counts || ends_visibly[id]);
  }
  spread(&mut self.shows_count, &holders, |holder| !(types.kind(holder) is Type.Function(_, _)));
  for id in types.entries.ids() {
    let shape = types.shape(id);
    self.has_identity[id] =
      self.has_state[id] || self.shows_count[id] || shape.is_unique() || shape.holds_cell;
  }
}

/// For each type, those that hold or hide a value of it.
fn Facts.find_holders(&self, program: &Program) -> Groups[TypeId] {
  let types = &program.types;
  var holders = Groups[TypeId].new();
  for id in types.entries.ids() {
    let shape = types.shape(id);
    if shape.is_bitwise && !shape.holds_cell { continue; }
    match types.kind(id) {
      Type.Function(_, _) | Type.Dyn(_, _) => {
        for hidden in self.hidden_by(id) { holders.add(hidden.index, id); }
      }
      Type.Array(element, _) => holders.add(element.index, id),
      Type.Data(data, arguments) if types.data[data].is_owning => {
        for argument in types.list(arguments) { holders.add(argument.index, id); }
      }
      _ => {}
    }
    for variant in types.variants_of(id) {
      for field in types.fields.slice(variant.fields) { holders.add(field.type_id.index, id); }
    }
  }
  holders.group(types.entries.len());
  holders
}

fn spread(
  marks: &mut Table[TypeId, Bool],
  holders: &Groups[TypeId],
  admits: impl fn(TypeId) -> Bool,
) {
  var waiting = Vec[TypeId].new();
  for id in marks.ids() {
    if marks[id] { waiting.push(id); }
  }
  while let Some(id) = waiting.pop() {
    for holder in holders.of(id.index) {
      if marks[holder] || !admits(holder) { continue; }
      marks[holder] = true;
      waiting.push(holder);
    }
  }
}

fn is_shared(program: &Program, id: TypeId) -> Bool {
  program.types.data_of(id) is Some(data) && program.types.data[data].is_shared
}

/// True if a copy is another way to the same contents.
fn is_handle(program: &Program, id: TypeId) -> Bool {
  is_shared(program, id)
    || (program.types.data_of(id) is Some(data) && program.types.data[data].is_synchronised)
}

/// True if anything in the program depends on how many handles an `Rc` or `Arc` has. The library's
/// own contracts hold for any number.
fn reads_counts(program: &Program) -> Bool {
  for instance in program.instances.items {
    if instance.origin == Origin.Library
      && !instance.traits.serves_clauses
      && instance.short_name.split_once(".") is Some((owner, method))
      && owner is "Rc" | "Arc" | "Weak"
      && !BLIND_METHODS.contains(&method)
    {
      return true;
    }
  }
  false
}
