//! The project's own programs, manifests, assembly, JSON and regular expressions.

use std::{collections::HashSet, path::Path};

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::fragments::Original;
use crate::files;

/// The words by which a program can leave the safe language, reach anything outside itself,
/// differ from run to run, or leak on purpose. Any word that has one of these between underscores counts.
const HARMFUL_WORDS: &str = "unsafe checked unchecked extern asm ptr ffi alloc env os net process \
    path fs file files dir link symlink rename permissions lines stdin input exists metadata \
    thread spawn async await sync time rand log bench test sleep now forget leak";

pub struct Corpus {
    pub programs: Vec<Original>,
    /// Those that stage 0 can build.
    pub subset: Vec<Original>,
    pub tomls: Vec<String>,
    pub packages: Vec<String>,
    pub assembly: Vec<String>,
    pub json: Vec<String>,
    pub patterns: Vec<String>,
}

impl Corpus {
    pub fn read(root: &Path) -> Result<Corpus> {
        let named = named_texts(root)?;
        let texts = |suffix: &str| -> Result<Vec<String>> {
            let wanted = named.iter().filter(|(name, _)| name.ends_with(suffix));
            let texts: Vec<_> = wanted.map(|(_, text)| text.clone()).collect();
            ensure!(!texts.is_empty(), "there is no {suffix} file to mutate");
            Ok(texts)
        };
        let mut sources = texts(".xi")?;
        sources.retain(|text| text.contains("fn main(") && !text.contains("use selfhost."));
        let with = |word: &'static str| sources.iter().filter(move |text| text.contains(word));
        Ok(Corpus {
            programs: sources.iter().map(|text| Original::new(text)).collect(),
            subset: with("// stage0\n").map(|text| Original::new(text)).collect(),
            tomls: texts("xiom.toml")?,
            packages: texts("package.xi")?,
            assembly: texts(".asm")?,
            json: with("json_parse").flat_map(|text| literals(text)).collect(),
            patterns: with("Regex").flat_map(|text| literals(text)).collect(),
        })
    }
}

/// Whether a program can do nothing but compute and print.
pub fn is_harmless(program: &str) -> bool {
    let text = program.to_lowercase();
    let words: HashSet<_> = text.split(|character: char| !character.is_alphanumeric()).collect();
    !HARMFUL_WORDS.split_whitespace().any(|word| words.contains(word))
}

/// The shorter of two, since it costs less and an edit is likelier to matter.
pub fn choose<'a>(random: &mut Rng, programs: &'a [Original]) -> &'a Original {
    let [first, second] = [(); 2].map(|()| &programs[random.usize(..programs.len())]);
    if first.text.len() < second.text.len() || random.bool() { first } else { second }
}

/// Each file, and each one that a scenario holds.
fn named_texts(root: &Path) -> Result<Vec<(String, String)>> {
    let mut named = Vec::new();
    for folder in ["tests", "examples", "asm"] {
        for path in files::below(&root.join(folder))? {
            let (name, text) = (path.to_string_lossy().into_owned(), files::read_text(&path)?);
            if name.ends_with(".scenario") {
                let held = text.split("\n-- ").skip(1).filter_map(|it| it.split_once(" --\n"));
                named.extend(held.map(|(name, text)| (name.into(), text.into())));
            }
            named.push((name, text));
        }
    }
    Ok(named)
}

/// The string literals that have punctuation in them.
fn literals(source: &str) -> Vec<String> {
    let original = Original::new(source);
    let places = original.fragments(super::fragments::Kind::Literal).iter();
    let texts = places.filter_map(|place| serde_json::from_str(&original.text[place.clone()]).ok());
    texts.filter(|text: &String| text.contains(['[', '{', '(', '\\', '*', '+'])).collect()
}
