// The ways in which linking can fail, and their messages.
module selfhost.link.failure

use selfhost.source.diagnostic.Code;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.span.NO_SPAN;
use selfhost.source.span.Position;
use selfhost.source.span.Span;

/// Distances in code are signed and of four bytes.
pub const MOST_IMAGE_BYTES: Int = 0x7FFF_0000;

pub enum LinkFailure {
  Errors(diagnostics: Vec[Diagnostic]),
  /// A library exists only as a static archive, so the C toolchain must link an object instead.
  NeedsCLinker,
}

pub fn LinkFailure.of(message: Str, help: Str) -> LinkFailure {
  LinkFailure.Errors([Diagnostic.error(Code.CodeGeneration, NO_SPAN, message).help(help)])
}

pub fn missing_library(name: Str, file_names: Str) -> LinkFailure {
  let help = "install its development package, or name the folder of " + file_names + " with `-L`";
  LinkFailure.of("cannot find the library `" + name + "`", help)
}

pub fn missing_main() -> LinkFailure {
  LinkFailure.of("the program has no `main`", "add one, or build a library with `--shared` or `-c`")
}

pub fn too_large() -> LinkFailure {
  let help = "keep large arrays in a `Vec`, not in a global";
  LinkFailure.of("the program's code and globals exceed 2 GiB", help)
}

pub fn undefined_import(name: Str, position: Position) -> Diagnostic {
  let message = "no library defines the C function `" + name + "`";
  Diagnostic.error(Code.CodeGeneration, Span{ start: position, end: position }, message)
    .help("name its library with `-l NAME`, or its source with `--c-source FILE`")
}
