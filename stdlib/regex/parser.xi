// Parses a pattern into a tree. Flags are applied here, so the tree has none.
module xiom.regex.parser

use xiom.regex.class.Class;

const DEPTH_LIMIT: Int = 200;
const REPEAT_LIMIT: Int = 1000;

/// A condition on a place between characters.
pub enum Assertion { TextStart, TextEnd, LineStart, LineEnd, WordEdge, NoWordEdge }

/// How often a part may match. With no `most` there is no limit.
pub type Repetition = { least: Int; most: Option[Int]; is_greedy: Bool; }

/// A part of a pattern.
pub enum Node {
  /// An index into `Syntax.classes`.
  Class(Int),
  Assert(Assertion),
  Sequence(Vec[Node]),
  Choice(Vec[Node]),
  Group(index: Int, inner: Box[Node]),
  Repeat(Repetition, Box[Node]),
}

/// The root is group 0.
pub type Syntax = { root: Node; classes: Vec[Class]; group_count: Int; names: Map[Str, Int]; }

type Flags = { ignores_case: Bool; is_multiline: Bool; dot_is_all: Bool; is_lazy: Bool; }

type Parser = {
  pattern: Str;
  offset: Int;
  flags: Flags;
  classes: Vec[Class];
  group_count: Int;
  names: Map[Str, Int];
}

/// Whether `\w` matches `code`.
pub fn is_word(code: Int) -> Bool
  ensures: result => code < 128
{
  code as Char is 'a'..='z' | 'A'..='Z' | '0'..='9' | '_'
}

/// The tree of `pattern`, or what is wrong with it.
pub fn parse(pattern: Str) -> Result[Syntax, Str]
  ensures: result is Ok(syntax) => syntax.names.len() < syntax.group_count
{
  var parser = Parser{
    pattern: pattern,
    offset: 0,
    flags: Flags{ ignores_case: false, is_multiline: false, dot_is_all: false, is_lazy: false },
    classes: Vec[Class].new(),
    group_count: 1,
    names: Map[Str, Int].new(),
  };
  if let Some(offset) = pattern.find_invalid_utf8() {
    parser.offset = offset;
    return Err(parser.error("invalid UTF-8"));
  }
  let root = Node.Group(0, Box.new(parser.choice(0)?));
  if !parser.is_done() { return Err(parser.error("`)` closes nothing")); }
  Ok(Syntax{
    root: root,
    classes: parser.classes,
    group_count: parser.group_count,
    names: parser.names,
  })
}

#[cold]
fn Parser.error(&self, message: Str) -> Str {
  "invalid regex pattern: " + message + " at byte " + self.offset.to_str()
}

fn Parser.rest(&self) -> Str { self.pattern.slice(self.offset, self.pattern.len()) }

fn Parser.is_done(&self) -> Bool { self.offset >= self.pattern.len() }

fn Parser.sees(&self, text: Str) -> Bool { self.rest().starts_with(text) }

fn Parser.eat(&mut self, text: Str) -> Bool {
  let found = self.sees(text);
  if found { self.offset += text.len(); }
  found
}

fn Parser.next(&mut self) -> Result[Char, Str] {
  if self.is_done() { return Err(self.error("the pattern ends too soon")); }
  let character = self.pattern.char_at(self.offset);
  self.offset += character.len_utf8();
  Ok(character)
}

/// The value of up to `limit` digits, if there is one. It saturates.
fn Parser.number(&mut self, radix: Int, limit: Int) -> Option[Int] {
  let start = self.offset;
  var value = 0;
  while self.offset - start < limit
    && (self.pattern.byte_at(self.offset) as Char).to_digit(radix) is Some(digit)
  {
    value = (value * radix + digit).min(1 << 32);
    self.offset += 1;
  }
  if self.offset > start { Some(value) } else { None }
}

fn Parser.choice(&mut self, depth: Int) -> Result[Node, Str] {
  var options = [self.sequence(depth)?];
  while self.eat("|") { options.push(self.sequence(depth)?); }
  Ok(Node.Choice(options))
}

fn Parser.sequence(&mut self, depth: Int) -> Result[Node, Str] {
  var parts = Vec[Node].new();
  var can_repeat = false;
  while !self.is_done() && !self.sees("|") && !self.sees(")") {
    if let Some(repetition) = self.repetition()? {
      if !can_repeat { return Err(self.error("there is nothing to repeat")); }
      let last = parts.pop().unwrap();
      parts.push(Node.Repeat(repetition, Box.new(last)));
      can_repeat = false;
    } else {
      let count = parts.len();
      self.atom(&mut parts, depth)?;
      can_repeat = parts.len() > count;
    }
  }
  Ok(Node.Sequence(parts))
}

fn Parser.repetition(&mut self) -> Result[Option[Repetition], Str] {
  let counts: Option[(Int, Option[Int])] = if self.eat("*") {
    Some((0, None))
  } elif self.eat("+") {
    Some((1, None))
  } elif self.eat("?") {
    Some((0, Some(1)))
  } else {
    self.counts()
  };
  if let Some((least, most)) = counts {
    if most.unwrap_or(least) < least || most.unwrap_or(least) > REPEAT_LIMIT {
      return Err(self.error("counts must be in order, and at most 1000"));
    }
    let is_greedy = self.eat("?") == self.flags.is_lazy;
    return Ok(Some(Repetition{ least: least, most: most, is_greedy: is_greedy }));
  }
  Ok(None)
}

/// `{n}`, `{n,}` or `{n,m}`. Any other `{` stands for itself.
fn Parser.counts(&mut self) -> Option[(Int, Option[Int])] {
  let start = self.offset;
  if self.eat("{") && self.number(10, self.pattern.len()) is Some(least) {
    let most = if self.eat(",") { self.number(10, self.pattern.len()) } else { Some(least) };
    if self.eat("}") { return Some((least, most)); }
  }
  self.offset = start;
  None
}

/// Adds one node, but none for `(?i)` and one for each character of `\Q…\E`.
fn Parser.atom(&mut self, parts: &mut Vec[Node], depth: Int) -> Result[(), Str] {
  if self.eat("(") {
    if let Some(node) = self.group(depth + 1)? { parts.push(node); }
  } elif self.eat("\\Q") {
    while !self.is_done() && !self.eat("\\E") { parts.push(self.literal(self.next()? as Int)); }
  } elif let Some(assertion) = self.assertion() {
    parts.push(Node.Assert(assertion));
  } elif self.eat(".") {
    let excluded = if self.flags.dot_is_all { Class.empty() } else { Class.of("\n\n") };
    parts.push(self.add_class(excluded.negated()));
  } elif self.eat("[") {
    parts.push(self.add_class(self.bracket()?));
  } elif let Some(class) = self.shorthand() {
    parts.push(self.add_class(class));
  } else {
    parts.push(self.literal(self.character()?));
  }
  Ok(())
}

fn Parser.assertion(&mut self) -> Option[Assertion] {
  if self.flags.is_multiline && self.eat("^") { return Some(Assertion.LineStart); }
  if self.flags.is_multiline && self.eat("$") { return Some(Assertion.LineEnd); }
  if self.eat("^") || self.eat("\\A") { return Some(Assertion.TextStart); }
  if self.eat("$") || self.eat("\\z") { return Some(Assertion.TextEnd); }
  if self.eat("\\b") { return Some(Assertion.WordEdge); }
  if self.eat("\\B") { return Some(Assertion.NoWordEdge); }
  None
}

/// What follows a `(`. Flags with no `:` give no node, and last to the end of the outer group.
fn Parser.group(&mut self, depth: Int) -> Result[Option[Node], Str] {
  if depth > DEPTH_LIMIT { return Err(self.error("groups are nested more than 200 deep")); }
  let outer_flags = self.flags;
  let index = self.group_count;
  if self.sees("?=") || self.sees("?!") || self.sees("?<=") || self.sees("?<!") {
    return Err(self.error("look-around is not supported"));
  }
  let is_named = self.eat("?P<") || self.eat("?<");
  let captures = is_named || !self.eat("?");
  if is_named { self.group_name(index)?; }
  if captures {
    self.group_count += 1;
  } else {
    self.read_flags()?;
    if self.next()? == ')' { return Ok(None); }
  }
  let inner = self.choice(depth)?;
  if !self.eat(")") { return Err(self.error("a `(` is not closed")); }
  self.flags = outer_flags;
  Ok(Some(if captures { Node.Group(index, Box.new(inner)) } else { inner }))
}

fn Parser.group_name(&mut self, index: Int) -> Result[(), Str] {
  let start = self.offset;
  while is_word(self.pattern.byte_at(self.offset)) { self.offset += 1; }
  let name = self.pattern.slice(start, self.offset);
  if name.is_empty() || !self.eat(">") { return Err(self.error("expected a group's name")); }
  if self.names.contains_key(&name) { return Err(self.error("two groups are called " + name)); }
  self.names.insert(name, index);
  Ok(())
}

fn Parser.read_flags(&mut self) -> Result[(), Str] {
  var is_on = true;
  while !self.sees(":") && !self.sees(")") {
    match self.next()? {
      'i' => self.flags.ignores_case = is_on,
      'm' => self.flags.is_multiline = is_on,
      's' => self.flags.dot_is_all = is_on,
      'U' => self.flags.is_lazy = is_on,
      '-' if is_on && !self.sees(":") && !self.sees(")") => is_on = false,
      _ => return Err(self.error("unknown flag")),
    }
  }
  Ok(())
}

fn Parser.add_class(&mut self, class: Class) -> Node {
  self.classes.push(class);
  Node.Class(self.classes.len() - 1)
}

fn Parser.literal(&mut self, code: Int) -> Node {
  self.add_class(self.finish(Class{ ranges: [(code, code)] }, false))
}

/// Case is folded before a class is negated, so `(?i)[^a]` matches neither `a` nor `A`.
fn Parser.finish(&self, mut class: Class, is_negated: Bool) -> Class {
  if self.flags.ignores_case { class.fold_case(); }
  class.tidy();
  if is_negated { class.negated() } else { class }
}

/// `\d`, `\s`, `\w` and their opposites.
fn Parser.shorthand(&mut self) -> Option[Class] {
  if !self.sees("\\") { return None; }
  let letter = self.pattern.byte_at(self.offset + 1) as Char;
  let class = match letter {
    'd' | 'D' => Class.named("digit")?,
    'w' | 'W' => Class.named("word")?,
    's' | 'S' => Class.of("\t\n\f\r  "),
    _ => return None,
  };
  self.offset += 2;
  Some(self.finish(class, letter.is_uppercase()))
}

/// What follows a `[`. A `]` that comes first stands for itself.
fn Parser.bracket(&mut self) -> Result[Class, Str] {
  let is_negated = self.eat("^");
  let start = self.offset;
  var written = Class.empty();
  var ready = Class.empty();
  while self.offset == start || !self.eat("]") {
    if self.is_done() { return Err(self.error("a `[` is not closed")); }
    if let Some(part) = self.posix_class()? {
      ready.ranges.extend(&part.ranges);
    } elif let Some(part) = self.shorthand() {
      ready.ranges.extend(&part.ranges);
    } else {
      let first = self.character()?;
      let last = if !self.sees("-]") && self.eat("-") { self.character()? } else { first };
      if last < first { return Err(self.error("a range is out of order")); }
      written.ranges.push((first, last));
    }
  }
  ready.ranges.extend(&self.finish(written, false).ranges);
  ready.tidy();
  Ok(if is_negated { ready.negated() } else { ready })
}

fn Parser.posix_class(&mut self) -> Result[Option[Class], Str] {
  let start = self.offset;
  if !self.eat("[:") { return Ok(None); }
  let is_negated = self.eat("^");
  let name_start = self.offset;
  while is_word(self.pattern.byte_at(self.offset)) { self.offset += 1; }
  let name = self.pattern.slice(name_start, self.offset);
  if !self.eat(":]") {
    self.offset = start;
    return Ok(None);
  }
  match Class.named(name) {
    Some(class) => Ok(Some(self.finish(class, is_negated))),
    None => Err(self.error("unknown class " + name)),
  }
}

/// One character, written as itself or as an escape.
fn Parser.character(&mut self) -> Result[Int, Str] {
  if !self.eat("\\") { return Ok(self.next()? as Int); }
  let start = self.offset;
  if let Some(code) = self.number(8, 3) {
    if code == 0 || self.offset > start + 1 { return Ok(code); }
    return Err(self.error("back-references are not supported"));
  }
  match self.next()? {
    'a' => Ok(7),
    'f' => Ok('\f' as Int),
    'n' => Ok('\n' as Int),
    'r' => Ok('\r' as Int),
    't' => Ok('\t' as Int),
    'v' => Ok(11),
    'x' => self.hexadecimal(),
    'p' | 'P' => Err(self.error("Unicode classes are not supported")),
    other if other.is_ascii() && !other.is_alphanumeric() => Ok(other as Int),
    _ => Err(self.error("unknown escape")),
  }
}

/// What follows `\x`: two digits, or any number of them in braces.
fn Parser.hexadecimal(&mut self) -> Result[Int, Str] {
  let start = self.offset;
  let has_braces = self.eat("{");
  let value = self.number(16, if has_braces { self.pattern.len() } else { 2 });
  let is_whole = if has_braces { self.eat("}") } else { self.offset == start + 2 };
  match value {
    Some(code) if is_whole && code <= 0x10FFFF => Ok(code),
    _ => Err(self.error("invalid `\\x` escape")),
  }
}
