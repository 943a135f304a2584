//! The `@` intrinsics that the library is written with.

use super::body::Checker;
use super::calls::c_entry;
use super::conversions::convert;
use super::names::Meaning;
use super::operators::agree;
use crate::source::{Outcome, Position};
use crate::syntax::{Name, Node};
use crate::tree::{Code, Kind, Primitive, Static, Term};
use crate::types::{Head, Type};

fn primitive(primitive: Primitive, operands: Vec<Term>, ty: Type, at: Position) -> Term {
    Term::new(Kind::Primitive(primitive, operands), ty, at)
}

/// A primitive whose result has the type of its first operand.
fn same_type(operation: Primitive, operands: Vec<Term>) -> Term {
    let Term { ty, at, .. } = operands[0];
    primitive(operation, operands, ty, at)
}

impl Checker<'_> {
    /// `sizeof`, `align_of` or `is_signed`.
    pub fn query(&mut self, name: Name, ty: Type, at: Position) -> Term {
        match name {
            "is_signed" => Term::truth(ty.is_signed() || ty.is_float(), at),
            "align_of" => Term::new(Kind::AlignOf(ty), Type::INT, at),
            _ => Term::new(Kind::SizeOf(ty), Type::INT, at),
        }
    }

    pub fn intrinsic(
        &mut self,
        name: Name,
        nodes: &[Node],
        hint: Option<Type>,
        at: Position,
    ) -> Outcome<Term> {
        if !at.is_trusted() {
            return at.outside_subset("an intrinsic in untrusted code");
        }
        Ok(match (name, nodes) {
            ("needs_drop", [ty]) => self.resolve_type(ty).map(|_| Term::truth(false, at))?,
            ("is_bitwise", [ty]) => {
                let ty = self.resolve_type(ty)?;
                Term::truth(!self.program.is_owning(ty), at)
            }
            ("copy", [place]) => {
                let place = self.check(place, None)?;
                self.copy(place)
            }
            ("is_same", [left, right]) => {
                let (left, right) = (self.resolve_type(left)?, self.resolve_type(right)?);
                Term::truth(left.exact() == right.exact(), at)
            }
            ("size_of" | "align_of", [ty]) => {
                let ty = self.resolve_type(ty)?;
                convert(self.query(name, ty, at), Type::UINT)
            }
            ("bit_cast", [value, ty]) => {
                let (value, ty) = (self.value(value, None)?, self.resolve_type(ty)?);
                if !value.ty.is_scalar() || !ty.is_scalar() || value.ty.bits() != ty.bits() {
                    return at
                        .error(format!("`{}` and `{ty}` are not numbers of one size", value.ty));
                }
                primitive(Primitive::BitCast, vec![value], ty, at)
            }
            ("count_ones", [value]) => self.count_bits(Primitive::CountOnes, value)?,
            ("leading_zeros", [value]) => self.count_bits(Primitive::LeadingZeros, value)?,
            ("trailing_zeros", [value]) => self.count_bits(Primitive::TrailingZeros, value)?,
            ("rotate_left", [value, count]) => {
                let operands = vec![self.integer(value, hint)?, self.expect(count, Type::INT)?];
                same_type(Primitive::RotateLeft, operands)
            }
            ("swap_bytes", [it]) => same_type(Primitive::SwapBytes, vec![self.integer(it, hint)?]),
            ("multiply_high", [left, right]) => {
                let (left, right) = self.operands(left, right, hint)?;
                agree(&left, &right)?;
                let ty = if left.ty.is_signed() { Type::INT } else { Type::UINT };
                same_type(Primitive::MultiplyHigh, vec![self.coerce(left, ty)?, right])
            }
            ("sqrt", [value]) => {
                let value = self.value(value, hint)?;
                let ty = if value.ty.is_float() { value.ty } else { Type::FLOAT };
                same_type(Primitive::SquareRoot, vec![self.coerce(value, ty)?])
            }
            ("forget", [value]) => self.check(value, None)?.discarded(Type::UNIT),
            _ => self.block_intrinsic(name, nodes, at)?,
        })
    }

    fn integer(&mut self, node: Node, hint: Option<Type>) -> Outcome<Term> {
        let value = self.value(node, hint)?;
        if value.ty.is_integer() { Ok(value) } else { self.coerce(value, Type::INT) }
    }

    fn count_bits(&mut self, count: Primitive, node: Node) -> Outcome<Term> {
        Ok(primitive(count, vec![self.integer(node, None)?], Type::INT, node.at))
    }

    fn pointer(&mut self, node: Node) -> Outcome<Term> {
        self.expect(node, Type::unknown().pointer())
    }

    fn block_intrinsic(&mut self, name: Name, nodes: &[Node], at: Position) -> Outcome<Term> {
        self.require_unsafe(&format!("`@{name}`"), at)?;
        Ok(match (name, nodes) {
            ("raw" | "raw_mut", [place]) => {
                let place = self.check(place, None)?;
                let ty = place.ty.pointer();
                self.borrow(place, name == "raw_mut")?.retyped(ty)
            }
            // An aligned load is atomic on x86-64, since every atomic store is an exchange.
            ("ptr_read" | "ptr_read_unaligned" | "atomic_load", [from]) => {
                self.pointer(from)?.deref().into_value()
            }
            ("ptr_write" | "ptr_write_unaligned", [to, value]) => {
                let mut statements = Vec::new();
                let to = self.pointer(to)?;
                let value = self.expect(value, to.ty.element())?;
                let to = if value.is_pure() && to.is_pure() {
                    to
                } else {
                    self.temporary(to, &mut statements)
                };
                to.deref().assign(value).after(statements)
            }
            ("byte_copy" | "byte_move", [to, from, count]) => {
                let arguments =
                    vec![self.pointer(to)?, self.pointer(from)?, self.integer(count, None)?];
                Term::new(Kind::CallC("memmove", arguments), Type::UNIT, at)
            }
            ("byte_set", [to, byte, count]) => {
                let arguments =
                    vec![self.pointer(to)?, self.integer(byte, None)?, self.integer(count, None)?];
                Term::new(Kind::CallC("memset", arguments), Type::UNIT, at)
            }
            ("zeroed", [ty]) => Term::new(Kind::Zeroed, self.resolve_type(ty)?, at),
            ("drop_in_place", [target]) => self.pointer(target)?.discarded(Type::UNIT),
            ("drop_head", [target, tail]) => {
                Term::truth(false, at).after(vec![self.pointer(target)?, self.pointer(tail)?])
            }
            ("clone_head", [to, from, tail]) => {
                let (to, from) = (self.pointer(to)?, self.pointer(from)?);
                let written = to.deref().assign(self.copy(from.deref()));
                Term::constant(0, self.resolve_type(tail)?.pointer(), at).after(vec![written])
            }
            ("size_of_value", [pointer]) => {
                let pointer = self.pointer(pointer)?;
                self.query("sizeof", pointer.ty.element(), at).after(vec![pointer])
            }
            ("atomic_store", [_, _]) => {
                self.atomic(Primitive::AtomicSwap, nodes)?.discarded(Type::UNIT)
            }
            ("atomic_swap", [_, _]) => self.atomic(Primitive::AtomicSwap, nodes)?,
            ("atomic_add", [_, _]) => self.atomic(Primitive::AtomicAdd, nodes)?,
            ("atomic_compare_swap", [_, _, _]) => {
                self.atomic(Primitive::AtomicCompareSwap, nodes)?
            }
            ("function_address", [function]) => self.function_address(function)?,
            ("return_slot", []) => {
                primitive(Primitive::ReturnSlot, Vec::new(), Type::ADDRESS.pointer(), at)
            }
            ("call_sites", []) => primitive(Primitive::CallSites, Vec::new(), Type::ADDRESS, at),
            ("initialise_globals", []) => self.initialise_globals(at)?,
            ("call_main", []) => self.call_main(at)?,
            _ => return at.outside_subset(&format!("`@{name}` with {} arguments", nodes.len())),
        })
    }

    fn atomic(&mut self, operation: Primitive, nodes: &[Node]) -> Outcome<Term> {
        let target = self.pointer(nodes[0])?;
        let (ty, at) = (target.ty.element(), target.at);
        if !ty.is_scalar() || ty.bits() < 32 {
            return at.error(format!("`{ty}` has no atomic operations"));
        }
        let mut operands = vec![target];
        for node in &nodes[1..] {
            operands.push(self.expect(node, ty)?);
        }
        Ok(primitive(operation, operands, ty, at))
    }

    fn function_address(&mut self, node: Node) -> Outcome<Term> {
        if let Some(Meaning::Function(choice)) = self.meaning(node, true)?
            && choice.function.body.is_none()
        {
            let symbol = Kind::Static(Static::External(choice.function.header.name));
            return Ok(Term::new(symbol, Type::BYTE, node.at).wrap(Type::ADDRESS, Kind::Address));
        }
        let function = self.check(node, None)?;
        match function.kind {
            Kind::FunctionValue(Code::Function(callee)) => c_entry(callee, function.ty, node.at),
            _ => node.at.error("expected the name of a function"),
        }
    }

    fn call_main(&mut self, at: Position) -> Outcome<Term> {
        let modules = &self.program.modules;
        let main = self.function_in(modules.entry, "main", modules.start())?;
        let declared_at = main.function.header.at;
        if !main.function.parameters.is_empty() || !main.arguments.is_empty() {
            return declared_at.error("`main` takes no parameters");
        }
        let outcome = self.call_with(main, Vec::new(), at)?;
        match outcome.ty.head() {
            Head::Integer { .. } => Ok(convert(outcome, Type::INT)),
            head if head == self.known.result => self.call_hook("result_status", vec![outcome], at),
            _ if outcome.ty.is_unit() || outcome.ty.is_never() => {
                Ok(Term::int(0, at).after(vec![outcome]))
            }
            _ => declared_at.error("`main` returns nothing, an integer or a `Result`"),
        }
    }
}
