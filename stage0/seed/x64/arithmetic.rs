//! Arithmetic, comparisons and conversions. The left operand and the result are in `rax`, and the
//! right operand in `rcx`.

use super::frame::{Writer, emit};
use crate::source::Position;
use crate::syntax::{Arithmetic, Comparison};
use crate::tree::Term;
use crate::types::Type;
use iced_x86::Code;
use iced_x86::Code::*;
use iced_x86::Register::{AL, CL, RAX, RCX, RDX, XMM0, XMM1};

/// The form of an instruction that suits a float type.
pub fn by_precision(ty: Type, single: Code, double: Code) -> Code {
    if ty.bits() == 32 { single } else { double }
}

fn opposite(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Equal => Comparison::NotEqual,
        Comparison::NotEqual => Comparison::Equal,
        Comparison::Less => Comparison::GreaterOrEqual,
        Comparison::LessOrEqual => Comparison::Greater,
        Comparison::Greater => Comparison::LessOrEqual,
        Comparison::GreaterOrEqual => Comparison::Less,
    }
}

impl Writer<'_, '_> {
    pub fn operands(&mut self, left: &Term, right: &Term) {
        let left = self.saved_word(left);
        self.word(right);
        emit!(self, Mov_r64_rm64, RCX, RAX);
        self.load(RAX, left, Type::INT);
    }

    pub fn offset(&mut self, pointer: &Term, count: &Term) {
        let stride = self.size(pointer.ty.element());
        self.operands(pointer, count);
        emit!(self, Imul_r64_rm64_imm32, RCX, RCX, stride);
        emit!(self, Add_r64_rm64, RAX, RCX);
    }

    pub fn operate(&mut self, operator: Arithmetic, ty: Type, at: Position) {
        if ty.is_float() {
            return self.operate_on_floats(operator, ty, at);
        }
        if operator.is_shift() {
            emit!(self, And_rm64_imm8, RCX, i32::from(ty.bits()) - 1);
        }
        match operator {
            Arithmetic::And => emit!(self, And_r64_rm64, RAX, RCX),
            Arithmetic::Or => emit!(self, Or_r64_rm64, RAX, RCX),
            Arithmetic::Xor => emit!(self, Xor_r64_rm64, RAX, RCX),
            Arithmetic::Add => emit!(self, Add_r64_rm64, RAX, RCX),
            Arithmetic::Subtract => emit!(self, Sub_r64_rm64, RAX, RCX),
            Arithmetic::Multiply => emit!(self, Imul_r64_rm64, RAX, RCX),
            Arithmetic::Divide | Arithmetic::Remainder => self.divide(operator, ty),
            Arithmetic::ShiftLeft => emit!(self, Shl_rm64_CL, RAX, CL),
            Arithmetic::ShiftRight if ty.is_signed() => emit!(self, Sar_rm64_CL, RAX, CL),
            Arithmetic::ShiftRight => emit!(self, Shr_rm64_CL, RAX, CL),
        }
        self.normalise(ty);
    }

    /// The checker has already guarded against zero.
    fn divide(&mut self, operator: Arithmetic, ty: Type) {
        if ty.is_signed() {
            // `MIN / -1` would trap, so both operands are negated first. `-MIN` wraps to `MIN`.
            let ordinary = self.label();
            emit!(self, Cmp_rm64_imm8, RCX, -1);
            self.jump_if(Jne_rel32_64, ordinary);
            emit!(self, Neg_rm64, RAX);
            emit!(self, Neg_rm64, RCX);
            self.place_label(ordinary);
            self.plain(Cqo);
            emit!(self, Idiv_rm64, RCX);
        } else {
            self.load_constant(RDX, 0);
            emit!(self, Div_rm64, RCX);
        }
        if operator == Arithmetic::Remainder {
            emit!(self, Mov_r64_rm64, RAX, RDX);
        }
    }

    fn float_operands(&mut self, are_swapped: bool) {
        emit!(self, Movq_xmm_rm64, if are_swapped { XMM1 } else { XMM0 }, RAX);
        emit!(self, Movq_xmm_rm64, if are_swapped { XMM0 } else { XMM1 }, RCX);
    }

    pub fn float_result(&mut self, ty: Type) {
        emit!(self, Movq_rm64_xmm, RAX, XMM0);
        self.normalise(ty);
    }

    fn operate_on_floats(&mut self, operator: Arithmetic, ty: Type, at: Position) {
        self.float_operands(false);
        let code = match operator {
            Arithmetic::Add => by_precision(ty, Addss_xmm_xmmm32, Addsd_xmm_xmmm64),
            Arithmetic::Subtract => by_precision(ty, Subss_xmm_xmmm32, Subsd_xmm_xmmm64),
            Arithmetic::Multiply => by_precision(ty, Mulss_xmm_xmmm32, Mulsd_xmm_xmmm64),
            Arithmetic::Divide => by_precision(ty, Divss_xmm_xmmm32, Divsd_xmm_xmmm64),
            _ => {
                let arguments = [RAX, RCX].map(|register| (self.save(register), ty));
                let name = if ty.bits() == 32 { "fmodf" } else { "fmod" };
                return self.call_c(name, &arguments, ty, at);
            }
        };
        emit!(self, code, XMM0, XMM1);
        self.float_result(ty);
    }

    /// Sets the flags, and gives the jump that is taken if the comparison's result is `wanted`.
    pub fn compare(
        &mut self,
        comparison: Comparison,
        left: &Term,
        right: &Term,
        wanted: bool,
    ) -> Code {
        self.operands(left, right);
        if left.ty.is_float() {
            self.compare_floats(comparison, left.ty);
            return if wanted { Jne_rel32_64 } else { Je_rel32_64 };
        }
        emit!(self, Cmp_r64_rm64, RAX, RCX);
        let (signed, unsigned) = match if wanted { comparison } else { opposite(comparison) } {
            Comparison::Equal => (Je_rel32_64, Je_rel32_64),
            Comparison::NotEqual => (Jne_rel32_64, Jne_rel32_64),
            Comparison::Less => (Jl_rel32_64, Jb_rel32_64),
            Comparison::LessOrEqual => (Jle_rel32_64, Jbe_rel32_64),
            Comparison::Greater => (Jg_rel32_64, Ja_rel32_64),
            Comparison::GreaterOrEqual => (Jge_rel32_64, Jae_rel32_64),
        };
        if left.ty.is_signed() { signed } else { unsigned }
    }

    /// Clears the zero flag if the comparison holds. Only `!=` holds for a NaN.
    fn compare_floats(&mut self, comparison: Comparison, ty: Type) {
        self.float_operands(matches!(comparison, Comparison::Greater | Comparison::GreaterOrEqual));
        let predicate = match comparison {
            Comparison::Equal => 0,
            Comparison::Less | Comparison::Greater => 1,
            Comparison::LessOrEqual | Comparison::GreaterOrEqual => 2,
            Comparison::NotEqual => 4,
        };
        let code = by_precision(ty, Cmpss_xmm_xmmm32_imm8, Cmpsd_xmm_xmmm64_imm8);
        emit!(self, code, XMM0, XMM1, predicate);
        emit!(self, Movq_rm64_xmm, RAX, XMM0);
        emit!(self, Test_rm8_r8, AL, AL);
    }

    pub fn convert(&mut self, from: Type, to: Type) {
        if from.is_float() {
            emit!(self, Movq_xmm_rm64, XMM0, RAX);
            if from.bits() == 32 {
                emit!(self, Cvtss2sd_xmm_xmmm32, XMM0, XMM0);
            }
        }
        match (from.is_float(), to.is_float()) {
            (false, false) => self.normalise(to),
            (false, true) => self.integer_to_float(from, to),
            (true, false) => self.double_to_integer(to),
            (true, true) => {
                if to.bits() == 32 {
                    emit!(self, Cvtsd2ss_xmm_xmmm64, XMM0, XMM0);
                }
                self.float_result(to);
            }
        }
    }

    fn integer_to_float(&mut self, from: Type, to: Type) {
        let (code, done) = (by_precision(to, Cvtsi2ss_xmm_rm64, Cvtsi2sd_xmm_rm64), self.label());
        emit!(self, code, XMM0, RAX);
        if from.bits() == 64 && !from.is_signed() {
            // With the top bit set: halves the value, keeping its last bit for rounding.
            emit!(self, Test_rm64_r64, RAX, RAX);
            self.jump_if(Jns_rel32_64, done);
            emit!(self, Mov_r64_rm64, RCX, RAX);
            emit!(self, Shr_rm64_imm8, RAX, 1);
            emit!(self, And_rm64_imm8, RCX, 1);
            emit!(self, Or_r64_rm64, RAX, RCX);
            emit!(self, code, XMM0, RAX);
            emit!(self, by_precision(to, Addss_xmm_xmmm32, Addsd_xmm_xmmm64), XMM0, XMM0);
        }
        self.place_label(done);
        self.float_result(to);
    }

    /// Truncates `xmm0`, and saturates.
    fn double_to_integer(&mut self, to: Type) {
        let done = self.label();
        let value_bits = to.bits() - u8::from(to.is_signed());
        let lowest = if to.is_signed() { -1i128 << value_bits } else { 0 };
        let beyond = 1i128 << value_bits;
        let limits = [
            (0, 0, Jp_rel32_64),
            (lowest, lowest, Jbe_rel32_64),
            (beyond, beyond - 1, Jae_rel32_64),
        ];
        for (limit, result, jump) in limits {
            self.compare_double_with(limit);
            self.load_constant(RAX, result as i64);
            self.jump_if(jump, done);
        }
        emit!(self, Cvttsd2si_r64_xmmm64, RAX, XMM0);
        if value_bits == 64 {
            self.compare_double_with(1 << 63);
            self.jump_if(Jb_rel32_64, done);
            emit!(self, Subsd_xmm_xmmm64, XMM0, XMM1);
            emit!(self, Cvttsd2si_r64_xmmm64, RAX, XMM0);
            emit!(self, Bts_rm64_imm8, RAX, 63);
        }
        self.place_label(done);
    }

    /// Leaves `limit` in `xmm1`.
    fn compare_double_with(&mut self, limit: i128) {
        self.load_constant(RCX, (limit as f64).to_bits() as i64);
        emit!(self, Movq_xmm_rm64, XMM1, RCX);
        emit!(self, Ucomisd_xmm_xmmm64, XMM0, XMM1);
    }
}
