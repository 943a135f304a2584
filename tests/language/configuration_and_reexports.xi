// flags: --strict
// linux-only
// `#[cfg]` keeps or drops an item, `pub use` passes a name on, and `await` just runs its call.
use xiom.io;
use front.Renamed;
use front.*;

module back {
  pub type Original = { n: Int; }

  #[cfg(linux)]
  pub async fn system() -> Option[Str] { Some("linux") }

  #[cfg(not(linux))]
  pub async fn system() -> Option[Str] { missing() }
}

module front {
  pub use back.Original as Renamed;
  pub use back.system;
}

fn describe() -> Option[Str] { Some(await system()? + Renamed{ n: 1 }.n.to_str()) }

fn main() { io.println(describe().unwrap()); }
