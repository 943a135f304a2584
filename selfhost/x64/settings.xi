// What the back end is asked for, and the C functions that its code may call.
module selfhost.x64.settings

use selfhost.ir.program.Definition;
use selfhost.ir.program.Program;
use selfhost.ir.program.SymbolId;
use selfhost.object.code.THREAD_BLOCK;
use selfhost.types.target.Target;

pub type Settings = {
  target: Target;
  /// Whether the code is for an executable, whose thread-local data is at a known offset.
  is_executable: Bool;
  is_shared_library: Bool;
  optimise: Bool;
  /// Record the position that each instruction came from.
  has_lines: Bool;
  has_listing: Bool;
  /// Check each function's register allocation.
  verify: Bool;
  memcpy: SymbolId;
  memmove: SymbolId;
  memset: SymbolId;
  thread_block: SymbolId;
}

pub fn Settings.new(program: &mut Program, target: Target, is_executable: Bool) -> Settings {
  Settings{
    target,
    is_executable,
    is_shared_library: false,
    optimise: false,
    has_lines: false,
    has_listing: false,
    verify: false,
    memcpy: import(program, "memcpy"),
    memmove: import(program, "memmove"),
    memset: import(program, "memset"),
    thread_block: import(program, THREAD_BLOCK),
  }
}

fn import(program: &mut Program, name: Str) -> SymbolId {
  for id in program.symbols.ids() {
    let symbol = &program.symbols[id];
    if symbol.definition is Definition.ImportedFunction && symbol.name == name { return id; }
  }
  program.declare(name, Definition.ImportedFunction)
}
