//! Looks for a copy that the compiler leaves out, though somebody can tell.
//!
//! A seed gives one program twice: as it is usually written, and with each copy spelt out.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, Result};
use fastrand::Rng;

use super::worker::{Build, Limits, Worker, crash, ending};
use crate::files;

const LIMITS: Limits = Limits { seconds: 5, mebibytes: 1 << 10 };

/// `tests/fuzz/support/copies.grammar`, which describes its own notation.
pub struct Grammar {
    declarations: String,
    rules: BTreeMap<String, Vec<String>>,
}

impl Grammar {
    pub fn read(root: &Path) -> Result<Grammar> {
        let folder = root.join("tests/fuzz/support");
        let (mut rules, mut name) = (BTreeMap::<_, Vec<_>>::new(), "");
        let text = files::read_text(&folder.join("copies.grammar"))?;
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            match line.strip_prefix("  ") {
                Some("-") => rules.entry(name.into()).or_default().push(String::new()),
                Some(choice) => rules.entry(name.into()).or_default().push(choice.into()),
                None => name = line,
            }
        }
        Ok(Grammar { declarations: files::read_text(&folder.join("copies.xi"))?, rules })
    }

    fn program(&self, seed: u64, is_spelt_out: bool) -> Result<String> {
        let (mut random, mut chosen) = (Rng::with_seed(seed), BTreeMap::new());
        let mut text = String::from("$program");
        while let Some(start) = text.rfind(['$', '@', '~']) {
            let rest = &text[start + 1..];
            let name = rest.split(|it: char| !it.is_ascii_lowercase() && it != '_').next();
            let (name, choices) = name
                .and_then(|name| self.rules.get_key_value(name))
                .with_context(|| format!("no rule starts `{rest}`"))?;
            let choice = match text.as_bytes()[start] {
                b'$' => random.usize(..choices.len()),
                b'@' => *chosen.entry(name).or_insert_with(|| random.usize(..choices.len())),
                _ => usize::from(is_spelt_out),
            };
            text.replace_range(start..=start + name.len(), &choices[choice]);
        }
        Ok(format!("{}\n{text}\n", self.declarations))
    }
}

pub fn check(worker: &Worker, seed: u64, grammar: &Grammar) -> Result<()> {
    let twins = [grammar.program(seed, false)?, grammar.program(seed, true)?];
    let level = if seed.is_multiple_of(2) { "-O0" } else { "-O2" };
    let fault = match (run(worker, level, &twins[0])?, run(worker, level, &twins[1])?) {
        (Err(fault), _) | (_, Err(fault)) => fault,
        (Ok(usual), Ok(spelt_out)) if usual != spelt_out => "the twins differ".into(),
        (Ok(output), _) => {
            worker.campaign.count("pairs", if output.is_some() { "agreed" } else { "refused" });
            return Ok(());
        }
    };
    worker.campaign.report(seed, format!("{level}: {fault}"), || {
        ["usual.xi", "spelt_out.xi"]
            .map(String::from)
            .into_iter()
            .zip(twins.map(Vec::from))
            .collect()
    })
}

/// What the program prints, unless it has a conflict of borrows; or else what is wrong.
fn run(worker: &Worker, level: &str, source: &str) -> Result<Result<Option<Vec<u8>>, String>> {
    let build = Build { stage: worker.stage(), flags: &[level, "--check-heap"] };
    let built = worker.compile(build, source.as_bytes())?;
    if !built.status.success() {
        let is_conflict = crash(&built).is_none() && built.stderr.contains("error[E002]");
        return Ok(if is_conflict { Ok(None) } else { Err(ending(&built)) });
    }
    let ran = worker.run_program(&[], LIMITS)?;
    Ok(if ran.status.success() { Ok(Some(ran.stdout)) } else { Err(ending(&ran)) })
}
