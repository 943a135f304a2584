//! Rules that the library's source keeps: it has comments and contracts, and no generic body goes unchecked.

use std::{collections::BTreeSet, path::Path, process::Command};

use anyhow::{Result, ensure};
use object::{Object, ObjectSymbol};
use regex_lite::Regex;

use super::{Context, Suite, cases::Case};
use crate::{files, process};

/// The cases whose instances count.
const CASES: [&str; 6] = ["crypto", "formats", "library", "logging", "random", "windows"];

/// Uses the bodies that serve only stage 0, whose symbols have no module.
const STAGE_0_CASE: &str = "library/stage_0_has_its_own_bodies.xi";

/// Stand for every type of their kind, whose own name is in an instance's.
const FAMILIES: [&str; 3] = ["Integer", "Floating", "Number"];

pub fn add(suite: &mut Suite) -> Result<()> {
    suite.test("library/documentation".into(), 0, &[], check_documentation);
    suite.test("library/contracts".into(), 0, &[], check_contracts);
    suite.test("library/generic bodies".into(), 1, &[], check_instances);
    Ok(())
}

/// Each module of `stdlib/`, by name, with its text.
fn modules(root: &Path) -> Result<Vec<(String, String)>> {
    let folder = root.join("stdlib");
    let read = |path: &Path| {
        let relative = path.strip_prefix(&folder)?.with_extension("");
        let name = relative.to_string_lossy().replace(['/', '\\'], ".");
        Ok((format!("xiom.{name}"), files::read_text(path)?))
    };
    files::with_extension(&folder, "xi")?.iter().map(|path| read(path)).collect()
}

fn check_documentation(context: &Context, _: &Path) -> Result<()> {
    let item = Regex::new(r"^pub (unchecked )?(fn|type|enum|interface|const) ")?;
    let mut bare = Vec::new();
    for (module, text) in modules(&context.chain.root)? {
        let lines: Vec<_> = text.lines().filter(|line| !line.starts_with("#[")).collect();
        for pair in lines.windows(2) {
            if item.is_match(pair[1]) && !pair[0].starts_with("///") {
                bare.push(format!("{module}: {}", pair[1]));
            }
        }
    }
    ensure!(bare.is_empty(), "these have no `///`:\n{}", bare.join("\n"));
    Ok(())
}

fn check_contracts(context: &Context, _: &Path) -> Result<()> {
    let function = Regex::new(r"(?m)^pub (?:unchecked )?fn ([^(]+)\(([^{]*)\{")?;
    let interface = Regex::new(r"(?m)^pub interface (\w+)(?:.*\}$|(?s:.*?)^\})")?;
    let default = Regex::new(r"(?m)(?:^ |\{) fn ([^(]+)\(((?:[^{;]|; \d)*)\{")?;
    let mut bare = Vec::new();
    for (module, text) in modules(&context.chain.root)? {
        let mut heads: Vec<_> =
            function.captures_iter(&text).map(|head| (module.clone(), head)).collect();
        for found in interface.captures_iter(&text) {
            let methods = default.captures_iter(found.get(0).map_or("", |all| all.as_str()));
            heads.extend(methods.map(|head| (format!("{module}.{}", &found[1]), head)));
        }
        for (holder, head) in heads {
            let name = format!("{holder}.{}", without_arguments(&head[1]));
            ensure!(!head[2].contains(": true\n"), "{name} has an empty clause");
            if !head[2].contains("requires:") && !head[2].contains("ensures:") {
                bare.push(name);
            }
        }
    }
    ensure!(bare.is_empty(), "these have no contract:\n{}", bare.join("\n"));
    Ok(())
}

/// A generic body is checked only for its instances, so some case must make one of each. An
/// unoptimised build has a symbol for every instance, and `--check-heap` adds those of the `ensures`.
fn check_instances(context: &Context, scratch: &Path) -> Result<()> {
    let mut built = BTreeSet::new();
    let (tests, program) = (context.chain.root.join("tests"), scratch.join("program.exe"));
    let mut gather = |command: &mut Command| -> Result<()> {
        process::output(command.arg("-o").arg(&program))?;
        let bytes = files::read(&program)?;
        for symbol in object::File::parse(&*bytes)?.symbols() {
            let name = without_arguments(symbol.name()?);
            // Its module and its last word name the method of a family.
            if let [last, _, module] = name.rsplitn(3, '.').collect::<Vec<_>>()[..] {
                built.extend(FAMILIES.map(|family| format!("{module}.{family}.{last}")));
            }
            built.insert(name);
        }
        Ok(())
    };
    for folder in CASES {
        let folder = tests.join(folder);
        let cases = files::with_extension(&folder, "xi")?;
        for case in cases.iter().filter(|case| case.parent() == Some(&folder)) {
            if Case::read(case)?.is_for(context.chain.target) {
                gather(context.xiom().arg(case).args(["-O0", "-c", "--check-heap"]))?;
            }
        }
    }
    gather(context.chain.command(0).arg(tests.join(STAGE_0_CASE)))?;
    let mut unchecked = Vec::new();
    for (module, text) in modules(&context.chain.root)? {
        let names = generic_functions(&text)?.into_iter();
        let names = names.filter(|name| !built.contains(&format!("xiom.{name}")));
        let names = names.map(|name| format!("{module}.{name}"));
        unchecked.extend(names.filter(|name| !built.contains(name)));
    }
    ensure!(unchecked.is_empty(), "no case makes an instance of:\n{}", unchecked.join("\n"));
    Ok(())
}

/// Such as `Vec.push` and `Iterator.map`.
fn generic_functions(text: &str) -> Result<Vec<String>> {
    let head = Regex::new(
        r"(?m)^(?:pub )?(interface|impl)(?:.* for)? (\w+)|^(  )?(?:pub )?(?:unchecked )?fn ([^(]+)\(([^{;]|; \d)*\{",
    )?;
    let (mut names, mut holder) = (Vec::new(), ("", false));
    for found in head.captures_iter(text) {
        let (start, whole) = found.get(0).map_or((0, ""), |all| (all.start(), all.as_str()));
        if let (Some(kind), Some(name)) = (found.get(1), found.get(2)) {
            let is_generic = kind.as_str() == "interface" || text[name.end()..].starts_with('[');
            holder = (name.as_str(), is_generic);
            continue;
        }
        let (name, is_inside) =
            (without_arguments(&found[4].replace(' ', "")), found.get(3).is_some());
        let is_generic = is_inside && holder.1
            || found[4].contains('[')
            || whole.contains("impl fn")
            || FAMILIES.iter().any(|family| name.starts_with(&format!("{family}.")));
        if is_generic && !text[..start].ends_with("#[cfg(stage0)]\n") {
            names.push(if is_inside { format!("{}.{name}", holder.0) } else { name });
        }
    }
    Ok(names)
}

fn without_arguments(name: &str) -> String {
    let mut depth = 0;
    let is_outside = |letter: &char| {
        depth += i32::from(*letter == '[') - i32::from(*letter == ']');
        depth == 0 && *letter != ']'
    };
    name.chars().filter(is_outside).collect()
}
