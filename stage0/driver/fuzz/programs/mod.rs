//! Generated programs, beside an interpreter that knows what they must do.

mod copies;
mod declarations;
mod drops;
mod expressions;
mod functions;
mod generate;
mod handovers;
mod idioms;
mod iterators;
mod kernels;
mod loops;
mod methods;
mod oracle;
mod overflows;
mod pairs;
mod patterns;
mod print;
mod program;
mod reduce;
mod statements;
mod tallies;
mod turns;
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
            .find_map(|program| oracle::behaviours(&program).map(|expected| (program, expected)))
            .expect("the sequence is endless");
    let source = declarations::print(&program);
    for build in builds(worker.stage(), &program, seed) {
        let input = if build.stage == 0 { "builds by stage 0" } else { "builds" };
        match judge(worker, build, &source, &expected, dialect)? {
            Ok(outcome) => worker.campaign.count(input, outcome),
            Err(fault) => {
                let cause = format!("stage {} {}: {fault}", build.stage, build.flags.join(" "));
                let still_fails = |smaller: &Program| {
                    oracle::behaviours(smaller).is_some_and(|expected| {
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

/// The output of the run with two arguments, for instance, is `program.2.out`.
fn example(program: Program) -> Vec<(String, Vec<u8>)> {
    let name = |run| if run == 0 { "program.out".into() } else { format!("program.{run}.out") };
    let runs = oracle::behaviours(&program).into_iter().flatten().enumerate();
    let outputs = runs.map(|(run, expected)| (name(run), expected.output.into()));
    [("program.xi".into(), declarations::print(&program).into())]
        .into_iter()
        .chain(outputs)
        .collect()
}

fn builds(stage: u8, program: &Program, seed: u64) -> Vec<Build<'static>> {
    let levels: [&[&str]; 2] = match seed % 2 {
        _ if program.checks_overflow => {
            [&["-O0", "--overflow-checks"], &["-O2", "--overflow-checks"]]
        }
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
    expected: &[Behaviour],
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
    for (run, expected) in expected.iter().enumerate() {
        let ran = worker.run_program(&vec!["x"; run], LIMITS)?;
        // The oracle does not model a careless program, but that can only end or fail a check.
        let checks = ["out of bounds", "by zero", "contract"];
        if is_careless && (ran.status.success() || checks.iter().any(|it| ran.stderr.contains(it)))
        {
            return Ok(Ok("ran cleanly"));
        }
        if is_careless || ran.status.code() != Some(expected.status) {
            return Ok(Err(format!("run {run} ended with {}", ending(&ran))));
        }
        if ran.stdout != expected.output.as_bytes() {
            return Ok(Err(format!("the output of run {run} is wrong")));
        }
    }
    Ok(Ok("agreed"))
}
