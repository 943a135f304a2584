//! The type checker. It turns one instance of a function at a time into a typed tree, and notes
//! the instances that the tree calls, so library code is checked only when it is reached.

mod aggregates;
mod body;
mod calls;
mod closures;
mod contracts;
mod control;
mod conversions;
mod expressions;
mod globals;
mod intrinsics;
mod loops;
mod methods;
mod moves;
mod names;
mod operators;
mod patterns;
mod places;
mod supplied;

use crate::modules::{Item, Modules};
use crate::source::{Errors, Id, Origin, Outcome, Position};
use crate::syntax::{Declaration, Function, Global, Name, Storage};
use crate::tree::{Body, InstanceId, Supplied, Template, Term};
use crate::types::{Head, Type, in_brackets};
use anyhow::bail;
use body::Checker;
use std::collections::HashMap;

/// Stops a generic function that calls itself with ever larger types.
const INSTANCE_DEPTH_LIMIT: usize = 200;

#[derive(Clone, Copy)]
pub struct Instance {
    template: Template,
    arguments: &'static [Type],
    /// The call that first asked for it; the innermost one in the program, if there is one.
    requested_at: Position,
    depth: usize,
}

impl Instance {
    pub fn position(&self) -> Position {
        match self.template {
            Template::Function(function) => function.header.at,
            Template::Accessor(global) => global.header.at,
            Template::Supplied(_) => self.requested_at,
        }
    }

    pub fn name(&self) -> String {
        let name = match self.template {
            Template::Function(function) => qualified_name(function.0),
            Template::Accessor(global) => global.header.name.to_owned(),
            Template::Supplied(method) => method.name().to_owned(),
        };
        name + &in_brackets(self.arguments)
    }
}

fn qualified_name(function: &Function) -> String {
    match &function.owner {
        Some((owner, _)) => format!("{owner}.{}", function.header.name),
        None => function.header.name.to_owned(),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Owner {
    Type(Head),
    Family(Name),
}

/// What a type has if any of its parts has it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Quality {
    Owning,
    View,
}

/// The library types that the language itself uses.
#[derive(Clone, Copy)]
pub struct Known {
    text: Head,
    vector: Head,
    slice: Head,
    boxed: Head,
    option: Head,
    result: Head,
}

pub struct Program {
    pub modules: Modules,
    pub errors: Errors,
    pub instances: Vec<Instance>,
    instance_ids: HashMap<(Template, Vec<Type>), InstanceId>,
    known: Known,
    methods: HashMap<(Owner, Name), Vec<Id<Function>>>,
    fields: HashMap<(Type, usize), &'static [Type]>,
    qualities: HashMap<(Type, Quality), bool>,
    /// Each global's value as checked, or its error.
    globals: HashMap<Id<Global>, Outcome<Term>>,
    /// The aliases that are being expanded.
    alias_depth: usize,
}

impl Program {
    pub fn new(modules: Modules) -> anyhow::Result<Program> {
        let head = |name| match modules.item(modules.prelude, name) {
            Some(Item::Type(declaration)) => Ok(Head::Named(declaration)),
            _ => bail!("the prelude has no type `{name}`"),
        };
        let known = Known {
            text: head("Str")?,
            vector: head("Vec")?,
            slice: head("Slice")?,
            boxed: head("Box")?,
            option: head("Option")?,
            result: head("Result")?,
        };
        let mut program = Program {
            modules,
            errors: Errors::default(),
            instances: Vec::new(),
            instance_ids: HashMap::new(),
            known,
            methods: HashMap::new(),
            fields: HashMap::new(),
            qualities: HashMap::new(),
            globals: HashMap::new(),
            alias_depth: 0,
        };
        for declaration in program.declarations(|_| true) {
            if let Declaration::Function(function) = declaration {
                let outcome = Checker::new(&mut program, Vec::new()).declare_method(Id(function));
                program.errors.recover(outcome);
            }
        }
        Ok(program)
    }

    fn declarations(&self, wanted: fn(Origin) -> bool) -> Vec<&'static Declaration> {
        let modules = self.modules.all.iter().filter(|module| wanted(module.file.origin));
        modules.flat_map(|module| module.declarations).collect()
    }

    /// Asks for the runtime's `entry`, and gives its type too.
    pub fn request_entry(&mut self) -> Outcome<(InstanceId, Type)> {
        let at = self.modules.start();
        let mut checker = Checker::new(self, Vec::new());
        let entry = checker.hook("entry", at)?;
        let ty = checker.signature(&entry)?.as_type();
        Ok((self.request(Template::Function(entry.function), Vec::new(), at, 0)?, ty))
    }

    /// Asks for everything that is not generic in the modules from the `wanted` origins.
    pub fn request_all(&mut self, wanted: fn(Origin) -> bool) {
        let entry = self.modules.item(self.modules.hooks, "entry");
        for declaration in self.declarations(wanted) {
            let outcome = match declaration {
                // It calls `main`, which a module under check need not have.
                Declaration::Function(function) if entry == Some(Item::Function(Id(function))) => {
                    Ok(())
                }
                Declaration::Function(function) if names::type_parameters(function).is_empty() => {
                    let template = Template::Function(Id(function));
                    let request = |_| self.request(template, Vec::new(), function.header.at, 0);
                    function.body.map(request).transpose().map(drop)
                }
                Declaration::Global(global) if global.storage != Storage::External => {
                    let template = Template::Accessor(Id(global));
                    self.request(template, Vec::new(), global.header.at, 0).map(drop)
                }
                Declaration::Type(ty) if ty.unsupported.is_some() && ty.header.at.in_library() => {
                    Ok(())
                }
                Declaration::Type(ty) => Checker::new(self, Vec::new()).check_declaration(Id(ty)),
                _ => Ok(()),
            };
            self.errors.recover(outcome);
        }
    }

    fn request(
        &mut self,
        template: Template,
        arguments: Vec<Type>,
        requested_at: Position,
        depth: usize,
    ) -> Outcome<InstanceId> {
        let key = (template, arguments);
        if let Some(&instance) = self.instance_ids.get(&key) {
            return Ok(instance);
        }
        if depth > INSTANCE_DEPTH_LIMIT {
            return requested_at.error("this call asks for instances without end");
        }
        let depth = if key.1.is_empty() { 0 } else { depth };
        let arguments = key.1.clone().leak();
        self.instances.push(Instance { template, arguments, requested_at, depth });
        self.instance_ids.insert(key, self.instances.len() - 1);
        Ok(self.instances.len() - 1)
    }

    /// The typed tree of an instance, unless the program has errors.
    pub fn check(&mut self, instance: InstanceId) -> Option<Body> {
        let instance = self.instances[instance];
        let earlier = self.errors.0.len();
        let outcome = Checker::new(self, Vec::new()).check_instance(instance);
        let body = self.errors.recover(outcome);
        for (at, message) in &mut self.errors.0[earlier..] {
            if !instance.arguments.is_empty() || at.in_library() {
                *message +=
                    &format!(" (in `{}`, used at {})", instance.name(), instance.requested_at);
            }
        }
        body.filter(|_| self.errors.0.is_empty())
    }

    /// The types of the fields of a tuple, a struct, or one variant of an enum.
    pub fn field_types(&mut self, ty: Type, variant: usize) -> &'static [Type] {
        let Some(declaration) = ty.declaration() else { return ty.arguments() };
        let key = (ty.known(), variant);
        if let Some(types) = self.fields.get(&key) {
            return types;
        }
        let mut checker = Checker::new(self, names::bind(&declaration.generics, ty.arguments()));
        let resolve = |&(_, node)| {
            let outcome = checker.resolve_type(node);
            checker.program.errors.recover(outcome).unwrap_or(Type::NEVER)
        };
        let types = declaration.variants()[variant].fields.iter().map(resolve).collect::<Vec<_>>();
        self.fields.entry(key).or_insert(types.leak())
    }

    /// The types that are stored inline in a value of `ty`.
    fn parts(&mut self, ty: Type) -> Vec<Type> {
        match ty.head() {
            Head::Tuple | Head::Array { .. } => ty.arguments().to_vec(),
            Head::Named(_) => {
                let variants = 0..ty.variant_count();
                variants.flat_map(|variant| self.field_types(ty, variant)).copied().collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether a copy of the bytes is not an independent value. `ty` must be known.
    fn is_owning(&mut self, ty: Type) -> bool {
        self.has(ty, Quality::Owning)
    }

    /// Whether a value of `ty` may point into a stack frame.
    pub fn is_view(&mut self, ty: Type) -> bool {
        ty.head() == Head::Pointer || self.has(ty, Quality::View)
    }

    fn has(&mut self, ty: Type, quality: Quality) -> bool {
        if ty.is_scalar() || (quality == Quality::Owning && ty.has_attribute("counted")) {
            return false;
        }
        let ty = ty.exact();
        if let Some(&answer) = self.qualities.get(&(ty, quality)) {
            return answer;
        }
        self.qualities.insert((ty, quality), false);
        let is_own = match quality {
            Quality::Owning => ty.has_attribute("owning") || ty.has_attribute("cell"),
            Quality::View => ty.is_borrow() || ty.has_attribute("view"),
        };
        let answer = is_own || self.parts(ty).into_iter().any(|part| self.has(part, quality));
        self.qualities.insert((ty, quality), answer);
        answer
    }
}

impl Supplied {
    const ALL: [Supplied; 4] =
        [Supplied::Clone, Supplied::Equal, Supplied::Compare, Supplied::Hash];

    fn name(self) -> Name {
        match self {
            Supplied::Clone => "clone",
            Supplied::Equal => "eq",
            Supplied::Compare => "compare",
            Supplied::Hash => "hash",
        }
    }
}
