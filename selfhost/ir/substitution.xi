// Replaces values by others throughout a function. There are no lists of uses to keep up: a pass
// notes its replacements, and one sweep over the tables makes them all.
module selfhost.ir.substitution

use selfhost.ir.function.Function;
use selfhost.ir.instruction.Value;
use selfhost.support.table.Table;

type Replacement = { old: Value; new: Value; }

pub type Substitution = { replacements: Vec[Replacement]; targets: Table[Value, Value]; }

/// `new` may itself be replaced, earlier or later.
pub fn Substitution.replace(&mut self, old: Value, new: Value) {
  self.replacements.push(Replacement{ old: old, new: new });
}

pub fn Substitution.apply(&mut self, function: &mut Function) {
  if self.replacements.is_empty() { return; }
  let targets = &mut self.targets;
  // Between calls, every value is its own target.
  while targets.len() < function.values.len() { targets.add(targets.next_id()); }
  for replacement in self.replacements { targets[replacement.old] = replacement.new; }
  for replacement in self.replacements { shorten_chain(targets, replacement.old); }
  for instruction in &mut function.values.items {
    instruction.first = targets[instruction.first];
    instruction.second = targets[instruction.second];
    instruction.third = targets[instruction.third];
  }
  let operands = &mut function.operands.items;
  for index in 0..operands.len() { operands[index] = targets[operands[index]]; }
  for replacement in self.replacements { targets[replacement.old] = replacement.old; }
  self.replacements.clear();
}

fn shorten_chain(targets: &mut Table[Value, Value], mut value: Value) {
  var last = value;
  while targets[last] != last { last = targets[last]; }
  while value != last {
    let next = targets[value];
    targets[value] = last;
    value = next;
  }
}
