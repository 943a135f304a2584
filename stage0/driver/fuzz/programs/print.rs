//! Writes a generated program as XIOM.

use std::collections::BTreeSet;

use super::program::{Form, Function, Holding, Node, Pattern, Program, Type, Variable};

const HELPERS: &str = "use xiom.io;
use xiom.mem;

fn choose[T](is_first: Bool, first: T, second: T) -> T { if is_first { first } else { second } }

fn apply[T, U](work: impl fn(T) -> U, value: T) -> U { work(value) }

fn either[T](is_first: Bool, first: &T, second: &T) -> &T { if is_first { first } else { second } }

#[cold]
fn hidden[T](value: T) -> T { value }
";

const TOKEN: &str = "
var LIVE: Int = 0;

type Token = { f0: Int; }

fn Token.new(value: Int) -> Token {
  LIVE += 1;
  Token{ f0: value }
}

fn Token.clone(&self) -> Token { Token.new(self.f0) }

impl Drop for Token {
  fn drop(&mut self) { LIVE -= 1; }
}
";

#[derive(Default)]
struct Printer {
    /// Each type that the program names, and each one that it shows.
    named: BTreeSet<Type>,
    shown: Vec<Type>,
}

/// Leaves out the functions and types that nothing uses.
pub fn print(program: &Program) -> String {
    let mut printer = Printer::default();
    let entry = program.functions.len() - 1;
    let (mut used, mut functions) = (BTreeSet::from([entry]), String::new());
    for (index, function) in program.functions.iter().enumerate().rev() {
        if used.contains(&index) {
            function.body.walk(&mut |node| {
                if let Form::Call(callee) = node.form {
                    used.insert(callee);
                }
            });
            functions += &printer.function(index, function);
        }
    }
    let mut next = 0;
    while let Some(ty) = printer.shown.get(next).cloned() {
        functions += &format!(
            "\nfn show{next}(value: &{}) {{ {} }}\n",
            printer.ty(&ty),
            printer.show_parts(&ty)
        );
        next += 1;
    }
    let types: String = printer.named.clone().iter().map(|ty| printer.declaration(ty)).collect();
    let balance = if printer.named.contains(&Type::Token) { " assert(LIVE == 0);" } else { "" };
    format!("{HELPERS}{types}{functions}\nfn main() {{ f{entry}();{balance} }}\n")
}

fn borrow(holding: Holding) -> &'static str {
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
fn variant(ty: &Type, index: usize, parts: &[String]) -> String {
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
        Pattern::Range(first, last) => format!("{first}..={last}"),
        Pattern::Parts(index, parts) => {
            let types = &ty.variants()[*index];
            let parts: Vec<_> =
                parts.iter().zip(types).map(|(part, ty)| pattern_text(part, ty)).collect();
            variant(ty, *index, &parts)
        }
    }
}

fn field(base: &str, ty: &Type, index: usize) -> String {
    match ty {
        Type::Tuple(_) => format!("{base}.{index}"),
        Type::Box(_) => format!("(*{base})"),
        _ => format!("{base}.f{index}"),
    }
}

impl Printer {
    fn types(&mut self, types: &[Type]) -> Vec<String> {
        types.iter().map(|ty| self.ty(ty)).collect()
    }

    fn ty(&mut self, ty: &Type) -> String {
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

    fn declaration(&mut self, ty: &Type) -> String {
        match ty {
            Type::Token => TOKEN.into(),
            Type::Struct(id, fields) => {
                let fields = self.types(fields).into_iter().enumerate();
                format!(
                    "\ntype S{id} = {{ {}}}\n",
                    fields.map(|(index, ty)| format!("f{index}: {ty}; ")).collect::<String>()
                )
            }
            Type::Enum(id, variants) => {
                let mut text =
                    |(index, parts): (usize, &Vec<Type>)| variant(ty, index, &self.types(parts));
                let variants: Vec<_> = variants.iter().enumerate().map(&mut text).collect();
                format!(
                    "\nenum E{id} {{ {} }}\n",
                    variants.join(", ").replacen(&format!("E{id}.V"), "V", usize::MAX)
                )
            }
            _ => String::new(),
        }
    }

    fn function(&mut self, index: usize, function: &Function) -> String {
        let mut parameter = |(variable, ty): &(Variable, Type)| {
            format!("v{}: {}{}", variable.id, borrow(variable.holding), self.ty(ty))
        };
        let parameters =
            function.parameters.iter().map(&mut parameter).collect::<Vec<_>>().join(", ");
        let (result, body) = (self.ty(&function.body.ty), self.block(&function.body));
        format!("\n{}fn f{index}({parameters}) -> {result} {body}\n", function.attribute)
    }

    /// A statement that prints `value`. A NaN has no bits that can be relied on.
    fn show(&mut self, value: &str, ty: &Type) -> String {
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

    fn show_parts(&mut self, ty: &Type) -> String {
        let mut forms = Vec::new();
        for (index, parts) in ty.variants().iter().enumerate() {
            let names: Vec<_> = (0..parts.len()).map(|position| format!("p{position}")).collect();
            let is_enum = matches!(ty, Type::Enum(..) | Type::Option(_));
            let mut show = |(position, part): (usize, &Type)| match is_enum {
                true => self.show(&names[position], part),
                false => self.show(&field("(*value)", ty, position), part),
            };
            match ty {
                Type::Array(..) | Type::Vector(_) => {
                    return format!("for item in value {{ {} }}", self.show("item", &parts[0]));
                }
                _ if !is_enum => return parts.iter().enumerate().map(&mut show).collect(),
                _ => {
                    let shown: String = parts.iter().enumerate().map(&mut show).collect();
                    forms.push(format!(
                        "{} => {{ io.println({index}); {shown} }}",
                        variant(ty, index, &names)
                    ));
                }
            }
        }
        format!("match value {{ {} }}", forms.join(" "))
    }

    fn block(&mut self, node: &Node) -> String {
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
    fn node(&mut self, node: &Node) -> String {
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
                let subject = self.node(&children[0]);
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
                    "fn(v{}: {}) -> {} {}",
                    variable.id,
                    self.ty(parameter),
                    self.ty(&children[0].ty),
                    self.block(&children[0])
                )
            }
            _ => return self.operation(node),
        };
        if *ty == Type::Unit { text } else { format!("({text})") }
    }

    fn operation(&mut self, Node { form, ty, children }: &Node) -> String {
        let (parts, name) = (self.nodes(children), self.ty(ty));
        match (form, ty) {
            (Form::Integer(value), Type::Integer(it)) if it.bits == 128 => {
                format!("({{ let wide: Int128 = {value}; wide }})")
            }
            (Form::Integer(value), Type::Integer(it)) => {
                let text = format!("{value}{}{}", if it.signed { 'i' } else { 'u' }, it.bits);
                if *value < 0 { format!("({text})") } else { text }
            }
            (Form::Integer(value), _) => (*value != 0).to_string(),
            (Form::Float(value), Type::Float { bits: 32 }) => format!("({:?}f32)", *value as f32),
            (Form::Float(value), _) => format!("({value:?}f64)"),
            (Form::Text(text), _) => format!("{text:?}"),
            (Form::Variable(Variable { id, holding: Holding::Value }), _) => format!("v{id}"),
            (Form::Variable(Variable { id, .. }), _) => format!("(*v{id})"),
            (Form::Field(index), _) => field(&parts[0], &children[0].ty, *index),
            (Form::Index, _) => format!("{}[{}]", parts[0], parts[1]),
            (Form::Build(_), Type::Struct(..)) => {
                let fields: Vec<_> = parts
                    .iter()
                    .enumerate()
                    .map(|(index, part)| format!("f{index}: {part}"))
                    .collect();
                format!("({name}{{ {} }})", fields.join(", "))
            }
            (Form::Build(_), Type::Array(..)) => {
                format!("({{ let array: {name} = [{}]; array }})", parts.join(", "))
            }
            (Form::Build(_), Type::Vector(_)) => format!("[{}]", parts.join(", ")),
            (Form::Build(_), Type::Box(_) | Type::Token) => format!("{name}.new({})", parts[0]),
            (Form::Build(0), Type::Option(_)) => format!("({{ let none: {name} = None; none }})"),
            (Form::Build(index), _) => variant(ty, *index, &parts),
            (Form::Prefix(operator), _) => format!("({operator}({{ {} }}))", parts[0]),
            (Form::Infix(operator), _) => format!("({} {operator} {})", parts[0], parts[1]),
            (Form::Cast, _) => format!("({} as {name})", parts[0]),
            (Form::Method(method), _) => {
                format!("{}.{method}({})", parts[0], parts[1..].join(", "))
            }
            (Form::Borrow(holding), _) => format!("{}{}", borrow(*holding), parts[0]),
            (Form::Call(function), _) => format!("f{function}({})", parts.join(", ")),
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
                format!("var v{}: {} = {};", variable.id, self.ty(&children[0].ty), parts[0])
            }
            (Form::Assign(operator), _) => format!("{} {operator}= {};", parts[0], parts[1]),
            (Form::Break { label }, _) => format!("break @l{label};"),
            (Form::Continue { label }, _) => format!("continue @l{label};"),
            (Form::Return, _) => format!("return {};", parts[0]),
            (Form::Show, _) => self.show(&parts[0], &children[0].ty),
            (Form::Fault, _) => "*(0 as *Int) = 1;".into(),
            _ => unreachable!("`node` prints the forms that end in a block"),
        }
    }
}
