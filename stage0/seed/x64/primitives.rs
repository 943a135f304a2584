//! The intrinsics that need instructions of their own.

use super::arithmetic::by_precision;
use super::assembler::Reference;
use super::frame::{Writer, emit};
use super::memory::{Memory, by_size, narrow};
use crate::tree::{Primitive, Term};
use crate::types::Type;
use iced_x86::Register::{CL, RAX, RBP, RCX, RDX, XMM0};
use iced_x86::{Code, Instruction};

impl Writer<'_, '_> {
    /// The operands go to `rax`, `rcx` and `rdx`.
    pub fn primitive(&mut self, primitive: Primitive, operands: &[Term], ty: Type) {
        let slots: Vec<_> = operands.iter().map(|operand| self.saved_word(operand)).collect();
        slots
            .into_iter()
            .zip([RAX, RCX, RDX])
            .for_each(|(slot, register)| self.load(register, slot, Type::INT));
        let size = self.size(ty);
        match primitive {
            Primitive::BitCast => {}
            Primitive::CountOnes | Primitive::LeadingZeros | Primitive::TrailingZeros => {
                self.count_bits(primitive, operands[0].ty.bits());
            }
            Primitive::RotateLeft => {
                let codes =
                    [Code::Rol_rm8_CL, Code::Rol_rm16_CL, Code::Rol_rm32_CL, Code::Rol_rm64_CL];
                emit!(self, by_size(size, codes), narrow(RAX, size), CL);
            }
            Primitive::SwapBytes => {
                emit!(self, Code::Bswap_r64, RAX);
                emit!(self, Code::Shr_rm64_imm8, RAX, 64 - 8 * size);
            }
            Primitive::MultiplyHigh => {
                emit!(self, if ty.is_signed() { Code::Imul_rm64 } else { Code::Mul_rm64 }, RCX);
                emit!(self, Code::Mov_r64_rm64, RAX, RDX);
            }
            Primitive::SquareRoot => {
                emit!(self, Code::Movq_xmm_rm64, XMM0, RAX);
                emit!(
                    self,
                    by_precision(ty, Code::Sqrtss_xmm_xmmm32, Code::Sqrtsd_xmm_xmmm64),
                    XMM0,
                    XMM0
                );
                emit!(self, Code::Movq_rm64_xmm, RAX, XMM0);
            }
            Primitive::AtomicAdd => {
                self.atomic([Code::Xadd_rm32_r32, Code::Xadd_rm64_r64], RAX, size)
            }
            Primitive::AtomicSwap => {
                self.atomic([Code::Xchg_rm32_r32, Code::Xchg_rm64_r64], RAX, size)
            }
            Primitive::AtomicCompareSwap => {
                self.atomic([Code::Cmpxchg_rm32_r32, Code::Cmpxchg_rm64_r64], RDX, size)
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
            return emit!(self, Code::Popcnt_r64_rm64, RAX, RAX);
        }
        let is_leading = count == Primitive::LeadingZeros;
        self.load_constant(RCX, if is_leading { -1 } else { bits.into() });
        emit!(self, if is_leading { Code::Bsr_r64_rm64 } else { Code::Bsf_r64_rm64 }, RAX, RAX);
        emit!(self, Code::Cmove_r64_rm64, RAX, RCX);
        if is_leading {
            emit!(self, Code::Neg_rm64, RAX);
            emit!(self, Code::Add_rm64_imm8, RAX, i32::from(bits) - 1);
        }
    }

    /// Moves the address to `rcx` and the next operand to `rax`, which receives the old value.
    fn atomic(&mut self, codes: [Code; 2], source: iced_x86::Register, size: i32) {
        emit!(self, Code::Xchg_rm64_r64, RCX, RAX);
        let instruction = Instruction::with2(
            codes[size as usize / 8],
            Memory::new(RCX, 0).operand(),
            narrow(source, size),
        );
        self.push(instruction.map(|mut instruction| {
            instruction.set_has_lock_prefix(true);
            instruction
        }));
    }
}
