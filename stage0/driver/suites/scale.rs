//! Huge programs build, and those past a limit are refused, under a cap on memory and time.

use std::{fs::File, path::Path, process::Stdio, time::Duration};

use anyhow::{Result, ensure};

use super::{Context, Suite, expect_same};
use crate::{files, process, target::Target};

const COUNT: usize = 10_000;
const MOST_MEBIBYTES: f64 = 600.0;
const TIME_LIMIT: Duration = Duration::from_secs(20);

/// A program whose `main` prints the value of `answer`. In `declarations` and `answer`, the text
/// between `<<` and `>>` is repeated `count` times, with `#` for 0, 1, 2… and `$` for one more.
struct Shape {
    name: &'static str,
    count: usize,
    declarations: &'static str,
    answer: &'static str,
    expected: usize,
}

const fn shape(
    name: &'static str,
    declarations: &'static str,
    answer: &'static str,
    expected: usize,
) -> Shape {
    Shape { name, count: COUNT, declarations, answer, expected }
}

/// `n` is 7, which the compiler cannot know.
const SHAPES: &[Shape] = &[
    shape("elifs", "", "if n < 0 { 0 } <<elif n == # { $ } >>else { 0 }", 8),
    shape("arms", "", "match n { <<# => n + #, >>_ => 0 }", 14),
    shape("text-arms", "", "match n.to_str() { <<\"#\" => #, >>_ => 0 }", 7),
    shape("alternatives", "", "match n { <<# | >>-1 => 1, _ => 0 }", 1),
    shape("variants", "enum E { <<V#(Int), >>}", "match E.V7(n) { <<E.V#(x) => x + #, >>}", 14),
    shape("fields", "type S = { <<f#: Int; >>}", "let s = S{ <<f#: n, >>}; s.f9", 7),
    shape("sum", "", "0<< + n>>", 7 * COUNT),
    shape("conjunction", "", "(true<< && n != -$>>) as Int", 1),
    shape("concatenation", "", "let s = n.to_str(); (s<< + s>>).len()", COUNT + 1),
    shape("chained-calls", "fn Int.next(&self) -> Int { *self + 1 }", "n<<.next()>>", 7 + COUNT),
    shape("statements", "", "var sum = 0; <<if n > # { sum += 1; } >>sum", 7),
    shape("variables", "", "<<let v# = n ^ #; >>(0<< | v#>>) & 7", 7),
    shape("owners", "", "<<var v# = [n]; v#.push(#); >>v9[1]", 9),
    shape("pushes", "", "var v = [0]; <<v.push(v[#] + n); >>v[2]", 14),
    shape(
        "exits",
        "fn f(n: Int) -> Option[Int] { let v = [n]; <<v.get(#)?; >>None }",
        "f(n).unwrap_or(3)",
        3,
    ),
    shape("loops", "", "var sum = 0; <<for i in #..n { sum += 1; } >>sum", 28),
    shape(
        "closures",
        "",
        "var sum = 0; <<let f# = |x: Int| x + n; sum = f#(sum); >>sum",
        7 * COUNT,
    ),
    shape("prints", "", "<<if n == -$ { io.println(\"a \" + n.to_str()); } >>n", 7),
    shape(
        "call-depth",
        "fn f0(n: Int) -> Int { n }\n<<fn f$(n: Int) -> Int { f#(n) + 1 }\n>>",
        "f10000(n)",
        7 + COUNT,
    ),
    shape(
        "call-cycle",
        "fn f0(n: Int) -> Int { if n > 0 { f10000(n - 1) } else { 5 } }\n\
         <<fn f$(n: Int) -> Int { if n > 0 { f#(n - 1) } else { 5 } }\n>>",
        "f0(n)",
        5,
    ),
    shape(
        "getters-of-globals",
        "var G: Vec[Int] = [];\nfn f0(n: Int) -> Vec[Int] { G }\n\
         <<var G#: Vec[Int] = [];\n\
         fn f$(n: Int) -> Vec[Int] { if n == # { G# } else { f#(n) } }\n>>",
        "f10000(n).len()",
        0,
    ),
    shape(
        "globals-put-back",
        "fn add(v: Vec[Int]) -> Vec[Int] { v.push(1); v }\n<<var G#: Vec[Int] = [];\n>>",
        "<<G# = add(G#); >>G7.len()",
        1,
    ),
    shape(
        "bequests",
        "fn with(v: &Vec[Int], x: Int) -> Vec[Int] { var w = *v; w.push(x); w }",
        "var v = [n]; <<v = with(&v, #); >>v.len()",
        COUNT + 1,
    ),
    shape("constants", "const C0: Int = 0;\n<<const C$: Int = C# + 1;\n>>", "C10000", COUNT),
    shape(
        "instances",
        "fn id[T](x: T) -> T { x }\n<<type T# = { x: Int; }\n>>",
        "0<< + id(T#{ x: 1 }).x>>",
        COUNT,
    ),
    shape("defers", "", "var sum = 0; { <<defer { sum += 1; } >>} sum", COUNT),
    shape(
        "owners-and-exits",
        "fn f(n: Int) -> Int { <<let v# = [n]; if n == -$ { return v#[0]; } >>1 }",
        "f(n)",
        1,
    ),
    shape("captures", "", "<<let v# = n; >>let f = || 0<< + v#>>; f()", 7 * COUNT),
    shape("pairs", "", "match (n, n + 1) { <<(#, $) => #, >>_ => 0 }", 7),
    shape("contracts", "fn f(n: Int) -> Int <<requires: n != -$ >>{ n }", "f(n)", 7),
    shape(
        "globals",
        "var G0: Int = io.args().len();\n<<var G$: Int = G# + 1;\n>>",
        "G10000",
        COUNT + 1,
    ),
    shape(
        "nested-structs",
        "type T0 = { x: Int; }\n<<type T$ = { x: T#; }\n>>",
        "var t: T10000; (t == t) as Int",
        1,
    ),
    shape(
        "borrow-depth",
        "fn f0(v: &Int) -> &Int { v }\n<<fn f$(v: &Int) -> &Int { f#(v) }\n>>",
        "*f10000(&n)",
        7,
    ),
    shape("reborrows", "", "var x = n; let r0 = &mut x; <<let r$ = &mut *r#; >>*r10000", 7),
    shape("live-borrows", "", "<<let r# = &n; >>0<< + *r#>>", 7 * COUNT),
    shape("rebound-borrow", "", "let zero = 0; var r = &zero; <<if n == # { r = &n; } >>*r", 7),
    shape(
        "confined-blocks",
        "fn f(n: Int) -> Int { var sum = 0; <<unsafe { sum += n; } >>sum }",
        "f(n)",
        7 * COUNT,
    ),
    shape(
        "conditional-moves",
        "fn keep(v: Vec[Int]) -> Vec[Int] { v }",
        "<<let v# = [n]; >><<if n == # { keep(v#); } >>n",
        7,
    ),
    shape(
        "vector-loops",
        "fn f(a: &mut Vec[Int], n: Int) { <<for i in 0..n { a[i] += 1; } >>}",
        "var a = Vec[Int].filled(n, 0); f(&mut a, n); a[0]",
        COUNT,
    ),
    shape("parameters", "fn f(<<a#: Int, >>) -> Int { a9 }", "f(<<n + #, >>)", 16),
    shape(
        "opened-modules",
        "<<module m# { pub fn f#() -> Int { 1 } }\nuse m#.*;\n>>",
        "0<< + f#()>>",
        COUNT,
    ),
    Shape {
        count: 50_000,
        ..shape("live-variables", "", "<<var v# = 0; >><<if n > # { v# = 1; } >>0<< + v#>>", 7)
    },
    Shape { count: 1_000_000, ..shape("vector", "", "let v = [<<#, >>]; v[n]", 7) },
    Shape { count: 1_000_000, ..shape("array", "const A: [1000000]Int32 = [<<#, >>];", "A[n]", 7) },
    Shape { count: 2000, ..shape("modules", "<<use m#;\n>>", "0<< + m#.one()>>", 2000) },
];

/// Programs past a limit, and the words that name it.
const EXCESSES: &[(Shape, &str)] = &[
    (shape("parentheses", "", "<<(>>n<<)>>", 0), NESTING),
    (shape("blocks", "", "<<if n > 0 { >>n<< } else { 0 }>>", 0), NESTING),
    (shape("prefixes", "", "<<- >>n", 0), NESTING),
    (shape("closures", "", "<<|x| >>n", 0), NESTING),
    (shape("types", "fn f(v: <<Vec[>>Int<<]>>) {}", "n", 0), NESTING),
    (shape("patterns", "", "match n { <<Some(>>x<<)>> => 1 }", 0), NESTING),
    (shape("modules", "<<module m { >><<}>>", "n", 0), NESTING),
    (Shape { count: 200_000, ..shape("chain", "", "n<< + n>>", 0) }, "100000"),
    (shape("instances", "fn f[T](x: T) -> Int { f([x]) }", "f(n)", 0), "128"),
    (shape("forking-instances", "fn f[T](x: T) -> Int { f([x]) + f(Some(x)) }", "f(n)", 0), "128"),
    (shape("doubling-instances", "fn f[T](x: T) -> Int { f((x, x)) }", "f(n)", 0), "128"),
    (
        shape(
            "growing-type",
            "type G[T] = { next: Vec[G[Vec[T]]]; }",
            "var g: G[Int]; g.clone(); n",
            0,
        ),
        "400",
    ),
    (shape("evaluation", "fn f() -> Int { loop {} }", "const { f() }", 0), "steps"),
];
const NESTING: &str = "nested more than 256 deep";

pub fn add(suite: &mut Suite) -> Result<()> {
    if suite.context.chain.target != Target::Linux {
        return Ok(());
    }
    for (shape, limit) in EXCESSES {
        suite.test(format!("scale/past-limit/{}", shape.name), 2, &["time"], |context, scratch| {
            write_sources(scratch, shape)?;
            check_refusal(context, scratch, limit)
        });
    }
    suite.test("scale/past-limit/file".into(), 2, &["time"], |context, scratch| {
        File::create(scratch.join("main.xi"))?.set_len((256 << 20) + 1)?;
        check_refusal(context, scratch, "256 MiB")
    });
    for shape in SHAPES {
        for level in ["-O0", "-O2"] {
            suite.test(
                format!("scale/{} {level}", shape.name),
                2,
                &["time"],
                move |context, scratch| check(context, scratch, shape, level),
            );
        }
    }
    Ok(())
}

fn expand(template: &str, count: usize) -> String {
    let Some((before, (unit, after))) =
        template.split_once("<<").and_then(|(before, rest)| Some((before, rest.split_once(">>")?)))
    else {
        return template.into();
    };
    let copy =
        |index: usize| unit.replace('#', &index.to_string()).replace('$', &(index + 1).to_string());
    before.to_owned() + &(0..count).map(copy).collect::<String>() + &expand(after, count)
}

fn write_sources(scratch: &Path, shape: &Shape) -> Result<()> {
    let template = format!(
        "use xiom.io;\n{}\nfn main() {{\n  let n = io.args().len() + 6;\n  io.println({{ {} }});\n}}\n",
        shape.declarations, shape.answer
    );
    files::write(&scratch.join("main.xi"), expand(&template, shape.count))?;
    if shape.name == "modules" {
        for index in 0..shape.count {
            files::write(&scratch.join(format!("m{index}.xi")), "pub fn one() -> Int { 1 }\n")?;
        }
    }
    Ok(())
}

/// The verifiers are not linear, so they stay off.
fn build(context: &Context, scratch: &Path, level: &str) -> Result<process::Outcome> {
    let [source, program, record] = ["main.xi", "main", "peak"].map(|name| scratch.join(name));
    let mut compiler = context.chain.command(context.stage);
    compiler.arg(source).args([level, "-o"]).arg(&program);
    let mut capped = std::process::Command::new("timeout");
    capped
        .arg(TIME_LIMIT.as_secs().to_string())
        .arg(compiler.get_program())
        .args(compiler.get_args());
    let built =
        process::run_with(&mut process::weighed(&capped, &record), Stdio::null(), 2 * TIME_LIMIT)?;
    let used = process::peak_mebibytes(&record)?;
    ensure!(used <= MOST_MEBIBYTES, "the build used {used:.0} MiB");
    Ok(built)
}

fn ending(built: &process::Outcome) -> String {
    format!("the build ended with {}\n{:.300}", built.status, built.stderr)
}

fn check_refusal(context: &Context, scratch: &Path, limit: &str) -> Result<()> {
    let built = build(context, scratch, "-O2")?;
    let names_limit = built.stderr.lines().next().is_some_and(|line| line.contains(limit));
    ensure!(built.status.code() == Some(1) && names_limit, ending(&built));
    Ok(())
}

fn check(context: &Context, scratch: &Path, shape: &Shape, level: &str) -> Result<()> {
    write_sources(scratch, shape)?;
    let built = build(context, scratch, level)?;
    ensure!(built.status.success(), ending(&built));
    let output = process::output(&mut context.chain.program(&scratch.join("main")))?;
    expect_same("the output", format!("{}\n", shape.expected).as_bytes(), output.as_bytes())
}
