//! The twin of library.xi, on Rust's standard library. Task switches are C's `swapcontext`.

use std::{
    collections::HashMap,
    fs::File,
    hint::black_box,
    io::{BufRead, BufReader, BufWriter, Write},
};

fn scramble(n: usize) -> usize {
    (n.wrapping_mul(0x9e3779b97f4a7c15) >> 20) % 1_000_000_007
}

fn map_of_integers(size: usize) -> usize {
    let mut map = HashMap::new();
    for n in 0..size {
        map.insert(scramble(n), n);
    }
    let sum: usize = (0..2 * size).map(|n| *map.get(&scramble(n)).unwrap_or(&1)).sum();
    for n in 0..size / 2 {
        map.remove(&scramble(n));
    }
    sum + map.len()
}

fn map_of_words(text: &str) -> usize {
    let mut counts = HashMap::new();
    for word in text.split(' ') {
        *counts.entry(word).or_insert(0) += 1;
    }
    counts.len()
}

fn middle<T: Ord + Copy>(items: impl Iterator<Item = T>) -> T {
    let mut items: Vec<_> = items.collect();
    items.sort();
    items[items.len() / 2]
}

fn build(size: usize) -> usize {
    let mut text = String::new();
    for n in 0..size {
        text += if n % 3 == 0 { "fizz" } else { "a longer piece" };
        text.push(' ');
    }
    black_box(text).len()
}

fn float_text(n: usize) -> usize {
    (scramble(n) as f64 / 1000.0).to_string().parse::<f64>().unwrap() as usize
}

fn file_lines(size: usize) -> usize {
    let mut output = BufWriter::new(File::create("lines.txt").unwrap());
    for _ in 0..size {
        output.write_all(b"one line of a file\n").unwrap();
    }
    drop(output);
    BufReader::new(File::open("lines.txt").unwrap()).lines().map(|line| line.unwrap().len()).sum()
}

/// glibc's `ucontext_t`, whose stack is words 2 and 4.
type Context = [usize; 128];

static mut CONTEXTS: [Context; 2] = [[0; 128]; 2];

extern "C" {
    fn getcontext(context: *mut Context) -> i32;
    fn makecontext(context: *mut Context, entry: extern "C" fn(), count: i32, ...);
    fn swapcontext(save: *mut Context, resume: *mut Context) -> i32;
}

extern "C" fn yield_for_ever() {
    loop {
        unsafe { swapcontext(&raw mut CONTEXTS[1], &raw mut CONTEXTS[0]) };
    }
}

fn task_switches(size: usize) -> usize {
    let mut stack = vec![0u8; 64 << 10];
    unsafe {
        getcontext(&raw mut CONTEXTS[1]);
        CONTEXTS[1][2] = stack.as_mut_ptr() as usize;
        CONTEXTS[1][4] = stack.len();
        makecontext(&raw mut CONTEXTS[1], yield_for_ever, 0);
        for _ in 0..size {
            swapcontext(&raw mut CONTEXTS[0], &raw mut CONTEXTS[1]);
        }
    }
    size
}

fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    let size: usize = arguments[2].parse().unwrap();
    let mut text = String::new();
    if arguments[1].ends_with("words") {
        text.extend((0..size).map(|n| format!("w{} ", scramble(n) % (size / 4))));
    }
    let mut checksum = 0;
    for _ in 0..arguments[3].parse().unwrap() {
        let (size, text) = black_box((size, text.as_str()));
        checksum += match arguments[1].as_str() {
            "map-integers" => map_of_integers(size),
            "map-words" => map_of_words(text),
            "sort-integers" => middle((0..size).map(scramble)),
            "sort-words" => middle(text.split(' ')).len(),
            "build-text" => build(size),
            "split-words" => black_box(text.split(' ').collect::<Vec<_>>()).len(),
            "search-words" => text.matches("w777").count(),
            "integer-text" => {
                (0..size).map(|n| scramble(n).to_string().parse::<usize>().unwrap()).sum()
            }
            "float-text" => (0..size).map(float_text).sum(),
            "file-lines" => file_lines(size),
            "task-switches" => task_switches(size),
            other => panic!("no workload is called {other}"),
        };
    }
    println!("{checksum}");
}
