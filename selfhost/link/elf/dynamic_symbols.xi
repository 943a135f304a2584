// The tables by which the loader binds an image's imports, and finds its exports.
module selfhost.link.elf.dynamic_symbols

use selfhost.ir.program.SymbolId;
use selfhost.link.elf.format.SYMBOL_SIZE;
use selfhost.link.elf.format.SymbolTable;
use selfhost.link.elf.libraries.Needs;
use selfhost.object.bytes.Bytes;
use selfhost.object.object.Object;
use selfhost.support.table.Table;

const UNVERSIONED: Int = 1;
const NEED_SIZE: Int = 16;
const BLOOM_SHIFT: Int = 6;

pub type DynamicSymbols = {
  /// The imports, then the exports. Its names are all of `.dynstr`.
  table: SymbolTable;
  numbers: Table[SymbolId, Int32];
  exports: Vec[SymbolId];
  /// `.gnu.hash`.
  hashes: Bytes;
  /// `.gnu.version`.
  versions: Bytes;
  /// `.gnu.version_r`, and the number of libraries in it.
  version_needs: Bytes;
  versioned_library_count: Int;
  /// Where the name of each needed library is.
  library_names: Vec[Int];
}

pub fn DynamicSymbols.new(object: &Object, needs: &Needs) -> DynamicSymbols {
  var symbols = DynamicSymbols{
    table: SymbolTable.new(),
    numbers: Table[SymbolId, Int32].filled(object.symbols.len(), 0),
    exports: Vec[SymbolId].new(),
    hashes: Bytes.new(),
    versions: Bytes.new(),
    version_needs: Bytes.new(),
    versioned_library_count: 0,
    library_names: Vec[Int].new(),
  };
  for import in object.imports { symbols.add(object, import.symbol); }
  symbols.add_exports(object);
  symbols.add_versions(needs);
  symbols
}

/// Completes an export's entry, once the image is laid out.
pub fn DynamicSymbols.place(&mut self, export: SymbolId, section: Int, address: Int) {
  let entry = self.numbers[export] as Int * SYMBOL_SIZE;
  self.table.entries.set16(entry + 6, section);
  self.table.entries.set64(entry + 8, address);
}

fn DynamicSymbols.add(&mut self, object: &Object, symbol: SymbolId) {
  self.numbers[symbol] = self.table.add(&object.symbols[symbol], 0, 0) as Int32;
}

/// The hash table wants the exports grouped by bucket. It holds a Bloom filter, the first symbol
/// of each bucket, and each symbol's hash, whose lowest bit marks the end of a bucket.
fn DynamicSymbols.add_exports(&mut self, object: &Object) {
  let exports = object.exports();
  let bucket_count = exports.len() / 2 + 1;
  var buckets = Vec[Vec[SymbolId]].filled(bucket_count, Vec[SymbolId].new());
  var filter = 0;
  for export in exports {
    let hash = gnu_hash(object.symbols[export].name);
    buckets[hash % bucket_count].push(export);
    filter |= 1 << (hash & 63) | 1 << (hash >> BLOOM_SHIFT & 63);
  }
  for field in [bucket_count, self.table.len(), 1, BLOOM_SHIFT] { self.hashes.put32(field); }
  self.hashes.put64(filter);
  var chains = Bytes.new();
  for bucket in buckets {
    self.hashes.put32(if bucket.is_empty() { 0 } else { self.table.len() });
    for index in 0..bucket.len() {
      let is_last = index + 1 == bucket.len();
      chains.put32(gnu_hash(object.symbols[bucket[index]].name) & ~1 | is_last as Int);
      self.add(object, bucket[index]);
      self.exports.push(bucket[index]);
    }
  }
  self.hashes.put_all(&chains.data);
}

/// Versions are numbered from 2, through all the libraries.
fn DynamicSymbols.add_versions(&mut self, needs: &Needs) {
  self.versions.put16(0);
  for _ in 1..self.table.len() { self.versions.put16(UNVERSIONED); }
  var first_number = UNVERSIONED + 1;
  var last_need = 0;
  for library in needs.libraries {
    let library_name = self.table.names.put_text(library);
    self.library_names.push(library_name);
    var versions = Vec[Str].new();
    for index in 0..needs.sources.len() {
      let source = needs.sources[index];
      if source.library != library || source.version.is_empty() { continue; }
      var offset = 0;
      while offset < versions.len() && versions[offset] != source.version { offset += 1; }
      if offset == versions.len() { versions.push(source.version); }
      self.versions.set16((index + 1) * 2, first_number + offset);
    }
    if versions.is_empty() { continue; }
    last_need = self.version_needs.len();
    self.add_need(library_name, &versions, first_number);
    first_number += versions.len();
  }
  if self.versioned_library_count > 0 { self.version_needs.set32(last_need + 12, 0); }
}

fn DynamicSymbols.add_need(&mut self, library: Int, versions: Slice[Str], first_number: Int) {
  self.versioned_library_count += 1;
  let out = &mut self.version_needs;
  out.put16(1);
  out.put16(versions.len());
  out.put32(library);
  out.put32(NEED_SIZE);
  out.put32(NEED_SIZE * (1 + versions.len()));
  for index in 0..versions.len() {
    out.put32(elf_hash(versions[index]));
    out.put16(0);
    out.put16(first_number + index);
    out.put32(self.table.names.put_text(versions[index]));
    out.put32(if index + 1 == versions.len() { 0 } else { NEED_SIZE });
  }
}

fn gnu_hash(name: Str) -> Int {
  var hash = 5381;
  for byte in name.as_bytes() { hash = (hash * 33 + byte as Int) & 0xFFFF_FFFF; }
  hash
}

fn elf_hash(name: Str) -> Int {
  var hash = 0;
  for byte in name.as_bytes() {
    hash = (hash << 4) + byte as Int;
    hash = (hash ^ (hash >> 24 & 0xF0)) & 0x0FFF_FFFF;
  }
  hash
}
