// Reads `xiom.toml` and `package.xi`. They nest the same few forms, so one reader flattens both
// into a list of settings:
//
//   [dependencies]                       deps: { "money": { path: "../money"; } }
//   money = { path = "../money" }
//
// are each one setting, whose keys are the table, `money` and `path`.
module selfhost.driver.manifest

use selfhost.source.diagnostic.Code;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.files.File;
use selfhost.source.span.Span;
use selfhost.source.unicode.find_misfit;

const MAX_NESTING: Int = 64;

/// Each element of an array is a setting with the array's keys.
pub type Setting = { keys: Vec[Str]; value: Str; span: Span; }

type Reader = {
  file: &File;
  is_toml: Bool;
  offset: Int;
  nesting: Int;
  keys: Vec[Str];
  settings: Vec[Setting];
}

pub fn read_settings(file: &File) -> Result[Vec[Setting], Diagnostic] {
  var reader = Reader{
    file,
    is_toml: file.path.ends_with(".toml"),
    offset: 0,
    nesting: 0,
    keys: Vec[Str].new(),
    settings: Vec[Setting].new(),
  };
  if find_misfit(file.text, 0, file.is_ascii) is Some(misfit) {
    reader.offset = misfit.offset;
    return Err(reader.error("the text " + misfit.problem).help(misfit.help));
  }
  if reader.is_toml { reader.tables()?; } else { reader.package()?; }
  Ok(reader.settings.clone())
}

fn Reader.tables(&mut self) -> Result[(), Diagnostic] {
  while self.has_more() {
    if !self.eat("[") {
      self.member()?;
      continue;
    }
    let is_array = self.eat("[");
    self.keys.clear();
    self.dotted_key()?;
    self.expect(if is_array { "]]" } else { "]" })?;
  }
  Ok(())
}

/// `package NAME { … }`, or its members alone.
fn Reader.package(&mut self) -> Result[(), Diagnostic] {
  if self.at("package") && !self.rest().slice(7, 8).contains(":") {
    self.word()?;
    if self.at("\"") { self.quoted()?; } elif !self.at("{") { self.word()?; }
    if self.at("{") { return self.value(); }
    self.eat(";");
  }
  while self.has_more() { self.member()?; }
  Ok(())
}

fn Reader.member(&mut self) -> Result[(), Diagnostic] {
  let outer = self.keys.len();
  self.dotted_key()?;
  if self.is_toml {
    self.expect("=")?;
  } elif !self.eat("=") && !self.at("{") {
    self.expect(":")?;
  }
  self.value()?;
  self.keys.truncate(outer);
  if !self.eat(",") && !self.is_toml { while self.eat(";") {} }
  Ok(())
}

fn Reader.dotted_key(&mut self) -> Result[(), Diagnostic] {
  loop {
    if self.at("\"") || self.at("'") {
      self.keys.push(self.quoted()?);
    } else {
      let word = self.word()?;
      if self.is_toml { self.keys.extend(&word.split(".")); } else { self.keys.push(word); }
      self.keys.retain(fn(key: &Str) -> Bool { !key.is_empty() });
      if word.ends_with(".") { continue; }
    }
    if !self.eat(".") { return Ok(()); }
  }
}

fn Reader.value(&mut self) -> Result[(), Diagnostic] {
  self.nesting += 1;
  if self.nesting > MAX_NESTING { return Err(self.error("this is nested too deeply")); }
  if self.eat("{") {
    while !self.eat("}") { self.member()?; }
  } elif self.eat("[") {
    while !self.eat("]") {
      self.value()?;
      if !self.eat(",") && !self.eat(";") && !self.at("]") { self.expect(",")?; }
    }
  } else {
    let start = self.file.position_at(self.offset);
    let value = if self.at("\"") || self.at("'") { self.quoted()? } else { self.bare_value()? };
    let span = Span{ start, end: self.file.position_at(self.offset) };
    self.settings.push(Setting{ keys: self.keys.clone(), value, span });
  }
  self.nesting -= 1;
  Ok(())
}

/// A number, a truth value or a date.
fn Reader.bare_value(&mut self) -> Result[Str, Diagnostic] {
  let start = self.offset;
  while self.offset < self.file.text.len() && !",;]}#\n".contains(self.next_byte()) {
    self.offset += 1;
  }
  if self.offset == start { return Err(self.error("expected a value")); }
  Ok(self.file.text.slice(start, self.offset).trim())
}

fn Reader.word(&mut self) -> Result[Str, Diagnostic] {
  self.skip_blanks();
  let start = self.offset;
  loop {
    let next = self.file.text.byte_at(self.offset) as Char;
    if !next.is_alphanumeric() && next != '_' && next != '-' && next != '.' && next != '+' {
      break;
    }
    self.offset += 1;
  }
  if self.offset == start { return Err(self.error("expected a name")); }
  Ok(self.file.text.slice(start, self.offset))
}

fn Reader.quoted(&mut self) -> Result[Str, Diagnostic] {
  let unclosed = self.error("this string is never closed");
  let mark = self.next_byte();
  let delimiter = if self.at(mark.repeat(3)) { mark.repeat(3) } else { mark };
  self.offset += delimiter.len();
  var text = "";
  while !self.rest().starts_with(delimiter) {
    let next = self.next_byte();
    if next.is_empty() || (next == "\n" && delimiter == mark && self.is_toml) {
      return Err(unclosed);
    }
    self.offset += 1;
    text += if next == "\\" && mark == "\"" { self.escaped() } else { next };
  }
  self.offset += delimiter.len();
  Ok(text)
}

fn Reader.escaped(&mut self) -> Str {
  let letter = self.next_byte();
  self.offset += 1;
  match letter {
    "n" => "\n",
    "t" => "\t",
    "r" => "\r",
    "u" | "U" => {
      let digits = self.rest().slice(0, if letter == "u" { 4 } else { 8 });
      match digits.parse_int_radix(16) {
        Ok(code) => {
          self.offset += digits.len();
          (code as Char).to_str()
        }
        Err(_) => letter,
      }
    }
    _ => letter,
  }
}

fn Reader.rest(&self) -> Str { self.file.text.slice(self.offset, self.file.text.len()) }

fn Reader.next_byte(&self) -> Str { self.rest().slice(0, 1) }

fn Reader.skip_blanks(&mut self) {
  loop {
    let rest = self.rest().trim_start();
    self.offset = self.file.text.len() - rest.len();
    let is_block = !self.is_toml && rest.starts_with("/*");
    if !is_block && !rest.starts_with(if self.is_toml { "#" } else { "//" }) { return; }
    let ending = if is_block { "*/" } else { "\n" };
    self.offset += if rest.find(ending) is Some(end) { end + ending.len() } else { rest.len() };
  }
}

fn Reader.has_more(&mut self) -> Bool {
  self.skip_blanks();
  self.offset < self.file.text.len()
}

fn Reader.at(&mut self, text: Str) -> Bool { self.has_more() && self.rest().starts_with(text) }

fn Reader.eat(&mut self, text: Str) -> Bool {
  if !self.at(text) { return false; }
  self.offset += text.len();
  true
}

fn Reader.expect(&mut self, text: Str) -> Result[(), Diagnostic] {
  if self.eat(text) { Ok(()) } else { Err(self.error("expected `" + text + "`")) }
}

fn Reader.error(&self, message: Str) -> Diagnostic {
  let position = self.file.position_at(self.offset.min(self.file.text.len()));
  Diagnostic.error(
    Code.InputOutput,
    Span{ start: position, end: position },
    "in the manifest, " + message,
  )
}
