// What `#[cfg(…)]` takes as true.
module selfhost.syntax.configuration

pub type Configuration = { system: Str; checks_heap: Bool; }

/// `None` for a name that is no condition.
pub fn Configuration.holds(&self, name: Str) -> Option[Bool] {
  match name {
    "linux" | "windows" => Some(name == self.system),
    "heap_check" => Some(self.checks_heap),
    "stage0" => Some(false),
    _ => None,
  }
}
