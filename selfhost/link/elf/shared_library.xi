// Reads what a shared library defines, with the default version of each symbol.
module selfhost.link.elf.shared_library

use selfhost.link.elf.format;
use selfhost.link.reader.Reader;

/// Marks a version that only old programs may bind to.
const VERSION_HIDDEN: Int = 0x8000;
const UNVERSIONED: Int = 1;

pub type SharedLibrary = {
  /// What the loader will look for.
  name: Str;
  /// The version of each symbol, which is empty if it has none.
  versions: Map[Str, Str];
}

/// Where a section is, and where the names that it refers to are.
type Extent = { offset: Int; size: Int; names: Int; }

pub fn is_elf(file: &Reader) -> Bool { file.get32(0) == format.IDENTITY & 0xFFFF_FFFF }

/// Gives nothing if the file is not a shared library for x86-64.
pub fn SharedLibrary.read(file: &Reader, file_name: Str) -> Option[SharedLibrary] {
  let is_ours = file.get16(4) == 0x0102 && file.get16(18) == format.EM_X86_64;
  if !is_ours || file.get16(16) != format.ET_DYN { return None; }
  let symbols = find_section(file, format.SHT_DYNSYM)?;
  let version_numbers = find_section(file, format.SHT_GNU_VERSYM);
  let version_names = read_version_names(file);
  var versions = Map[Str, Str].new();
  for number in 1..symbols.size / format.SYMBOL_SIZE {
    let entry = symbols.offset + number * format.SYMBOL_SIZE;
    let is_local = file.get8(entry + 4) >> 4 == 0;
    if is_local || file.get16(entry + 6) == 0 { continue; }
    let version = match version_numbers {
      Some(numbers) => file.get16(numbers.offset + number * 2),
      None => UNVERSIONED,
    };
    if version & VERSION_HIDDEN != 0 { continue; }
    versions.insert(
      file.text(symbols.names + file.get32(entry)),
      version_names.get_or(&version, ""),
    );
  }
  Some(SharedLibrary{ name: read_own_name(file).unwrap_or(file_name), versions })
}

fn find_section(file: &Reader, kind: Int) -> Option[Extent] {
  let headers = file.get64(40);
  for number in 0..file.get16(60) {
    let header = headers + number * format.SECTION_HEADER_SIZE;
    if file.get32(header + 4) != kind { continue; }
    let linked = headers + file.get32(header + 40) * format.SECTION_HEADER_SIZE;
    let offset = file.get64(header + 24);
    let size = file.get64(header + 32);
    if file.holds(offset, size) {
      return Some(Extent{ offset, size, names: file.get64(linked + 24) });
    }
  }
  None
}

fn read_version_names(file: &Reader) -> Map[Int, Str] {
  var names = Map[Int, Str].new();
  if let Some(definitions) = find_section(file, format.SHT_GNU_VERDEF) {
    var entry = definitions.offset;
    loop {
      let number = file.get16(entry + 4);
      let name = file.get32(entry + file.get32(entry + 12));
      if number != UNVERSIONED { names.insert(number, file.text(definitions.names + name)); }
      let next = file.get32(entry + 16);
      if next == 0 { break; }
      entry += next;
    }
  }
  names
}

fn read_own_name(file: &Reader) -> Option[Str] {
  let dynamic = find_section(file, format.SHT_DYNAMIC)?;
  for number in 0..dynamic.size / 16 {
    let entry = dynamic.offset + number * 16;
    if file.get64(entry) == format.DT_SONAME {
      return Some(file.text(dynamic.names + file.get64(entry + 8)));
    }
  }
  None
}
