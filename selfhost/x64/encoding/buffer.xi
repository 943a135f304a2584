// The code of one function while its jumps have no size yet.
//
// A jump or an alignment takes one placeholder byte, and is listed as a gap. `finish` first gives
// each gap its greatest size, and shortens the jumps that reach even so. Since nothing ever grows
// again, a short jump stays in reach, and two such rounds find nearly all of them in linear time.
module selfhost.x64.encoding.buffer

use selfhost.ir.program.SymbolId;
use selfhost.object.code.CallSite;
use selfhost.object.code.Code;
use selfhost.object.code.FUNCTION_ALIGNMENT;
use selfhost.object.code.LineRow;
use selfhost.object.code.Relocation;
use selfhost.object.code.RelocationKind;
use selfhost.object.frame.FrameChange;
use selfhost.object.frame.FrameStep;
use selfhost.source.span.Position;
use selfhost.support.table.Table;
use selfhost.x64.encoding.encoder;
use selfhost.x64.encoding.encoder.Fields;
use selfhost.x64.encoding.encoder.Label;
use selfhost.x64.encoding.encoder.Reference;
use selfhost.x64.encoding.form.Form;
use selfhost.x64.encoding.register.Flag;
use xiom.bytes;

enum Filling {
  Jump(target: Label),
  Branch(target: Label, flag: Flag),
  Padding(alignment: Int32),
  /// Padding that lets the code up to `end` lie in as few cache lines as it can.
  Lead(end: Label),
}

/// `growth` is how far this gap and those before it move the code that follows.
type Gap = { offset: Int32; size: Int32; growth: Int32; filling: Filling; }

type Mark = { offset: Int32; gaps_before: Int32; }

/// Four bytes at `field` that receive `addend` plus the distance from `origin` to `target`.
type Distance = { field: Mark; origin: Mark; target: Label; addend: Int32; }

/// What was written, for `--emit-asm`.
pub enum Entry {
  Instruction(form: Form, fields: Fields),
  Prefix(name: Str),
  Label(label: Label),
  Jump(name: Str, target: Reference),
  Align(alignment: Int),
  Number(value: Int, size: Int),
  Distance(origin: Label, target: Label),
}

pub type Buffer = {
  bytes: Vec[UInt8];
  gaps: Vec[Gap];
  labels: Table[Label, Mark];
  distances: Vec[Distance];
  relocations: Vec[Relocation];
  call_sites: Vec[CallSite];
  lines: Vec[LineRow];
  steps: Vec[FrameStep];
  /// The greatest alignment that was asked for.
  alignment: Int;
  has_listing: Bool;
  entries: Vec[Entry];
}

const SHORT_JUMP: Int32 = 2;
const LINE_SIZE: Int32 = 64;

/// A longer loop loses little by one line more.
const LONGEST_FITTED: Int32 = 2 * LINE_SIZE;

pub fn Buffer.new() -> Buffer {
  Buffer{
    bytes: Vec[UInt8].new(),
    gaps: Vec[Gap].new(),
    labels: Table[Label, Mark].new(),
    distances: Vec[Distance].new(),
    relocations: Vec[Relocation].new(),
    call_sites: Vec[CallSite].new(),
    lines: Vec[LineRow].new(),
    steps: Vec[FrameStep].new(),
    alignment: 1,
    has_listing: false,
    entries: Vec[Entry].new(),
  }
}

/// Starts a function, whose first `label_count` labels are already given out.
pub fn Buffer.begin(&mut self, label_count: Int) {
  self.bytes.clear();
  self.gaps.clear();
  self.labels.refill(label_count, Mark{ offset: 0, gaps_before: 0 });
  self.distances.clear();
  self.relocations.clear();
  self.call_sites.clear();
  self.lines.clear();
  self.steps.clear();
  self.entries.clear();
  self.alignment = 1;
}

fn Buffer.offset(&self) -> Int32 { self.bytes.len() as Int32 }

fn Buffer.mark(&self, offset: Int) -> Mark {
  Mark{ offset: offset as Int32, gaps_before: self.gaps.len() as Int32 }
}

pub fn Buffer.label(&mut self) -> Label { self.labels.add(Mark{ offset: 0, gaps_before: 0 }) }

pub fn Buffer.bind(&mut self, label: Label) {
  self.labels[label] = self.mark(self.bytes.len());
  if self.has_listing { self.entries.push(Entry.Label(label)); }
}

pub fn Buffer.put(&mut self, form: &Form, fields: &Fields) {
  let end = encoder.encode(&mut self.bytes, form, fields);
  if !(fields.place.reference is Reference.Nothing) {
    self.refer(fields.place.reference, end, fields.place.displacement);
  }
  if self.has_listing { self.entries.push(Entry.Instruction(form.clone(), fields.clone())); }
}

/// Records that the four bytes before `end`, in the instruction just written, need `reference`.
fn Buffer.refer(&mut self, reference: Reference, end: Int, addend: Int32) {
  match reference {
    Reference.Nothing => {}
    Reference.Label(target) => {
      let origin = self.mark(self.bytes.len());
      self.distances.push(Distance{ field: self.mark(end - 4), origin, target, addend });
    }
    Reference.Symbol(target, kind) => {
      let rest = if kind == RelocationKind.ThreadOffset { 0 } else { self.bytes.len() - end };
      self.bytes.write_le(end - 4, 0 as Int32);
      let offset = (end - 4) as Int32;
      self.relocations.push(Relocation{ offset, kind, target, addend: addend - rest as Int32 });
    }
  }
}

pub fn Buffer.prefix(&mut self, name: Str, byte: UInt8) {
  self.bytes.push(byte);
  if self.has_listing { self.entries.push(Entry.Prefix(name)); }
}

pub fn Buffer.lock(&mut self) { self.prefix("lock", 0xF0); }

pub fn Buffer.number(&mut self, value: Int, size: Int) {
  encoder.push_number(&mut self.bytes, value, size);
  if self.has_listing { self.entries.push(Entry.Number(value, size)); }
}

/// An entry of the jump table that starts at `table`, which is already bound.
pub fn Buffer.table_entry(&mut self, table: Label, target: Label) {
  let field = self.mark(self.bytes.len());
  self.distances.push(Distance{ field, origin: self.labels[table], target, addend: 0 });
  encoder.push_number(&mut self.bytes, 0, 4);
  if self.has_listing { self.entries.push(Entry.Distance(table, target)); }
}

pub fn Buffer.call(&mut self, target: Reference) {
  encoder.push_number(&mut self.bytes, 0xE8, 5);
  self.refer(target, self.bytes.len(), 0);
  if self.has_listing { self.entries.push(Entry.Jump("call", target)); }
}

pub fn Buffer.jump(&mut self, target: Label) {
  self.add_gap(Filling.Jump(target), 5);
  if self.has_listing { self.entries.push(Entry.Jump("jmp", Reference.Label(target))); }
}

pub fn Buffer.branch(&mut self, flag: Flag, target: Label) {
  self.add_gap(Filling.Branch(target, flag), 6);
  if self.has_listing {
    self.entries.push(Entry.Jump("j" + flag.suffix(), Reference.Label(target)));
  }
}

pub fn Buffer.align(&mut self, alignment: Int) {
  self.alignment = self.alignment.max(alignment);
  self.add_gap(Filling.Padding(alignment as Int32), alignment - 1);
  if self.has_listing { self.entries.push(Entry.Align(alignment)); }
}

/// Keeps the loop that starts here and ends at `end` from straddling a cache line for no reason.
pub fn Buffer.fit_loop(&mut self, end: Label) {
  self.alignment = self.alignment.max(LINE_SIZE);
  self.add_gap(Filling.Lead(end), LINE_SIZE - 1);
}

fn Buffer.add_gap(&mut self, filling: Filling, size: Int) {
  let growth = self.growth(self.gaps.len()) + size - 1;
  let offset = self.offset();
  self.gaps.push(Gap{ offset, size: size as Int32, growth: growth as Int32, filling });
  self.bytes.push(0);
}

pub fn Buffer.note_call(&mut self, frame_size: Int, position: Position) {
  let return_offset = self.offset();
  self.call_sites.push(CallSite{ return_offset, frame_size: frame_size as Int32, position });
}

pub fn Buffer.note_line(&mut self, position: Position) {
  if self.lines.last() is Some(row) && row.position == position { return; }
  self.lines.push(LineRow{ offset: self.offset(), position });
}

pub fn Buffer.note_frame(&mut self, change: FrameChange) {
  self.steps.push(FrameStep{ offset: self.offset(), change });
}

/// How far the first `count` gaps move what follows them.
fn Buffer.growth(&self, count: Int) -> Int {
  if count == 0 { 0 } else { self.gaps[count - 1].growth as Int }
}

fn Buffer.address(&self, mark: Mark) -> Int { mark.offset as Int + self.growth(mark.gaps_before) }

/// Where the byte at `offset` ends up.
fn Buffer.placed(&self, offset: Int32) -> Int32 {
  var low = 0;
  var high = self.gaps.len();
  while low < high {
    let middle = (low + high) >> 1;
    if self.gaps[middle].offset < offset { low = middle + 1; } else { high = middle; }
  }
  offset + self.growth(low) as Int32
}

/// The distance from the end of gap number `index` to `target`.
fn Buffer.reach(&self, index: Int, target: Label) -> Int {
  self.address(self.labels[target]) - (self.gaps[index].offset + 1 + self.gaps[index].growth) as Int
}

fn Buffer.shorten_jumps(&mut self) {
  for index in 0..self.gaps.len() {
    if self.gaps[index].size == SHORT_JUMP { continue; }
    let filling = self.gaps[index].filling;
    if filling is Filling.Jump(target) | Filling.Branch(target, _) {
      if encoder.fits_byte(self.reach(index, target)) { self.gaps[index].size = SHORT_JUMP; }
    }
  }
}

/// Works out each gap's `growth`. Until the last time, padding keeps its greatest size.
fn Buffer.place_gaps(&mut self, is_last: Bool) {
  var growth: Int32 = 0;
  for index in 0..self.gaps.len() {
    if is_last { self.gaps[index].size = self.last_size(index, self.gaps[index].offset + growth); }
    let gap = &mut self.gaps[index];
    growth += gap.size - 1;
    gap.growth = growth;
  }
}

/// The size of gap number `index`, now that it is known to start at `address`.
fn Buffer.last_size(&self, index: Int, address: Int32) -> Int32 {
  match self.gaps[index].filling {
    Filling.Padding(alignment) => -address & (alignment - 1),
    Filling.Lead(end) => {
      let (length, room) = (self.reach(index, end) as Int32, -address & (LINE_SIZE - 1));
      if length <= LONGEST_FITTED && (length - 1) % LINE_SIZE >= room { room } else { 0 }
    }
    _ => self.gaps[index].size,
  }
}

fn Buffer.fill_gap(&self, index: Int, output: &mut Vec[UInt8]) {
  let gap = self.gaps[index];
  let is_short = gap.size == SHORT_JUMP;
  match gap.filling {
    Filling.Padding(_) | Filling.Lead(_) => encoder.push_padding(output, gap.size),
    Filling.Jump(target) => {
      output.push(if is_short { 0xEB } else { 0xE9 });
      encoder.push_number(output, self.reach(index, target), if is_short { 1 } else { 4 });
    }
    Filling.Branch(target, flag) => {
      if !is_short { output.push(0x0F); }
      output.push(flag as UInt8 + if is_short { 0x70 } else { 0x80 });
      encoder.push_number(output, self.reach(index, target), if is_short { 1 } else { 4 });
    }
  }
}

/// Adds the function to `code`.
pub fn Buffer.finish(&mut self, code: &mut Code, symbol: SymbolId, position: Position) {
  for _ in 0..2 {
    self.shorten_jumps();
    self.place_gaps(false);
  }
  if self.alignment > 1 { self.place_gaps(true); }
  let start = code.bytes.len();
  var copied = 0;
  for index in 0..self.gaps.len() {
    let offset = self.gaps[index].offset as Int;
    code.bytes.extend(self.bytes.slice(copied, offset));
    self.fill_gap(index, &mut code.bytes);
    copied = offset + 1;
  }
  code.bytes.extend(self.bytes.slice(copied, self.bytes.len()));
  for distance in self.distances {
    let length = self.address(self.labels[distance.target]) - self.address(distance.origin);
    code.bytes.write_le(start + self.address(distance.field), length as Int32 + distance.addend);
  }
  self.add_records(code);
  code.end_function(symbol, position);
  if self.alignment > FUNCTION_ALIGNMENT as Int { code.align_last_function(self.alignment); }
}

fn Buffer.add_records(&self, code: &mut Code) {
  for relocation in self.relocations {
    code.add_relocation(Relocation{ offset: self.placed(relocation.offset), ..relocation });
  }
  for site in self.call_sites {
    code.add_call_site(CallSite{ return_offset: self.placed(site.return_offset), ..site });
  }
  for row in self.lines { code.add_line(LineRow{ offset: self.placed(row.offset), ..row }); }
  for step in self.steps {
    code.add_frame_step(FrameStep{ offset: self.placed(step.offset), ..step });
  }
}
