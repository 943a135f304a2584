// The back end for x86_64, which turns a function of the IR into machine code at either level.
//
//   selection/    instructions on virtual registers (`machine.xi`)
//   allocation/   how often blocks run, what is live, and the registers
//   emission/     the frame, and the code
//   encoding/     instructions as bytes, which `assembler/` shares
module selfhost.x64.backend

use selfhost.ir.function.Function;
use selfhost.ir.program.Program;
use selfhost.object.code.Code;
use selfhost.object.code.VariableHome;
use selfhost.source.diagnostic.Code as DiagnosticCode;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.span.Span;
use selfhost.x64.allocation.allocate.allocate_registers;
use selfhost.x64.allocation.checker.check_allocation;
use selfhost.x64.allocation.frequency.estimate_frequencies;
use selfhost.x64.allocation.liveness.Liveness;
use selfhost.x64.allocation.registers.Storage;
use selfhost.x64.emission.emit.emit_function;
use selfhost.x64.emission.emitter.Output;
use selfhost.x64.emission.frame.Frame;
use selfhost.x64.emission.frame.LARGEST_FRAME;
use selfhost.x64.encoding.text.listing;
use selfhost.x64.machine.Machine;
use selfhost.x64.selection.select.select_instructions;
use selfhost.x64.selection.selector.Facts;
use selfhost.x64.settings.Settings;

/// One for each worker. It keeps its storage from one function to the next.
pub type Backend = {
  facts: Facts;
  machine: Machine;
  liveness: Liveness;
  storage: Storage;
  frame: Frame;
  output: Output;
  /// The errors in all functions so far.
  diagnostics: Vec[Diagnostic];
  /// Their assembly, if the settings ask for it.
  listing: Str;
}

pub fn Backend.new() -> Backend {
  Backend{
    facts: Facts.new(),
    machine: Machine.new(),
    liveness: Liveness.new(),
    storage: Storage.new(),
    frame: Frame.new(),
    output: Output.new(),
    diagnostics: Vec[Diagnostic].new(),
    listing: "",
  }
}

/// Adds the machine code of `function` to `code`.
pub fn Backend.compile(
  &mut self,
  function: &Function,
  program: &Program,
  settings: &Settings,
  code: &mut Code,
) {
  select_instructions(function, program, settings, &mut self.facts, &mut self.machine);
  estimate_frequencies(&mut self.machine);
  self.liveness.compute(&mut self.machine);
  allocate_registers(&mut self.machine, &self.liveness, &mut self.storage);
  if settings.verify && check_allocation(&self.machine) is Some(problem) {
    panic("bad register allocation in " + program.symbols[function.symbol].name + ": " + problem);
  }
  self.frame.lay_out(function, &self.machine, settings);
  if self.frame.size > LARGEST_FRAME { return self.refuse_frame(function); }
  emit_function(function, settings, &self.machine, &self.frame, &mut self.output);
  for variable in function.variables {
    let offset = self.frame.slots[variable.slot];
    if offset >= 0 { code.add_variable(VariableHome{ variable, offset }); }
  }
  self.output.buffer.finish(code, function.symbol, function.position);
  self.diagnostics.append(&mut self.output.diagnostics);
  if settings.has_listing {
    self.listing +=
      listing(program.symbols[function.symbol].name, &self.output.buffer.entries, program);
  }
}

fn Backend.refuse_frame(&mut self, function: &Function) {
  let span = Span{ start: function.position, end: function.position };
  let message = "the variables of this function need more than 1 GiB of stack";
  let error = Diagnostic.error(DiagnosticCode.CodeGeneration, span, message);
  self.diagnostics.push(error.help("keep large data in a `Vec`"));
}
