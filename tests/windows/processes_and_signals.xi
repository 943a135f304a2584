// windows-only
// A child may be given, and may write, more than a pipe holds. Variables' names have no case.
use xiom.env;
use xiom.io;
use xiom.os;
use xiom.process;
use xiom.process.Command;
use xiom.sync.Channel;

extern "C" {
  fn raise(signal: Int32) -> Int32;
}

fn child() -> Int {
  io.print(io.read_all_stdin());
  io.eprint(env.var_or("first", "none") + " " + env.var_or("second", "none"));
  3
}

fn main() -> Int {
  if io.args().len() > 1 { return child(); }
  let program = env.current_exe().unwrap();
  let input = "0123456789".repeat(100000);
  io.println(process.run(program, ["child"], input).unwrap().stdout == input);
  env.set_var("First", "old");
  env.set_var("Second", "old");
  let ended = Command.new(program).arg("child").env("FIRST", "new").env_remove("SECOND").output().unwrap();
  io.println(ended.status.to_str() + " " + ended.stderr);

  let seen = Channel[Int].new();
  os.on_signal(os.SIGINT, fn(signal: Int) { seen.send(signal); });
  for _ in 0..2 {
    unsafe { raise(os.SIGINT as Int32); }
    io.println(seen.recv());
  }
  0
}
