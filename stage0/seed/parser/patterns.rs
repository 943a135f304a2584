//! Patterns.

use super::{Parser, node};
use crate::lexer::TokenKind;
use crate::source::Outcome;
use crate::syntax::{ExprKind, Node, Pattern, PatternKind};

impl Parser {
    pub fn pattern(&mut self) -> Outcome<Pattern> {
        let first = self.alternative()?;
        if !self.sees("|") {
            return Ok(first);
        }
        let at = first.at;
        let mut alternatives = vec![first];
        while self.eat("|") {
            alternatives.push(self.alternative()?);
        }
        Ok(Pattern { kind: PatternKind::Alternatives(alternatives), at })
    }

    fn alternative(&mut self) -> Outcome<Pattern> {
        let at = self.position();
        let kind = if self.eat("_") {
            PatternKind::Wildcard
        } else if self.eat("(") {
            let mut parts = self.list(")", Self::pattern)?;
            if parts.len() == 1 { parts.remove(0).kind } else { PatternKind::Tuple(parts) }
        } else if self.peek().kind == TokenKind::Name {
            self.path_pattern()?
        } else {
            let start = self.signed_literal()?;
            let inclusive = self.eat("..=");
            if inclusive || self.eat("..") {
                PatternKind::Range { start, end: self.signed_literal()?, inclusive }
            } else {
                PatternKind::Literal(start)
            }
        };
        Ok(Pattern { kind, at })
    }

    fn signed_literal(&mut self) -> Outcome<Node> {
        let (at, is_negative) = (self.position(), self.eat("-"));
        match self.literal() {
            Some(literal) if is_negative => Ok(node(at, ExprKind::Negate(literal))),
            Some(literal) => Ok(literal),
            None => self.expected("a pattern"),
        }
    }

    fn path_pattern(&mut self) -> Outcome<PatternKind> {
        // A binding borrows its payload with or without `ref`.
        if self.ahead(1).kind == TokenKind::Name && self.eat("ref") {
            self.eat("mut");
        }
        let path = self.path()?;
        if self.eat("(") {
            let parts = self.list(")", |parser| Ok((parser.part_name(), parser.pattern()?)))?;
            return Ok(PatternKind::Parts { path, parts, has_rest: false });
        }
        if self.in_head || !self.eat("{") {
            return Ok(PatternKind::Path(path));
        }
        let parts = self.list("}", |parser| {
            if parser.eat("..") {
                return Ok(None);
            }
            let (at, name) = (parser.position(), parser.name()?);
            let binding = Pattern { kind: PatternKind::Path(node(at, ExprKind::Name(name))), at };
            Ok(Some((Some(name), parser.after(":", Self::pattern)?.unwrap_or(binding))))
        })?;
        let has_rest = parts.iter().any(Option::is_none);
        Ok(PatternKind::Parts { path, parts: parts.into_iter().flatten().collect(), has_rest })
    }
}
