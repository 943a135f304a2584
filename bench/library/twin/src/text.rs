use std::{hint::black_box, path::Path};

use regex::Regex;
use serde_json::Value;
use time::OffsetDateTime;

use crate::{measure, scramble};

const MIXED: &str = "plain words, größer, 文字 ";

pub fn on_words(size: usize, work: impl Fn(&str, usize) -> usize) {
    let text = |first: usize| -> String {
        (first..first + size).map(|n| format!("w{} ", scramble(n) % (size / 4))).collect()
    };
    let texts: Vec<_> = (0..(100_000 / size).max(1)).map(|each| text(each * size)).collect();
    measure(|round| work(&texts[round % texts.len()], round));
}

fn build(size: usize) -> usize {
    let mut text = String::new();
    for n in 0..size {
        text += if n % 3 == 0 { "fizz" } else { "a longer piece" };
        text.push(' ');
    }
    black_box(text).len()
}

fn each_number(size: usize, work: impl Fn(usize) -> usize) {
    measure(|round| (round * size..(round + 1) * size).map(|n| work(scramble(n))).sum());
}

fn records(size: usize) -> String {
    let record = |n: usize| {
        let (id, share) = (scramble(n), (scramble(n) % 1000) as f64 / 8.0 + 0.01);
        format!(r#"{{"id": {id}, "mail": "user{n}@example.org", "tags": [true, {share:.3}, "x"]}}"#)
    };
    format!("[{}]", (0..size).map(record).collect::<Vec<_>>().join(",\n"))
}

fn count_matches(pattern: &str, size: usize) {
    let (regex, text) = (Regex::new(pattern).unwrap(), records(size));
    measure(|_| regex.find_iter(&text).count());
}

pub fn run(name: &str, size: usize) {
    match name {
        "string/build" => measure(|_| build(size)),
        "string/split" => {
            on_words(size, |text, _| black_box(Vec::from_iter(text.split(' '))).len())
        }
        "string/search" => on_words(size, |text, _| text.matches("w177").count()),
        "string/contains" => on_words(size, |text, _| text.contains("w17w") as usize),
        "string/replace" => on_words(size, |text, _| black_box(text.replace("w1", "one")).len()),
        "string/characters" => on_words(size, |text, _| text.chars().count()),
        "convert/integers" => each_number(size, |n| n.to_string().parse().unwrap()),
        "convert/floats" => {
            each_number(size, |n| (n as f64 / 1000.0).to_string().parse::<f64>().unwrap() as usize)
        }
        "convert/long-floats" => each_number(size, |n| {
            let text = serde_json::to_string(&(n as f64 / 7.0)).unwrap();
            text.parse::<f64>().unwrap() as usize
        }),
        "convert/fixed" => each_number(size, |n| black_box(format!("{:.2}", n as f64 / 7.0)).len()),
        "fmt/format" => each_number(size, |n| black_box(format!("item {n} of {size}")).len()),
        "path/join" => each_number(size, |n| {
            let path = Path::new("/usr/share").join(if n % 2 == 0 { "a/b.txt" } else { "c.xi" });
            path.extension().unwrap().len()
        }),
        "time/dates" => each_number(size, |n| {
            let date = OffsetDateTime::from_unix_timestamp(n as i64).unwrap();
            date.year() as usize + date.day() as usize
        }),
        "serialize/parse" => {
            let text = records(size);
            measure(|_| serde_json::from_str::<Value>(&text).unwrap().as_array().unwrap().len());
        }
        "serialize/write" => {
            let value: Value = serde_json::from_str(&records(size)).unwrap();
            measure(|_| black_box(serde_json::to_string(&value).unwrap()).is_empty() as usize);
        }
        "regex/literal" => count_matches(r"user7\d*@", size),
        "regex/classes" => count_matches(r"(?-u)\w+@\w+\.[a-z]+", size),
        "regex/choice" => count_matches(r"(?-u)\b(true|false|[0-9]+\.[0-9]+)\b", size),
        "regex/groups" => {
            let (regex, text) = (Regex::new(r"(?-u)(\w+)@(\w+)\.org").unwrap(), records(size));
            measure(|_| regex.captures_iter(&text).map(|groups| groups[1].len()).sum());
        }
        "regex/lines" => {
            let (regex, text) = (Regex::new(r#"^\{"id": [0-9]*7,"#).unwrap(), records(size));
            let lines: Vec<_> = text.lines().collect();
            measure(|_| lines.iter().filter(|line| regex.is_match(line)).count());
        }
        "string/concatenate" => each_number(size, |n| {
            let middle = if n % 2 == 0 { "even" } else { "rather odd" };
            black_box(black_box("name-").to_owned() + middle + ".txt").len()
        }),
        "string/join" => {
            let text = records(size);
            let parts = Vec::from_iter(text.split(' '));
            measure(|_| black_box(parts.join(", ")).len());
        }
        "string/lines" => {
            let text = records(size);
            measure(|_| black_box(Vec::from_iter(text.lines())).len());
        }
        "string/fields" => {
            let text = records(size);
            measure(|_| black_box(Vec::from_iter(text.split(", "))).len());
        }
        "string/words" => {
            on_words(size, |text, _| black_box(Vec::from_iter(text.split_ascii_whitespace())).len())
        }
        "string/search-back" => on_words(size, |text, _| text.rfind("w17w").is_some().into()),
        "string/upper-case" => on_words(size, |text, _| black_box(text.to_ascii_uppercase()).len()),
        "string/decode" => {
            let text = MIXED.repeat(size);
            measure(|_| black_box(&text).chars().filter(|letter| *letter > 'm').count());
        }
        "char/classes" => {
            on_words(size, |text, _| text.chars().filter(char::is_ascii_digit).count())
        }
        "convert/radix" => {
            each_number(size, |n| usize::from_str_radix(&format!("{n:x}"), 16).unwrap())
        }
        "convert/any-floats" => each_number(size, |n| {
            let value = f64::from_bits(n as u64 * 0x1_0000_0001 + (1 << 60));
            format!("{value:e}").parse::<f64>().unwrap().to_bits() as usize & 255
        }),
        "error/context" => each_number(size, |n| {
            let outcome = if n % 2 == 0 { Ok(n) } else { Err("it is odd") };
            black_box(outcome)
                .map_err(|cause| format!("cannot halve: {cause}"))
                .unwrap_or_else(|text| black_box(text).len())
        }),
        _ => panic!("no workload is called {name}"),
    }
}
