//! Times each module of the library beside its twin in `bench/library/twin`.

use std::{path::Path, process::Command};

use anyhow::{Context, Result, ensure};

use super::{ROUNDS, Trial, medians, on_one_processor};
use crate::{files, process};

const FOLDER: &str = "bench/library";

/// The workloads that run more than one thread or process.
const PARALLEL: [&str; 4] = ["sync/channel", "thread/", "net/", "process/"];

/// A row of `bench/library/workloads`.
pub struct Workload {
    name: String,
    peer: String,
    sizes: Vec<String>,
}

/// The workloads whose names, after `library/`, contain `filter`.
pub fn chosen(root: &Path, filter: &str) -> Result<Vec<Workload>> {
    let table = files::read_text(&root.join(FOLDER).join("workloads"))?;
    let rows = table.lines().filter(|row| !row.starts_with('#')).filter_map(|row| {
        let mut words = row.split_whitespace().map(String::from);
        Some(Workload { name: words.next()?, peer: words.next()?, sizes: words.collect() })
    });
    Ok(rows.filter(|row| format!("library/{}", row.name).contains(filter)).collect())
}

pub fn run(root: &Path, xiom: &Path, scratch: &Path, workloads: &[Workload]) -> Result<()> {
    let (own, built) = (scratch.join("library"), root.join("target/twin"));
    process::output(Command::new(xiom).arg(root.join(FOLDER).join("main.xi")).arg("-o").arg(&own))?;
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--quiet", "--locked", "--release", "--target-dir"]).arg(&built);
    let status = cargo.current_dir(root.join(FOLDER).join("twin")).status()?;
    ensure!(status.success(), "cannot build the twin, which needs OpenSSL's headers");
    let twin = built.join("release/twin");

    println!(
        "\n{:28}{:>9}{:>14}{:>14}{:>7}  peer",
        "library", "size", "xiom ns", "peer ns", "ratio"
    );
    for Workload { name, peer, sizes } in workloads {
        for size in sizes {
            let measure = |program: &Path| {
                let is_parallel = PARALLEL.iter().any(|group| name.starts_with(group));
                let mut command =
                    if is_parallel { Command::new(program) } else { on_one_processor(program) };
                measure(command.args([name, size]), scratch)
            };
            let expected = &measure(&twin)?.0;
            let trial = |program| -> Trial {
                Box::new(move || {
                    let (checksum, nanoseconds) = measure(program)?;
                    ensure!(checksum == *expected, "{name} {size} gave {checksum}, not {expected}");
                    Ok(nanoseconds)
                })
            };
            let times = medians(vec![trial(&own), trial(&twin)], ROUNDS)?;
            let (ours, theirs) = (times[0], times[1]);
            println!("{name:28}{size:>9}{ours:14.1}{theirs:14.1}{:7.2}  {peer}", ours / theirs);
        }
    }
    Ok(())
}

/// A program's checksum, and its own timing of one round.
fn measure(command: &mut Command, scratch: &Path) -> Result<(String, f64)> {
    let output = process::output(command.current_dir(scratch))?;
    let (checksum, nanoseconds) = output.trim().split_once(' ').context("there is no timing")?;
    Ok((checksum.into(), nanoseconds.parse()?))
}
