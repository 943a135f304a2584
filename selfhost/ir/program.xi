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

pub type Program = { symbols: Table[SymbolId, Symbol]; vectors: Option[VectorSupport]; }

pub fn Program.new() -> Program { Program{ symbols: Table[SymbolId, Symbol].new(), vectors: None } }

pub fn Program.declare(&mut self, name: Str, definition: Definition) -> SymbolId {
  self.symbols.add(Symbol{ name: name, definition: definition, is_exported: false })
}

pub fn Program.export(&mut self, symbol: SymbolId) { self.symbols[symbol].is_exported = true; }

/// `probe` takes the address of `flag`, and tells whether vectors can be used. Once it has said
/// yes, the `I32` at `flag` is `HAS_VECTORS`.
pub type VectorSupport = { flag: SymbolId; probe: SymbolId; }

pub const HAS_VECTORS: Int = 2;

/// Lets the optimiser make vectors.
pub fn Program.allow_vectors(&mut self) {
  let flag = self.declare("xiom.vectors", Definition.Data(Data.zeroed(Storage.Writable, 4, 4)));
  let probe = self.declare("xiom_asm_vectors_probe", Definition.ImportedFunction);
  self.vectors = Some(VectorSupport{ flag, probe });
}

/// Spares a program that has no vectors from assembling the probe.
pub fn Program.drop_probe_unless(&mut self, is_called: impl fn(SymbolId) -> Bool) {
  if self.vectors is Some(support) && !is_called(support.probe) {
    self.symbols[support.probe].definition = Definition.Function;
  }
}
