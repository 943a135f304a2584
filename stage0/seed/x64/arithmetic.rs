//! Arithmetic, comparisons and conversions. The left operand and the result are in `rax`.

use super::frame::{Writer, emit};
use super::values::{is_leaf, keeps_bits};
use crate::source::Position;
use crate::syntax::{Arithmetic, Comparison};
use crate::tree::Term;
use crate::types::Type;
use iced_x86::Register::{AL, CL, RAX, RCX, RDX, XMM0, XMM1};
use iced_x86::{Code, MemoryOperand};

/// A right operand.
#[derive(Clone, Copy)]
pub enum Operand {
    Immediate(i32),
    /// It is in `rcx`.
    Register,
}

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
    pub fn immediate(&mut self, term: &Term) -> Option<Operand> {
        self.constant(term)?.try_into().ok().map(Operand::Immediate)
    }

    pub fn operands(&mut self, left: &Term, right: &Term) -> Operand {
        self.word(left);
        if let Some(immediate) = self.immediate(right) {
            return immediate;
        }
        if is_leaf(right) {
            self.word_in(RCX, right);
        } else {
            let left = self.save(RAX);
            self.word(right);
            emit!(self, Code::Mov_r64_rm64, RCX, RAX);
            self.load(RAX, left, Type::INT);
        }
        Operand::Register
    }

    pub fn in_register(&mut self, right: Operand) {
        if let Operand::Immediate(value) = right {
            self.load_constant(RCX, value.into());
        }
    }

    fn apply(&mut self, with_register: Code, with_immediate: Code, right: Operand) {
        match right {
            Operand::Immediate(value) => emit!(self, with_immediate, RAX, value),
            Operand::Register => emit!(self, with_register, RAX, RCX),
        }
    }

    pub fn offset(&mut self, pointer: &Term, count: &Term) {
        let stride = self.size(pointer.ty.element());
        let count = self.operands(pointer, count);
        self.in_register(count);
        let scale = if matches!(stride, 1 | 2 | 4 | 8) { stride } else { 1 };
        if scale != stride {
            emit!(self, Code::Imul_r64_rm64_imm32, RCX, RCX, stride);
        }
        emit!(
            self,
            Code::Lea_r64_m,
            RAX,
            MemoryOperand::with_base_index_scale(RAX, RCX, scale as u32)
        );
    }

    pub fn operate(&mut self, operator: Arithmetic, ty: Type, right: Operand, at: Position) {
        if ty.is_float() {
            return self.operate_on_floats(operator, ty, right, at);
        }
        match operator {
            Arithmetic::And => return self.apply(Code::And_r64_rm64, Code::And_rm64_imm32, right),
            Arithmetic::Or => return self.apply(Code::Or_r64_rm64, Code::Or_rm64_imm32, right),
            Arithmetic::Xor => return self.apply(Code::Xor_r64_rm64, Code::Xor_rm64_imm32, right),
            Arithmetic::Add => self.apply(Code::Add_r64_rm64, Code::Add_rm64_imm32, right),
            Arithmetic::Subtract => self.apply(Code::Sub_r64_rm64, Code::Sub_rm64_imm32, right),
            Arithmetic::Multiply => {
                self.in_register(right);
                emit!(self, Code::Imul_r64_rm64, RAX, RCX);
            }
            Arithmetic::Divide | Arithmetic::Remainder => self.divide(operator, ty, right),
            Arithmetic::ShiftLeft => self.shift(Code::Shl_rm64_CL, Code::Shl_rm64_imm8, ty, right),
            Arithmetic::ShiftRight if ty.is_signed() => {
                self.shift(Code::Sar_rm64_CL, Code::Sar_rm64_imm8, ty, right)
            }
            Arithmetic::ShiftRight => self.shift(Code::Shr_rm64_CL, Code::Shr_rm64_imm8, ty, right),
        }
        self.normalise(ty);
    }

    fn shift(&mut self, by_register: Code, by_immediate: Code, ty: Type, count: Operand) {
        let mask = i32::from(ty.bits()) - 1;
        if let Operand::Immediate(count) = count {
            return emit!(self, by_immediate, RAX, count & mask);
        }
        emit!(self, Code::And_rm64_imm8, RCX, mask);
        emit!(self, by_register, RAX, CL);
    }

    /// The checker has already guarded against zero.
    fn divide(&mut self, operator: Arithmetic, ty: Type, divisor: Operand) {
        self.in_register(divisor);
        if ty.is_signed() {
            // `MIN / -1` would trap, so both operands are negated first. `-MIN` wraps to `MIN`.
            let ordinary = self.label();
            emit!(self, Code::Cmp_rm64_imm8, RCX, -1);
            self.jump_if(Code::Jne_rel32_64, ordinary);
            emit!(self, Code::Neg_rm64, RAX);
            emit!(self, Code::Neg_rm64, RCX);
            self.place_label(ordinary);
            self.plain(Code::Cqo);
            emit!(self, Code::Idiv_rm64, RCX);
        } else {
            self.load_constant(RDX, 0);
            emit!(self, Code::Div_rm64, RCX);
        }
        if operator == Arithmetic::Remainder {
            emit!(self, Code::Mov_r64_rm64, RAX, RDX);
        }
    }

    fn float_operands(&mut self, right: Operand, are_swapped: bool) {
        self.in_register(right);
        emit!(self, Code::Movq_xmm_rm64, if are_swapped { XMM1 } else { XMM0 }, RAX);
        emit!(self, Code::Movq_xmm_rm64, if are_swapped { XMM0 } else { XMM1 }, RCX);
    }

    pub fn float_result(&mut self, ty: Type) {
        emit!(self, Code::Movq_rm64_xmm, RAX, XMM0);
        self.normalise(ty);
    }

    fn operate_on_floats(&mut self, operator: Arithmetic, ty: Type, right: Operand, at: Position) {
        self.float_operands(right, false);
        let code = match operator {
            Arithmetic::Add => by_precision(ty, Code::Addss_xmm_xmmm32, Code::Addsd_xmm_xmmm64),
            Arithmetic::Subtract => {
                by_precision(ty, Code::Subss_xmm_xmmm32, Code::Subsd_xmm_xmmm64)
            }
            Arithmetic::Multiply => {
                by_precision(ty, Code::Mulss_xmm_xmmm32, Code::Mulsd_xmm_xmmm64)
            }
            Arithmetic::Divide => by_precision(ty, Code::Divss_xmm_xmmm32, Code::Divsd_xmm_xmmm64),
            _ => {
                let arguments = [RAX, RCX].map(|register| (self.save(register), ty));
                return self.call_c(
                    if ty.bits() == 32 { "fmodf" } else { "fmod" },
                    &arguments,
                    ty,
                    at,
                );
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
        let operand = self.operands(left, right);
        if left.ty.is_float() {
            self.compare_floats(comparison, left.ty, operand);
            return if wanted { Code::Jne_rel32_64 } else { Code::Je_rel32_64 };
        }
        self.apply(Code::Cmp_r64_rm64, Code::Cmp_rm64_imm32, operand);
        let (signed, unsigned) = match if wanted { comparison } else { opposite(comparison) } {
            Comparison::Equal => (Code::Je_rel32_64, Code::Je_rel32_64),
            Comparison::NotEqual => (Code::Jne_rel32_64, Code::Jne_rel32_64),
            Comparison::Less => (Code::Jl_rel32_64, Code::Jb_rel32_64),
            Comparison::LessOrEqual => (Code::Jle_rel32_64, Code::Jbe_rel32_64),
            Comparison::Greater => (Code::Jg_rel32_64, Code::Ja_rel32_64),
            Comparison::GreaterOrEqual => (Code::Jge_rel32_64, Code::Jae_rel32_64),
        };
        if left.ty.is_signed() { signed } else { unsigned }
    }

    /// Clears the zero flag if the comparison holds. Only `!=` holds for a NaN.
    fn compare_floats(&mut self, comparison: Comparison, ty: Type, right: Operand) {
        self.float_operands(
            right,
            matches!(comparison, Comparison::Greater | Comparison::GreaterOrEqual),
        );
        let predicate = match comparison {
            Comparison::Equal => 0,
            Comparison::Less | Comparison::Greater => 1,
            Comparison::LessOrEqual | Comparison::GreaterOrEqual => 2,
            Comparison::NotEqual => 4,
        };
        emit!(
            self,
            by_precision(ty, Code::Cmpss_xmm_xmmm32_imm8, Code::Cmpsd_xmm_xmmm64_imm8),
            XMM0,
            XMM1,
            predicate
        );
        emit!(self, Code::Movq_rm64_xmm, RAX, XMM0);
        emit!(self, Code::Test_rm8_r8, AL, AL);
    }

    pub fn convert(&mut self, from: Type, to: Type) {
        if from.is_float() {
            emit!(self, Code::Movq_xmm_rm64, XMM0, RAX);
            if from.bits() == 32 {
                emit!(self, Code::Cvtss2sd_xmm_xmmm32, XMM0, XMM0);
            }
        }
        match (from.is_float(), to.is_float()) {
            (false, false) if keeps_bits(from, to) => {}
            (false, false) => self.normalise(to),
            (false, true) => self.integer_to_float(from, to),
            (true, false) => self.double_to_integer(to),
            (true, true) => {
                if to.bits() == 32 {
                    emit!(self, Code::Cvtsd2ss_xmm_xmmm64, XMM0, XMM0);
                }
                self.float_result(to);
            }
        }
    }

    fn integer_to_float(&mut self, from: Type, to: Type) {
        let (code, done) =
            (by_precision(to, Code::Cvtsi2ss_xmm_rm64, Code::Cvtsi2sd_xmm_rm64), self.label());
        emit!(self, code, XMM0, RAX);
        if from.bits() == 64 && !from.is_signed() {
            // With the top bit set: halves the value, keeping its last bit for rounding.
            emit!(self, Code::Test_rm64_r64, RAX, RAX);
            self.jump_if(Code::Jns_rel32_64, done);
            emit!(self, Code::Mov_r64_rm64, RCX, RAX);
            emit!(self, Code::Shr_rm64_imm8, RAX, 1);
            emit!(self, Code::And_rm64_imm8, RCX, 1);
            emit!(self, Code::Or_r64_rm64, RAX, RCX);
            emit!(self, code, XMM0, RAX);
            emit!(
                self,
                by_precision(to, Code::Addss_xmm_xmmm32, Code::Addsd_xmm_xmmm64),
                XMM0,
                XMM0
            );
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
            (0, 0, Code::Jp_rel32_64),
            (lowest, lowest, Code::Jbe_rel32_64),
            (beyond, beyond - 1, Code::Jae_rel32_64),
        ];
        for (limit, result, jump) in limits {
            self.compare_double_with(limit);
            self.load_constant(RAX, result as i64);
            self.jump_if(jump, done);
        }
        emit!(self, Code::Cvttsd2si_r64_xmmm64, RAX, XMM0);
        if value_bits == 64 {
            self.compare_double_with(1 << 63);
            self.jump_if(Code::Jb_rel32_64, done);
            emit!(self, Code::Subsd_xmm_xmmm64, XMM0, XMM1);
            emit!(self, Code::Cvttsd2si_r64_xmmm64, RAX, XMM0);
            emit!(self, Code::Bts_rm64_imm8, RAX, 63);
        }
        self.place_label(done);
    }

    /// Leaves `limit` in `xmm1`.
    fn compare_double_with(&mut self, limit: i128) {
        self.load_constant(RCX, (limit as f64).to_bits() as i64);
        emit!(self, Code::Movq_xmm_rm64, XMM1, RCX);
        emit!(self, Code::Ucomisd_xmm_xmmm64, XMM0, XMM1);
    }
}
