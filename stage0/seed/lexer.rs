//! Splits a file into tokens.

use crate::source::{File, Id, Outcome, Position};

#[derive(Clone, Copy, PartialEq)]
pub enum TokenKind {
    Name,
    /// A reserved word or punctuation.
    Symbol,
    /// A value and its type suffix, which may be empty.
    Integer(u128, &'static str),
    /// The digits and the type suffix. The digits are rounded once their type is known.
    Float(&'static str, &'static str),
    Char(char),
    Text(&'static str),
    End,
}

#[derive(Clone, Copy)]
pub struct Token {
    pub kind: TokenKind,
    pub text: &'static str,
    pub at: Position,
}

const RESERVED: &str = "let var const fn return break continue if elif else match while for in \
    module use pub type enum interface impl true false unsafe extern as is self and or not";

/// Longest first.
const OPERATORS: &[&str] = &[
    "<<=", ">>=", "..=", "...", "..", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>",
    "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "::",
];

const PUNCTUATION: &str = "()[]{}<>,.;:+-*/%&|^~!?=@#";

const SUFFIXES: &[&str] = &["", "i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64", "f32", "f64"];

pub fn tokenise(file: Id<File>) -> Outcome<Vec<Token>> {
    let mut lexer = Lexer { file, offset: 0 };
    if file.text.starts_with("#!") {
        lexer.skip_line();
    }
    let mut tokens: Vec<Token> = Vec::new();
    loop {
        lexer.skip_blanks()?;
        let at = lexer.position();
        let kind = lexer.token(tokens.last().is_some_and(|last| last.text == "."))?;
        tokens.push(Token { kind, text: &file.0.text[at.offset..lexer.offset], at });
        if kind == TokenKind::End {
            return Ok(tokens);
        }
    }
}

struct Lexer {
    file: Id<File>,
    offset: usize,
}

fn is_name_part(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

impl Lexer {
    fn position(&self) -> Position {
        Position { file: self.file, offset: self.offset }
    }

    fn rest(&self) -> &'static str {
        &self.file.0.text[self.offset..]
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text);
        self.offset += if found { text.len() } else { 0 };
        found
    }

    fn next(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|character| self.offset += character.len_utf8())
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'static str {
        let rest = self.rest();
        let length = rest.find(|character| !wanted(character)).unwrap_or(rest.len());
        self.offset += length;
        &rest[..length]
    }

    fn skip_line(&mut self) {
        self.offset += memchr::memchr(b'\n', self.rest().as_bytes()).unwrap_or(self.rest().len());
    }

    fn skip_blanks(&mut self) -> Outcome<()> {
        loop {
            self.take_while(|character| character.is_ascii_whitespace());
            let start = self.position();
            if self.eat("//") {
                self.skip_line();
            } else if self.eat("/*") {
                match memchr::memmem::find(self.rest().as_bytes(), b"*/") {
                    Some(length) => self.offset += length + 2,
                    None => return start.error("this comment never ends"),
                }
            } else {
                return Ok(());
            }
        }
    }

    fn token(&mut self, after_dot: bool) -> Outcome<TokenKind> {
        let start = self.position();
        let Some(first) = self.rest().chars().next() else { return Ok(TokenKind::End) };
        if first.is_ascii_digit() {
            self.number(after_dot)
        } else if is_name_part(first) {
            let word = self.take_while(is_name_part);
            let is_reserved = RESERVED.split(' ').any(|reserved| reserved == word);
            Ok(if is_reserved { TokenKind::Symbol } else { TokenKind::Name })
        } else if self.eat("\"") {
            let mut text = String::new();
            while !self.eat("\"") {
                text.push(self.character(start)?);
            }
            Ok(TokenKind::Text(text.leak()))
        } else if self.eat("'") {
            let character = self.character(start)?;
            if !self.eat("'") {
                return start.error("a character literal holds one character");
            }
            Ok(TokenKind::Char(character))
        } else if PUNCTUATION.contains(first) {
            if !OPERATORS.iter().any(|operator| self.eat(operator)) {
                self.next();
            }
            Ok(TokenKind::Symbol)
        } else {
            start.error(format!("unexpected character {first:?}"))
        }
    }

    /// After a dot, as in `pair.0.1`, a number has no fraction.
    fn number(&mut self, after_dot: bool) -> Outcome<TokenKind> {
        let start = self.position();
        let prefixes = [("0x", 16), ("0b", 2), ("0o", 8)];
        let radix = prefixes.iter().find(|(prefix, _)| self.eat(prefix)).map_or(10, |pair| pair.1);
        let first = self.offset;
        let is_digit = |character: char| character.is_digit(radix) || character == '_';
        self.take_while(is_digit);
        let whole_end = self.offset;
        if radix == 10 && !after_dot {
            for markers in [&["."][..], &["e", "e+", "e-", "E", "E+", "E-"]] {
                let mut tails = markers.iter().filter_map(|mark| self.rest().strip_prefix(mark));
                if let Some(tail) =
                    tails.find(|tail| tail.starts_with(|c: char| c.is_ascii_digit()))
                {
                    self.offset = self.file.text.len() - tail.len();
                    self.take_while(is_digit);
                }
            }
        }
        let is_float = self.offset > whole_end;
        let digits = self.file.text[first..self.offset].replace('_', "");
        let suffix = self.take_while(is_name_part);
        if !SUFFIXES.contains(&suffix) {
            return start.error(format!("`{suffix}` is not a type suffix"));
        }
        if is_float {
            return Ok(TokenKind::Float(digits.leak(), suffix));
        }
        match u128::from_str_radix(&digits, radix) {
            Ok(value) => Ok(TokenKind::Integer(value, suffix)),
            Err(_) => start.error("this is not a valid integer"),
        }
    }

    /// One character of the string or character literal that opens at `literal`.
    fn character(&mut self, literal: Position) -> Outcome<char> {
        let start = self.position();
        if self.eat("\r\n") {
            return Ok('\n');
        }
        match self.next() {
            None => literal.error("this literal never ends"),
            Some('\\') => self.escape().map_or_else(|| start.error("unknown escape"), Ok),
            Some(character) => Ok(character),
        }
    }

    fn escape(&mut self) -> Option<char> {
        let scalar = |digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?);
        match self.next()? {
            'n' => Some('\n'),
            't' => Some('\t'),
            'r' => Some('\r'),
            '0' => Some('\0'),
            'b' => Some('\x08'),
            'f' => Some('\x0c'),
            literal @ ('\\' | '"' | '\'') => Some(literal),
            'x' => scalar(self.rest().get(..2)?).inspect(|_| self.offset += 2),
            'u' if self.eat("{") => {
                scalar(self.take_while(|digit| digit.is_ascii_hexdigit())).filter(|_| self.eat("}"))
            }
            _ => None,
        }
    }
}
