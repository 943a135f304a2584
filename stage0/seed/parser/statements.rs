//! Blocks, statements, and the forms that end in a block.

use super::expressions::compound_operator;
use super::{Parser, node};
use crate::lexer::TokenKind;
use crate::source::Outcome;
use crate::syntax::{Arm, ExprKind, Header, Name, Node};

impl Parser {
    pub fn block(&mut self) -> Outcome<Node> {
        let at = self.position();
        self.expect("{")?;
        Ok(node(at, self.nested(false, Self::block_contents)?))
    }

    fn block_contents(&mut self) -> Outcome<ExprKind> {
        let mut statements = Vec::new();
        while !self.eat("}") {
            let header =
                Header { name: "", at: self.position(), is_public: false, attributes: Vec::new() };
            if self.eat(";") {
                continue;
            } else if self.sees("extern") {
                self.external(header)?;
            } else if self.sees("const") && self.ahead(1).text != "{" {
                statements.push(node(header.at, ExprKind::Constant(self.global(header)?)));
            } else {
                let form = self.block_form()?;
                let statement = form.map_or_else(|| self.simple_statement(), Ok)?;
                if self.eat("}") {
                    return Ok(ExprKind::Block { statements, value: Some(statement) });
                }
                if form.is_none() {
                    self.expect(";")?;
                }
                statements.push(statement);
            }
        }
        Ok(ExprKind::Block { statements, value: None })
    }

    /// A statement that does not end in a block, without its `;`.
    fn simple_statement(&mut self) -> Outcome<Node> {
        let at = self.position();
        let kind = if self.eat("let") || self.eat("var") {
            if self.sees("mut") && self.ahead(1).kind == TokenKind::Name {
                return at.outside_subset("`let mut`");
            }
            let pattern = self.pattern()?;
            let annotation = self.after(":", Self::type_expression)?;
            ExprKind::Let { pattern, annotation, value: self.after("=", Self::expression)? }
        } else if self.eat("return") {
            let is_bare = matches!(self.peek().text, ";" | "," | "}");
            ExprKind::Return(if is_bare { None } else { Some(self.expression()?) })
        } else if self.eat("break") {
            ExprKind::Break(self.after("@", Self::name)?)
        } else if self.eat("continue") {
            ExprKind::Continue(self.after("@", Self::name)?)
        } else if self.sees("asm") && matches!(self.ahead(2).kind, TokenKind::Text(_)) {
            self.skip_group("(", ")")?;
            ExprKind::Unsupported("`asm`")
        } else {
            let place = self.expression()?;
            let operator = compound_operator(self.peek().text);
            if operator.is_none() && !self.sees("=") {
                return Ok(place);
            }
            self.advance();
            ExprKind::Assign { operator, place, value: self.expression()? }
        };
        Ok(node(at, kind))
    }

    /// Whether the contextual word ahead is a keyword here.
    fn sees_keyword(&self) -> bool {
        let next = self.ahead(1);
        let opens = matches!(next.kind, TokenKind::Name | TokenKind::Text(_));
        !self.in_head && (opens || matches!(next.text, "{" | "self"))
    }

    /// A form that ends in a block, if one starts here.
    pub fn block_form(&mut self) -> Outcome<Option<Node>> {
        let token = self.peek();
        let kind = match token.text {
            "{" => return self.block().map(Some),
            "if" => self.if_form()?,
            "match" => self.match_form()?,
            "while" | "for" => self.loop_form(None)?,
            "loop" if self.sees_keyword() => self.loop_form(None)?,
            "@" if self.ahead(2).text != "(" => {
                self.advance();
                let label = self.name()?;
                self.eat(":");
                self.loop_form(Some(label))?
            }
            "unsafe" | "checked" if token.text == "unsafe" || self.sees_keyword() => {
                self.advance();
                self.literal();
                ExprKind::Unsafe(self.block()?)
            }
            "defer" | "spawn" if self.sees_keyword() => {
                self.advance();
                self.eat("move");
                self.statement()?;
                ExprKind::Unsupported(if token.text == "defer" { "`defer`" } else { "`spawn`" })
            }
            _ => return Ok(None),
        };
        Ok(Some(node(token.at, kind)))
    }

    fn statement(&mut self) -> Outcome<Node> {
        self.block_form()?.map_or_else(|| self.simple_statement(), Ok)
    }

    fn condition(&mut self) -> Outcome<Node> {
        let at = self.position();
        if !self.eat("let") {
            return self.head();
        }
        let pattern = self.nested(false, Self::pattern)?;
        self.expect("=")?;
        Ok(node(at, ExprKind::Is(self.head()?, pattern)))
    }

    fn if_form(&mut self) -> Outcome<ExprKind> {
        self.advance();
        let (condition, then) = (self.condition()?, self.block()?);
        let at = self.position();
        let otherwise = if self.sees("elif") {
            Some(node(at, self.nested(false, Self::if_form)?))
        } else if self.sees("else") && self.ahead(1).text == "if" {
            return at.outside_subset("`else if`, for `elif`,");
        } else {
            self.after("else", Self::block)?
        };
        Ok(ExprKind::If { condition, then, otherwise })
    }

    fn match_form(&mut self) -> Outcome<ExprKind> {
        self.advance();
        let subject = self.head()?;
        self.expect("{")?;
        let mut arms = Vec::new();
        while !self.eat("}") {
            arms.push(self.nested(false, Self::arm)?);
        }
        Ok(ExprKind::Match(subject, arms))
    }

    fn arm(&mut self) -> Outcome<Arm> {
        let pattern = self.pattern()?;
        let guard = self.after("if", Self::expression)?;
        self.expect("=>")?;
        let body = self.statement()?;
        let ends_in_block = self.tokens[self.next - 1].text == "}";
        if !self.eat(",") && !self.sees("}") && !ends_in_block {
            return self.expected("`,`");
        }
        Ok(Arm { pattern, guard, body })
    }

    fn loop_form(&mut self, label: Option<Name>) -> Outcome<ExprKind> {
        if self.eat("for") {
            let pattern = self.nested(false, Self::pattern)?;
            self.expect("in")?;
            return Ok(ExprKind::For { label, pattern, source: self.head()?, body: self.block()? });
        }
        let mut condition = self.after("while", Self::condition)?;
        if condition.is_none() {
            self.expect("loop")?;
        } else if self.eat("invariant") {
            self.expect(":")?;
            condition = Some(node(self.head()?.at, ExprKind::Unsupported("a loop's `invariant`")));
        }
        Ok(ExprKind::Loop { label, condition, body: self.block()? })
    }
}
