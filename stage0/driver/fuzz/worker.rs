//! One thread of a campaign: builds and runs programs in its own folder, under limits.

use std::{
    path::PathBuf,
    process::{Command, Stdio},
    time::Duration,
};

use anyhow::Result;

use super::Campaign;
use crate::{
    files,
    process::{self, Outcome},
    target::Target,
};

/// Ends a process that waits for ever. It is long, since a busy machine must not cause a finding.
const WALL_LIMIT: Duration = Duration::from_secs(900);

#[derive(Clone, Copy)]
pub struct Limits {
    /// Of processor time.
    pub seconds: u32,
    /// Of address space, most of which is the stacks of threads.
    pub mebibytes: u32,
}

pub const COMPILER_LIMITS: Limits = Limits { seconds: 20, mebibytes: 6 << 10 };

/// One way to compile a program.
#[derive(Clone, Copy)]
pub struct Build<'a> {
    pub stage: u8,
    pub flags: &'a [&'a str],
}

pub struct Worker<'a> {
    pub campaign: &'a Campaign<'a>,
    pub folder: PathBuf,
}

impl Worker<'_> {
    pub fn stage(&self) -> u8 {
        self.campaign.options.stage
    }

    pub fn reduces(&self) -> bool {
        !self.campaign.options.no_reduce
    }

    /// The compiler under test.
    pub fn compiler(&self) -> PathBuf {
        let Campaign { chain, options, .. } = self.campaign;
        options.compiler.clone().unwrap_or_else(|| chain.compiler(options.stage))
    }

    fn executable(&self) -> PathBuf {
        self.folder.join(self.campaign.chain.target.executable("fuzz"))
    }

    pub fn compile(&self, build: Build, source: &[u8]) -> Result<Outcome> {
        let (chain, path) = (self.campaign.chain, self.folder.join("fuzz.xi"));
        files::write(&path, source)?;
        let mut compiler =
            if build.stage == 0 { chain.command(0) } else { chain.program(&self.compiler()) };
        compiler.arg(path).args(build.flags).arg("-o").arg(self.executable());
        self.run(compiler, COMPILER_LIMITS)
    }

    /// Runs what `compile` last built.
    pub fn run_program(&self, arguments: &[&str], limits: Limits) -> Result<Outcome> {
        let mut program = self.campaign.chain.program(&self.executable());
        program.args(arguments);
        self.run(program, limits)
    }

    /// Past its time, the command is ended by a signal. Wine needs more room than the limits give.
    pub fn run(&self, mut command: Command, limits: Limits) -> Result<Outcome> {
        if cfg!(unix) {
            let mut script = format!("ulimit -t {}; ulimit -c 0; ", limits.seconds);
            if self.campaign.chain.target == Target::Linux {
                script += &format!("ulimit -v {}; ulimit -f 200000; ", limits.mebibytes << 10);
            }
            let mut shell = Command::new("sh");
            shell.args(["-c", &(script + "exec \"$@\""), "sh"]);
            shell.arg(command.get_program()).args(command.get_args());
            shell.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
            command = shell;
        }
        command.current_dir(&self.folder).env("XIOM_VERIFY", "1");
        process::run_with(&mut command, Stdio::null(), WALL_LIMIT)
    }
}

/// How a process ended, in words that stay the same as its input shrinks.
pub fn ending(outcome: &Outcome) -> String {
    let is_failure = |line: &&str| {
        ["error", "panic", "fatal", "contract"].iter().any(|word| line.starts_with(word))
            || line.contains("internal")
    };
    let line = outcome.stderr.lines().find(is_failure).unwrap_or_default();
    // What is quoted or counted comes from the input, but a place in our own source does not.
    let (message, place) = line.rsplit_once(" at ").unwrap_or((line, ""));
    let message: String = message.split('`').step_by(2).collect();
    let message = message.replace(|character: char| character.is_ascii_digit(), "");
    let place = if place.contains("fuzz.xi") { "" } else { place };
    format!("{}: {message} {place}", outcome.status).trim_end().into()
}

/// What is wrong with a compiler's ending, unless it gave a program or diagnostics.
pub fn crash(built: &Outcome) -> Option<String> {
    let is_refusal = built.status.code() == Some(1) && !built.stderr.is_empty();
    (!built.status.success() && !is_refusal).then(|| ending(built))
}
