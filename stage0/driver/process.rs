//! Runs other programs.

use std::{
    env,
    io::{Read, Seek},
    path::Path,
    process::{Command, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};

/// A program that takes longer has hung.
const TIME_LIMIT: Duration = Duration::from_secs(180);

pub struct Outcome {
    pub status: ExitStatus,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Outcome {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into_owned()
    }
}

/// Runs a command with no input, under a time limit.
pub fn run(command: &mut Command) -> Result<Outcome> {
    run_with(command, Stdio::null(), TIME_LIMIT)
}

/// Output goes to files, so that nothing waits on a process that the command leaves behind.
pub fn run_with(command: &mut Command, input: Stdio, limit: Duration) -> Result<Outcome> {
    let streams = [tempfile::tempfile()?, tempfile::tempfile()?];
    command.stdin(input).stdout(streams[0].try_clone()?).stderr(streams[1].try_clone()?);
    let mut child = command.spawn().with_context(|| cannot_run(command))?;
    let start = Instant::now();
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        }
        if start.elapsed() > limit {
            child.kill()?;
            child.wait()?;
            bail!("{} took more than {} s", describe(command), limit.as_secs());
        }
        thread::sleep(
            (start.elapsed() / 8).clamp(Duration::from_micros(200), Duration::from_millis(20)),
        );
    };
    let [stdout, stderr] = streams.map(|mut file| {
        let mut bytes = Vec::new();
        file.rewind().and_then(|()| file.read_to_end(&mut bytes)).map(|_| bytes)
    });
    Ok(Outcome { status, stdout: stdout?, stderr: String::from_utf8_lossy(&stderr?).into_owned() })
}

/// Gives the standard output of a command that must succeed.
pub fn output(command: &mut Command) -> Result<String> {
    let outcome = run(command)?;
    let (status, text) = (outcome.status, outcome.text());
    ensure!(
        status.success(),
        "{} ended with {status}\n{text}{}",
        describe(command),
        outcome.stderr
    );
    Ok(text)
}

/// Runs a command that must succeed, and lets the user see what it prints.
pub fn show(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| cannot_run(command))?;
    ensure!(status.success(), "{} ended with {status}", describe(command));
    Ok(())
}

/// Wraps a command in GNU `time`, which writes its peak memory to `record`.
pub fn weighed(command: &Command, record: &Path) -> Command {
    let mut wrapper = Command::new("time");
    wrapper.args(["--quiet", "--format=%M", "--output"]).arg(record);
    wrapper.arg(command.get_program()).args(command.get_args());
    wrapper
}

pub fn peak_mebibytes(record: &Path) -> Result<f64> {
    Ok(crate::files::read_text(record)?.trim().parse::<f64>()? / 1024.0)
}

/// Whether a program is on the PATH, or a library such as `libz.so` is known to `cc`.
pub fn is_installed(name: &str) -> bool {
    if name.starts_with("lib") && name.ends_with(".so") {
        let path = output(Command::new("cc").arg(format!("-print-file-name={name}")));
        return path.is_ok_and(|path| path.starts_with('/'));
    }
    let file = format!("{name}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .any(|folder| folder.join(&file).is_file())
}

fn cannot_run(command: &Command) -> String {
    format!("cannot run {}", command.get_program().display())
}

fn describe(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    format!("`{}`", words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" "))
}
