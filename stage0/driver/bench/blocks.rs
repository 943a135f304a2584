//! Times confined blocks beside C's ways to guard a call.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

use super::{Bench, ROUNDS, Trial, medians, time};
use crate::process;

/// How long one run of a loop of blocks should last.
const LOOP_SECONDS: f64 = 0.25;

/// Each mode of `blocks.xi`, and the mode of `peer.c` that it is set against.
const BLOCK_MODES: [(&str, &str); 4] = [
    ("plain", "plain"),
    ("confined", "sigsetjmp"),
    ("allocating", "sigsetjmp"),
    ("fault", "fault"),
];

impl Bench<'_> {
    /// Both programs call the very same machine code.
    pub fn blocks(&self) -> Result<()> {
        let folder = self.chain.root.join("bench/blocks");
        let callee =
            self.build_c(&folder.join("blocks.c"), "blocks.o", &["-c".as_ref(), "-fPIC".as_ref()])?;
        let peer = self.build_c(&folder.join("peer.c"), "peer", &[callee.as_os_str()])?;
        let mut build = self.build_command(&folder.join("blocks.xi"), "blocks");
        process::output(build.arg(&callee).arg("--enable-unsafe-direct"))?;
        let own = self.scratch.join("blocks");
        println!("\n{:16}{:>12}{:>12}{:>12}{:>12}", "block", "xiom ns", "C mode", "C ns", "ratio");
        for (mode, peer_mode) in BLOCK_MODES {
            let times =
                medians(vec![loop_trial(&own, mode)?, loop_trial(&peer, peer_mode)?], ROUNDS)?;
            let (ours, theirs) = (times[0] * 1e9, times[1] * 1e9);
            println!("{mode:16}{ours:12.2}{peer_mode:>12}{theirs:12.2}{:12.3}", ours / theirs);
        }
        Ok(())
    }

    fn build_c(&self, source: &Path, output: &str, flags: &[&OsStr]) -> Result<PathBuf> {
        let output = self.scratch.join(output);
        process::output(
            Command::new("cc").arg("-O2").arg(source).args(flags).arg("-o").arg(&output),
        )?;
        Ok(output)
    }
}

/// Gives the time of one iteration, from a run that lasts about `LOOP_SECONDS`.
fn loop_trial<'a>(program: &'a Path, mode: &'a str) -> Result<Trial<'a>> {
    let time_each = move |count: u64| -> Result<f64> {
        let sum = match mode {
            "fault" => count,
            // Each iteration also adds its index modulo 4.
            "allocating" => count * (count + 1) / 2 + 6 * (count / 4) + (0..count % 4).sum::<u64>(),
            _ => count * (count + 1) / 2,
        };
        let seconds = time(
            Command::new(program).args([mode, &count.to_string()]),
            Some(&format!("{sum}\n")),
        )?;
        Ok(seconds / count as f64)
    };
    let mut count = 1000;
    while time_each(count)? * (count as f64) < LOOP_SECONDS / 10.0 {
        count *= 10;
    }
    let count = ((LOOP_SECONDS / time_each(count)?) as u64).clamp(1000, 1_000_000_000);
    Ok(Box::new(move || time_each(count)))
}
