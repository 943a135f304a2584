// The text of `--help`.
module selfhost.driver.help

use selfhost.driver.commands.Command;
use selfhost.driver.commands.command_rows;
use selfhost.driver.commands.flags_of;

const SUMMARY_COLUMN: Int = 36;

pub fn general_help() -> Str {
  var text = "The XIOM compiler and its tools\n\n";
  text += "Usage: xiom FILE... [FLAG...]\n       xiom COMMAND [FLAG...]\n\nCommands:\n";
  for row in command_rows() { text += columns(row.name + " " + row.operands, row.summary); }
  text + flag_list(Command.Build) + "\n`xiom help COMMAND` shows the flags of a command.\n"
}

pub fn command_help(command: Command) -> Str {
  let row = command.row();
  let usage = "Usage: xiom " + row.name + " [FLAG...] " + row.operands;
  row.summary + "\n\n" + usage.trim_end() + "\n" + flag_list(command)
}

fn flag_list(command: Command) -> Str {
  var text = "\nFlags:\n";
  for row in flags_of(command) { text += columns(row.usage(), row.summary); }
  text
}

fn columns(left: Str, right: Str) -> Str {
  "  " + left + " ".repeat((SUMMARY_COLUMN - 2 - left.len()).max(2)) + right + "\n"
}
