//! Holds the unwind codes of a Windows image against its instructions.
//!
//! Windows undoes a prologue by its codes, and knows an epilogue only by its exact form. Nothing
//! else in a function may move the stack pointer.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Context as _, Result, ensure};
use iced_x86::{Decoder, FlowControl, Instruction, Mnemonic, Register};
use object::{Object, ObjectSection, ObjectSymbol, SymbolKind};

const PUSH_NONVOL: u8 = 0;
const ALLOC_LARGE: u8 = 1;
const ALLOC_SMALL: u8 = 2;
const SAVE_XMM128: u8 = 8;

#[derive(Clone, Copy, PartialEq, Debug)]
enum Step {
    Push(usize),
    Allocate(u64),
    SaveVector(usize, u64),
}

/// Each step, with the offset of the instruction after it.
type Prologue = Vec<(u64, Step)>;

struct Image<'a>(object::File<'a>);

/// Gives how many functions have unwind codes.
pub fn check(bytes: &[u8]) -> Result<usize> {
    let image = Image(object::File::parse(bytes)?);
    let base = image.0.relative_address_base();
    let table = image.0.section_by_name(".pdata").context("there is no .pdata")?.data()?;
    let (mut prologues, mut previous_end) = (BTreeMap::new(), 0);
    for entry in table.chunks(12) {
        let [start, end, codes] = [0, 4, 8].map(|at| base + number(&entry[at..at + 4]));
        ensure!(previous_end <= start && start < end, "{start:#x} is out of order");
        ensure!(codes % 4 == 0, "the codes of {start:#x} are not aligned");
        previous_end = end;
        prologues.insert(start, read_codes(image.bytes_at(codes)?)?);
    }
    for function in image.0.symbols().filter(|symbol| symbol.kind() == SymbolKind::Text) {
        let (name, start) = (function.name()?, function.address());
        // The routines of `asm/` have no codes.
        if !name.starts_with("xiom_asm_") {
            let prologue = prologues.get(&start).map_or(&[][..], Vec::as_slice);
            image.check_function(start, prologue).with_context(|| name.to_owned())?;
        }
    }
    Ok(prologues.len())
}

fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |high, byte| high << 8 | u64::from(*byte))
}

fn read_codes(info: &[u8]) -> Result<Prologue> {
    ensure!(info[0] & 7 == 1 && info[3] == 0, "the header is {:x?}", &info[..4]);
    let (mut steps, mut codes) = (Vec::new(), &info[4..4 + 2 * usize::from(info[2])]);
    while let [offset, code, rest @ ..] = codes {
        let detail = code >> 4;
        let (step, extra) = match (code & 15, detail) {
            (PUSH_NONVOL, _) => (Step::Push(detail.into()), 0),
            (ALLOC_SMALL, _) => (Step::Allocate(u64::from(detail) * 8 + 8), 0),
            (ALLOC_LARGE, 0) => (Step::Allocate(number(&rest[..2]) * 8), 2),
            (ALLOC_LARGE, _) => (Step::Allocate(number(&rest[..4])), 4),
            (SAVE_XMM128, _) => (Step::SaveVector(detail.into(), number(&rest[..2]) * 16), 2),
            _ => (Step::SaveVector(detail.into(), number(&rest[..4])), 4),
        };
        steps.insert(0, (u64::from(*offset), step));
        codes = &rest[extra..];
    }
    ensure!(steps.last().is_some_and(|last| last.0 == u64::from(info[1])), "its size is wrong");
    Ok(steps)
}

/// The step that an instruction makes in a prologue, or undoes in an epilogue.
fn step_of(instruction: &Instruction) -> Option<Step> {
    let (first, second) = (instruction.op0_register(), instruction.op1_register());
    match instruction.mnemonic() {
        Mnemonic::Push | Mnemonic::Pop => Some(Step::Push(first.number())),
        Mnemonic::Sub | Mnemonic::Add if first == Register::RSP => {
            Some(Step::Allocate(instruction.immediate(1)))
        }
        Mnemonic::Movups if second.is_xmm() && instruction.memory_base() == Register::RSP => {
            Some(Step::SaveVector(second.number(), instruction.memory_displacement64()))
        }
        _ => None,
    }
}

impl<'a> Image<'a> {
    fn bytes_at(&self, address: u64) -> Result<&'a [u8]> {
        let mut sections = self.0.sections();
        let section =
            sections.find(|it| (it.address()..it.address() + it.size()).contains(&address));
        let section = section.with_context(|| format!("{address:#x} is in no section"))?;
        Ok(&section.data()?[(address - section.address()) as usize..])
    }

    fn code_at(&self, address: u64) -> Result<impl Iterator<Item = Instruction>> {
        Ok(Decoder::with_ip(64, self.bytes_at(address)?, address, 0).into_iter())
    }

    fn check_function(&self, start: u64, prologue: &[(u64, Step)]) -> Result<()> {
        let body = start + prologue.last().map_or(0, |last| last.0);
        let actual = self.code_at(start)?.take_while(|instruction| instruction.ip() < body);
        let actual: Prologue =
            actual.filter_map(|it| Some((it.next_ip() - start, step_of(&it)?))).collect();
        ensure!(actual == prologue, "its prologue is {actual:?}, and its codes say {prologue:?}");

        let moves_stack = |step: &Step| !matches!(step, Step::SaveVector(..));
        let epilogue: Vec<_> = prologue.iter().rev().map(|it| it.1).filter(moves_stack).collect();
        let size_of = |step: &Step| if let Step::Allocate(size) = step { *size } else { 8 };
        let is_aligned = epilogue.iter().map(size_of).sum::<u64>() % 16 == 8;
        // Follows every branch, but for those through a table.
        let (mut waiting, mut seen) = (vec![body], HashSet::new());
        while let Some(address) = waiting.pop() {
            for instruction in self.code_at(address)?.take_while(|it| seen.insert(it.ip())) {
                let (at, flow) = (instruction.ip(), instruction.flow_control());
                if step_of(&instruction).filter(moves_stack).is_some()
                    || flow == FlowControl::Return
                {
                    ensure!(self.is_epilogue(at, &epilogue)?, "{at:#x} is not its epilogue");
                    break;
                }
                let is_call = matches!(flow, FlowControl::Call | FlowControl::IndirectCall);
                ensure!(is_aligned || !is_call, "the stack is not aligned at {at:#x}");
                if instruction.is_jcc_short_or_near() || instruction.is_jmp_short_or_near() {
                    waiting.push(instruction.near_branch_target());
                }
                if !is_call && !matches!(flow, FlowControl::Next | FlowControl::ConditionalBranch) {
                    break;
                }
            }
        }
        Ok(())
    }

    fn is_epilogue(&self, address: u64, steps: &[Step]) -> Result<bool> {
        let mut code = self.code_at(address)?;
        let undoes =
            steps.iter().all(|step| code.next().and_then(|it| step_of(&it)) == Some(*step));
        Ok(undoes && code.next().is_some_and(|it| it.mnemonic() == Mnemonic::Ret))
    }
}
