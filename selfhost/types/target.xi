// The systems that code is generated for. Both run on x86_64, and lay out data alike.
module selfhost.types.target

pub enum Target { Linux, Windows }

/// As `#[cfg(…)]` and the folders of `runtime/` spell it.
pub fn Target.name(&self) -> Str {
  match *self {
    Target.Linux => "linux",
    Target.Windows => "windows",
  }
}
