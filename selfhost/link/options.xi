// What the linker is asked to write.
module selfhost.link.options

use selfhost.types.target.Target;

pub enum OutputKind { Executable, SharedLibrary, Object }

pub type LinkOptions = {
  target: Target;
  kind: OutputKind;
  /// The output's file name, without folders, by which programs ask for a shared library.
  name: Str;
  dynamic_linker: Str;
  /// The `NAME` of each `-l NAME`.
  libraries: Vec[Str];
  /// The `DIR` of each `-L DIR`.
  library_paths: Vec[Str];
  has_debug_information: Bool;
  /// For debug information: where the user's paths start, and where the toolchain's own do.
  working_folder: Str;
  toolchain_folder: Str;
}

pub fn LinkOptions.new(target: Target, kind: OutputKind) -> LinkOptions {
  LinkOptions{
    target,
    kind,
    name: "",
    dynamic_linker: "/lib64/ld-linux-x86-64.so.2",
    libraries: Vec[Str].new(),
    library_paths: Vec[Str].new(),
    has_debug_information: false,
    working_folder: ".",
    toolchain_folder: ".",
  }
}
