//! Writes a whole generated program as XIOM, leaving out whatever nothing uses.

use std::collections::BTreeMap;

use super::{
    print::{Printer, borrow, field, variant},
    program::{Form, Function, Habit, Holding, Node, Program, Type, Variable},
};

/// Each is declared only if the program has the text beside it.
const HELPERS: [(&str, &str); 14] = [
    (
        "choose(",
        "fn choose[T](is_first: Bool, first: T, second: T) -> T { if is_first { first } else { second } }",
    ),
    ("apply(", "fn apply[T, U](work: impl fn(T) -> U, value: T) -> U { work(value) }"),
    (
        "either(",
        "fn either[T](is_first: Bool, first: &T, second: &T) -> &T { if is_first { first } else { second } }",
    ),
    ("hidden(", "#[cold]\nfn hidden[T](value: T) -> T { value }"),
    ("getter(", "fn getter[T](value: &T) -> T { *value }"),
    (
        "first_of(",
        "fn first_of[T](items: &Vec[T]) -> Option[T] { if items.len() > 0 { Some(items[0]) } else { None } }",
    ),
    ("consume(", "fn consume[T, U](first: T, second: U) {}"),
    ("noted(", "var NOTES: Int = 0;\n\nfn noted(value: Int) -> Bool { NOTES += value; true }"),
    (
        "map_of(",
        "fn map_of[K, V](pairs: Vec[(K, V)]) -> Map[K, V] {
  var map = Map[K, V].new();
  for (key, value) in pairs { map.insert(key.clone(), value.clone()); }
  map
}",
    ),
    (
        "noise(",
        "#[cold]
fn noise[T](zero: T, seed: Int, shift: Int, length: Int) -> Vec[T] {
  var (items, state) = (Vec[T].new(), seed);
  for _ in 0..length {
    state = state * 6364136223846793005 + 1442695040888963407;
    items.push(((state ^ state >> 29) >> shift) as T);
  }
  items
}",
    ),
    (
        "on_two_threads(",
        "use xiom.thread;

fn on_two_threads[T, U](work: impl fn(T) -> U, value: T) -> U {
  let first = thread.spawn(fn() -> U { work(value.clone()) });
  let second = thread.spawn(fn() -> U { work(value.clone()) });
  first.join().unwrap();
  second.join().unwrap()
}",
    ),
    (
        "Token",
        "var LIVE: Int = 0;

type Token = { f0: Int; }

fn Token.new(value: Int) -> Token {
  LIVE += 1;
  Token{ f0: value }
}

fn Token.clone(&self) -> Token { Token.new(self.f0) }

impl Drop for Token {
  fn drop(&mut self) { LIVE -= 1; }
}",
    ),
    (
        "Noisy",
        "type Noisy = { f0: Int; }

fn Noisy.new(value: Int) -> Noisy { Noisy{ f0: value } }

impl Drop for Noisy {
  fn drop(&mut self) { io.println(self.f0); }
}",
    ),
    ("mem.", "use xiom.mem;"),
];

pub fn print(program: &Program) -> String {
    let mut printer = Printer {
        program,
        named: Default::default(),
        shown: Vec::new(),
        globals: Default::default(),
        aliases: BTreeMap::new(),
    };
    let (mut items, mut interfaces) = (Vec::new(), BTreeMap::new());
    for index in program.used_functions() {
        let function = &program.functions[index];
        items.push(printer.function(index, function));
        interfaces.extend(function.interface.map(|id| (id, function)));
    }
    items.extend(interfaces.into_iter().map(|(id, function)| printer.interface(id, function)));
    let mut next = 0;
    while let Some(ty) = printer.shown.get(next).cloned() {
        let (name, parts) = (printer.ty(&ty), printer.show_parts(&ty));
        items.push(format!("fn show{next}(value: &{name}) {{ {parts} }}"));
        next += 1;
    }
    for ty in printer.globals.clone() {
        let zero = printer.node(&Node::simplest(&ty).expect("it has a literal"));
        items.push(format!("var {}: {} = {zero};", printer.global(&ty), printer.ty(&ty)));
    }
    items.extend(printer.named.clone().iter().filter_map(|ty| printer.declaration(ty)));
    let mut text = items.join("\n\n");
    for (_, helper) in HELPERS.iter().filter(|(start, _)| items.iter().any(|it| it.contains(start)))
    {
        text = format!("{helper}\n\n{text}");
    }
    let entry = program.functions.len() - 1;
    let balance = if text.contains("LIVE") { " assert(LIVE == 0);" } else { "" };
    let notes = if text.contains("NOTES") { " if NOTES != 0 { io.println(NOTES); }" } else { "" };
    let import = printer.spell(Habit::ImplicitModules, "", "use xiom.io;\n\n");
    format!("{import}{text}\n\nfn main() {{ g{entry}();{balance}{notes} }}\n")
}

impl Printer<'_> {
    fn declaration(&mut self, ty: &Type) -> Option<String> {
        match ty {
            Type::Struct(id, fields) => {
                let fields = self.types(fields).into_iter().enumerate();
                let fields: Vec<_> = fields.map(|(index, ty)| format!("f{index}: {ty}")).collect();
                let accepted = format!("struct S{id} {{ {} }}", fields.join(", "));
                let canonical = format!("type S{id} = {{ {}; }}", fields.join("; "));
                Some(self.spell(Habit::StructKeyword, accepted, canonical))
            }
            Type::Enum(id, variants) => {
                let mut text =
                    |(index, parts): (usize, &Vec<Type>)| variant(ty, index, &self.types(parts));
                let variants: Vec<_> = variants.iter().enumerate().map(&mut text).collect();
                let variants = variants.join(", ").replace(&format!("E{id}.V"), "V");
                Some(format!("enum E{id} {{ {variants} }}"))
            }
            _ => None,
        }
    }

    /// Each with a comma after it.
    fn parameters(&mut self, parameters: &[(Variable, Type)]) -> String {
        let parameter = |(variable, ty): &(Variable, Type)| {
            let sign = if matches!(ty, Type::Slice(_)) { "" } else { borrow(variable.holding) };
            format!("v{}: {sign}{}, ", variable.id, self.annotation(ty))
        };
        parameters.iter().map(parameter).collect()
    }

    fn function(&mut self, index: usize, function: &Function) -> String {
        let heading = match (function.interface, &function.parameters[..]) {
            (Some(id), [(receiver, owner), others @ ..]) => {
                self.aliases.insert(receiver.id, "self".into());
                let sign = self.spell(Habit::BareSelf, "", borrow(receiver.holding));
                format!("{}.m{id}({sign}self, {})", self.ty(owner), self.parameters(others))
            }
            (_, parameters) => format!("g{index}({})", self.parameters(parameters)),
        };
        let clauses: String = function.clauses.iter().map(|clause| self.clause(clause)).collect();
        let (result, mut body) = (self.ty(&function.body.ty), self.block(&function.body));
        if function.body.ty != Type::Unit {
            body.insert_str(body.len() - 2, self.spell(Habit::LastStatementValue, ";", ""));
        }
        format!(
            "{}fn {} -> {result} {clauses}{body}",
            function.attribute,
            heading.replace(", )", ")")
        )
    }

    fn clause(&mut self, Node { form, children, .. }: &Node) -> String {
        let Form::Ensures { before, result } = form else {
            return format!("\n  requires: {}\n", self.node(&children[0]));
        };
        let earlier = format!("({})@pre", self.node(&children[0]));
        self.aliases.extend([(before.id, earlier), (result.id, "result".into())]);
        format!("\n  ensures: {}\n", self.node(&children[1]))
    }

    /// With a function for each route to its method.
    fn interface(&mut self, id: usize, method: &Function) -> String {
        let (holding, others) = (method.parameters[0].0.holding, &method.parameters[1..]);
        let names: Vec<_> =
            others.iter().map(|(variable, _)| format!("v{}", variable.id)).collect();
        let (sign, call) = (borrow(holding), format!("m{id}({})", names.join(", ")));
        let rest = format!("{}) -> {}", self.parameters(others), self.ty(&method.body.ty));
        let boxed = format!("\nfn boxed{id}(it: Box[dyn I{id}], {rest} {{ it.{call} }}");
        let text = format!(
            "interface I{id} {{
  fn m{id}({sign}self, {rest};
  fn default{id}({sign}self, {rest} {{ self.{call} }}
}}
fn bound{id}[T: I{id}](it: {sign}T, {rest} {{ it.{call} }}
fn dynamic{id}(it: {sign}dyn I{id}, {rest} {{ it.{call} }}"
        );
        text + if holding == Holding::Borrow { &boxed } else { "" }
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
                Type::Array(..) | Type::Vector(_) | Type::Map(_) => {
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
}
