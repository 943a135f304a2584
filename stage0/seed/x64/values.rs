//! Evaluates a term of any kind, for a goal.

use super::assembler::Reference;
use super::frame::Writer;
use super::memory::{Destination, Memory};
use crate::syntax::Arithmetic;
use crate::tree::{self, Kind, LocalId, Term};
use crate::types::Type;
use iced_x86::Register::{RAX, RCX};

/// What to do with a term's value.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Nothing,
    /// Leave it in `rax`.
    Word,
    /// Write it to memory that the term itself does not read.
    Memory(Destination),
}

impl Writer<'_, '_> {
    pub fn word(&mut self, term: &Term) {
        self.evaluate(term, Goal::Word);
    }

    pub fn evaluate(&mut self, term: &Term, goal: Goal) {
        let size = self.size(term.ty);
        let goal = if size == 0 { Goal::Nothing } else { goal };
        match &term.kind {
            Kind::Zeroed => match goal {
                Goal::Memory(destination) => {
                    let to = self.reach(destination);
                    self.clear(to, size);
                }
                _ => self.load_constant(RAX, 0),
            },
            Kind::Copy(place, callee) => match self.callees[*callee] {
                Some(clone) => self.call(clone, &[place.clone().address(false)], false, term, goal),
                None => self.evaluate(place, goal),
            },
            Kind::Local(_) | Kind::Static(_) | Kind::Text(_) => self.read(term, goal),
            Kind::Field { .. } | Kind::Overlay(_) | Kind::Deref(_) => self.read(term, goal),
            Kind::Construct { variant, parts } => self.construct(term.ty, *variant, parts, goal),
            Kind::Call { callee, arguments, receiver_last } => {
                let instance = self.instance(*callee);
                self.call(instance, arguments, *receiver_last, term, goal);
            }
            Kind::CallValue(function, arguments) => {
                self.call_value(function, arguments, term, goal)
            }
            Kind::Let(local, value) => self.declare(*local, value.as_deref()),
            Kind::Assign(None, place, value) => self.assign(place, value),
            Kind::Assign(Some(operator), place, value) => self.update(*operator, place, value),
            Kind::Initialise(pointer, value) => {
                self.word(pointer);
                let slot = self.save(RAX);
                self.evaluate(value, Goal::Memory(Destination::Behind(slot, 0)));
            }
            Kind::Block(statements, value) => {
                self.block(statements, value.as_deref(), term.ty, goal)
            }
            Kind::If(condition, then, otherwise) => {
                self.conditional(condition, then, otherwise, goal)
            }
            Kind::Match(arms) => self.choose_arm(arms, goal),
            Kind::Loop { id, condition, body, step } => self.repeat(*id, condition, body, step),
            Kind::Break(id) => self.jump(self.loops[id].end),
            Kind::Continue(id) => self.jump(self.loops[id].step),
            Kind::Return(value) => {
                self.evaluate(value, self.result);
                self.leave();
            }
            Kind::And(..) | Kind::Or(..) | Kind::Not(_) | Kind::Compare(..) | Kind::Bind(..) => {
                self.truth(term, goal)
            }
            _ => {
                self.compute(term);
                self.deliver(size, goal);
            }
        }
    }

    /// The terms that only ever give a word in `rax`.
    fn compute(&mut self, term: &Term) {
        match &term.kind {
            Kind::Constant(value) => self.load_constant(RAX, *value),
            Kind::Address(place) => {
                let memory = self.locate(place);
                self.load_address(RAX, memory);
            }
            Kind::SizeOf(ty) | Kind::AlignOf(ty) => {
                let (layout, is_size) = (self.layout(*ty), matches!(term.kind, Kind::SizeOf(_)));
                self.load_constant(RAX, if is_size { layout.size } else { layout.align }.into());
            }
            Kind::Offset(pointer, count) => self.offset(pointer, count),
            Kind::Arithmetic(operator, left, right) => {
                self.operands(left, right);
                self.operate(*operator, term.ty, term.at);
            }
            Kind::Convert(operand) => {
                self.word(operand);
                self.convert(operand.ty, term.ty);
            }
            Kind::Primitive(primitive, operands) => self.primitive(*primitive, operands, term.ty),
            Kind::CallC(name, arguments) => {
                let arguments: Vec<_> =
                    arguments.iter().map(|it| (self.saved_word(it), it.ty)).collect();
                self.call_c(name, &arguments, term.ty, term.at);
            }
            Kind::FunctionValue(code) => {
                let code = self.code(*code);
                let cell = self.generator.cell(code);
                self.address_of(RAX, cell);
            }
            Kind::CodeAddress(code) => {
                let code = self.code(*code);
                self.address_of(RAX, code);
            }
            Kind::CEntry(callee, signature) => {
                let instance = self.instance(*callee);
                let name =
                    format!("xiom.{}.from_c", self.generator.program.instances[instance].name());
                let label = self.generator.c_entry(instance, *signature, name);
                self.address_of(RAX, Reference::Code(label));
            }
            _ => unreachable!("`evaluate` handles every other kind"),
        }
    }

    fn instance(&self, callee: tree::CalleeId) -> tree::InstanceId {
        self.callees[callee].expect("only a copy can do without its callee")
    }

    fn code(&mut self, code: tree::Code) -> Reference {
        Reference::Code(match code {
            tree::Code::Function(callee) => self.generator.instance_label(self.instance(callee)),
            tree::Code::Closure(index) => self.closures[index],
        })
    }

    pub fn saved_word(&mut self, term: &Term) -> Memory {
        self.word(term);
        self.save(RAX)
    }

    /// Meets `goal` with the word in `rax`.
    pub fn deliver(&mut self, size: i32, goal: Goal) {
        if let Goal::Memory(destination) = goal {
            let to = self.reach(destination);
            self.store(to, RAX, size);
        }
    }

    fn read(&mut self, place: &Term, goal: Goal) {
        let (from, ty) = (self.locate(place), place.ty);
        match goal {
            Goal::Nothing => {}
            Goal::Word => self.load(RAX, from, ty),
            Goal::Memory(destination) => {
                let (to, size) = (self.reach(destination), self.size(ty));
                self.copy(to, from, size);
            }
        }
    }

    fn construct(&mut self, ty: Type, variant: usize, parts: &[(usize, Term)], goal: Goal) {
        match (goal, parts) {
            (Goal::Nothing, _) => parts.iter().for_each(|(_, part)| self.evaluate(part, goal)),
            (Goal::Word, [(_, only)]) if !ty.is_enum() => self.word(only),
            (Goal::Word, _) => {
                let slot = self.allocate(ty);
                self.construct(ty, variant, parts, Goal::Memory(Destination::Stack(slot)));
                self.load(RAX, slot, ty);
            }
            (Goal::Memory(destination), _) => {
                for (index, part) in parts {
                    let offset = self.field_offset(ty, variant, *index);
                    self.scoped(part.ty, |this| {
                        this.evaluate(part, Goal::Memory(destination.plus(offset)))
                    });
                }
                if ty.is_enum() {
                    self.load_constant(RAX, variant as i64);
                    self.deliver(i32::from(ty.tag().bits() / 8), goal);
                }
            }
        }
    }

    pub fn declare(&mut self, local: LocalId, value: Option<&Term>) {
        let tree::Local { ty, is_alias } = self.locals[local];
        let slot = self.slots[local]
            .unwrap_or_else(|| self.allocate(if is_alias { Type::ADDRESS } else { ty }));
        self.slots[local] = Some(slot);
        match value {
            Some(place) if is_alias => {
                let memory = self.locate(place);
                self.load_address(RAX, memory);
                self.store(slot, RAX, 8);
            }
            Some(value) => {
                self.scoped(ty, |this| this.evaluate(value, Goal::Memory(Destination::Stack(slot))))
            }
            None => {}
        }
    }

    fn assign(&mut self, place: &Term, value: &Term) {
        let (from, size) = (self.temporary(value), self.size(place.ty));
        let to = self.locate(place);
        self.copy(to, from, size);
    }

    fn update(&mut self, operator: Arithmetic, place: &Term, value: &Term) {
        let (size, right) = (self.size(place.ty), self.saved_word(value));
        let destination = self.destination(place);
        let from = self.reach(destination);
        self.load(RAX, from, place.ty);
        self.load(RCX, right, Type::INT);
        self.operate(operator, place.ty, place.at);
        self.deliver(size, Goal::Memory(destination));
    }
}
