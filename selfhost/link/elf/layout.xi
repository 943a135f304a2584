// Gives each loaded section of an image its address, and describes the segments to the loader.
//
// An address is also a file offset. There are three segments, each starting on a new page:
//
//   read-only    headers, the loader's tables, constants, unwind tables
//   executable   code
//   writable     what the loader fills in and then protects (RELRO); then, on a new page, globals
module selfhost.link.elf.layout

use selfhost.link.elf.format;
use selfhost.link.elf.format.ElfFile;
use selfhost.link.elf.format.FileSection;
use selfhost.object.bytes.Bytes;
use selfhost.object.bytes.align_up;

const PAGE_SIZE: Int = 4096;

/// Room is left for every segment that an image may have.
const MOST_SEGMENTS: Int = 11;

const PT_LOAD: Int = 1;
const PT_DYNAMIC: Int = 2;
const PT_INTERP: Int = 3;
const PT_NOTE: Int = 4;
const PT_PHDR: Int = 6;
const PT_TLS: Int = 7;
const PT_GNU_EH_FRAME: Int = 0x6474_E550;
const PT_GNU_STACK: Int = 0x6474_E551;
const PT_GNU_RELRO: Int = 0x6474_E552;

const READ: Int = 4;
const READ_WRITE: Int = 6;
const READ_EXECUTE: Int = 5;

/// The numbers of the sections that start a page or have a segment. One that is absent is 0.
pub type Landmarks = {
  interpreter: Int;
  build_id: Int;
  unwind_index: Int;
  text: Int;
  dynamic: Int;
  data: Int;
}

/// The bytes from `start` to `file_end` come from the file, and those up to `end` are zeros.
pub type Extent = { start: Int; file_end: Int; end: Int; alignment: Int; }

pub type Layout = { end: Int; thread_block: Extent; }

/// Each thread's block ends at the thread's pointer.
pub fn Layout.thread_pointer(&self) -> Int {
  let block = self.thread_block;
  block.start + align_up(block.end - block.start, block.alignment)
}

/// `file` holds only the sections that are loaded.
pub fn lay_out(file: &mut ElfFile, marks: Landmarks) -> Layout {
  var next = format.HEADER_SIZE + MOST_SEGMENTS * format.SEGMENT_HEADER_SIZE;
  for number in 1..file.sections.len() {
    let section = &mut file.sections[number];
    let starts_page = number == marks.text || number == marks.text + 1 || number == marks.data;
    section.address = align_up(next, if starts_page { PAGE_SIZE } else { section.alignment });
    // Only a thread's own copy of its zeros takes up room.
    let is_thread_zeros = section.kind == format.SHT_NOBITS && section.flags & format.SHF_TLS != 0;
    next = if is_thread_zeros { section.address } else { section.end() };
  }
  var thread_end = marks.text + 1;
  while file.sections[thread_end].flags & format.SHF_TLS != 0 { thread_end += 1; }
  let thread_block = extent_of(file.sections.slice(marks.text + 1, thread_end));
  file.segment_headers = describe_segments(&file.sections, marks, thread_block);
  Layout{ end: next, thread_block }
}

fn extent_of(sections: Slice[FileSection]) -> Extent {
  let start = if sections.is_empty() { 0 } else { sections[0].address };
  var extent = Extent{ start, file_end: start, end: start, alignment: 1 };
  for section in sections {
    if section.kind != format.SHT_NOBITS { extent.file_end = section.end(); }
    extent.end = section.end();
    extent.alignment = extent.alignment.max(section.alignment);
  }
  extent
}

fn describe_segments(
  sections: Slice[FileSection],
  marks: Landmarks,
  thread_block: Extent,
) -> Bytes {
  let only = fn(number: Int) -> Extent { extent_of(sections.slice(number, number + 1)) };
  let read_only = Extent{ start: 0, ..extent_of(sections.slice(1, marks.text)) };
  let writable = extent_of(sections.slice(marks.text + 1, sections.len()));
  let data_start = sections[marks.data].address;
  let protected = Extent{
    start: writable.start,
    file_end: data_start,
    end: data_start,
    alignment: 1,
  };
  let nothing = Extent{ start: 0, file_end: 0, end: 0, alignment: 16 };

  var out = Bytes.new();
  if marks.interpreter != 0 {
    let count = MOST_SEGMENTS - (thread_block.start == 0) as Int;
    let end = format.HEADER_SIZE + count * format.SEGMENT_HEADER_SIZE;
    let headers = Extent{ start: format.HEADER_SIZE, file_end: end, end, alignment: 8 };
    put_segment(&mut out, PT_PHDR, READ, headers);
    put_segment(&mut out, PT_INTERP, READ, only(marks.interpreter));
  }
  put_segment(&mut out, PT_LOAD, READ, read_only);
  put_segment(&mut out, PT_LOAD, READ_EXECUTE, only(marks.text));
  put_segment(&mut out, PT_LOAD, READ_WRITE, writable);
  put_segment(&mut out, PT_DYNAMIC, READ_WRITE, only(marks.dynamic));
  put_segment(&mut out, PT_NOTE, READ, only(marks.build_id));
  if thread_block.start != 0 { put_segment(&mut out, PT_TLS, READ, thread_block); }
  put_segment(&mut out, PT_GNU_EH_FRAME, READ, only(marks.unwind_index));
  put_segment(&mut out, PT_GNU_STACK, READ_WRITE, nothing);
  put_segment(&mut out, PT_GNU_RELRO, READ, protected);
  out
}

fn put_segment(out: &mut Bytes, kind: Int, access: Int, extent: Extent) {
  out.put32(kind);
  out.put32(access);
  // The file offset, the address, and the physical address.
  for _ in 0..3 { out.put64(extent.start); }
  out.put64(extent.file_end - extent.start);
  out.put64(extent.end - extent.start);
  out.put64(if kind == PT_LOAD { PAGE_SIZE } else { extent.alignment });
}
