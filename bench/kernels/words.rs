// Builds a text, splits it into words, and counts them in a map.
use std::collections::HashMap;

fn main() {
    let mut seed = 42i64;
    let mut text = String::new();
    for _ in 0..200000 {
        seed = (seed * 1103515245 + 12345) % 2147483648;
        let number = (seed >> 8) % 150 * ((seed >> 20) % 150);
        text += &format!("w{number} ");
    }
    let mut total = 0;
    for round in 0..40 {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for word in text.split(' ') {
            *counts.entry(word).or_insert(0) += 1;
        }
        for (word, count) in &counts {
            total += word.len() * count * count;
        }
        total += counts.get(format!("w{round}").as_str()).unwrap_or(&0);
    }
    println!("{total}");
}
