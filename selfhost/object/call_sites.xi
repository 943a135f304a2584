// Writes the table of calls that a panic walks the stack with. `docs/library-interface.md` gives
// its layout.
module selfhost.object.call_sites

use selfhost.ir.program.SymbolId;
use selfhost.object.code.CallSite;
use selfhost.object.code.Code;
use selfhost.object.code.RelocationKind;
use selfhost.object.object.Object;
use selfhost.object.object.Section;
use selfhost.object.object.SectionKind;
use selfhost.source.files.FileId;
use selfhost.source.files.Files;
use selfhost.source.files.Origin;
use selfhost.support.table.Table;

const SITE_SIZE: Int = 16;
const LAST_COLUMN: Int = 0xFFFF;
const UNLISTED: Int = -1;

type SiteTable = {
  files: &Files;
  /// Where the table starts in its section.
  start: Int;
  text: SymbolId;
  site_count: Int;
  listed_files: Vec[FileId];
  file_numbers: Table[FileId, Int];
}

pub fn add_call_sites(object: &mut Object, symbol: SymbolId, batches: Slice[Code], files: &Files) {
  let start = object[SectionKind.ReadOnly].begin_item(8);
  var table = SiteTable{
    files,
    start,
    text: object[SectionKind.Text].symbol,
    site_count: 0,
    listed_files: Vec[FileId].new(),
    file_numbers: Table[FileId, Int].filled(files.len(), UNLISTED),
  };
  var most_sites = 0;
  for code in batches { most_sites += code.call_sites.items.len(); }
  object[SectionKind.ReadOnly].bytes.data.reserve(most_sites * SITE_SIZE);
  object[SectionKind.ReadOnly].relocations.reserve(most_sites);
  object[SectionKind.ReadOnly].bytes.put64(0);
  for code in batches {
    for function in code.functions {
      let function_start = object.symbols[function.symbol].offset;
      let sites = code.call_sites.slice(function.call_sites);
      table.add_function(&mut object[SectionKind.ReadOnly], function_start, sites);
    }
  }
  table.finish(&mut object[SectionKind.ReadOnly]);
  object.define(symbol, SectionKind.ReadOnly, start);
}

/// A call keeps its positions in the user's code. If it has none, it has one site with line 0.
fn SiteTable.add_function(&mut self, section: &mut Section, start: Int, sites: Slice[CallSite]) {
  var written: Int32 = -1;
  for index in 0..sites.len() {
    let site = sites[index];
    let is_outermost =
      index + 1 == sites.len() || sites[index + 1].return_offset != site.return_offset;
    if self.files.origin_at(site.position) != Origin.Library {
      let location = self.files.locate(site.position);
      self.begin_site(section, start, site);
      section.bytes.put32(location.line);
      section.bytes.put16(self.number_of(location.file));
      section.bytes.put16(location.column.min(LAST_COLUMN));
      written = site.return_offset;
    } elif is_outermost && written != site.return_offset {
      self.begin_site(section, start, site);
      section.bytes.put64(0);
    }
  }
}

fn SiteTable.begin_site(&mut self, section: &mut Section, function_start: Int, site: CallSite) {
  // A distance counts from the field's end, and the table wants one from its own start.
  let field_end = section.size() + 4 - self.start;
  let return_address = function_start + site.return_offset as Int;
  section.put_reference(RelocationKind.Distance, self.text, return_address + field_end);
  section.bytes.put32(site.frame_size);
  self.site_count += 1;
}

fn SiteTable.number_of(&mut self, file: FileId) -> Int {
  if self.file_numbers[file] == UNLISTED {
    self.file_numbers[file] = self.listed_files.len();
    self.listed_files.push(file);
  }
  self.file_numbers[file]
}

fn SiteTable.finish(&self, section: &mut Section) {
  section.bytes.set32(self.start, self.site_count);
  section.bytes.set32(self.start + 4, self.listed_files.len());
  var field = section.size();
  section.bytes.pad_to(field + 4 * self.listed_files.len());
  for file in self.listed_files {
    let name = section.bytes.put_text(self.files[file].path);
    section.bytes.set32(field, name - self.start);
    field += 4;
  }
}
