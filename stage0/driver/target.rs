//! The systems that a chain can be built for.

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
}
