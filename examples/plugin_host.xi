// A host that outlives its plug-ins. One follows a null pointer, one divides by zero and one
// overflows the stack; each is reported and switched off, and the rest carry on.
//
//   xiom plugin_host.xi plugin_host.c
use xiom.error.HardwareFault;
use xiom.io;

extern "C" {
  fn plugin_count() -> Int32;
  fn plugin_name(index: Int32) -> Str;
  fn plugin_score(index: Int32, word: Str) -> Int;
}

type Plugin = { index: Int32; name: Str; is_healthy: Bool; }

fn load_plugins() -> Vec[Plugin] {
  var plugins = Vec[Plugin].new();
  // SAFETY: each index is below the count.
  unsafe {
    for index in 0..plugin_count() {
      plugins.push(Plugin{ index: index, name: plugin_name(index), is_healthy: true });
    }
  }
  plugins
}

/// A plug-in may have effects of its own, so a failed call is not made again.
#[unsafe_no_retry]
fn Plugin.score(&self, word: Str) -> Result[Int, HardwareFault]
  requires: self.is_healthy
{
  // SAFETY: the plug-in is not trusted, and a fault in it becomes the `Err`.
  unsafe { Ok(plugin_score(self.index, word)) }
}

fn main() {
  var plugins = load_plugins();
  for word in ["echo", "omega", "sync", "done"] {
    io.println(word);
    for plugin in &mut plugins {
      if !plugin.is_healthy { continue; }
      match plugin.score(word) {
        Ok(score) => io.println("  " + plugin.name + ": " + score.to_str()),
        Err(fault) => {
          io.println(
            "  " + plugin.name + " crashed with " + fault.signal + ", and is switched off",
          );
          plugin.is_healthy = false;
        }
      }
    }
  }
}
