//! Writes the compiled program as an ELF or COFF object, and has the system's C compiler link it.

mod lines;
mod unwind;

use crate::target::Target;
use crate::x64::assembler::{Image, Reference};
use anyhow::{Context, Result, ensure};
use object::write::{
    Object, Relocation, SectionId, StandardSection, Symbol, SymbolId, SymbolSection,
};
use object::{
    Architecture, BinaryFormat, Endianness, RelocationEncoding, RelocationFlags, RelocationKind,
};
use object::{SectionKind, SymbolFlags, SymbolKind, SymbolScope};
use std::path::Path;
use std::process::Command;

/// `root` is the folder that the names of the toolchain's own files are relative to.
pub fn write_executable(image: &Image, target: &Target, root: &Path, path: &Path) -> Result<()> {
    let failure = || format!("cannot write {}", path.display());
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let scratch = tempfile::tempdir_in(folder).with_context(failure)?;
    let (object, executable) =
        (scratch.path().join("program.o"), scratch.path().join("program.exe"));
    std::fs::write(&object, object_file(image, target, root)?).with_context(failure)?;
    let status = Command::new(target.linker)
        .arg(&object)
        .args(target.link_options)
        .arg("-o")
        .arg(&executable)
        .status()
        .with_context(|| format!("cannot run `{}`", target.linker))?;
    ensure!(status.success(), "`{}` could not link the program", target.linker);
    std::fs::rename(executable, path).with_context(failure)
}

fn relocation(
    offset: usize,
    symbol: SymbolId,
    addend: i64,
    kind: RelocationKind,
    size: u8,
) -> Relocation {
    let flags = RelocationFlags::Generic { kind, encoding: RelocationEncoding::Generic, size };
    Relocation { offset: offset as u64, symbol, addend, flags }
}

fn symbol(name: &str, section: SymbolSection, scope: SymbolScope) -> Symbol {
    let (name, kind, flags) = (name.into(), SymbolKind::Text, SymbolFlags::None);
    Symbol { name, value: 0, size: 0, kind, scope, weak: false, section, flags }
}

fn object_file(image: &Image, target: &Target, root: &Path) -> Result<Vec<u8>> {
    let mut object = Object::new(target.format, Architecture::X86_64, Endianness::Little);
    let sections =
        [StandardSection::Text, StandardSection::Data, StandardSection::UninitializedData];
    let [code, data, zeroed] = sections.map(|section| object.section_id(section));
    object.append_section_data(code, &image.code, 16);
    object.append_section_data(data, &image.data, 16);
    object.append_section_bss(zeroed, image.zeroed_size as u64, 16);
    for function in &image.functions {
        let scope =
            if function.name == "main" { SymbolScope::Linkage } else { SymbolScope::Compilation };
        let (value, size) = (function.start as u64, (function.end - function.start) as u64);
        let named = symbol(&function.name, SymbolSection::Section(code), scope);
        object.add_symbol(Symbol { value, size, ..named });
    }
    let resolve = |object: &mut Object, reference| {
        let (section, offset): (SectionId, usize) = match reference {
            Reference::Code(label) => (code, image.offset_of(label)),
            Reference::Data(offset) => (data, offset),
            Reference::Zeroed(offset) => (zeroed, offset),
            Reference::External(name) => {
                let import = symbol(name, SymbolSection::Undefined, SymbolScope::Dynamic);
                return (object.add_symbol(import), 0);
            }
        };
        (object.section_symbol(section), offset as i64)
    };
    for (section, references, bias, kind, size) in [
        (code, &image.code_references, -4, RelocationKind::Relative, 32),
        (data, &image.data_references, 0, RelocationKind::Absolute, 64),
    ] {
        for &(offset, reference) in references {
            let (symbol, addend) = resolve(&mut object, reference);
            object
                .add_relocation(section, relocation(offset, symbol, addend + bias, kind, size))?;
        }
    }
    lines::add_line_table(&mut object, code, image, root)?;
    if target.format == BinaryFormat::Elf {
        // Says that the stack need not be executable.
        object.add_section(Vec::new(), b".note.GNU-stack".into(), SectionKind::Other);
    } else {
        unwind::add_unwind_tables(&mut object, code, image)?;
    }
    Ok(object.write()?)
}
