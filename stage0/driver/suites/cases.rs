//! Programs as data: each says, in its leading comments, how it must build and run.
//! `docs/testing.md` gives the format.

use std::{
    collections::BTreeSet,
    fs::File,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Duration,
};

use anyhow::{Context as _, Result, ensure};
use serde_json::Value;

use super::{Context, Suite, expect_same};
use crate::{files, process, target::Target};

const FOLDERS: [&str; 2] = ["tests", "examples"];

/// Programs that other suites build in their own ways.
const SUPPORT_FOLDER: &str = "support";

const CHECK_HEAP: &str = "--check-heap";

const TIME_LIMIT: Duration = Duration::from_secs(60);

pub fn add(suite: &mut Suite) -> Result<()> {
    let mut paths = Vec::new();
    for folder in FOLDERS {
        find_cases(&suite.path(folder), &mut paths)?;
    }
    for path in paths {
        let case = Case::read(&path)?;
        if case.is_for(suite.context.chain.target) {
            add_case(suite, &suite.name_of(&path), &case);
        }
    }
    Ok(())
}

fn find_cases(folder: &Path, found: &mut Vec<PathBuf>) -> Result<()> {
    if folder.join("main.xi").exists() {
        found.push(folder.join("main.xi"));
    } else if folder.is_dir() && !folder.ends_with(SUPPORT_FOLDER) {
        let entries = folder.read_dir()?.map(|entry| Ok(entry?.path()));
        for path in entries.collect::<Result<BTreeSet<_>>>()? {
            if path.extension().is_some_and(|extension| extension == "xi") {
                found.push(path);
            } else {
                find_cases(&path, found)?;
            }
        }
    }
    Ok(())
}

fn add_case(suite: &mut Suite, name: &str, case: &Case) {
    let needs = case.needs();
    if case.has("stage0") || case.has("stage0-error") {
        let case = case.clone();
        suite.test(format!("{name} stage0"), 0, &needs, move |context, scratch| {
            case.check_with_stage0(context, scratch)
        });
    }
    if case.has("stage0-error") {
        return;
    }
    if case.sibling("stderr").is_some() && suite.context.chain.target == Target::HOST {
        let case = case.clone();
        suite.test(format!("{name} snapshot"), 1, &[], move |context, _| {
            case.check_snapshot(context)
        });
    }
    for level in ["-O0", "-O2"] {
        let case = case.clone();
        suite.test(format!("{name} {level}"), 1, &needs, move |context, scratch| {
            case.check(context, scratch, level)
        });
    }
    if !case.has("error")
        && !case.has("leaks")
        && !case.values("flags").concat().contains(CHECK_HEAP)
    {
        let case = case.clone();
        suite.test(format!("{name} heap"), 1, &needs, move |context, scratch| {
            case.check_heap(context, scratch)
        });
    }
}

#[derive(Clone)]
pub struct Case {
    path: PathBuf,
    /// The leading comments, without their slashes.
    header: Vec<String>,
}

impl Case {
    pub fn read(path: &Path) -> Result<Self> {
        let text = files::read_text(path)?;
        let lines =
            text.trim_start_matches('\u{feff}').lines().map_while(|line| line.strip_prefix("//"));
        Ok(Self { path: path.into(), header: lines.map(|line| line.trim().to_owned()).collect() })
    }

    pub fn is_for(&self, target: Target) -> bool {
        !self.has(match target {
            Target::Linux => "windows-only",
            Target::Windows => "linux-only",
        })
    }

    fn values(&self, key: &str) -> Vec<&str> {
        self.header
            .iter()
            .filter_map(|line| line.strip_prefix(key)?.strip_prefix(": "))
            .map(str::trim)
            .collect()
    }

    fn words(&self, key: &str) -> Result<Vec<String>> {
        shlex::split(&self.values(key).join(" "))
            .with_context(|| format!("`{key}` has an open quote"))
    }

    fn has(&self, key: &str) -> bool {
        self.header.iter().any(|line| line == key) || !self.values(key).is_empty()
    }

    fn needs(&self) -> Vec<&str> {
        let mut needs: Vec<_> =
            self.values("needs").into_iter().flat_map(str::split_whitespace).collect();
        needs.extend(self.has("max-memory-mb").then_some("time"));
        needs
    }

    fn sibling(&self, extension: &str) -> Option<PathBuf> {
        Some(self.path.with_extension(extension)).filter(|path| path.exists())
    }

    /// Makes `compiler` work on the case from the case's own folder, so that messages name no other.
    fn give_to(&self, mut compiler: Command) -> Result<Command> {
        compiler.current_dir(self.path.with_file_name(""));
        compiler.args(self.path.file_name()).args(self.words("flags")?);
        Ok(compiler)
    }

    fn build(&self, compiler: Command, flag: &str, program: &Path) -> Result<process::Outcome> {
        let mut command = self.give_to(compiler)?;
        command.args([flag, "--diagnostics=json", "-o"]).arg(program);
        if let Some(c_source) = self.sibling("c") {
            command.arg("--c-source").args(c_source.file_name());
        }
        process::run(&mut command)
    }

    pub fn check(&self, context: &Context, scratch: &Path, level: &str) -> Result<()> {
        let program = scratch.join(context.chain.target.executable("program"));
        self.check_build(context, &program, level)?;
        if self.has("error") {
            ensure!(!program.exists(), "a failed build left its output behind");
            return Ok(());
        }
        self.run(context, &program, true)?;
        if context.stage > 1 {
            let bytes = files::read(&program)?;
            files::remove(&program)?;
            let outcome = self.build(context.chain.host_command(1), level, &program)?;
            ensure!(
                outcome.status.success(),
                "stage 1 failed\n{}{}",
                outcome.text(),
                outcome.stderr
            );
            ensure!(files::read(&program)? == bytes, "stages 1 and 2 wrote different bytes");
        }
        Ok(())
    }

    /// The checking heap keeps freed blocks, so no limit on memory applies.
    fn check_heap(&self, context: &Context, scratch: &Path) -> Result<()> {
        let program = scratch.join(context.chain.target.executable("program"));
        self.check_build(context, &program, CHECK_HEAP)?;
        self.run(context, &program, false)
    }

    pub fn check_build(&self, context: &Context, program: &Path, flag: &str) -> Result<()> {
        let outcome = self.build(context.xiom(), flag, program)?;
        let status = outcome.status;
        let report = serde_json::from_slice::<Value>(&outcome.stdout).unwrap_or_default();
        let diagnostics = report["diagnostics"]
            .as_array()
            .with_context(|| format!("the compiler ended with {status}\n{}", outcome.stderr))?;
        let field = |diagnostic: &Value, name: &str| {
            diagnostic[name].as_str().unwrap_or_default().to_owned()
        };
        let mut seen = outcome.stderr.clone();
        for each in diagnostics.iter().take(5) {
            seen += &format!(
                "\n{} line {}: {}",
                field(each, "code"),
                each["line"],
                field(each, "message")
            );
        }
        let errors = diagnostics.iter().filter(|each| !field(each, "kind").ends_with("warning"));
        let codes: BTreeSet<_> = errors.map(|each| field(each, "code")).collect();
        let wanted: BTreeSet<_> = self.values("error").into_iter().map(String::from).collect();
        let wanted_status = i32::from(!wanted.is_empty());
        ensure!(
            codes == wanted && status.code() == Some(wanted_status),
            "wanted errors {wanted:?}, got {status}{seen}"
        );
        for code in self.values("warning") {
            ensure!(
                diagnostics.iter().any(|each| field(each, "code") == code),
                "no warning {code}{seen}"
            );
        }
        for text in self.values("message") {
            let is_said = diagnostics.iter().any(|each| field(each, "message").contains(text));
            ensure!(is_said, "no diagnostic says {text:?}{seen}");
        }
        Ok(())
    }

    fn check_snapshot(&self, context: &Context) -> Result<()> {
        let mut compiler = context.xiom();
        compiler.arg("check");
        let actual = process::run(&mut self.give_to(compiler)?)?.stderr;
        let snapshot = self.path.with_extension("stderr");
        if context.bless {
            files::write(&snapshot, &actual)?;
        }
        expect_same("the snapshot", &files::read(&snapshot)?, actual.as_bytes())
    }

    fn check_with_stage0(&self, context: &Context, scratch: &Path) -> Result<()> {
        let program = scratch.join(context.chain.target.executable("program"));
        let mut command = context.chain.command(0);
        command
            .current_dir(self.path.with_file_name(""))
            .args(self.path.file_name())
            .arg("-o")
            .arg(&program);
        let process::Outcome { status, stderr, .. } = process::run(&mut command)?;
        let must_fail = self.has("error") || self.has("stage0-error");
        ensure!(
            status.code() == Some(i32::from(must_fail)),
            "stage 0 ended with {status}\n{stderr}"
        );
        for text in self.values("stage0-error") {
            ensure!(stderr.contains(text), "stage 0 does not say {text:?}\n{stderr}");
        }
        // What stage 0 builds never frees.
        if must_fail { Ok(()) } else { self.run(context, &program, false) }
    }

    fn run(&self, context: &Context, program: &Path, limits_memory: bool) -> Result<()> {
        let (folder, record) = (program.with_file_name("folder"), program.with_file_name("peak"));
        std::fs::create_dir(&folder)?;
        let mut command = context.chain.program(program);
        command.args(self.words("args")?);
        let limit = self.values("max-memory-mb").pop();
        let limit = limit.filter(|_| limits_memory && context.chain.target == Target::Linux);
        if limit.is_some() {
            command = process::weighed(&command, &record);
        }
        let input =
            self.sibling("in").map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from);
        let outcome = process::run_with(command.current_dir(folder), input, TIME_LIMIT)?;
        let (status, stderr) = (outcome.status, &outcome.stderr);
        let wanted = self.values("exit").pop().unwrap_or("0");
        let is_right = if wanted == "fail" {
            !status.success()
        } else {
            status.code() == Some(wanted.parse()?)
        };
        ensure!(is_right, "wanted exit status {wanted}, got {status}\n{stderr}");
        let expected = self.sibling("out").map(|path| files::read(&path)).transpose()?;
        expect_same("the output", &expected.unwrap_or_default(), &outcome.stdout)?;
        for text in self.values("stderr") {
            ensure!(stderr.contains(text), "stderr lacks {text:?}\n{stderr}");
        }
        if let Some(limit) = limit {
            let used = process::peak_mebibytes(&record)?;
            ensure!(used <= limit.parse()?, "used {used:.0} MB, which is over {limit}");
        }
        Ok(())
    }
}
