//! Looks for a safe program that the compiler accepts, and that then misuses memory.
//!
//! Nothing knows what a mutant should print, but both levels must agree on it.

use anyhow::Result;
use fastrand::Rng;

use super::{
    corpus::{choose, is_harmless},
    edits::{self, ANY, OWNERSHIP},
    fragments::Original,
    text,
};
use crate::fuzz::worker::{Build, Limits, Worker, crash, ending};

const LIMITS: Limits = Limits { seconds: 1, mebibytes: 1 << 10 };

pub fn check(worker: &Worker, seed: u64, originals: &[Original]) -> Result<()> {
    let random = &mut Rng::with_seed(seed);
    let (original, donor) = (choose(random, originals), choose(random, originals));
    let edits = if seed.is_multiple_of(3) { ANY } else { OWNERSHIP };
    let mut mutants = std::iter::repeat_with(|| edits::mutate(random, original, donor, edits));
    let mutant =
        mutants.find(|text| is_harmless(text)).expect("the sequence is endless").into_bytes();
    match judge(worker, &mutant)? {
        Ok(outcome) => worker.campaign.count("mutants", outcome),
        Err(fault) => worker.campaign.report(seed, fault.clone(), || {
            let still_fails = |smaller: &[u8]| {
                worker.reduces() && judge(worker, smaller).is_ok_and(|it| it == Err(fault.clone()))
            };
            vec![("mutant.xi".into(), text::reduce(mutant, still_fails))]
        })?,
    }
    Ok(())
}

/// How the program fared, or else what is wrong.
fn judge(worker: &Worker, source: &[u8]) -> Result<Result<&'static str, String>> {
    let mut results = Vec::new();
    for level in ["-O0", "-O2"] {
        let build = Build { stage: worker.stage(), flags: &[level, "--check-heap"] };
        let built = worker.compile(build, source)?;
        if let Some(fault) = crash(&built) {
            return Ok(Err(format!("{level}: the compiler ended with {fault}")));
        } else if !built.status.success() {
            return Ok(Ok("refused"));
        }
        let ran = worker.run_program(&[], LIMITS)?;
        let end = ending(&ran);
        let says = |words: &[&str]| words.iter().any(|word| end.contains(word));
        if says(&["SIGKILL", "SIGXFSZ", "out of memory", "stack overflow"]) {
            return Ok(Ok("passed a limit"));
        }
        // A cycle of counted references may leak.
        let may_leak = String::from_utf8_lossy(source).contains("RefCell") && says(&["leaked"]);
        if says(&["signal", "fatal", "heap check"]) && !may_leak {
            return Ok(Err(format!("{level}: the program ended with {end}")));
        }
        results.push((ran.status, ran.stdout));
    }
    Ok(if results[0] == results[1] { Ok("ran cleanly") } else { Err("the levels differ".into()) })
}
