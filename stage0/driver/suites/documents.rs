//! Compiles the examples in the documentation, and runs those whose output is shown.

use std::path::Path;

use anyhow::Result;

use super::{Context, Suite, cases::Case};
use crate::files;

struct Block {
    line: usize,
    /// What follows the opening fence.
    tag: String,
    text: String,
}

pub fn add(suite: &mut Suite) -> Result<()> {
    let mut pages = files::below(&suite.path("README.md"))?;
    pages.extend(files::with_extension(&suite.path("docs"), "md")?);
    for page in pages {
        let mut blocks = fenced_blocks(&files::read_text(&page)?).into_iter().peekable();
        while let Some(example) = blocks.next() {
            if example.tag != "xiom" {
                continue;
            }
            let output = blocks.next_if(|block| block.tag == "output");
            let name = format!("{}:{}", suite.name_of(&page), example.line);
            suite.test(name, 1, &[], move |context, scratch| {
                check(context, scratch, &example, output)
            });
        }
    }
    Ok(())
}

fn fenced_blocks(page: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut lines = page.lines().zip(1..);
    while let Some((opening, line)) = lines.next() {
        if let Some(tag) = opening.trim_start().strip_prefix("```") {
            let inside = lines.by_ref().take_while(|(text, _)| text.trim() != "```");
            let text = inside.map(|(text, _)| format!("{text}\n")).collect();
            blocks.push(Block { line, tag: tag.into(), text });
        }
    }
    blocks
}

fn check(context: &Context, scratch: &Path, example: &Block, output: Option<Block>) -> Result<()> {
    let path = scratch.join("main.xi");
    let main = if example.text.contains("fn main(") { "" } else { "fn main() {}\n" };
    files::write(&path, format!("{}{main}", example.text))?;
    let case = Case::read(&path)?;
    match output {
        Some(output) => {
            files::write(&path.with_extension("out"), output.text)?;
            case.check(context, scratch, "-O2")
        }
        None => case.check_build(context, &scratch.join("program"), "-O0"),
    }
}
