// Assembles lines of NASM's syntax, with their macros expanded, into a function's buffer.
module selfhost.x64.assembler.assembler

use selfhost.x64.assembler.expressions.evaluate;
use selfhost.x64.assembler.expressions.evaluate_number;
use selfhost.x64.assembler.macros.MACRO_LABEL;
use selfhost.x64.assembler.operands.Choice;
use selfhost.x64.assembler.operands.Written;
use selfhost.x64.assembler.operands.choose_form;
use selfhost.x64.assembler.operands.fits_size;
use selfhost.x64.assembler.operands.flag_named;
use selfhost.x64.assembler.operands.forms_named;
use selfhost.x64.assembler.operands.place_of_sum;
use selfhost.x64.assembler.operands.register_named;
use selfhost.x64.assembler.operands.size_named;
use selfhost.x64.assembler.tokens.Problem;
use selfhost.x64.assembler.tokens.Token;
use selfhost.x64.assembler.tokens.split_at_commas;
use selfhost.x64.encoding.buffer.Buffer;
use selfhost.x64.encoding.encoder.Fields;
use selfhost.x64.encoding.encoder.Label;
use selfhost.x64.encoding.encoder.Place;
use selfhost.x64.encoding.encoder.Reference;
use selfhost.x64.encoding.encoder.Segment;
use selfhost.x64.encoding.encoder.rex_prefix;
use selfhost.x64.encoding.form.Form;
use selfhost.x64.encoding.register.Flag;
use selfhost.x64.encoding.register.RIP;
use selfhost.x64.encoding.text.size_name;

type Name = { label: Label; first_use: Token; is_defined: Bool; }

pub type Assembler = {
  buffer: &mut Buffer;
  names: Map[Str, Name];
  /// The last label with no dot, to which those with one belong.
  scope: Str;
  /// The forms of the instructions met so far.
  forms: Map[Str, Vec[Form]];
}

pub fn Assembler.new(buffer: &mut Buffer) -> Assembler {
  Assembler{ buffer, names: Map[Str, Name].new(), scope: "", forms: Map[Str, Vec[Form]].new() }
}

/// The label that `line` defines, if that is what it does.
pub fn label_of(line: Slice[Token]) -> Option[Token] {
  if line.len() == 2 && line[1].text == ":" { Some(line[0]) } else { None }
}

/// The size of each item of a line that starts with `word`, or 0 if it is not data.
pub fn data_size(word: Str) -> Int {
  match word { "db" => 1, "dw" => 2, "dd" => 4, "dq" => 8, _ => 0 }
}

/// The first use of a label that no line so far defines.
pub fn Assembler.missing_label(&self) -> Option[Token] {
  for (_, name) in self.names {
    if !name.is_defined { return Some(name.first_use); }
  }
  None
}

pub fn unknown_label(token: Token) -> Problem {
  token.problem(token.quoted() + " is neither a register nor a label of this assembly")
}

fn Assembler.name(&mut self, token: Token) -> &mut Name {
  let is_local = token.text.starts_with(".") && !token.text.starts_with(MACRO_LABEL);
  let key = if is_local { self.scope + token.text } else { token.text };
  if !self.names.contains_key(&key) {
    self.names.insert(key, Name{ label: self.buffer.label(), first_use: token, is_defined: false });
  }
  self.names.get_mut(&key).unwrap()
}

pub fn Assembler.jump_to(&mut self, token: Token) {
  let label = self.name(token).label;
  self.buffer.jump(label);
}

fn Assembler.define(&mut self, token: Token) -> Result[(), Problem] {
  if !token.is_name() || register_named(token.text).is_some() {
    return Err(token.problem(token.quoted() + " cannot be a label"));
  }
  if !token.text.starts_with(".") { self.scope = token.text; }
  let name = self.name(token);
  if name.is_defined {
    return Err(token.problem("the label " + token.quoted() + " is defined twice"));
  }
  name.is_defined = true;
  let label = name.label;
  self.buffer.bind(label);
  Ok(())
}

pub fn Assembler.assemble(&mut self, lines: Slice[Vec[Token]]) -> Result[(), Problem] {
  for line in lines {
    match label_of(&line) {
      Some(token) => self.define(token)?,
      None => self.statement(line[0], line.slice(1, line.len()))?,
    }
  }
  Ok(())
}

const GREATEST_ALIGNMENT: Int = 64;

fn Assembler.statement(&mut self, first: Token, rest: Slice[Token]) -> Result[(), Problem] {
  let word = first.text.to_lowercase();
  match word {
    "lock" => self.buffer.lock(),
    "rep" | "repe" | "repz" => self.buffer.prefix(word, 0xF3),
    "repne" | "repnz" => self.buffer.prefix(word, 0xF2),
    "align" => {
      let alignment = evaluate_number(rest, first)?;
      if !alignment.is_power_of_two() || alignment > GREATEST_ALIGNMENT {
        return Err(rest[0].problem("an alignment is a power of two, and at most 64"));
      }
      self.buffer.align(alignment);
      return Ok(());
    }
    _ if data_size(word) > 0 => return self.data(first, data_size(word), rest),
    _ => return self.instruction(first, rest),
  }
  match rest.first() {
    Some(next) if next.text.to_lowercase() != word =>
      self.instruction(next, rest.slice(1, rest.len())),
    _ => Ok(()),
  }
}

fn Assembler.data(&mut self, first: Token, size: Int, rest: Slice[Token]) -> Result[(), Problem] {
  for item in split_at_commas(rest)? {
    if size == 1 && item.len() == 1 && item[0].is_string() {
      for index in 1..item[0].text.len() - 1 { self.buffer.number(item[0].text.byte_at(index), 1); }
      continue;
    }
    let value = evaluate_number(&item, first)?;
    if !fits_size(value, size) {
      return Err(item[0].problem("this does not fit in a " + size_name(size)));
    }
    self.buffer.number(value, size);
  }
  Ok(())
}

fn Assembler.instruction(&mut self, first: Token, rest: Slice[Token]) -> Result[(), Problem] {
  let word = first.text.to_lowercase();
  let (name, flag) = split_condition(word);
  if !self.forms.contains_key(&name) { self.forms.insert(name, forms_named(name)); }
  let is_known = name == "j" || !self.forms.get_ref(&name).unwrap().is_empty();
  if !is_known || name == word && word is "j" | "set" | "cmov" {
    return Err(first.problem("unknown instruction " + first.quoted()));
  }
  var operands = Vec[Written].new();
  var targets = Vec[Token].new();
  for tokens in split_at_commas(rest)? {
    let operand = self.operand(&tokens)?;
    if operand is Written.Label(_) { targets.push(tokens[tokens.len() - 1]); }
    operands.push(operand);
  }
  if operands.len() == 1 && operands[0] is Written.Label(label) && name is "j" | "jmp" | "call" {
    match name {
      "j" => self.buffer.branch(flag, label),
      "jmp" => self.buffer.jump(label),
      _ => self.buffer.call(Reference.Label(label)),
    }
    return Ok(());
  }
  if targets.first() is Some(target) {
    return Err(target.problem("unknown register " + target.quoted()));
  }
  let whole = Token{ end: rest.last().unwrap_or(first).end, ..first };
  self.encode(whole, name, flag, operands)
}

/// `cmovne` is `cmov` with a flag.
fn split_condition(word: Str) -> (Str, Flag) {
  for family in ["j", "set", "cmov"] {
    if word.strip_prefix(family) is Some(suffix) && flag_named(suffix) is Some(flag) {
      return (family, flag);
    }
  }
  (word, Flag.Overflow)
}

fn Assembler.encode(
  &mut self,
  whole: Token,
  name: Str,
  flag: Flag,
  mut operands: Vec[Written],
) -> Result[(), Problem] {
  simplify(name, &mut operands);
  let forms = self.forms.get_ref(&name).unwrap();
  var choice = choose_form(forms, &operands);
  // The destination may stand for the first source too.
  if choice is Choice.NoForm && (name == "imul" || name.starts_with("v")) && operands.len() >= 2 {
    operands.insert(0, operands[0]);
    choice = choose_form(forms, &operands);
  }
  match choice {
    Choice.NoForm => Err(whole.problem(whole.quoted() + " does not take these operands")),
    Choice.NeedsSize =>
      Err(whole.problem("the size of the memory is unknown: write `qword [...]` or the like")),
    Choice.Found(index, fields) => {
      let has_high_byte = fields.register.is_high_byte() || fields.place.base.is_high_byte();
      if has_high_byte && rex_prefix(&forms[index], &fields) != 0 {
        return Err(whole.problem("`ah`, `bh`, `ch` and `dh` cannot be used with these operands"));
      }
      self.buffer.put(&forms[index], &Fields{ flag, ..fields });
      Ok(())
    }
  }
}

/// As NASM does: a size on a number is that of the memory, and a small `mov` needs only 32 bits.
fn simplify(name: Str, operands: &mut Vec[Written]) {
  if operands.len() != 2 { return; }
  match (operands[0], operands[1]) {
    (Written.Memory(place, 0), Written.Number(_, size)) =>
      operands[0] = Written.Memory(place, size),
    (Written.Register(register, 8), Written.Number(value, _))
      if name == "mov" && value >> 32 == 0 => {
      operands[0] = Written.Register(register, 4);
    }
    _ => {}
  }
}

fn Assembler.operand(&mut self, written: Slice[Token]) -> Result[Written, Problem] {
  let size = size_named(written[0].text);
  let is_hinted = size > 0 || written.len() > 1 && written[0].text is "short" | "near";
  let tokens = written.slice(is_hinted as Int, written.len());
  if tokens.len() == 1 && register_named(tokens[0].text) is Some((register, width)) {
    return Ok(Written.Register(register, width));
  }
  if tokens.first() is Some(opener) && opener.text == "[" {
    if tokens[tokens.len() - 1].text != "]" {
      return Err(opener.problem("this `[` is never closed"));
    }
    return Ok(Written.Memory(self.memory(opener, tokens.slice(1, tokens.len() - 1))?, size));
  }
  if tokens.len() > 1 && tokens[0].text.to_lowercase() == "ptr" {
    return Err(tokens[0].problem("NASM's syntax has no `ptr`: leave it out"));
  }
  let sum = evaluate(tokens, written[0])?;
  if sum.is_number() { return Ok(Written.Number(sum.number, size)); }
  if tokens.len() == 1 { return Ok(Written.Label(self.name(tokens[0]).label)); }
  Err(tokens[0].problem("an address must be in brackets"))
}

fn Assembler.memory(&mut self, opener: Token, inside: Slice[Token]) -> Result[Place, Problem] {
  var tokens = inside;
  var segment = Segment.Flat;
  if tokens.len() > 1 && tokens[0].text is "rel" | "abs" { tokens = tokens.slice(1, tokens.len()); }
  if tokens.len() > 2 && tokens[1].text == ":" && tokens[0].text.to_lowercase() is "fs" | "gs" {
    segment = if tokens[0].text.to_lowercase() == "fs" { Segment.Fs } else { Segment.Gs };
    tokens = tokens.slice(2, tokens.len());
  }
  let sum = evaluate(tokens, opener)?;
  var place = place_of_sum(&sum, opener)?;
  place.segment = segment;
  if sum.label is Some(token) {
    if !sum.registers.is_empty() {
      return Err(token.problem(
        "a register cannot be added to a label: take its address with `lea`",
      ));
    }
    place.base = RIP;
    place.reference = Reference.Label(self.name(token).label);
  }
  Ok(place)
}
