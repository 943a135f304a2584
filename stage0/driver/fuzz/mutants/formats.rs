//! Random JSON texts and regular expressions.

use fastrand::Rng;

pub fn pick(random: &mut Rng, items: &[&'static str]) -> &'static str {
    items[random.usize(..items.len())]
}

pub fn json_text(random: &mut Rng, depth: usize) -> String {
    let string = |random: &mut Rng| {
        let parts = [
            "a",
            "b",
            " ",
            "é",
            "😀",
            "\\n",
            "\\\"",
            "\\\\",
            "\\/",
            "\\u0000",
            "\\u00e9",
            "\\ud83d\\ude00",
        ];
        format!("\"{}\"", (0..random.u8(..4)).map(|_| pick(random, &parts)).collect::<String>())
    };
    let count = random.u8(..4);
    match random.u8(..if depth == 0 { 5 } else { 9 }) {
        0 => pick(random, &["null", "true", "false", "0", "-0", "1E+2", "0.10"]).into(),
        1 => (random.i64(..) >> random.u8(..64)).to_string(),
        2 => format!("{:e}", f64::from_bits(random.u64(..))),
        3 | 4 => string(random),
        5 | 6 => format!(
            "[{}]",
            (0..count).map(|_| json_text(random, depth - 1)).collect::<Vec<_>>().join(" ,")
        ),
        _ => {
            let member = |_| format!("{}:\t{}", string(random), json_text(random, depth - 1));
            format!("{{{}}}", (0..count).map(member).collect::<Vec<_>>().join(",\n"))
        }
    }
}

pub fn pattern(random: &mut Rng, depth: usize) -> String {
    let atoms =
        ["a", "a", "b", "c", "é", ".", "[ab]", "[^a]", "[b-é]", "\\w", "\\W", "\\d", "\\s", "\\n"];
    let assertions = ["^", "$", "\\b", "\\B", "(?m:^)", "(?m:$)"];
    let repetitions = ["*", "+", "?", "*?", "+?", "??", "{2}", "{0,2}", "{1,}", "{1,3}?"];
    let mut inner = || pattern(random, depth.saturating_sub(1));
    let (first, second) = if depth == 0 { Default::default() } else { (inner(), inner()) };
    match random.u8(..if depth == 0 { 5 } else { 12 }) {
        0..3 => pick(random, &atoms).into(),
        3 => pick(random, &atoms).to_owned() + pick(random, &repetitions),
        4 => pick(random, &assertions).into(),
        5..8 => first + &second,
        8 => format!("({first}|{second})"),
        9 => format!("{}{first})", pick(random, &["(", "(?i:", "(?s:", "(?U:"])),
        _ => format!("({first}){}", pick(random, &repetitions)),
    }
}
