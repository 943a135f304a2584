//! `xiom-bootstrap`: builds the chain of compilers, and tests, measures and packages the result.

mod bench;
mod chain;
mod compare;
mod files;
mod fuzz;
mod package;
mod process;
mod suites;
mod target;
mod wine;

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand};

use crate::{chain::Chain, target::Target};

/// The path and contents of each source file. Empty unless the feature `embed` is on.
const EMBEDDED_SOURCES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

/// Builds the XIOM compiler three times, and proves that the last two builds are the same.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The checkout to build [default: the sources inside this program]
    #[arg(long, global = true, value_name = "DIR")]
    root: Option<PathBuf>,
    /// The system that the compiler is to run on
    #[arg(long, global = true, value_enum, default_value_t = Target::HOST)]
    target: Target,
    #[command(subcommand)]
    task: Option<Task>,
}

#[derive(Subcommand)]
enum Task {
    /// Bootstraps if needed, and runs every test
    Test(suites::Selection),
    /// Says whether two binaries are the same (status 0), and where they first differ (status 1)
    Compare {
        a: PathBuf,
        b: PathBuf,
        /// Prints one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Times the toolchain beside whichever peers are installed
    Bench {
        /// Runs only the benchmarks whose names contain this:
        /// hello, compile, self, run/NAME, library/NAME, blocks
        filter: Option<String>,
    },
    /// Hunts for miscompiles and crashes, and saves what it finds in build/fuzz
    Fuzz(fuzz::Options),
    /// Installs the compiler, its library, the manual page and shell completions. Honours DESTDIR
    Install {
        /// [default: ~/.local]
        #[arg(long, value_name = "DIR")]
        prefix: Option<PathBuf>,
    },
    /// Writes a binary archive, and a source archive that builds offline, to build/dist
    Dist,
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

/// Says whether the tests passed, or the binaries were the same.
fn run(Arguments { root, target, task }: Arguments) -> Result<bool> {
    match (task, root) {
        (Some(Task::Compare { a, b, json }), _) => return compare::report(&a, &b, json),
        (Some(Task::Install { prefix }), None) => {
            let sources = unpack_sources()?;
            package::install(&Chain::new(sources.path(), target)?, prefix)?;
        }
        (_, None) => {
            anyhow::bail!("only `install` and `compare` work with no checkout; pass --root")
        }
        (Some(task), Some(root)) => {
            let chain = Chain::new(&root, target)?;
            match task {
                Task::Test(selection) => return suites::run(chain, selection),
                Task::Fuzz(options) => return fuzz::run(&chain, options),
                Task::Bench { filter } => bench::run(&chain, &filter.unwrap_or_default())?,
                Task::Install { prefix } => package::install(&chain, prefix)?,
                Task::Dist => package::dist(&chain)?,
                Task::Compare { .. } => unreachable!("it needs no chain"),
            }
        }
        (None, Some(root)) => Chain::new(&root, target)?.bootstrap()?,
    }
    Ok(true)
}

fn unpack_sources() -> Result<tempfile::TempDir> {
    ensure!(cfg!(feature = "embed"), "this build holds no sources; pass --root");
    let folder = tempfile::tempdir()?;
    for (path, contents) in EMBEDDED_SOURCES {
        files::write(&folder.path().join(path), contents)?;
    }
    Ok(folder)
}
