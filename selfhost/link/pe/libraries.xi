// Finds the DLL that each import comes from: one named by `-l`, or one in the committed table.
module selfhost.link.pe.libraries

use selfhost.link.failure.LinkFailure;
use selfhost.link.failure.missing_library;
use selfhost.link.failure.undefined_import;
use selfhost.link.options.LinkOptions;
use selfhost.link.pe.format;
use selfhost.link.pe.system.SYSTEM_EXPORTS;
use selfhost.link.pe.system.microsoft_name;
use selfhost.link.reader.Reader;
use selfhost.object.object.Object;
use selfhost.source.diagnostic.Diagnostic;

/// Windows' own DLLs, and MinGW's import libraries on Debian and on Fedora.
const SYSTEM_FOLDERS: [3]Str = [
  "C:/Windows/System32",
  "/usr/x86_64-w64-mingw32/lib",
  "/usr/x86_64-w64-mingw32/sys-root/mingw/lib",
];

/// The committed table holds all of these.
const BUILT_IN: [6]Str = ["c", "m", "ucrt", "ucrtbase", "kernel32", "ws2_32"];

/// `name` is the DLL's own for the import.
pub type Source = { library: Str; name: Str; }

/// Gives a source for each of the object's imports.
pub fn resolve_dll_imports(
  object: &Object,
  options: &LinkOptions,
  read_file: fn(Str) -> Option[Vec[UInt8]],
) -> Result[Vec[Source], LinkFailure] {
  var libraries = Map[Str, Str].new();
  for name in options.libraries {
    if !BUILT_IN.contains(&name) { add_library(&mut libraries, name, options, read_file)?; }
  }
  for (library, names) in SYSTEM_EXPORTS {
    for name in names.split_whitespace() { libraries.get_or_insert(name, library); }
  }
  var sources = Vec[Source].new();
  var undefined = Vec[Diagnostic].new();
  for import in object.imports {
    let name = object.symbols[import.symbol].name;
    let spelled = if libraries.contains_key(&name) { name } else { microsoft_name(name) };
    match libraries.get(&spelled) {
      Some(library) => sources.push(Source{ library, name: spelled }),
      None => undefined.push(undefined_import(name, import.position)),
    }
  }
  if undefined.is_empty() { Ok(sources) } else { Err(LinkFailure.Errors(undefined)) }
}

fn add_library(
  libraries: &mut Map[Str, Str],
  name: Str,
  options: &LinkOptions,
  read_file: fn(Str) -> Option[Vec[UInt8]],
) -> Result[(), LinkFailure] {
  var folders = options.library_paths.clone();
  folders.extend(&SYSTEM_FOLDERS);
  for folder in folders {
    for file_name in [name + ".dll", "lib" + name + ".dll"] {
      if let Some(bytes) = read_file(folder + "/" + file_name) {
        for export in read_exports(&Reader{ bytes }) { libraries.get_or_insert(export, file_name); }
        return Ok(());
      }
    }
    for file_name in ["lib" + name + ".dll.a", "lib" + name + ".a", name + ".lib"] {
      if read_file(folder + "/" + file_name).is_some() { return Err(LinkFailure.NeedsCLinker); }
    }
  }
  Err(missing_library(name, "`" + name + ".dll`"))
}

/// A file that is not a DLL for x86-64 has none.
fn read_exports(file: &Reader) -> Vec[Str] {
  var names = Vec[Str].new();
  let header = file.get32(60) + 4;
  if !file.starts_with("MZ") || file.get16(header) != format.MACHINE_AMD64 { return names; }
  let directory = offset_of(file, header, file.get32(header + format.FILE_HEADER_SIZE + 112));
  let list = offset_of(file, header, file.get32(directory + 32));
  let count = file.get32(directory + 24);
  if !file.holds(list, count * 4) { return names; }
  for index in 0..count {
    names.push(file.text(offset_of(file, header, file.get32(list + index * 4))));
  }
  names
}

/// Where an address of the loaded image is in the file; past its end if it is in no section.
fn offset_of(file: &Reader, header: Int, address: Int) -> Int {
  let sections = header + format.FILE_HEADER_SIZE + file.get16(header + 16);
  for number in 0..file.get16(header + 2) {
    let section = sections + number * format.SECTION_HEADER_SIZE;
    let inside = address - file.get32(section + 12);
    if inside >= 0 && inside < file.get32(section + 16) {
      return file.get32(section + 20) + inside;
    }
  }
  file.len()
}
