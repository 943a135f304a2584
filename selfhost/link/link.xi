// Turns a program's machine code and data into the bytes of one output file.
module selfhost.link.link

use selfhost.ir.program.Program;
use selfhost.ir.program.SymbolId;
pub use selfhost.link.dwarf.unit.DebugSource;
use selfhost.link.dwarf.unit.add_debug_information;
use selfhost.link.elf.image.write_image;
use selfhost.link.elf.libraries.resolve_imports;
use selfhost.link.elf.relocatable.write_relocatable;
use selfhost.link.elf.start.add_forwarders;
use selfhost.link.elf.start.add_start;
use selfhost.link.elf.start.add_thread_block;
use selfhost.link.elf.unwind.add_unwind_index;
use selfhost.link.elf.unwind.add_unwind_table;
pub use selfhost.link.failure.LinkFailure;
use selfhost.link.failure.missing_main;
use selfhost.link.options.LinkOptions;
use selfhost.link.options.OutputKind;
use selfhost.link.pe.image.write_pe;
use selfhost.link.pe.libraries.resolve_dll_imports;
use selfhost.link.pe.prepare.merge_sections;
use selfhost.link.pe.relocatable.write_coff;
use selfhost.link.pe.start.add_formatters;
use selfhost.link.pe.start.add_library_start;
use selfhost.link.pe.start.add_program_start;
use selfhost.link.pe.unwind.add_unwind_codes;
use selfhost.object.bytes.Bytes;
use selfhost.object.code.Code;
use selfhost.object.join.join;
use selfhost.object.object.Object;
use selfhost.source.files.Files;
use selfhost.types.target.Target;

/// `read_file` gives a file's contents if it can be read. It is used only to look for libraries.
pub fn link(
  program: &Program,
  batches: Slice[Code],
  files: &Files,
  debug: Option[DebugSource],
  options: &LinkOptions,
  read_file: fn(Str) -> Option[Vec[UInt8]],
) -> Result[Vec[UInt8], LinkFailure] {
  var object = join(program, batches, files);
  if let Some(source) = debug { add_debug_information(&mut object, batches, source, files); }
  let output = match options.target {
    Target.Linux => link_elf(object, batches, options, read_file)?,
    Target.Windows => link_pe(object, batches, options, read_file)?,
  };
  Ok(output.data)
}

fn link_elf(
  joined: Object,
  batches: Slice[Code],
  options: &LinkOptions,
  read_file: fn(Str) -> Option[Vec[UInt8]],
) -> Result[Bytes, LinkFailure] {
  var object = joined;
  add_unwind_table(&mut object, batches);
  add_thread_block(&mut object);
  if options.kind == OutputKind.Object { return Ok(write_relocatable(&mut object)); }
  add_unwind_index(&mut object);
  add_forwarders(&mut object);
  var entry: Option[SymbolId] = None;
  if options.kind == OutputKind.Executable {
    let main = take_main(&mut object)?;
    entry = Some(add_start(&mut object, main));
  }
  let needs = resolve_imports(&object, options, read_file)?;
  write_image(object, entry, &needs, options)
}

fn link_pe(
  joined: Object,
  batches: Slice[Code],
  options: &LinkOptions,
  read_file: fn(Str) -> Option[Vec[UInt8]],
) -> Result[Bytes, LinkFailure] {
  var object = joined;
  merge_sections(&mut object);
  add_unwind_codes(&mut object, batches);
  add_formatters(&mut object);
  let entry = match options.kind {
    OutputKind.Object => return Ok(write_coff(&mut object)),
    OutputKind.SharedLibrary => add_library_start(&mut object),
    OutputKind.Executable => {
      let main = take_main(&mut object)?;
      add_program_start(&mut object, main)
    }
  };
  let sources = resolve_dll_imports(&object, options, read_file)?;
  write_pe(object, entry, &sources, options)
}

/// Only our own start code calls C's `main`. With another name, a debugger finds the user's.
fn take_main(object: &mut Object) -> Result[SymbolId, LinkFailure] {
  let main = object.find_export("main").ok_or(missing_main())?;
  object.symbols[main].name = "xiom.start";
  object.symbols[main].is_exported = false;
  Ok(main)
}
