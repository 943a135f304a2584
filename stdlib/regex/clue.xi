// Finds text that every match holds, so that a search can skip to near where that text is.
//
// In `\w+@\w+` it is `@`, and only word characters come before it. So a match starts no earlier than
// the run of them that ends at the next `@`.
module xiom.regex.clue

use xiom.regex.parser.Node;
use xiom.regex.parser.Syntax;

/// Every match holds `text`, after only such bytes as `may_precede` marks. That is empty if every
/// match starts with `text`.
pub type Clue = { text: Str; may_precede: Vec[Bool]; }

/// The parts of a pattern so far: the bytes that they may match, and the literal that they end in.
type Gatherer = { seen: Vec[Bool]; current: Clue; best: Option[Clue]; }

/// The literal at the start of the pattern, or else the longest that is likely to be rare.
pub fn Clue.of(syntax: &Syntax) -> Option[Clue]
  ensures: result is Some(clue) => !clue.text.is_empty()
{
  let current = Clue{ text: "", may_precede: Vec[Bool].new() };
  var gatherer = Gatherer{ seen: Vec[Bool].filled(256, false), current, best: None };
  gatherer.visit(syntax, &syntax.root);
  gatherer.end_literal();
  gatherer.best
}

/// The first place from `start` on at which a match may start, and where the clue is.
#[inline]
pub fn Clue.locate(&self, text: Str, start: Int) -> Option[(Int, Int)]
  ensures: result is Some((first, found)) => start <= first && first <= found
{
  let found = text.find_from(self.text, start)?;
  var first = found;
  if !self.may_precede.is_empty() {
    while first > start && self.may_precede[text.byte_at(first - 1)] { first -= 1; }
  }
  Some((first, found))
}

fn Clue.worth(&self) -> Int {
  if self.text.is_empty() { return 0; }
  if self.may_precede.is_empty() { return Int.max_value(); }
  let is_common = self.text.len() == 1 && self.text.char_at(0) is 'a'..='z' | '0'..='9' | ' ';
  if is_common { 0 } else { self.text.len() }
}

/// U+FFFD is no part of a literal, since it also matches a byte that is not UTF-8.
fn Gatherer.visit(&mut self, syntax: &Syntax, node: &Node) {
  match node {
    Node.Assert(_) => {}
    Node.Group(_, inner) => self.visit(syntax, &*inner),
    Node.Sequence(parts) => for part in parts { self.visit(syntax, &part); },
    Node.Choice(options) if options.len() == 1 => self.visit(syntax, &options[0]),
    Node.Class(class)
      if syntax.classes[class].only_member() is Some(only) && only != '\u{FFFD}' => {
      self.current.text.push(only);
      self.note_bytes(syntax, node);
    }
    _ => {
      self.note_bytes(syntax, node);
      self.end_literal();
    }
  }
}

fn Gatherer.end_literal(&mut self) {
  let to_beat = match self.best { Some(best) => best.worth(), None => 0 };
  if self.current.worth() > to_beat { self.best = Some(self.current.clone()); }
  self.current = Clue{ text: "", may_precede: self.seen.clone() };
}

fn Gatherer.note_bytes(&mut self, syntax: &Syntax, node: &Node) {
  match node {
    Node.Assert(_) => {}
    Node.Group(_, inner) | Node.Repeat(_, inner) => self.note_bytes(syntax, &*inner),
    Node.Sequence(parts) | Node.Choice(parts) => for part in parts {
      self.note_bytes(syntax, &part);
    },
    Node.Class(class) => syntax.classes[class].mark_bytes(&mut self.seen),
  }
}
