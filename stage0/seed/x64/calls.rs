//! Calls between XIOM functions, to C, and from C.

use super::assembler::{Item, Label, Reference, branch};
use super::frame::{ARGUMENTS_OFFSET, Writer, emit};
use super::memory::{Destination, Memory};
use super::values::Goal;
use crate::source::Position;
use crate::syntax::Name;
use crate::target::Passing;
use crate::tree::{InstanceId, Term};
use crate::types::Type;
use iced_x86::Code::*;
use iced_x86::Register::{R10, R11, RAX, RBP, RDI, RSI, RSP, XMM0};

impl Writer<'_, '_> {
    pub fn call(
        &mut self,
        instance: InstanceId,
        arguments: &[Term],
        receiver_last: bool,
        call: &Term,
        goal: Goal,
    ) {
        self.pass_arguments(arguments, receiver_last);
        let label = self.generator.instance_label(instance);
        self.finish_call(call, goal, |this| this.items.push(branch(Call_rel32_64, label)));
    }

    pub fn call_value(&mut self, function: &Term, arguments: &[Term], call: &Term, goal: Goal) {
        let function = self.saved_word(function);
        self.pass_arguments(arguments, false);
        self.load(R10, function, Type::ADDRESS);
        self.finish_call(call, goal, |this| emit!(this, Call_rm64, Memory::new(R10, 0).operand()));
    }

    /// A call inside an argument overwrites the outgoing area, so the arguments up to the last
    /// such one wait in temporaries.
    fn pass_arguments(&mut self, arguments: &[Term], receiver_last: bool) {
        let offsets = self
            .argument_offsets(&arguments.iter().map(|argument| argument.ty).collect::<Vec<_>>());
        self.outgoing = self.outgoing.max(offsets[arguments.len()]);
        let mut order: Vec<_> = arguments.iter().zip(offsets).collect();
        order.rotate_left(receiver_last.into());
        let last_call = order.iter().rposition(|(argument, _)| !argument.is_pure());
        let mut waiting = Vec::new();
        for (position, (argument, offset)) in order.into_iter().enumerate() {
            let slot = Memory::new(RSP, offset);
            if Some(position) > last_call {
                self.evaluate(argument, Goal::Memory(Destination::Stack(slot)));
            } else {
                waiting.push((slot, self.temporary(argument), self.size(argument.ty)));
            }
        }
        waiting.into_iter().for_each(|(slot, temporary, size)| self.copy(slot, temporary, size));
    }

    fn finish_call(&mut self, call: &Term, goal: Goal, transfer: impl FnOnce(&mut Self)) {
        let is_in_memory = self.is_in_memory(call.ty);
        if is_in_memory {
            let result = match goal {
                Goal::Memory(destination) => self.reach(destination),
                _ => self.allocate(call.ty),
            };
            self.load_address(R11, result);
        }
        self.items.push(Item::Line(call.at));
        transfer(self);
        self.items.push(Item::Site(call.at));
        if !is_in_memory {
            let size = self.size(call.ty);
            self.deliver(size, goal);
        }
    }

    /// Each argument is a whole word in a slot. The result is left in `rax`.
    pub fn call_c(&mut self, name: Name, arguments: &[(Memory, Type)], result: Type, at: Position) {
        let types: Vec<_> = arguments.iter().map(|argument| argument.1).collect();
        let (passings, stack) = self.generator.target.pass(&types);
        self.outgoing = self.outgoing.max(stack);
        let mut float_count = 0;
        for (&(slot, _), passing) in arguments.iter().zip(passings) {
            match passing {
                Passing::Integer(register) => self.load(register, slot, Type::INT),
                Passing::Float(register, twin) => {
                    emit!(self, Movq_xmm_xmmm64, register, slot.operand());
                    twin.into_iter().for_each(|twin| self.load(twin, slot, Type::INT));
                    float_count += 1;
                }
                Passing::Stack(offset) => {
                    self.load(RAX, slot, Type::INT);
                    self.store(Memory::new(RSP, offset), RAX, 8);
                }
            }
        }
        // A variadic System V function is told how many registers hold floats.
        self.load_constant(RAX, float_count);
        let cell = self.generator.cell(Reference::External(name));
        self.address_of(R11, cell);
        emit!(self, Call_rm64, Memory::new(R11, 0).operand());
        self.items.push(Item::Site(at));
        if result.is_float() {
            emit!(self, Movq_rm64_xmm, RAX, XMM0);
        }
        if self.is_word(result) {
            self.normalise(result);
        }
    }

    /// Takes a call by C's convention, and passes it on to `instance`.
    pub fn c_entry(mut self, instance: InstanceId, signature: Type, name: String, label: Label) {
        let parameters = &signature.arguments()[..signature.arguments().len() - 1];
        // Win64 expects these two back, and they are the only such registers that XIOM code uses.
        let preserved = [RSI, RDI].map(|register| (register, self.save(register)));
        let offsets = self.argument_offsets(parameters);
        self.outgoing = offsets[parameters.len()] + 8;
        for (passing, offset) in self.generator.target.pass(parameters).0.into_iter().zip(offsets) {
            let slot = Memory::new(RSP, offset);
            match passing {
                Passing::Integer(register) => self.store(slot, register, 8),
                Passing::Float(register, _) => {
                    emit!(self, Movq_xmmm64_xmm, slot.operand(), register)
                }
                Passing::Stack(offset) => {
                    self.load(RAX, Memory::new(RBP, ARGUMENTS_OFFSET + offset), Type::INT);
                    self.store(slot, RAX, 8);
                }
            }
        }
        let target = self.generator.instance_label(instance);
        self.items.push(branch(Call_rel32_64, target));
        emit!(self, Movq_xmm_rm64, XMM0, RAX);
        preserved.into_iter().for_each(|(register, slot)| self.load(register, slot, Type::INT));
        self.leave();
        self.finish(name, label);
    }
}
