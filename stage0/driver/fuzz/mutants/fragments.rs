//! Finds the statements, expressions, types and so on of a program, by a glance at its tokens.
//!
//! It shares nothing with the parsers under test, and a wrong guess only costs a syntax error.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Item,
    Statement,
    Expression,
    Type,
    Pattern,
    /// A use of a name that a `let`, a `var`, a `for` or a parameter declares.
    Variable,
    Literal,
    Operator,
    /// A field or a call of a method, with its dot.
    Member,
}

const ITEM_WORDS: [&str; 10] =
    ["fn", "pub", "type", "enum", "impl", "interface", "const", "var", "struct", "extern"];
const BLOCK_WORDS: [&str; 10] =
    ["if", "while", "for", "match", "loop", "defer", "unsafe", "checked", "spawn", "{"];
const OPERATORS: [&str; 18] = [
    "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "==", "!=", "<", "<=", ">", ">=", "&&",
    "||",
];
const OTHER_PAIRS: [&str; 8] = ["->", "=>", "..", "::", "+=", "-=", "*=", "/="];

pub struct Original {
    pub text: String,
    /// The bytes of each fragment, for each `Kind`, in order.
    fragments: [Vec<Range<usize>>; 9],
}

impl Original {
    pub fn new(text: &str) -> Original {
        let text: String =
            text.split_inclusive('\n').filter(|line| !line.trim().starts_with("// ")).collect();
        let spans = spans(&text);
        let tokens = Tokens(spans.iter().map(|span| &text[span.clone()]).collect());
        let mut fragments: [Vec<_>; 9] = Default::default();
        let mut depth = 0;
        for (at, span) in spans.iter().enumerate() {
            let is_spaced = text[..span.start].ends_with(' ') && text[span.end..].starts_with(' ');
            for (kind, end) in tokens.fragments_from(at, depth > 0, is_spaced) {
                if end > at {
                    fragments[kind as usize].push(span.start..spans[end.min(spans.len()) - 1].end);
                }
            }
            depth += i32::from(tokens.0[at] == "{") - i32::from(tokens.0[at] == "}");
        }
        Original { text, fragments }
    }

    pub fn fragments(&self, kind: Kind) -> &[Range<usize>] {
        &self.fragments[kind as usize]
    }
}

fn is_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii()
}

fn spans(text: &str) -> Vec<Range<usize>> {
    let (bytes, mut spans, mut at) = (text.as_bytes(), Vec::new(), 0);
    while let Some(&first) = bytes.get(at) {
        let (rest, mut length) = (&bytes[at..], 1);
        let pair = text.get(at..at + 2).unwrap_or("");
        if pair == "//" {
            at += rest.iter().take_while(|byte| **byte != b'\n').count();
            continue;
        } else if first == b'"' || first == b'\'' {
            while rest.get(length).is_some_and(|byte| *byte != first) {
                length += 1 + usize::from(rest[length] == b'\\');
            }
            length = rest.len().min(length + 1);
        } else if is_word(&first) {
            let is_fraction =
                |at: usize| first.is_ascii_digit() && matches!(rest[at..], [b'.', b'0'..=b'9', ..]);
            length =
                (0..rest.len()).take_while(|&at| is_word(&rest[at]) || is_fraction(at)).count();
        } else if OPERATORS.contains(&pair) || OTHER_PAIRS.contains(&pair) {
            length = 2;
        }
        if !first.is_ascii_whitespace() {
            spans.push(at..at + length);
        }
        at += length;
    }
    spans
}

struct Tokens<'a>(Vec<&'a str>);

impl Tokens<'_> {
    fn at(&self, position: usize) -> &str {
        self.0.get(position).unwrap_or(&"")
    }

    /// Past the token, and past its partner if it opens a bracket.
    fn skip(&self, mut position: usize) -> usize {
        let mut depth = 0;
        loop {
            match self.at(position) {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                "" => return position,
                _ => {}
            }
            position += 1;
            if depth <= 0 {
                return position;
            }
        }
    }

    /// The first of `stops` outside any bracket, or else the end of the bracket around.
    fn find(&self, mut position: usize, stops: &[&str]) -> usize {
        while !matches!(self.at(position), "" | ")" | "]" | "}")
            && !stops.contains(&self.at(position))
        {
            position = self.skip(position);
        }
        position
    }

    fn block_end(&self, position: usize) -> usize {
        let end = self.skip(self.find(position, &["{"]));
        if matches!(self.at(end), "else" | "elif") { self.block_end(end) } else { end }
    }

    fn type_end(&self, position: usize) -> usize {
        match (self.at(position), self.at(position + 1)) {
            ("&" | "*" | "mut" | "const" | "dyn" | "impl" | "fn", _) => self.type_end(position + 1),
            ("[", _) => self.type_end(self.skip(position)),
            ("(", _) if self.at(self.skip(position)) == "->" => {
                self.type_end(self.skip(position) + 1)
            }
            ("(", _) => self.skip(position),
            (_, ".") => self.type_end(position + 2),
            (_, "[") => self.skip(position + 1),
            _ => position + 1,
        }
    }

    fn is_type(&self, position: usize) -> bool {
        let end = self.type_end(position);
        let has_name = (position..end).any(|at| self.at(at).starts_with(char::is_uppercase));
        has_name && self.at(end) != "(" && (self.at(end) != "{" || self.at(position - 1) == "->")
    }

    fn is_variable(&self, name: &str) -> bool {
        name.starts_with(char::is_lowercase)
            && self.0.windows(3).any(|near| {
                near[1] == name
                    && (matches!(near[0], "let" | "var" | "for")
                        || near[0] == "(" && near[2] == ":")
            })
    }

    /// The kind and the end of each fragment that starts at a token.
    fn fragments_from(&self, at: usize, is_inside: bool, is_spaced: bool) -> Vec<(Kind, usize)> {
        let (before, token, after) = (self.at(at.wrapping_sub(1)), self.at(at), self.at(at + 1));
        let mut found = Vec::new();
        let is_first = matches!(before, "" | ";" | "{" | "}");
        let stop = self.find(at, &[";", ",", "=>"]);
        if !is_inside && is_first && ITEM_WORDS.contains(&token) {
            let is_short = matches!(token, "const" | "var");
            found.push((Kind::Item, if is_short { stop + 1 } else { self.block_end(at) }));
        } else if is_inside && is_first && BLOCK_WORDS.contains(&token) {
            found.push((Kind::Statement, self.block_end(at)));
        } else if is_inside && (is_first || before == ",") && self.at(stop) == "=>" {
            found.push((Kind::Pattern, self.find(at, &["=>", "if"])));
        } else if is_inside && is_first && self.at(stop) == ";" && !matches!(after, ":" | "{" | "")
        {
            found.push((Kind::Statement, stop + 1));
        }
        let is_declared = matches!(before, "let" | "var" | "for") || after == ":";
        let is_type = matches!(before, ":" | "->" | "as" | "[") && self.is_type(at);
        match before {
            _ if is_type => found.push((Kind::Type, self.type_end(at))),
            "let" | "for" if is_inside && after != ":" => {
                found.push((Kind::Pattern, self.find(at, &["=", "in"])));
            }
            "=" | "+=" | "return" | "=>" | "(" | "[" | "," | ":"
                if is_inside && !is_declared && self.at(stop) != "=>" =>
            {
                found.push((Kind::Expression, if token == "{" { self.skip(at) } else { stop }));
            }
            "if" | "elif" | "while" | "in" | "match" if token != "let" => {
                found.push((Kind::Expression, self.find(at, &["{", "=>"])));
            }
            _ => {}
        }
        if token.starts_with(|first: char| first.is_ascii_digit() || first == '"' || first == '\'')
        {
            found.push((Kind::Literal, at + 1));
        } else if is_spaced && OPERATORS.contains(&token) {
            found.push((Kind::Operator, at + 1));
        } else if token == "." && is_inside && before != "io" {
            let end = if self.at(at + 2) == "(" { self.skip(at + 2) } else { at + 2 };
            found.push((Kind::Member, end));
        } else if before != "." && !is_declared && self.is_variable(token) {
            found.push((Kind::Variable, at + 1));
        }
        found
    }
}
