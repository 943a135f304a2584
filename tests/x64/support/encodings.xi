// Shows the encoder and the assembler at work, for a decoder to check.
//
//   encodings           a line for each form with each of several operands: the encoder's bytes,
//                       the assembler's bytes for the text, and the text
//   encodings FILE      the bytes of a whole file of `asm/`
module encodings

use selfhost.ir.program.Program;
use selfhost.ir.program.SymbolId;
use selfhost.object.code.Code;
use selfhost.source.span.NOWHERE;
use selfhost.x64.assembler.assembler.Assembler;
use selfhost.x64.assembler.inline.assemble_text;
use selfhost.x64.encoding.buffer.Buffer;
use selfhost.x64.encoding.encoder.Fields;
use selfhost.x64.encoding.encoder.Place;
use selfhost.x64.encoding.encoder.Segment;
use selfhost.x64.encoding.form.Accepts;
use selfhost.x64.encoding.form.Field;
use selfhost.x64.encoding.form.Form;
use selfhost.x64.encoding.form.Twin;
use selfhost.x64.encoding.integer_forms.INTEGER_FORMS;
use selfhost.x64.encoding.register.FLAGS;
use selfhost.x64.encoding.register.NO_REGISTER;
use selfhost.x64.encoding.register.Register;
use selfhost.x64.encoding.text.instruction_text;
use selfhost.x64.encoding.vector_forms.VECTOR_FORMS;
use selfhost.x64.routines.read_lines;
use xiom.io;

fn hexadecimal(bytes: Slice[UInt8]) -> Str {
  var text = "";
  for byte in bytes { text += byte.to_hex(2); }
  text
}

fn finished(buffer: &mut Buffer) -> Str {
  var code = Code.new();
  buffer.finish(&mut code, SymbolId{ index: 0 }, NOWHERE);
  hexadecimal(&code.bytes)
}

/// The places in which addresses have their special cases: rsp, rbp, r12, r13, and no base.
fn sample_memory(round: Int) -> Place {
  let displacements = [0, 0, 127, -128, 128, -100000];
  var place = Place.memory(Register.at(round % 16), displacements[round / 3 % 6]);
  if round >= 16 {
    place.index = Register.at(if round % 15 == 4 { 15 } else { round % 15 });
    place.scale = (round % 4) as UInt8;
  }
  if round % 19 == 18 && place.scale > 0 { place.base = NO_REGISTER; }
  if round % 13 == 12 { place.segment = if round < 20 { Segment.Fs } else { Segment.Gs }; }
  place
}

fn sample_fields(form: &Form, size: Int, round: Int) -> Fields {
  var fields = Fields.new(size, NO_REGISTER, Place.register(NO_REGISTER), 0);
  fields.flag = FLAGS[round % 16];
  for index in 0..form.operand_count {
    let pattern = form.operands[index];
    let code = (round * (2 * index + 1) / 2 + index * 5) % 16;
    let bank = if pattern.size_in(size) == 64 { round >> index & 1 } else { 0 } << 4;
    let is_vector = pattern.accepts is Accepts.Vector | Accepts.VectorOrMemory;
    let register = if is_vector { Register.vector(code + bank) } else { Register.at(code) };
    let may_be_memory = pattern.accepts is Accepts.GeneralOrMemory | Accepts.VectorOrMemory;
    match pattern.field {
      Field.Register => fields.register = register,
      Field.Extra => fields.extra = register,
      Field.Last => fields.immediate = code << 4,
      Field.Place | Field.Opcode => {
        let is_memory = pattern.accepts == Accepts.Memory || may_be_memory && round % 3 != 1;
        fields.place = if is_memory { sample_memory(round) } else { Place.register(register) };
      }
      Field.Immediate => {
        let is_signed = pattern.accepts == Accepts.SignedByte || pattern.size == 0;
        let width = if pattern.size == 0 { size.min(4) } else { pattern.size as Int };
        let number = (0x51 << (width - 1) * 8) + round % 16;
        fields.immediate = if is_signed && (round % 2 == 0 || size == 8) {
          -number
        } else {
          number
        };
      }
      Field.Implied => {}
    }
  }
  fields
}

fn show_form(form: &Form, buffer: &mut Buffer) {
  for size in form.possible_sizes() {
    for round in 0..if form.operand_count == 0 { 1 } else { 40 } {
      let fields = sample_fields(form, size, round);
      let text = instruction_text(form, &fields, &Program.new());
      buffer.begin(0);
      buffer.put(form, &fields);
      let encoded = finished(buffer);
      buffer.begin(0);
      if assemble_text(text, Slice[Str].empty(), buffer) is Err(problem) {
        panic(text + ": " + problem.message);
      }
      io.println(encoded + " " + finished(buffer) + " " + text);
    }
  }
}

fn main() {
  var buffer = Buffer.new();
  if io.args().get(1) is Some(path) {
    let lines = read_lines(io.read_file(path).unwrap()).ok().unwrap();
    var assembler = Assembler.new(&mut buffer);
    assert(assembler.assemble(&lines).is_ok() && assembler.missing_label().is_none());
    return io.println(finished(&mut buffer));
  }
  for row in (INTEGER_FORMS + VECTOR_FORMS).lines() {
    if row.is_empty() { continue; }
    let form = Form.parse(row);
    show_form(&form, &mut buffer);
    if form.twin != Twin.Absent { show_form(&form.vex_twin(), &mut buffer); }
  }
}
