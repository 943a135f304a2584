//! Times the toolchain beside its peers.
//!
//! Contenders take turns, and each figure is a median. Every program's output is checked, so a
//! wrong answer is an error and never a time. A ratio has XIOM on top: lower is better.

mod blocks;
mod builds;
mod generate;
mod kernels;
mod library;

use std::{
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Context, Result, ensure};

use crate::{chain::Chain, files, target::Target};

const ROUNDS: usize = 5;

/// One run, which gives its time in seconds.
type Trial<'a> = Box<dyn FnMut() -> Result<f64> + 'a>;

struct Bench<'a> {
    chain: &'a Chain,
    xiom: PathBuf,
    scratch: &'a Path,
}

pub fn run(chain: &Chain, filter: &str) -> Result<()> {
    ensure!(chain.target == Target::Linux, "the benchmarks run on Linux only");
    chain.bootstrap()?;
    let scratch = tempfile::tempdir()?;
    let bench = Bench { chain, xiom: chain.compiler(2), scratch: scratch.path() };
    let mut kernels = files::with_extension(&chain.root.join("bench/kernels"), "xi")?;
    kernels.retain(|kernel| format!("run/{}", stem(kernel)).contains(filter));
    let workloads = library::chosen(&chain.root, filter)?;
    let groups: [(bool, &dyn Fn() -> Result<()>); 8] = [
        ("hello".contains(filter), &|| bench.hello()),
        ("compile".contains(filter), &|| bench.compile()),
        ("commands".contains(filter), &|| bench.commands()),
        ("scale".contains(filter), &|| bench.scale()),
        ("self".contains(filter), &|| bench.compile_self()),
        (!kernels.is_empty(), &|| bench.kernels(&kernels)),
        (!workloads.is_empty(), &|| {
            library::run(&chain.root, &bench.xiom, bench.scratch, &workloads)
        }),
        ("blocks".contains(filter), &|| bench.blocks()),
    ];
    ensure!(
        groups.iter().any(|(is_chosen, _)| *is_chosen),
        "no benchmark's name contains `{filter}`"
    );
    groups.iter().filter(|(is_chosen, _)| *is_chosen).try_for_each(|(_, measure)| measure())
}

impl Bench<'_> {
    fn build_command(&self, source: &Path, output: &str) -> Command {
        let mut command = Command::new(&self.xiom);
        command.arg(source).arg("-o").arg(self.scratch.join(output));
        command
    }
}

/// Waits directly, since the polling of a time limit would blur short times.
fn time(command: &mut Command, expected: Option<&str>) -> Result<f64> {
    let start = Instant::now();
    let output = command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .output()
        .with_context(|| format!("cannot run {command:?}"))?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(
        output.status.success(),
        "{command:?} failed\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    ensure!(
        expected.is_none_or(|text| text.as_bytes() == output.stdout),
        "{command:?} gave the wrong output"
    );
    Ok(seconds)
}

/// A virtual machine's processors may differ in speed, and contenders that take turns would each
/// keep to one of them.
fn on_one_processor(program: &Path) -> Command {
    let mut command = Command::new("taskset");
    command.args(["--cpu-list", "0"]).arg(program);
    command
}

fn medians(mut trials: Vec<Trial>, rounds: usize) -> Result<Vec<f64>> {
    let mut samples = vec![Vec::new(); trials.len()];
    for _ in 0..rounds {
        for (trial, times) in trials.iter_mut().zip(&mut samples) {
            times.push(trial()?);
        }
    }
    samples.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
    Ok(samples.iter().map(|times| times[rounds / 2]).collect())
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
