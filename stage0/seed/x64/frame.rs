//! One function's frame and instructions.

use super::Generator;
use super::assembler::{Item, Label, Reference, branch};
use super::memory::{Destination, Memory};
use super::values::Goal;
use crate::layout::{Layout, SIZE_LIMIT, round_up};
use crate::source::Position;
use crate::tree::{InstanceId, Local, LoopId, Routine};
use crate::types::Type;
use iced_x86::Code::*;
use iced_x86::Register::{R10, R11, RAX, RBP, RIP, RSP};
use iced_x86::{Code, IcedError, Instruction, MemoryOperand, Register};
use std::collections::HashMap;

const PAGE_SIZE: usize = 4096;
/// From `rbp` to the arguments: past the saved `rbp` and the return address.
pub const ARGUMENTS_OFFSET: i32 = 16;

/// Adds an instruction with one, two or three operands.
macro_rules! emit {
    ($writer:expr, $code:expr, $a:expr) => {
        $writer.push(iced_x86::Instruction::with1($code, $a))
    };
    ($writer:expr, $code:expr, $a:expr, $b:expr) => {
        $writer.push(iced_x86::Instruction::with2($code, $a, $b))
    };
    ($writer:expr, $code:expr, $a:expr, $b:expr, $c:expr) => {
        $writer.push(iced_x86::Instruction::with3($code, $a, $b, $c))
    };
}
pub(super) use emit;

#[derive(Clone, Copy)]
pub struct LoopLabels {
    pub step: Label,
    pub end: Label,
}

pub struct Writer<'a, 'p> {
    pub generator: &'a mut Generator<'p>,
    pub locals: &'a [Local],
    pub callees: &'a [Option<InstanceId>],
    pub closures: &'a [Label],
    pub items: Vec<Item>,
    pub slots: Vec<Option<Memory>>,
    pub loops: HashMap<LoopId, LoopLabels>,
    pub result: Goal,
    /// The bytes of the frame that are in use now, and the most that ever were.
    depth: i32,
    deepest: i32,
    /// The most stack that any call's arguments need.
    pub outgoing: i32,
    at: Position,
}

impl<'a, 'p> Writer<'a, 'p> {
    pub fn new(
        generator: &'a mut Generator<'p>,
        locals: &'a [Local],
        callees: &'a [Option<InstanceId>],
        closures: &'a [Label],
        at: Position,
    ) -> Self {
        let (items, slots, loops) = (Vec::new(), vec![None; locals.len()], HashMap::new());
        let (result, depth, deepest, outgoing) = (Goal::Word, 0, 0, 0);
        Writer {
            generator,
            locals,
            callees,
            closures,
            items,
            slots,
            loops,
            result,
            depth,
            deepest,
            outgoing,
            at,
        }
    }

    pub fn routine(mut self, routine: &Routine, name: String, label: Label) {
        let types: Vec<_> = routine.parameters.iter().map(|&local| self.locals[local].ty).collect();
        for (&local, offset) in routine.parameters.iter().zip(self.argument_offsets(&types)) {
            self.slots[local] = Some(Memory::new(RBP, ARGUMENTS_OFFSET + offset));
        }
        if let Some(environment) = routine.environment {
            self.slots[environment] = Some(self.save(R10));
        }
        if self.is_in_memory(routine.result) {
            self.result = Goal::Memory(Destination::Behind(self.save(R11), 0));
        }
        self.evaluate(&routine.code, self.result);
        self.leave();
        self.finish(name, label);
    }

    /// Puts the prologue before the code, now that the frame's size is known.
    pub fn finish(mut self, name: String, label: Label) {
        let size = round_up(self.deepest + self.outgoing, 16);
        let code =
            std::mem::replace(&mut self.items, vec![Item::Label(label), Item::Line(self.at)]);
        emit!(self, Push_r64, RBP);
        emit!(self, Mov_rm64_r64, RBP, RSP);
        emit!(self, Sub_rm64_imm32, RSP, size);
        // Touches each page in turn, so that no frame steps over the stack's guard.
        for depth in (0..size).step_by(PAGE_SIZE).skip(1) {
            emit!(self, Test_rm64_r64, Memory::new(RBP, -depth).operand(), RAX);
        }
        self.generator.image.add_function(name, size + 8, self.items.into_iter().chain(code));
    }

    /// Win64 knows an epilogue by this exact form.
    pub fn leave(&mut self) {
        emit!(self, Lea_r64_m, RSP, MemoryOperand::with_base(RBP));
        emit!(self, Pop_r64, RBP);
        self.plain(Retnq);
    }

    pub fn layout(&mut self, ty: Type) -> &'static Layout {
        self.generator.layouts.of(self.generator.program, ty, self.at)
    }

    pub fn size(&mut self, ty: Type) -> i32 {
        if ty.is_unit() { 0 } else { self.layout(ty).size }
    }

    pub fn is_word(&mut self, ty: Type) -> bool {
        matches!(self.size(ty), 1 | 2 | 4 | 8)
    }

    pub fn is_in_memory(&mut self, ty: Type) -> bool {
        self.size(ty) > 0 && !self.is_word(ty)
    }

    /// Where each argument is on the stack, and then where they end.
    pub fn argument_offsets(&mut self, types: &[Type]) -> Vec<i32> {
        let mut offsets = vec![0];
        for &ty in types {
            offsets.push(SIZE_LIMIT.min(offsets[offsets.len() - 1] + round_up(self.size(ty), 8)));
        }
        offsets
    }

    pub fn allocate(&mut self, ty: Type) -> Memory {
        self.depth += round_up(self.size(ty), 8);
        if self.depth > SIZE_LIMIT {
            let errors = &mut self.generator.program.errors;
            errors.report(self.at.error("this function's frame is too large"));
            self.depth = 0;
        }
        self.deepest = self.deepest.max(self.depth);
        Memory::new(RBP, -self.depth)
    }

    /// Runs `write`, and frees the slots that it took unless a value of `ty` may point into them.
    pub fn scoped(&mut self, ty: Type, write: impl FnOnce(&mut Self)) {
        let depth = self.depth;
        write(self);
        if self.depth > depth && !self.generator.program.is_view(ty) {
            self.depth = depth;
        }
    }

    pub fn push(&mut self, instruction: Result<Instruction, IcedError>) {
        self.items.push(Item::Instruction(instruction.expect("the operands fit the instruction")));
    }

    pub fn plain(&mut self, code: Code) {
        self.push(Ok(Instruction::with(code)));
    }

    pub fn address_of(&mut self, register: Register, reference: Reference) {
        let instruction = Instruction::with2(Lea_r64_m, register, MemoryOperand::with_base(RIP));
        self.items.push(Item::Relative(instruction.expect("the operands fit `lea`"), reference));
    }

    pub fn label(&mut self) -> Label {
        self.generator.image.label()
    }

    pub fn place_label(&mut self, label: Label) {
        self.items.push(Item::Label(label));
    }

    pub fn jump(&mut self, label: Label) {
        self.jump_if(Jmp_rel32_64, label);
    }

    pub fn jump_if(&mut self, code: Code, label: Label) {
        self.items.push(branch(code, label));
    }
}
