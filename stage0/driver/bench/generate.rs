//! Writes one large random program in XIOM, C and Go, statement for statement.
//!
//! Every function is called and feeds the printed number, so a compiler can skip none. Every stored
//! value is below 2^20, so nothing wraps and the three languages agree.

const MASK: u64 = (1 << 20) - 1;
const ARRAY_LENGTH: u64 = 64;
const FIELDS: [&str; 4] = ["p", "q", "r", "t"];
const LOCALS: [&str; 3] = ["x", "y", "z"];
const DEEPEST_NESTING: usize = 2;
const CALLS_PER_GROUP: usize = 50;

/// Expressions are text, fully parenthesised. `s.` reaches the state, which C spells `s->`.
enum Line {
    Function(String),
    Declare(&'static str, String),
    Simple(String),
    If(String),
    Else,
    Loop(String, String),
    End,
}

#[derive(Clone, Copy)]
pub enum Language {
    Xiom,
    C,
    Go,
}

pub struct Program {
    lines: Vec<Line>,
    random: fastrand::Rng,
    /// The variables in scope.
    names: Vec<String>,
}

impl Program {
    pub fn generate(line_count: usize) -> Self {
        let names = LOCALS.map(String::from).into();
        let mut program = Self { lines: Vec::new(), random: fastrand::Rng::with_seed(1), names };
        let mut functions = Vec::new();
        while program.lines.len() + functions.len() < line_count {
            program.function(functions.len());
            functions.push(format!("fn{}", functions.len()));
        }
        let mut groups = Vec::new();
        for callees in functions.chunks(CALLS_PER_GROUP) {
            groups.push(format!("group{}", groups.len()));
            program.caller(&groups[groups.len() - 1], callees);
        }
        program.caller("top", &groups);
        program
    }

    fn caller(&mut self, name: &str, callees: &[String]) {
        self.lines.extend([Line::Function(name.into()), Line::Declare("x", "a".into())]);
        let calls =
            callees.iter().map(|callee| Line::Simple(format!("x = x ^ {callee}(s, x, b, d)")));
        self.lines.extend(calls.chain([Line::Simple("return x".into()), Line::End]));
    }

    /// `d` is the depth of calls that the function may still make.
    fn function(&mut self, number: usize) {
        let (first, second, field) =
            (self.random.u64(..MASK), self.random.u64(..MASK), self.pick(&FIELDS));
        self.lines.extend([
            Line::Function(format!("fn{number}")),
            Line::Declare("x", format!("(a + {first}) & {MASK}")),
            Line::Declare("y", format!("b ^ {second}")),
            Line::Declare("z", format!("(s.{field} + d) & {MASK}")),
        ]);
        self.block(0, 3, 6);
        if number > 0 {
            self.lines.push(Line::If("d > 0".into()));
            for local in &LOCALS[..self.random.usize(1..=2)] {
                let callee = self.random.usize(..number);
                self.lines
                    .push(Line::Simple(format!("{local} = fn{callee}(s, {local}, z, d - 1)")));
            }
            self.lines.push(Line::End);
        }
        self.block(0, 1, 3);
        for (local, other) in [("x", "y"), ("y", "z"), ("z", "x")] {
            self.lines.push(Line::Simple(format!("{local} = ({local} + {other}) & {MASK}")));
        }
        self.lines.extend([Line::Simple(format!("return ((x * y) + z) & {MASK}")), Line::End]);
    }

    fn block(&mut self, nesting: usize, fewest: usize, most: usize) {
        for _ in 0..self.random.usize(fewest..=most) {
            match self.random.u8(..100) {
                0..20 if nesting < DEEPEST_NESTING => self.branch(nesting + 1),
                20..35 if nesting < DEEPEST_NESTING => self.repeat(nesting + 1),
                _ => self.assignment(),
            }
        }
    }

    fn branch(&mut self, nesting: usize) {
        let (left, comparison) = (self.operand(), self.pick(&["<", ">", "<=", ">="]));
        let rights =
            [self.random.u64(..MASK).to_string(), format!("(({} * 31) & {MASK})", self.operand())];
        let right = self.pick(&rights);
        self.lines.push(Line::If(format!("{left} {comparison} {right}")));
        self.block(nesting, 1, 2);
        if self.random.u8(..100) < 60 {
            self.lines.push(Line::Else);
            self.block(nesting, 1, 2);
        }
        self.lines.push(Line::End);
    }

    fn repeat(&mut self, nesting: usize) {
        let (counter, local) = (format!("k{nesting}"), self.pick(&LOCALS));
        self.lines.push(Line::Loop(counter.clone(), format!("({local} & 7) + 1")));
        self.names.push(counter);
        self.block(nesting, 1, 3);
        self.names.pop();
        self.lines.push(Line::End);
    }

    fn assignment(&mut self) {
        let (value, local) = (self.expression(), self.pick(&LOCALS));
        let text = match self.random.u8(..100) {
            0..60 => format!("{local} = {local} ^ ({value})"),
            60..80 => format!("s.{} = {value}", self.pick(&FIELDS)),
            _ => format!("{} = {value}", self.element()),
        };
        self.lines.push(Line::Simple(text));
    }

    fn expression(&mut self) -> String {
        let left = self.operand();
        let inner = match self.random.u8(..7) {
            0 => format!("{left} * {}", self.random.u64(3..999)),
            1 => format!("{left} * {}", self.operand()),
            2 => format!("{left} ^ {}", self.random.u64(1..MASK)),
            3 => format!("{left} >> {}", self.random.u64(1..7)),
            4 => format!("{left} / {}", self.random.u64(3..99)),
            5 => format!("{left} + {}", self.random.u64(1..9999)),
            _ => format!("{left} + {}", self.operand()),
        };
        let rights = [self.operand(), self.random.u64(1..9999).to_string()];
        let outer = format!("({inner}) {} {}", self.pick(&["+", "+", "^"]), self.pick(&rights));
        match self.random.u8(..100) {
            0..80 => format!("({outer}) & {MASK}"),
            _ => format!("({outer}) % {}", self.random.u64(1000..MASK)),
        }
    }

    fn operand(&mut self) -> String {
        match self.random.u8(..100) {
            0..62 => self.variable(),
            62..82 => format!("s.{}", self.pick(&FIELDS)),
            _ => self.element(),
        }
    }

    fn element(&mut self) -> String {
        format!(
            "s.v[({} + {}) & {}]",
            self.variable(),
            self.random.u64(1..ARRAY_LENGTH),
            ARRAY_LENGTH - 1
        )
    }

    fn variable(&mut self) -> String {
        self.names[self.random.usize(..self.names.len())].clone()
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    pub fn text(&self, language: Language) -> String {
        let (opening, closing) = language.frame();
        let mut text = String::new();
        let mut depth = 0;
        for line in &self.lines {
            depth -= usize::from(matches!(line, Line::Else | Line::End));
            text += &format!("{}{}\n", "  ".repeat(depth), language.spell(line));
            depth += usize::from(matches!(
                line,
                Line::Function(_) | Line::If(_) | Line::Else | Line::Loop(..)
            ));
        }
        let body = if let Language::C = language { text.replace("s.", "s->") } else { text };
        format!("{opening}\n{body}{closing}\n")
    }
}

impl Language {
    /// The text before the functions, and after them.
    fn frame(self) -> (String, String) {
        let length = ARRAY_LENGTH;
        match self {
            Self::Xiom => (
                format!(
                    "use xiom.io;\ntype State = {{ p: Int; q: Int; r: Int; t: Int; v: [{length}]Int; }}"
                ),
                format!(
                    "fn main() {{\n  var s = State{{ p: 1, q: 2, r: 3, t: 4, v: [0; {length}] }};\n  \
                     io.println(top(&mut s, 1, 2, 3).to_str());\n}}"
                ),
            ),
            Self::C => (
                format!(
                    "#include <stdio.h>\ntypedef struct {{ long p, q, r, t, v[{length}]; }} State;"
                ),
                r#"int main(void) { State s = {1, 2, 3, 4}; printf("%ld\n", top(&s, 1, 2, 3)); }"#
                    .into(),
            ),
            Self::Go => (
                format!(
                    "package main\nimport \"fmt\"\ntype State struct {{ p, q, r, t int; v [{length}]int }}"
                ),
                "func main() { fmt.Println(top(&State{p: 1, q: 2, r: 3, t: 4}, 1, 2, 3)) }".into(),
            ),
        }
    }

    fn spell(self, line: &Line) -> String {
        use Language::{C, Go, Xiom};
        match (line, self) {
            (Line::Function(name), Xiom) => {
                format!("fn {name}(s: &mut State, a: Int, b: Int, d: Int) -> Int {{")
            }
            (Line::Function(name), C) => {
                format!("static long {name}(State *s, long a, long b, long d) {{")
            }
            (Line::Function(name), Go) => {
                format!("func {name}(s *State, a int, b int, d int) int {{")
            }
            (Line::Declare(name, value), Xiom | Go) => format!("var {name} = {value};"),
            (Line::Declare(name, value), C) => format!("long {name} = {value};"),
            (Line::Simple(text), _) => format!("{text};"),
            (Line::If(condition), Xiom | Go) => format!("if {condition} {{"),
            (Line::If(condition), C) => format!("if ({condition}) {{"),
            (Line::Else, _) => "} else {".into(),
            (Line::Loop(k, limit), Xiom) => format!("for {k} in 0..({limit}) {{"),
            (Line::Loop(k, limit), C) => {
                format!("for (long {k} = 0, n = {limit}; {k} < n; {k}++) {{")
            }
            (Line::Loop(k, limit), Go) => format!("for {k}, n := 0, {limit}; {k} < n; {k}++ {{"),
            (Line::End, _) => "}".into(),
        }
    }
}
