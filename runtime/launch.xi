// Starting a child process, on every target.
module runtime.launch

use runtime.os.file;
use runtime.os.process;

pub type Launch = {
  /// A path, or a name to look for on the search path.
  program: Str;
  arguments: Vec[Str];
  /// Each is `NAME=VALUE`.
  environment: Vec[Str];
  directory: Option[Str];
  /// Whether the child gets three pipes in place of this process's standard streams.
  piped: Bool;
}

/// `pipes` is empty, or has this process's ends of the child's three standard streams.
pub type Started = { id: Int; pipes: Vec[Int]; }

pub fn Launch.start(&self) -> Result[Started, Int] {
  var ours = Vec[Int].new();
  var theirs = Vec[Int].new();
  var outcome: Result[Int, Int] = Ok(0);
  while self.piped && ours.len() < 3 && outcome.is_ok() {
    match process.create_pipe() {
      Ok((reader, writer)) => {
        theirs.push(if ours.is_empty() { reader } else { writer });
        ours.push(if ours.is_empty() { writer } else { reader });
      }
      Err(code) => outcome = Err(code),
    }
  }
  if outcome.is_ok() { outcome = process.start_with(self, &theirs); }
  for handle in theirs { file.close_file(handle); }
  if outcome.is_err() { for handle in ours { file.close_file(handle); } }
  Ok(Started{ id: outcome?, pipes: ours })
}
