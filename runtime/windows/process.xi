// Child processes. A failure is a code of `runtime.os.error`. A child's id is a handle to it.
module runtime.os.process

use runtime.files;
use runtime.launch.Launch;
use runtime.libc;
use runtime.os.environment;
use runtime.os.error;
use runtime.os.file;
use runtime.os.thread;
use runtime.os.wide;

/// `STARTUPINFOW`.
type Startup = {
  size: Int;
  names: [3]Int;
  window: [7]Int32;
  flags: Int32;
  rest: [2]Int;
  streams: [3]Int;
}
type Created = { process: Int; thread: Int; ids: Int; }

/// What a helper thread moves through one pipe. It has no heap of its own, and so uses C's.
type Transfer = { pipe: Int; bytes: *UInt8; length: Int; }

extern "C" {
  fn CreatePipe(reader: *Int, writer: *Int, security: Int, size: Int32) -> Int32;
  fn SetHandleInformation(handle: Int, mask: Int32, flags: Int32) -> Int32;
  fn SearchPathW(
    folders: *UInt16,
    name: *UInt16,
    extension: *UInt16,
    room: Int32,
    units: *UInt16,
    part: Int,
  ) -> Int32;
  fn CreateProcessW(
    program: *UInt16,
    command_line: *UInt16,
    process_security: Int,
    thread_security: Int,
    inherits: Int32,
    flags: Int32,
    variables: *UInt16,
    folder: *UInt16,
    startup: *Startup,
    created: *Created,
  ) -> Int32;
  fn GetExitCodeProcess(process: Int, status: *UInt32) -> Int32;
  fn TerminateProcess(process: Int, status: Int32) -> Int32;
  fn AcquireSRWLockExclusive(lock: *Int);
  fn ReleaseSRWLockExclusive(lock: *Int);
  fn realloc(block: *UInt8, size: Int) -> *UInt8;
}

const INHERIT: Int32 = 1;
const USE_STREAMS: Int32 = 0x100;
const WIDE_VARIABLES: Int32 = 0x400;
const READ_SIZE: Int = 64 << 10;
/// What `wait` gives on Linux for a child that was killed.
const KILLED: Int32 = 137;

/// Held while handles can be inherited, so that no other child gets them.
var LAUNCH_LOCK: Int;

/// The ends for reading and for writing.
#[unsafe_direct]
pub fn create_pipe() -> Result[(Int, Int), Int] {
  var reader = 0;
  var writer = 0;
  unsafe {
    error.require(CreatePipe(&mut reader as *Int, &mut writer as *Int, 0, READ_SIZE as Int32))?;
  }
  Ok((reader, writer))
}

/// Starts a child with `streams` as its standard streams or, if there are none, with ours.
#[unsafe_direct]
pub fn start_with(launch: &Launch, streams: Slice[Int]) -> Result[Int, Int] {
  let program = wide.encode_path(find_program(launch.program)?)?;
  var line = quote(launch.program);
  for argument in launch.arguments { line += " " + quote(argument); }
  let command_line = wide.encode(line)?;
  var variables = Vec[UInt16].new();
  for (_, variable) in sorted(&launch.environment) { variables.extend(&wide.encode(variable)?); }
  variables.extend([0, 0]);
  let directory = wide.encode(launch.directory.unwrap_or("."))?;
  unsafe {
    var startup = Startup{ size: sizeof[Startup](), flags: USE_STREAMS, ..@zeroed(Startup) };
    var created = @zeroed(Created);
    AcquireSRWLockExclusive(&mut LAUNCH_LOCK as *Int);
    for stream in 0..3 {
      startup.streams[stream] = streams.get(stream).unwrap_or(file.standard(stream));
      SetHandleInformation(startup.streams[stream], INHERIT, INHERIT);
    }
    let outcome = error.require(CreateProcessW(
      program.data,
      command_line.data,
      0,
      0,
      1,
      WIDE_VARIABLES,
      variables.data,
      directory.data,
      &mut startup as *Startup,
      &mut created as *Created,
    ));
    for handle in streams { SetHandleInformation(handle, INHERIT, 0); }
    ReleaseSRWLockExclusive(&mut LAUNCH_LOCK as *Int);
    outcome?;
    file.close_file(created.thread);
    Ok(created.process)
  }
}

/// Windows asks for variables in the order of their names.
fn sorted(variables: Slice[Str]) -> Vec[(Str, Str)] {
  var named = Vec[(Str, Str)].new();
  for variable in variables {
    named.push((environment.fold_name(variable.split("=")[0]), variable));
  }
  named.sort();
  named
}

/// A bare name is looked for on `PATH` alone. A batch file is refused: Windows would run it
/// through a shell, which reads arguments by other rules.
#[unsafe_direct]
fn find_program(name: Str) -> Result[Str, Int] {
  let is_bare = !name.contains("\\") && !name.contains("/");
  let folders =
    wide.encode(if is_bare { environment.variable("PATH").unwrap_or(";") } else { "." })?;
  let wide_name = if is_bare { wide.encode(name)? } else { wide.encode_path(name)? };
  let extension = wide.encode(".exe")?;
  let (first, second, third) = (folders.data, wide_name.data, extension.data);
  let path =
    wide.fetch(|units, room| unsafe { SearchPathW(first, second, third, room, units, 0) })?;
  let lower = file.real_path(path)?.to_lowercase();
  if lower.ends_with(".bat") || lower.ends_with(".cmd") {
    Err(error.INVALID_ARGUMENT)
  } else {
    Ok(path)
  }
}

/// As the C library will read it back: backslashes are doubled only before a quotation mark.
fn quote(argument: Str) -> Str {
  let is_plain = !argument.contains(" ") && !argument.contains("\t") && !argument.contains("\"");
  if is_plain && !argument.is_empty() { return argument; }
  var parts = Vec[Str].new();
  for part in argument.split("\"") {
    var end = part.len();
    while end > 0 && part.byte_at(end - 1) == '\\' as Int { end -= 1; }
    parts.push(part + part.slice(end, part.len()));
  }
  "\"" + parts.join("\\\"") + "\""
}

/// Feeds `input` to the child while it gathers the child's output and errors, so that neither side
/// waits for the other. Closes the three pipes.
#[unsafe_direct]
pub fn exchange(pipes: Slice[Int], input: Str) -> Result[(Str, Str), Int] {
  unsafe {
    var feeding = Transfer{ pipe: pipes[0], bytes: input.bytes, length: input.length };
    var output = Transfer{ pipe: pipes[1], bytes: null, length: 0 };
    var errors = Transfer{ pipe: pipes[2], ..output };
    let feeder = start_transfer(@function_address(feed), &mut feeding as *Transfer);
    let gatherer = start_transfer(@function_address(gather), &mut errors as *Transfer);
    gather(&mut output as *Transfer);
    for helper in [feeder, gatherer] {
      if helper is Ok(handle) { thread.join(handle); }
    }
    let texts = (output.take_text(), errors.take_text());
    feeder?;
    gatherer?;
    Ok(texts)
  }
}

#[unsafe_direct]
fn start_transfer(work: *UInt8, transfer: *Transfer) -> Result[Int, Int] {
  unsafe {
    let outcome = thread.start(work, transfer as *UInt8, 0);
    if outcome.is_err() { file.close_file((*transfer).pipe); }
    outcome
  }
}

/// A child is free not to read its input.
#[unsafe_direct]
fn feed(transfer: *Transfer) {
  unsafe {
    files.write_all((*transfer).pipe, Slice[UInt8]{
      data: (*transfer).bytes,
      length: (*transfer).length,
    });
    file.close_file((*transfer).pipe);
  }
}

#[unsafe_direct]
fn gather(pointer: *Transfer) {
  unsafe {
    let transfer = &mut *pointer;
    var room = 0;
    loop {
      if transfer.length == room {
        room = room * 2 + READ_SIZE;
        transfer.bytes = realloc(transfer.bytes, room);
        if transfer.bytes == null { panic("out of memory"); }
      }
      let count =
        file.read_some(transfer.pipe, transfer.bytes + transfer.length, room - transfer.length);
      if count.unwrap_or(0) == 0 { break; }
      transfer.length += count.unwrap_or(0);
    }
    file.close_file(transfer.pipe);
  }
}

#[unsafe_direct]
fn Transfer.take_text(&self) -> Str {
  let text = Str.from_utf8(Slice[UInt8]{ data: self.bytes, length: self.length });
  unsafe { libc.free(self.bytes); }
  text
}

/// Writes some of `bytes`. A pipe with no reader is an error.
#[unsafe_direct]
pub fn write_pipe(handle: Int, bytes: Slice[UInt8]) -> Result[Int, Int] {
  file.write_some(handle, bytes.data, bytes.length)
}

/// The child's exit status.
#[unsafe_direct]
pub fn wait(id: Int) -> Result[Int, Int] {
  thread.wait_for_end(id);
  var status: UInt32 = 0;
  unsafe { error.require(GetExitCodeProcess(id, &mut status as *UInt32))?; }
  file.close_file(id);
  Ok(status as Int)
}

#[unsafe_direct]
pub fn terminate(id: Int) -> Result[Int, Int] {
  unsafe { error.require(TerminateProcess(id, KILLED)) }
}
