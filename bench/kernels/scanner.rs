#[derive(Clone, Copy)]
enum Class {
    Digit,
    Letter,
    Blank,
    Quote,
    Backslash,
    Hash,
    Other,
}

#[derive(Clone, Copy)]
enum State {
    Start,
    Word,
    Number,
    Text,
    Escape,
    Comment,
}

fn class_of(byte: u8) -> Class {
    match byte as char {
        '0'..='9' => Class::Digit,
        'A'..='Z' | 'a'..='z' | '_' => Class::Letter,
        ' ' | '\t' | '\n' => Class::Blank,
        '"' => Class::Quote,
        '\\' => Class::Backslash,
        '#' => Class::Hash,
        _ => Class::Other,
    }
}

fn next(state: State, class: Class) -> State {
    match (state, class) {
        (State::Text, Class::Quote) | (State::Comment, Class::Blank) => State::Start,
        (State::Text, Class::Backslash) => State::Escape,
        (State::Text | State::Escape, _)
        | (State::Start | State::Word | State::Number, Class::Quote) => State::Text,
        (State::Comment, _) | (_, Class::Hash) => State::Comment,
        (State::Word, Class::Digit) | (_, Class::Letter) => State::Word,
        (_, Class::Digit) => State::Number,
        _ => State::Start,
    }
}

fn main() {
    let mut bytes = Vec::new();
    let mut seed: i64 = 1;
    for _ in 0..500000 {
        seed = seed * 48271 % 2147483647;
        bytes.push((32 + seed % 95) as u8);
    }
    let mut counts = [0i64; 6];
    let mut state = State::Start;
    for _ in 0..80 {
        for &byte in &bytes {
            state = next(state, class_of(byte));
            counts[state as usize] += 1;
        }
    }
    println!("{}", counts[1] * 3 + counts[2] + counts[5]);
}
