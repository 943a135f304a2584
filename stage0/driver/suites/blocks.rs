//! Random confined blocks: a value of some type leaves by some route, at some nesting, and perhaps
//! a fault comes before or after. The program is built with `--check-heap`, which poisons discarded
//! arena memory, and checks what each holder has once later blocks have reused the arena.

use std::{fmt::Write, path::Path};

use anyhow::Result;
use fastrand::Rng;

use super::{Context, Suite, cases::Case};
use crate::files;

const BATCH_COUNT: u64 = 4;
const BLOCKS_PER_BATCH: usize = 100;

const START: &str = r#"// flags: --check-heap
use xiom.cell.RefCell;
use xiom.error;
use xiom.io;
use xiom.rc.Rc;
use xiom.sync.Channel;
use xiom.sync.Mutex;
use xiom.thread;

type Pair[T] = { name: Str; inner: T; }
enum Either[T] { Empty, Full(count: Int, inner: T) }

fn text(n: Int) -> Str { "a string that is built at run time, number " + n.to_str() }
fn boxed[T](inner: T) -> Box[T] { Box.new(inner) }
fn entry[T](n: Int, inner: T) -> Map[Str, T] {
  var map = Map[Str, T].new();
  map.insert(text(n), inner);
  map
}
fn replace[T](target: &mut T, value: T) { *target = value; }
fn fail[T](value: T) -> Result[Int, Option[T]] { Err(Some(value)) }
fn dive(n: Int) -> Int { if n < 0 { 0 } else { dive(n + 1) * 31 ^ n } }

fn scribble() {
  var junk = Vec[Str].new();
  for n in 0..40 { junk.push(text(-n)); }
  unsafe { for n in 0..40 { junk[n] = [text(-n), text(n)].join("-"); } }
}
"#;

/// How a value gets out. In each text, `$` is the case's number, and `T$` its type.
struct Route {
    /// Makes a holder of `OLD`.
    setup: &'static str,
    store: &'static str,
    /// What the holder has at the end.
    held: &'static str,
    exit: Exit,
}

#[derive(PartialEq)]
enum Exit {
    /// The block goes on after the store.
    Later,
    /// The store leaves the block.
    AtOnce,
    /// The store is the value of every block around it.
    AsValue,
    /// The store returns from the function.
    Returning,
}

const fn later(setup: &'static str, store: &'static str, held: &'static str) -> Route {
    Route { setup, store, held, exit: Exit::Later }
}

const VARIABLE: &str = "var holder = OLD;";

const ROUTES: [Route; 16] = [
    later(VARIABLE, "holder = VALUE;", "holder"),
    later(VARIABLE, "replace(&mut holder, VALUE);", "holder"),
    later(VARIABLE, "let own = VALUE; let out = &mut holder; *out = own;", "holder"),
    later("var holder = (0, OLD);", "holder.1 = VALUE;", "holder.1"),
    later("var holder = [OLD];", "holder[0] = VALUE;", "holder[0]"),
    // A second push, by a wrong retry, would give an index out of bounds.
    later(
        "var holder = [OLD];",
        "holder.push(VALUE);",
        "holder[holder.len() / 3 + holder.len() - 1]",
    ),
    later("GLOBAL_$ = [OLD];", "keep_$(VALUE);", "GLOBAL_$[0]"),
    later(
        "var holder: fn() -> T$ = || OLD;",
        "let captured = VALUE; holder = || captured;",
        "holder()",
    ),
    later(
        "let holder = Rc.new(RefCell.new(OLD));",
        "holder.borrow_mut().set(VALUE);",
        "holder.borrow().get()",
    ),
    later("let holder = Mutex.new(OLD);", "holder.lock().set(VALUE);", "holder.lock().get()"),
    later(
        "let holder = Channel[T$].new();",
        "holder.send(VALUE);",
        "holder.try_recv().unwrap_or(OLD)",
    ),
    later(
        "let holder = Mutex.new(OLD);",
        "let sent = VALUE; thread.spawn(|| holder.lock().set(sent)).join();",
        "holder.lock().get()",
    ),
    Route { exit: Exit::AtOnce, ..later(VARIABLE, "holder = VALUE; break @out;", "holder") },
    Route { exit: Exit::AsValue, ..later(VARIABLE, "VALUE", "holder") },
    Route { exit: Exit::Returning, ..later(VARIABLE, "return Err(Some(VALUE));", "holder") },
    Route { exit: Exit::Returning, ..later(VARIABLE, "fail(VALUE)?;", "holder") },
];

const FAULTS: [&str; 4] = [
    "unsafe { *bad = 1; }",
    "let read = unsafe { *bad };",
    "let quotient = 1 / zero;",
    "let depth = dive(zero);",
];

/// A type, and an expression for a value of it that depends on `n`.
fn any_type(random: &mut Rng, depth: usize) -> (String, String) {
    if depth == 0 {
        return ("Str".into(), "text(n)".into());
    }
    let (inner, value) = any_type(random, depth - 1);
    match random.u8(..7) {
        0 => (format!("Vec[{inner}]"), format!("[{value}, {value}]")),
        1 => (format!("Option[{inner}]"), format!("Some({value})")),
        2 => (format!("Box[{inner}]"), format!("boxed[{inner}]({value})")),
        3 => (format!("(Int, {inner})"), format!("(n, {value})")),
        4 => (format!("Map[Str, {inner}]"), format!("entry[{inner}](n, {value})")),
        5 => (format!("Either[{inner}]"), format!("Either.Full(n, {value})")),
        _ => {
            (format!("Pair[{inner}]"), format!("Pair[{inner}]{{ name: text(n), inner: {value} }}"))
        }
    }
}

fn any_keyword(random: &mut Rng) -> &'static str {
    if random.u8(..4) == 0 { "checked" } else { "unsafe" }
}

/// Declares `test_$`, which prints `$ true` as the block's function ends, and again after that.
fn any_case(random: &mut Rng) -> String {
    let depth = random.usize(..4);
    let (name, value) = any_type(random, depth);
    let route = &ROUTES[random.usize(..ROUTES.len())];
    let fault = FAULTS[random.usize(..FAULTS.len())];
    // The faults that need `unsafe` get a block of their own only if the keyword lacks that power.
    let keyword = any_keyword(random);
    let fault = match fault.split_once("unsafe ") {
        Some((before, after)) if keyword == "unsafe" => format!("{before}{after}"),
        _ => fault.into(),
    };
    let (before, after) = match random.u8(..3) {
        0 => (&*fault, ""),
        1 if route.exit == Exit::Later => ("", &*fault),
        _ => ("", ""),
    };
    let mut block =
        format!("{keyword} {{ let own = make_$(7); {before} {} {after} }}", route.store);
    for _ in 0..random.u8(..3) {
        block = format!("{} {{ let own = make_$(8); {block} }}", any_keyword(random));
    }
    if route.exit == Exit::AsValue {
        block = format!("holder = {block};");
    }
    let held = if before.is_empty() && route.exit != Exit::Returning { "VALUE" } else { "OLD" };
    let has_fault = !before.is_empty() || !after.is_empty();
    let outcome = match route.exit {
        _ if has_fault => "Err(None)",
        Exit::Returning => "Err(Some(VALUE))",
        _ => "Ok(1)",
    };
    let caller = if random.bool() { "" } else { any_keyword(random) };
    let case = format!(
        "type T$ = {name};\n\
         var GLOBAL_$: Vec[T$] = [];\n\
         fn make_$(n: Int) -> T$ {{ {value} }}\n\
         fn keep_$(value: T$) {{ GLOBAL_$[0] = value; }}\n\
         fn run_$(bad: *Int, zero: Int) -> Result[Int, Option[T$]] {{\n  {}\n  \
           defer {{ scribble(); io.println(\"$ \" + ({} == {held}).to_str()); }}\n  \
           @out: loop {{ {block} break; }}\n  Ok(1)\n}}\n\
         fn test_$() {{\n  let outcome = {caller} {{ run_$(null, 0) }};\n  scribble();\n  \
           let is_right = outcome == {outcome} && error.take_fault().is_some() == {has_fault};\n  \
           io.println(\"$ \" + is_right.to_str());\n}}\n",
        route.setup, route.held,
    );
    case.replace("VALUE", "make_$(2)").replace("OLD", "make_$(1)")
}

pub fn add(suite: &mut Suite) -> Result<()> {
    for seed in 0..BATCH_COUNT {
        let body = move |context: &Context, scratch: &Path| check_batch(context, scratch, seed);
        suite.test(format!("generated/blocks/{seed}"), 1, &[], body);
    }
    Ok(())
}

fn check_batch(context: &Context, scratch: &Path, seed: u64) -> Result<()> {
    let random = &mut Rng::with_seed(seed);
    let (mut cases, mut calls, mut expected) = (String::new(), String::new(), String::new());
    for number in 0..BLOCKS_PER_BATCH {
        cases += &any_case(random).replace('$', &number.to_string());
        writeln!(calls, "  test_{number}();")?;
        writeln!(expected, "{number} true\n{number} true")?;
    }
    let source = scratch.join("blocks.xi");
    files::write(&source, format!("{START}{cases}fn main() {{\n{calls}}}\n"))?;
    files::write(&source.with_extension("out"), expected)?;
    let case = Case::read(&source)?;
    for level in ["-O0", "-O2"] {
        case.check(context, tempfile::tempdir_in(scratch)?.path(), level)?;
    }
    Ok(())
}
