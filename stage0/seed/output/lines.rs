//! The DWARF line table, which lets a debugger show where stage 1 is.

use super::relocation;
use crate::x64::assembler::Image;
use anyhow::Result;
use gimli::write::{Address, AttributeValue, DwarfUnit, EndianVec, LineProgram, LineString};
use gimli::write::{RelocateWriter, Relocation, RelocationTarget, Sections};
use gimli::{Encoding, Format, LittleEndian};
use object::write::{Object, SectionId};
use object::{BinaryFormat, RelocationKind, SectionKind};
use std::collections::HashMap;
use std::path::Path;

const ENCODING: Encoding = Encoding { format: Format::Dwarf32, version: 4, address_size: 8 };
/// The only symbol that the table refers to is the start of the code.
const CODE_START: Address = Address::Symbol { symbol: 0, addend: 0 };

#[derive(Clone)]
struct Section {
    bytes: EndianVec<LittleEndian>,
    relocations: Vec<Relocation>,
}

impl RelocateWriter for Section {
    type Writer = EndianVec<LittleEndian>;

    fn writer(&self) -> &Self::Writer {
        &self.bytes
    }

    fn writer_mut(&mut self) -> &mut Self::Writer {
        &mut self.bytes
    }

    fn relocate(&mut self, relocation: Relocation) {
        self.relocations.push(relocation);
    }
}

fn describe(image: &Image, root: &Path) -> DwarfUnit {
    let text = |text: &str| LineString::String(text.into());
    let root = root.display().to_string();
    let mut program =
        LineProgram::new(ENCODING, Default::default(), text(&root), None, text("program"), None);
    let mut files = HashMap::new();
    let mut previous = None;
    program.begin_sequence(Some(CODE_START));
    for &(offset, at) in &image.lines {
        if previous.replace((at.file, at.line())) == Some((at.file, at.line())) {
            continue;
        }
        let add_file = || program.add_file(text(&at.file.name), program.default_directory(), None);
        let file = *files.entry(at.file).or_insert_with(add_file);
        let row = program.row();
        (row.address_offset, row.file, row.line) = (offset as u64, file, at.line() as u64);
        program.generate_row();
    }
    program.end_sequence(image.code.len() as u64);
    let mut dwarf = DwarfUnit::new(ENCODING);
    dwarf.unit.line_program = program;
    let unit = dwarf.unit.get_mut(dwarf.unit.root());
    unit.set(gimli::DW_AT_name, AttributeValue::String("program".into()));
    unit.set(gimli::DW_AT_comp_dir, AttributeValue::String(root.into()));
    unit.set(gimli::DW_AT_low_pc, AttributeValue::Address(CODE_START));
    unit.set(gimli::DW_AT_high_pc, AttributeValue::Udata(image.code.len() as u64));
    dwarf
}

pub fn add_line_table(
    object: &mut Object,
    code: SectionId,
    image: &Image,
    root: &Path,
) -> Result<()> {
    let mut sections =
        Sections::new(Section { bytes: EndianVec::new(LittleEndian), relocations: Vec::new() });
    describe(image, root).write(&mut sections)?;
    let mut added = HashMap::new();
    sections.for_each(|id, section| {
        if !section.bytes.slice().is_empty() {
            let target = object.add_section(Vec::new(), id.name().into(), SectionKind::Debug);
            object.append_section_data(target, section.bytes.slice(), 1);
            added.insert(id, target);
        }
        anyhow::Ok(())
    })?;
    let is_coff = object.format() == BinaryFormat::Coff;
    sections.for_each(|id, section| {
        for &Relocation { offset, size, target, addend, .. } in &section.relocations {
            let (target, kind) = match target {
                RelocationTarget::Symbol(_) => (code, RelocationKind::Absolute),
                RelocationTarget::Section(other) if is_coff => {
                    (added[&other], RelocationKind::SectionOffset)
                }
                RelocationTarget::Section(other) => (added[&other], RelocationKind::Absolute),
            };
            let symbol = object.section_symbol(target);
            object
                .add_relocation(added[&id], relocation(offset, symbol, addend, kind, size * 8))?;
        }
        Ok(())
    })
}
