//! Shell sessions as data: commands, each with the output and status that it must give.
//! `docs/testing.md` gives the format.

use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Duration,
};

use anyhow::{Context as _, Result, ensure};

use super::{Context, Suite};
use crate::{files, process, target::Target, wine};

/// Stands for any text within a line or, on a line of its own, for any number of lines.
const WILDCARD: &str = "...";

/// Some scenarios build the whole toolchain.
const TIME_LIMIT: Duration = Duration::from_secs(900);

#[derive(Default)]
struct Scenario {
    needs: Vec<String>,
    stage: Option<u8>,
    /// The one system whose compiler it is for.
    only: Option<Target>,
    steps: Vec<Step>,
    files: Vec<(PathBuf, String)>,
}

#[derive(Default)]
struct Step {
    line: usize,
    command: String,
    output: Vec<String>,
    status: i32,
}

pub fn add(suite: &mut Suite) -> Result<()> {
    // They need a POSIX shell.
    if Target::HOST != Target::Linux {
        return Ok(());
    }
    let chain = &suite.context.chain;
    let target = chain.target;
    if target == Target::Windows {
        (1..=suite.context.stage).try_for_each(|stage| chain.write_launcher(stage))?;
    }
    for path in files::with_extension(&suite.path("tests"), "scenario")? {
        let name = suite.name_of(&path);
        let scenario = Scenario::parse(&files::read_text(&path)?).with_context(|| name.clone())?;
        if scenario.only.is_some_and(|only| only != target) {
            continue;
        }
        let needs = scenario.needs.clone();
        let needs: Vec<_> = needs.iter().map(String::as_str).collect();
        suite.test(name, scenario.stage.unwrap_or(1), &needs, move |context, scratch| {
            scenario.run(context, &path.with_file_name(""), scratch)
        });
    }
    Ok(())
}

impl Scenario {
    fn parse(text: &str) -> Result<Self> {
        let mut scenario = Self::default();
        for (line, number) in text.lines().zip(1..) {
            if let Some(name) = line.strip_prefix("-- ").and_then(|rest| rest.strip_suffix(" --")) {
                scenario.files.push((name.into(), String::new()));
            } else if let Some((_, contents)) = scenario.files.last_mut() {
                *contents += &format!("{line}\n");
            } else if let Some(command) = line.strip_prefix("$ ") {
                scenario.steps.push(Step {
                    line: number,
                    command: command.into(),
                    ..Step::default()
                });
            } else if let Some(tools) = line.strip_prefix("# needs: ") {
                scenario.needs.extend(tools.split_whitespace().map(String::from));
            } else if let Some(stage) = line.strip_prefix("# stage: ") {
                scenario.stage = Some(stage.parse()?);
            } else if line == "# linux-only" {
                scenario.only = Some(Target::Linux);
            } else if line == "# windows-only" {
                scenario.only = Some(Target::Windows);
            } else if !line.starts_with("# ") && !line.is_empty() {
                let step = scenario.steps.last_mut();
                step.with_context(|| format!("line {number} follows no command"))?.extend(line);
            }
        }
        ensure!(!scenario.steps.is_empty(), "there is no command");
        Ok(scenario)
    }

    fn run(&self, context: &Context, here: &Path, scratch: &Path) -> Result<()> {
        for (name, contents) in &self.files {
            files::write(&scratch.join(name), contents)?;
        }
        let chain = &context.chain;
        let is_under_wine = chain.target == Target::Windows;
        let compiler = chain.launcher(context.stage);
        let own_folders = [compiler.with_file_name(""), chain.compiler(0).with_file_name("")];
        let inherited = env::var_os("PATH").unwrap_or_default();
        let search_path =
            env::join_paths(own_folders.into_iter().chain(env::split_paths(&inherited)))?;
        let uses_wine = is_under_wine || self.needs.iter().any(|tool| tool == "wine");
        if uses_wine {
            wine::start_server()?;
        }
        for step in &self.steps {
            if is_under_wine && step.command.contains("# linux-only") {
                continue;
            }
            let command =
                if is_under_wine { with_wine(&step.command) } else { step.command.clone() };
            let mut shell = if uses_wine { wine::command("sh") } else { Command::new("sh") };
            shell.arg("-c").arg(format!("exec 2>&1\n{command}")).current_dir(scratch);
            shell.env("PATH", &search_path).env("XIOM", &compiler).env("XIOM_VERIFY", "1");
            shell.env("ROOT", &chain.root).env("HERE", here).env("LC_ALL", "C.UTF-8");
            let outcome = process::run_with(&mut shell, Stdio::null(), TIME_LIMIT)?;
            step.check(&outcome, is_under_wine && self.only.is_none())?;
        }
        Ok(())
    }
}

/// Makes each command that starts with `./` run under Wine, with `.exe` if that is its name.
fn with_wine(script: &str) -> String {
    let mut rewritten = String::from(
        r#"run() { p=$1; shift; if [ -e "$p.exe" ]; then p=$p.exe; fi; wine "$p" "$@"; }; "#,
    );
    let mut is_command = true;
    for word in script.split_inclusive([' ', '\n', '(']) {
        if is_command && word.trim_start_matches(['"', '\'']).starts_with("./") {
            rewritten += "run ";
        }
        rewritten += word;
        let is_preamble =
            is_command && (word.contains('=') || [" ", "do ", "then "].contains(&word));
        is_command = is_preamble
            || word.ends_with(['\n', '('])
            || word.trim_end().ends_with([';', '&', '|']);
    }
    rewritten
}

impl Step {
    fn extend(&mut self, line: &str) {
        let status =
            line.strip_prefix("[exit ").and_then(|rest| rest.strip_suffix(']')?.parse().ok());
        match (line.strip_prefix("> "), status) {
            (Some(more), _) if self.output.is_empty() => self.command += &format!("\n{more}"),
            (_, Some(status)) => self.status = status,
            _ => self.output.push(line.trim_end().into()),
        }
    }

    /// With `forgives_paths`, Windows' way to spell a path counts the same as Linux's.
    fn check(&self, outcome: &process::Outcome, forgives_paths: bool) -> Result<()> {
        let tidy = |line: &str| match line.trim_end() {
            line if forgives_paths => line.replace('\\', "/").replace(".exe", ""),
            line => line.to_owned(),
        };
        let text = outcome.text();
        let lines: Vec<_> = text.lines().map(tidy).filter(|line| !line.is_empty()).collect();
        let patterns: Vec<_> = self.output.iter().map(|line| tidy(line)).collect();
        ensure!(
            outcome.status.code() == Some(self.status) && lines_match(&patterns, &lines),
            "line {}: $ {}\n--- expected exit status: {}\n{}\n--- got {}\n{text}",
            self.line,
            self.command,
            self.status,
            self.output.join("\n"),
            outcome.status,
        );
        Ok(())
    }
}

fn lines_match(patterns: &[String], lines: &[String]) -> bool {
    match patterns.split_first() {
        None => lines.is_empty(),
        Some((first, rest)) if first == WILDCARD => {
            (0..=lines.len()).any(|skipped| lines_match(rest, &lines[skipped..]))
        }
        Some((first, rest)) => {
            lines.first().is_some_and(|line| line_matches(first, line))
                && lines_match(rest, &lines[1..])
        }
    }
}

fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((head, tail)) = pattern.split_once(WILDCARD) else { return pattern == line };
    line.strip_prefix(head).is_some_and(|rest| {
        (0..=rest.len()).filter_map(|start| rest.get(start..)).any(|end| line_matches(tail, end))
    })
}
