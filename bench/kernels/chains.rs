// Runs chains of iterator adapters over a vector.
fn main() {
    let numbers: Vec<i64> = (0..20000).map(|i| i * 7919 % 10007).collect();
    let mut total = 0;
    for round in 1..4000 {
        total += numbers.iter().map(|x| x * round).filter(|x| x % 3 == 0).sum::<i64>();
        let pairs = numbers.iter().zip(numbers.iter().skip(1));
        total += pairs.filter(|pair| pair.0 < pair.1).count() as i64;
        total ^= numbers.iter().enumerate().fold(0, |sum, pair| sum + (pair.0 as i64 ^ pair.1));
        let shifted: Vec<i64> = numbers.iter().take(5000).map(|x| x + round).collect();
        total += shifted[round as usize];
    }
    println!("{total}");
}
