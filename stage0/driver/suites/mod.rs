//! The test harness. A suite is a file here with a function `add`, and a row in `SUITES`.

mod blocks;
mod c_signatures;
mod cases;
mod documents;
mod encodings;
mod formats;
mod fuzzing;
mod library;
mod rewrites;
mod scale;
mod scenarios;
mod sources;

use std::{
    collections::BTreeMap,
    env,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Result, bail};
use libtest_mimic::{Arguments, FormatSetting, Trial};

use crate::{chain::Chain, process, target::Target};

const SUITES: &[fn(&mut Suite) -> Result<()>] = &[
    // One to a line.
    scenarios::add,
    cases::add,
    blocks::add,
    c_signatures::add,
    documents::add,
    encodings::add,
    formats::add,
    fuzzing::add,
    library::add,
    rewrites::add,
    scale::add,
    sources::add,
];

#[derive(clap::Args)]
pub struct Selection {
    /// Runs only the tests whose names contain this
    filter: Option<String>,
    /// Leaves out the tests whose names contain this
    #[arg(long, value_name = "TEXT")]
    skip: Vec<String>,
    /// Builds and tests this stage in place of stage 2, and leaves out what needs a later one
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(0..=2))]
    stage: u8,
    /// Rewrites the snapshots of diagnostics
    #[arg(long)]
    bless: bool,
}

/// What a running test may use.
pub struct Context {
    pub chain: Chain,
    /// The stage under test.
    pub stage: u8,
    pub bless: bool,
}

impl Context {
    /// A command that runs the compiler under test, in the root folder, with its verifiers on.
    pub fn xiom(&self) -> std::process::Command {
        let mut command = self.chain.host_command(self.stage);
        command.env("XIOM_VERIFY", "1");
        command
    }
}

/// Collects the selected tests.
pub struct Suite {
    pub context: Arc<Context>,
    selection: Selection,
    trials: Vec<Trial>,
    /// The names of the tests that each missing tool keeps from running.
    skipped: BTreeMap<String, Vec<String>>,
}

impl Suite {
    pub fn path(&self, relative: &str) -> PathBuf {
        self.context.chain.root.join(relative)
    }

    /// A file's path from the root, which names its tests.
    pub fn name_of(&self, path: &Path) -> String {
        let relative = path.strip_prefix(&self.context.chain.root).unwrap_or(path);
        relative.to_string_lossy().replace('\\', "/")
    }

    /// Adds a test that needs the chain up to `stage`, and the programs or libraries in `needs`.
    /// Its `body` is given an empty folder.
    pub fn test(
        &mut self,
        name: String,
        stage: u8,
        needs: &[&str],
        body: impl FnOnce(&Context, &Path) -> Result<()> + Send + 'static,
    ) {
        let Selection { filter, skip, .. } = &self.selection;
        let is_wanted = filter.iter().all(|text| name.contains(text));
        if !is_wanted || skip.iter().any(|text| name.contains(text)) || stage > self.context.stage {
            return;
        }
        let missing =
            needs.iter().find(|tool| !process::is_installed(tool)).map(|tool| tool.to_string());
        if let Some(tool) = missing.clone().filter(|_| env::var_os("CI").is_none()) {
            self.skipped.entry(tool).or_default().push(name);
            return;
        }
        let context = self.context.clone();
        let run = move || {
            if let Some(tool) = missing {
                bail!("{tool} is missing, and CI skips nothing");
            }
            body(&context, tempfile::Builder::new().prefix("xiom test ").tempdir()?.path())
        };
        self.trials.push(Trial::test(name, || run().map_err(|error| format!("{error:#}").into())));
    }
}

/// Says whether every test passed.
pub fn run(chain: Chain, selection: Selection) -> Result<bool> {
    if selection.stage == 2 {
        chain.bootstrap()?;
    } else {
        chain.build_up_to(selection.stage)?;
    }
    if chain.target != Target::HOST {
        chain.for_target(Target::HOST).build_up_to(selection.stage)?;
    }
    let context = Arc::new(Context { chain, stage: selection.stage, bless: selection.bless });
    let mut suite = Suite { context, selection, trials: Vec::new(), skipped: BTreeMap::new() };
    SUITES.iter().try_for_each(|add| add(&mut suite))?;
    let skipped: usize = suite.skipped.values().map(Vec::len).sum();
    if suite.trials.len() + skipped == 0 {
        bail!("no test is selected");
    }
    let arguments = Arguments { format: Some(FormatSetting::Terse), ..Arguments::default() };
    let conclusion = libtest_mimic::run(&arguments, suite.trials);
    for (tool, names) in &suite.skipped {
        println!("skipped, since {tool} is missing: {}", names.join(", "));
    }
    println!(
        "{} passed, {} failed, {skipped} skipped",
        conclusion.num_passed, conclusion.num_failed
    );
    Ok(!conclusion.has_failed())
}

/// Fails with the first line at which two texts differ.
pub fn expect_same(what: &str, expected: &[u8], actual: &[u8]) -> Result<()> {
    if expected == actual {
        return Ok(());
    }
    let [expected, actual] = [expected, actual]
        .map(|text| text.split_inclusive(|byte| *byte == b'\n').collect::<Vec<_>>());
    let line = expected.iter().zip(&actual).take_while(|(a, b)| a == b).count();
    let show = |lines: &[&[u8]]| match lines.get(line) {
        Some(text) => format!("{:?}", String::from_utf8_lossy(&text[..text.len().min(300)])),
        None => "the end".into(),
    };
    bail!(
        "{what} differs at line {}\nexpected {}\n   found {}",
        line + 1,
        show(&expected),
        show(&actual)
    )
}
