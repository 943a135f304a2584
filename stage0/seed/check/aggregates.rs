//! Literals of tuples, structs, variants, arrays and vectors.

use super::body::Checker;
use super::calls::check_count;
use super::expressions::checking_order;
use super::names::{Meaning, unknowns};
use crate::source::{Outcome, Position};
use crate::syntax::{Name, Node};
use crate::tree::{Kind, Term};
use crate::types::{Head, Type};

pub fn construct(ty: Type, variant: usize, parts: Vec<Term>, at: Position) -> Term {
    Term::new(Kind::Construct { variant, parts: parts.into_iter().enumerate().collect() }, ty, at)
}

impl Checker<'_> {
    pub fn tuple(&mut self, nodes: &[Node], hint: Option<Type>, at: Position) -> Outcome<Term> {
        self.variant(Type::new(Head::Tuple, unknowns(nodes.len())), 0, nodes, hint, at)
    }

    pub fn variant(
        &mut self,
        ty: Type,
        variant: usize,
        nodes: &[Node],
        hint: Option<Type>,
        at: Position,
    ) -> Outcome<Term> {
        let fields = self.program.field_types(ty, variant);
        check_count("arguments", fields.len(), nodes.len(), at)?;
        if ty.is_bare_enum() {
            return Ok(Term::constant(variant as i64, ty, at));
        }
        Ok(construct(ty, variant, self.arguments(nodes, fields, ty, hint)?, at))
    }

    pub fn struct_literal(
        &mut self,
        path: Node,
        fields: &[(Name, Node)],
        base: Option<Node>,
        hint: Option<Type>,
    ) -> Outcome<Term> {
        let at = path.at;
        let ty = match self.meaning(path, false)? {
            Some(Meaning::Type(ty, _)) => ty,
            Some(Meaning::Variant(..)) => return at.outside_subset("a variant with braces"),
            _ => self.resolve_type(path)?,
        };
        let Some(declaration) = ty.declaration().filter(|_| !ty.is_enum()) else {
            return at.error(format!("`{ty}` is not a struct"));
        };
        let mut indices = Vec::new();
        for (name, node) in fields {
            match self.visible_field(ty, name, at) {
                Some(index) if indices.contains(&index) => {
                    return node.at.error(format!("`{name}` is given twice"));
                }
                Some(index) => indices.push(index),
                None => return self.lacks(ty, &format!("field `{name}`"), node.at),
            }
        }
        let types = self.program.field_types(ty, 0);
        let parameters: Vec<_> = indices.iter().map(|&index| types[index]).collect();
        let nodes: Vec<_> = fields.iter().map(|field| field.1).collect();
        let mut values = self.arguments(&nodes, &parameters, ty, hint)?;
        let missing: Vec<_> = (0..types.len()).filter(|index| !indices.contains(index)).collect();
        let mut statements = Vec::new();
        if let Some(base) = base {
            let base = self.check(base, Some(ty))?;
            // Any other base is evaluated by statements, which must not overtake the fields.
            if !(base.is_place() && base.is_pure()) {
                values = values.into_iter().map(|it| self.temporary(it, &mut statements)).collect();
            }
            let base = self.subject(base, &mut statements);
            let place = self.follow_all(base.place)?;
            let place = self.coerce(place, ty)?;
            for index in missing {
                let part = self.part(place.clone(), 0, index);
                values.push(self.read(part));
                indices.push(index);
            }
        } else if let Some(&index) = missing.first() {
            return at.error(format!("`{}` is missing", declaration.variants()[0].fields[index].0));
        }
        let parts = indices.into_iter().zip(values).collect();
        Ok(Term::new(Kind::Construct { variant: 0, parts }, ty, at).after(statements))
    }

    fn element_hint(&self, hint: Option<Type>) -> Type {
        let holds_elements = |ty: &Type| self.is_sequence(*ty) || ty.head() == self.known.slice;
        hint.filter(holds_elements).map_or_else(Type::unknown, Type::element)
    }

    /// An array, or a slice of it if that is what the context wants.
    fn array_or_slice(&mut self, array: Term, hint: Option<Type>) -> Outcome<Term> {
        if hint.is_some_and(|ty| ty.head() == self.known.slice) {
            self.as_slice(array)
        } else {
            Ok(array)
        }
    }

    pub fn array(&mut self, nodes: &[Node], hint: Option<Type>, at: Position) -> Outcome<Term> {
        let element = self.element_hint(hint);
        let mut elements = vec![None; nodes.len()];
        for index in checking_order(nodes) {
            elements[index] = Some(self.expect(nodes[index], element)?);
        }
        let ty = Type::new(Head::Array { length: nodes.len() }, vec![element]);
        let array = construct(ty, 0, elements.into_iter().flatten().collect(), at);
        if hint.is_some_and(|ty| ty.is_array() || ty.head() == self.known.slice) {
            return self.array_or_slice(array, hint);
        }
        let maker = self.hook("vec_of_length", at)?;
        maker.arguments.iter().for_each(|argument| _ = argument.unify(element));
        let vector = self.call_with(maker, vec![Term::int(nodes.len(), at)], at)?;
        let mut statements = Vec::new();
        let vector = self.temporary(vector, &mut statements);
        let storage = vector.clone().overlay(ty.pointer());
        statements.push(storage.initialise(array));
        Ok(vector.after(statements))
    }

    /// `[element; count]`
    pub fn repeat(
        &mut self,
        element: Node,
        count: Node,
        hint: Option<Type>,
        at: Position,
    ) -> Outcome<Term> {
        let element_type = self.element_hint(hint);
        let mut statements = Vec::new();
        let value = self.expect(element, element_type)?;
        let value = self.temporary(value, &mut statements);
        if !hint.is_some_and(Type::is_array) {
            let ty = Type::new(self.known.vector, vec![element_type]);
            let filled = self.required_method(ty, "filled", at)?;
            let arguments = vec![self.expect(count, Type::INT)?, value];
            let vector = self.call_with(filled, arguments, at)?.after(statements);
            return self.array_or_slice(vector, hint);
        }
        let length = self.array_length(count)?;
        let ty = Type::new(Head::Array { length }, vec![element_type]);
        let array = self.temporary(Term::new(Kind::Zeroed, ty, at), &mut statements);
        let fill = |this: &mut Self, at| Ok(array.clone().at_index(at).assign(this.copy(value)));
        statements.push(self.counted_loop(length, at, fill)?);
        Ok(array.after(statements))
    }
}
