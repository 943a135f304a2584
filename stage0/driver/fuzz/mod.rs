//! Hunts for miscompiles and crashes. `docs/testing.md` says how to run each hunt.

mod copies;
pub mod mutants;
mod programs;
mod worker;

use std::{
    collections::BTreeMap,
    ops::Range,
    path::{Path, PathBuf},
    sync::Mutex,
    thread,
};

use anyhow::{Result, ensure};

use crate::{chain::Chain, files};
use mutants::{
    corpus::{Corpus, is_harmless},
    crashes, safety,
};
use programs::Dialect;
use worker::Worker;

/// More examples of one cause would mostly repeat these.
const EXAMPLES_SAVED: usize = 3;
/// The oracle recurses as deeply as the programs do.
const STACK_SIZE: usize = 256 << 20;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Hunt {
    /// Generated programs must print what an interpreter says they do
    Programs,
    /// Generated programs that break ownership rules must be refused, or else keep the heap whole
    Ownership,
    /// Safe tests, changed mostly around moves and borrows, must be refused, or else keep the heap whole
    Safety,
    /// Programs in which copies may be left out must print the same with each copy spelt out
    Copies,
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
    /// How many seeds to work on at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    jobs: u16,
    /// The last stage to test
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(0..=2))]
    stage: u8,
    /// Tests this compiler in place of that stage, and builds nothing
    #[arg(long, value_name = "PATH")]
    compiler: Option<PathBuf>,
    /// Goes on past a finding, and groups the findings by cause
    #[arg(long)]
    keep_going: bool,
    /// Saves a finding as it is, which is quicker
    #[arg(long)]
    no_reduce: bool,
}

impl Options {
    pub fn short_run(hunt: Hunt, stage: u8, count: u64) -> Options {
        Options {
            hunt,
            seed: 0,
            count,
            jobs: 1,
            stage,
            compiler: None,
            keep_going: false,
            no_reduce: false,
        }
    }
}

/// What the workers of one run share.
pub struct Campaign<'a> {
    chain: &'a Chain,
    options: Options,
    scratch: &'a Path,
    /// For each kind of input, how many had each outcome.
    tally: Mutex<BTreeMap<&'static str, BTreeMap<String, u64>>>,
    /// The seeds that showed each cause.
    findings: Mutex<BTreeMap<String, Vec<u64>>>,
}

pub fn run(chain: &Chain, mut options: Options) -> Result<bool> {
    match &mut options.compiler {
        Some(path) => *path = path.canonicalize()?,
        None => chain.build_up_to(options.stage)?,
    }
    let (scratch, seed, count) = (tempfile::tempdir()?, options.seed, options.count);
    let campaign = Campaign::new(chain, options, scratch.path());
    let outcome = campaign.hunt();
    for (input, outcomes) in &*campaign.tally.lock().unwrap() {
        let parts: Vec<_> =
            outcomes.iter().map(|(name, count)| format!("{count} {name}")).collect();
        println!("{:9} {input}: {}", outcomes.values().sum::<u64>(), parts.join(", "));
    }
    match &outcome {
        Ok(()) => println!("no fault in {count} seeds from {seed}"),
        Err(findings) => println!("{findings:#}"),
    }
    Ok(outcome.is_ok())
}

impl<'a> Campaign<'a> {
    pub fn new(chain: &'a Chain, options: Options, scratch: &'a Path) -> Self {
        Campaign { chain, options, scratch, tally: Mutex::default(), findings: Mutex::default() }
    }

    /// Fails if there is a finding.
    pub fn hunt(&self) -> Result<()> {
        let (hunt, has_stage0_only) = (self.options.hunt, self.options.stage == 0);
        let generated =
            |dialect| self.share(1, |worker, seeds| programs::check(worker, seeds.start, dialect));
        match hunt {
            Hunt::Ownership | Hunt::Safety | Hunt::Copies if has_stage0_only => {
                anyhow::bail!("stage 0 does not check ownership")
            }
            Hunt::Programs if has_stage0_only => generated(Dialect::Subset)?,
            Hunt::Programs => generated(Dialect::Any)?,
            Hunt::Ownership => generated(Dialect::Careless)?,
            Hunt::Safety => {
                let mut originals = Corpus::read(&self.chain.root)?.programs;
                originals.retain(|original| is_harmless(&original.text));
                self.share(1, |worker, seeds| safety::check(worker, seeds.start, &originals))?;
            }
            Hunt::Copies => {
                let grammar = copies::Grammar::read(&self.chain.root)?;
                self.share(1, |worker, seeds| copies::check(worker, seeds.start, &grammar))?;
            }
            Hunt::Mutants => {
                let corpus = Corpus::read(&self.chain.root)?;
                crashes::build_host(&self.worker(0))?;
                self.share(crashes::ROUND, |worker, seeds| crashes::check(worker, seeds, &corpus))?;
            }
        }
        let findings = self.findings.lock().unwrap();
        let describe = |(cause, seeds): (&String, &Vec<u64>)| {
            format!("{cause}\n  {} seeds, first {:?}", seeds.len(), &seeds[..seeds.len().min(8)])
        };
        let lines: Vec<_> = findings.iter().map(describe).collect();
        ensure!(lines.is_empty(), "{}\nexamples are in build/fuzz", lines.join("\n"));
        Ok(())
    }

    fn worker(&self, number: u16) -> Worker<'_> {
        Worker { campaign: self, folder: self.scratch.join(number.to_string()) }
    }

    /// Hands the seeds out to the workers, `size` at a time.
    fn share(
        &self,
        size: u64,
        check: impl Fn(&Worker, Range<u64>) -> Result<()> + Sync,
    ) -> Result<()> {
        let Options { seed, count, jobs, keep_going, .. } = self.options;
        let starts = Mutex::new((seed..seed + count).step_by(size as usize));
        let next = || {
            let goes_on = keep_going || self.findings.lock().unwrap().is_empty();
            starts.lock().unwrap().next().filter(|_| goes_on)
        };
        let work = |number| {
            let worker = self.worker(number);
            std::iter::from_fn(next)
                .try_for_each(|start| check(&worker, start..(start + size).min(seed + count)))
        };
        thread::scope(|scope| {
            let threads: Vec<_> = (0..jobs)
                .map(|number| {
                    thread::Builder::new()
                        .stack_size(STACK_SIZE)
                        .spawn_scoped(scope, move || work(number))
                })
                .collect::<Result<_, _>>()?;
            threads.into_iter().try_for_each(|thread| thread.join().expect("a worker panicked"))
        })
    }

    fn count(&self, input: &'static str, outcome: &str) {
        *self.tally.lock().unwrap().entry(input).or_default().entry(outcome.into()).or_default() +=
            1;
    }

    /// Records a finding. `example` gives the name and contents of each file that shows it.
    fn report(
        &self,
        seed: u64,
        cause: String,
        example: impl FnOnce() -> Vec<(String, Vec<u8>)>,
    ) -> Result<()> {
        let mut findings = self.findings.lock().unwrap();
        let seeds = findings.entry(cause.clone()).or_default();
        seeds.push(seed);
        if seeds.len() <= EXAMPLES_SAVED {
            drop(findings);
            for (position, (name, contents)) in example().into_iter().enumerate() {
                let path = format!("build/fuzz/{seed}_{name}");
                files::write(&self.chain.root.join(&path), contents)?;
                if position == 0 {
                    println!("{path}: {cause}");
                }
            }
        }
        Ok(())
    }
}
