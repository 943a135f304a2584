// flags: --strict
// `#[cfg]` drops an item of any kind, which then need not make sense, and keeps its twin.
#[cfg(not(linux))] #[cfg(not(windows))] use no.such.thing;
#[cfg(linux)] #[cfg(windows)] var MISSING = missing();
#[cfg(linux)] #[cfg(windows)] module missing { fn call() { absent(); } }
#[cfg(linux)] #[cfg(windows)] impl Drop for System { fn drop(&mut self) { panic("kept"); } }

#[cfg(linux)] type System = { is_linux: Bool; }
#[cfg(not(linux))] type System = { is_windows: Bool; }
#[cfg(not(not(linux)))] const NAME = "linux";
#[cfg(windows)] const NAME = "windows";

impl System {
  #[cfg(linux)] fn name(&self) -> Str { if self.is_linux { "" } else { "linux" } }
  #[cfg(windows)] fn name(&self) -> Str { if self.is_windows { "" } else { "windows" } }
}

fn main() {
  var system: System;
  assert(system.name() == NAME && NAME == xiom.env.OS);
}
