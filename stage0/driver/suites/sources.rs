//! Rules that the toolchain's own source keeps.

use std::{collections::BTreeSet, path::Path};

use anyhow::{Context as _, Result, ensure};

use super::{Context, Suite};
use crate::files;

/// A folder of `selfhost/` imports only itself and those before it.
const LAYERS: [&str; 15] = [
    "support", "source", "syntax", "types", "check", "flow", "safety", "ir", "lower", "opt",
    "object", "x64", "link", "driver", "tools",
];

/// Only the layers from `driver` on may use these.
const OUTSIDE_WORLD: [&str; 4] = ["xiom.io", "xiom.env", "xiom.os", "xiom.net"];

/// Each system's table of imports, and the folder that only the other system uses.
const IMPORT_TABLES: [(&str, &str); 2] =
    [("selfhost/link/elf/glibc.xi", "runtime/windows"), ("selfhost/link/pe", "runtime/linux")];

pub fn add(suite: &mut Suite) -> Result<()> {
    suite.test("sources/layers".into(), 0, &[], check_layers);
    for (table, foreign_folder) in IMPORT_TABLES {
        suite.test(format!("sources/imports {table}"), 0, &[], move |context, _| {
            check_import_table(&context.chain.root, table, foreign_folder)
        });
    }
    Ok(())
}

fn check_layers(context: &Context, _: &Path) -> Result<()> {
    let top = context.chain.root.join("selfhost");
    let rank = |name: &str| LAYERS.iter().position(|layer| *layer == name);
    let mut breaches = Vec::new();
    for path in
        files::with_extension(&top, "xi")?.iter().filter(|path| **path != top.join("main.xi"))
    {
        let folder = path.strip_prefix(&top)?.iter().next().unwrap_or_default().to_string_lossy();
        let own = rank(&folder).with_context(|| format!("{} is in no layer", path.display()))?;
        for line in files::read_text(path)?.lines() {
            let Some(import) = line.trim_start_matches("pub ").strip_prefix("use ") else {
                continue;
            };
            let parts: Vec<_> = import.split(['.', ';', ' ']).collect();
            let is_allowed = match parts[..] {
                ["selfhost", layer, ..] => rank(layer).is_some_and(|other| other <= own),
                [first, second, ..] if OUTSIDE_WORLD.contains(&&*format!("{first}.{second}")) => {
                    Some(own) >= rank("driver")
                }
                _ => true,
            };
            if !is_allowed {
                breaches.push(format!("{}: {line}", path.display()));
            }
        }
    }
    ensure!(breaches.is_empty(), "these imports cross the layers:\n{}", breaches.join("\n"));
    Ok(())
}

/// What a table lacks is an error on Windows, and on Linux makes the output depend on the host.
fn check_import_table(root: &Path, table: &str, foreign_folder: &str) -> Result<()> {
    let paths = files::below(&root.join(table))?;
    let text = paths.iter().map(|path| files::read_text(path)).collect::<Result<String>>()?;
    let listed: BTreeSet<_> = text.split([' ', '"', '\n']).collect();
    let mut missing = BTreeSet::new();
    for folder in ["runtime", "stdlib"] {
        for path in files::with_extension(&root.join(folder), "xi")? {
            if !path.starts_with(root.join(foreign_folder)) {
                missing.extend(imported_names(&files::read_text(&path)?).map(String::from));
            }
        }
    }
    missing.retain(|name| !listed.contains(&**name) && !name.starts_with("xiom_asm_"));
    ensure!(missing.is_empty(), "{table} lacks {missing:?}");
    Ok(())
}

/// The functions and data that a file's `extern "C"` blocks declare.
fn imported_names(source: &str) -> impl Iterator<Item = &str> {
    let blocks = source.split("extern \"C\" {").skip(1).filter_map(|rest| rest.split('}').next());
    let lines = blocks.flat_map(str::lines).map(|line| line.trim().trim_start_matches("pub "));
    lines.filter_map(|line| {
        line.strip_prefix("fn ").or(line.strip_prefix("var "))?.split(['(', ':']).next()
    })
}
