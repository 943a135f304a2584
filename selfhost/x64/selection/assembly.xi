// Binds the operands of an `asm` statement. To allocation it is then like a call with a convention
// of its own.
module selfhost.x64.selection.assembly

use selfhost.ir.instruction.AssemblyId;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.ir.signature.AssemblyOperand;
use selfhost.ir.signature.Direction;
use selfhost.opt.values.evaluate.evaluate_binary;
use selfhost.opt.values.evaluate.evaluate_unary;
use selfhost.support.pool.Run;
use selfhost.x64.assembler.seating.Seating;
use selfhost.x64.assembler.seating.seat;
use selfhost.x64.encoding.register.Register;
use selfhost.x64.machine.Address;
use selfhost.x64.machine.Area;
use selfhost.x64.machine.Class;
use selfhost.x64.machine.ConstraintId;
use selfhost.x64.machine.Location;
use selfhost.x64.machine.Role;
use selfhost.x64.machine.UNCONSTRAINED;
use selfhost.x64.machine.Virtual;
use selfhost.x64.selection.arithmetic;
use selfhost.x64.selection.calls;
use selfhost.x64.selection.selector.Selector;

/// How deep the expression of an immediate operand may be.
const DEEPEST_CONSTANT: Int = 12;

pub fn Selector.select_assembly(&mut self, id: AssemblyId, arguments: Run[Value]) {
  let operands = self.function.assemblies[id].operands.clone();
  let seating = match seat(&self.function.assemblies[id]) {
    Ok(seating) => seating,
    Err(message) => return self.refuse_assembly(Err(message)),
  };
  let texts = self.operand_texts(&operands, &seating, arguments);
  if texts.is_err() { return self.refuse_assembly(texts); }
  let inputs = self.binding_mark();
  var count = 0;
  for index in 0..operands.len() {
    if operands[index].direction == Direction.Write { continue; }
    let register = seating.registers[index];
    if register.exists() {
      self.bind(
        self.crossed(self.argument(arguments, count), register),
        Location.Register(register),
      );
    }
    count += 1;
  }
  let outputs = self.binding_mark();
  for index in 0..operands.len() {
    if operands[index].direction == Direction.Read { continue; }
    let (output, register) = (self.output(self.binding_mark() - outputs), seating.registers[index]);
    let is_crossed = self.type_of(output).is_float() != register.is_vector();
    let held = if is_crossed { self.temporary(class_of(register)) } else { self.held(output) };
    self.bind(held, Location.Register(register));
  }
  self.add_assembly(texts, self.constrain(inputs, outputs, seating.clobbers));
  for index in outputs..self.binding_mark() {
    let (output, held) = (self.output(index - outputs), self.machine.bindings.items[index].value);
    if held != self.held(output) {
      self.cast_bits(self.type_of(output).size(), self.held(output), held);
    }
  }
}

fn Selector.add_assembly(&mut self, texts: Result[Vec[Str], Str], constraint: ConstraintId) {
  let index = self.machine.assembly_operands.len() as Int32;
  self.machine.assembly_operands.push(texts);
  let instruction = self.control(Role.Assembly);
  instruction.immediate = index;
  instruction.constraint = constraint;
}

/// Leaves the error to be reported, and gives each output some value, so that the rest can go on.
fn Selector.refuse_assembly(&mut self, texts: Result[Vec[Str], Str]) {
  self.add_assembly(texts, UNCONSTRAINED);
  var index = 0;
  while self.output(index) != NO_VALUE {
    let output = self.output(index);
    self.load(self.type_of(output).format(), self.held(output), Address.of(Area.Incoming, 0));
    index += 1;
  }
}

fn class_of(register: Register) -> Class {
  if register.is_vector() { Class.Float } else { Class.General }
}

/// The bits of `value`, in the kind of register that `register` is.
fn Selector.crossed(&mut self, value: Value, register: Register) -> Virtual {
  if self.type_of(value).is_float() == register.is_vector() { return self.held(value); }
  let bits = self.temporary(class_of(register));
  self.cast_bits(self.type_of(value).size(), bits, self.held(value));
  bits
}

fn Selector.operand_texts(
  &self,
  operands: Slice[AssemblyOperand],
  seating: &Seating,
  arguments: Run[Value],
) -> Result[Vec[Str], Str] {
  var texts = Vec[Str].new();
  var count = 0;
  for index in 0..operands.len() {
    let (operand, register) = (operands[index], seating.registers[index]);
    if register.exists() {
      texts.push(register.name(operand.format.size()));
    } elif self.known_number(self.argument(arguments, count), DEEPEST_CONSTANT) is Some(number) {
      texts.push(number.to_str());
    } else {
      return Err("operand " + index.to_str() + " has the constraint `i`, so it must be a constant");
    }
    if operand.direction != Direction.Write { count += 1; }
  }
  Ok(texts)
}

/// The quick mode has folded no constants.
fn Selector.known_number(&self, value: Value, depth: Int) -> Option[Int] {
  let (first, ty) = (self.first(value), self.type_of(value));
  match self.op(value) {
    Op.Constant(bits) => Some(bits),
    Op.Unary(operator) if depth > 0 => {
      evaluate_unary(operator, self.type_of(first), ty, self.known_number(first, depth - 1)?)
    }
    Op.Binary(operator) if depth > 0 => {
      let right = self.known_number(self.second(value), depth - 1)?;
      evaluate_binary(operator, ty, self.known_number(first, depth - 1)?, right)
    }
    _ => None,
  }
}
