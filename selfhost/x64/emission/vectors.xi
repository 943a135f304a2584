// Writes the AVX2 instructions that work on vectors, and the moves of their registers.
module selfhost.x64.emission.vectors

use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type;
use selfhost.ir.lanes.LaneOperator;
use selfhost.ir.lanes.VECTOR_SIZE;
use selfhost.x64.emission.emitter.Emitter;
use selfhost.x64.encoding.encoder.Fields;
use selfhost.x64.encoding.encoder.Place;
use selfhost.x64.encoding.form.Form;
use selfhost.x64.encoding.form.find_row;
use selfhost.x64.encoding.register.XMM15;
use selfhost.x64.encoding.vector_forms.VECTOR_FORMS;
use selfhost.x64.machine.Area;
use selfhost.x64.machine.Location;
use selfhost.x64.machine.MachineInstruction;
use selfhost.x64.machine.Move;
use xiom.mem;

/// The forms that have been needed so far, by the starts of their rows.
pub type VectorForms = { forms: Map[Str, Form]; }

pub fn VectorForms.new() -> VectorForms { VectorForms{ forms: Map[Str, Form].new() } }

fn read_form(row: Str) -> Form {
  let form = Form.parse(find_row(VECTOR_FORMS, row).unwrap());
  if form.is_vex { form } else { form.vex_twin() }
}

/// A form with a digit in its `reg` field has its result in the extra one.
fn Emitter.put_vector(&mut self, row: Str, mut fields: Fields) {
  let output = &mut *self.output;
  let forms = &mut output.vector_forms.forms;
  if !forms.contains_key(&row) { forms.insert(row.clone(), read_form(row)); }
  let form = &forms[row];
  if form.digit >= 0 { mem.swap(&mut fields.register, &mut fields.extra); }
  output.buffer.put(form, &fields);
}

pub fn Emitter.emit_lanes(&mut self, instruction: &MachineInstruction) {
  let origin = self.function.values[instruction.origin];
  let (result, left) = (instruction.result.register, instruction.left.register);
  var fields = Fields.new(instruction.size, left, Place.register(result), instruction.immediate);
  if !(instruction.address.area is Area.Result) {
    self.locate(&instruction.address, &mut fields.place);
    if result.exists() {
      fields.register = result;
      fields.extra = left;
    }
  }
  let row = match origin.op {
    Op.Lanes(operator, lane) => {
      lanes_row(operator, lane, self.function.type_of(origin.second) == Type.V256)
    }
    Op.ConvertLanes(from, to, is_signed) => conversion_row(from, to, is_signed),
    Op.Load(access) if access.is_volatile => "vpmaskmovd x",
    Op.Store(access) if access.is_volatile => {
      mem.swap(&mut fields.extra, &mut fields.place.index);
      "vpmaskmovd M"
    }
    Op.Load(access) => match access.format.size() {
      4 => "movd X",
      8 => "movq X,w",
      _ => "movups x",
    },
    Op.Store(access) => match access.format.size() {
      4 => "movd m",
      8 => "movq w",
      _ => "movups w",
    },
    _ => "vzeroupper ",
  };
  self.put_vector(row, fields);
}

fn letter(lane: Format) -> Str { match lane.size() { 1 => "b", 2 => "w", 4 => "d", _ => "q" } }

fn lanes_row(operator: LaneOperator, lane: Format, has_two_vectors: Bool) -> Str {
  let size = letter(lane);
  let is_float = lane.ty().is_float();
  let floats = if lane is Format.F32 { "ps " } else { "pd " };
  match operator {
    LaneOperator.Add => if is_float { "add" + floats } else { "padd" + size + " " },
    LaneOperator.Subtract => if is_float { "sub" + floats } else { "psub" + size + " " },
    LaneOperator.Multiply => if is_float { "mul" + floats } else { "pmull" + size + " " },
    LaneOperator.Divide => "div" + floats,
    LaneOperator.SquareRoot => "sqrt" + floats,
    LaneOperator.And => "pand ",
    LaneOperator.Or => "por ",
    LaneOperator.Xor => "pxor ",
    LaneOperator.AndNot => "pandn ",
    LaneOperator.ShiftLeft => shift_row("psll", size, has_two_vectors),
    LaneOperator.ShiftRightSigned => shift_row("psra", size, has_two_vectors),
    LaneOperator.ShiftRightUnsigned => shift_row("psrl", size, has_two_vectors),
    LaneOperator.LeastSigned => "pmins" + size,
    LaneOperator.LeastUnsigned => "pminu" + size,
    LaneOperator.GreatestSigned => "pmaxs" + size,
    LaneOperator.GreatestUnsigned => "pmaxu" + size,
    LaneOperator.Equal if !is_float => "pcmpeq" + size,
    LaneOperator.Greater if !is_float => "pcmpgt" + size,
    LaneOperator.Equal | LaneOperator.Greater | LaneOperator.GreaterEqual
    | LaneOperator.NotEqual => "cmp" + floats,
    LaneOperator.MultiplyHalvesSigned => "pmuldq ",
    LaneOperator.MultiplyHalvesUnsigned => "pmuludq ",
    LaneOperator.SumDistances => "psadbw ",
    LaneOperator.PickBytes => "pshufb ",
    LaneOperator.PickWords => "vpermq ",
    LaneOperator.DropBytes => "psrldq ",
    LaneOperator.Broadcast => "vpbroadcast" + size,
    LaneOperator.FromScalar => "movq X,n",
    LaneOperator.ToScalar => "movq n",
    LaneOperator.Shuffle => unreachable(),
  }
}

fn shift_row(name: Str, size: Str, is_by_vector: Bool) -> Str {
  if is_by_vector { "v" + name + "v" + size } else { name + size + " u" }
}

fn conversion_row(from: Format, to: Format, is_signed: Bool) -> Str {
  match (from, to) {
    (Format.I32, Format.F32) => "cvtdq2ps ",
    (Format.I32, Format.F64) => "vcvtdq2pd ",
    (Format.F32, Format.I32) => "cvttps2dq ",
    (Format.F64, Format.I32) => "vcvttpd2dq ",
    (Format.F32, Format.F64) => "vcvtps2pd ",
    (Format.F64, Format.F32) => "vcvtpd2ps ",
    _ => (if is_signed { "vpmovsx" } else { "vpmovzx" }) + letter(from) + letter(to),
  }
}

/// From one home to another, a vector goes through ymm15.
pub fn Emitter.move_vector(&mut self, step: Move) {
  let register = match (step.from, step.to) {
    (_, Location.Register(register)) | (Location.Register(register), _) => register,
    _ => XMM15,
  };
  for (location, row) in [(step.from, "movups x"), (step.to, "movups w")] {
    if location == Location.Register(register) { continue; }
    let place = if location is Location.Register(other) {
      Place.register(other)
    } else {
      self.memory_at(location)
    };
    self.put_vector(row, Fields.new(VECTOR_SIZE, register, place, 0));
  }
}
