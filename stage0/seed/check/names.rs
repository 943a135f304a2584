//! What paths and type expressions mean.

use super::body::Checker;
use super::calls::check_count;
use crate::modules::{Item, ModuleId};
use crate::source::{Id, Outcome, Position};
use crate::syntax::*;
use crate::tree::Kind;
use crate::types::{Head, Type};

pub const FAMILIES: [Name; 3] = ["Integer", "Floating", "Number"];
const ALIAS_DEPTH_LIMIT: usize = 100;

/// A function with its type arguments, which may still be unknown.
#[derive(Clone)]
pub struct Choice {
    pub function: Id<Function>,
    pub arguments: Vec<Type>,
}

impl Choice {
    pub fn new(function: Id<Function>) -> Choice {
        Choice { function, arguments: unknowns(type_parameters(&function).len()) }
    }
}

pub struct Signature {
    /// The receiver, if there is one, is the first.
    pub parameters: Vec<Type>,
    pub result: Type,
}

impl Signature {
    pub fn as_type(&self) -> Type {
        Type::function(self.parameters.clone(), self.result)
    }
}

pub enum Meaning {
    Module,
    /// A type, and those of its arguments that are not written yet.
    Type(Type, Vec<Type>),
    Function(Choice),
    Variant(Type, usize),
    Global(Id<Global>),
    /// A function such as `sizeof`, and its type argument.
    Query(Name, Type),
}

pub fn unknowns(count: usize) -> Vec<Type> {
    (0..count).map(|_| Type::unknown()).collect()
}

pub fn bind(generics: &[Generic], arguments: &[Type]) -> Vec<(Name, Type)> {
    generics.iter().map(|generic| generic.name).zip(arguments.iter().copied()).collect()
}

pub fn family_of(function: &Function) -> Option<Name> {
    let owner = function.owner.as_ref().map(|owner| owner.0);
    owner.filter(|name| function.header.at.in_library() && FAMILIES.contains(name))
}

/// A method's type parameters start with its owner's, or with `Self` for a family.
pub fn type_parameters(function: &Function) -> Vec<Generic> {
    let family = family_of(function).map(|_| Generic { name: "Self", signature: None });
    let inherited = function.owner.iter().flat_map(|owner| &owner.1);
    family.into_iter().chain(inherited.chain(&function.generics).cloned()).collect()
}

pub fn variant_named(ty: Type, name: Name) -> Option<usize> {
    let declaration = ty.declaration().filter(|_| ty.is_enum())?;
    declaration.variants().iter().position(|variant| variant.name == name)
}

impl Checker<'_> {
    pub fn text_type(&self) -> Type {
        Type::new(self.known.text, Vec::new())
    }

    /// What `node` names, or `None` if it is a variable or some other value. Only with
    /// `sees_variables` does a variable hide an item.
    pub fn meaning(&mut self, node: Node, sees_variables: bool) -> Outcome<Option<Meaning>> {
        match &node.kind {
            ExprKind::Name(name) if sees_variables && self.binding(name).is_some() => Ok(None),
            ExprKind::Name(name) => self.name_meaning(name, node.at),
            ExprKind::Field(base, name) => {
                let module = match base.kind {
                    ExprKind::Name(base) if !sees_variables || self.binding(base).is_none() => {
                        self.program.modules.module_in_scope(base, node.at)
                    }
                    _ => None,
                };
                if let Some(module) = module {
                    let item = self.program.modules.member(module, name, node.at)?;
                    return self.item_meaning(item, node.at).map(Some);
                }
                match self.meaning(base, sees_variables)? {
                    Some(Meaning::Type(ty, _)) => self.member_meaning(ty, name, node.at).map(Some),
                    _ => Ok(None),
                }
            }
            ExprKind::Index(base, written) => {
                let meaning = self.meaning(base, sees_variables)?;
                let open = match &meaning {
                    Some(Meaning::Type(_, open)) => open,
                    Some(Meaning::Query(_, ty)) => std::slice::from_ref(ty),
                    Some(Meaning::Function(choice)) => own_arguments(choice),
                    _ => return Ok(None),
                };
                self.apply_arguments(open, written, node.at)?;
                Ok(match meaning {
                    Some(Meaning::Type(ty, _)) => Some(Meaning::Type(ty, Vec::new())),
                    other => other,
                })
            }
            _ => Ok(None),
        }
    }

    pub fn apply_arguments(
        &mut self,
        open: &[Type],
        written: &[Node],
        at: Position,
    ) -> Outcome<()> {
        check_count("type arguments", open.len(), written.len(), at)?;
        for (parameter, node) in open.iter().zip(written) {
            parameter.unify(self.resolve_type(node)?);
        }
        Ok(())
    }

    fn name_meaning(&mut self, name: Name, at: Position) -> Outcome<Option<Meaning>> {
        if let Some(&(_, ty)) = self.generics.iter().find(|generic| generic.0 == name) {
            return Ok(Some(Meaning::Type(ty, Vec::new())));
        }
        if let Some(item) = self.program.modules.in_scope(name, at) {
            return self.item_meaning(item, at).map(Some);
        }
        let variant =
            |head, arity, index| Meaning::Variant(Type::new(head, unknowns(arity)), index);
        Ok(match name {
            "None" | "Some" => Some(variant(self.known.option, 1, usize::from(name == "Some"))),
            "Ok" | "Err" => Some(variant(self.known.result, 2, usize::from(name == "Err"))),
            "sizeof" | "align_of" | "is_signed" => Some(Meaning::Query(name, Type::unknown())),
            "Int128" | "UInt128" | "type_id" | "field_offset" => {
                return at.outside_subset(&format!("`{name}`"));
            }
            _ => match Type::predefined(name) {
                Some(ty) => Some(Meaning::Type(ty, Vec::new())),
                None => self.program.modules.module_in_scope(name, at).map(|_| Meaning::Module),
            },
        })
    }

    fn item_meaning(&mut self, item: Item, at: Position) -> Outcome<Meaning> {
        Ok(match item {
            Item::Function(function) => Meaning::Function(Choice::new(function)),
            Item::Global(global) => Meaning::Global(global),
            Item::Type(declaration) => {
                let open = unknowns(declaration.generics.len());
                Meaning::Type(self.declared_type(declaration, &open, at)?, open)
            }
        })
    }

    fn member_meaning(&mut self, ty: Type, name: Name, at: Position) -> Outcome<Meaning> {
        if let Some(variant) = variant_named(ty, name) {
            return Ok(Meaning::Variant(ty, variant));
        }
        match self.own_method(ty, name, at)? {
            Some(choice) => Ok(Meaning::Function(choice)),
            None => at.error(format!("`{ty}` has no variant or function `{name}`")),
        }
    }

    fn declared_type(
        &mut self,
        declaration: Id<TypeDeclaration>,
        arguments: &[Type],
        at: Position,
    ) -> Outcome<Type> {
        if let Some(feature) = declaration.unsupported {
            return at.outside_subset(feature);
        }
        let Definition::Alias(target) = declaration.definition else {
            return Ok(Type::new(Head::Named(declaration), arguments.to_vec()));
        };
        if self.program.alias_depth == ALIAS_DEPTH_LIMIT {
            return declaration.header.at.error("this alias is defined by itself");
        }
        self.program.alias_depth += 1;
        let ty =
            Checker::new(self.program, bind(&declaration.generics, arguments)).resolve_type(target);
        self.program.alias_depth -= 1;
        ty
    }

    /// Reports the errors in a type's declaration, whether or not anything uses the type.
    pub fn check_declaration(&mut self, declaration: Id<TypeDeclaration>) -> Outcome<()> {
        let arguments = unknowns(declaration.generics.len());
        let ty = self.declared_type(declaration, &arguments, declaration.header.at)?;
        self.program.parts(ty);
        Ok(())
    }

    pub fn resolve_types(&mut self, nodes: &[Node]) -> Outcome<Vec<Type>> {
        nodes.iter().map(|node| self.resolve_type(node)).collect()
    }

    pub fn resolve_result(&mut self, result: Option<Node>) -> Outcome<Type> {
        result.map_or(Ok(Type::UNIT), |node| self.resolve_type(node))
    }

    pub fn resolve_type(&mut self, node: Node) -> Outcome<Type> {
        Ok(match &node.kind {
            ExprKind::Borrow { mutable, operand } => self.resolve_type(operand)?.borrowed(*mutable),
            ExprKind::Deref(target) => self.resolve_type(target)?.pointer(),
            ExprKind::Tuple(parts) => Type::new(Head::Tuple, self.resolve_types(parts)?),
            ExprKind::NeverType => Type::NEVER,
            ExprKind::ArrayType { length, element } => {
                let head = Head::Array { length: self.array_length(length)? };
                Type::new(head, vec![self.resolve_type(element)?])
            }
            ExprKind::FunctionType { parameters, result } => {
                Type::function(self.resolve_types(parameters)?, self.resolve_result(*result)?)
            }
            ExprKind::Unsupported(feature) => return node.at.outside_subset(feature),
            _ => match (self.meaning(node, false)?, &node.kind) {
                (Some(Meaning::Type(ty, open)), _) if open.is_empty() => ty,
                (Some(Meaning::Type(ty, _)), _) => {
                    return node.at.error(format!("`{ty}` needs its arguments"));
                }
                (None, ExprKind::Name(name)) => {
                    return node.at.error(format!("unknown type `{name}`"));
                }
                (None, ExprKind::Index(base, _) | ExprKind::Field(base, _)) => {
                    self.resolve_type(base)?;
                    return node.at.error("expected a type");
                }
                _ => return node.at.error("expected a type"),
            },
        })
    }

    pub fn array_length(&mut self, node: Node) -> Outcome<usize> {
        match self.expect(node, Type::INT)?.kind {
            Kind::Constant(length @ 0..0x1000_0000) => Ok(length as usize),
            Kind::Constant(_) => node.at.error("this length is out of range"),
            _ => {
                node.at.outside_subset("an array length that is more than arithmetic on constants")
            }
        }
    }

    /// The type that a method belongs to.
    pub fn owner_type(&mut self, choice: &Choice) -> Outcome<Option<Type>> {
        let Some((name, generics)) = &choice.function.owner else { return Ok(None) };
        if family_of(&choice.function).is_some() {
            return Ok(Some(choice.arguments[0]));
        }
        let at = choice.function.header.at;
        match self.program.modules.in_scope(name, at) {
            Some(Item::Type(declaration)) if declaration.generics.len() == generics.len() => {
                self.declared_type(declaration, &choice.arguments[..generics.len()], at).map(Some)
            }
            Some(Item::Type(_)) => {
                at.outside_subset("a method that does not list its type's parameters")
            }
            _ => Type::predefined(name)
                .map(Some)
                .map_or_else(|| at.error(format!("unknown type `{name}`")), Ok),
        }
    }

    /// The type names that are in scope in a function.
    pub fn environment(&mut self, choice: &Choice) -> Outcome<Vec<(Name, Type)>> {
        let mut generics = bind(&type_parameters(&choice.function), &choice.arguments);
        generics.extend(self.owner_type(choice)?.map(|owner| ("Self", owner)));
        Ok(generics)
    }

    pub fn signature(&mut self, choice: &Choice) -> Outcome<Signature> {
        let function = choice.function.0;
        if let Some(feature) = function.unsupported {
            return function.header.at.outside_subset(feature);
        }
        let generics = self.environment(choice)?;
        let mut parameters = Vec::new();
        if let Some(receiver) = function.receiver {
            let Some(&(_, owner)) = generics.last().filter(|_| function.owner.is_some()) else {
                return function.header.at.error("only a method has a `self`");
            };
            parameters.push(match receiver {
                Receiver::Borrowed { mutable } => owner.borrowed(mutable),
                Receiver::Value => owner,
            });
        }
        let mut inner = Checker::new(self.program, generics);
        for (generic, argument) in function.generics.iter().zip(own_arguments(choice)) {
            if let Some(bound) = generic.signature {
                argument.unify(inner.resolve_type(bound)?);
            }
        }
        for (_, node) in &function.parameters {
            parameters.push(inner.resolve_type(node)?);
        }
        Ok(Signature { parameters, result: inner.resolve_result(function.result)? })
    }

    pub fn function_in(&self, module: ModuleId, name: Name, at: Position) -> Outcome<Choice> {
        let modules = &self.program.modules;
        match modules.item(module, name) {
            Some(Item::Function(function)) => Ok(Choice::new(function)),
            _ => at.error(format!("{} has no function `{name}`", modules.all[module].file.name)),
        }
    }

    pub fn hook(&self, name: Name, at: Position) -> Outcome<Choice> {
        self.function_in(self.program.modules.hooks, name, at)
    }
}

/// The type arguments that a call may write: the function's own, without its owner's.
pub fn own_arguments(choice: &Choice) -> &[Type] {
    &choice.arguments[choice.arguments.len() - choice.function.generics.len()..]
}
