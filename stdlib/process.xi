// Running other programs, never through a shell.
module xiom.process

use runtime.launch.Launch;
use runtime.launch.Started;
use runtime.os.environment;
use runtime.os.process as system;
use runtime.panics;
use xiom.env;
use xiom.io;
use xiom.io.failure.IOError;
use xiom.io.failure.Operation;

#[cfg(heap_check)] use runtime.threads;

pub use xiom.io.exit;

/// How a program ended, and what it wrote. A signal gives a status of 128 plus its number.
pub type Output = { status: Int; stdout: Str; stderr: Str; }

/// A program to run, built up by `arg`, `env` and the like.
#[opaque]
pub type Command = { launch: Launch; }

/// A running program, which shares this one's standard streams.
#[opaque]
pub type Child = { program: Str; identifier: Int; status: Option[Int]; }

/// Runs `program`, gives it `input`, and gathers what it writes.
pub fn run(program: Str, arguments: Slice[Str], input: Str) -> Result[Output, IOError]
  ensures: result is Err(failure) => failure.message.contains(program)
{
  Command.new(program).args(arguments).output_with(input)
}

/// This process's number.
pub fn id() -> Int
  ensures: result > 0
{
  environment.process_id()
}

/// Makes every later panic exit with `status`, in place of 1.
pub fn set_panic_status(status: Int)
  ensures: threads.is_alone() => panics.EXTRA_STATUS + 1 == status
{
  panics.set_status(status);
}

/// Gives a line that a panic on this thread prints after its own. An empty one prints nothing.
pub fn set_panic_note(note: Str)
  ensures: panics.NOTE == note
{
  panics.set_note(note);
}

/// `program` is a path, or a name to look for on the search path.
pub fn Command.new(program: Str) -> Command
  ensures: result.launch.arguments.is_empty()
{
  var variables = Vec[Str].new();
  for (name, value) in env.vars() { variables.push(name + "=" + value); }
  Command{
    launch: Launch{
      program: program,
      arguments: Vec[Str].new(),
      environment: variables,
      directory: None,
      piped: false,
    },
  }
}

/// Adds an argument.
#[consumes]
pub fn Command.arg(self, argument: Str) -> Command
  ensures: result.launch.arguments.last() == Some(argument)
{
  self.args([argument])
}

/// Adds arguments.
#[consumes]
pub fn Command.args(self, arguments: Slice[Str]) -> Command
  ensures: result.launch.arguments.len() == self.launch.arguments.len()@pre + arguments.len()
{
  self.launch.arguments.extend(arguments);
  self
}

/// Sets an environment variable for the program.
#[consumes]
pub fn Command.env(self, name: Str, value: Str) -> Command
  ensures: result.launch.environment.last() == Some(name + "=" + value)
{
  var command = self.env_remove(name);
  command.launch.environment.push(name + "=" + value);
  command
}

/// Hides an environment variable from the program.
#[consumes]
pub fn Command.env_remove(self, name: Str) -> Command
  ensures: result.launch.environment.none(|entry| entry.starts_with(name + "="))
{
  let start = environment.fold_name(name) + "=";
  self.launch.environment.retain(|entry| !environment.fold_name(*entry).starts_with(start));
  self
}

/// Hides every environment variable from the program.
#[consumes]
pub fn Command.env_clear(self) -> Command
  ensures: result.launch.environment.is_empty()
{
  self.launch.environment.clear();
  self
}

/// Sets the folder that the program starts in.
#[consumes]
pub fn Command.current_dir(self, folder: Str) -> Command
  ensures: result.launch.directory == Some(folder)
{
  self.launch.directory = Some(folder);
  self
}

/// Starts the program with this one's standard streams.
pub fn Command.start(&self) -> Result[Child, IOError]
  ensures: result is Err(failure) => failure.message.contains(self.launch.program)
{
  let started = begin(&self.launch)?;
  Ok(Child{ program: self.launch.program, identifier: started.id, status: None })
}

/// The same as `start`.
pub fn Command.spawn(&self) -> Result[Child, IOError]
  ensures: result is Ok(child) => child.status.is_none()
{
  self.start()
}

/// Runs the program with this one's standard streams, and gives its exit status.
pub fn Command.status(&self) -> Result[Int, IOError]
  ensures: result is Err(failure) => failure.message.contains(self.launch.program)
{
  var child = self.start()?;
  child.wait()
}

/// Runs the program with no input, and gathers what it writes.
pub fn Command.output(&self) -> Result[Output, IOError]
  ensures: result is Err(failure) => failure.message.contains(self.launch.program)
{
  self.output_with("")
}

/// Runs the program, gives it `input`, and gathers what it writes.
pub fn Command.output_with(&self, input: Str) -> Result[Output, IOError]
  ensures: result is Err(failure) => failure.message.contains(self.launch.program)
{
  var launch = self.launch.clone();
  launch.piped = true;
  let started = begin(&launch)?;
  let written = system.exchange(&started.pipes, input);
  let status = Operation.Run.explain(launch.program, system.wait(started.id))?;
  let (output, errors) = Operation.Run.explain(launch.program, written)?;
  Ok(Output{ status: status, stdout: output, stderr: errors })
}

fn begin(launch: &Launch) -> Result[Started, IOError] {
  io.flush_stdout();
  Operation.Run.explain(launch.program, launch.start())
}

/// The program's process number.
pub fn Child.id(&self) -> Int
  ensures: result > 0
{
  self.identifier
}

/// Waits for the program to end, and gives its exit status.
pub fn Child.wait(&mut self) -> Result[Int, IOError]
  ensures: result is Ok(status) => self.status == Some(status)
{
  if self.status is Some(known) { return Ok(known); }
  let ended = Operation.Run.explain(self.program, system.wait(self.identifier))?;
  self.status = Some(ended);
  Ok(ended)
}

/// Ends the program at once.
pub fn Child.kill(&self) -> Result[(), IOError]
  ensures: self.status.is_some() => result.is_ok()
{
  if self.status.is_some() { return Ok(()); }
  Operation.Run.confirm(self.program, system.terminate(self.identifier))
}
