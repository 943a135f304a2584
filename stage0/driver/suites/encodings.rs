//! The compiler's encoder and assembler, beside `iced-x86` and NASM.

use std::{fs, path::Path, process::Command};

use anyhow::{Context as _, Result, ensure};
use iced_x86::{Decoder, DecoderOptions, Instruction, Mnemonic, OpKind, Register};

use super::{Context, Suite};
use crate::{files, process, target::Target};

const PROGRAM: &str = "tests/x64/support/encodings.xi";

pub fn add(suite: &mut Suite) -> Result<()> {
    suite.test("encodings/forms".into(), 0, &[], check_forms);
    suite.test("encodings/nasm".into(), 0, &["nasm"], check_routines);
    Ok(())
}

fn build(context: &Context, folder: &Path) -> Result<Command> {
    let program = folder.join("encodings");
    let mut command = context.chain.for_target(Target::HOST).command(0);
    process::output(command.arg(PROGRAM).arg("-o").arg(&program))?;
    Ok(Command::new(program))
}

fn bytes_of(hexadecimal: &str) -> Result<Vec<u8>> {
    let starts = (0..hexadecimal.len()).step_by(2);
    starts.map(|start| Ok(u8::from_str_radix(&hexadecimal[start..start + 2], 16)?)).collect()
}

/// Every form, with every size and many operands, decodes to the text that was meant.
fn check_forms(context: &Context, folder: &Path) -> Result<()> {
    let listing = process::output(&mut build(context, folder)?)?;
    ensure!(listing.lines().count() > 30_000, "too few forms were listed");
    let mut mistakes = Vec::new();
    for line in listing.lines() {
        let [encoded, assembled, meant] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            anyhow::bail!("cannot read {line:?}");
        };
        for hexadecimal in [encoded, assembled] {
            let bytes = bytes_of(hexadecimal)?;
            let instruction = Decoder::new(64, &bytes, DecoderOptions::NONE).decode();
            let found = text_of(&instruction, |target| target.to_string());
            if instruction.len() != bytes.len() || !is_same(meant, &found) {
                mistakes.push(format!("{hexadecimal} is `{found}`, not `{meant}`"));
            }
        }
    }
    mistakes.dedup_by(|a, b| a.split(' ').nth(2) == b.split(' ').nth(2));
    ensure!(mistakes.is_empty(), "{}", mistakes.join("\n"));
    Ok(())
}

/// Allows for the spellings that mean one instruction.
fn is_same(meant: &str, found: &str) -> bool {
    let (name, operands) = meant.split_once(' ').unwrap_or((meant, ""));
    let reversed = operands.rsplit(", ").collect::<Vec<_>>().join(", ");
    found == meant
        || match name {
            "sal" => found == format!("shl {operands}"),
            "test" | "xchg" => found == format!("{name} {reversed}"),
            _ => meant.strip_suffix(", xmm0") == Some(found) && operands.matches(',').count() == 2,
        }
}

/// In the compiler's own notation. `name_target` names an address in the code.
fn text_of(instruction: &Instruction, name_target: impl Fn(u64) -> String) -> String {
    let prefix = if instruction.is_string_instruction() && instruction.has_rep_prefix() {
        "rep "
    } else {
        ""
    };
    let name = format!("{prefix}{:?}", instruction.mnemonic()).to_lowercase();
    if instruction.op_count() == 0 || instruction.is_string_instruction() {
        return name;
    }
    let operands = (0..instruction.op_count()).map(|index| match instruction.op_kind(index) {
        OpKind::Register => register_name(instruction.op_register(index)),
        OpKind::NearBranch64 => name_target(instruction.near_branch_target()),
        OpKind::Memory if instruction.is_ip_rel_memory_operand() => {
            name_target(instruction.ip_rel_memory_address())
        }
        OpKind::Memory => memory_text(instruction),
        OpKind::Immediate8 if instruction.op_count() == 2 && is_byte(instruction) => {
            (instruction.immediate8() as i8).to_string()
        }
        OpKind::Immediate16 => (instruction.immediate16() as i16).to_string(),
        OpKind::Immediate32 => (instruction.immediate32() as i32).to_string(),
        _ => (instruction.immediate(index) as i64).to_string(),
    });
    format!("{name} {}", operands.collect::<Vec<_>>().join(", "))
}

fn is_byte(instruction: &Instruction) -> bool {
    let register = instruction.op0_register();
    (Register::AL..=Register::R15L).contains(&register) || instruction.op0_kind() == OpKind::Memory
}

fn register_name(register: Register) -> String {
    let name = format!("{register:?}").to_lowercase();
    if name.starts_with('r') { name.replace('l', "b") } else { name }
}

fn memory_text(instruction: &Instruction) -> String {
    let mut terms = Vec::new();
    if instruction.memory_base() != Register::None {
        terms.push(register_name(instruction.memory_base()));
    }
    if instruction.memory_index() != Register::None {
        let index = register_name(instruction.memory_index());
        let scale = instruction.memory_index_scale();
        terms.push(if scale == 1 { index } else { format!("{index}*{scale}") });
    }
    let displacement = instruction.memory_displacement64() as i64;
    if displacement != 0 || terms.is_empty() {
        terms.push(displacement.to_string());
    }
    let segment = match instruction.segment_prefix() {
        Register::None => String::new(),
        segment => register_name(segment) + ":",
    };
    let size = match instruction.memory_size().size() {
        0 => "",
        1 => "byte ",
        2 => "word ",
        4 => "dword ",
        8 => "qword ",
        16 => "oword ",
        32 => "yword ",
        _ => "zword ",
    };
    format!("{size}[{segment}{}]", terms.join(" + ").replace("+ -", "- "))
}

/// Each file of `asm/` gives the instructions and the data that it gives with NASM.
fn check_routines(context: &Context, folder: &Path) -> Result<()> {
    let program = build(context, folder)?.get_program().to_owned();
    for path in files::with_extension(&context.chain.root.join("asm"), "asm")? {
        let flat = folder.join("flat");
        process::output(Command::new("nasm").args(["-f", "bin", "-o"]).arg(&flat).arg(&path))?;
        let ours = bytes_of(process::output(Command::new(&program).arg(&path))?.trim())?;
        let [theirs, ours] = [fs::read(flat)?, ours].map(|bytes| disassemble(&bytes));
        ensure!(theirs.lines().count() > 1, "{} has no routine", path.display());
        super::expect_same("the code", theirs.as_bytes(), ours.as_bytes())
            .with_context(|| path.display().to_string())?;
    }
    Ok(())
}

/// Leaves out padding, and names places by the number of their instruction or by their offset in
/// the data, which follows the code. So the lengths of the encodings do not matter.
fn disassemble(bytes: &[u8]) -> String {
    let mut data = bytes.len() as u64;
    let mut instructions = Vec::new();
    for instruction in Decoder::new(64, bytes, DecoderOptions::NONE) {
        if instruction.ip() >= data {
            break;
        }
        if instruction.is_ip_rel_memory_operand() {
            data = data.min(instruction.ip_rel_memory_address());
        }
        if instruction.mnemonic() != Mnemonic::Nop {
            instructions.push(instruction);
        }
    }
    let name_target = |target: u64| match target.checked_sub(data) {
        Some(offset) => format!("data {offset}"),
        None => instructions.partition_point(|other| other.ip() < target).to_string(),
    };
    let lines = instructions.iter().map(|instruction| text_of(instruction, name_target) + "\n");
    lines.collect::<String>() + &format!("{:?}", &bytes[data as usize..])
}
