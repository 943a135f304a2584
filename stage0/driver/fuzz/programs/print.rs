//! Writes the types, statements and expressions of a generated program as XIOM.

use std::collections::{BTreeMap, BTreeSet};

use super::program::{Form, Habit, Holding, Node, Pattern, Program, Route, Type, Variable};

pub struct Printer<'a> {
    pub program: &'a Program,
    /// Each type that the program names, each one that it shows, and each one that has a global.
    pub named: BTreeSet<Type>,
    pub shown: Vec<Type>,
    pub globals: BTreeSet<Type>,
    /// The variables that are not called by their numbers.
    pub aliases: BTreeMap<usize, String>,
}

pub fn borrow(holding: Holding) -> &'static str {
    match holding {
        Holding::Value => "",
        Holding::Borrow => "&",
        Holding::MutableBorrow => "&mut ",
    }
}

fn indented(lines: impl IntoIterator<Item = String>) -> String {
    let lines: String =
        lines.into_iter().map(|line| format!("\n{line}").replace('\n', "\n  ")).collect();
    if lines.is_empty() { "{}".into() } else { format!("{{{lines}\n}}") }
}

/// A variant, with `parts` in parentheses if it has any.
pub fn variant(ty: &Type, index: usize, parts: &[String]) -> String {
    let name = match ty {
        Type::Enum(id, _) => format!("E{id}.V{index}"),
        Type::Option(_) => ["None", "Some"][index].into(),
        _ => String::new(),
    };
    if parts.is_empty() { name } else { format!("{name}({})", parts.join(", ")) }
}

fn pattern_text(pattern: &Pattern, ty: &Type) -> String {
    match pattern {
        Pattern::Any => "_".into(),
        Pattern::Bind(variable) => format!("v{}", variable.id),
        Pattern::Range(first, last) if first == last => first.to_string(),
        Pattern::Range(first, last) if last % 4 == 0 => format!("{first}..{}", last + 1),
        Pattern::Text(text) => format!("{text:?}"),
        Pattern::Either(choices) => {
            choices.iter().map(|it| pattern_text(it, ty)).collect::<Vec<_>>().join(" | ")
        }
        Pattern::Range(first, last) => format!("{first}..={last}"),
        Pattern::Parts(index, parts) => {
            let types = &ty.variants()[*index];
            let parts: Vec<_> =
                parts.iter().zip(types).map(|(part, ty)| pattern_text(part, ty)).collect();
            variant(ty, *index, &parts)
        }
    }
}

pub fn field(base: &str, ty: &Type, index: usize) -> String {
    match ty {
        Type::Tuple(_) => format!("{base}.{index}"),
        Type::Box(_) => format!("(*{base})"),
        _ => format!("{base}.f{index}"),
    }
}

impl Printer<'_> {
    /// The accepted spelling if the program has the habit, and else the canonical one.
    pub fn spell<T>(&self, habit: Habit, accepted: T, canonical: T) -> T {
        if self.program.habits.contains(&habit) { accepted } else { canonical }
    }

    pub fn types(&mut self, types: &[Type]) -> Vec<String> {
        types.iter().map(|ty| self.ty(ty)).collect()
    }

    pub fn ty(&mut self, ty: &Type) -> String {
        if self.named.insert(ty.clone()) {
            self.types(&ty.variants().concat());
        }
        match ty {
            Type::Unit => "()".into(),
            Type::Bool => "Bool".into(),
            Type::Integer(it) => format!("{}Int{}", if it.signed { "" } else { "U" }, it.bits),
            Type::Float { bits } => format!("Float{bits}"),
            Type::Text => "Str".into(),
            Type::Token => "Token".into(),
            Type::Noisy => "Noisy".into(),
            Type::Map(pair) => format!("Map[{}]", self.types(&pair.variants().concat()).join(", ")),
            Type::Slice(element) => format!("Slice[{}]", self.ty(element)),
            Type::Iterator(element) => format!("impl Iterator[{}]", self.ty(element)),
            Type::Tuple(parts) => format!("({})", self.types(parts).join(", ")),
            Type::Struct(id, _) => format!("S{id}"),
            Type::Enum(id, _) => format!("E{id}"),
            Type::Option(inner) => format!("Option[{}]", self.ty(inner)),
            Type::Array(length, element) => format!("[{length}]{}", self.ty(element)),
            Type::Vector(element) => format!("Vec[{}]", self.ty(element)),
            Type::Box(inner) => format!("Box[{}]", self.ty(inner)),
            Type::Function(parameter, result) => {
                format!("fn({}) -> {}", self.ty(parameter), self.ty(result))
            }
        }
    }

    /// A type where it is declared, which alone may have angle brackets.
    pub fn annotation(&mut self, ty: &Type) -> String {
        let text = self.ty(ty);
        let has_array = ty.holds(|part| matches!(part, Type::Array(..) | Type::Function(..)));
        if has_array {
            text
        } else {
            self.spell(Habit::AngleBrackets, text.replace('[', "<").replace(']', ">"), text)
        }
    }

    /// A statement that prints `value`. A NaN has no bits that can be relied on.
    pub fn show(&mut self, value: &str, ty: &Type) -> String {
        if ty.is_scalar() && !matches!(ty, Type::Float { .. }) || *ty == Type::Text {
            return format!("io.println({value});");
        }
        if matches!(ty, Type::Float { .. }) {
            return format!(
                "{{ let x = {value}; io.println(if x == x {{ x.to_bits() }} else {{ 1 }}); }}"
            );
        }
        if !self.shown.contains(ty) {
            self.shown.push(ty.clone());
        }
        format!("show{}(&{value});", self.shown.iter().take_while(|other| *other != ty).count())
    }

    pub fn block(&mut self, node: &Node) -> String {
        let parts = if matches!(node.form, Form::Block) {
            &node.children[..]
        } else {
            std::slice::from_ref(node)
        };
        let value = (node.ty != Type::Unit).then(|| parts.len() - 1);
        let mut line = |(index, part)| {
            let text = self.node(part);
            if Some(index) == value || text.ends_with([';', '}']) { text } else { text + ";" }
        };
        indented(parts.iter().enumerate().map(&mut line))
    }

    fn nodes(&mut self, nodes: &[Node]) -> Vec<String> {
        nodes.iter().map(|node| self.node(node)).collect()
    }

    /// Whatever has a value is an atom, or in parentheses.
    pub fn node(&mut self, node: &Node) -> String {
        let Node { form, ty, children } = node;
        let text = match form {
            Form::Block => self.block(node),
            Form::If => format!(
                "if {} {} else {}",
                self.node(&children[0]),
                self.block(&children[1]),
                self.block(&children[2])
            ),
            Form::Match(patterns) => {
                let mut subject = self.node(&children[0]);
                if matches!(children[0].form, Form::Variable(_))
                    && patterns.iter().all(|it| matches!(it, Pattern::Any | Pattern::Parts(..)))
                {
                    // Patterns see through a borrow.
                    subject.retain(|letter| !"(*)".contains(letter));
                }
                let mut arm = |(pattern, arm): (&Pattern, &[Node])| {
                    let is_plain = matches!(arm[0].form, Form::Integer(1));
                    let guard = if is_plain {
                        String::new()
                    } else {
                        format!(" if {}", self.node(&arm[0]))
                    };
                    format!(
                        "{}{guard} => {}",
                        pattern_text(pattern, &children[0].ty),
                        self.block(&arm[1])
                    )
                };
                format!(
                    "match {subject} {}",
                    indented(patterns.iter().zip(children[1..].chunks(2)).map(&mut arm))
                )
            }
            Form::With(variable) => indented([
                format!("let v{} = {};", variable.id, self.node(&children[0])),
                self.block(&children[1]),
            ]),
            Form::Range { counter: Variable { id, .. }, inclusive } => {
                let range = self.nodes(&children[..2]).join(if *inclusive { "..=" } else { ".." });
                format!("@l{id}: for v{id} in {range} {}", self.block(&children[2]))
            }
            Form::Each(Variable { id, .. }) => format!(
                "@l{id}: for v{id} in {} {}",
                self.node(&children[0]),
                self.block(&children[1])
            ),
            Form::While { label } => {
                format!("@l{label}: while {} {}", self.node(&children[0]), self.block(&children[1]))
            }
            Form::Defer => format!("defer {}", self.block(&children[0])),
            Form::Confined => format!("unsafe {}", self.block(&children[0])),
            Form::Closure(variable) => {
                let Type::Function(parameter, _) = ty else {
                    unreachable!("a closure is a function")
                };
                format!(
                    "fn(v{}: {}{}) -> {} {}",
                    variable.id,
                    borrow(variable.holding),
                    self.ty(parameter),
                    self.ty(&children[0].ty),
                    self.block(&children[0])
                )
            }
            _ => return self.operation(node),
        };
        if *ty == Type::Unit { text } else { format!("({text})") }
    }

    fn operator(&self, operator: &'static str) -> &'static str {
        let word = match operator {
            "&&" => "and",
            "||" => "or",
            "!" => "not ",
            _ => operator,
        };
        self.spell(Habit::WordOperators, word, operator)
    }

    pub fn global(&mut self, ty: &Type) -> String {
        self.globals.insert(ty.clone());
        format!("THE_{}", self.ty(ty).to_uppercase()).replace(|it: char| !it.is_alphanumeric(), "_")
    }

    fn call(
        &mut self,
        index: usize,
        route: Route,
        arguments: &[Node],
        mut parts: Vec<String>,
    ) -> String {
        let Some(id) = self.program.functions[index].interface else {
            if route == Route::Pointer {
                return format!("hidden(g{index})({})", parts.join(", "));
            }
            for (part, argument) in parts.iter_mut().zip(arguments) {
                if matches!(argument.form, Form::Borrow(_))
                    && self.program.habits.contains(&Habit::ImplicitBorrows)
                {
                    *part = self.node(&argument.children[0]);
                }
            }
            return format!("g{index}({})", parts.join(", "));
        };
        let callee = match route {
            Route::Direct | Route::Pointer => format!("{}.m{id}", self.ty(&arguments[0].ty)),
            Route::DefaultMethod => format!("{}.default{id}", self.ty(&arguments[0].ty)),
            Route::Bound => format!("bound{id}"),
            Route::Dynamic => format!("dynamic{id}"),
            Route::Boxed => {
                parts[0] = format!("Box.new({}.clone())", self.node(&arguments[0].children[0]));
                format!("boxed{id}")
            }
        };
        format!("{callee}({})", parts.join(", "))
    }

    fn operation(&mut self, Node { form, ty, children }: &Node) -> String {
        let (parts, name) = (self.nodes(children), self.ty(ty));
        match (form, ty) {
            (Form::Integer(value), Type::Integer(it)) if it.bits == 128 => {
                let value =
                    if it.signed { value.to_string() } else { (*value as u128).to_string() };
                format!("({{ let wide: {name} = {value}; wide }})")
            }
            (Form::Integer(value), Type::Integer(it)) => {
                let text = format!("{value}{}{}", if it.signed { 'i' } else { 'u' }, it.bits);
                if *value < 0 { format!("({text})") } else { text }
            }
            (Form::Integer(value), _) => (*value != 0).to_string(),
            (Form::Float(value), Type::Float { bits: 32 }) => format!("({:?}f32)", *value as f32),
            (Form::Float(value), _) => format!("({value:?}f64)"),
            (Form::Text(text), _) => format!("{text:?}"),
            (Form::Variable(Variable { id, holding }), _) => {
                let name = self.aliases.get(id).cloned().unwrap_or_else(|| format!("v{id}"));
                let is_direct = *holding == Holding::Value || matches!(ty, Type::Slice(_));
                if is_direct { name } else { format!("(*{name})") }
            }
            (Form::Run, _) => "(io.args().len() - 1)".into(),
            (Form::Global, _) => self.global(ty),
            (Form::SetGlobal, _) => format!("{} = {};", self.global(&children[0].ty), parts[0]),
            (Form::Move, _) => parts[0].clone(),
            (Form::Field(index), _) => field(&parts[0], &children[0].ty, *index),
            (Form::Index, _) => format!("{}[{}]", parts[0], parts[1]),
            (Form::Build(_), Type::Struct(..)) => {
                let fields: Vec<_> = parts
                    .iter()
                    .enumerate()
                    .map(|(index, part)| format!("f{index}: {part}"))
                    .collect();
                format!(
                    "({name}{{ {} }})",
                    fields.join(self.spell(Habit::SemicolonFields, "; ", ", "))
                )
            }
            (Form::Build(_), Type::Array(..)) => {
                format!("({{ let array: {name} = [{}]; array }})", parts.join(", "))
            }
            (Form::Build(_), Type::Vector(_)) => format!("[{}]", parts.join(", ")),
            (Form::Build(_), Type::Map(_)) => format!("map_of([{}])", parts.join(", ")),
            (Form::Build(_), Type::Box(_) | Type::Token | Type::Noisy) => {
                format!("{name}.new({})", parts[0])
            }
            (Form::Build(0), Type::Option(_)) => format!("({{ let none: {name} = None; none }})"),
            (Form::Build(index), Type::Enum(..)) => variant(ty, *index, &parts).replacen(
                '.',
                self.spell(Habit::DoubleColons, "::", "."),
                1,
            ),
            (Form::Build(index), _) => variant(ty, *index, &parts),
            (Form::Prefix(operator), _) => {
                format!("({}({{ {} }}))", self.operator(operator), parts[0])
            }
            (Form::Infix(operator) | Form::Checked(operator), _) => {
                format!("({} {} {})", parts[0], self.operator(operator), parts[1])
            }
            (Form::Cast, _) => format!("({} as {name})", parts[0]),
            (Form::Method(method @ ("remove" | "get_or" | "compare")), _) => {
                format!("{}.{method}(&{})", parts[0], parts[1..].join(", "))
            }
            (Form::Iterate("range"), _) => format!("({}..{})", parts[0], parts[1]),
            (Form::Method(method) | Form::Iterate(method), _) => {
                format!("{}.{method}({})", parts[0], parts[1..].join(", "))
            }
            (Form::Borrow(holding), _) => format!("{}{}", borrow(*holding), parts[0]),
            (Form::Call(function, route), _) => self.call(*function, *route, children, parts),
            (Form::Generic("either"), _) => format!("(*either({}))", parts.join(", ")),
            (Form::Generic(function), _) => format!("{function}({})", parts.join(", ")),
            (Form::Update(index), _) => {
                format!("({name}{{ f{index}: {}, ..{} }})", parts[0], parts[1])
            }
            (Form::Unpack(variables), _) => {
                let names: Vec<_> =
                    variables.iter().map(|variable| format!("v{}", variable.id)).collect();
                format!("var ({}) = {};", names.join(", "), parts[0])
            }
            (Form::Try, _) => format!("{}?", parts[0]),
            (Form::Let(variable), _) => {
                let keyword = self.spell(Habit::LetMut, "let mut", "var");
                format!(
                    "{keyword} v{}: {} = {};",
                    variable.id,
                    self.annotation(&children[0].ty),
                    parts[0]
                )
            }
            (Form::Assign(operator), _) => format!("{} {operator}= {};", parts[0], parts[1]),
            (Form::Break { label }, _) => format!("break @l{label};"),
            (Form::Continue { label }, _) => format!("continue @l{label};"),
            (Form::Return, _) => format!("return {};", parts[0]),
            (Form::Show, _) => self.show(&parts[0], &children[0].ty),
            (Form::DivisionByZero, _) => "io.println(1 / hidden(0));".into(),
            (Form::Fault, _) => "*(0 as *Int) = 1;".into(),
            _ => unreachable!("`node` prints the forms that end in a block"),
        }
    }
}
