//! The tables with which Windows walks the stack.

use super::relocation;
use crate::x64::assembler::Image;
use anyhow::Result;
use object::write::{Object, SectionId};
use object::{RelocationKind, SectionKind};

/// Every function starts with `push rbp; mov rbp, rsp`, so one `UNWIND_INFO` serves them all.
const UNWIND_INFO: [u8; 8] = [
    1,    // Version 1, and no handler.
    4,    // The prologue's size.
    2,    // The number of codes.
    5,    // The frame register is `rbp`, with no offset.
    4,    // After four bytes:
    0x03, // `UWOP_SET_FPREG`.
    1,    // After one byte:
    0x50, // `UWOP_PUSH_NONVOL` of `rbp`.
];

pub fn add_unwind_tables(object: &mut Object, code: SectionId, image: &Image) -> Result<()> {
    let [info, table] = [".xdata", ".pdata"]
        .map(|name| object.add_section(Vec::new(), name.into(), SectionKind::ReadOnlyData));
    object.append_section_data(info, &UNWIND_INFO, 4);
    for function in &image.functions {
        for (section, address) in [(code, function.start), (code, function.end), (info, 0)] {
            let offset = object.append_section_data(table, &[0; 4], 4) as usize;
            let symbol = object.section_symbol(section);
            object.add_relocation(
                table,
                relocation(offset, symbol, address as i64, RelocationKind::ImageOffset, 32),
            )?;
        }
    }
    Ok(())
}
