// Reads the command line into `Options`, or says what is wrong with it.
module selfhost.driver.arguments

use selfhost.driver.commands.Command;
use selfhost.driver.commands.Flag;
use selfhost.driver.commands.FlagRow;
use selfhost.driver.commands.Operand;
use selfhost.driver.commands.command_named;
use selfhost.driver.commands.command_rows;
use selfhost.driver.commands.flag_rows;
use selfhost.driver.options.Options;
use selfhost.driver.options.host;
use selfhost.driver.options.target_named;
use selfhost.opt.passes.pass_table;
use selfhost.source.spelling.nearest_name;
use xiom.io;

type Reader = { arguments: Vec[Str]; next: Int; rows: Vec[FlagRow]; options: Options; }

/// `arguments` does not include the compiler's own name.
pub fn parse_arguments(arguments: Slice[Str]) -> Result[Options, Str] {
  var reader = Reader{
    arguments: arguments.to_vec(),
    next: 0,
    rows: flag_rows(),
    options: Options.new(if arguments.is_empty() { Command.Help } else { Command.Build }),
  };
  while reader.take() is Some(argument) {
    if argument == "--" {
      reader.take_rest();
    } elif argument.starts_with("-") && argument != "-" {
      reader.read_flag(argument)?;
    } else {
      reader.read_operand(argument)?;
    }
  }
  reader.check_combination()?;
  Ok(reader.options.clone())
}

fn Reader.take(&mut self) -> Option[Str] {
  self.next += 1;
  self.arguments.get(self.next - 1)
}

/// What is left is not for the compiler to read as flags.
fn Reader.take_rest(&mut self) {
  while self.take() is Some(argument) {
    if self.options.command == Command.Run {
      self.options.program_arguments.push(argument);
    } else {
      self.options.operands.push(argument);
    }
  }
}

/// Once `run` has its program, every other argument belongs to that.
fn Reader.hand_over(&mut self) {
  if self.arguments.get(self.next) == Some("--") { self.next += 1; }
  self.take_rest();
}

fn Reader.read_operand(&mut self, argument: Str) -> Result[(), Str] {
  if !self.options.is_command_named && self.options.operands.is_empty() {
    if let Some(command) = command_named(argument) {
      self.options.command = command;
      self.options.is_command_named = true;
      return Ok(());
    }
    let is_word = !argument.contains(".") && !argument.contains("/") && argument != "-";
    if is_word && !io.file_exists(argument) { return Err(unknown_command(argument)); }
  }
  let has_program = self.options.operands.any(fn(given: Str) -> Bool { !is_c_input(given) });
  if self.options.command == Command.Run && has_program {
    // As in `xiom main.xi --run argument`.
    self.options.program_arguments.push(argument);
    self.take_rest();
    return Ok(());
  }
  self.options.operands.push(argument);
  if self.options.command == Command.Run && !is_c_input(argument) { self.hand_over(); }
  Ok(())
}

pub fn is_c_input(path: Str) -> Bool {
  [".c", ".o", ".a", ".obj"].any(fn(ending: Str) -> Bool { path.ends_with(ending) })
}

pub fn unknown_command(word: Str) -> Str {
  var names = Vec[Str].new();
  for row in command_rows() { names.push(row.name); }
  "there is no command `" + word + "`" + suggestion(word, &names)
}

fn suggestion(wrong: Str, candidates: Slice[Str]) -> Str {
  match nearest_name(wrong, candidates) {
    Some(nearest) => "; did you mean `" + nearest + "`?",
    None => "",
  }
}

fn Reader.read_flag(&mut self, argument: Str) -> Result[(), Str] {
  let (spelling, attached) = split_flag(argument);
  let row = match self.row_spelt(spelling) {
    Some(found) if attached.is_none() || spelling.len() > 2 || found.operand != Operand.Absent =>
      found,
    _ => return Err(self.unknown_flag(if spelling.len() > 2 { spelling } else { argument })),
  };
  let value = match row.operand {
    Operand.Absent | Operand.Optional(_) => attached.unwrap_or(""),
    _ if attached.is_some() => attached.unwrap(),
    Operand.Text(wanted) | Operand.Choice(wanted) => {
      self.take().ok_or("`" + spelling + "` needs a value: " + wanted)?
    }
  };
  if let Some(wanted) = wanted_instead(&row, value) {
    return Err("`" + spelling + "` takes " + wanted + ", not `" + value + "`");
  }
  if (row.flag == Flag.DisablePass || row.flag == Flag.DumpPass) && !pass_names().contains(&value) {
    return Err("there is no pass `" + value + "`; the passes are " + pass_names().join(" "));
  }
  self.options.flags.push((row.flag, value));
  match row.flag {
    Flag.Run => self.become(Command.Run),
    Flag.Check => self.become(Command.Check),
    Flag.Evaluate => self.hand_over(),
    _ => {}
  }
  Ok(())
}

fn pass_names() -> Vec[Str] {
  var names = Set[Str].new();
  for row in pass_table() { names.insert(row.pass.name()); }
  names.to_vec()
}

fn Reader.become(&mut self, command: Command) {
  self.options.command = command;
  self.options.is_command_named = true;
}

/// `--name=value` and `-xvalue` carry their operand.
fn split_flag(argument: Str) -> (Str, Option[Str]) {
  if !argument.starts_with("--") {
    let rest = argument.slice(2, argument.len());
    return (argument.slice(0, 2), if rest.is_empty() { None } else { Some(rest) });
  }
  match argument.split_once("=") {
    Some((spelling, value)) => (spelling, Some(value)),
    None => (argument, None),
  }
}

fn is_spelt(row: &FlagRow, spelling: Str) -> Bool {
  row.spellings.contains(spelling) && row.spellings.split(" ").contains(&spelling)
}

fn Reader.row_spelt(&self, spelling: Str) -> Option[FlagRow] {
  for row in self.rows {
    if row.scope.includes(self.options.command) && is_spelt(&row, spelling) { return Some(row); }
  }
  None
}

fn Reader.unknown_flag(&self, spelling: Str) -> Str {
  var candidates = Vec[Str].new();
  for row in self.rows {
    if is_spelt(&row, spelling) { return self.misplaced_flag(spelling); }
    if row.scope.includes(self.options.command) { candidates.extend(&row.spellings.split(" ")); }
  }
  var message = "there is no flag `" + spelling + "`";
  if spelling.len() > 2 { message += suggestion(spelling, &candidates); }
  message
}

fn Reader.misplaced_flag(&self, spelling: Str) -> Str {
  "`" + spelling + "` is not a flag of `xiom " + self.options.command.row().name + "`"
}

/// What the flag takes, if `value` is not that.
fn wanted_instead(row: &FlagRow, value: Str) -> Option[Str] {
  let (is_valid, wanted) = match row.operand {
    Operand.Absent => (value.is_empty(), "no value"),
    Operand.Optional(word) => (value.is_empty() || value == word, "`" + word + "` or no value"),
    Operand.Choice(words) => (words.split("|").contains(&value), words.replace("|", " or ")),
    Operand.Text(placeholder) => match row.flag {
      Flag.Target => (target_named(value).is_some(), "x86_64-linux, x86_64-windows or native"),
      Flag.Jobs => (value.parse_int().unwrap_or(0) > 0, "a number from 1 up"),
      Flag.Evaluate | Flag.Filter => (true, placeholder),
      _ => (!value.is_empty(), "a " + placeholder),
    },
  };
  if is_valid { None } else { Some(wanted) }
}

fn Reader.check_combination(&self) -> Result[(), Str] {
  let options = &self.options;
  // A flag may have been read before the command that does not take it.
  for row in self.rows {
    let chooses_command = row.flag == Flag.Run || row.flag == Flag.Check;
    if !chooses_command && !row.scope.includes(options.command) && options.has(row.flag) {
      return Err(self.misplaced_flag(row.spellings.split(" ")[0]));
    }
  }
  if options.has(Flag.Object) && options.has(Flag.Shared) {
    return Err("`-c` and `--shared` ask for different outputs");
  }
  if options.has(Flag.NoContracts) && options.has(Flag.RuntimeContracts) {
    return Err("`--no-contracts` and `--runtime-contracts` contradict each other");
  }
  let runs = options.command == Command.Run || options.command == Command.Test;
  if runs && options.target() != host() {
    return Err("a program for " + options.target().name() + " cannot be run here");
  }
  if options.command == Command.New
    && !options.has(Flag.Help)
    && options.operands.first().unwrap_or("").is_empty()
  {
    return Err("`xiom new` needs a name for the project");
  }
  let most_operands = match options.command {
    Command.Server | Command.Init => 0,
    Command.Test | Command.Document | Command.New | Command.Generate | Command.Help => 1,
    _ => options.operands.len(),
  };
  match options.operands.get(most_operands) {
    Some(extra) => Err("`" + extra + "` is one argument too many"),
    None => Ok(()),
  }
}
