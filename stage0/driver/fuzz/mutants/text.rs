//! Damages text at random, as typing and merging do.

use fastrand::Rng;

/// What sits at the edge of a range, or is not what a reader expects.
const AWKWARD: &str = "0 1 -1 255 256 65536 2147483648 4294967296 9223372036854775807 \
    18446744073709551616 1e999 0x \\ \\u{110000} \\x \" ' \0 \r \t \u{FEFF} é 😀 /* // ( ) [ ] { } % . ,";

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
        match random.u8(..11) {
            0 => drop(mutant.remove(at)),
            1 => drop(mutant.drain(at..mutant.len().min(at + run.len()))),
            2 => drop(mutant.splice(at..at, run.iter().copied())),
            3 => mutant[at] = run[0],
            4 => {
                let start = mutant[..at].iter().rposition(|piece| *piece == "\n").unwrap_or(0);
                let line = source[from..].split(|piece| *piece == "\n").nth(1).unwrap_or(run);
                drop(mutant.splice(start..start, ["\n"].into_iter().chain(line.iter().copied())));
            }
            5 => mutant[at] = random.choice(AWKWARD.split(' ').collect::<Vec<_>>()).unwrap_or(""),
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

/// The same, and now and then cut short or left with a byte that is not UTF-8.
pub fn damage(random: &mut Rng, text: &str, donor: &str) -> Vec<u8> {
    let mut bytes = mutate(random, text, donor).into_bytes();
    match (random.choice(0..bytes.len()), random.u8(..20)) {
        (Some(at), 0) => bytes.truncate(at),
        (Some(at), 1) => bytes[at] = random.u8(..),
        _ => {}
    }
    bytes
}

/// Takes out runs of lines, and then of pieces, while the text still shows a fault.
pub fn reduce(bytes: Vec<u8>, still_fails: impl Fn(&[u8]) -> bool) -> Vec<u8> {
    let Ok(text) = str::from_utf8(&bytes) else { return bytes };
    let shrink = |mut parts: Vec<&str>, runs: &[usize]| {
        for &run in runs {
            let mut end = parts.len();
            while end >= run {
                let smaller = [&parts[..end - run], &parts[end..]].concat();
                if still_fails(smaller.concat().as_bytes()) {
                    parts = smaller;
                    end -= run;
                } else {
                    end -= run.div_ceil(4);
                }
            }
        }
        parts.concat()
    };
    let text = shrink(text.split_inclusive('\n').collect(), &[32, 8, 4, 3, 2, 1]);
    shrink(pieces(&text), &[4, 2]).into()
}
