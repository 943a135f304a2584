// Finds the library, and the version, that each import comes from.
//
// The `-l` libraries are asked first, then the table of the toolchain's own imports, and only then
// are the system's libc and libm read. So most programs link without opening a file.
module selfhost.link.elf.libraries

use selfhost.link.elf.glibc.glibc_imports;
use selfhost.link.elf.glibc.LIBC;
use selfhost.link.elf.glibc.LIBM;
use selfhost.link.elf.glibc.Source;
use selfhost.link.elf.shared_library.SharedLibrary;
use selfhost.link.elf.shared_library.is_elf;
use selfhost.link.failure.LinkFailure;
use selfhost.link.failure.missing_library;
use selfhost.link.failure.undefined_import;
use selfhost.link.options.LinkOptions;
use selfhost.link.reader.Reader;
use selfhost.object.object.Object;
use selfhost.source.diagnostic.Diagnostic;

const SYSTEM_FOLDERS: [9]Str = [
  "/usr/local/lib/x86_64-linux-gnu",
  "/usr/local/lib64",
  "/usr/local/lib",
  "/usr/lib/x86_64-linux-gnu",
  "/lib/x86_64-linux-gnu",
  "/usr/lib64",
  "/lib64",
  "/usr/lib",
  "/lib",
];

/// glibc's libc and libm hold all that these once did.
const BUILT_IN: [6]Str = ["c", "m", "dl", "pthread", "rt", "util"];

pub type Needs = {
  /// The libraries to load, in order.
  libraries: Vec[Str];
  /// One for each of the object's imports.
  sources: Vec[Source];
}

type Search = {
  folders: Vec[Str];
  read_file: fn(Str) -> Option[Vec[UInt8]];
  found: Vec[SharedLibrary];
  /// Linker scripts may name each other.
  visited: Vec[Str];
}

pub fn resolve_imports(
  object: &Object,
  options: &LinkOptions,
  read_file: fn(Str) -> Option[Vec[UInt8]],
) -> Result[Needs, LinkFailure] {
  var search = Search.new(options, read_file);
  for name in options.libraries { search.add_library(name)?; }
  var needs = Needs{ libraries: Vec[Str].new(), sources: Vec[Source].new() };
  for library in search.found { needs.load(library.name); }

  let own_imports = glibc_imports();
  var undefined = Vec[Diagnostic].new();
  for import in object.imports {
    let name = object.symbols[import.symbol].name;
    var source = search.source_of(name);
    if source.is_none() { source = own_imports.get(&name); }
    if source.is_none() {
      search.add_file(LIBC)?;
      search.add_file(LIBM)?;
      source = search.source_of(name);
    }
    match source {
      Some(found) => {
        needs.load(found.library);
        needs.sources.push(found);
      }
      None => undefined.push(undefined_import(name, import.position)),
    }
  }
  if undefined.is_empty() { Ok(needs) } else { Err(LinkFailure.Errors(undefined)) }
}

fn Needs.load(&mut self, library: Str) {
  if !self.libraries.contains(&library) { self.libraries.push(library); }
}

fn Search.new(options: &LinkOptions, read_file: fn(Str) -> Option[Vec[UInt8]]) -> Search {
  var folders = options.library_paths.clone();
  // A system that keeps its loader elsewhere keeps libc beside it.
  if let Some(slash) = options.dynamic_linker.rfind("/") {
    let folder = options.dynamic_linker.slice(0, slash);
    if !SYSTEM_FOLDERS.contains(&folder) { folders.push(folder); }
  }
  for folder in SYSTEM_FOLDERS { folders.push(folder); }
  Search{ folders, read_file, found: Vec[SharedLibrary].new(), visited: Vec[Str].new() }
}

fn Search.source_of(&self, name: Str) -> Option[Source] {
  for library in self.found {
    if let Some(version) = library.versions.get(&name) {
      return Some(Source{ library: library.name, version });
    }
  }
  None
}

/// `-l NAME`, or `-l :FILE`.
fn Search.add_library(&mut self, name: Str) -> Result[(), LinkFailure] {
  if BUILT_IN.contains(&name) { return Ok(()); }
  let file_names: Vec[Str] = match name.strip_prefix(":") {
    Some(file_name) => [file_name],
    None => ["lib" + name + ".so", "lib" + name + ".a"],
  };
  if self.add_first(&file_names)? { return Ok(()); }
  Err(missing_library(name, "`" + file_names[0] + "`"))
}

/// Says whether the file was found.
fn Search.add_file(&mut self, name: Str) -> Result[Bool, LinkFailure] {
  if name.starts_with("/") { self.add_path(name) } else { self.add_first([name]) }
}

fn Search.add_first(&mut self, file_names: Slice[Str]) -> Result[Bool, LinkFailure] {
  for folder in self.folders.clone() {
    for file_name in file_names {
      if self.add_path(folder + "/" + file_name)? { return Ok(true); }
    }
  }
  Ok(false)
}

/// A library for another machine is passed over, as other linkers do.
fn Search.add_path(&mut self, path: Str) -> Result[Bool, LinkFailure] {
  if self.visited.contains(&path) { return Ok(true); }
  let read_file = self.read_file;
  let file = match read_file(path) {
    Some(bytes) => Reader{ bytes },
    None => return Ok(false),
  };
  if file.starts_with("!<arch>") || file.starts_with("!<thin>") {
    return Err(LinkFailure.NeedsCLinker);
  }
  if is_elf(&file) {
    let file_name = path.slice(path.rfind("/").unwrap_or(-1) + 1, path.len());
    match SharedLibrary.read(&file, file_name) {
      Some(library) => self.found.push(library),
      None => return Ok(false),
    }
    self.visited.push(path);
    return Ok(true);
  }
  self.visited.push(path);
  self.add_script(path, file.text(0))?;
  Ok(true)
}

/// A linker script stands for other files: `GROUP ( libncursesw.so.6 AS_NEEDED ( -ltinfo ) )`.
fn Search.add_script(&mut self, path: Str, script: Str) -> Result[(), LinkFailure] {
  let inputs = inputs_of(script);
  if inputs.is_empty() {
    let message = "`" + path + "` is not a library";
    return Err(LinkFailure.of(message, "expected a shared library, an archive or a linker script"));
  }
  for input in inputs {
    if let Some(name) = input.strip_prefix("-l") {
      self.add_library(name)?;
    } elif !self.add_file(input)? {
      return Err(missing_library(input, "this file, which `" + path + "` names,"));
    }
  }
  Ok(())
}

fn inputs_of(script: Str) -> Vec[Str] {
  var spaced = without_comments(script).replace("(", " ( ").replace(")", " ) ");
  for separator in [",", "\"", "\n", "\r", "\t"] { spaced = spaced.replace(separator, " "); }
  var inputs = Vec[Str].new();
  var depth = 0;
  var is_listing = false;
  for word in spaced.split(" ") {
    if word == "(" {
      depth += 1;
    } elif word == ")" {
      depth -= 1;
    } elif depth == 0 && !word.is_empty() {
      is_listing = word == "GROUP" || word == "INPUT";
    } elif is_listing && !word.is_empty() && word != "AS_NEEDED" {
      inputs.push(word);
    }
  }
  inputs
}

fn without_comments(script: Str) -> Str {
  var kept = "";
  var rest = script;
  while let Some((before, comment)) = rest.split_once("/*") {
    kept += before + " ";
    rest = if let Some((_, after)) = comment.split_once("*/") { after } else { "" };
  }
  kept + rest
}
