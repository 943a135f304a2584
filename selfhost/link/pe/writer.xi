// Writes the small functions that the linker supplies itself.
module selfhost.link.pe.writer

use selfhost.ir.program.SymbolId;
use selfhost.link.pe.unwind.Handler;
use selfhost.link.pe.unwind.describe_function;
use selfhost.object.code.RelocationKind;
use selfhost.object.frame.FrameChange;
use selfhost.object.frame.FrameStep;
use selfhost.object.object.Object;
use selfhost.object.object.SectionKind;

/// A call needs 32 bytes for its callee, and 8 more keep the stack aligned.
pub const SMALL_FRAME: Int = 40;

/// The function's frame is made by one instruction.
pub type Writer = { object: &mut Object; start: Int; frame_size: Int; handler: Option[Handler]; }

pub fn Writer.begin(object: &mut Object, frame_size: Int) -> Writer
  requires: frame_size < 128 && frame_size % 16 == 8
{
  let start = object[SectionKind.Text].begin_item(16);
  var writer = Writer{ object, start, frame_size, handler: None };
  writer.put([0x48, 0x83, 0xEC, frame_size as UInt8]); // sub rsp, frame_size
  writer
}

pub fn Writer.put(&mut self, bytes: Slice[UInt8]) {
  self.object[SectionKind.Text].bytes.put_all(bytes);
}

pub fn Writer.call(&mut self, callee: SymbolId) {
  self.put([0xE8]);
  self.object[SectionKind.Text].put_reference(RelocationKind.Distance, callee, 0);
}

pub fn Writer.call_import(&mut self, name: Str) {
  let callee = self.object.import_function(name);
  self.call(callee);
}

pub fn Writer.end(&mut self, symbol: SymbolId) {
  self.put([0x48, 0x83, 0xC4, self.frame_size as UInt8, 0xC3]); // add rsp, frame_size; ret
  self.object.define(symbol, SectionKind.Text, self.start);
  let change = FrameChange.Allocate(self.frame_size as Int32);
  describe_function(self.object, symbol, [FrameStep{ offset: 4, change }], self.handler);
}
