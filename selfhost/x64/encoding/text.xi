// Writes instructions in NASM's syntax.
module selfhost.x64.encoding.text

use selfhost.ir.program.Program;
use selfhost.object.code.RelocationKind;
use selfhost.x64.encoding.buffer.Entry;
use selfhost.x64.encoding.encoder.Fields;
use selfhost.x64.encoding.encoder.Label;
use selfhost.x64.encoding.encoder.Place;
use selfhost.x64.encoding.encoder.Reference;
use selfhost.x64.encoding.encoder.Segment;
use selfhost.x64.encoding.form.Accepts;
use selfhost.x64.encoding.form.Field;
use selfhost.x64.encoding.form.Form;
use selfhost.x64.encoding.form.Pattern;
use selfhost.x64.encoding.register.RIP;
use selfhost.x64.encoding.register.Register;

pub fn listing(name: Str, entries: Slice[Entry], program: &Program) -> Str {
  var text = name + ":\n";
  var prefix = "";
  for entry in entries {
    let line = match entry {
      Entry.Label(label) => {
        text += label_name(label) + ":\n";
        continue;
      }
      Entry.Prefix(word) => {
        prefix += word + " ";
        continue;
      }
      Entry.Instruction(form, fields) => instruction_text(&form, &fields, program),
      Entry.Jump(word, target) => word + " " + reference_text(target, program),
      Entry.Align(alignment) => "align " + alignment.to_str(),
      Entry.Number(value, size) => "d" + size_name(size).slice(0, 1) + " " + value.to_str(),
      Entry.Distance(origin, target) => "dd " + label_name(target) + " - " + label_name(origin),
    };
    text += "  " + prefix + line + "\n";
    prefix = "";
  }
  text + "\n"
}

pub fn instruction_text(form: &Form, fields: &Fields, program: &Program) -> Str {
  var text = if form.has_condition { form.name + fields.flag.suffix() } else { form.name };
  for index in 0..form.operand_count {
    text += if index == 0 { " " } else { ", " };
    text += operand_text(form, form.operands[index], fields, program);
  }
  text
}

fn operand_text(form: &Form, pattern: Pattern, fields: &Fields, program: &Program) -> Str {
  let size = pattern.size_in(fields.size);
  match pattern.field {
    Field.Register => fields.register.name(size),
    Field.Extra => fields.extra.name(size),
    Field.Last => Register.vector(fields.immediate >> 4).name(size),
    Field.Immediate => fields.immediate.to_str(),
    Field.Implied => if pattern.accepts == Accepts.Vector { "xmm0" } else { "cl" },
    Field.Place | Field.Opcode => {
      if !fields.place.is_memory { return fields.place.base.name(size); }
      let address = address_text(fields.place, program);
      if form.name == "lea" { address } else { size_name(size) + " " + address }
    }
  }
}

pub fn size_name(size: Int) -> Str {
  match size {
    1 => "byte",
    2 => "word",
    4 => "dword",
    8 => "qword",
    16 => "oword",
    32 => "yword",
    _ => "zword",
  }
}

fn address_text(place: Place, program: &Program) -> Str {
  var terms = Vec[Str].new();
  if place.base.exists() && place.base != RIP { terms.push(place.base.name(8)); }
  if place.index.exists() {
    let factor = if place.scale == 0 { "" } else { "*" + (1 << place.scale as Int).to_str() };
    terms.push(place.index.name(8) + factor);
  }
  if !(place.reference is Reference.Nothing) {
    terms.push(reference_text(place.reference, program));
  }
  if place.displacement != 0 || terms.is_empty() { terms.push(place.displacement.to_str()); }
  let segment = match place.segment {
    Segment.Flat => "",
    Segment.Fs => "fs:",
    Segment.Gs => "gs:",
  };
  let start = if place.base == RIP { "[rel " } else { "[" };
  start + segment + terms.join(" + ").replace("+ -", "- ") + "]"
}

fn label_name(label: Label) -> Str { ".L" + label.index.to_str() }

fn reference_text(reference: Reference, program: &Program) -> Str {
  match reference {
    Reference.Nothing => "",
    Reference.Label(label) => label_name(label),
    Reference.Symbol(symbol, kind) => {
      let name = program.symbols[symbol].name;
      match kind {
        RelocationKind.AddressSlot => name + " wrt ..got",
        RelocationKind.ThreadOffset => name + " wrt ..tpoff",
        RelocationKind.ThreadOffsetSlot => name + " wrt ..gottpoff",
        RelocationKind.ThreadIndex => "_tls_index",
        _ => name,
      }
    }
  }
}
