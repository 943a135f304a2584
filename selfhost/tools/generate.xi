// `xiom generate`: the manual page and shell completions, from the table of commands.
module selfhost.tools.generate

use selfhost.driver.commands.Command;
use selfhost.driver.commands.Flag;
use selfhost.driver.commands.FlagRow;
use selfhost.driver.commands.Operand;
use selfhost.driver.commands.Scope;
use selfhost.driver.commands.VERSION;
use selfhost.driver.commands.command_rows;
use selfhost.driver.commands.flag_rows;
use selfhost.driver.commands.flags_of;
use selfhost.driver.explain.explained_codes;

pub fn generated(what: Str) -> Option[Str] {
  match what {
    "man" => Some(manual_page()),
    "bash" => Some(bash_completions()),
    "zsh" => Some(zsh_completions()),
    "fish" => Some(fish_completions()),
    _ => None,
  }
}

// The manual page

const MANUAL_OPENING: Str = ".SH NAME
xiom \\- compiler and tools for the XIOM language
.SH SYNOPSIS
.B xiom
.IR FILE ...
.RI [ FLAG ...]
.br
.B xiom
.I COMMAND
.RI [ FLAG ...]
.SH DESCRIPTION
.B xiom
compiles XIOM source to x86_64 executables, shared libraries and objects for Linux and Windows.
It needs no other program, except a C compiler for C inputs.
With no file, it works on the project whose
.I xiom.toml
or
.I package.xi
is in the working folder or above it.
";

const MANUAL_CLOSING: Str = ".SH EXIT STATUS
.TP
0
Success.
.TP
1
The program has errors, or a test failed.
.TP
2
The command line is wrong.
.TP
3
The strict audit failed.
.TP
101
A fault in the compiler.
.PP
.B xiom run
gives the status of the program that it ran.
.SH ENVIRONMENT
.TP
.B NO_COLOR
If not empty, diagnostics have no colour.
.TP
.B XIOM_CC
The C compiler for C inputs, in place of
.BR cc .
.SH FILES
.TP
.I ../lib/xiom
The library, found from the real path of the compiler.
";

fn manual_page() -> Str {
  var page = ".TH XIOM 1 \"\" \"xiom " + VERSION + "\" \"User Commands\"\n" + MANUAL_OPENING;
  page += ".SH COMMANDS\n";
  for row in command_rows() { page += manual_entry(row.name + " " + row.operands, row.summary); }
  page += ".SH FLAGS\n" + manual_flags("Of build, run, check and test", Scope.Compiling);
  for row in command_rows() { page += manual_flags("Of " + row.name, Scope.Only(row.command)); }
  page + manual_flags("Of every command", Scope.Everywhere) + MANUAL_CLOSING
}

fn manual_flags(title: Str, scope: Scope) -> Str {
  var text = "";
  for row in flag_rows() {
    if row.scope == scope { text += manual_entry(row.usage(), row.summary); }
  }
  if text.is_empty() { "" } else { ".SS " + title + "\n" + text }
}

fn manual_entry(term: Str, summary: Str) -> Str {
  (".TP\n\\fB" + term.trim_end() + "\\fR\n" + summary + ".\n").replace("-", "\\-")
}

// Completions

/// What can be offered as a flag's operand.
enum Offer { NoOperand, Nothing, Words(words: Str), Files, Folders }

fn offer_for(row: &FlagRow) -> Offer {
  match row.operand {
    Operand.Absent | Operand.Optional(_) => Offer.NoOperand,
    Operand.Choice(words) => Offer.Words(words.replace("|", " ")),
    Operand.Text("FILE") => Offer.Files,
    Operand.Text("DIR") => Offer.Folders,
    _ if row.flag == Flag.Target => Offer.Words("x86_64-linux x86_64-windows native"),
    _ if row.flag == Flag.Explain => Offer.Words(explained_codes().join(" ")),
    _ => Offer.Nothing,
  }
}

fn command_names() -> Str {
  var names = Vec[Str].new();
  for row in command_rows() { names.push(row.name); }
  names.join(" ")
}

/// The words that a command takes in place of files.
fn operand_words(command: Command) -> Option[Str] {
  match command {
    Command.Help => Some(command_names()),
    Command.Generate => Some(command.row().operands.replace("|", " ")),
    _ => None,
  }
}

fn bash_completions() -> Str {
  var script = "# bash completion for xiom\n_xiom() {\n";
  script += "  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words=\n";
  script += "  case $before in\n";
  var handled = Vec[Str].new();
  for row in flag_rows() {
    let action = match offer_for(&row) {
      Offer.NoOperand => continue,
      Offer.Words(words) => "words='" + words + "'",
      _ => "return",
    };
    if handled.contains(&row.spellings) { continue; }
    handled.push(row.spellings);
    script += "    " + row.spellings.replace(" ", " | ") + ") " + action + " ;;\n";
  }
  for row in command_rows() {
    if operand_words(row.command) is Some(words) {
      script += "    " + row.name + ") words='" + words + "' ;;\n";
    }
  }
  script += "  esac\n  if [[ -z $words && $word == -* ]]; then\n    case ${COMP_WORDS[1]} in\n";
  for row in command_rows() {
    if row.command != Command.Build { script += bash_flags(row.name, row.command); }
  }
  script + bash_flags("*", Command.Build)
    + "    esac\n  elif [[ -z $words && $COMP_CWORD == 1 ]]; then\n" + "    words='"
    + command_names() + "'\n  fi\n"
    + "  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n}\n"
    + "complete -o default -F _xiom xiom\n"
}

fn bash_flags(pattern: Str, command: Command) -> Str {
  var spellings = Vec[Str].new();
  for row in flags_of(command) { spellings.push(row.spellings); }
  "      " + pattern + ") words='" + spellings.join(" ") + "' ;;\n"
}

fn zsh_completions() -> Str {
  var script = "#compdef xiom\n\nlocal -a commands=(\n";
  for row in command_rows() { script += "  '" + row.name + ":" + zsh_escaped(row.summary) + "'\n"; }
  script += ")\nif (( CURRENT == 2 )) && [[ $PREFIX != -* ]]; then\n";
  script += "  _describe command commands\n  _files -g '*.xi'\n  return\nfi\n";
  script +=
    "local subcommand=build\nif (( CURRENT > 2 && ${commands[(I)${(b)words[2]}:*]} )); then\n";
  script += "  subcommand=$words[2]\n  shift words\n  (( CURRENT-- ))\nfi\ncase $subcommand in\n";
  for row in command_rows() {
    script += "  " + row.name + ")\n    _arguments \\\n";
    for flag in flags_of(row.command) {
      for spelling in flag.spellings.split(" ") {
        script += "      '" + zsh_flag(&flag, spelling) + "' \\\n";
      }
    }
    let operands = if operand_words(row.command) is Some(words) {
      "1:word:(" + words + ")"
    } else {
      "*:file:_files"
    };
    script += "      '" + operands + "' ;;\n";
  }
  script + "esac\n"
}

fn zsh_flag(row: &FlagRow, spelling: Str) -> Str {
  let summary = "[" + zsh_escaped(row.summary) + "]";
  let action = match offer_for(row) {
    Offer.NoOperand => return spelling + summary,
    Offer.Nothing => " ",
    Offer.Words(words) => "(" + words + ")",
    Offer.Files => "_files",
    Offer.Folders => "_files -/",
  };
  "*" + spelling + if spelling.len() > 2 { "=" } else { "+" } + summary + ":value:" + action
}

fn zsh_escaped(text: Str) -> Str {
  text.replace("[", "\\[").replace("]", "\\]").replace("'", "'\\''")
}

fn fish_completions() -> Str {
  var script = "# fish completion for xiom\n";
  for row in command_rows() {
    script +=
      "complete -c xiom -n __fish_use_subcommand -a " + row.name + fish_summary(row.summary);
    if operand_words(row.command) is Some(words) {
      script += "complete -c xiom -n '__fish_seen_subcommand_from " + row.name + "' -x -a '" + words
        + "'\n";
    }
  }
  for row in flag_rows() {
    script += "complete -c xiom" + fish_condition(row.scope);
    for spelling in row.spellings.split(" ") {
      script += if spelling.strip_prefix("--") is Some(name) {
        " -l " + name
      } else {
        " -s " + spelling.slice(1, 2)
      };
    }
    script += match offer_for(&row) {
      Offer.NoOperand => "",
      Offer.Nothing => " -x",
      Offer.Words(words) => " -x -a '" + words + "'",
      Offer.Files => " -r",
      Offer.Folders => " -x -a '(__fish_complete_directories)'",
    };
    script += fish_summary(row.summary);
  }
  script
}

/// With no command the flags are those of `build`, so those are offered unless another is there.
fn fish_condition(scope: Scope) -> Str {
  let is_default = scope.includes(Command.Build);
  var names = Vec[Str].new();
  for row in command_rows() {
    if scope.includes(row.command) != is_default { names.push(row.name); }
  }
  if names.is_empty() { return ""; }
  " -n '" + if is_default { "not " } else { "" } + "__fish_seen_subcommand_from " + names.join(" ")
    + "'"
}

fn fish_summary(summary: Str) -> Str { " -d '" + summary.replace("'", "\\'") + "'\n" }
