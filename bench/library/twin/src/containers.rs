use std::{
    collections::{BTreeMap, BinaryHeap, HashMap, VecDeque},
    hint::black_box,
    rc::Rc,
};

use crate::{measure, scramble, text};

fn numbers(size: usize, round: usize) -> impl Iterator<Item = usize> {
    (round * size..(round + 1) * size).map(scramble)
}

fn map_of_integers(size: usize, round: usize) -> usize {
    let mut map = HashMap::new();
    for key in numbers(size, 2 * round) {
        map.insert(key, key & 7);
    }
    let sum: usize = numbers(2 * size, round).map(|key| *map.get(&key).unwrap_or(&1)).sum();
    for key in numbers(size / 2, 4 * round) {
        map.remove(&key);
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

fn ordered_map(size: usize, round: usize) -> usize {
    let mut map = BTreeMap::new();
    for key in numbers(size, 2 * round) {
        map.insert(key, key & 7);
    }
    let sum: usize = numbers(2 * size, round).map(|key| *map.get(&key).unwrap_or(&1)).sum();
    for key in numbers(size / 2, 4 * round) {
        map.remove(&key);
    }
    sum + map.values().sum::<usize>()
}

fn heap(size: usize, round: usize) -> usize {
    let mut heap = BinaryHeap::new();
    numbers(size, round).for_each(|number| heap.push(number));
    let mut sum = 0;
    while let Some(number) = heap.pop() {
        sum = sum / 2 + number;
    }
    sum
}

fn deque(size: usize) -> usize {
    let mut queue = VecDeque::new();
    let mut sum = 0;
    for n in 0..size {
        queue.push_back(n);
        queue.push_back(sum & 255);
        sum += queue.pop_front().unwrap();
    }
    sum + queue.len()
}

fn middle<T: Ord + Copy>(items: impl Iterator<Item = T>) -> T {
    let mut items: Vec<_> = items.collect();
    items.sort();
    items[items.len() / 2]
}

fn sort_records(text: &str, round: usize) -> usize {
    let mut records: Vec<_> = text.split(' ').zip(numbers(text.len(), round)).collect();
    records.sort_by(|left, right| left.1.cmp(&right.1));
    records[records.len() / 2].1
}

fn shared_cells(size: usize) -> usize {
    let cells: Vec<_> = (0..size).map(Rc::new).collect();
    black_box(cells.clone()).iter().map(|cell| **cell).sum()
}

fn shuffle(size: usize) -> usize {
    let mut items: Vec<_> = (0..size).collect();
    fastrand::shuffle(&mut items);
    items.iter().sum()
}

fn rounded(number: usize) -> usize {
    let value = number as f64 / 1024.0;
    (value.floor() + value.sqrt().round() + value.sin().ceil()) as usize
}

pub fn run(name: &str, size: usize) {
    match name {
        "collections/map-integers" => measure(|round| map_of_integers(size, round)),
        "collections/map-words" => text::on_words(size, |text, _| map_of_words(text)),
        "collections/ordered-map" => measure(|round| ordered_map(size, round)),
        "collections/heap" => measure(|round| heap(size, round)),
        "collections/deque" => measure(|_| deque(black_box(size))),
        "sort/integers" => measure(|round| middle(numbers(size, round))),
        "sort/repeated" => measure(|_| middle(numbers(size, 0))),
        "sort/descending" => measure(|round| middle((0..size).map(|n| size + round - n))),
        "sort/words" => text::on_words(size, |text, _| middle(text.split(' ')).len()),
        "sort/records" => text::on_words(size, sort_records),
        "iter/chain" => measure(|round| {
            numbers(size, round).skip(3).filter(|n| n % 3 == 0).map(|n| n / 2).sum()
        }),
        "rc/clone" => measure(|_| shared_cells(size)),
        "rand/shuffle" => measure(|_| shuffle(size)),
        "math/rounding" => measure(|round| numbers(size, round).map(rounded).sum()),
        _ => panic!("no workload is called {name}"),
    }
}
