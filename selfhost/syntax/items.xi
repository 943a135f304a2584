// Parses declarations, and applies `#[cfg]` to them. Functions and types have files of their own.
module selfhost.syntax.items

use selfhost.source.diagnostic.Code;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.span.Position;
use selfhost.support.pool.Run;
use selfhost.syntax.damage;
use selfhost.syntax.parser.Parser;
use selfhost.syntax.token.TokenKind;
use selfhost.syntax.token.Word;
use selfhost.syntax.tree.Attribute;
use selfhost.syntax.tree.Identifier;
use selfhost.syntax.tree.Item;
use selfhost.syntax.tree.ItemId;
use selfhost.syntax.tree.ItemKind;
use selfhost.syntax.tree.Linkage;
use selfhost.syntax.tree.UseForm;

/// What comes before a declaration's keyword.
pub type Preamble = { start: Position; attributes: Run[Attribute]; is_public: Bool; is_kept: Bool; }

pub fn Preamble.plain(start: Position) -> Preamble {
  Preamble{ start, attributes: Run[Attribute].empty(), is_public: false, is_kept: true }
}

pub fn Parser.at_item(&mut self) -> Bool {
  match self.current.kind {
    TokenKind.Extern => true,
    TokenKind.Const | TokenKind.Var => self.next_is(TokenKind.Name),
    _ => self.at_item_only() || self.at_unsafe_declaration(),
  }
}

/// Adds the items of the next declaration to `items`, and recovers from any error in it.
pub fn Parser.recovering_item(&mut self, items: &mut Vec[ItemId]) {
  let start = self.start();
  let braces = self.open_braces;
  let first_new = items.len();
  if self.eat(TokenKind.Semicolon) { return; }
  self.item(items);
  let has_failed = self.is_halted();
  if has_failed { self.recover(braces, start, TokenKind.End); }
  if !self.lexer.diagnostics.is_empty() {
    self.note_damage(
      start,
      items.as_slice(),
      first_new,
      has_failed || self.last_error == self.start(),
    );
  }
}

pub fn Parser.item(&mut self, items: &mut Vec[ItemId]) {
  let preamble = self.preamble();
  match self.current.kind {
    TokenKind.Fn => self.function(preamble, Linkage.Xiom, items),
    TokenKind.Use => self.import(preamble, items),
    TokenKind.Module => self.module_declaration(preamble, items),
    TokenKind.Const | TokenKind.Var => self.constant_or_global(preamble, items),
    TokenKind.Extern => self.extern_declaration(preamble, items),
    TokenKind.Type | TokenKind.Enum | TokenKind.Interface => self.type_declaration(preamble, items),
    TokenKind.Impl => self.implementation(preamble, items),
    _ if self.at_word(Word.Struct) => self.type_declaration(preamble, items),
    _ if self.at_word(Word.Async) || self.at_word(Word.Unchecked) => {
      self.function(preamble, Linkage.Xiom, items);
    }
    _ => self.fail(self.not_a_declaration()),
  }
}

fn Parser.not_a_declaration(&mut self) -> Diagnostic {
  let error = self.mismatch("a declaration");
  match self.lexer.text_of(self.current.span) {
    "}" => self.error_here("this `}` closes nothing"),
    _ if !error.helps.is_empty() => error,
    _ if self.open_braces == 0 && self.indentation_at(self.current.span.end) > 0 =>
      error.note("it is indented, so a `}` above may have ended its function too soon"),
    "let" | "static" => error.help("outside a function, write `const` or `var`"),
    "func" | "function" | "def" | "fun" => error.help("a function is declared with `fn`"),
    "import" | "include" => error.help("a module is imported with `use`"),
    "class" | "record" => error.help("a struct is declared as `type Name = { … }`"),
    "trait" => error.help("write `interface`"),
    _ => error.note("statements belong in a function, unless the file is a script for `xiom run`"),
  }
}

pub fn Parser.add_item(
  &mut self,
  preamble: Preamble,
  name: Identifier,
  kind: ItemKind,
  items: &mut Vec[ItemId],
) {
  let id = self.tree.items.add(Item{
    kind,
    name,
    is_public: preamble.is_public,
    attributes: preamble.attributes,
    span: self.span_from(preamble.start),
  });
  if preamble.is_kept { items.push(id); }
}

pub fn Parser.preamble(&mut self) -> Preamble {
  var preamble = Preamble.plain(self.start());
  var attributes = Vec[Attribute].new();
  loop {
    if self.at(TokenKind.Hash) {
      if !self.attribute(&mut attributes) { preamble.is_kept = false; }
    } elif self.at_unsafe_declaration() {
      self.report(self.unsafe_prefix_error());
      self.advance();
    } elif !preamble.is_public && self.eat(TokenKind.Pub) {
      preamble.is_public = true;
    } else {
      break;
    }
  }
  preamble.attributes = self.tree.attributes.add(&attributes);
  preamble
}

/// False if it is a `cfg` that drops the item.
fn Parser.attribute(&mut self, attributes: &mut Vec[Attribute]) -> Bool {
  let start = self.start();
  self.advance();
  self.expect(TokenKind.LeftBracket);
  if self.eat_word(Word.Cfg) {
    let is_kept = self.condition_holds();
    self.expect(TokenKind.RightBracket);
    return is_kept;
  }
  let name = self.identifier("the name of an attribute");
  let has_arguments = self.at(TokenKind.LeftParen);
  if has_arguments { self.skip_parentheses(); }
  self.expect(TokenKind.RightBracket);
  attributes.push(Attribute{ name, has_arguments, span: self.span_from(start) });
  true
}

/// Evaluates `(linux)`, `(not(windows))` and the like.
fn Parser.condition_holds(&mut self) -> Bool {
  self.descend();
  self.expect(TokenKind.LeftParen);
  var holds = false;
  if self.eat(TokenKind.Bang) {
    holds = !self.condition_holds();
  } else {
    let span = self.identifier("`linux`, `windows` or `not`").span;
    let name = self.lexer.text_of(span);
    holds = self.configuration.holds(name) == Some(true);
    if self.configuration.holds(name).is_none() {
      let error = Diagnostic.error(Code.T001, span, "`" + name + "` is not a known configuration");
      self.fail(error.help("write `linux`, `windows` or `not(…)`"));
    }
  }
  self.expect(TokenKind.RightParen);
  self.ascend();
  holds
}

fn Parser.skip_parentheses(&mut self) {
  var depth = 0;
  while self.is_before(TokenKind.End) {
    if self.at(TokenKind.LeftParen) { depth += 1; }
    if self.at(TokenKind.RightParen) { depth -= 1; }
    self.advance();
    if depth == 0 { break; }
  }
}

fn Parser.import(&mut self, preamble: Preamble, items: &mut Vec[ItemId]) {
  self.advance();
  var path = self.path("the name of a module");
  if path.len() > 1 && self.lexer.text_of(self.tree.identifiers.at(path, 0).span) == "stdlib" {
    path = path.skip(1);
  }
  var name = self.tree.identifiers.at(path, path.len() - 1);
  var form = UseForm.Plain;
  if self.at_dot() {
    self.advance();
    form = UseForm.Glob;
    if !self.eat(TokenKind.Star) {
      self.fail(self.mismatch("a name or `*`").note("each `use` imports one module or one item"));
    }
  } elif self.eat(TokenKind.As) {
    form = UseForm.Renamed;
    name = self.identifier("a name");
  }
  if !self.eat(TokenKind.Semicolon) { self.missing_separator(";"); }
  self.add_item(preamble, name, ItemKind.Use(path, form), items);
}

fn Parser.module_declaration(&mut self, preamble: Preamble, items: &mut Vec[ItemId]) {
  self.advance();
  let path = self.path("the name of the module");
  if !self.at(TokenKind.LeftBrace) {
    self.header(preamble, path);
    return;
  }
  var members = self.members();
  let inner = Preamble{ is_public: true, ..Preamble.plain(preamble.start) };
  var position = path.len() - 1;
  while position > 0 {
    var holder = Vec[ItemId].new();
    self.add_item(
      inner,
      self.tree.identifiers.at(path, position),
      ItemKind.Module(members),
      &mut holder,
    );
    members = self.tree.item_lists.add(&holder);
    position -= 1;
  }
  self.add_item(preamble, self.tree.identifiers.at(path, 0), ItemKind.Module(members), items);
}

fn Parser.header(&mut self, preamble: Preamble, path: Run[Identifier]) {
  let span = self.span_from(preamble.start);
  if self.open_braces > 0 || !self.tree.header.is_empty() {
    self.report(Diagnostic.error(
      Code.P001,
      span,
      "a file has one `module` header, outside any braces",
    ));
  } elif !preamble.attributes.is_empty() || !preamble.is_kept {
    self.report(Diagnostic.error(Code.P001, span, "a `module` header takes no attributes"));
  } else {
    self.tree.header = path;
  }
}

/// `{ declarations }`.
fn Parser.members(&mut self) -> Run[ItemId] {
  self.descend();
  let opener = self.open_brace();
  var members = Vec[ItemId].new();
  while self.is_before(TokenKind.RightBrace) { self.recovering_item(&mut members); }
  self.close_brace(opener, "`}`");
  self.ascend();
  self.tree.item_lists.add(&members)
}

fn Parser.constant_or_global(&mut self, preamble: Preamble, items: &mut Vec[ItemId]) {
  let is_constant = self.at(TokenKind.Const);
  self.advance();
  let name = self.identifier("a name");
  let annotation = self.type_after(TokenKind.Colon);
  let kind = if is_constant {
    self.expect(TokenKind.Equal);
    ItemKind.Constant(annotation, self.expr())
  } else {
    ItemKind.Global(annotation, if self.eat(TokenKind.Equal) { Some(self.expr()) } else { None })
  };
  self.eat(TokenKind.Semicolon);
  self.add_item(preamble, name, kind, items);
}

fn Parser.implementation(&mut self, preamble: Preamble, items: &mut Vec[ItemId]) {
  self.advance();
  let name = Identifier{ name: self.current.name(), span: self.current.span };
  if !self.at(TokenKind.Name) {
    self.expected("an interface");
    return;
  }
  let implemented = self.type_expr();
  let target = self.type_after(TokenKind.For);
  let members = self.members();
  for position in 0..members.len() {
    let member = self.tree.items[self.tree.item_lists.at(members, position)];
    if !(member.kind is ItemKind.Function(_) | ItemKind.Constant(_, _) | ItemKind.Error) {
      let message = "an `impl` holds only functions and constants";
      self.lexer.diagnostics.push(Diagnostic.error(Code.P001, member.name.span, message));
    }
  }
  self.add_item(preamble, name, ItemKind.Impl(implemented, target, members), items);
}
