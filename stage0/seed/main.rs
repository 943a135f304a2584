mod check;
mod lexer;
mod modules;
mod parser;
mod source;
mod syntax;
mod tree;
mod types;

use check::Program;
use clap::Parser;
use modules::Modules;
use source::{Errors, Origin};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Parser)]
struct Options {
    file: PathBuf,
    #[arg(long)]
    root: PathBuf,
    #[arg(long)]
    check: bool,
    #[arg(long)]
    library: bool,
}

fn compile(options: &Options) -> anyhow::Result<Errors> {
    let mut errors = Errors::default();
    let modules = Modules::load(&options.root, &options.file, "linux", &mut errors)?;
    if !errors.0.is_empty() {
        return Ok(errors);
    }
    let mut program = Program::new(modules)?;
    program.request_all(if options.library { |_| true } else { |origin| origin != Origin::Library });
    let mut next = 0;
    while next < program.instances.len() {
        program.check(next);
        next += 1;
    }
    Ok(program.errors)
}

fn main() -> ExitCode {
    let options = Options::parse();
    let mut errors = compile(&options).unwrap().0;
    errors.sort_by_key(|(at, _)| (at.file.index, at.offset));
    for (at, message) in &errors {
        eprintln!("{at}: {message}");
    }
    if errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
