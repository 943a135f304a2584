//! Installs the toolchain, and writes its archives.

use std::{
    env, fs,
    path::{Component, Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use crate::{
    chain::{Chain, LIBRARY_FOLDERS},
    files, process,
};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// What the compiler prints from its table of commands, and where that is installed.
const GENERATED: [(&str, &str); 4] = [
    ("man", "share/man/man1/xiom.1"),
    ("bash", "share/bash-completion/completions/xiom"),
    ("zsh", "share/zsh/site-functions/_xiom"),
    ("fish", "share/fish/vendor_completions.d/xiom.fish"),
];

/// What a source archive holds, besides the licences and the library.
const SOURCES: [&str; 17] = [
    ".ci",
    ".github",
    ".gitignore",
    "Cargo.lock",
    "Cargo.toml",
    "README.md",
    "bench",
    "bootstrap.sh",
    "build.rs",
    "debian",
    "docs",
    "editors",
    "examples",
    "rustfmt.toml",
    "selfhost",
    "stage0",
    "tests",
];

const VENDOR_CONFIGURATION: &str = r#"[source.crates-io]
replace-with = "vendored"

[source.vendored]
directory = "vendor"
"#;

pub fn install(chain: &Chain, prefix: Option<PathBuf>) -> Result<()> {
    let prefix = prefix.or_else(|| Some(env::home_dir()?.join(".local")));
    let mut prefix =
        std::path::absolute(prefix.context("there is no home folder; pass --prefix")?)?;
    if let Some(staging) = env::var_os("DESTDIR").filter(|staging| !staging.is_empty()) {
        let inside = prefix.components().skip_while(|part| !matches!(part, Component::Normal(_)));
        prefix = Path::new(&staging).join(inside.collect::<PathBuf>());
    }
    chain.bootstrap()?;
    install_into(chain, &prefix)?;
    println!("installed {}", prefix.join("bin").join(chain.target.executable("xiom")).display());
    Ok(())
}

fn install_into(chain: &Chain, prefix: &Path) -> Result<()> {
    for folder in LIBRARY_FOLDERS {
        // A module that an older version left behind would still be importable.
        let installed = prefix.join("lib/xiom").join(folder);
        files::remove(&installed)?;
        files::copy(&chain.root.join(folder), &installed)?;
    }
    for (kind, path) in GENERATED {
        files::write(
            &prefix.join(path),
            process::output(chain.command(2).args(["generate", kind]))?,
        )?;
    }
    for licence in LICENCES {
        files::copy(&chain.root.join(licence), &prefix.join("share/doc/xiom").join(licence))?;
    }
    // A compiler that is running can be replaced, but not overwritten.
    let compiler = prefix.join("bin").join(chain.target.executable("xiom"));
    let fresh = compiler.with_extension("new");
    files::copy(&chain.compiler(2), &fresh)?;
    Ok(fs::rename(fresh, compiler)?)
}

pub fn dist(chain: &Chain) -> Result<()> {
    chain.bootstrap()?;
    let binary_name = format!("xiom-{VERSION}-{}", chain.target.name());
    write_archive(chain, &binary_name, |folder| install_into(chain, folder))?;
    write_archive(chain, &format!("xiom-{VERSION}-source"), |folder| gather_sources(chain, folder))
}

fn gather_sources(chain: &Chain, folder: &Path) -> Result<()> {
    for name in SOURCES.iter().chain(&LIBRARY_FOLDERS).chain(&LICENCES) {
        files::copy(&chain.root.join(name), &folder.join(name))?;
    }
    let mut vendor = Command::new("cargo");
    vendor.args(["vendor", "--locked", "--respect-source-config"]).arg(folder.join("vendor"));
    process::output(vendor.current_dir(&chain.root))?;
    files::write(&folder.join(".cargo/config.toml"), VENDOR_CONFIGURATION)
}

/// Nothing about the machine, the user or the time reaches the archive.
fn write_archive(chain: &Chain, name: &str, fill: impl Fn(&Path) -> Result<()>) -> Result<()> {
    let output = chain.root.join("build/dist");
    fs::create_dir_all(&output)?;
    let scratch = tempfile::tempdir_in(&output)?;
    fill(&scratch.path().join(name))?;
    let file_name = format!("{name}.tar.gz");
    // Any fixed date would do, but Debian's tools refuse one as old as the epoch.
    let date = env::var("SOURCE_DATE_EPOCH").unwrap_or("946684800".into());
    let mut tar = Command::new("tar");
    tar.args(["--create", "--format=gnu", "--sort=name", "--mode=a-st,u+rw,go=rX"])
        .args(["--owner=0", "--group=0", "--numeric-owner", &format!("--mtime=@{date}")])
        .args(["--use-compress-program=gzip --no-name", "--file", &file_name, name]);
    process::output(tar.current_dir(scratch.path()))?;
    let archive = output.join(&file_name);
    fs::rename(scratch.path().join(&file_name), &archive)?;
    println!("{}  build/dist/{file_name}", files::sha256(&files::read(&archive)?));
    Ok(())
}
