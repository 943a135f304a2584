// stage0
// linux-only
// A child may be given, and may write, more than a pipe holds. Arguments never meet a shell.
use xiom.env;
use xiom.io;
use xiom.process;
use xiom.process.Command;

fn main() {
  let input = "0123456789".repeat(100000);
  io.println(process.run("cat", [], input).unwrap().stdout == input);
  io.println(process.run("true", [], input).unwrap().status);
  io.print(process.run("echo", ["$HOME; a  b"], "").unwrap().stdout);
  env.set_var("FIRST", "1");
  let script = "echo $FIRST $SECOND $PWD >&2; exit 3";
  let ended = Command.new("sh").args(["-c", script]).env("SECOND", "2").current_dir("/").output().unwrap();
  io.print(ended.status.to_str() + " " + ended.stderr);
  io.println(Command.new("echo").arg("inherited").status().unwrap());
  io.println(process.run("no such program", [], "").unwrap_err());
}
