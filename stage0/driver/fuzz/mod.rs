//! Hunts for miscompiles and crashes. `docs/fuzzing.md` says how to run each hunt.

mod expressions;
mod generate;
pub mod mutate;
mod oracle;
mod print;
mod program;
mod reduce;
mod statements;
mod values;

use std::{
    cell::Cell,
    ops::Range,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Duration,
};

use anyhow::{Result, ensure};

use crate::{chain::Chain, files, process};
use generate::Dialect;
use mutate::Corpus;
use program::Program;

const TIME_LIMIT: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Hunt {
    /// Generated programs must print what an interpreter says they do
    Programs,
    /// Programs that break ownership rules must be refused, or else keep the heap whole
    Ownership,
    /// Damaged copies of the tests must get diagnostics or a program, and never a crash
    Mutants,
}

#[derive(clap::Args)]
pub struct Options {
    hunt: Hunt,
    /// The first seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many seeds to try
    #[arg(long, default_value_t = 1000)]
    count: u64,
    /// The last stage to test
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(0..=2))]
    stage: u8,
    /// Tests this compiler in place of that stage, and builds nothing
    #[arg(long, value_name = "PATH")]
    compiler: Option<PathBuf>,
    /// Saves a finding as it is, which is quicker
    #[arg(long)]
    no_reduce: bool,
}

/// One way to compile a program.
#[derive(Clone, Copy)]
struct Build {
    stage: u8,
    flags: &'static [&'static str],
}

pub struct Fuzzer<'a> {
    pub chain: &'a Chain,
    pub stage: u8,
    pub scratch: &'a Path,
    /// Stands in for `stage`.
    pub compiler: Option<PathBuf>,
    pub reduces: bool,
    /// How many builds there were, and how many of them gave a program.
    pub tally: Cell<(u64, u64)>,
}

pub fn run(
    chain: &Chain,
    Options { hunt, seed, count, stage, compiler, no_reduce }: Options,
) -> Result<bool> {
    if compiler.is_none() {
        chain.build_up_to(stage)?;
    }
    let scratch = tempfile::tempdir()?;
    let fuzzer = Fuzzer {
        chain,
        stage,
        scratch: scratch.path(),
        compiler,
        reduces: !no_reduce,
        tally: Cell::default(),
    };
    let outcome = fuzzer.hunt(hunt, seed..seed + count);
    let (builds, accepted) = fuzzer.tally.get();
    match &outcome {
        Ok(()) => println!(
            "no fault in {count} seeds from {seed}; {accepted} of {builds} builds gave a program"
        ),
        Err(finding) => println!("{finding:#}"),
    }
    Ok(outcome.is_ok())
}

impl Fuzzer<'_> {
    /// Stops at the first fault, and saves a program that shows it in `build/fuzz/`.
    pub fn hunt(&self, hunt: Hunt, mut seeds: Range<u64>) -> Result<()> {
        match hunt {
            Hunt::Programs if self.stage == 0 => {
                seeds.try_for_each(|seed| self.check_program(seed, Dialect::Subset))
            }
            Hunt::Programs => seeds.try_for_each(|seed| self.check_program(seed, Dialect::Any)),
            Hunt::Ownership => {
                ensure!(self.stage > 0, "stage 0 does not check ownership");
                seeds.try_for_each(|seed| self.check_program(seed, Dialect::Careless))
            }
            Hunt::Mutants => {
                let corpus = Corpus::read(&self.chain.root)?;
                seeds.try_for_each(|seed| self.check_mutant(seed, &corpus))
            }
        }
    }

    fn builds(&self, program: &Program, seed: u64) -> Vec<Build> {
        let levels: [&[&str]; 2] = match seed % 2 {
            0 => [&["-O0", "--check-heap"], &["-O2"]],
            _ => [&["-O0"], &["-O2", "--check-heap"]],
        };
        let builds = levels.map(|flags| Build { stage: self.stage, flags }).into_iter();
        let stage0 = program.is_in_subset.then_some(Build { stage: 0, flags: &[] });
        builds.filter(|_| self.stage > 0).chain(stage0).collect()
    }

    fn compile(&self, build: Build, source: &str) -> Result<(process::Outcome, Command)> {
        let (path, program) =
            (self.scratch.join("fuzz.xi"), self.scratch.join(self.chain.target.executable("fuzz")));
        files::write(&path, source)?;
        let mut compiler = match &self.compiler {
            Some(path) if build.stage > 0 => self.chain.program(path),
            _ => self.chain.command(build.stage),
        };
        compiler.env("XIOM_VERIFY", "1").arg(path).args(build.flags).arg("-o").arg(&program);
        let built = process::run_with(&mut compiler, Stdio::null(), TIME_LIMIT)?;
        self.tally.update(|(builds, accepted)| {
            (builds + 1, accepted + u64::from(built.status.success()))
        });
        Ok((built, self.chain.program(&program)))
    }

    fn save(&self, name: String, source: &str) -> Result<String> {
        files::write(&self.chain.root.join("build/fuzz").join(&name), source)?;
        Ok(format!("build/fuzz/{name}"))
    }

    /// A seed whose program runs for too long stands for the next one in its own sequence.
    fn check_program(&self, seed: u64, dialect: Dialect) -> Result<()> {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut programs = std::iter::repeat_with(|| generate::generate(random.u64(..), dialect));
        let program = programs
            .find(|program| oracle::behaviour(program).is_some())
            .expect("the sequence is endless");
        for build in self.builds(&program, seed) {
            let Some(fault) = self.fault(build, &program, dialect) else { continue };
            let program = reduce::reduce(program, &|smaller| {
                self.reduces && self.fault(build, smaller, dialect).as_ref() == Some(&fault)
            });
            let path = self.save(format!("program_{seed}.xi"), &print::print(&program))?;
            if let Some(expected) = oracle::behaviour(&program) {
                self.save(format!("program_{seed}.out"), &expected.output)?;
            }
            anyhow::bail!(
                "seed {seed}, stage {} {}: {fault}\nreduced to {path}",
                build.stage,
                build.flags.join(" ")
            );
        }
        Ok(())
    }

    /// What is wrong, in words that stay the same as the program shrinks.
    fn fault(&self, build: Build, program: &Program, dialect: Dialect) -> Option<String> {
        let expected = oracle::behaviour(program)?;
        let Ok((built, mut command)) = self.compile(build, &print::print(program)) else {
            return Some("the compiler did not finish".into());
        };
        let is_careless = dialect == Dialect::Careless;
        if !built.status.success() {
            let is_refusal =
                is_careless && built.status.code() == Some(1) && built.stderr.contains("error[E00");
            return (!is_refusal).then(|| {
                format!("the compiler ended with {}: {}", built.status, gist(&built.stderr))
            });
        }
        let Ok(ran) = process::run_with(&mut command, Stdio::null(), TIME_LIMIT / 6) else {
            return Some("the program did not finish".into());
        };
        // The oracle does not model what a careless program does, but that can only end or index wrongly.
        if is_careless
            && (ran.status.success()
                || ran.stderr.contains("out of bounds")
                || ran.stderr.contains("by zero"))
        {
            return None;
        }
        if is_careless || ran.status.code() != Some(expected.status) {
            return Some(format!("the program ended with {}: {}", ran.status, gist(&ran.stderr)));
        }
        (ran.stdout != expected.output.as_bytes()).then(|| "the output is wrong".into())
    }

    fn check_mutant(&self, seed: u64, corpus: &Corpus) -> Result<()> {
        let (source, manifest) = corpus.mutant(seed);
        if let Some((name, text)) = &manifest {
            files::write(&self.scratch.join(name), text)?;
        }
        let stage0 =
            (self.stage == 0 || seed.is_multiple_of(8)).then_some(Build { stage: 0, flags: &[] });
        for build in stage0
            .into_iter()
            .chain((self.stage > 0).then_some(Build { stage: self.stage, flags: &["-O2"] }))
        {
            let fault = match self.compile(build, &source) {
                Ok((built, _)) if built.status.success() => continue,
                Ok((built, _)) if built.status.code() == Some(1) && !built.stderr.is_empty() => {
                    continue;
                }
                Ok((built, _)) => {
                    format!("the compiler ended with {}: {}", built.status, gist(&built.stderr))
                }
                Err(error) => error.to_string(),
            };
            let path = match &manifest {
                Some((name, text)) => self.save(format!("mutant_{seed}_{name}"), text)?,
                None => self.save(format!("mutant_{seed}.xi"), &source)?,
            };
            anyhow::bail!("seed {seed}, stage {}: {fault}\nsaved as {path}", build.stage);
        }
        manifest.map_or(Ok(()), |(name, _)| files::remove(&self.scratch.join(name)))
    }
}

/// The first line that reports a failure, without the numbers that name places and variables.
fn gist(stderr: &str) -> String {
    let is_failure = |line: &&str| {
        line.starts_with("error") || line.starts_with("panic") || line.contains("internal")
    };
    let line = stderr.lines().find(is_failure).or(stderr.lines().find(|line| !line.is_empty()));
    line.unwrap_or_default().replace(|character: char| character.is_ascii_digit(), "")
}
