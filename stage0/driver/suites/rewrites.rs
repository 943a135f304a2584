//! The shapes of arithmetic that the optimiser rewrites, beside stage 0, which rewrites nothing.
//!
//! For 8 bits, `x` and `y` take every pair of values, and a lone constant takes every value. Wider
//! types take 256 values near their edges.

use std::path::Path;

use anyhow::Result;

use super::{Context, Suite, expect_same};
use crate::{files, process};

const OPERATORS: [&str; 8] = ["+", "-", "*", "&", "|", "^", "<<", ">>"];
const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

/// `A` and `B` are constants, `D` is a constant but zero, and `T` is the type. `P` and `Q` are each
/// of the operators above, and `R` and `S` each comparison.
const SHAPES: &str = "
    x + A; A - x; x - A; x * A; x / D; x % D; A / (x | 1); x & A; x | A; x ^ A; x << A; x >> A
    A << x; A >> x; x == A; x != A; x < A; x <= A; x > A; x >= A; A < x; x % D == 0; x % D < 0
    (x & 127) / D; (x & 127) % D; (x & 127) >> A; x as Int / D as Int; x as UInt32 % (A as UInt32).max(1)
    x as Int < A as Int; x as UInt == A as UInt; x as UInt32 as UInt == A as UInt; x.rotate_left(A as Int)
    x << A | x >> (8 * sizeof[T]()) as T - A; x.min(A); x.max(A); -x + A; ~x & A; (x * A) as Int8
    x + A + B; x * A * B; (x + A) * B; x & A & B; x | A | B; x ^ A ^ B; x << A << B; x >> A >> B
    x << A >> B; x >> A << B; x & A | x & B; (x | A) & B; (x ^ A) & B; (x & A) >> B; (x & A) == B
    (x & A) < B; (x | A) > B; x + A < B; x + A - (x + B); x + A == x + B; x + A < x + B; x / D * A
    x >= A && x <= B; x < A || x > B; (if x < 3 { A } else { B }) == A; (if x > A { x < B } else { x == B })
    x + y; x - y; x * y; x / (y | 1); x % (y | 1); x << y; x >> y; x << (y & 7); x >> (y & 63)
    x + -y; x - y + y; y + (x - y); x + y - x; x + y - y; x ^ x; x & x; x | x; x - x; ~~x; -(-x)
    x - y == 0; x ^ y != 0; x < y; x <= y; !(x < y); (x as Int) < y as Int; (x as UInt) < y as UInt
    x << y | x >> (8 * sizeof[T]()) as T - y; (x & 127) / (y & 127 | 1); (x & 127) % (y & 127 | 1)
    (if x < y { 1 } else { 0 }); (if x < y { 0 } else { 1 }); (if x < y { x + 1 } else { x }); x.abs()
    (x as Int * y as Int) as T; (x as Int + y as Int) as Int8; x.checked_add(y).is_some(); x.checked_mul(y).is_some()
    (x P y) Q x; (x P y) Q y; x Q (x P y); (x P y) R x; x P y R 0; (x P y) R (y P x); -x P ~y; (x P 1) R (y P 1)
    x R y && x S y; x R y || y S x; x R 3 && x S 100; x R 3 || x S 4; (x R y) as T P x; (if x R y { x } else { y }) S x
    ((x > y) as Int - (x < y) as Int) R 0; ((x > y) as Int - (x < y) as Int) R 1
    (if x < y { -1 } else { (x > y) as Int }) R 0
    x == A || x == B || x == 9; (match x { 1 | 5..=9 => A, 2 | 40 => B, 3 => 7, 100 => 9, _ => 0 })
    x / D / 3; x % D % 4
    x % D & 7; y << x % 64; y >> x % 24; x % 96 & A; (x % D) as Int8; x.trailing_zeros(); x.leading_zeros()
    x as UInt / D as UInt; (x as UInt * 0x0101_0101_0101_0101) / (D as UInt | 1); (x as Int) << A as Int << B as Int
    (x as UInt) << A as UInt >> A as UInt; (x as UInt32) << A as UInt32 | (x as UInt32) >> 32 - A as UInt32
    (x as UInt) << y as UInt | (x as UInt) >> 64 - y as UInt; (if x % 8 == 0 { x / 8 } else { y }); (x as Int16) >> 3
    (if x R y { x as Int + 1 } else { x as Int }); (if !((x as Float64) R y as Float64) { x } else { y })
    x as Int | 1 << y as Int; x as Int & ~(1 << y as Int); x as Int & (1 << y as Int) == 0
    (x as Int) >> y as Int & 1 == 1
    order(x, y) R 0; x as Float64 / 8.0 * 1024.0; (x as Float64).abs(); (match x { 0..=3 | 9 => A, _ => B })
    -(A as Int as Float64 / 3.0 + 0.5 * B as Int as Float64 - 1.0).abs() * x as Float64
    (match x { 0 | 3 => -300, 1 => 70000, 2 | 9 => -1, _ => 5 })
    A.count_ones() + A.leading_zeros() + A.trailing_zeros() + x as Int; A.swap_bytes() ^ A.rotate_left(3) ^ x
";

/// Shapes for loops over the pairs, which run in the lanes of vectors.
const LANE_SHAPES: &str = "
    x P y; ((x as Int) P y as Int) >> 1; ((x as Int32) P y as Int32) >> 4; (x R y) as T; (if x R y { x } else { y })
    (if x R 100 { x + y } else { 3 }); ((x as UInt) R y as UInt) as T; (x as Int + 1 R y as Int) as T; x P 3; -x & ~y
    x.min(y); x.max(y); (x as Int - y as Int).abs(); (x as Int + y as Int).min(127); (x as Int - y as Int).max(0)
    (x as Int * 0x1_0000_0001 + y as Int) * y as Int >> 33; (x as Int * 0x0100_0001).min(y as Int * 0x7000_0003) >> 29
    x as Int * 17 + y as Int * 5; x as Int * y as Int >> 8; (x as UInt32).rotate_left(y as Int) >> 16
    (x as Int8) P y as Int8
    (x < y && x > 9) as T; (if x < y { x == 7 } else { y > 9 }) as T
    ((x as Int32 as Float32) R y as Int32 as Float32) as T
";

pub fn add(suite: &mut Suite) -> Result<()> {
    for bits in [8, 16, 32, 64] {
        for sign in ["Int", "UInt"] {
            suite.test(format!("rewrites/{sign}{bits}"), 1, &[], move |context, scratch| {
                check(context, scratch, sign, bits)
            });
        }
    }
    Ok(())
}

/// 256 bit patterns: all of them for 8 bits.
fn inputs(bits: u32) -> Vec<u64> {
    let near_power = |index: u64| {
        (1u64 << (index / 4 % u64::from(bits))).wrapping_add(index % 3).wrapping_sub(1)
    };
    let pattern = |index: u64| match index % 4 {
        _ if bits == 8 => index,
        0 => (index / 4).wrapping_sub(20),
        1 => near_power(index),
        2 => near_power(index).wrapping_neg(),
        _ => index.wrapping_mul(0x9E37_79B9_7F4A_7C15),
    };
    (0..256).map(pattern).map(|pattern| pattern & u64::MAX >> (64 - bits)).collect()
}

/// The shape with each choice of its constants.
fn instances(shape: &str, bits: u32) -> Vec<String> {
    let (top, all) = (1u64 << (bits - 1), u64::MAX >> (64 - bits));
    let names: Vec<_> = ["A", "B", "D"].into_iter().filter(|name| shape.contains(name)).collect();
    let edges = vec![0, 1, 2, 3, 7, u64::from(bits) - 1, top - 1, top, all - 3, all];
    let values = if names.len() == 1 { inputs(bits) } else { edges };
    let choices =
        [('P', &OPERATORS[..]), ('Q', &OPERATORS), ('R', &COMPARISONS), ('S', &COMPARISONS)];
    let mut texts = vec![shape.to_owned()];
    for (name, operators) in choices.into_iter().filter(|(name, _)| shape.contains(*name)) {
        let with = |operator: &&str| {
            texts.iter().map(|text| text.replace(name, operator)).collect::<Vec<_>>()
        };
        texts = operators.iter().flat_map(with).collect();
    }
    names.iter().fold(texts, |texts, name| {
        let values = values.iter().filter(|value| **value != 0 || *name != "D");
        values
            .flat_map(|value| {
                texts.iter().map(move |text| text.replace(name, &format!("({value:#x} as T)")))
            })
            .collect()
    })
}

fn listed(shapes: &str) -> impl Iterator<Item = &str> {
    shapes.split([';', '\n']).map(str::trim).filter(|shape| !shape.is_empty())
}

fn program(sign: &str, bits: u32) -> String {
    let values: Vec<_> = inputs(bits).iter().map(|value| format!("{value:#x} as T")).collect();
    let (mut functions, mut calls) = (String::new(), String::new());
    for (index, shape) in listed(SHAPES).enumerate() {
        let step = |text: &String| format!("  sum = sum * 31 + ({text}) as Int;\n");
        let steps: String = instances(shape, bits).iter().map(step).collect();
        functions += &format!(
            "#[cold]\nfn f{index}(x: T, y: T) -> Int {{\n  var sum = 0;\n{steps}  sum\n}}\n"
        );
        calls += &format!(
            "  survey({shape:?}, {}, f{index});\n",
            if shape.contains('y') { 256 } else { 1 }
        );
    }
    let lanes = listed(LANE_SHAPES).flat_map(|shape| instances(shape, bits));
    for (index, text) in lanes.enumerate() {
        let each = "for i in 0..results.len() { let x = xs[i]; let y = ys[i];";
        functions += &format!(
            "fn g{index}(xs: &Vec[T], ys: &Vec[T], results: &mut Vec[T]) -> Int {{
  var sum = 0;
  {each} results[i] = ({text}) as T; }}
  {each} sum += ({text}) as Int; }}
  sum
}}\n"
        );
        calls += &format!("  survey_lanes({text:?}, &xs, &ys, g{index});\n");
    }
    let stride = if bits == 8 { 1 } else { 15 };
    format!(
        "use xiom.io;
type T = {sign}{bits};
const VALUES: [256]T = [{}];
fn survey(name: Str, count: Int, shape: fn(T, T) -> Int) {{
  var sum = 0;
  for x in VALUES {{ for y in VALUES.slice(0, count) {{ sum = sum.rotate_left(7) * 31 + shape(x, y); }} }}
  io.println(name + \": \" + sum.to_str());
}}
fn survey_lanes(name: Str, xs: &Vec[T], ys: &Vec[T], shape: fn(&Vec[T], &Vec[T], &mut Vec[T]) -> Int) {{
  var results = xs.clone();
  var sum = shape(xs, ys, &mut results);
  for result in results {{ sum = sum * 31 + result as Int; }}
  io.println(name + \" in lanes: \" + sum.to_str());
}}
fn order(x: T, y: T) -> Int {{ if x == 5 {{ -1 }} else {{ (x > y) as Int - (x < y) as Int }} }}
{functions}fn main() {{
  var xs = Vec[T].new();
  var ys = Vec[T].new();
  for pair in 0..65536 / {stride} {{
    xs.push(VALUES[pair * {stride} % 256]);
    ys.push(VALUES[pair * {stride} / 256]);
  }}
{calls}}}\n",
        values.join(", ")
    )
}

fn check(context: &Context, scratch: &Path, sign: &str, bits: u32) -> Result<()> {
    let (source, executable) =
        (scratch.join("main.xi"), scratch.join(context.chain.target.executable("main")));
    files::write(&source, program(sign, bits))?;
    let run = |mut compiler: std::process::Command, flags: &[&str]| {
        process::output(compiler.arg(&source).args(flags).arg("-o").arg(&executable))?;
        process::output(&mut context.chain.program(&executable))
    };
    let expected = run(context.chain.command(0), &[])?;
    for level in ["-O0", "-O2"] {
        expect_same(level, expected.as_bytes(), run(context.xiom(), &[level])?.as_bytes())?;
    }
    Ok(())
}
