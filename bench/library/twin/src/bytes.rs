use std::hint::black_box;

use base64::{Engine, prelude::BASE64_STANDARD};
use openssl::{cipher::Cipher, cipher::CipherRef, cipher_ctx::CipherCtx, sha};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use crate::{measure, scramble};

const PAGE: usize = 4096;
const ESCAPED: AsciiSet = NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

fn on_runs(size: usize, work: impl Fn(&mut [u8], &[u8]) -> usize) {
    let [mut first, second] = [0; 2].map(|_| vec![1; size + 2 * PAGE]);
    let [to, from] = [&first, &second].map(|run| run.as_ptr().align_offset(PAGE));
    measure(|round| {
        let turns = (round..round + 16).map(|turn| {
            let (to, from) = (to + 16 * (turn & 3), from + PAGE / 2 + 4 * (turn & 12));
            work(&mut first[to..to + size], &second[from..from + size])
        });
        turns.sum()
    });
}

fn seal(cipher: &CipherRef, key: &[u8], data: &[u8]) {
    let mut context = CipherCtx::new().unwrap();
    context.encrypt_init(Some(cipher), Some(key), None).unwrap();
    let (mut output, mut tag) = (vec![0; data.len()], [0; 16]);
    measure(|_| {
        context.encrypt_init(None, None, Some(&[3; 12])).unwrap();
        context.cipher_update(data, Some(&mut output)).unwrap();
        context.cipher_final(&mut []).unwrap();
        context.tag(&mut tag).unwrap();
        tag[0] as usize
    });
}

pub fn run(name: &str, size: usize) {
    let bytes: Vec<_> = (0..size).map(|n| scramble(n) as u8).collect();
    let data = || black_box(&bytes[..]);
    match name {
        "bulk/copy" => on_runs(size, |to, from| {
            to.copy_from_slice(from);
            0
        }),
        "bulk/fill" => on_runs(size, |to, _| {
            to.fill(1);
            0
        }),
        "bulk/compare" => on_runs(size, |left, right| (*left).cmp(right) as usize),
        "bulk/find" => on_runs(size, |run, _| unsafe {
            libc::memchr(run.as_ptr().cast(), 0, run.len()).is_null() as usize
        }),
        "crypto/sha256" => measure(|_| {
            let mut digest = sha::Sha256::new();
            digest.update(data());
            digest.finish()[0] as usize
        }),
        "crypto/sha512" => measure(|_| {
            let mut digest = sha::Sha512::new();
            digest.update(data());
            digest.finish()[0] as usize
        }),
        "crypto/aes-128-gcm" => seal(Cipher::aes_128_gcm(), &[2; 16], data()),
        "crypto/aes-256-gcm" => seal(Cipher::aes_256_gcm(), &[2; 32], data()),
        "crypto/chacha20-poly1305" => seal(Cipher::chacha20_poly1305(), &[2; 32], data()),
        "hash/crc32" => measure(|_| crc32fast::hash(data()) as usize),
        "encoding/base64" => measure(|_| black_box(BASE64_STANDARD.encode(data())).len()),
        "encoding/from-base64" => {
            let text = BASE64_STANDARD.encode(data());
            measure(|_| BASE64_STANDARD.decode(&text).unwrap()[size - 1] as usize);
        }
        "encoding/hex" => measure(|_| hex::decode(hex::encode(data())).unwrap()[size - 1] as usize),
        "encoding/percent" => measure(|_| percent_encode(data(), &ESCAPED).to_string().len()),
        "encoding/utf8" => {
            let text = "plain words, größer, 文字 ".repeat(size / 30);
            measure(|_| str::from_utf8(black_box(text.as_bytes())).is_ok() as usize);
        }
        _ => panic!("no workload is called {name}"),
    }
}
