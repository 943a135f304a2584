//! Stage 0: a small compiler for the bootstrap subset of XIOM, whose one job is to build stage 1.
//!
//! `modules` reads and parses the program, `check` types it one instance at a time, `x64` turns
//! each typed tree into machine code, and `output` writes and links it. See docs/bootstrap.md.

mod check;
mod layout;
mod lexer;
mod modules;
mod output;
mod parser;
mod source;
mod syntax;
mod target;
mod tree;
mod types;
mod x64;

use check::Program;
use clap::{Parser, ValueEnum};
use modules::Modules;
use source::{Errors, Origin};
use std::path::PathBuf;
use std::process::ExitCode;

/// Every phase recurses over the program's nesting.
const STACK_SIZE: usize = 1 << 30;

#[derive(Clone, Copy, ValueEnum)]
enum System {
    #[value(name = "x86_64-linux")]
    Linux,
    #[value(name = "x86_64-windows")]
    Windows,
}

/// Compiles a program in the bootstrap subset of XIOM.
#[derive(Parser)]
#[command(name = "xiom-stage0", version)]
struct Options {
    /// The program's entry file
    file: PathBuf,
    /// The folder that holds stdlib/, runtime/ and selfhost/
    #[arg(long, default_value = ".")]
    root: PathBuf,
    /// The executable to write
    #[arg(short, long, required_unless_present = "check", conflicts_with = "check")]
    output: Option<PathBuf>,
    /// Only check the modules that FILE loads, outside the library; no `main` is needed
    #[arg(long)]
    check: bool,
    /// Check the library's modules too
    #[arg(long, requires = "check")]
    library: bool,
    /// The system to compile for
    #[arg(long, default_value = if cfg!(windows) { "x86_64-windows" } else { "x86_64-linux" })]
    target: System,
}

/// Gives the errors in the program. Any other failure is an `Err`.
fn compile(options: &Options) -> anyhow::Result<Errors> {
    let target = match options.target {
        System::Linux => &target::LINUX,
        System::Windows => &target::WINDOWS,
    };
    let mut errors = Errors::default();
    let modules = Modules::load(&options.root, &options.file, target.system, &mut errors)?;
    if !errors.0.is_empty() {
        return Ok(errors);
    }
    let mut program = Program::new(modules)?;
    let entry = (!options.check).then(|| program.request_entry());
    let entry = entry.and_then(|entry| program.errors.recover(entry));
    // The compiler's own code that stage 1 never reaches may be outside the subset.
    program.request_all(match (options.check, options.library) {
        (false, _) => |origin| origin == Origin::User,
        (true, false) => |origin| origin != Origin::Library,
        (true, true) => |_| true,
    });
    let image = x64::generate(&mut program, target, entry);
    if let Some(path) = options.output.as_ref().filter(|_| program.errors.0.is_empty()) {
        output::write_executable(&image, target, &program.modules.root, path)?;
    }
    Ok(program.errors)
}

fn run(options: &Options) -> ExitCode {
    match compile(options) {
        Ok(Errors(errors)) if errors.is_empty() => return ExitCode::SUCCESS,
        Ok(Errors(mut errors)) => {
            errors.sort_by_key(|(at, _)| (at.file.index, at.offset));
            errors.iter().for_each(|(at, message)| eprintln!("{at}: {message}"));
        }
        Err(error) => eprintln!("error: {error:#}"),
    }
    ExitCode::FAILURE
}

fn main() -> std::io::Result<ExitCode> {
    let options = Options::parse();
    let compiler =
        std::thread::Builder::new().stack_size(STACK_SIZE).spawn(move || run(&options))?;
    Ok(compiler.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}
