//! Generated programs, beside an interpreter that knows what they must do.

mod declarations;
mod drops;
mod expressions;
mod functions;
mod generate;
mod idioms;
mod iterators;
mod kernels;
mod loops;
mod methods;
mod oracle;
mod patterns;
mod print;
mod program;
mod reduce;
mod statements;
mod values;

use anyhow::Result;

use super::worker::{Build, Limits, Worker, ending};
pub use generate::Dialect;
use oracle::Behaviour;
use program::Program;

const LIMITS: Limits = Limits { seconds: 2, mebibytes: 2 << 10 };

/// A seed whose program runs for too long stands for the next one in its own sequence.
pub fn check(worker: &Worker, seed: u64, dialect: Dialect) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(seed);
    let (program, expected) =
        std::iter::repeat_with(|| generate::generate(random.u64(..), dialect))
            .find_map(|program| oracle::behaviour(&program).map(|expected| (program, expected)))
            .expect("the sequence is endless");
    let source = declarations::print(&program);
    for build in builds(worker.stage(), &program, seed) {
        let input = if build.stage == 0 { "builds by stage 0" } else { "builds" };
        match judge(worker, build, &source, &expected, dialect)? {
            Ok(outcome) => worker.campaign.count(input, outcome),
            Err(fault) => {
                let cause = format!("stage {} {}: {fault}", build.stage, build.flags.join(" "));
                let still_fails = |smaller: &Program| {
                    oracle::behaviour(smaller).is_some_and(|expected| {
                        judge(worker, build, &declarations::print(smaller), &expected, dialect)
                            .is_ok_and(|verdict| verdict.err().as_ref() == Some(&fault))
                    })
                };
                return worker.campaign.report(seed, cause, || {
                    example(if worker.reduces() {
                        reduce::reduce(program, &still_fails)
                    } else {
                        program
                    })
                });
            }
        }
    }
    Ok(())
}

fn example(program: Program) -> Vec<(String, Vec<u8>)> {
    let output = oracle::behaviour(&program).map(|expected| expected.output).unwrap_or_default();
    vec![
        ("program.xi".into(), declarations::print(&program).into()),
        ("program.out".into(), output.into()),
    ]
}

fn builds(stage: u8, program: &Program, seed: u64) -> Vec<Build<'static>> {
    let levels: [&[&str]; 2] = match seed % 2 {
        0 => [&["-O0", "--check-heap"], &["-O2"]],
        _ => [&["-O0"], &["-O2", "--check-heap"]],
    };
    let builds = levels.map(|flags| Build { stage, flags }).into_iter();
    let stage0 = program.is_in_subset.then_some(Build { stage: 0, flags: &[] });
    builds.filter(|_| stage > 0).chain(stage0).collect()
}

/// How the build went, or else what is wrong.
fn judge(
    worker: &Worker,
    build: Build,
    source: &str,
    expected: &Behaviour,
    dialect: Dialect,
) -> Result<Result<&'static str, String>> {
    let built = worker.compile(build, source.as_bytes())?;
    let is_careless = dialect == Dialect::Careless;
    if is_careless && built.status.code() == Some(1) && built.stderr.contains("error[E00") {
        return Ok(Ok("refused"));
    }
    if !built.status.success() {
        return Ok(Err(format!("the compiler ended with {}", ending(&built))));
    }
    let ran = worker.run_program(LIMITS)?;
    // The oracle does not model what a careless program does, but that can only end or fail a check.
    let failed_check =
        ["out of bounds", "by zero", "contract"].iter().any(|it| ran.stderr.contains(it));
    Ok(if is_careless && (ran.status.success() || failed_check) {
        Ok("ran cleanly")
    } else if is_careless || ran.status.code() != Some(expected.status) {
        Err(format!("the program ended with {}", ending(&ran)))
    } else if ran.stdout != expected.output.as_bytes() {
        Err("the output is wrong".into())
    } else if expected.status == 0 {
        Ok("agreed")
    } else {
        Ok("agreed on a panic")
    })
}
