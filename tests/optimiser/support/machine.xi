// Runs integer IR, as the oracle for the optimiser.
module machine

use selfhost.ir.function.ENTRY;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Overflow;
use selfhost.ir.instruction.Value;
use selfhost.opt.values.evaluate.evaluate_binary;
use selfhost.opt.values.evaluate.evaluate_condition;
use selfhost.opt.values.evaluate.evaluate_unary;
use selfhost.support.pool.Run;

/// The first `SHARED` bytes of memory are the program's data. Stack slots come after them.
pub const SHARED: Int = 512;

/// `output` has the arguments of every call of an import.
pub type Machine = { memory: Vec[UInt8]; output: Vec[Int]; has_stopped: Bool; }

type Frame = { function: &Function; values: Vec[Int]; slots: Vec[Int]; tables: Int; }

fn Frame.get(&self, value: Value) -> Int {
  let instruction = self.function.values[value];
  match instruction.op {
    Op.Constant(bits) => bits,
    Op.Undefined => instruction.ty.wrap(0x5a5a5a5a5a5a5a5a),
    Op.SlotAddress(slot) => self.slots[slot.index],
    Op.SymbolAddress(symbol) => symbol.index as Int,
    Op.TableAddress(words) => self.tables + words.start as Int * 8,
    _ => self.values[value.index],
  }
}

fn Frame.get_all(&self, run: Run[Value]) -> Vec[Int] {
  var values = Vec[Int].new();
  for value in self.function.operands.slice(run) { values.push(self.get(value)); }
  values
}

pub fn Machine.new() -> Machine {
  var memory = Vec[UInt8].new();
  for index in 0..SHARED { memory.push((index * 37) as UInt8); }
  Machine{ memory: memory, output: Vec[Int].new(), has_stopped: false }
}

pub fn Machine.call(
  &mut self,
  functions: &Vec[Function],
  symbol: Int,
  arguments: Vec[Int],
) -> Vec[Int] {
  for function in functions {
    if function.symbol.index as Int != symbol { continue; }
    let top = self.memory.len();
    let values = Vec[Int].filled(function.values.len(), 0);
    var frame = Frame{ function: &function, values: values, slots: Vec[Int].new(), tables: top };
    for word in function.cases.items {
      for index in 0..8 { self.memory.push((word >> 8 * index) as UInt8); }
    }
    for slot in function.slots.items {
      frame.slots.push(self.memory.len());
      self.memory.resize(self.memory.len() + slot.size, 0xa5);
    }
    let results = self.run(functions, &mut frame, arguments);
    self.memory.truncate(top);
    return results;
  }
  self.output.extend(&arguments);
  Vec[Int].new()
}

fn Machine.run(
  &mut self,
  functions: &Vec[Function],
  frame: &mut Frame,
  mut arguments: Vec[Int],
) -> Vec[Int] {
  let function = frame.function;
  var block = ENTRY;
  var outputs = Vec[Int].new();
  loop {
    let parameters = function.parameters(block);
    for index in 0..parameters.len() { frame.values[parameters[index].index] = arguments[index]; }
    for value in function.body(block) {
      let instruction = function.values[value];
      let first = frame.get(instruction.first);
      match instruction.op {
        Op.Call(run) => outputs = self.call(functions, first, frame.get_all(run)),
        Op.Output(index) => frame.values[value.index] = outputs[index],
        Op.Return(run) => return frame.get_all(run),
        Op.Unreachable => self.has_stopped = true,
        Op.Jump | Op.Branch | Op.Switch(_) => {
          let edge = function.edges[function.edge_taken(block, first)];
          arguments = frame.get_all(edge.arguments);
          block = edge.target;
        }
        _ => frame.values[value.index] = instruction.ty.wrap(self.execute(frame, instruction)),
      }
      if self.has_stopped { return Vec[Int].new(); }
    }
  }
}

fn Machine.execute(&mut self, frame: &Frame, instruction: Instruction) -> Int {
  let first = frame.get(instruction.first);
  let second = frame.get(instruction.second);
  let third = frame.get(instruction.third);
  match instruction.op {
    Op.Unary(operator) => {
      let from = frame.function.type_of(instruction.first);
      return evaluate_unary(operator, from, instruction.ty, first).unwrap();
    }
    Op.Binary(operator) => return evaluate_binary(operator, instruction.ty, first, second).unwrap(),
    Op.Compare(condition) => return evaluate_condition(condition, first, second).unwrap() as Int,
    Op.Overflows(Overflow.AddSigned) => return first.checked_add(second).is_none() as Int,
    Op.Overflows(Overflow.MultiplySigned) => return first.checked_mul(second).is_none() as Int,
    Op.Select => return if first != 0 { second } else { third },
    Op.Load(access) => return self.load(first + access.offset as Int, access.format),
    Op.Store(access) => {
      for index in 0..access.format.size() {
        self.memory[first + access.offset as Int + index] = (second >> 8 * index) as UInt8;
      }
    }
    Op.CopyMemory(_) | Op.MoveMemory(_) => {
      let bytes = self.memory.slice(second, second + third).to_vec();
      for index in 0..third { self.memory[first + index] = bytes[index]; }
    }
    Op.FillMemory(_) => for index in 0..third { self.memory[first + index] = second as UInt8; },
    Op.SlotStart | Op.SlotEnd => {}
    _ => unreachable(),
  }
  0
}

fn Machine.load(&self, address: Int, format: Format) -> Int {
  var bits = 0;
  for index in 0..format.size() { bits |= self.memory[address + index] as Int << 8 * index; }
  match format {
    Format.I8 => bits as Int8 as Int,
    Format.I16 => bits as Int16 as Int,
    _ => bits,
  }
}
