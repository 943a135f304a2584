//! The declarations of a module.

use super::{Parser, node};
use crate::lexer::TokenKind;
use crate::source::Outcome;
use crate::syntax::*;

type Owner = (Name, Vec<Generic>);

fn position_name(position: usize) -> Name {
    format!("_{position}").leak()
}

impl Parser {
    /// `owner` is the type of the enclosing `impl`.
    pub fn declaration(&mut self, owner: Option<&Owner>) -> Outcome<()> {
        if self.eat(";") {
            return Ok(());
        }
        let mut attributes = Vec::new();
        let mut is_kept = self.attributes(&mut attributes)?;
        let is_public = self.eat("pub") || owner.is_some();
        is_kept &= self.attributes(&mut attributes)?;
        let header = Header { name: "", at: self.position(), is_public, attributes };
        let mark = self.declarations.len();
        match self.peek().text {
            "module" => self.module_header()?,
            "use" => self.import(header)?,
            "type" | "enum" => self.type_declaration(header)?,
            "interface" => self.interface(header)?,
            "impl" => self.implementation()?,
            "const" | "var" => {
                let global = self.global(header)?;
                self.declarations.push(Declaration::Global(global));
            }
            "extern" => self.external(header)?,
            "fn" | "async" | "unchecked" => self.function(header, owner, true)?,
            "struct" => return header.at.outside_subset("`struct`"),
            _ => return self.expected("a declaration"),
        }
        if !is_kept {
            self.declarations.truncate(mark);
        }
        Ok(())
    }

    /// Returns whether every `#[cfg]` among the attributes holds.
    fn attributes(&mut self, names: &mut Vec<Name>) -> Outcome<bool> {
        let mut is_kept = true;
        while self.eat("#") {
            self.expect("[")?;
            let (at, name) = (self.position(), self.name()?);
            if name == "unsafe_direct" && !at.is_trusted() {
                return at.error(
                    "`#[unsafe_direct]` is only for the toolchain's own stdlib/, runtime/ and selfhost/",
                );
            }
            if name == "cfg" {
                is_kept &= self.configuration()?;
            } else if self.sees("(") {
                self.skip_group("(", ")")?;
            }
            names.push(name);
            self.expect("]")?;
        }
        Ok(is_kept)
    }

    fn configuration(&mut self) -> Outcome<bool> {
        self.expect("(")?;
        let holds = match self.peek().text {
            "not" | "stage0" | "linux" | "windows" | "heap_check" => match self.advance().text {
                "not" => !self.nested(false, Self::configuration)?,
                name => name == "stage0" || name == self.system,
            },
            _ => return self.expected("`linux`, `windows`, `stage0`, `heap_check` or `not`"),
        };
        self.expect(")")?;
        Ok(holds)
    }

    fn module_header(&mut self) -> Outcome<()> {
        self.advance();
        self.path()?;
        if self.sees("{") { self.position().outside_subset("an inline module") } else { Ok(()) }
    }

    fn import(&mut self, mut header: Header) -> Outcome<()> {
        self.advance();
        header.name = self.name()?;
        let mut path = vec![header.name];
        while header.name != "*" && self.eat(".") {
            if self.eat("*") {
                header.name = "*";
            } else {
                header.name = self.name()?;
                path.push(header.name);
            }
        }
        header.name = self.after("as", Self::name)?.unwrap_or(header.name);
        self.declarations.push(Declaration::Import(Import { header, path }));
        self.expect(";")
    }

    pub fn global(&mut self, mut header: Header) -> Outcome<Global> {
        let is_constant = self.advance().text == "const";
        let storage = if is_constant { Storage::Constant } else { Storage::Variable };
        (header.at, header.name) = (self.position(), self.name()?);
        let annotation = self.after(":", Self::type_expression)?;
        let value = self.after("=", Self::expression)?;
        if value.is_none() && (is_constant || annotation.is_none()) {
            return self.expected("`=`");
        }
        self.eat(";");
        Ok(Global { header, storage, annotation, value })
    }

    fn generics(&mut self, unsupported: &mut Option<&'static str>) -> Outcome<Vec<Generic>> {
        if !self.eat("[") {
            return Ok(Vec::new());
        }
        self.list("]", |parser| {
            if parser.eat("const") {
                *unsupported = Some("a `const` parameter");
            }
            parser.generic()
        })
    }

    fn generic(&mut self) -> Outcome<Generic> {
        let mut generic = Generic { name: self.name()?, signature: None };
        while self.eat(":") || self.eat("+") {
            let bound = self.type_expression()?;
            if matches!(bound.kind, ExprKind::FunctionType { .. }) {
                generic.signature = Some(bound);
            }
        }
        Ok(generic)
    }

    fn type_declaration(&mut self, mut header: Header) -> Outcome<()> {
        let is_enum = self.advance().text == "enum";
        (header.at, header.name) = (self.position(), self.name()?);
        let mut unsupported = None;
        let generics = self.generics(&mut unsupported)?;
        if !is_enum {
            self.expect("=")?;
        }
        let definition = if is_enum || self.eat("enum") {
            self.expect("{")?;
            Definition::Enum(self.list("}", Self::variant)?)
        } else if self.eat("{") {
            let fields = self.record(&mut unsupported)?;
            Definition::Struct(Variant { name: header.name, fields })
        } else if self.eat("(") {
            Definition::Struct(Variant { name: header.name, fields: self.payload()? })
        } else {
            Definition::Alias(self.type_expression()?)
        };
        if self.sees("derive") {
            if !header.at.in_library() {
                unsupported = Some("`derive`");
            }
            self.skip_group("[", "]")?;
        }
        let declaration = TypeDeclaration { header, generics, definition, unsupported };
        self.declarations.push(Declaration::Type(declaration));
        Ok(())
    }

    fn record(&mut self, unsupported: &mut Option<&'static str>) -> Outcome<Vec<(Name, Node)>> {
        let mut fields = Vec::new();
        while !self.eat("}") {
            let name = self.name()?;
            self.expect(":")?;
            if name == "invariant" {
                self.expression()?;
                *unsupported = Some("a type's `invariant`");
            } else {
                fields.push((name, self.type_expression()?));
            }
            if !self.sees("}") {
                self.expect(";")?;
            }
        }
        Ok(fields)
    }

    fn variant(&mut self) -> Outcome<Variant> {
        let name = self.name()?;
        Ok(Variant { name, fields: self.after("(", Self::payload)?.unwrap_or_default() })
    }

    fn payload(&mut self) -> Outcome<Vec<(Name, Node)>> {
        let fields =
            self.list(")", |parser| Ok((parser.part_name(), parser.type_expression()?)))?;
        let named = |(position, (name, ty)): (usize, (Option<Name>, Node))| {
            (name.unwrap_or_else(|| position_name(position)), ty)
        };
        Ok(fields.into_iter().enumerate().map(named).collect())
    }

    /// The `name:` that may come before a payload's type or pattern.
    pub fn part_name(&mut self) -> Option<Name> {
        let is_named = self.peek().kind == TokenKind::Name && self.ahead(1).text == ":";
        is_named.then(|| self.advance().text).inspect(|_| self.next += 1)
    }

    fn interface(&mut self, mut header: Header) -> Outcome<()> {
        self.advance();
        header.name = self.name()?;
        self.skip_group("{", "}")?;
        self.declarations.push(Declaration::Type(TypeDeclaration {
            header,
            generics: Vec::new(),
            definition: Definition::Enum(Vec::new()),
            unsupported: Some("an interface"),
        }));
        Ok(())
    }

    /// The library's `impl` blocks just declare methods.
    fn implementation(&mut self) -> Outcome<()> {
        let at = self.advance().at;
        if !at.in_library() {
            return at.outside_subset("`impl`");
        }
        self.type_expression()?;
        self.expect("for")?;
        let owner = (self.name()?, self.generics(&mut None)?);
        self.expect("{")?;
        while !self.eat("}") {
            self.declaration(Some(&owner))?;
        }
        Ok(())
    }

    pub fn external(&mut self, header: Header) -> Outcome<()> {
        self.advance();
        self.expect("\"C\"")?;
        if !self.eat("{") {
            return self.function(header, None, true);
        }
        while !self.eat("}") {
            let mut header = header.clone();
            let mark = self.declarations.len();
            let is_kept = self.attributes(&mut header.attributes)?;
            header.is_public |= self.eat("pub");
            if self.sees("var") {
                let global = Global { storage: Storage::External, ..self.global(header)? };
                self.declarations.push(Declaration::Global(global));
            } else {
                self.function(header, None, false)?;
            }
            self.declarations.truncate(mark + usize::from(is_kept));
        }
        Ok(())
    }

    fn function(
        &mut self,
        mut header: Header,
        owner: Option<&Owner>,
        has_body: bool,
    ) -> Outcome<()> {
        let mut unsupported = self.eat("async").then_some("`async`");
        self.eat("unchecked");
        self.expect("fn")?;
        (header.at, header.name) = (self.position(), self.name()?);
        let mut owner = owner.cloned();
        let mut generics = self.generics(&mut unsupported)?;
        if self.eat(".") {
            owner = Some((header.name, generics));
            header.name = self.name()?;
            generics = self.generics(&mut unsupported)?;
        }
        self.expect("(")?;
        let receiver = self.receiver();
        if receiver == Some(Receiver::Value) && !header.has("consumes") {
            unsupported = Some("a receiver with no `&`");
        }
        let mut is_variadic = false;
        let parameters = self.list(")", |parser| {
            is_variadic = parser.eat("...");
            if is_variadic { Ok(None) } else { parser.parameter().map(Some) }
        })?;
        let result = self.after("->", Self::type_expression)?;
        if self.eat("where") {
            while !matches!(self.peek().text, "{" | "requires" | "ensures") {
                self.generic()?;
                self.eat(",");
            }
        }
        let (mut requires, mut ensures) = (Vec::new(), Vec::new());
        while self.sees_clause() {
            self.clauses(if self.sees("requires") { &mut requires } else { &mut ensures })?;
        }
        let body = if has_body { Some(self.block()?) } else { None };
        self.eat(";");
        let parameters = parameters.into_iter().flatten().collect();
        self.declarations.push(Declaration::Function(Function {
            header,
            owner,
            generics,
            receiver,
            parameters,
            is_variadic,
            result,
            requires,
            ensures,
            body,
            unsupported,
        }));
        Ok(())
    }

    fn receiver(&mut self) -> Option<Receiver> {
        let (receiver, length) = match [0, 1, 2].map(|distance| self.ahead(distance).text) {
            ["self", ..] => (Receiver::Value, 1),
            ["&", "self", _] => (Receiver::Borrowed { mutable: false }, 2),
            ["&", "mut", "self"] => (Receiver::Borrowed { mutable: true }, 3),
            _ => return None,
        };
        self.next += length;
        self.eat(",");
        Some(receiver)
    }

    pub fn parameter(&mut self) -> Outcome<(Name, Node)> {
        if self.ahead(1).kind == TokenKind::Name {
            self.eat("mut");
        }
        let name = self.name()?;
        self.expect(":")?;
        Ok((name, self.type_expression()?))
    }

    fn sees_clause(&self) -> bool {
        matches!(self.peek().text, "requires" | "ensures") && self.ahead(1).text == ":"
    }

    fn clauses(&mut self, clauses: &mut Vec<Clause>) -> Outcome<()> {
        self.next += 2;
        loop {
            let at = self.position();
            let condition = self.nested(true, Self::implication)?;
            let last = self.tokens[self.next - 1];
            let text = &at.file.0.text[at.offset..last.at.offset + last.text.len()];
            clauses.push(Clause { condition, text, at });
            if !self.eat(",") || self.sees("{") || self.sees_clause() {
                self.eat(";");
                return Ok(());
            }
        }
    }

    pub fn path(&mut self) -> Outcome<Node> {
        let mut path = node(self.position(), ExprKind::Name(self.name()?));
        while self.eat(".") {
            path = node(self.position(), ExprKind::Field(path, self.name()?));
        }
        Ok(path)
    }

    pub fn type_expression(&mut self) -> Outcome<Node> {
        self.nested(false, Self::type_form)
    }

    fn type_form(&mut self) -> Outcome<Node> {
        let at = self.position();
        if self.sees("impl") && self.ahead(1).text == "fn" {
            self.advance();
        }
        let kind = if self.eat("&") {
            ExprKind::Borrow { mutable: self.eat("mut"), operand: self.type_expression()? }
        } else if self.eat("*") {
            let _ = self.eat("const") || self.eat("mut");
            ExprKind::Deref(self.type_expression()?)
        } else if self.sees("ptr") && matches!(self.ahead(1).text, "const" | "mut") {
            self.next += 2;
            ExprKind::Deref(self.type_expression()?)
        } else if self.eat("(") {
            return self.group(at, Self::type_expression);
        } else if self.eat("[") {
            let length = self.expression()?;
            self.expect("]")?;
            ExprKind::ArrayType { length, element: self.type_expression()? }
        } else if self.eat("fn") {
            self.expect("(")?;
            let parameters = self.list(")", Self::type_expression)?;
            ExprKind::FunctionType { parameters, result: self.after("->", Self::type_expression)? }
        } else if self.eat("impl") || (self.ahead(1).kind == TokenKind::Name && self.eat("dyn")) {
            self.type_expression()?;
            ExprKind::Unsupported("an interface")
        } else if self.eat("!") {
            ExprKind::NeverType
        } else {
            let path = self.path()?;
            if !self.eat("[") {
                return Ok(path);
            }
            ExprKind::Index(path, self.list("]", Self::type_or_expression)?)
        };
        Ok(node(at, kind))
    }
}
