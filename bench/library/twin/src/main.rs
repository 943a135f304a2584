//! The twin of `../main.xi`, which says how both are run.

mod bytes;
mod containers;
mod system;
mod text;

use std::{
    env,
    hint::black_box,
    time::{Duration, Instant},
};

const BATCH: Duration = Duration::from_millis(1);
const TOTAL: Duration = Duration::from_millis(30);

fn scramble(n: usize) -> usize {
    let mixed = n.wrapping_mul(0x9e3779b97f4a7c15);
    (mixed ^ mixed >> 32).wrapping_mul(0x9e3779b97f4a7c15) >> 34
}

fn measure(mut work: impl FnMut(usize) -> usize) {
    let checksum = work(0);
    let (begun, mut round, mut repeats, mut best) = (Instant::now(), 1, 1, f64::MAX);
    while round <= 3 || begun.elapsed() < TOTAL {
        let start = Instant::now();
        for each in round..round + repeats {
            black_box(work(each));
        }
        let elapsed = start.elapsed();
        best = best.min(elapsed.as_nanos() as f64 / repeats as f64);
        round += repeats;
        if elapsed < BATCH {
            repeats *= 2;
        }
    }
    println!("{checksum} {best}");
}

fn main() {
    let arguments: Vec<_> = env::args().collect();
    let (name, size) = (arguments[1].as_str(), arguments[2].parse().unwrap());
    match name.split('/').next().unwrap() {
        "collections" | "sort" | "iter" | "rc" | "rand" | "math" | "cell" | "alloc" | "num"
        | "cmp" | "array" | "core" | "mem" | "ffi" | "ptr" | "test" | "bench" => {
            containers::run(name, size)
        }
        "string" | "convert" | "fmt" | "serialize" | "regex" | "path" | "time" | "char"
        | "error" => text::run(name, size),
        "bulk" | "crypto" | "hash" | "encoding" => bytes::run(name, size),
        _ => system::run(name, size),
    }
}
