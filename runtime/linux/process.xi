// Child processes. A failure is a code of `runtime.os.error`.
module runtime.os.process

use runtime.launch.Launch;
use runtime.os.clock;
use runtime.os.clock.Timespec;
use runtime.os.error;
use runtime.os.file;

type Actions = { words: [10]Int; }
type Signals = { words: [16]UInt64; }
type Watch = { file: Int32; events: Int16; ready: Int16; }

extern "C" {
  fn posix_spawn_file_actions_init(actions: *Actions) -> Int32;
  fn posix_spawn_file_actions_adddup2(actions: *Actions, from: Int32, to: Int32) -> Int32;
  fn posix_spawn_file_actions_addchdir_np(actions: *Actions, path: *UInt8) -> Int32;
  fn posix_spawn_file_actions_destroy(actions: *Actions) -> Int32;
  fn posix_spawnp(
    id: *Int32,
    program: *UInt8,
    actions: *Actions,
    attributes: *UInt8,
    arguments: *Int,
    variables: *Int,
  ) -> Int32;
  fn pipe2(ends: *Int32, flags: Int32) -> Int32;
  fn fcntl(file: Int32, command: Int32, ...) -> Int32;
  fn poll(watches: *Watch, count: Int, milliseconds: Int32) -> Int32;
  fn waitpid(id: Int32, status: *Int32, options: Int32) -> Int32;
  fn kill(id: Int32, signal: Int32) -> Int32;
  fn pthread_sigmask(how: Int32, signals: *Signals, previous: *Signals) -> Int32;
  fn sigtimedwait(signals: *Signals, information: *UInt8, timeout: *Timespec) -> Int32;
}

const F_SETFL: Int32 = 4;
const O_CLOEXEC: Int32 = 0o2000000;
const O_NONBLOCK: Int32 = 0o4000;
const POLLIN: Int16 = 1;
const POLLOUT: Int16 = 4;
const READ_SIZE: Int = 64 << 10;
const SIGKILL: Int32 = 9;
const SIGPIPE_BIT: UInt64 = 1 << 12;
const SIG_BLOCK: Int32 = 0;
const SIG_SETMASK: Int32 = 2;

/// The ends for reading and for writing.
#[unsafe_direct]
pub fn create_pipe() -> Result[(Int, Int), Int] {
  var ends: [2]Int32;
  unsafe { error.check(pipe2(&mut ends[0] as *Int32, O_CLOEXEC))?; }
  Ok((ends[0] as Int, ends[1] as Int))
}

/// `streams` is empty, or has the child's three standard streams. Gives its number.
#[unsafe_direct]
pub fn start_with(launch: &Launch, streams: Slice[Int]) -> Result[Int, Int] {
  var words = [launch.program];
  words.extend(&launch.arguments);
  var kept = Vec[Str].new();
  let arguments = c_list(&words, &mut kept)?;
  let variables = c_list(&launch.environment, &mut kept)?;
  let directory = error.c_text(launch.directory.unwrap_or(""))?;
  var id: Int32 = 0;
  unsafe {
    var storage = @zeroed(Actions);
    let actions = &mut storage as *Actions;
    posix_spawn_file_actions_init(actions);
    for stream in 0..streams.len() {
      posix_spawn_file_actions_adddup2(actions, streams[stream] as Int32, stream as Int32);
    }
    if launch.directory.is_some() {
      posix_spawn_file_actions_addchdir_np(actions, directory.bytes);
    }
    let failure =
      posix_spawnp(&mut id as *Int32, kept[0].bytes, actions, null, arguments.data, variables.data);
    posix_spawn_file_actions_destroy(actions);
    if failure == 0 { Ok(id as Int) } else { Err(failure as Int) }
  }
}

/// The addresses of C strings, and then null. The strings themselves go in `kept`.
#[unsafe_direct]
fn c_list(texts: Slice[Str], kept: &mut Vec[Str]) -> Result[Vec[Int], Int] {
  var addresses = Vec[Int].new();
  for text in texts {
    let terminated = error.c_text(text)?;
    addresses.push(unsafe { terminated.bytes as Int });
    kept.push(terminated);
  }
  addresses.push(0);
  Ok(addresses)
}

/// Feeds `input` to the child while it gathers the child's output and errors, so that neither side
/// waits for the other. Closes the three pipes.
#[unsafe_direct]
pub fn exchange(pipes: Slice[Int], input: Str) -> Result[(Str, Str), Int] {
  var watches = Vec[Watch].new();
  for handle in pipes {
    watches.push(Watch{
      file: handle as Int32,
      events: if watches.is_empty() { POLLOUT } else { POLLIN },
      ready: 0,
    });
  }
  var gathered = ["", "", ""];
  var buffer = Vec[UInt8].filled(READ_SIZE, 0);
  var sent = 0;
  var remaining = 3;
  // A write then takes what fits in the pipe, which is something once `poll` says so.
  var outcome = unsafe { error.check(fcntl(pipes[0] as Int32, F_SETFL, O_NONBLOCK)) };
  while remaining > 0 && (outcome.is_ok() || error.is_interruption(outcome)) {
    outcome = unsafe { error.check(poll(watches.data, 3, -1)) };
    if outcome.is_err() { continue; }
    for stream in 0..3 {
      if watches[stream].ready == 0 { continue; }
      var count = 0;
      if stream == 0 {
        // A child is free not to read its input.
        count = write_pipe(pipes[0], input.slice(sent, input.len()).as_bytes()).unwrap_or(0);
        sent += count;
      } else {
        count = file.read_some(pipes[stream], buffer.data, READ_SIZE).unwrap_or(0);
        gathered[stream] += Str.from_utf8(buffer.slice(0, count));
      }
      if count == 0 {
        file.close_file(pipes[stream]);
        watches[stream].file = -1;
        remaining -= 1;
      }
    }
  }
  for watch in watches { if watch.file >= 0 { file.close_file(watch.file); } }
  outcome?;
  Ok((gathered[1], gathered[2]))
}

/// Writes some of `bytes`. A pipe with no reader is an error, and does not end the process.
#[unsafe_direct]
pub fn write_pipe(handle: Int, bytes: Slice[UInt8]) -> Result[Int, Int] {
  unsafe {
    var blocked = @zeroed(Signals);
    var previous = @zeroed(Signals);
    blocked.words[0] = SIGPIPE_BIT;
    pthread_sigmask(SIG_BLOCK, &blocked as *Signals, &mut previous as *Signals);
    let outcome = file.write_some(handle, bytes.data, bytes.length);
    let no_time = clock.timespec(0);
    sigtimedwait(&blocked as *Signals, null, &no_time as *Timespec);
    pthread_sigmask(SIG_SETMASK, &previous as *Signals, null);
    outcome
  }
}

/// The child's exit status, or 128 plus the signal that ended it.
#[unsafe_direct]
pub fn wait(id: Int) -> Result[Int, Int] {
  var status: Int32 = 0;
  loop {
    let outcome = unsafe { error.check(waitpid(id as Int32, &mut status as *Int32, 0)) };
    if error.is_interruption(outcome) { continue; }
    outcome?;
    let signal = status as Int & 0x7f;
    return Ok(if signal == 0 { status as Int >> 8 & 0xff } else { 128 + signal });
  }
}

#[unsafe_direct]
pub fn terminate(id: Int) -> Result[Int, Int] { unsafe { error.check(kill(id as Int32, SIGKILL)) } }
