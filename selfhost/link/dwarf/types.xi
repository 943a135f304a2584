// Describes types to a debugger, so that it prints values with no script to help it.
//
// Debuggers have no mode for XIOM, so values are described in the terms of the nearest that they
// have, which is Rust's: `Str`, `Vec` and `Slice` as its slices, and an enum by a variant part.
module selfhost.link.dwarf.types

use selfhost.check.program.Program;
use selfhost.link.dwarf.entries.Entry;
use selfhost.object.bytes.Bytes;
use selfhost.source.names.Names;
use selfhost.support.table.Table;
use selfhost.types.describe;
use selfhost.types.shape.Field;
use selfhost.types.shape.Tag;
use selfhost.types.types.INT;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;
use selfhost.types.types.UINT;
use selfhost.types.types.UINT16;
use selfhost.types.types.UINT32;
use selfhost.types.types.UINT8;
use selfhost.types.types.UNIT;

const DW_ATE_BOOLEAN: Int = 0x02;
const DW_ATE_FLOAT: Int = 0x04;
const DW_ATE_SIGNED: Int = 0x05;
const DW_ATE_UNSIGNED: Int = 0x07;
const DW_ATE_UTF: Int = 0x10;

/// Where the length is in a `Str`, a `Vec` and a `Slice`, after the address.
const LENGTH_OFFSET: Int = 8;

pub type TypeWriter = {
  program: &Program;
  names: &Names;
  /// Where each type's entry is, or 0.
  offsets: Table[TypeId, Int];
  /// The fields that wait for those offsets.
  references: Vec[(Int, TypeId)];
}

pub fn TypeWriter.new(program: &Program, names: &Names) -> TypeWriter {
  let offsets = Table[TypeId, Int].filled(program.types.entries.len(), 0);
  TypeWriter{ program, names, offsets, references: Vec[(Int, TypeId)].new() }
}

pub fn TypeWriter.refer(&mut self, out: &mut Bytes, id: TypeId) {
  self.references.push((out.len(), id));
  out.put32(0);
}

/// Writes every type that has been referred to, and those that they refer to.
pub fn TypeWriter.finish(&mut self, out: &mut Bytes) {
  while let Some((field, id)) = self.references.pop() {
    if self.offsets[id] == 0 { self.offsets[id] = self.write(out, id); }
    out.set32(field, self.offsets[id]);
  }
}

/// Like the functions that it calls, gives the offset of the type's own entry.
fn TypeWriter.write(&mut self, out: &mut Bytes, id: TypeId) -> Int {
  let program = self.program;
  let known = program.known;
  let name = program.types.describe(id, self.names);
  let size = program.types.shape(id).size;
  match program.types.kind(id) {
    Type.Bool => write_scalar(out, name, size, DW_ATE_BOOLEAN),
    Type.Char => write_scalar(out, name, size, DW_ATE_UTF),
    Type.Float(_) => write_scalar(out, name, size, DW_ATE_FLOAT),
    Type.Integer(_, true) => write_scalar(out, name, size, DW_ATE_SIGNED),
    Type.Integer(_, false) => write_scalar(out, name, size, DW_ATE_UNSIGNED),
    Type.Borrow(target, _) | Type.Pointer(target, _) if size == 8 =>
      self.write_pointer(out, target),
    Type.Borrow(_, _) | Type.Pointer(_, _) => self.write_pair(out, name, "value", "methods"),
    Type.Function(_, _) => self.write_pair(out, name, "code", "captures"),
    Type.Array(element, _) => self.write_array(out, element, program.types.array_length(id)),
    _ if id == known.text => self.write_sequence(out, id, UINT8),
    Type.Data(data, arguments) if data == known.vector || data == known.slice => {
      self.write_sequence(out, id, program.types.list(arguments)[0])
    }
    Type.Data(data, _) if program.types.data[data].is_enum => self.write_enum(out, name, id),
    _ if program.types.variants_of(id).is_empty() =>
      self.write_record(out, name, 0, Slice[Field].empty()),
    _ => self.write_record(out, name, size, program.types.fields_of(id, 0)),
  }
}

fn write_scalar(out: &mut Bytes, name: Str, size: Int, encoding: Int) -> Int {
  let start = begin_sized(out, Entry.Scalar, name, size);
  out.put_unsigned(encoding);
  start
}

fn begin_sized(out: &mut Bytes, entry: Entry, name: Str, size: Int) -> Int {
  let start = out.len();
  out.begin_named(entry, name);
  out.put_unsigned(size);
  start
}

/// A member whose type has no id, and whose entry is at `type_offset`.
fn write_member(out: &mut Bytes, name: Str, type_offset: Int, offset: Int) {
  out.begin_named(Entry.Member, name);
  out.put32(type_offset);
  out.put_unsigned(offset);
}

fn TypeWriter.write_pointer(&mut self, out: &mut Bytes, target: TypeId) -> Int {
  let start = out.len();
  out.begin_entry(Entry.Pointer);
  self.refer(out, target);
  start
}

/// Two addresses.
fn TypeWriter.write_pair(&mut self, out: &mut Bytes, name: Str, first: Str, second: Str) -> Int {
  let pointer = self.write_pointer(out, UNIT);
  let start = begin_sized(out, Entry.Record, name, 16);
  write_member(out, first, pointer, 0);
  write_member(out, second, pointer, 8);
  out.end_children();
  start
}

fn TypeWriter.write_array(&mut self, out: &mut Bytes, element: TypeId, length: Int) -> Int {
  let start = out.len();
  out.begin_entry(Entry.Array);
  self.refer(out, element);
  out.begin_entry(Entry.Length);
  out.put_unsigned(length);
  out.end_children();
  start
}

/// The debugger knows a sequence by the names of its record and members.
fn TypeWriter.write_sequence(&mut self, out: &mut Bytes, id: TypeId, element: TypeId) -> Int {
  let types = &self.program.types;
  let is_text = id == self.program.known.text;
  let record_name = if is_text { "&str" } else { "&[" + types.describe(element, self.names) + "]" };
  let pointer = self.write_pointer(out, element);
  let record = begin_sized(out, Entry.Record, record_name, types.shape(id).size);
  write_member(out, "data_ptr", pointer, 0);
  self.write_field(out, "length", INT, LENGTH_OFFSET);
  out.end_children();
  let start = out.len();
  out.begin_named(Entry.Alias, types.describe(id, self.names));
  out.put32(record);
  start
}

fn TypeWriter.write_field(&mut self, out: &mut Bytes, name: Str, id: TypeId, offset: Int) {
  out.begin_named(Entry.Member, name);
  self.refer(out, id);
  out.put_unsigned(offset);
}

fn TypeWriter.write_record(
  &mut self,
  out: &mut Bytes,
  name: Str,
  size: Int,
  fields: Slice[Field],
) -> Int {
  let start = begin_sized(out, Entry.Record, name, size);
  for field in fields {
    // The debugger shows a record as a tuple if its fields are `__0`, `__1` and so on.
    let own_name = self.names.text(field.name);
    let is_numbered = own_name.strip_prefix("_") is Some(number) && number.parse_int().is_ok();
    self.write_field(
      out,
      if is_numbered { "_" + own_name } else { own_name },
      field.type_id,
      field.offset,
    );
  }
  out.end_children();
  start
}

fn TypeWriter.write_enum(&mut self, out: &mut Bytes, name: Str, id: TypeId) -> Int {
  let program = self.program;
  let shape = program.types.shape(id);
  let variants = program.types.variants_of(id);
  if shape.tag is Tag.Stored(_) && variants.all(|variant| variant.fields.is_empty()) {
    return self.write_enumeration(out, name, id);
  }
  var payloads = Vec[Int].new();
  for variant in variants {
    let fields = program.types.fields.slice(variant.fields);
    payloads.push(self.write_record(out, self.names.text(variant.name), shape.size, fields));
  }
  let start = begin_sized(out, Entry.Record, name, shape.size);
  let is_tagged = self.begin_variants(out, shape.tag);
  for index in 0..variants.len() {
    begin_variant(out, shape.tag, index);
    write_member(out, self.names.text(variants[index].name), payloads[index], 0);
    if is_tagged { out.end_children(); }
  }
  if is_tagged { out.end_children(); }
  out.end_children();
  start
}

fn TypeWriter.write_enumeration(&self, out: &mut Bytes, name: Str, id: TypeId) -> Int {
  let start = begin_sized(out, Entry.Enumeration, name, self.program.types.shape(id).size);
  let variants = self.program.types.variants_of(id);
  for index in 0..variants.len() {
    out.begin_named(Entry.Enumerator, self.names.text(variants[index].name));
    out.put_unsigned(index);
  }
  out.end_children();
  start
}

/// Says whether there is a tag, and so a variant part.
fn TypeWriter.begin_variants(&mut self, out: &mut Bytes, tag: Tag) -> Bool {
  let (tag_type, offset) = match tag {
    Tag.Absent => return false,
    Tag.Stored(1) => (UINT8, 0),
    Tag.Stored(2) => (UINT16, 0),
    Tag.Stored(_) => (UINT32, 0),
    Tag.Null(word, _) => (UINT, word),
  };
  out.begin_entry(Entry.Variants);
  out.put32(out.len() + 4);
  out.begin_entry(Entry.Tag);
  self.refer(out, tag_type);
  out.put_unsigned(offset);
  true
}

fn begin_variant(out: &mut Bytes, tag: Tag, index: Int) {
  match tag {
    Tag.Absent => {}
    Tag.Null(_, empty) if index != empty => out.begin_entry(Entry.OtherVariant),
    Tag.Null(_, _) | Tag.Stored(_) => {
      out.begin_entry(Entry.Variant);
      out.put_unsigned(if tag is Tag.Stored(_) { index } else { 0 });
    }
  }
}
