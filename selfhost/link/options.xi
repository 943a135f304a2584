// What the linker is asked to write.
module selfhost.link.options

use selfhost.types.target.Target;

/// What MinGW needs to link one of our objects. The runtime is written for the Universal C library,
/// which is not MinGW's default.
pub const MINGW_LIBRARY_FLAGS: [5]Str = [
  "-D_UCRT",
  "-Wl,--stack,8388608",
  "-Wl,--no-insert-timestamp",
  "-nodefaultlibs",
  "-Wl,-(,-lmingw32,-lgcc,-lucrtbase,-lmingwex,-lkernel32,-lsynchronization,-lws2_32,-lntdll,-)",
];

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
}

pub fn LinkOptions.new(target: Target, kind: OutputKind) -> LinkOptions {
  LinkOptions{
    target,
    kind,
    name: "",
    dynamic_linker: "/lib64/ld-linux-x86-64.so.2",
    libraries: Vec[Str].new(),
    library_paths: Vec[Str].new(),
  }
}
