//! Operators, by precedence climbing, and the operands between them.

use super::{Parser, node};
use crate::lexer::TokenKind;
use crate::source::{Outcome, Position};
use crate::syntax::{Arithmetic, Comparison, ExprKind, Node};

#[derive(Clone, Copy)]
enum Infix {
    Range { inclusive: bool },
    Or,
    And,
    Is,
    Compare(Comparison),
    Arithmetic(Arithmetic),
    Cast,
}

/// An operator and its precedence. A higher one binds more tightly.
fn infix(text: &str) -> Option<(Infix, u8)> {
    Some(match text {
        ".." | "..=" => (Infix::Range { inclusive: text == "..=" }, 1),
        "||" => (Infix::Or, 2),
        "&&" => (Infix::And, 3),
        "is" => (Infix::Is, 4),
        "==" => (Infix::Compare(Comparison::Equal), 5),
        "!=" => (Infix::Compare(Comparison::NotEqual), 5),
        "<" => (Infix::Compare(Comparison::Less), 5),
        "<=" => (Infix::Compare(Comparison::LessOrEqual), 5),
        ">" => (Infix::Compare(Comparison::Greater), 5),
        ">=" => (Infix::Compare(Comparison::GreaterOrEqual), 5),
        "|" => (Infix::Arithmetic(Arithmetic::Or), 6),
        "^" => (Infix::Arithmetic(Arithmetic::Xor), 7),
        "&" => (Infix::Arithmetic(Arithmetic::And), 8),
        "<<" => (Infix::Arithmetic(Arithmetic::ShiftLeft), 9),
        ">>" => (Infix::Arithmetic(Arithmetic::ShiftRight), 9),
        "+" => (Infix::Arithmetic(Arithmetic::Add), 10),
        "-" => (Infix::Arithmetic(Arithmetic::Subtract), 10),
        "*" => (Infix::Arithmetic(Arithmetic::Multiply), 11),
        "/" => (Infix::Arithmetic(Arithmetic::Divide), 11),
        "%" => (Infix::Arithmetic(Arithmetic::Remainder), 11),
        "as" => (Infix::Cast, 12),
        _ => return None,
    })
}

/// The operator of a compound assignment such as `+=`.
pub fn compound_operator(text: &str) -> Option<Arithmetic> {
    match infix(text.strip_suffix('=')?)? {
        (Infix::Arithmetic(operator), _) => Some(operator),
        _ => None,
    }
}

impl Parser {
    pub fn expression(&mut self) -> Outcome<Node> {
        self.binary(1)
    }

    pub fn head(&mut self) -> Outcome<Node> {
        self.nested(true, Self::expression)
    }

    pub fn implication(&mut self) -> Outcome<Node> {
        let premise = self.expression()?;
        if !self.eat("=>") {
            return Ok(premise);
        }
        let conclusion = self.nested(self.in_head, Self::implication)?;
        Ok(node(premise.at, ExprKind::Implies(premise, conclusion)))
    }

    /// Most types also read as expressions, so the type grammar is only the second try.
    pub fn type_or_expression(&mut self) -> Outcome<Node> {
        let start = self.next;
        let expression = self.expression();
        if expression.is_ok() && matches!(self.peek().text, "," | "]" | ")") {
            return expression;
        }
        let stop = std::mem::replace(&mut self.next, start);
        self.type_expression().or_else(|_| {
            self.next = stop;
            expression
        })
    }

    fn binary(&mut self, loosest: u8) -> Outcome<Node> {
        let mut left = self.nested(self.in_head, Self::prefix)?;
        while let Some((operator, level)) = infix(self.peek().text).filter(|it| it.1 >= loosest) {
            let at = self.advance().at;
            let kind = match operator {
                Infix::Is => ExprKind::Is(left, self.pattern()?),
                Infix::Cast => ExprKind::Cast(left, self.type_expression()?),
                Infix::Or => ExprKind::Or(left, self.binary(level + 1)?),
                Infix::And => ExprKind::And(left, self.binary(level + 1)?),
                Infix::Compare(test) => ExprKind::Compare(test, left, self.binary(level + 1)?),
                Infix::Arithmetic(it) => ExprKind::Arithmetic(it, left, self.binary(level + 1)?),
                Infix::Range { inclusive } => {
                    ExprKind::Range { start: left, end: self.binary(level + 1)?, inclusive }
                }
            };
            left = node(at, kind);
        }
        Ok(left)
    }

    fn prefix(&mut self) -> Outcome<Node> {
        let token = self.peek();
        let starts_operand =
            self.ahead(1).kind != TokenKind::Symbol || self.ahead(1).text == "self";
        let wrap: fn(Node) -> ExprKind = match token.text {
            "!" => ExprKind::Not,
            "-" => ExprKind::Negate,
            "~" => ExprKind::Complement,
            "*" => ExprKind::Deref,
            "&" if self.ahead(1).text == "mut" => {
                self.advance();
                |operand| ExprKind::Borrow { mutable: true, operand }
            }
            "&" => |operand| ExprKind::Borrow { mutable: false, operand },
            "await" if starts_operand => |_| ExprKind::Unsupported("`await`"),
            "comptime" if starts_operand => |_| ExprKind::Unsupported("`comptime`"),
            "const" if self.ahead(1).text == "{" => |_| ExprKind::Unsupported("a `const` block"),
            _ => return self.postfix(),
        };
        self.advance();
        Ok(node(token.at, wrap(self.nested(self.in_head, Self::prefix)?)))
    }

    fn postfix(&mut self) -> Outcome<Node> {
        let start = self.position();
        let mut base = self.primary()?;
        loop {
            let is_path =
                matches!(base.kind, ExprKind::Name(_) | ExprKind::Field(..) | ExprKind::Index(..));
            base = if self.eat(".") {
                let at = self.position();
                let name = match self.peek().kind {
                    TokenKind::Integer(..) => format!("_{}", self.advance().text).leak(),
                    _ => self.name()?,
                };
                node(at, ExprKind::Field(base, name))
            } else if self.eat("(") {
                node(start, ExprKind::Call(base, self.list(")", Self::argument)?))
            } else if self.eat("[") {
                node(start, ExprKind::Index(base, self.list("]", Self::type_or_expression)?))
            } else if self.sees("?") {
                node(self.advance().at, ExprKind::Try(base))
            } else if self.ahead(1).text == "pre" && self.eat("@") {
                node(self.advance().at, ExprKind::Pre(base))
            } else if is_path && !self.in_head && self.eat("{") {
                node(start, self.struct_literal(base)?)
            } else {
                return Ok(base);
            };
        }
    }

    fn argument(&mut self) -> Outcome<Node> {
        let at = self.position();
        if self.part_name().is_some() {
            return at.outside_subset("a named argument");
        }
        self.implication()
    }

    fn struct_literal(&mut self, path: Node) -> Outcome<ExprKind> {
        let (mut fields, mut base) = (Vec::new(), None);
        while !self.eat("}") {
            if self.eat("..") {
                base = Some(self.expression()?);
            } else {
                let (at, name) = (self.position(), self.name()?);
                let value = self.after(":", Self::expression)?;
                fields.push((name, value.unwrap_or_else(|| node(at, ExprKind::Name(name)))));
            }
            if self.sees(";") {
                return self.position().outside_subset("`;` between the fields of a literal");
            }
            if !self.eat(",") && !self.sees("}") && !self.sees("..") {
                return self.expected("`,` or `}`");
            }
        }
        Ok(ExprKind::Struct { path, fields, base })
    }

    /// What follows a `(`: one item in parentheses, or a tuple.
    pub fn group(&mut self, at: Position, item: fn(&mut Self) -> Outcome<Node>) -> Outcome<Node> {
        let items = self.list(")", item)?;
        let is_single = items.len() == 1 && self.tokens[self.next - 2].text != ",";
        Ok(if is_single { items[0] } else { node(at, ExprKind::Tuple(items)) })
    }

    pub fn literal(&mut self) -> Option<Node> {
        let token = self.peek();
        let kind = match token.kind {
            TokenKind::Integer(value, suffix) => ExprKind::Integer(value, suffix),
            TokenKind::Float(digits, suffix) => ExprKind::Float(digits, suffix),
            TokenKind::Char(character) => ExprKind::Char(character),
            TokenKind::Text(text) => ExprKind::Text(text),
            _ if matches!(token.text, "true" | "false") => ExprKind::Bool(token.text == "true"),
            _ => return None,
        };
        Some(node(self.advance().at, kind))
    }

    fn primary(&mut self) -> Outcome<Node> {
        if let Some(literal) = self.literal() {
            return Ok(literal);
        }
        if let Some(form) = self.block_form()? {
            return Ok(form);
        }
        let token = self.peek();
        let kind = if self.eat("(") {
            return self.group(token.at, Self::implication);
        } else if self.eat("[") {
            self.nested(false, Self::array)?
        } else if self.eat("@") {
            let name = self.name()?;
            self.expect("(")?;
            ExprKind::Intrinsic(name, self.list(")", Self::type_or_expression)?)
        } else if matches!(token.text, "fn" | "|" | "||") {
            self.closure()?
        } else if token.kind == TokenKind::Name && self.ahead(1).text == "!" {
            self.skip_group("(", ")")?;
            ExprKind::Unsupported("a call with `!`")
        } else if token.kind == TokenKind::Name || token.text == "self" {
            ExprKind::Name(self.advance().text)
        } else {
            return self.expected("an expression");
        };
        Ok(node(token.at, kind))
    }

    fn array(&mut self) -> Outcome<ExprKind> {
        if self.eat("]") {
            return Ok(ExprKind::Array(Vec::new()));
        }
        let element = self.expression()?;
        if let Some(count) = self.after(";", Self::expression)? {
            self.expect("]")?;
            return Ok(ExprKind::Repeat { element, count });
        }
        // No array is called, multiplied or masked, so this is a type such as `[4](Int, Str)`.
        if matches!(self.ahead(1).text, "(" | "*" | "&") && self.eat("]") {
            return Ok(ExprKind::ArrayType { length: element, element: self.type_expression()? });
        }
        if !self.sees("]") {
            self.expect(",")?;
        }
        let mut elements = self.list("]", Self::expression)?;
        elements.insert(0, element);
        Ok(ExprKind::Array(elements))
    }

    fn closure(&mut self) -> Outcome<ExprKind> {
        let opener = self.advance();
        if opener.text == "fn" {
            self.expect("(")?;
            let parameters = self.list(")", Self::parameter)?;
            let parameters = parameters.into_iter().map(|(name, ty)| (name, Some(ty))).collect();
            let result = self.after("->", Self::type_expression)?;
            let result = result.or_else(|| Some(node(opener.at, ExprKind::Tuple(Vec::new()))));
            return Ok(ExprKind::Closure { parameters, result, body: self.block()? });
        }
        let parameter =
            |parser: &mut Self| Ok((parser.name()?, parser.after(":", Self::type_expression)?));
        let parameters = if opener.text == "|" { self.list("|", parameter)? } else { Vec::new() };
        Ok(ExprKind::Closure { parameters, result: None, body: self.expression()? })
    }
}
