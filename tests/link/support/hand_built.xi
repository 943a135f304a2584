// Links a small program whose machine code is written out here, with no compiler involved.
//
//   hand_built executable|object|shared OUTPUT FUNCTION [LIBRARY]
//
// The program calls the C function FUNCTION on a string, through a stub and through a pointer in
// data, and then returns the sum of two thread-locals (40 and 0), a global (2) and one of zeros.
use selfhost.ir.program.Data;
use selfhost.ir.program.Definition;
use selfhost.ir.program.Pointer;
use selfhost.ir.program.Program;
use selfhost.ir.program.Storage;
use selfhost.ir.program.SymbolId;
use selfhost.link.link.LinkFailure;
use selfhost.link.link.link;
use selfhost.link.options.LinkOptions;
use selfhost.link.options.OutputKind;
use selfhost.object.code.Code;
use selfhost.object.code.Relocation;
use selfhost.object.code.RelocationKind;
use selfhost.object.frame.FrameChange;
use selfhost.object.frame.FrameStep;
use selfhost.source.files.Files;
use selfhost.source.span.NOWHERE;
use selfhost.types.target.Target;
use xiom.io;

fn data(program: &mut Program, name: Str, storage: Storage, bytes: Slice[UInt8]) -> SymbolId {
  var contents = Data.zeroed(storage, 16, 8);
  contents.bytes.extend_from_slice(bytes);
  program.declare(name, Definition.Data(contents))
}

fn pointers_to(program: &mut Program, first: SymbolId, second: SymbolId) -> SymbolId {
  var contents = Data.zeroed(Storage.ReadOnly, 16, 8);
  contents.pointers.push(Pointer{ offset: 0, target: first, addend: 1 });
  contents.pointers.push(Pointer{ offset: 8, target: second, addend: 0 });
  program.declare("pointers", Definition.Data(contents))
}

fn emit(code: &mut Code, opcode: Slice[UInt8], kind: RelocationKind, target: SymbolId, addend: Int32) {
  code.bytes.extend_from_slice(opcode);
  code.add_relocation(Relocation{ offset: code.bytes.len() as Int32, kind, target, addend });
  code.bytes.extend_from_slice([0, 0, 0, 0]);
}

fn step(code: &mut Code, opcode: UInt8, change: FrameChange) {
  code.bytes.push(opcode);
  code.add_frame_step(FrameStep{ offset: code.bytes.len() as Int32, change });
}

fn write_function(program: &mut Program, name: Str, callee_name: Str, kind: OutputKind) -> Code {
  let function = program.declare(name, Definition.Function);
  program.export(function);
  program.declare("never_called", Definition.ImportedFunction);
  data(program, "never_used", Storage.Writable, [1]);
  let callee = program.declare(callee_name, Definition.ImportedFunction);
  let text = data(program, "", Storage.ReadOnly, "hello".as_bytes());
  let pointers = pointers_to(program, text, callee);
  var code = Code.new();
  step(&mut code, 0x53, FrameChange.Push(3));
  emit(&mut code, [0x48, 0x8D, 0x3D], RelocationKind.Distance, text, 0); // lea rdi
  emit(&mut code, [0xE8], RelocationKind.Distance, callee, 0); // call
  emit(&mut code, [0x48, 0x8B, 0x3D], RelocationKind.Distance, pointers, 0); // mov rdi
  emit(&mut code, [0xFF, 0x15], RelocationKind.Distance, pointers, 8); // call []
  let forty = data(program, "forty", Storage.ThreadLocal, [40]);
  emit(&mut code, [0x48, 0x8B, 0x05], RelocationKind.ThreadOffsetSlot, forty, 0); // mov rax
  code.bytes.extend_from_slice([0x64, 0x8B, 0x00]); // mov eax, [fs:rax]
  let nought = data(program, "nought", Storage.ThreadLocal, Slice[UInt8].empty());
  if kind == OutputKind.Executable {
    emit(&mut code, [0x64, 0x03, 0x04, 0x25], RelocationKind.ThreadOffset, nought, 0); // add eax
    emit(&mut code, [0x64, 0x03, 0x04, 0x25], RelocationKind.ThreadOffset, forty, 0); // add eax
    code.bytes.extend_from_slice([0xD1, 0xE8]); // shr eax, 1
  }
  let two = data(program, "two", Storage.Writable, [2]);
  emit(&mut code, [0x03, 0x05], RelocationKind.Distance, two, 0); // add eax
  let zeros = data(program, "zeros", Storage.Writable, Slice[UInt8].empty());
  emit(&mut code, [0x03, 0x05], RelocationKind.Distance, zeros, 0); // add eax
  step(&mut code, 0x5B, FrameChange.Pop(3));
  code.bytes.push(0xC3);
  code.end_function(function, NOWHERE);
  code
}

fn read_file(path: Str) -> Option[Vec[UInt8]] { io.read_file_bytes(path).ok() }

fn main() -> Int {
  let arguments = io.args();
  let kind = match arguments[1] {
    "object" => OutputKind.Object,
    "shared" => OutputKind.SharedLibrary,
    _ => OutputKind.Executable,
  };
  var options = LinkOptions.new(Target.Linux, kind);
  options.name = arguments[2];
  options.library_paths.push(".");
  options.libraries.extend_from_slice(arguments.slice(4, arguments.len()));
  var program = Program.new();
  let name = if kind == OutputKind.SharedLibrary { "answer" } else { "main" };
  let batches = [write_function(&mut program, name, arguments[3], kind)];
  match link(&program, &batches, &Files.new(), None, &options, read_file) {
    Ok(bytes) => {
      io.replace_file(arguments[2], &bytes, 0o777).unwrap();
      return 0;
    }
    Err(LinkFailure.Errors(diagnostics)) => io.println(diagnostics[0].message),
    Err(LinkFailure.NeedsCLinker) => io.println("needs the C linker"),
  }
  1
}
