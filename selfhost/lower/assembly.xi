// `asm` statements. The back end checks their constraints, and assembles them.
module selfhost.lower.assembly

use selfhost.check.typed.AssemblyId;
use selfhost.check.typed.Body;
use selfhost.flow.graph.Operand;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.Value;
use selfhost.ir.signature.Assembly;
use selfhost.ir.signature.AssemblyOperand;
use selfhost.ir.signature.Constraint;
use selfhost.ir.signature.Direction;
use selfhost.lower.layout.format_of;
use selfhost.lower.locations.Parts;
use selfhost.lower.translator.Translator;
use selfhost.source.names.Names;
use selfhost.support.pool.Run;
use selfhost.types.types.BOOL;
use selfhost.types.types.TypeId;

/// A statement of `body`, as the back end takes it.
pub fn describe_assembly(body: &Body, id: AssemblyId, names: &Names) -> Assembly {
  let written = &body.assemblies[id];
  var assembly = Assembly{
    template: names.text(written.template),
    span: written.template_span,
    operands: Vec[AssemblyOperand].new(),
    clobbers: Vec[Str].new(),
  };
  for clobber in written.clobbers { assembly.clobbers.push(names.text(clobber)); }
  var operands = written.outputs.clone();
  operands.extend(&written.inputs);
  for operand in operands {
    let format = format_of(body.exprs[operand.value].type_id);
    assembly.operands.push(parse_constraint(names.text(operand.constraint), format));
  }
  assembly
}

pub fn Translator.assembly(&mut self, id: AssemblyId, operands: Run[Operand]) {
  let assembly = describe_assembly(self.body, id, self.names);
  var inputs = Vec[Value].new();
  for index in 0..operands.len() {
    if assembly.operands[index].direction == Direction.Write { continue; }
    inputs.push(self.scalar(self.graph.operands.at(operands, index)));
  }
  let outputs = self.out.builder.assembly(&assembly, &inputs);
  for index in 0..outputs.len() {
    if self.graph.operands.at(operands, index) is Operand.Place(place) {
      self.assign(place, Parts.one(self.clean(outputs.at(index), self.graph.type_of(place))));
    }
  }
}

/// Assembly may leave anything above the bits of a narrow type.
fn Translator.clean(&mut self, value: Value, id: TypeId) -> Value {
  let narrowed = self.out.normalise(value, format_of(id));
  if id == BOOL { self.out.test(Condition.NotEqual, narrowed, 0) } else { narrowed }
}

fn parse_constraint(text: Str, format: Format) -> AssemblyOperand {
  let direction = if text.starts_with("=") {
    Direction.Write
  } elif text.starts_with("+") {
    Direction.ReadWrite
  } else {
    Direction.Read
  };
  let kind = if direction == Direction.Read { text } else { text.slice(1, text.len()) };
  let constraint = match kind {
    "r" => Constraint.General,
    "x" => Constraint.Vector,
    "i" => Constraint.Immediate,
    _ => Constraint.Register(kind.slice(1, kind.len() - 1)),
  };
  AssemblyOperand{ direction: direction, constraint: constraint, format: format }
}
