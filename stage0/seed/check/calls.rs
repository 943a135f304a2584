//! Calls of functions, function values and C.

use super::body::Checker;
use super::expressions::{Flexibility, checking_order, flexibility};
use super::names::{Choice, Meaning};
use crate::source::{Outcome, Position};
use crate::syntax::{ExprKind, Name, Node};
use crate::tree::{Code, Kind, Template, Term};
use crate::types::{Head, Type};

pub fn check_count(what: &str, expected: usize, found: usize, at: Position) -> Outcome<()> {
    if expected != found {
        return at.error(format!("expected {expected} {what}, found {found}"));
    }
    Ok(())
}

impl Checker<'_> {
    pub fn call(
        &mut self,
        callee: Node,
        arguments: &[Node],
        hint: Option<Type>,
        at: Position,
    ) -> Outcome<Term> {
        match (self.meaning(callee, true)?, &callee.kind) {
            (Some(Meaning::Function(choice)), _) => {
                self.call_function(choice, None, arguments, hint, at)
            }
            (Some(Meaning::Variant(ty, variant)), _) => {
                self.variant(ty, variant, arguments, hint, at)
            }
            (Some(Meaning::Type(ty, _)), _) if ty.is_struct() => {
                self.variant(ty, 0, arguments, hint, at)
            }
            (Some(Meaning::Query(name, ty)), _) => {
                check_count("arguments", 0, arguments.len(), at)?;
                Ok(self.query(name, ty, at))
            }
            (None, ExprKind::Name("assert")) if self.binding("assert").is_none() => {
                self.assertion(arguments, at)
            }
            (None, ExprKind::Field(..)) => self.method_call(callee, &[], arguments, hint),
            (None, ExprKind::Index(method, types))
                if matches!(method.kind, ExprKind::Field(..)) =>
            {
                self.method_call(method, types, arguments, hint)
            }
            _ => {
                let function = self.check(callee, None)?;
                self.call_value(function, arguments)
            }
        }
    }

    /// Checks the arguments of a call, or the parts of a literal, whose type is `result`.
    pub fn arguments(
        &mut self,
        nodes: &[Node],
        parameters: &[Type],
        result: Type,
        hint: Option<Type>,
    ) -> Outcome<Vec<Term>> {
        let wishes = match hint.filter(|hint| !hint.is_unit() && !result.is_known()) {
            Some(hint) => result.supposing(hint, parameters),
            None => parameters.to_vec(),
        };
        // A result of type `T` can still widen after the call, so it only guides literals.
        let is_binding = !result.is_unknown();
        let mut terms = vec![None; nodes.len()];
        for index in checking_order(nodes) {
            let (node, parameter, wish) = (nodes[index], parameters[index], wishes[index]);
            let is_literal =
                flexibility(node) != Flexibility::Typed || matches!(node.kind, ExprKind::Array(_));
            let hint =
                if !parameter.is_known() && (is_binding || is_literal) { wish } else { parameter };
            let value = self.value(node, Some(hint))?;
            if parameter.is_unknown() && is_binding && !wish.is_unknown() {
                parameter.unify(wish);
            }
            terms[index] = Some(self.coerce(value, parameter)?);
        }
        Ok(terms.into_iter().flatten().collect())
    }

    /// `receiver` is already of the type that the method takes.
    pub fn call_function(
        &mut self,
        choice: Choice,
        receiver: Option<Term>,
        nodes: &[Node],
        hint: Option<Type>,
        at: Position,
    ) -> Outcome<Term> {
        if choice.function.body.is_none() {
            return self.call_c(choice, nodes, at);
        }
        let signature = self.signature(&choice)?;
        let parameters = &signature.parameters[usize::from(receiver.is_some())..];
        check_count("arguments", parameters.len(), nodes.len(), at)?;
        let arguments = self.arguments(nodes, parameters, signature.result, hint)?;
        Ok(self.finish_call(choice, receiver, arguments, signature.result, at))
    }

    /// Arguments are evaluated after the receiver's own operands, and before it is borrowed.
    pub fn finish_call(
        &mut self,
        choice: Choice,
        receiver: Option<Term>,
        mut arguments: Vec<Term>,
        result: Type,
        at: Position,
    ) -> Term {
        let mut statements = Vec::new();
        let mut receiver_last = false;
        if let Some(mut receiver) = receiver {
            if !result.is_known() || self.program.is_view(result) {
                self.lend(&receiver);
            }
            receiver_last =
                matches!(receiver.kind, Kind::Address(_)) && !arguments.iter().all(Term::is_pure);
            if receiver_last {
                self.hoist_operands(&mut receiver, &mut statements);
            }
            arguments.insert(0, receiver);
        }
        let callee = self.callee(Template::Function(choice.function), choice.arguments, at);
        Term::new(Kind::Call { callee, arguments, receiver_last }, result, at).after(statements)
    }

    /// A call that the compiler makes. Its arguments are borrowed where the function needs that.
    pub fn call_with(
        &mut self,
        choice: Choice,
        arguments: Vec<Term>,
        at: Position,
    ) -> Outcome<Term> {
        let signature = self.signature(&choice)?;
        let arguments = self.adapt_all(arguments, &signature.parameters, at)?;
        Ok(self.finish_call(choice, None, arguments, signature.result, at))
    }

    pub fn call_hook(&mut self, name: Name, arguments: Vec<Term>, at: Position) -> Outcome<Term> {
        self.call_with(self.hook(name, at)?, arguments, at)
    }

    pub fn adapt_all(
        &mut self,
        terms: Vec<Term>,
        parameters: &[Type],
        at: Position,
    ) -> Outcome<Vec<Term>> {
        check_count("arguments", parameters.len(), terms.len(), at)?;
        terms.into_iter().zip(parameters).map(|(term, &ty)| self.adapt(term, ty)).collect()
    }

    pub fn call_value(&mut self, function: Term, nodes: &[Node]) -> Outcome<Term> {
        let function = self.follow_all(function)?;
        let (Head::Function, [parameters @ .., result]) =
            (function.ty.head(), function.ty.arguments())
        else {
            return self.lacks(function.ty, "parameters, so it cannot be called", function.at);
        };
        check_count("arguments", parameters.len(), nodes.len(), function.at)?;
        let arguments = self.arguments(nodes, parameters, *result, None)?;
        Ok(function.wrap(*result, |function| Kind::CallValue(function, arguments)))
    }

    fn call_c(&mut self, choice: Choice, nodes: &[Node], at: Position) -> Outcome<Term> {
        if !self.in_unsafe {
            return at.outside_subset("a C call outside a direct `unsafe` block");
        }
        let signature = self.signature(&choice)?;
        let fixed = signature.parameters.len();
        if !choice.function.is_variadic || nodes.len() < fixed {
            check_count("arguments", fixed, nodes.len(), at)?;
        }
        let mut arguments =
            self.arguments(&nodes[..fixed], &signature.parameters, Type::UNIT, None)?;
        for node in &nodes[fixed..] {
            let value = self.value(node, None)?;
            let promoted = if value.ty.is_float() { Type::FLOAT } else { value.ty };
            arguments.push(self.coerce(value, promoted)?);
        }
        for argument in &mut arguments {
            match argument.kind {
                Kind::FunctionValue(Code::Function(callee)) => {
                    *argument = c_entry(callee, argument.ty, at)?
                }
                _ => check_c_type(argument.ty, argument.at)?,
            }
        }
        check_c_type(signature.result, at)?;
        Ok(Term::new(Kind::CallC(choice.function.header.name, arguments), signature.result, at))
    }
}

fn check_c_type(ty: Type, at: Position) -> Outcome<()> {
    if ty.is_scalar() || ty.is_borrow() || ty.is_unit() || ty.is_never() {
        return Ok(());
    }
    at.outside_subset(&format!("passing `{ty}` to or from C"))
}

pub fn c_entry(callee: usize, signature: Type, at: Position) -> Outcome<Term> {
    signature.arguments().iter().try_for_each(|&ty| check_c_type(ty, at))?;
    Ok(Term::new(Kind::CEntry(callee, signature), Type::ADDRESS, at))
}
