// Copies the parts of a value that only share their bytes, or drops the others.
module selfhost.lower.debts

use selfhost.flow.debts.parts.WHOLLY;
use selfhost.flow.debts.parts.bits;
use selfhost.flow.debts.vectors.VECTOR_DATA;
use selfhost.flow.debts.vectors.VECTOR_LENGTH;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type as Machine;
use selfhost.ir.instruction.Value;
use selfhost.lower.emitter.Emitter;
use selfhost.lower.foreign;
use selfhost.lower.glue;
use selfhost.lower.locations.Location;
use selfhost.lower.locations.Parts;

/// What to do with the parts `among`, by their bits in `owed`.
type Settlement = { owed: Value; among: Int32; is_drop: Bool; }

pub fn Emitter.clone_owed(&mut self, location: Location, owed: Value, among: Option[Int32]) {
  let end = self.start_if(self.test(Condition.NotEqual, owed, 0));
  match among {
    Some(parts) => self.settle(location, 0, Settlement{ owed, among: parts, is_drop: false }),
    None => self.clone_in_place(location),
  }
  self.rejoin(end);
}

pub fn Emitter.drop_owned(&mut self, location: Location, owed: Value) {
  self.settle(location, 0, Settlement{ owed, among: WHOLLY, is_drop: true });
}

fn Emitter.clone_in_place(&mut self, location: Location) {
  self.write(location, self.clone_value(location, NO_VALUE));
}

/// `first` is the number of the value's first part.
fn Emitter.settle(&mut self, location: Location, first: Int32, task: Settlement) {
  let (facts, id) = (&self.summaries.facts, location.type_id);
  let count = facts.part_count(self.program, id);
  if bits(first, count) & task.among == 0 { return; }
  if !facts.divisions[id].is_split {
    let choice = self.start_choice(self.is_owed(task, first));
    let minds_elements = count > 1 && bits(first + 1, 1) & task.among != 0;
    if count > 1 && !minds_elements {
      self.copy_storage(location);
    } elif !task.is_drop {
      self.clone_in_place(location);
    }
    self.otherwise(choice);
    if minds_elements {
      self.settle_elements(location, self.is_owed(task, first + 1), task.is_drop);
    } elif task.is_drop {
      self.drop_value(location);
    }
    return self.rejoin(choice.end);
  }
  let variants = self.switch_variants(location);
  for position in 0..variants.numbers.len() {
    let variant = self.enter_variant(&variants, position);
    var next = first + facts.first_part(self.program, id, variant, 0);
    for index in 0..self.field_count(location, variant) {
      let field = self.field(location, variant, index);
      self.settle(field, next, task);
      next += facts.part_count(self.program, field.type_id);
    }
  }
  self.rejoin(variants.end);
}

fn Emitter.is_owed(&mut self, task: Settlement, part: Int32) -> Value {
  self.test(Condition.NotEqual, self.builder.binary_constant(Binary.And, task.owed, 1 << part), 0)
}

/// For a vector that has its own storage.
fn Emitter.settle_elements(&mut self, vector: Location, are_owed: Value, is_drop: Bool) {
  if is_drop {
    let last = self.in_memory(self.read(vector), vector.type_id);
    let end = self.start_if(are_owed);
    self.write_zeros(self.field(last, 0, VECTOR_LENGTH));
    self.rejoin(end);
    return self.drop_value(last);
  }
  let end = self.start_if(are_owed);
  let element = self.types.list(self.types.arguments(vector.type_id))[0];
  let data = Location.at(self.read_scalar(self.field(vector, 0, VECTOR_DATA)), element);
  let counter = self.start_count(self.read_scalar(self.field(vector, 0, VECTOR_LENGTH)));
  self.clone_in_place(self.element(data, element, counter.index));
  self.end_count(counter);
  self.rejoin(end);
}

/// Gives a vector storage of its own, with the same bytes.
fn Emitter.copy_storage(&mut self, vector: Location) {
  let element = self.types.list(self.types.arguments(vector.type_id))[0];
  let length = self.read_scalar(self.field(vector, 0, VECTOR_LENGTH));
  let old = self.read_scalar(self.field(vector, 0, VECTOR_DATA));
  let mark = self.arguments.len();
  self.pass(Parts.one(length));
  self.write(
    vector,
    self.finish_call_with_no_debts(mark, self.summaries.facts.allocators[vector.type_id]),
  );
  self.write(self.field(vector, 0, VECTOR_LENGTH), Parts.one(length));
  let data = self.read_scalar(self.field(vector, 0, VECTOR_DATA));
  let size = self.scale(length, self.size_of(element));
  self.builder.emit(Op.CopyMemory(false), Machine.Void, data, old, size);
}
