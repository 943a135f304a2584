// Where the toolchain's own files are, and so which files are trusted.
module selfhost.driver.toolchain

use selfhost.source.files.Origin;
use xiom.env;
use xiom.io;
use xiom.path;

pub type Toolchain = {
  /// `lib/xiom`, beside the folder of the running compiler.
  folder: Str;
  parts: Vec[Part];
  /// The names that can follow `xiom.`.
  standard_modules: Vec[Str];
}

/// A folder of trusted code. In a checkout it is reached through a link.
type Part = { name: Str; real_path: Str; origin: Origin; }

pub fn Toolchain.locate() -> Result[Toolchain, Str] {
  let binaries = path.parent(env.current_exe()?).unwrap_or("");
  let folder = path.normalize(path.join(binaries, "../lib/xiom"));
  var parts = Vec[Part].new();
  for name in ["stdlib", "runtime", "selfhost"] {
    let origin = if name == "selfhost" { Origin.Compiler } else { Origin.Library };
    match io.real_path(path.join(folder, name)) {
      Ok(real_path) => parts.push(Part{ name, real_path, origin }),
      Err(error) => if origin == Origin.Library {
        return Err("cannot find the library at " + path.join(folder, name) + ": " + error.reason());
      },
    }
  }
  var standard_modules = Vec[Str].new();
  for name in io.list_dir(path.join(folder, "stdlib")).unwrap_or(Vec[Str].new()) {
    standard_modules.push(name.strip_suffix(".xi").unwrap_or(name));
  }
  Ok(Toolchain{ folder, parts, standard_modules })
}

/// The file that is called `name` from the toolchain's root, as `stdlib/io.xi` is.
pub fn Toolchain.file(&self, name: Str) -> Str {
  for part in self.parts {
    if name.strip_prefix(part.name) is Some(rest) { return part.real_path + rest; }
  }
  path.join(self.folder, name)
}

/// The name and origin of a file that really is the toolchain's own.
pub fn Toolchain.identify(&self, real_path: Str) -> Option[(Str, Origin)] {
  for part in self.parts {
    if let Some(rest) = real_path.strip_prefix(part.real_path + path.path_separator()) {
      return Some((part.name + "/" + path.components(rest).join("/"), part.origin));
    }
  }
  None
}
