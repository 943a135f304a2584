//! Reads the linker's output back with independent readers: the crates `object` and `gimli`.

mod unwind_codes;

use std::{collections::BTreeSet, path::Path};

use anyhow::{Context as _, Result, ensure};
use gimli::{EndianSlice, LittleEndian, UnwindSection};
use object::{BinaryFormat, Object, ObjectKind, ObjectSection, ObjectSymbol, SymbolKind};

use super::{Context, Suite};
use crate::{chain, files, process, target::Target};

const LIBRARY: &str = "tests/link/support/library.xi";
const PROGRAM: &str = "tests/link/support/debugged.xi";

pub fn add(suite: &mut Suite) -> Result<()> {
    for flag in ["-c", "--shared"] {
        suite.test(format!("formats/library {flag}"), 1, &[], move |context, scratch| {
            check_library(context, scratch, flag)
        });
    }
    for level in ["-O0", "-O2"] {
        suite.test(format!("formats/dwarf {level}"), 1, &[], move |context, scratch| {
            check_dwarf(context, scratch, level)
        });
    }
    match suite.context.chain.target {
        Target::Linux => suite.test("formats/eh_frame".into(), 2, &[], check_unwind_table),
        Target::Windows => {
            suite.test("formats/cross-build".into(), 2, &[], check_cross_build);
            suite.test("formats/unwind codes".into(), 2, &[], check_unwind_codes);
        }
    }
    Ok(())
}

fn build(context: &Context, scratch: &Path, source: &str, flags: &[&str]) -> Result<Vec<u8>> {
    let output = scratch.join("output.bin");
    process::output(context.xiom().arg(source).args(flags).arg("-o").arg(&output))?;
    files::read(&output)
}

fn check_library(context: &Context, scratch: &Path, flag: &str) -> Result<()> {
    let bytes = build(context, scratch, LIBRARY, &[flag])?;
    let file = object::File::parse(&*bytes)?;
    let (format, kind) = match (context.chain.target, flag) {
        (Target::Linux, "-c") => (BinaryFormat::Elf, ObjectKind::Relocatable),
        (Target::Linux, _) => (BinaryFormat::Elf, ObjectKind::Dynamic),
        (Target::Windows, "-c") => (BinaryFormat::Coff, ObjectKind::Relocatable),
        (Target::Windows, _) => (BinaryFormat::Pe, ObjectKind::Dynamic),
    };
    ensure!((file.format(), file.kind()) == (format, kind), "it is {:?}", file.format());
    let mut exports = BTreeSet::new();
    let mut imports = BTreeSet::new();
    if kind == ObjectKind::Dynamic {
        exports.extend(file.exports()?.iter().map(|export| export.name()));
        imports.extend(file.imports()?.iter().map(|import| import.name()));
    } else {
        for symbol in file.symbols().filter(ObjectSymbol::is_global) {
            if symbol.is_undefined() { &mut imports } else { &mut exports }
                .insert(symbol.name_bytes()?);
        }
    }
    let expected = BTreeSet::from([&b"next_ticket"[..], b"survive", b"triple"]);
    ensure!(
        exports == expected,
        "it exports {:?}",
        exports.iter().map(|name| name.escape_ascii().to_string()).collect::<Vec<_>>()
    );
    ensure!(imports.contains(&b"abs"[..]), "it does not import `abs`");
    Ok(())
}

fn check_dwarf(context: &Context, scratch: &Path, level: &str) -> Result<()> {
    let bytes = build(context, scratch, PROGRAM, &["-g", level])?;
    let file = object::File::parse(&*bytes)?;
    let dwarf = gimli::Dwarf::load(|id| -> Result<_> {
        let data = file.section_by_name(id.name()).map(|section| section.data()).transpose()?;
        Ok(EndianSlice::new(data.unwrap_or_default(), LittleEndian))
    })?;
    let unit = dwarf.unit(dwarf.units().next()?.context("there is no unit")?)?;
    let text = file.section_by_name(".text").context("there is no text")?;
    let code = text.address()..=text.address() + text.size();

    let mut names = BTreeSet::new();
    let mut entries = unit.entries();
    while let Some((_, entry)) = entries.next_dfs()? {
        if let Some(name) = entry.attr_value(gimli::DW_AT_name)? {
            names.insert(dwarf.attr_string(&unit, name)?.to_string()?);
        }
        if let Some(gimli::AttributeValue::UnitRef(offset)) = entry.attr_value(gimli::DW_AT_type)? {
            let tag = unit.entry(offset)?.tag();
            ensure!(tag.to_string().contains("_type"), "a type refers to {tag}");
        }
        let mut ranges = dwarf.die_ranges(&unit, entry)?;
        while let Some(range) = ranges.next()? {
            ensure!(
                code.contains(&range.begin) && code.contains(&range.end),
                "{range:x?} is not code"
            );
        }
    }
    let wanted: &[&str] =
        if level == "-O0" { &["main", "area", "shape", "Point", "radius"] } else { &["main"] };
    ensure!(wanted.iter().all(|name| names.contains(name)), "it has only {names:?}");

    let mut rows = unit.line_program.context("there is no line table")?.rows();
    let mut lines = BTreeSet::new();
    while let Some((_, row)) = rows.next_row()? {
        ensure!(code.contains(&row.address()), "{:#x} is not code", row.address());
        lines.extend(row.line().map(u64::from));
    }
    let source = files::read_text(&context.chain.root.join(PROGRAM))?;
    for (line, number) in source.lines().zip(1..) {
        ensure!(
            !line.contains("io.println") || lines.contains(&number),
            "line {number} has no row"
        );
    }
    Ok(())
}

/// The index finds each of the compiler's own functions, whose frame is empty on entry.
fn check_unwind_table(context: &Context, _: &Path) -> Result<()> {
    let bytes = files::read(&context.chain.compiler(2))?;
    let file = object::File::parse(&*bytes)?;
    let section = |name| file.section_by_name(name).with_context(|| format!("there is no {name}"));
    let (frames, index) = (section(".eh_frame")?, section(".eh_frame_hdr")?);
    let bases = gimli::BaseAddresses::default()
        .set_eh_frame(frames.address())
        .set_eh_frame_hdr(index.address());
    let frames = gimli::EhFrame::new(frames.data()?, LittleEndian);
    let index = gimli::EhFrameHdr::new(index.data()?, LittleEndian).parse(&bases, 8)?;
    let table = index.table().context("the index is empty")?;
    let mut scratch = gimli::UnwindContext::new();
    let mut checked = 0;
    for function in file.symbols().filter(|symbol| symbol.kind() == SymbolKind::Text) {
        let (name, start) = (function.name()?, function.address());
        if !name.contains("selfhost") {
            continue;
        }
        let entry =
            table.fde_for_address(&frames, &bases, start, gimli::EhFrame::cie_from_offset)?;
        ensure!(
            (entry.initial_address(), entry.len()) == (start, function.size()),
            "{name} has the wrong range"
        );
        let mut rows = entry.rows(&frames, &bases, &mut scratch)?;
        while let Some(row) = rows.next_row()? {
            let is_sound = matches!(row.cfa(), gimli::CfaRule::RegisterAndOffset { offset, .. }
                if *offset >= 8 && (row.start_address() > start || *offset == 8));
            ensure!(is_sound, "{name} has {:?} at {:#x}", row.cfa(), row.start_address());
        }
        checked += 1;
    }
    ensure!(checked > 100, "only {checked} functions were found");
    Ok(())
}

fn check_unwind_codes(context: &Context, scratch: &Path) -> Result<()> {
    let sources = [chain::ENTRY, "tests/confinement/large_frames_overflow_as_code_4.xi"];
    for (source, level) in sources.into_iter().flat_map(|it| [(it, "-O0"), (it, "-O2")]) {
        let count = unwind_codes::check(&build(context, scratch, source, &[level])?)?;
        ensure!(count > 20, "only {count} functions have unwind codes");
    }
    Ok(())
}

fn check_cross_build(context: &Context, scratch: &Path) -> Result<()> {
    let cross_built = build(context, scratch, chain::ENTRY, &chain::RELEASE_FLAGS)?;
    ensure!(cross_built == files::read(&context.chain.compiler(2))?, "it differs from stage 2");
    Ok(())
}
