//! Damages text at random, as typing and merging do.

use std::path::Path;

use anyhow::{Result, ensure};
use fastrand::Rng;

use crate::files;

const MANIFESTS: [&str; 2] = ["xiom.toml", "package.xi"];

/// The project's own programs, manifests and assembly.
pub struct Corpus {
    programs: Vec<String>,
    manifests: [Vec<String>; 2],
    assembly: Vec<String>,
}

impl Corpus {
    pub fn read(root: &Path) -> Result<Corpus> {
        let paths = [files::below(&root.join("tests"))?, files::below(&root.join("asm"))?].concat();
        let texts = |suffix: &str| {
            let wanted = paths.iter().filter(|path| path.to_string_lossy().ends_with(suffix));
            let texts: Vec<_> = wanted.filter_map(|path| files::read_text(path).ok()).collect();
            ensure!(!texts.is_empty(), "there is no {suffix} file to mutate");
            Ok(texts)
        };
        let manifests = [texts(MANIFESTS[0])?, texts(MANIFESTS[1])?];
        Ok(Corpus { programs: texts(".xi")?, manifests, assembly: texts(".asm")? })
    }

    /// A program, and perhaps the name and text of a manifest to put beside it.
    pub fn mutant(&self, seed: u64) -> (String, Option<(&'static str, String)>) {
        let mut random = Rng::with_seed(seed);
        let kind = random.usize(..20);
        let mut damaged = |texts: &[String]| {
            let [text, donor] = [(); 2].map(|()| &texts[random.usize(..texts.len())]);
            mutate(&mut random, text, donor)
        };
        match kind {
            0 | 1 => {
                ("fn main() {}".into(), Some((MANIFESTS[kind], damaged(&self.manifests[kind]))))
            }
            2 => {
                let text = damaged(&self.assembly).replace(['"', '\\'], "'");
                (format!("fn main() {{ let n = 0; unsafe {{ asm(\"{text}\"); }} }}"), None)
            }
            _ => (damaged(&self.programs), None),
        }
    }
}

/// Splits text into words, runs of space, and single marks.
fn pieces(text: &str) -> Vec<&str> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    let joins = |left: &u8, right: &u8| {
        (is_word(left) && is_word(right)) || (*left == b' ' && *right == b' ')
    };
    text.as_bytes().chunk_by(joins).filter_map(|bytes| str::from_utf8(bytes).ok()).collect()
}

/// `text` after a few edits. What they insert comes from `text` itself or from `donor`.
pub fn mutate(random: &mut Rng, text: &str, donor: &str) -> String {
    let (mut mutant, donor) = (pieces(text), pieces(donor));
    for _ in 0..random.usize(1..4) {
        let source = if random.bool() { mutant.clone() } else { donor.clone() };
        let (Some(at), Some(from)) =
            (random.choice(0..mutant.len()), random.choice(0..source.len()))
        else {
            break;
        };
        let run = &source[from..source.len().min(from + random.usize(1..12))];
        // Swapping a word for a word often leaves a program that gets past the parser.
        let is_alike = |piece: &&&str| {
            piece.starts_with(char::is_alphanumeric)
                && piece.starts_with(char::is_uppercase)
                    == mutant[at].starts_with(char::is_uppercase)
        };
        match random.u8(..10) {
            0 => drop(mutant.remove(at)),
            1 => drop(mutant.drain(at..mutant.len().min(at + run.len()))),
            2 => drop(mutant.splice(at..at, run.iter().copied())),
            3 => mutant[at] = run[0],
            4 => {
                let start = mutant[..at].iter().rposition(|piece| *piece == "\n").unwrap_or(0);
                let line = source[from..].split(|piece| *piece == "\n").nth(1).unwrap_or(run);
                drop(mutant.splice(start..start, ["\n"].into_iter().chain(line.iter().copied())));
            }
            _ => {
                let word = source[from..].iter().find(is_alike).copied();
                if let Some((old, new)) = mutant[at..]
                    .iter_mut()
                    .find(|piece| piece.starts_with(char::is_alphanumeric))
                    .zip(word)
                {
                    *old = new;
                }
            }
        }
    }
    mutant.concat()
}
