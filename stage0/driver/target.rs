//! The systems that a chain can be built for, and how their programs are started here.

use std::{path::Path, process::Command};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Target {
    #[value(name = "x86_64-linux")]
    Linux,
    #[value(name = "x86_64-windows")]
    Windows,
}

impl Target {
    pub const HOST: Self = if cfg!(windows) { Self::Windows } else { Self::Linux };

    pub fn name(self) -> &'static str {
        match self {
            Self::Linux => "x86_64-linux",
            Self::Windows => "x86_64-windows",
        }
    }

    pub fn executable(self, stem: &str) -> String {
        match self {
            Self::Linux => stem.to_owned(),
            Self::Windows => format!("{stem}.exe"),
        }
    }

    /// The flags that ask a compiler on this machine for this target.
    pub fn flags(self) -> Vec<&'static str> {
        if self == Self::HOST { vec![] } else { vec!["--target", self.name()] }
    }

    /// A command that runs one of this target's programs. `build` holds Wine's state.
    pub fn command(self, program: &Path, build: &Path) -> Command {
        if self == Self::HOST {
            return Command::new(program);
        }
        let mut command = wine_command("wine", build);
        command.arg(program);
        command
    }
}

/// With its debugger enabled, Wine may report a crash as a success.
pub fn wine_command(program: &str, build: &Path) -> Command {
    let mut command = Command::new(program);
    command
        .env("WINEPREFIX", build.join("wine"))
        .env("WINEDEBUG", "-all")
        .env("WINEDLLOVERRIDES", "winedbg.exe=d;mscoree=d;mshtml=d")
        .env("LC_ALL", "C.UTF-8");
    command
}
