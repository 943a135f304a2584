//! Runs Windows programs on Linux.

use std::{
    env, fs,
    path::PathBuf,
    process::{Command, Stdio},
    sync::LazyLock,
};

use anyhow::{Context, Result, ensure};

use crate::process;

/// Debian's Wine fails to start about once in some thousands of times, when Linux happens to put its
/// heap at an address that Windows fixes. Some containers forbid turning that randomness off.
static CAN_FIX_ADDRESSES: LazyLock<bool> =
    LazyLock::new(|| process::output(Command::new("setarch").args(["-R", "true"])).is_ok());

/// A command for Wine, or for a program that will start it.
pub fn command(program: &str) -> Command {
    let mut command = Command::new(if *CAN_FIX_ADDRESSES { "setarch" } else { program });
    if *CAN_FIX_ADDRESSES {
        command.args(["-R", program]);
    }
    command.env("WINEPREFIX", folder()).env("WINEDEBUG", "-all").env("LC_ALL", "C.UTF-8");
    // With its debugger enabled, Wine may report a crash as a success.
    command.env("WINEDLLOVERRIDES", "winedbg.exe=d;mscoree=d;mshtml=d");
    command
}

/// The server stays for a while after the last program, and must be started away from any pipe,
/// which it would hold open.
pub fn start_server() -> Result<()> {
    for tool in ["wine", "x86_64-w64-mingw32-gcc"] {
        let packages = "wine, wine64 and gcc-mingw-w64-x86-64";
        ensure!(process::is_installed(tool), "{tool} is missing; on Debian, install {packages}");
    }
    fs::create_dir_all(folder())?;
    // The first command fails, harmlessly, if the server is already there.
    for words in [&["wineserver", "--persistent=20"][..], &["wine", "cmd", "/c", "exit"]] {
        let mut command = command(words[0]);
        command.args(&words[1..]).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command.status().with_context(|| format!("cannot run {}", words[0]))?;
    }
    Ok(())
}

/// It holds a link to the root of the file system, and so must stay out of the checkout, where
/// `cargo` and other tools would follow it.
fn folder() -> PathBuf {
    let usual_cache = || env::home_dir().unwrap_or_default().join(".cache");
    env::var_os("XDG_CACHE_HOME").map_or_else(usual_cache, PathBuf::from).join("xiom/wine")
}
