struct Item {
    key: i64,
    tag: i64,
}

fn sort<T>(items: &mut Vec<T>, low: usize, high: usize, less: &impl Fn(&T, &T) -> bool) {
    if high - low < 2 {
        return;
    }
    items.swap((low + high) / 2, high - 1);
    let mut split = low;
    for i in low..high - 1 {
        if less(&items[i], &items[high - 1]) {
            items.swap(i, split);
            split += 1;
        }
    }
    items.swap(split, high - 1);
    sort(items, low, split, less);
    sort(items, split + 1, high, less);
}

fn main() {
    let mut seed = 1;
    let mut total = 0;
    for _ in 0..12 {
        let mut items = Vec::new();
        for tag in 0..100000 {
            seed = seed * 48271 % 2147483647;
            items.push(Item { key: seed, tag });
        }
        sort(&mut items, 0, 100000, &|a: &Item, b: &Item| a.key < b.key);
        total += items[5].tag;
        for _ in 0..10 {
            sort(&mut items, 0, 100000, &|a: &Item, b: &Item| a.tag < b.tag);
        }
        total += items[5].key;
    }
    println!("{total}");
}
