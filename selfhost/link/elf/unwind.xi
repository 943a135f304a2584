// Writes `.eh_frame`, by which debuggers, profilers and C++ walk the stack, and its sorted index.
//
// A function's entry is a small program. It says, instruction by instruction, how far the caller's
// stack pointer (the CFA) is above this one, and where below it each saved register lies:
//
//   push rbx       advance 1, CFA = rsp + 16, rbx at CFA - 16
//   sub rsp, 32    advance 4, CFA = rsp + 48
module selfhost.link.elf.unwind

use selfhost.object.bytes.Bytes;
use selfhost.object.code.Code;
use selfhost.object.code.RelocationKind;
use selfhost.object.frame.FrameChange;
use selfhost.object.frame.FrameStep;
use selfhost.object.frame.prologue_of;
use selfhost.object.object.Object;
use selfhost.object.object.SectionKind;

const DW_CFA_ADVANCE_LOC: Int = 0x40;
const DW_CFA_ADVANCE_LOC1: Int = 0x02;
const DW_CFA_ADVANCE_LOC2: Int = 0x03;
const DW_CFA_ADVANCE_LOC4: Int = 0x04;
const DW_CFA_DEF_CFA_OFFSET: Int = 0x0E;
const DW_CFA_OFFSET: Int = 0x80;
const DW_CFA_RESTORE: Int = 0xC0;

/// The depth of a frame that holds only the return address.
const ENTRY_DEPTH: Int = 8;

/// What every function's entry starts from.
const COMMON_ENTRY: [24]UInt8 = [
  20, 0, 0, 0, 0, 0, 0, 0, // The length, and the mark of a common entry.
  1, 0x7A, 0x52, 0, // Version 1, with the augmentation "zR".
  1, 0x78, 16, // Code counts in bytes and data in steps of -8. Register 16 is the return address.
  1, 0x1B, // An address is a signed four-byte distance.
  0x0C, 7, 8, // CFA = rsp + 8.
  0x90, 1, // The return address is at CFA - 8.
  0, 0,
];

/// DWARF's number for each general register, in the order of their encodings.
const DWARF_REGISTERS: [16]Int = [0, 2, 1, 3, 7, 6, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15];

pub fn add_unwind_table(object: &mut Object, batches: Slice[Code]) {
  let text = object[SectionKind.Text].symbol;
  object[SectionKind.Unwind].begin_item(8);
  object[SectionKind.Unwind].bytes.put_all(&COMMON_ENTRY);
  for code in batches {
    for function in code.functions {
      let function_start = object.symbols[function.symbol].offset;
      let section = &mut object[SectionKind.Unwind];
      let start = section.size();
      section.bytes.put32(0);
      section.bytes.put32(start + 4);
      section.put_reference(RelocationKind.Distance, text, function_start + 4);
      section.bytes.put32(function.size);
      section.bytes.put8(0);
      describe_frame(&mut section.bytes, code.frames.slice(function.frame));
      section.bytes.align(4);
      section.bytes.set_length(start);
    }
  }
}

fn describe_frame(out: &mut Bytes, steps: Slice[FrameStep]) {
  var offset = 0;
  var depth = ENTRY_DEPTH;
  for step in steps {
    advance(out, step.offset as Int - offset);
    offset = step.offset;
    depth = match step.change {
      FrameChange.Push(_) | FrameChange.Allocate(_) => describe_growth(out, depth, step.change),
      FrameChange.Release(size) => depth - size as Int,
      // The saved copy stays valid below the stack pointer, in the red zone.
      FrameChange.Pop(_) => depth - 8,
      FrameChange.Framed => describe_whole_frame(out, steps),
      FrameChange.Frameless => describe_no_frame(out, steps),
      FrameChange.Catches => depth,
      FrameChange.SaveVector(_, _) => panic("System V saves no SSE register"),
    };
    out.put8(DW_CFA_DEF_CFA_OFFSET);
    out.put_unsigned(depth);
  }
}

/// Like the two functions below, gives the new depth.
fn describe_growth(out: &mut Bytes, depth: Int, change: FrameChange) -> Int {
  match change {
    FrameChange.Push(register) => {
      out.put8(DW_CFA_OFFSET | DWARF_REGISTERS[register]);
      out.put_unsigned(depth / 8 + 1);
      depth + 8
    }
    FrameChange.Allocate(size) => depth + size as Int,
    _ => depth,
  }
}

fn describe_whole_frame(out: &mut Bytes, steps: Slice[FrameStep]) -> Int {
  var depth = ENTRY_DEPTH;
  for step in prologue_of(steps) { depth = describe_growth(out, depth, step.change); }
  depth
}

fn describe_no_frame(out: &mut Bytes, steps: Slice[FrameStep]) -> Int {
  for step in prologue_of(steps) {
    if step.change is FrameChange.Push(register) {
      out.put8(DW_CFA_RESTORE | DWARF_REGISTERS[register]);
    }
  }
  ENTRY_DEPTH
}

fn advance(out: &mut Bytes, distance: Int) {
  if distance == 0 { return; }
  if distance < 0x40 {
    out.put8(DW_CFA_ADVANCE_LOC | distance);
  } elif distance < 0x100 {
    out.put8(DW_CFA_ADVANCE_LOC1);
    out.put8(distance);
  } elif distance < 0x10000 {
    out.put8(DW_CFA_ADVANCE_LOC2);
    out.put16(distance);
  } else {
    out.put8(DW_CFA_ADVANCE_LOC4);
    out.put32(distance);
  }
}

/// Ends `.eh_frame`, and writes `.eh_frame_hdr`. The functions already ascend by address, and each
/// has one relocation, eight bytes into its entry.
pub fn add_unwind_index(object: &mut Object) {
  object[SectionKind.Unwind].bytes.put32(0);
  let entries = object[SectionKind.Unwind].relocations.clone();
  let table = object[SectionKind.Unwind].symbol;
  let index = &mut object[SectionKind.UnwindIndex];
  index.begin_item(4);
  // Version 1; the table's address is a distance; the count is four bytes; and the pairs are
  // four-byte offsets from this section's start.
  index.bytes.put32(0x3B_03_1B_01);
  index.put_reference(RelocationKind.Distance, table, 4);
  index.bytes.put32(entries.len());
  for entry in entries {
    index.put_reference(RelocationKind.Distance, entry.target, entry.addend as Int + index.size());
    index.put_reference(RelocationKind.Distance, table, entry.offset as Int - 4 + index.size());
  }
}
