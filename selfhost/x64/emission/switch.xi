// Writes a switch as a binary search, which ends in a jump table wherever the cases are dense.
module selfhost.x64.emission.switch

use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.x64.emission.emitter.Emitter;
use selfhost.x64.encoding.encoder.Label;
use selfhost.x64.encoding.encoder.Place;
use selfhost.x64.encoding.encoder.Reference;
use selfhost.x64.encoding.encoder.fits_32_bits;
use selfhost.x64.encoding.register.Flag;
use selfhost.x64.encoding.register.RAX;
use selfhost.x64.encoding.register.RDX;
use selfhost.x64.encoding.register.Register;
use selfhost.x64.machine.LEAST_TABLE;
use selfhost.x64.machine.MachineInstruction;
use selfhost.x64.machine.Role;
use selfhost.x64.mnemonic.Mnemonic;

/// A table may have this many entries for each case.
const SPARSEST: Int = 10;

/// The most instructions that are written again for each case, and how many loops are remembered.
const LONGEST_DISPATCH: Int32 = 12;
const DISPATCH_REACH: Int = 8;

type Case = { bits: Int; target: Label; }

type Search = {
  subject: Register;
  size: Int;
  otherwise: Label;
  /// Whether the subject is always one of the cases.
  is_exhaustive: Bool;
}

pub type TableJump = { search: Search; table: Label; low: Int; high: Int; }

pub fn Emitter.emit_switch(&mut self, number: Int, instruction: &MachineInstruction, next: Int) {
  if self.dispatch_of(number) is Some(jump) { return self.jump_through(jump); }
  let edges = self.machine.blocks[number].edges;
  var cases = Vec[Case].with_capacity(edges.len());
  let op = self.function.values[instruction.origin].op;
  if op is Op.Switch(values) {
    for index in 0..values.len() {
      let target = self.label_of(edges.start as Int + 1 + index);
      cases.push(Case{ bits: self.function.cases.at(values, index), target });
    }
  }
  cases.sort_by(|first, second| first.bits.compare(&second.bits));
  let fallback = self.machine.blocks[self.machine.edges.at(edges, 0).target].start;
  let search = Search{
    subject: instruction.left.register,
    size: instruction.size as Int,
    otherwise: self.label_of(edges.start),
    is_exhaustive: self.machine.instructions[fallback].role == Role.Unreachable,
  };
  let following = if next < self.machine.blocks.len() {
    Label{ index: next as Int32 }
  } else {
    Label{ index: -1 }
  };
  if cases.len() < LEAST_TABLE || !is_dense(&cases) {
    return self.search(search, &cases, following);
  }
  let jump = self.add_whole_table(search, &mut cases, instruction.origin);
  self.jump_through(jump);
  if self.settings.optimise && self.starts_loop(number, self.machine.blocks[number].header) {
    self.output.dispatches.push((number, jump));
  }
}

fn is_dense(cases: Slice[Case]) -> Bool {
  let (low, high) = (cases[0].bits, cases[cases.len() - 1].bits);
  fits_32_bits(low)
    && fits_32_bits(-low)
    && fits_32_bits(high)
    && high - low < cases.len() * SPARSEST
}

/// `next` is the label that will follow the code.
fn Emitter.search(&mut self, search: Search, cases: Slice[Case], next: Label) {
  if cases.len() < LEAST_TABLE { return self.compare_each(search, cases, next); }
  if is_dense(cases) { return self.jump_through(self.add_table(search, cases)); }
  let middle = cases.len() / 2;
  let upper = self.output.buffer.label();
  self.compare(search, cases[middle].bits);
  self.output.buffer.branch(Flag.GreaterEqual, upper);
  self.search(search, cases.slice(0, middle), upper);
  self.output.buffer.bind(upper);
  self.search(search, cases.slice(middle, cases.len()), next);
}

/// The case that leads to `next` is tested last, so that it needs no jump.
fn Emitter.compare_each(&mut self, search: Search, cases: Slice[Case], next: Label) {
  let following = cases.position(|case| case.target == next);
  let last = following.unwrap_or(if search.is_exhaustive { cases.len() - 1 } else { -1 });
  for index in 0..cases.len() {
    if index == last { continue; }
    self.compare(search, cases[index].bits);
    self.output.buffer.branch(Flag.Equal, cases[index].target);
  }
  if last >= 0 && !search.is_exhaustive {
    self.compare(search, cases[last].bits);
    self.output.buffer.branch(Flag.NotEqual, search.otherwise);
  }
  let rest = if last >= 0 { cases[last].target } else { search.otherwise };
  if rest != next { self.output.buffer.jump(rest); }
}

fn Emitter.compare(&mut self, search: Search, bits: Int) {
  if fits_32_bits(bits) {
    return self.put_immediate(Mnemonic.Compare, search.size, search.subject, bits);
  }
  self.set_register(RAX, bits);
  self.put(Mnemonic.Compare, 8, search.subject, Place.register(RAX));
}

/// A subject that is masked to a few bits gets an entry for each value, and so needs no test.
fn Emitter.add_whole_table(
  &mut self,
  search: Search,
  cases: &mut Vec[Case],
  switch: Value,
) -> TableJump {
  let subject = &self.function.values[self.function.values[switch].first];
  let (low, high) = (cases[0].bits, cases[cases.len() - 1].bits);
  if subject.op is Op.Binary(Binary.And)
    && self.function.as_constant(subject.second) is Some(mask)
    && low >= 0
    && mask >= high
    && mask < cases.len() * SPARSEST
  {
    if low > 0 { cases.insert(0, Case{ bits: 0, target: search.otherwise }); }
    if high < mask { cases.push(Case{ bits: mask, target: search.otherwise }); }
    return self.add_table(Search{ is_exhaustive: true, ..search }, cases.as_slice());
  }
  self.add_table(search, cases.as_slice())
}

fn Emitter.add_table(&mut self, search: Search, cases: Slice[Case]) -> TableJump {
  // A few more entries save the subtraction.
  let low = if cases[0].bits is 1..=3 { 0 } else { cases[0].bits };
  let table = self.output.buffer.label();
  var next = low;
  for case in cases {
    for _ in next..case.bits { self.output.tables.push((table, search.otherwise)); }
    self.output.tables.push((table, case.target));
    next = case.bits + 1;
  }
  TableJump{ search, table, low, high: next - 1 }
}

fn Emitter.jump_through(&mut self, jump: TableJump) {
  let search = jump.search;
  var index = RAX;
  if jump.low != 0 {
    self.put(Mnemonic.LoadAddress, search.size, RAX, Place.memory(search.subject, -jump.low));
  } elif search.size == 4 {
    self.put(Mnemonic.Move, 4, RAX, Place.register(search.subject));
  } else {
    index = search.subject;
  }
  if !search.is_exhaustive {
    self.put_immediate(Mnemonic.Compare, search.size, index, jump.high - jump.low);
    self.output.buffer.branch(Flag.Above, search.otherwise);
  }
  self.put(Mnemonic.LoadAddress, 8, RDX, Place.relative(Reference.Label(jump.table)));
  self.put(Mnemonic.SignExtend32, 8, RAX, Place.indexed(RDX, index, 2));
  self.put(Mnemonic.Add, 8, RAX, Place.register(RDX));
  self.put_single(Mnemonic.Jump, RAX);
}

/// The table jump that ends block `number`, if it is a recent one at the start of a loop.
fn Emitter.dispatch_of(&self, number: Int) -> Option[TableJump] {
  let count = self.output.dispatches.len();
  for (block, jump) in self.output.dispatches.slice((count - DISPATCH_REACH).max(0), count) {
    if block == number { return Some(jump); }
  }
  None
}

/// In place of a jump back to the start of an interpreter's loop, writes that start again, up to
/// its table jump. That saves a jump, and gives each case a prediction of its own for the next.
pub fn Emitter.repeat_dispatch(&mut self, edge: Int) -> Bool {
  if self.output.dispatches.is_empty() { return false; }
  let header = self.destination(edge);
  if self.machine.blocks[header].last_of_loop < 0 { return false; }
  var last = header;
  while self.dispatch_of(last).is_none() {
    if !self.only_checks(last) { return false; }
    last = self.next_written(last);
    if !self.starts_loop(last, header) { return false; }
  }
  if !self.starts_loop(last, header) { return false; }
  self.emit_moves(self.machine.edges.items[edge].moves, false);
  var number = header;
  while number <= last {
    let next = self.next_written(number);
    self.emit_body(number, next);
    number = next;
  }
  true
}

fn Emitter.starts_loop(&self, number: Int, header: Int) -> Bool {
  header >= 0
    && !self.machine.blocks[number].has_call
    && self.machine.blocks[number].end - self.machine.blocks[header].start <= LONGEST_DISPATCH
}

/// Whether a block leads either to the next or to a cold one, with no moves.
fn Emitter.only_checks(&self, number: Int) -> Bool {
  let block = &self.machine.blocks[number];
  if self.machine.instructions[block.end - 1].role != Role.Branch { return false; }
  var onwards = 0;
  for edge in block.edges.start..block.edges.start + 2 {
    let is_next = self.destination(edge) == self.next_written(number);
    if self.has_moves(edge) || !is_next && !self.machine.blocks[self.destination(edge)].is_cold {
      return false;
    }
    onwards += is_next as Int;
  }
  onwards > 0
}

pub fn Emitter.emit_tables(&mut self) {
  let output = &mut *self.output;
  if output.tables.is_empty() { return; }
  output.buffer.align(4);
  var current = Label{ index: -1 };
  for (table, target) in output.tables {
    if table != current { output.buffer.bind(table); }
    output.buffer.table_entry(table, target);
    current = table;
  }
  output.tables.clear();
}
