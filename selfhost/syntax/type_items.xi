// Parses the declarations of structs, enums, aliases and interfaces.
module selfhost.syntax.type_items

use selfhost.support.pool.Run;
use selfhost.syntax.items.Preamble;
use selfhost.syntax.parser.Parser;
use selfhost.syntax.token.TokenKind;
use selfhost.syntax.token.Word;
use selfhost.syntax.tree.Clause;
use selfhost.syntax.tree.ClauseKind;
use selfhost.syntax.tree.Enumeration;
use selfhost.syntax.tree.Field;
use selfhost.syntax.tree.Generic;
use selfhost.syntax.tree.Identifier;
use selfhost.syntax.tree.Interface;
use selfhost.syntax.tree.ItemId;
use selfhost.syntax.tree.ItemKind;
use selfhost.syntax.tree.Linkage;
use selfhost.syntax.tree.Record;
use selfhost.syntax.tree.TypeExprId;
use selfhost.syntax.tree.TypeExprKind;
use selfhost.syntax.tree.Variant;

pub fn Parser.type_declaration(&mut self, preamble: Preamble, items: &mut Vec[ItemId]) {
  let keyword = self.current.kind;
  self.advance();
  let name = self.identifier("the name of the type");
  let generics = self.generics();
  let kind = match keyword {
    TokenKind.Interface => self.interface_body(generics),
    TokenKind.Enum => self.enumeration(generics),
    TokenKind.Type if !self.at(TokenKind.LeftBrace) => {
      self.expect(TokenKind.Equal);
      self.type_definition(generics)
    }
    _ => self.record(generics),
  };
  self.eat(TokenKind.Semicolon);
  self.add_item(preamble, name, if self.is_halted() { ItemKind.Error } else { kind }, items);
}

fn Parser.type_definition(&mut self, generics: Run[Generic]) -> ItemKind {
  if self.at(TokenKind.LeftBrace) { return self.record(generics); }
  if self.eat(TokenKind.Enum) { return self.enumeration(generics); }
  let target = self.type_expr();
  let written = self.tree.types[target].kind;
  if written is TypeExprKind.Tuple(elements) && !elements.is_empty() {
    var fields = Vec[Field].new();
    for position in 0..elements.len() {
      fields.push(self.positional_field(position, self.tree.type_lists.at(elements, position)));
    }
    return self.finish_record(generics, &fields, &Vec[Clause].new());
  }
  // An alias is its target, whose methods are there with or without `derive`.
  self.derives();
  ItemKind.Alias(generics, target)
}

fn Parser.positional_field(&mut self, position: Int, annotation: TypeExprId) -> Field {
  let name = self.positional_name(position, self.tree.types[annotation].span);
  Field{ name, annotation, is_positional: true }
}

fn Parser.named_field(&mut self) -> Field {
  let name = self.identifier("the name of a field");
  self.expect(TokenKind.Colon);
  Field{ name, annotation: self.type_expr(), is_positional: false }
}

fn Parser.end_field(&mut self) {
  if self.at(TokenKind.Equal) {
    return self.fail(
      self.mismatch("`;`")
        .help("a field has no default value; give it one in a function such as `new`"),
    );
  }
  if !self.eat_field_separator() && self.is_before(TokenKind.RightBrace) && !self.at_outer_item() {
    self.missing_separator(";");
  }
}

/// `invariant: Int` is a field: a type's name, unlike a condition's first, is in mixed case.
fn Parser.at_invariant(&mut self) -> Bool {
  if !self.at_word(Word.Invariant) { return false; }
  let first = self.lexer.text_of(self.peek(2).span);
  let is_type = first.char_at(0).is_uppercase() && first != first.to_uppercase();
  !(
    is_type
      && self.peek(3).kind is TokenKind.Semicolon | TokenKind.Comma | TokenKind.RightBrace
        | TokenKind.LeftBracket
  )
}

fn Parser.record(&mut self, generics: Run[Generic]) -> ItemKind {
  let opener = self.open_brace();
  var fields = Vec[Field].new();
  var invariants = Vec[Clause].new();
  while self.is_before(TokenKind.RightBrace) {
    if self.at(TokenKind.Pub) && self.peek(2).kind == TokenKind.Colon { self.advance(); }
    if self.at_outer_item() { break; }
    if self.at_invariant() {
      self.advance();
      self.expect(TokenKind.Colon);
      invariants.push(self.clause(ClauseKind.Invariant, false));
    } else {
      fields.push(self.named_field());
    }
    self.end_field();
  }
  self.close_brace(opener, "`}`");
  self.finish_record(generics, &fields, &invariants)
}

fn Parser.finish_record(
  &mut self,
  generics: Run[Generic],
  fields: Slice[Field],
  invariants: Slice[Clause],
) -> ItemKind {
  ItemKind.Struct(Record{
    generics,
    fields: self.tree.fields.add(fields),
    invariants: self.tree.clauses.add(invariants),
    derives: self.derives(),
  })
}

fn Parser.enumeration(&mut self, generics: Run[Generic]) -> ItemKind {
  let opener = self.open_brace();
  var variants = Vec[Variant].new();
  while self.is_before(TokenKind.RightBrace) && !self.at_outer_item() {
    let name = self.identifier("the name of a variant");
    variants.push(Variant{ name, payload: self.payload() });
    if self.at(TokenKind.LeftBrace) {
      self.fail(self.mismatch("`,` or `}`").help("a payload is written `Name(field: Type)`"));
    }
    self.eat_field_separator();
  }
  self.close_brace(opener, "`}`");
  let listed = self.tree.variants.add(&variants);
  ItemKind.Enum(Enumeration{ generics, variants: listed, derives: self.derives() })
}

fn Parser.payload(&mut self) -> Run[Field] {
  var fields = Vec[Field].new();
  if self.eat(TokenKind.LeftParen) {
    while self.is_before(TokenKind.RightParen) {
      fields.push(if self.at_label() {
        self.named_field()
      } else {
        self.positional_field(fields.len(), self.type_expr())
      });
      if !self.eat(TokenKind.Comma) { break; }
    }
    self.close_list(TokenKind.RightParen);
  }
  self.tree.fields.add(&fields)
}

fn Parser.derives(&mut self) -> Run[Identifier] {
  let mark = self.stacks.identifiers.len();
  if self.eat_word(Word.Derive) {
    self.expect(TokenKind.LeftBracket);
    while self.is_before(TokenKind.RightBracket) {
      self.stacks.identifiers.push(self.identifier("an interface"));
      if !self.eat(TokenKind.Comma) { break; }
    }
    self.close_list(TokenKind.RightBracket);
  }
  self.tree.identifiers.add_top(&mut self.stacks.identifiers, mark)
}

fn Parser.interface_body(&mut self, generics: Run[Generic]) -> ItemKind {
  let parents = self.bounds();
  let opener = self.open_brace();
  let braces = self.open_braces;
  var methods = Vec[ItemId].new();
  var fields = Vec[Field].new();
  while self.is_before(TokenKind.RightBrace) {
    let start = self.start();
    if self.at_label() {
      fields.push(self.named_field());
      self.end_field();
    } elif !self.eat(TokenKind.Semicolon) {
      self.function(self.preamble(), Linkage.Xiom, &mut methods);
    }
    if self.is_halted() && !self.recover(braces, start, TokenKind.Semicolon) { break; }
  }
  self.close_brace(opener, "`}`");
  ItemKind.Interface(Interface{
    generics,
    parents,
    methods: self.tree.item_lists.add(&methods),
    fields: self.tree.fields.add(&fields),
  })
}
