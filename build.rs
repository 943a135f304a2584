//! Embeds the toolchain's sources in the driver, so that an installed driver needs no checkout.

use std::{env, fs, path::Path};

const EMBEDDED: [&str; 6] =
    ["asm", "runtime", "selfhost", "stdlib", "LICENSE-APACHE", "LICENSE-MIT"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let mut rows = String::new();
    if env::var_os("CARGO_FEATURE_EMBED").is_some() {
        for top in EMBEDDED {
            println!("cargo::rerun-if-changed={top}");
            for entry in walkdir::WalkDir::new(top).sort_by_file_name() {
                let path = entry?.into_path();
                if path.is_file() {
                    let absolute = std::path::absolute(&path)?;
                    rows += &format!("({path:?}, include_bytes!({absolute:?})),\n");
                }
            }
        }
    }
    let list = Path::new(&env::var("OUT_DIR")?).join("sources.rs");
    Ok(fs::write(list, format!("&[{rows}]"))?)
}
