// The symbols of a whole program, with its data. The bodies of functions are kept apart, so that
// they can be made, optimised and encoded in parallel while this stays frozen.
module selfhost.ir.program

use selfhost.support.table.Table;

pub type SymbolId = { index: Int32; }

pub enum Storage { ReadOnly, Writable, ThreadLocal }

/// Eight bytes at `offset` that hold the address of `target`, plus `addend`.
pub type Pointer = { offset: Int; target: SymbolId; addend: Int; }

/// `bytes` may be shorter than `size`, or empty: the rest is zero. `pointers` ascend by offset.
pub type Data = {
  storage: Storage;
  size: Int;
  align: Int;
  bytes: Vec[UInt8];
  pointers: Vec[Pointer];
}

pub fn Data.zeroed(storage: Storage, size: Int, align: Int) -> Data {
  Data{
    storage: storage,
    size: size,
    align: align,
    bytes: Vec[UInt8].new(),
    pointers: Vec[Pointer].new(),
  }
}

pub enum Definition {
  /// Some `Function` has this symbol, unless nothing reaches it.
  Function,
  Data(data: Data),
  ImportedFunction,
  ImportedData,
  /// The table of call sites, which the linker writes.
  CallSites,
}

/// Only the names of imports and exports need be distinct. The exports, C's `main` among them, are
/// what the rest of the program is reached from.
pub type Symbol = { name: Str; definition: Definition; is_exported: Bool; }

pub type Program = { symbols: Table[SymbolId, Symbol]; }

pub fn Program.new() -> Program { Program{ symbols: Table[SymbolId, Symbol].new() } }

pub fn Program.declare(&mut self, name: Str, definition: Definition) -> SymbolId {
  self.symbols.add(Symbol{ name: name, definition: definition, is_exported: false })
}

pub fn Program.export(&mut self, symbol: SymbolId) { self.symbols[symbol].is_exported = true; }
