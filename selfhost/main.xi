// The `xiom` command: reads the arguments, and hands over to the driver or to a tool.
module selfhost.main

use selfhost.driver.arguments.parse_arguments;
use selfhost.driver.arguments.unknown_command;
use selfhost.driver.commands.Command;
use selfhost.driver.commands.Flag;
use selfhost.driver.commands.VERSION;
use selfhost.driver.commands.command_named;
use selfhost.driver.explain.explain;
use selfhost.driver.explain.explained_codes;
use selfhost.driver.help.command_help;
use selfhost.driver.help.general_help;
use selfhost.driver.options.INTERNAL_FAULT;
use selfhost.driver.options.Options;
use selfhost.driver.options.Status;
use selfhost.driver.pipeline;
use selfhost.driver.session.Session;
use selfhost.driver.toolchain.Toolchain;
use selfhost.source.render.printable;
use selfhost.tools.document.write_documentation;
use selfhost.tools.format.format_files;
use selfhost.tools.generate.generated;
use selfhost.tools.scaffold.start_project;
#[cfg(not(stage0))]
use selfhost.tools.server.serve;
use selfhost.tools.test.run_tests;
use xiom.env;
use xiom.io;
use xiom.mem.pages;
use xiom.process;
use xiom.thread;

/// Every phase recurses along chains of up to 100,000 links. Only what is used takes memory.
const STACK_SIZE: Int = 512 << 20;

fn main() -> Int {
  process.set_panic_status(INTERNAL_FAULT);
  let arguments = env.args();
  match parse_arguments(arguments.slice(1, arguments.len())).and_then(answer) {
    Ok(status) => status,
    Err(message) => {
      io.eprintln("error: " + printable(message) + "\n`xiom --help` lists the commands and flags.");
      Status.Usage as Int
    }
  }
}

/// The exit status, or what is wrong with the command line.
fn answer(options: Options) -> Result[Int, Str] {
  if let Some(text) = information(&options)? {
    io.print(text);
    return Ok(0);
  }
  let toolchain = Toolchain.locate();
  if let Err(message) = toolchain {
    io.eprintln("error: " + message);
    return Ok(Status.Errors as Int);
  }
  let found = toolchain.unwrap();
  pages.expect_growth();
  Ok(thread.with_stack(STACK_SIZE, fn() -> Int { perform(&options, &found) }))
}

/// The answer to a command line that only asks about the compiler.
fn information(options: &Options) -> Result[Option[Str], Str] {
  if options.has(Flag.Version) { return Ok(Some("xiom " + VERSION + "\n")); }
  if let Some(code) = options.value(Flag.Explain) {
    let unknown = "there is no code `" + code + "`; the codes are " + explained_codes().join(" ");
    return Ok(Some(explain(code).ok_or(unknown)?));
  }
  if options.command == Command.Help && options.operands.first() is Some(name) {
    return Ok(Some(command_help(command_named(name).ok_or(unknown_command(name))?)));
  }
  if options.command == Command.Help { return Ok(Some(general_help())); }
  if options.has(Flag.Help) {
    return Ok(Some(if options.is_command_named {
      command_help(options.command)
    } else {
      general_help()
    }));
  }
  if options.command != Command.Generate { return Ok(None); }
  let what = options.operands.first().unwrap_or("");
  Ok(Some(generated(what).ok_or("`xiom generate` takes man, bash, zsh or fish")?))
}

fn perform(options: &Options, toolchain: &Toolchain) -> Int {
  var session = Session.new(options, toolchain);
  if options.command == Command.Run { return leave(pipeline.run(&mut session)); }
  let status = match options.command {
    Command.Build | Command.Check => pipeline.build(&mut session),
    Command.Test => run_tests(&mut session),
    Command.Format => format_files(&mut session),
    Command.Document => write_documentation(&mut session),
    Command.New | Command.Init =>
      start_project(&mut session, options.operands.first().unwrap_or("")),
    Command.Server => serve(&mut session),
    Command.Run | Command.Generate | Command.Help => unreachable(),
  };
  leave(status as Int)
}

/// Exiting at once saves freeing what the system takes back anyway.
#[cfg(not(heap_check))]
fn leave(status: Int) -> Int { io.exit(status) }

/// The checking heap wants to see everything freed.
#[cfg(heap_check)]
fn leave(status: Int) -> Int { status }

#[cfg(stage0)]
fn serve(session: &mut Session) -> Status {
  session.fail("the language server is not in the first stage of the bootstrap");
  session.finish()
}
