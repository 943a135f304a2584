// Sorts records with closures, and searches them.
struct Record {
    group: i64,
    score: i64,
    id: i64,
}

fn main() {
    let mut seed = 42i64;
    let mut total = 0;
    for _ in 0..10 {
        let mut records = Vec::new();
        for id in 0..200000 {
            seed = (seed * 1103515245 + 12345) % 2147483648;
            records.push(Record { group: (seed >> 20) % 100, score: (seed >> 4) % 100000, id });
        }
        records.sort_by(|a, b| a.group.cmp(&b.group).then(b.score.cmp(&a.score)));
        for i in 0..1000 {
            total += records[i * 200].id;
        }
        records.sort_by(|a, b| a.score.cmp(&b.score));
        for score in 0..100000 {
            let wanted = score * 7919 % 100000;
            total += records.partition_point(|record| record.score < wanted) as i64;
        }
    }
    println!("{total}");
}
