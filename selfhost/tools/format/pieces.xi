// The formatter's view of a file: its tokens, each with what the tree says about its role, and the
// comments between them. Layout then needs no knowledge of the grammar.
module selfhost.tools.format.pieces

use selfhost.source.files.File;
use selfhost.source.span.Position;
use selfhost.source.span.Span;
use selfhost.support.pool.Run;
use selfhost.syntax.token.Token;
use selfhost.syntax.token.TokenKind;
use selfhost.syntax.token.Word;
use selfhost.syntax.tree;
use selfhost.syntax.tree.ExprKind;
use selfhost.syntax.tree.ItemKind;
use selfhost.syntax.tree.PatternKind;
use selfhost.syntax.tree.Tree;

pub enum Role {
  Plain,
  /// A binary operator, `is` or `as`.
  Operator,
  /// The `|` of an or-pattern.
  Alternative,
  /// The `=>` of an arm.
  ArmArrow,
  /// The `if` of an arm's guard.
  Guard,
  /// The `{` of an `unsafe` or `checked` block, which is often a mere operand.
  Confined,
  /// The first word of a list of clauses.
  Clause,
  /// A `<` or `>` around type arguments.
  Angle,
  OpeningBar,
  ClosingBar,
  /// A comma between bars or angles, where no list is split.
  InnerComma,
}

/// What a pair of brackets holds.
pub enum Contents {
  /// One thing, after which a comma would be wrong.
  Single,
  /// Things separated by commas, the last of which may have one too.
  List,
  /// A `List` that keeps the rows in which it was written: an array or an enum.
  Rows,
  /// The fields of a struct's declaration.
  Fields,
  /// Statements or declarations.
  Body,
  Arms,
}

pub type Piece = {
  kind: TokenKind;
  word: Word;
  role: Role;
  /// For an opening bracket.
  contents: Contents;
  /// Whether a statement, declaration, variant or arm starts here.
  starts_member: Bool;
  /// Whether the tree asks for no space before it.
  is_attached: Bool;
  /// For a `{` that never shares a line with its contents.
  must_break: Bool;
  /// For the `}` of an arm's block, which needs no comma.
  ends_arm: Bool;
  /// For a bracket, the other of the pair.
  partner: Int32;
  /// For the `{` of a branch of an `if`, that of the next branch, or 0.
  next_branch: Int32;
  /// Offsets in the file's text.
  start: Int32;
  end: Int32;
  /// The comments just before it, among the tree's.
  comments: Run[Span];
}

pub fn Piece.is_opener(&self) -> Bool {
  self.kind == TokenKind.LeftParen
    || self.kind == TokenKind.LeftBracket
    || self.kind == TokenKind.LeftBrace
}

pub fn is_closer(kind: TokenKind) -> Bool {
  kind == TokenKind.RightParen || kind == TokenKind.RightBracket || kind == TokenKind.RightBrace
}

type Marker = {
  file: &File;
  tree: &Tree;
  pieces: Vec[Piece];
  /// For each offset, the first piece that starts there or later.
  piece_from: Vec[Int32];
}

/// The pieces of a file with no syntax errors, and then one for its end. Commas that only end a
/// list or an arm's block are left out, and layout puts back those that it wants.
pub fn pieces_of(file: &File, syntax: &Tree, tokens: Slice[Token]) -> Vec[Piece] {
  var marker = Marker{
    file,
    tree: syntax,
    pieces: Vec[Piece].with_capacity(tokens.len() + 1),
    piece_from: Vec[Int32].with_capacity(file.text.len() + 1),
  };
  marker.add_tokens(tokens);
  for item in syntax.items.items { marker.mark_item(&item); }
  for expr in syntax.exprs.items { marker.mark_expr(&expr); }
  for pattern in syntax.patterns.items { marker.mark_pattern(&pattern); }
  for written in syntax.types.items {
    if let tree.TypeExprKind.Array(_, _) = written.kind {
      let element = marker.pieces[marker.first(written.span)].partner + 1;
      marker.pieces[element].is_attached = true;
    }
  }
  for clause in syntax.clauses.items {
    let colon = marker.first(clause.span) - 1;
    if marker.pieces[colon].kind == TokenKind.Colon && clause.kind != tree.ClauseKind.Invariant {
      marker.pieces[colon - 1].role = Role.Clause;
    }
  }
  marker.mark_the_rest();
  marker.pieces
}

/// Whether a `(` or `[` after this token applies to it.
pub fn takes_arguments(kind: TokenKind, word: Word) -> Bool {
  match kind {
    TokenKind.Name => !(word is Word.Mut | Word.Await | Word.Comptime),
    TokenKind.RightParen | TokenKind.RightBracket | TokenKind.RightBrace | TokenKind.Question =>
      true,
    TokenKind.Fn | TokenKind.SelfValue | TokenKind.String | TokenKind.Integer => true,
    _ => false,
  }
}

fn Marker.add_tokens(&mut self, tokens: Slice[Token]) {
  var block_arm_ends = Set[Position].new();
  for arm in self.tree.arms.items {
    let body = self.tree.exprs[arm.body];
    if body.kind is ExprKind.Block(_, _) { block_arm_ends.insert(body.span.end); }
  }
  var openers = Vec[Int].new();
  for position in 0..tokens.len() {
    let token = tokens[position];
    if token.kind == TokenKind.Comma && openers.last() is Some(opener) {
      if block_arm_ends.contains(&tokens[position - 1].span.end) { continue; }
      let is_last = is_closer(tokens[position + 1].kind);
      // The comma of `(x,)` is what makes it a tuple.
      let is_needed = self.pieces[opener].kind == TokenKind.LeftParen
        && self.pieces[opener].contents == Contents.Single;
      if is_last && !is_needed { continue; }
      if !is_last && self.pieces[opener].contents == Contents.Single {
        self.pieces[opener].contents = Contents.List;
      }
    }
    let index = self.pieces.len();
    // After a dot, any word is an ordinary name.
    if position > 0 && tokens[position - 1].kind == TokenKind.Dot && self.is_word(token) {
      self.add_piece(TokenKind.Name, Word.Ordinary, token.span);
    } else {
      self.add_piece(token.kind, token.word, token.span);
    }
    if self.pieces[index].is_opener() {
      self.pieces[index].contents = self.first_guess(index);
      openers.push(index);
    } elif is_closer(token.kind) && openers.pop() is Some(opener) {
      self.pieces[opener].partner = index as Int32;
      self.pieces[index].partner = opener as Int32;
    }
  }
  let end = self.file.position_at(self.file.text.len());
  self.add_piece(TokenKind.End, Word.Ordinary, Span{ start: end, end });
}

fn Marker.is_word(&self, token: Token) -> Bool {
  self.file.text.char_at(self.file.offset_of(token.span.start)).is_lowercase()
}

fn Marker.first_guess(&self, opener: Int) -> Contents {
  if self.pieces[opener].kind == TokenKind.LeftBrace { return Contents.Body; }
  if opener == 0 || self.pieces[opener].kind != TokenKind.LeftParen { return Contents.Single; }
  // After a `}` or `]`, a `(` may well start a statement or a type.
  let before = &self.pieces[opener - 1];
  let is_call =
    before.kind == TokenKind.Fn || (before.kind == TokenKind.Name && before.word == Word.Ordinary);
  let is_attribute = opener > 2 && self.pieces[opener - 3].kind == TokenKind.Hash;
  let is_label = opener > 1 && self.pieces[opener - 2].kind == TokenKind.At;
  if is_call && !is_attribute && !is_label { Contents.List } else { Contents.Single }
}

fn Marker.add_piece(&mut self, kind: TokenKind, word: Word, span: Span) {
  let start = self.file.offset_of(span.start);
  self.piece_from.resize(start + 1, self.pieces.len() as Int32);
  var comments = Run[Span].empty();
  if !self.pieces.is_empty() {
    let earlier = self.pieces[self.pieces.len() - 1].comments;
    comments.start = earlier.start + earlier.count;
  }
  while self.tree.comments.get(comments.start + comments.count) is Some(comment)
    && comment.start.offset < span.start.offset
  {
    comments.count += 1;
  }
  self.pieces.push(Piece{
    kind,
    word,
    role: Role.Plain,
    contents: Contents.Single,
    starts_member: false,
    is_attached: false,
    must_break: false,
    ends_arm: false,
    partner: 0,
    next_branch: 0,
    start: start as Int32,
    end: self.file.offset_of(span.end) as Int32,
    comments,
  });
}

fn Marker.at(&self, position: Position) -> Int { self.piece_from[self.file.offset_of(position)] }

fn Marker.first(&self, span: Span) -> Int { self.at(span.start) }

fn Marker.last(&self, span: Span) -> Int { self.at(span.end) - 1 }

/// The piece that follows a node and any parentheses around it.
fn Marker.after(&self, span: Span) -> Int {
  var index = self.at(span.end);
  while self.pieces[index].kind == TokenKind.RightParen { index += 1; }
  index
}

fn Marker.mark_member(&mut self, span: Span) {
  var index = self.first(span);
  while index > 0 && self.pieces[index - 1].kind == TokenKind.LeftParen { index -= 1; }
  self.pieces[index].starts_member = true;
}

/// The first `{` from `position` on that is in no other bracket.
fn Marker.brace_from(&self, position: Position) -> Int {
  var index = self.at(position);
  while self.pieces[index].kind != TokenKind.LeftBrace {
    index = if self.pieces[index].is_opener() {
      self.pieces[index].partner as Int + 1
    } else {
      index + 1
    };
  }
  index
}

fn Marker.mark_item(&mut self, item: &tree.Item) {
  self.mark_member(item.span);
  match item.kind {
    ItemKind.Struct(record) => {
      if record.fields.is_empty() || !self.tree.fields.at(record.fields, 0).is_positional {
        let brace = self.brace_from(item.name.span.end);
        self.pieces[brace].contents = Contents.Fields;
      }
    }
    ItemKind.Enum(enumeration) => {
      let brace = self.brace_from(item.name.span.end);
      self.pieces[brace].contents = Contents.Rows;
      for position in 0..enumeration.variants.len() {
        self.mark_member(self.tree.variants.at(enumeration.variants, position).name.span);
      }
    }
    ItemKind.Interface(definition) => {
      for position in 0..definition.fields.len() {
        self.mark_member(self.tree.fields.at(definition.fields, position).name.span);
      }
    }
    ItemKind.Function(function) => {
      if !function.clauses.is_empty() && function.body is Some(body) {
        let brace = self.first(self.tree.exprs[body].span);
        self.pieces[brace].must_break = true;
      }
    }
    _ => {}
  }
}

fn Marker.mark_expr(&mut self, expr: &tree.Expr) {
  match expr.kind {
    ExprKind.Binary(_, left, _) | ExprKind.Cast(left, _) | ExprKind.Is(left, _) => {
      let operator = self.after(self.tree.exprs[left].span);
      let is_if_let =
        self.pieces[self.first(expr.span)].kind == TokenKind.Let && expr.kind is ExprKind.Is(_, _);
      if !is_if_let { self.pieces[operator].role = Role.Operator; }
    }
    ExprKind.Block(statements, value) => self.mark_block(expr.span, statements, value),
    ExprKind.If(branches, otherwise) => self.link_branches(branches, otherwise),
    ExprKind.Match(_, arms) => {
      self.set_contents(expr.span, Contents.Arms);
      let brace = self.pieces[self.last(expr.span)].partner;
      for position in 0..arms.len() {
        let arm = self.tree.arms.at(arms, position);
        self.mark_arm(arm);
        if self.tree.exprs[arm.body].kind is ExprKind.Block(_, _) {
          self.pieces[brace].must_break = true;
        }
      }
    }
    ExprKind.Array(_) => self.set_contents(expr.span, Contents.Rows),
    ExprKind.Call(_, _) if self.pieces[self.last(expr.span) - 1].kind != TokenKind.Comma => {
      self.set_contents(expr.span, Contents.List);
    }
    ExprKind.Struct(literal) =>
      self.mark_fields(expr.span, self.tree.struct_literals[literal].path.is_some()),
    ExprKind.Confined(_, _, body) => {
      let brace = self.first(self.tree.exprs[body].span);
      self.pieces[brace].role = Role.Confined;
    }
    ExprKind.Macro(_, _) => {
      let bang = self.first(expr.span) + 1;
      self.pieces[bang].is_attached = true;
    }
    ExprKind.Previous(_) => {
      let sign = self.last(expr.span) - 1;
      self.pieces[sign].is_attached = true;
    }
    ExprKind.Assembly(_) => self.set_contents(expr.span, Contents.Single),
    _ => {}
  }
}

/// Of the brackets that end `span`.
fn Marker.set_contents(&mut self, span: Span, contents: Contents) {
  let opener = self.pieces[self.last(span)].partner;
  self.pieces[opener].contents = contents;
}

fn Marker.mark_fields(&mut self, span: Span, is_named: Bool) {
  self.set_contents(span, Contents.List);
  let opener = self.pieces[self.last(span)].partner;
  self.pieces[opener].is_attached = is_named;
}

fn Marker.mark_block(
  &mut self,
  span: Span,
  statements: Run[tree.StatementId],
  value: Option[tree.ExprId],
) {
  let brace = self.first(span);
  let is_script = span.start == self.file.start;
  if self.pieces[brace].kind != TokenKind.LeftBrace && !is_script { return; }
  for position in 0..statements.len() {
    let statement = self.tree.statements[self.tree.statement_lists.at(statements, position)];
    self.mark_member(statement.span);
  }
  if is_script { return; }
  if let Some(last) = value { self.mark_member(self.tree.exprs[last].span); }
  if statements.len() > if value.is_some() { 0 } else { 1 } {
    self.pieces[brace].must_break = true;
  }
}

fn Marker.link_branches(&mut self, branches: Run[tree.Branch], otherwise: Option[tree.ExprId]) {
  var next = if otherwise is Some(body) { self.first(self.tree.exprs[body].span) } else { 0 };
  for distance in 1..=branches.len() {
    let body = self.tree.branches.at(branches, branches.len() - distance).body;
    let brace = self.first(self.tree.exprs[body].span);
    self.pieces[brace].next_branch = next as Int32;
    next = brace;
  }
}

fn Marker.mark_arm(&mut self, arm: tree.Arm) {
  let pattern = self.tree.patterns[arm.pattern].span;
  self.mark_member(pattern);
  let arrow =
    self.after(if arm.guard is Some(guard) { self.tree.exprs[guard].span } else { pattern });
  self.pieces[arrow].role = Role.ArmArrow;
  let after_pattern = self.after(pattern);
  if arm.guard.is_some() { self.pieces[after_pattern].role = Role.Guard; }
  let body = self.tree.exprs[arm.body];
  let last = self.last(body.span);
  self.pieces[last].ends_arm = body.kind is ExprKind.Block(_, _);
}

fn Marker.mark_pattern(&mut self, pattern: &tree.Pattern) {
  match pattern.kind {
    PatternKind.Or(alternatives) => {
      for position in 0..alternatives.len() - 1 {
        let bar =
          self.after(self.tree.patterns[self.tree.pattern_lists.at(alternatives, position)].span);
        self.pieces[bar].role = Role.Alternative;
      }
    }
    PatternKind.Constructor(_, _, _) => {
      if self.pieces[self.last(pattern.span)].kind == TokenKind.RightBrace {
        self.mark_fields(pattern.span, true);
      }
    }
    _ => {}
  }
}

/// A `<`, `>` or `|` that is no operator must be a bracket of sorts. And some declarations, such as
/// an `extern` block, have no node of their own.
fn Marker.mark_the_rest(&mut self) {
  var angles = 0;
  var is_between_bars = false;
  for index in 0..self.pieces.len() {
    if self.pieces[index].role != Role.Plain { continue; }
    var role = Role.Plain;
    match self.pieces[index].kind {
      TokenKind.Less => {
        angles += 1;
        role = Role.Angle;
      }
      TokenKind.Greater | TokenKind.GreaterEqual | TokenKind.ShiftRight | TokenKind.ShiftRightEqual
        if angles > 0 => {
        angles -= if self.pieces[index].kind is TokenKind.Greater | TokenKind.GreaterEqual {
          1
        } else {
          2
        };
        role = Role.Angle;
      }
      TokenKind.Bar => {
        is_between_bars = !is_between_bars;
        role = if is_between_bars { Role.OpeningBar } else { Role.ClosingBar };
      }
      TokenKind.Comma if angles > 0 || is_between_bars => role = Role.InnerComma,
      TokenKind.Hash | TokenKind.Pub | TokenKind.Extern | TokenKind.Module =>
        self.mark_declaration(index),
      _ => {}
    }
    self.pieces[index].role = role;
  }
}

fn Marker.mark_declaration(&mut self, index: Int) {
  if index == 0 || !self.continues_preamble(index) { self.pieces[index].starts_member = true; }
  if self.pieces[index].kind != TokenKind.Hash { return; }
  // An attribute that was written on a line of its own stays there.
  let next = self.pieces[index + 1].partner as Int + 1;
  let gap = self.file.text.slice(self.pieces[next - 1].end, self.pieces[next].start);
  if gap.contains("\n") { self.pieces[next].starts_member = true; }
}

fn Marker.continues_preamble(&self, index: Int) -> Bool {
  let before = &self.pieces[index - 1];
  if before.kind != TokenKind.RightBracket { return before.kind == TokenKind.Pub; }
  before.partner > 0 && self.pieces[before.partner - 1].kind == TokenKind.Hash
}
