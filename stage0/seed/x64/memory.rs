//! Finding places, and moving bytes between them and registers.

use super::Shared;
use super::assembler::Reference;
use super::frame::{Writer, emit};
use super::values::Goal;
use crate::tree::{Kind, Static, Term};
use crate::types::{Head, Type};
use iced_x86::Code::*;
use iced_x86::Register::{self, AL, AX, EAX, RAX, RBP, RCX, RDI, RDX, RSI, XMM0};
use iced_x86::{Code, Instruction, MemoryOperand};

/// Larger values are copied and cleared by a string instruction.
const UNROLLED_SIZE: i32 = 256;

#[derive(Clone, Copy, PartialEq)]
pub struct Memory {
    pub base: Register,
    offset: i32,
}

impl Memory {
    pub fn new(base: Register, offset: i32) -> Memory {
        Memory { base, offset }
    }

    pub fn plus(self, distance: i32) -> Memory {
        Memory::new(self.base, self.offset + distance)
    }

    pub fn operand(self) -> MemoryOperand {
        MemoryOperand::with_base_displ(self.base, self.offset.into())
    }
}

/// Memory that can be found again after any amount of other code.
#[derive(Clone, Copy, PartialEq)]
pub enum Destination {
    Stack(Memory),
    /// At an offset from the address that a slot holds.
    Behind(Memory, i32),
}

impl Destination {
    pub fn plus(self, distance: i32) -> Destination {
        match self {
            Destination::Stack(memory) => Destination::Stack(memory.plus(distance)),
            Destination::Behind(slot, offset) => Destination::Behind(slot, offset + distance),
        }
    }
}

/// The low `size` bytes of `rax`, `rcx` or `rdx`, or the low 4 or 8 of any register.
pub fn narrow(register: Register, size: i32) -> Register {
    let first = match size {
        1 => AL,
        2 => AX,
        4 => EAX,
        _ => RAX,
    };
    first + (register as u32 - RAX as u32)
}

/// The instruction that extends a word of `size` bytes to 64 bits, and the size that it writes.
fn extension(size: i32, is_signed: bool) -> (Code, i32) {
    match (size, is_signed) {
        (1, true) => (Movsx_r64_rm8, 8),
        (1, false) => (Movzx_r32_rm8, 4),
        (2, true) => (Movsx_r64_rm16, 8),
        (2, false) => (Movzx_r32_rm16, 4),
        (4, true) => (Movsxd_r64_rm32, 8),
        (4, false) => (Mov_r32_rm32, 4),
        _ => (Mov_r64_rm64, 8),
    }
}

pub fn by_size(size: i32, codes: [Code; 4]) -> Code {
    codes[size.ilog2() as usize]
}

impl Writer<'_, '_> {
    pub fn load(&mut self, register: Register, from: Memory, ty: Type) {
        let (code, size) = extension(self.size(ty), ty.is_signed());
        emit!(self, code, narrow(register, size), from.operand());
    }

    pub fn store(&mut self, to: Memory, register: Register, size: i32) {
        let code = by_size(size, [Mov_rm8_r8, Mov_rm16_r16, Mov_rm32_r32, Mov_rm64_r64]);
        emit!(self, code, to.operand(), narrow(register, size));
    }

    pub fn load_constant(&mut self, register: Register, value: i64) {
        match (u32::try_from(value), i32::try_from(value)) {
            (Ok(value), _) => emit!(self, Mov_r32_imm32, narrow(register, 4), value),
            (_, Ok(value)) => emit!(self, Mov_rm64_imm32, register, value),
            _ => emit!(self, Mov_r64_imm64, register, value),
        }
    }

    /// Wraps `rax` at the width of `ty`.
    pub fn normalise(&mut self, ty: Type) {
        let size = self.size(ty);
        if size < 8 {
            let (code, written) = extension(size, ty.is_signed());
            emit!(self, code, narrow(RAX, written), narrow(RAX, size));
        }
    }

    /// Keeps a register in a new slot.
    pub fn save(&mut self, register: Register) -> Memory {
        let slot = self.allocate(Type::INT);
        self.store(slot, register, 8);
        slot
    }

    pub fn load_address(&mut self, register: Register, memory: Memory) {
        if memory != Memory::new(register, 0) {
            emit!(self, Lea_r64_m, register, memory.operand());
        }
    }

    /// May use `rcx`.
    pub fn reach(&mut self, destination: Destination) -> Memory {
        match destination {
            Destination::Stack(memory) => memory,
            Destination::Behind(slot, offset) => {
                self.load(RCX, slot, Type::INT);
                Memory::new(RCX, offset)
            }
        }
    }

    /// The pieces that cover `size` bytes, as offsets and sizes.
    fn pieces(size: i32, widest: i32) -> impl Iterator<Item = (i32, i32)> {
        let mut done = 0;
        std::iter::from_fn(move || {
            let piece = widest.min(1 << (size - done).checked_ilog2()?);
            done += piece;
            Some((done - piece, piece))
        })
    }

    pub fn copy(&mut self, to: Memory, from: Memory, size: i32) {
        if size > UNROLLED_SIZE {
            self.load_address(RSI, from);
            self.load_address(RDI, to);
            self.load_constant(RCX, size.into());
            return self.push(Instruction::with_rep_movsb(64));
        }
        for (offset, piece) in Self::pieces(size, if size > 32 { 16 } else { 8 }) {
            if piece == 16 {
                emit!(self, Movups_xmm_xmmm128, XMM0, from.plus(offset).operand());
                emit!(self, Movups_xmmm128_xmm, to.plus(offset).operand(), XMM0);
            } else {
                self.load(RDX, from.plus(offset), Type::integer(piece as u8 * 8, false));
                self.store(to.plus(offset), RDX, piece);
            }
        }
    }

    pub fn clear(&mut self, to: Memory, size: i32) {
        if size > UNROLLED_SIZE {
            self.load_address(RDI, to);
            self.load_constant(RAX, 0);
            self.load_constant(RCX, size.into());
            return self.push(Instruction::with_rep_stosb(64));
        }
        self.load_constant(RDX, 0);
        Self::pieces(size, 8).for_each(|(offset, piece)| self.store(to.plus(offset), RDX, piece));
    }

    pub fn field_offset(&mut self, ty: Type, variant: usize, index: usize) -> i32 {
        match ty.head() {
            Head::Array { .. } => self.size(ty.element()).saturating_mul(index as i32),
            _ => self.layout(ty).offsets[variant][index],
        }
    }

    /// A new slot that holds the value of `term`.
    pub fn temporary(&mut self, term: &Term) -> Memory {
        let slot = self.allocate(term.ty);
        self.evaluate(term, Goal::Memory(Destination::Stack(slot)));
        slot
    }

    /// Where `term` is: in the frame, or at an offset from `rax`. A value that is no place is put in
    /// a temporary.
    pub fn locate(&mut self, term: &Term) -> Memory {
        match &term.kind {
            Kind::Local(local) => {
                let slot = self.slots[*local].expect("a variable is declared before it is used");
                if !self.locals[*local].is_alias {
                    return slot;
                }
                self.load(RAX, slot, Type::INT);
            }
            Kind::Field { base, variant, index } => {
                let offset = self.field_offset(base.ty, *variant, *index);
                return self.locate(base).plus(offset);
            }
            Kind::Overlay(base) => return self.locate(base),
            Kind::Copy(place, callee) if self.callees[*callee].is_none() => {
                return self.locate(place);
            }
            Kind::Deref(pointer) => self.word(pointer),
            Kind::Text(text) => {
                let data = self.generator.shared(Shared::Text(text), |image| image.add_text(text));
                self.address_of(RAX, data);
            }
            Kind::Static(Static::External(name)) => {
                let cell = self.generator.cell(Reference::External(name));
                self.address_of(RAX, cell);
                self.load(RAX, Memory::new(RAX, 0), Type::INT);
            }
            Kind::Static(key) => {
                let size = self.size(term.ty) as usize;
                let data = self.generator.shared(Shared::Static(*key), |it| it.add_zeroed(size));
                self.address_of(RAX, data);
            }
            _ => return self.temporary(term),
        }
        Memory::new(RAX, 0)
    }

    /// Finds a place, in a form that outlasts other code.
    pub fn destination(&mut self, place: &Term) -> Destination {
        let memory = self.locate(place);
        if memory.base == RBP {
            Destination::Stack(memory)
        } else {
            Destination::Behind(self.save(RAX), memory.offset)
        }
    }
}
