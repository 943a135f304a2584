//! The intrinsics that need instructions of their own.

use super::arithmetic::by_precision;
use super::assembler::Reference;
use super::frame::{Writer, emit};
use super::memory::{Memory, by_size, narrow};
use crate::tree::{Primitive, Term};
use crate::types::Type;
use iced_x86::Code::*;
use iced_x86::Register::{CL, RAX, RBP, RCX, RDX, XMM0};
use iced_x86::{Code, Instruction};

impl Writer<'_, '_> {
    /// The operands go to `rax`, `rcx` and `rdx`.
    pub fn primitive(&mut self, primitive: Primitive, operands: &[Term], ty: Type) {
        let slots: Vec<_> = operands.iter().map(|operand| self.saved_word(operand)).collect();
        for (slot, register) in slots.into_iter().zip([RAX, RCX, RDX]) {
            self.load(register, slot, Type::INT);
        }
        let size = self.size(ty);
        match primitive {
            Primitive::BitCast => {}
            Primitive::CountOnes | Primitive::LeadingZeros | Primitive::TrailingZeros => {
                self.count_bits(primitive, operands[0].ty.bits());
            }
            Primitive::RotateLeft => {
                let codes = [Rol_rm8_CL, Rol_rm16_CL, Rol_rm32_CL, Rol_rm64_CL];
                emit!(self, by_size(size, codes), narrow(RAX, size), CL);
            }
            Primitive::SwapBytes => {
                emit!(self, Bswap_r64, RAX);
                emit!(self, Shr_rm64_imm8, RAX, 64 - 8 * size);
            }
            Primitive::MultiplyHigh => {
                emit!(self, if ty.is_signed() { Imul_rm64 } else { Mul_rm64 }, RCX);
                emit!(self, Mov_r64_rm64, RAX, RDX);
            }
            Primitive::SquareRoot => {
                emit!(self, Movq_xmm_rm64, XMM0, RAX);
                emit!(self, by_precision(ty, Sqrtss_xmm_xmmm32, Sqrtsd_xmm_xmmm64), XMM0, XMM0);
                emit!(self, Movq_rm64_xmm, RAX, XMM0);
            }
            Primitive::AtomicAdd => self.atomic([Xadd_rm32_r32, Xadd_rm64_r64], RAX, size),
            Primitive::AtomicSwap => self.atomic([Xchg_rm32_r32, Xchg_rm64_r64], RAX, size),
            Primitive::AtomicCompareSwap => {
                self.atomic([Cmpxchg_rm32_r32, Cmpxchg_rm64_r64], RDX, size)
            }
            Primitive::ReturnSlot => self.load_address(RAX, Memory::new(RBP, 8)),
            Primitive::CallSites => {
                self.address_of(RAX, Reference::Code(self.generator.call_sites))
            }
        }
        self.normalise(ty);
    }

    fn count_bits(&mut self, count: Primitive, bits: u8) {
        self.normalise(Type::integer(bits, false));
        if count == Primitive::CountOnes {
            return emit!(self, Popcnt_r64_rm64, RAX, RAX);
        }
        let is_leading = count == Primitive::LeadingZeros;
        self.load_constant(RCX, if is_leading { -1 } else { bits.into() });
        emit!(self, if is_leading { Bsr_r64_rm64 } else { Bsf_r64_rm64 }, RAX, RAX);
        emit!(self, Cmove_r64_rm64, RAX, RCX);
        if is_leading {
            emit!(self, Neg_rm64, RAX);
            emit!(self, Add_rm64_imm8, RAX, i32::from(bits) - 1);
        }
    }

    /// Moves the address to `rcx` and the next operand to `rax`, which receives the old value.
    fn atomic(&mut self, codes: [Code; 2], source: iced_x86::Register, size: i32) {
        emit!(self, Xchg_rm64_r64, RCX, RAX);
        let (code, place) = (codes[size as usize / 8], Memory::new(RCX, 0).operand());
        let instruction = Instruction::with2(code, place, narrow(source, size));
        self.push(instruction.map(|mut instruction| {
            instruction.set_has_lock_prefix(true);
            instruction
        }));
    }
}
