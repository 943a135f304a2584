//! A recursive-descent parser, with a function for each rule of the grammar.
//!
//! It reads the whole canonical grammar, so that a library module may hold items that stage 0
//! cannot compile. Those are marked, and refused when a program reaches them.

mod declarations;
mod expressions;
mod patterns;
mod statements;

use crate::lexer::{Token, TokenKind, tokenise};
use crate::source::{Errors, File, Id, Outcome, Position, leak};
use crate::syntax::{Declaration, Expr, ExprKind, Name, Node};

/// Bounds the recursion of every later phase too.
const NESTING_LIMIT: usize = 500;

/// The declarations of `file` that `#[cfg]` keeps for `system`.
pub fn parse(file: Id<File>, system: Name, errors: &mut Errors) -> Vec<Declaration> {
    let Some(tokens) = errors.recover(tokenise(file)) else { return Vec::new() };
    let mut parser =
        Parser { tokens, next: 0, depth: 0, in_head: false, system, declarations: Vec::new() };
    while parser.peek().kind != TokenKind::End {
        let start = parser.next;
        if errors.recover(parser.declaration(None)).is_none() {
            parser.next = parser.next.max(start + 1);
            parser.skip_to_declaration();
        }
    }
    parser.declarations
}

struct Parser {
    tokens: Vec<Token>,
    next: usize,
    depth: usize,
    /// Whether a `{` opens the block that follows, rather than a struct literal or pattern.
    in_head: bool,
    system: Name,
    declarations: Vec<Declaration>,
}

fn node(at: Position, kind: ExprKind) -> Node {
    leak(Expr { kind, at })
}

impl Parser {
    fn ahead(&self, distance: usize) -> Token {
        self.tokens[(self.next + distance).min(self.tokens.len() - 1)]
    }

    fn peek(&self) -> Token {
        self.ahead(0)
    }

    fn position(&self) -> Position {
        self.peek().at
    }

    fn advance(&mut self) -> Token {
        let token = self.peek();
        self.next += usize::from(token.kind != TokenKind::End);
        token
    }

    fn sees(&self, text: &str) -> bool {
        self.peek().text == text
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.sees(text);
        self.next += usize::from(found);
        found
    }

    fn expected<T>(&self, what: &str) -> Outcome<T> {
        let token = self.peek();
        match token.text {
            "" => token.at.error(format!("expected {what}, but the file ends")),
            "and" | "or" | "not" | "::" => token.at.outside_subset(&format!("`{}`", token.text)),
            found => token.at.error(format!("expected {what}, found `{found}`")),
        }
    }

    fn expect(&mut self, text: &str) -> Outcome<()> {
        if self.eat(text) { Ok(()) } else { self.expected(&format!("`{text}`")) }
    }

    fn name(&mut self) -> Outcome<Name> {
        match self.peek().kind {
            TokenKind::Name => Ok(self.advance().text),
            _ => self.expected("a name"),
        }
    }

    /// What `rule` reads, if `marker` comes first.
    fn after<T>(&mut self, marker: &str, rule: fn(&mut Self) -> Outcome<T>) -> Outcome<Option<T>> {
        if self.eat(marker) { rule(self).map(Some) } else { Ok(None) }
    }

    fn nested<T>(
        &mut self,
        in_head: bool,
        rule: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        if self.depth == NESTING_LIMIT {
            return self.position().error("this is nested too deeply");
        }
        let outer = std::mem::replace(&mut self.in_head, in_head);
        self.depth += 1;
        let outcome = rule(self);
        self.depth -= 1;
        self.in_head = outer;
        outcome
    }

    /// Items between commas, up to and including `close`.
    fn list<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Outcome<T>,
    ) -> Outcome<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(self.nested(false, &mut item)?);
            if !self.eat(",") && !self.sees(close) {
                return self.expected(&format!("`,` or `{close}`"));
            }
        }
        Ok(items)
    }

    /// Skips to the next `open`, and on past the `close` that matches it.
    fn skip_group(&mut self, open: &str, close: &str) -> Outcome<()> {
        let mut depth = 0;
        while self.peek().kind != TokenKind::End {
            let text = self.advance().text;
            depth += i32::from(text == open) - i32::from(text == close);
            if text == close && depth == 0 {
                return Ok(());
            }
        }
        self.expected(&format!("`{close}`"))
    }

    fn skip_to_declaration(&mut self) {
        let starters = ["pub", "fn", "type", "enum", "const", "use", "#"];
        while self.peek().kind != TokenKind::End
            && !(starters.contains(&self.peek().text) && self.position().column() == 1)
        {
            self.advance();
        }
    }
}
