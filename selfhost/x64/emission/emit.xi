// Writes a function: its blocks in order, their prologues, calls and jumps, and then the edges
// whose moves are out of line, the jump tables and the constants.
module selfhost.x64.emission.emit

use selfhost.ir.function.Function;
use selfhost.ir.instruction.NOT_INLINED;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Site;
use selfhost.object.code.RelocationKind;
use selfhost.object.frame.FrameChange;
use selfhost.source.diagnostic.Code as DiagnosticCode;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.span.NOWHERE;
use selfhost.x64.assembler.inline.assemble_statement;
use selfhost.x64.emission.emitter.Emitter;
use selfhost.x64.emission.emitter.Output;
use selfhost.x64.emission.emitter.Stub;
use selfhost.x64.emission.frame.Frame;
use selfhost.x64.emission.frame.Framing;
use selfhost.x64.emission.frame.PROBED_SIZE;
use selfhost.x64.emission.order;
use selfhost.x64.emission.switch;
use selfhost.x64.encoding.encoder.Label;
use selfhost.x64.encoding.encoder.Place;
use selfhost.x64.encoding.encoder.Reference;
use selfhost.x64.encoding.register.Flag;
use selfhost.x64.encoding.register.NO_REGISTER;
use selfhost.x64.encoding.register.RAX;
use selfhost.x64.encoding.register.RBP;
use selfhost.x64.encoding.register.RSP;
use selfhost.x64.encoding.register.Register;
use selfhost.x64.machine.Area;
use selfhost.x64.machine.Location;
use selfhost.x64.machine.Machine;
use selfhost.x64.machine.MachineInstruction;
use selfhost.x64.machine.Role;
use selfhost.x64.mnemonic.Mnemonic;
use selfhost.x64.selection.calls.CHECKPOINT;
use selfhost.x64.settings.Settings;

const PAGE_SIZE: Int = 4096;

pub fn emit_function(
  function: &Function,
  settings: &Settings,
  machine: &Machine,
  frame: &Frame,
  output: &mut Output,
) {
  output.buffer.has_listing = settings.has_listing;
  output.buffer.begin(machine.blocks.len() + 1);
  if settings.has_lines { output.buffer.note_line(function.position); }
  var emitter = Emitter{ function, settings, machine, frame, output, is_framed: false };
  emitter.order_blocks();
  var number = 0;
  while number < machine.blocks.len() {
    let next = emitter.next_placed(number);
    emitter.emit_block(number, next);
    number = next;
  }
  // Where the block after the last would start.
  emitter.output.buffer.bind(Label{ index: number as Int32 });
  emitter.emit_stubs();
  emitter.emit_tables();
  emitter.output.dispatches.clear();
  emitter.emit_constant_tables();
  emitter.emit_literals();
}

fn Emitter.emit_block(&mut self, number: Int, next: Int) {
  let framing = self.frame.framings[number];
  self.describe_frame(framing == Framing.Framed);
  if self.settings.optimise && self.end_of_tight_loop(number) is Some(end) {
    self.output.buffer.fit_loop(Label{ index: end as Int32 });
  }
  if number > 0 { self.output.buffer.bind(Label{ index: number as Int32 }); }
  if framing == Framing.Prologue { self.emit_prologue(); }
  self.emit_body(number, next);
}

pub fn Emitter.emit_body(&mut self, number: Int, next: Int) {
  let machine = self.machine;
  let block = &machine.blocks[number];
  for index in block.start..block.end {
    let instruction = &machine.instructions[index];
    if self.settings.has_lines { self.note_lines(self.function.values[instruction.origin].site); }
    let moves = machine.moves_before(index);
    if !moves.is_empty() { self.emit_moves(moves, instruction.reads_flags()); }
    if index == block.early_at { self.emit_moves(block.early_moves, instruction.reads_flags()); }
    match instruction.role {
      Role.Plain | Role.Tied | Role.Commutative | Role.Sum => self.emit_instruction(instruction),
      Role.Lanes => self.emit_lanes(instruction),
      Role.Entry => {}
      Role.Call => self.emit_call(instruction),
      Role.ConfinedCall => self.emit_confined_call(instruction),
      Role.Assembly => self.emit_assembly(instruction),
      Role.Jump => if !self.repeat_dispatch(block.edges.start) {
        self.follow(block.edges.start, next);
      },
      Role.Branch => self.emit_branch(number, instruction.flag, next),
      Role.Switch => self.emit_switch(number, instruction, next),
      Role.Return => self.emit_return(self.frame.framings[number] != Framing.Frameless),
      Role.Unreachable => self.put_single(Mnemonic.Trap, NO_REGISTER),
    }
  }
}

fn Emitter.note_lines(&mut self, site: Site) {
  if site.inlining != NOT_INLINED { self.note_lines(self.function.inlinings[site.inlining].site); }
  if site.position != NOWHERE { self.output.buffer.note_line(site.position); }
}

/// Tells the unwinder whether the code from here on has the frame.
fn Emitter.describe_frame(&mut self, is_framed: Bool) {
  if is_framed == self.is_framed || self.frame.total() == 0 { return; }
  self.output.buffer.note_frame(if is_framed { FrameChange.Framed } else { FrameChange.Frameless });
  self.is_framed = is_framed;
}

fn Emitter.emit_prologue(&mut self) {
  if self.frame.has_pointer {
    self.push(RBP);
    self.put_store(Mnemonic.Move, 8, Place.register(RBP), RSP);
  }
  for register in self.frame.pushed { self.push(register); }
  let size = self.frame.size;
  if size >= PROBED_SIZE { self.probe(size); }
  if size > 0 {
    self.put_immediate(Mnemonic.Subtract, 8, RSP, size);
    self.output.buffer.note_frame(FrameChange.Allocate(size as Int32));
  }
  var offset = self.frame.vectors;
  for register in self.frame.saved_vectors {
    self.put_store(Mnemonic.MoveUnaligned, 16, Place.memory(RSP, offset), register);
    self.output.buffer.note_frame(
      FrameChange.SaveVector(register.code() as Int32, offset as Int32),
    );
    offset += 16;
  }
  self.is_framed = true;
}

fn Emitter.push(&mut self, register: Register) {
  self.put_single(Mnemonic.Push, register);
  self.output.buffer.note_frame(FrameChange.Push(register.code() as Int32));
}

fn Emitter.pop(&mut self, register: Register) {
  self.put_single(Mnemonic.Pop, register);
  self.output.buffer.note_frame(FrameChange.Pop(register.code() as Int32));
}

/// Reads a word of each page of the frame, from the top down. No argument is in rax.
fn Emitter.probe(&mut self, size: Int) {
  if size > PAGE_SIZE {
    let again = self.output.buffer.label();
    self.set_register(RAX, -PAGE_SIZE);
    self.output.buffer.bind(again);
    self.put(Mnemonic.Test, 4, RAX, Place.indexed(RSP, RAX, 0));
    self.put_immediate(Mnemonic.Subtract, 8, RAX, PAGE_SIZE);
    self.put_immediate(Mnemonic.Compare, 8, RAX, -size);
    self.output.buffer.branch(Flag.Greater, again);
  }
  self.put(Mnemonic.Test, 4, RAX, Place.memory(RSP, -size));
}

fn Emitter.emit_return(&mut self, is_framed: Bool) {
  if is_framed { self.emit_epilogue(); }
  self.put_single(Mnemonic.Return, NO_REGISTER);
}

fn Emitter.emit_epilogue(&mut self) {
  var offset = self.frame.vectors;
  for register in self.frame.saved_vectors {
    self.put(Mnemonic.MoveUnaligned, 16, register, Place.memory(RSP, offset));
    offset += 16;
  }
  if self.frame.size > 0 {
    self.put_immediate(Mnemonic.Add, 8, RSP, self.frame.size);
    self.output.buffer.note_frame(FrameChange.Release(self.frame.size as Int32));
  }
  var left = self.frame.pushed;
  while !left.is_empty() {
    self.pop(left.last());
    left.remove(left.last());
  }
  if self.frame.has_pointer { self.pop(RBP); }
  self.is_framed = false;
}

fn Emitter.emit_call(&mut self, call: &MachineInstruction) {
  match call.address.area {
    Area.Symbol(symbol, RelocationKind.Distance) => {
      self.output.buffer.call(Reference.Symbol(symbol, RelocationKind.Distance));
    }
    Area.Symbol(symbol, kind) =>
      self.put(Mnemonic.Call, 8, NO_REGISTER, Place.relative(Reference.Symbol(symbol, kind))),
    _ => {
      let inputs = self.machine.constraints[call.constraint].inputs;
      let callee = self.machine.bindings.at(inputs, inputs.len() - 1);
      if callee.location is Location.Register(register) {
        self.put_single(Mnemonic.Call, register);
      }
    }
  }
  var site = self.function.values[call.origin].site;
  loop {
    self.output.buffer.note_call(self.frame.total(), site.position);
    if site.inlining == NOT_INLINED { break; }
    site = self.function.inlinings[site.inlining].site;
  }
}

fn Emitter.emit_confined_call(&mut self, call: &MachineInstruction) {
  let resume = self.output.buffer.label();
  self.put_store(Mnemonic.Move, 8, Place.memory(CHECKPOINT, 0), RSP);
  self.put(Mnemonic.LoadAddress, 8, RBP, Place.relative(Reference.Label(resume)));
  self.put_store(Mnemonic.Move, 8, Place.memory(CHECKPOINT, 8), RBP);
  self.output.buffer.note_frame(FrameChange.Catches);
  self.emit_call(call);
  self.output.buffer.bind(resume);
}

fn Emitter.emit_assembly(&mut self, instruction: &MachineInstruction) {
  let op = self.function.values[instruction.origin].op;
  if op is Op.Assembly(id, _) {
    let assembly = &self.function.assemblies[id];
    let error = match self.machine.assembly_operands[instruction.immediate] {
      Ok(operands) => assemble_statement(assembly, &operands, &mut self.output.buffer),
      Err(message) => Some(Diagnostic.error(DiagnosticCode.CodeGeneration, assembly.span, message)),
    };
    if error is Some(diagnostic) { self.output.diagnostics.push(diagnostic); }
  }
}

pub fn Emitter.destination(&self, edge: Int) -> Int {
  self.output.destinations[self.machine.edges.items[edge].target]
}

pub fn Emitter.has_moves(&self, edge: Int) -> Bool {
  self.has_code(self.machine.edges.items[edge].moves)
}

/// Makes an edge's moves here, and goes to its target unless that is the block `next`.
fn Emitter.follow(&mut self, edge: Int, next: Int) {
  self.emit_moves(self.machine.edges.items[edge].moves, false);
  let destination = self.destination(edge);
  if destination != next { self.output.buffer.jump(Label{ index: destination as Int32 }); }
}

/// Where to jump to take an edge. Its moves, if it has any, are written later.
pub fn Emitter.label_of(&mut self, edge: Int) -> Label {
  if !self.has_moves(edge) { return Label{ index: self.destination(edge) as Int32 }; }
  let label = self.output.buffer.label();
  self.output.stubs.push(Stub{ label, edge, is_framed: self.is_framed });
  label
}

fn Emitter.emit_stubs(&mut self) {
  for index in 0..self.output.stubs.len() {
    let stub = self.output.stubs[index];
    self.describe_frame(stub.is_framed);
    self.output.buffer.bind(stub.label);
    self.follow(stub.edge, -1);
  }
  self.output.stubs.clear();
}

/// The edge `last` is followed at the end, where it may fall into the next block.
fn Emitter.emit_branch(&mut self, number: Int, flag: Flag, next: Int) {
  let if_true = self.machine.blocks[number].edges.start as Int;
  let if_false = if_true + 1;
  let is_swapped = self.destination(if_false) != next
    && (self.destination(if_true) == next || self.is_unlikely(number, if_true));
  let (first, last) = if is_swapped { (if_false, if_true) } else { (if_true, if_false) };
  let to_first = if is_swapped { flag.negated() } else { flag };
  if !self.has_moves(first) || self.is_unlikely(number, first) {
    let label = self.label_of(first);
    self.output.buffer.branch(to_first, label);
    return self.follow(last, next);
  }
  let has_moves = self.has_moves(last);
  let label = if has_moves { self.output.buffer.label() } else { self.label_of(last) };
  self.output.buffer.branch(to_first.negated(), label);
  self.follow(first, if has_moves { -1 } else { next });
  if has_moves {
    self.output.buffer.bind(label);
    self.follow(last, next);
  }
}

pub fn Emitter.is_unlikely(&self, number: Int, edge: Int) -> Bool {
  self.machine.is_unlikely(number, self.machine.edges.items[edge].target)
}
