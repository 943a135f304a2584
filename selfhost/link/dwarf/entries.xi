// The kinds of entry in `.debug_info`. Each kind's attributes are declared once, in
// `.debug_abbrev`, and an entry is then just its kind's number and the values. This is DWARF 4.
module selfhost.link.dwarf.entries

use selfhost.object.bytes.Bytes;

pub const VERSION: Int = 4;

pub const DW_OP_ADDR: Int = 0x03;
pub const DW_OP_DEREF: Int = 0x06;
pub const DW_OP_BREG_RSP: Int = 0x77;

pub enum Entry {
  Unit,
  Function,
  Block,
  Parameter,
  Variable,
  Scalar,
  Pointer,
  Array,
  Length,
  Alias,
  Record,
  Member,
  Enumeration,
  Enumerator,
  Variants,
  Tag,
  Variant,
  OtherVariant,
}

const ENTRIES: [18]Entry = [
  Entry.Unit, Entry.Function, Entry.Block, Entry.Parameter, Entry.Variable, Entry.Scalar,
  Entry.Pointer, Entry.Array, Entry.Length, Entry.Alias, Entry.Record,
  Entry.Member, Entry.Enumeration, Entry.Enumerator, Entry.Variants, Entry.Tag, Entry.Variant,
  Entry.OtherVariant,
];

// The forms of values.
const ADDRESS: Int = 0x01;
const TWO_BYTES: Int = 0x05;
const TEXT: Int = 0x08;
const UNSIGNED: Int = 0x0F;
const REFERENCE: Int = 0x13;
const SECTION_OFFSET: Int = 0x17;
const EXPRESSION: Int = 0x18;
const PRESENT: Int = 0x19;

// The attributes, each with its form.
const LOCATION: (Int, Int) = (0x02, EXPRESSION);
const NAME: (Int, Int) = (0x03, TEXT);
const SIZE: (Int, Int) = (0x0B, UNSIGNED);
const LINES: (Int, Int) = (0x10, SECTION_OFFSET);
const START: (Int, Int) = (0x11, ADDRESS);
const EXTENT: (Int, Int) = (0x12, UNSIGNED);
const LANGUAGE: (Int, Int) = (0x13, TWO_BYTES);
const TAG: (Int, Int) = (0x15, REFERENCE);
const TAG_VALUE: (Int, Int) = (0x16, UNSIGNED);
const FOLDER: (Int, Int) = (0x1B, TEXT);
const VALUE: (Int, Int) = (0x1C, UNSIGNED);
const PRODUCER: (Int, Int) = (0x25, TEXT);
const ARTIFICIAL: (Int, Int) = (0x34, PRESENT);
const COUNT: (Int, Int) = (0x37, UNSIGNED);
const OFFSET: (Int, Int) = (0x38, UNSIGNED);
const FILE: (Int, Int) = (0x3A, UNSIGNED);
const LINE: (Int, Int) = (0x3B, UNSIGNED);
const ENCODING: (Int, Int) = (0x3E, UNSIGNED);
const EXTERNAL: (Int, Int) = (0x3F, PRESENT);
const TYPE: (Int, Int) = (0x49, REFERENCE);
const RANGES: (Int, Int) = (0x55, SECTION_OFFSET);

/// DWARF's tag, whether children follow, and the attributes.
fn Entry.declaration(&self) -> (Int, Bool, Vec[(Int, Int)]) {
  match *self {
    Entry.Unit => (0x11, true, [PRODUCER, LANGUAGE, NAME, FOLDER, LINES, START, EXTENT]),
    Entry.Function => (0x2E, true, [NAME, EXTERNAL, FILE, LINE, START, EXTENT]),
    Entry.Block => (0x0B, true, [RANGES]),
    Entry.Parameter => (0x05, false, [NAME, TYPE, LOCATION]),
    Entry.Variable => (0x34, false, [NAME, TYPE, LOCATION]),
    Entry.Scalar => (0x24, false, [NAME, SIZE, ENCODING]),
    Entry.Pointer => (0x0F, false, [TYPE]),
    Entry.Array => (0x01, true, [TYPE]),
    Entry.Length => (0x21, false, [COUNT]),
    Entry.Alias => (0x16, false, [NAME, TYPE]),
    Entry.Record => (0x13, true, [NAME, SIZE]),
    Entry.Member => (0x0D, false, [NAME, TYPE, OFFSET]),
    Entry.Enumeration => (0x04, true, [NAME, SIZE]),
    Entry.Enumerator => (0x28, false, [NAME, VALUE]),
    Entry.Variants => (0x33, true, [TAG]),
    Entry.Tag => (0x0D, false, [ARTIFICIAL, TYPE, OFFSET]),
    Entry.Variant => (0x19, true, [TAG_VALUE]),
    Entry.OtherVariant => (0x19, true, Vec[(Int, Int)].new()),
  }
}

pub fn declare_entries(out: &mut Bytes) {
  for entry in ENTRIES {
    let (tag, has_children, attributes) = entry.declaration();
    out.begin_entry(entry);
    out.put8(tag);
    out.put8(has_children as Int);
    for (attribute, form) in attributes {
      out.put8(attribute);
      out.put8(form);
    }
    out.put16(0);
  }
  out.put8(0);
}

pub fn Bytes.begin_entry(&mut self, entry: Entry) { self.put8(entry as Int + 1); }

/// Starts an entry whose first attribute is its name.
pub fn Bytes.begin_named(&mut self, entry: Entry, name: Str) {
  self.begin_entry(entry);
  self.put_text(name);
}

pub fn Bytes.end_children(&mut self) { self.put8(0); }
