use std::{
    alloc::{self, Layout},
    cell::RefCell,
    collections::{BTreeMap, BinaryHeap, HashMap, HashSet, VecDeque},
    hint::black_box,
    mem, ptr,
    rc::Rc,
    time::{Duration, Instant},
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

fn map_window(size: usize) -> usize {
    let mut map = HashMap::new();
    let mut sum = 0;
    for n in 0..4 * size {
        map.insert(n << 32, n);
        sum += map.remove(&(n.wrapping_sub(size) << 32)).unwrap_or(0);
    }
    sum
}

fn map_of_pairs(size: usize, round: usize) -> usize {
    let mut counts = HashMap::new();
    for n in numbers(size, round) {
        *counts.entry((n & 63, (n % size) >> 6)).or_insert(0) += 1;
    }
    counts.len()
}

fn paths(size: usize) -> Vec<String> {
    numbers(size, 0).map(|n| format!("/usr/share/documents/{n}.txt")).collect()
}

fn set_of_paths(names: &[String]) -> usize {
    let mut set = HashSet::new();
    for name in names {
        set.insert(name.as_str());
    }
    names.iter().filter(|name| set.contains(name.as_str())).count()
}

fn sort_floats(size: usize, round: usize) -> usize {
    let mut items: Vec<_> = numbers(size, round).map(|n| n as f64 / 3.0).collect();
    items.sort_by(f64::total_cmp);
    items[size / 2] as usize
}

fn borrows(size: usize) -> usize {
    let cell = black_box(RefCell::new(0));
    for n in 0..size {
        *black_box(&cell).borrow_mut() += n;
    }
    cell.into_inner()
}

fn blocks(size: usize) -> usize {
    let layout = Layout::from_size_align(size, 16).unwrap();
    unsafe {
        let block = alloc::alloc(layout);
        block.write(7);
        let value = black_box(block).read();
        alloc::dealloc(block, layout);
        value.into()
    }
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
        "collections/map-window" => measure(|_| map_window(size)),
        "collections/map-pairs" => measure(|round| map_of_pairs(size, round)),
        "collections/set-paths" => {
            let names = paths(size);
            measure(|_| set_of_paths(&names));
        }
        "sort/few-values" => measure(|round| middle(numbers(size, round).map(|n| n & 7))),
        "sort/nearly-sorted" => measure(|round| {
            middle((0..size).map(|n| if n % 50 == 7 { scramble(n + round) % size } else { n }))
        }),
        "sort/runs" => measure(|round| middle((0..size).map(|n| n * 8 % size + round))),
        "sort/floats" => measure(|round| sort_floats(size, round)),
        "sort/paths" => {
            let names = paths(size);
            measure(|_| middle(names.iter().map(String::as_str)).len());
        }
        "iter/flat-map" => measure(|round| {
            (round * size..(round + 1) * size).flat_map(|n| n..n + (n & 7)).map(scramble).sum()
        }),
        "cell/borrow" => measure(|_| borrows(size)),
        "alloc/block" => measure(|_| blocks(size)),
        "num/gcd" => measure(|round| {
            (round * size..(round + 1) * size).map(|n| num_integer::gcd(scramble(n), n)).sum()
        }),
        "cmp/clamp" => measure(|round| numbers(size, round).map(|n| n.clamp(size, 1 << 29)).sum()),
        "array/search" => {
            let items = Vec::from_iter(0..size);
            measure(|round| items.binary_search(&(scramble(round) % size)).unwrap());
        }
        "core/contains" => {
            let items = Vec::from_iter(0..size);
            measure(|_| items.contains(&black_box(size)).into());
        }
        "mem/replace" => {
            let mut names = paths(size);
            measure(|_| {
                names[0] = names
                    .iter_mut()
                    .fold(String::new(), |carried, name| mem::replace(name, carried));
                names[0].len()
            });
        }
        "ffi/read" => {
            let bytes = vec![0; 4 * size];
            measure(|_| {
                let read =
                    |at: usize| u32::from_le_bytes(*black_box(&bytes)[at..].first_chunk().unwrap());
                size + (0..size).map(|n| read(4 * (scramble(n) % size)) as usize).sum::<usize>()
            });
        }
        "ptr/swap" => {
            let mut items = Vec::from_iter(0..size);
            measure(|_| {
                let first = items.as_mut_ptr();
                for low in 0..size / 2 {
                    // SAFETY: both positions are below `size`.
                    unsafe { ptr::swap(first.add(low), first.add(size - 1 - low)) };
                }
                items[0]
            });
        }
        "test/assert" => {
            measure(|_| (0..size).filter(|n| black_box((n & 7 == 0, "eighth")).0).count())
        }
        "bench/run" => measure(|_| {
            let time_one = |_| {
                let start = Instant::now();
                black_box(0);
                start.elapsed()
            };
            black_box((0..size).map(time_one).sum::<Duration>());
            size
        }),
        _ => panic!("no workload is called {name}"),
    }
}
