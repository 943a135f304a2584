//! A short run of each fuzzer, and the library's JSON and regular expressions beside Rust crates.

use std::path::Path;

use anyhow::{Result, ensure};
use fastrand::Rng;
use serde_json::Value;

use super::{Context, Suite};
use crate::{
    files,
    fuzz::{
        Campaign, Hunt, Options,
        mutants::{
            formats::{json_text, pattern, pick},
            text::mutate,
        },
    },
    process,
};

const QUESTION_COUNT: usize = 20_000;

pub fn add(suite: &mut Suite) -> Result<()> {
    let hunts = [
        ("programs", Hunt::Programs, 0, 40),
        ("ownership", Hunt::Ownership, 1, 40),
        ("safety", Hunt::Safety, 1, 100),
        ("copies", Hunt::Copies, 1, 60),
        ("mutants", Hunt::Mutants, 0, 2000),
    ];
    for (name, hunt, stage, count) in hunts {
        suite.test(format!("fuzz/{name}"), stage, &[], move |context, scratch| {
            Campaign::new(&context.chain, Options::short_run(hunt, context.stage, count), scratch)
                .hunt()
        });
    }
    suite.test("fuzz/json".into(), 0, &[], check_json);
    suite.test("fuzz/regex".into(), 0, &[], check_regex);
    Ok(())
}

/// Gives each question, a line of words, to a program that uses the library.
fn answers(
    context: &Context,
    scratch: &Path,
    kind: &str,
    questions: &[Vec<String>],
) -> Result<Vec<String>> {
    let hex = |text: &String| text.bytes().map(|byte| format!("{byte:02x}")).collect::<String>();
    let line = |words: &Vec<String>| {
        format!("{kind} {}\n", words.iter().map(hex).collect::<Vec<_>>().join(" "))
    };
    files::write(&scratch.join("questions"), questions.iter().map(line).collect::<String>())?;
    let program = scratch.join(context.chain.target.executable("oracle"));
    process::output(context.xiom().arg("tests/formats/support/oracle.xi").arg("-o").arg(&program))?;
    let output = process::output(context.chain.program(&program).current_dir(scratch))?;
    let answers: Vec<_> = output.split_terminator('\n').map(String::from).collect();
    ensure!(answers.len() == questions.len(), "some questions have no answer");
    Ok(answers)
}

/// The library has one type of number.
fn with_floats(value: Value) -> Value {
    match value {
        Value::Number(number) => number.as_f64().into(),
        Value::Array(items) => items.into_iter().map(with_floats).collect(),
        Value::Object(members) => {
            members.into_iter().map(|(key, it)| (key, with_floats(it))).collect()
        }
        other => other,
    }
}

fn check_json(context: &Context, scratch: &Path) -> Result<()> {
    let random = &mut Rng::with_seed(1);
    let mut question = |_| {
        let (text, donor) = (json_text(random, 3), json_text(random, 2));
        vec![if random.bool() { mutate(random, &text, &donor) } else { text }]
    };
    let questions: Vec<_> = (0..QUESTION_COUNT).map(&mut question).collect();
    for (question, answer) in questions.iter().zip(answers(context, scratch, "json", &questions)?) {
        let expected = serde_json::from_str(&question[0]).map(with_floats);
        // RFC 8259 lets a surrogate stand alone. The library takes that, and serde does not.
        let is_open = expected.is_err() && question[0].contains("\\ud");
        let found = serde_json::from_str(&answer).map(with_floats).ok();
        let is_same = found.is_some() != (answer == "refused") && found == expected.ok();
        ensure!(is_open || is_same, "{question:?} gave {answer}");
    }
    Ok(())
}

fn check_regex(context: &Context, scratch: &Path) -> Result<()> {
    let random = &mut Rng::with_seed(1);
    let mut question = |index| {
        let text = (0..random.u8(..9))
            .map(|_| pick(random, &["a", "a", "b", "c", "A", "é", "1", " ", "\n"]))
            .collect();
        let (pattern, donor) = (pattern(random, 3), pattern(random, 2));
        vec![if index % 2 == 0 { pattern } else { mutate(random, &pattern, &donor) }, text]
    };
    let questions: Vec<_> = (0..QUESTION_COUNT).map(&mut question).collect();
    // The two syntaxes differ at their edges, so a damaged pattern only has to get an answer.
    for (question, answer) in
        questions.iter().zip(answers(context, scratch, "regex", &questions)?).step_by(2)
    {
        let mut expected = String::new();
        for captures in regex_lite::Regex::new(&question[0])?.captures_iter(&question[1]) {
            for group in captures.iter() {
                expected += &group.map_or("- ".into(), |found| format!("{:?} ", found.range()));
            }
            expected += ";";
        }
        ensure!(answer == expected, "{question:?} gave {answer}, not {expected}");
    }
    Ok(())
}
