// Runs functions of the IR, as the oracle for the back end. Every value is kept as a constant is.
module interpreter

use selfhost.ir.function.ENTRY;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.Atomic;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Overflow;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.support.pool.Run;
use selfhost.support.table.Table;

pub type Interpreter = { memory: Vec[UInt8]; top: Int; }

pub fn Interpreter.new() -> Interpreter {
  Interpreter{ memory: Vec[UInt8].filled(1 << 22, 0), top: 64 }
}

/// Function number `index` has the symbol of that number.
pub fn Interpreter.call(
  &mut self,
  functions: &Vec[Function],
  index: Int,
  arguments: Slice[Int],
) -> Vec[Int] {
  let function = &functions[index];
  let top = self.top;
  var values = Table[Value, Int].filled(function.values.len(), 0);
  for value in function.values.ids() {
    match function.values[value].op {
      Op.Constant(bits) => values[value] = bits,
      Op.SymbolAddress(symbol) => values[value] = symbol.index,
      Op.SlotAddress(slot) => {
        values[value] = self.top;
        self.top += function.slots[slot].size;
      }
      _ => {}
    }
  }
  var block = ENTRY;
  var passed = arguments.to_vec();
  loop {
    for position in 0..passed.len() {
      values[function.parameters(block)[position]] = passed[position];
    }
    for value in function.body(block) {
      let instruction = function.values[value];
      match instruction.op {
        Op.Call(run) =>
          passed = self.call(functions, values[instruction.first], &read(function, run, &values)),
        Op.Output(position) => values[value] = passed[position],
        Op.Return(run) => {
          self.top = top;
          return read(function, run, &values);
        }
        _ => values[value] = instruction.ty.wrap(self.evaluate(function, instruction, &values)),
      }
    }
    let last = function.values[function.terminator(block)];
    let edge = if last.op is Op.Jump {
      function.edge(block, 0)
    } else {
      function.edges[function.edge_taken(block, values[last.first])]
    };
    passed = read(function, edge.arguments, &values);
    block = edge.target;
  }
}

fn read(function: &Function, run: Run[Value], values: &Table[Value, Int]) -> Vec[Int] {
  var numbers = Vec[Int].new();
  for value in function.operands.slice(run) { numbers.push(values[value]); }
  numbers
}

fn Interpreter.evaluate(
  &mut self,
  function: &Function,
  instruction: Instruction,
  values: &Table[Value, Int],
) -> Int {
  let (a, b, c) =
    (values[instruction.first], values[instruction.second], values[instruction.third]);
  let ty = function.type_of(instruction.first);
  match instruction.op {
    Op.Unary(operator) => return unary(operator, ty, instruction.ty, a),
    Op.Binary(operator) => return binary(operator, ty, a, b),
    Op.Compare(condition) => return compare(condition, ty, a, b) as Int,
    Op.Overflows(operator) => return overflows(operator, ty, a, b) as Int,
    Op.Select => return if a != 0 { b } else { c },
    Op.Load(access) => return self.load(a + access.offset as Int, access.format),
    Op.Store(access) => {
      for index in 0..access.format.size() {
        self.memory[a + access.offset as Int + index] = (b >> index * 8) as UInt8;
      }
    }
    Op.MoveMemory(_) => {
      let bytes = self.memory.slice(b, b + c).to_vec();
      for index in 0..c { self.memory[a + index] = bytes[index]; }
    }
    Op.FillMemory(_) => for index in 0..c { self.memory[a + index] = b as UInt8; },
    Op.Atomic(operator) => {
      let format = function.type_of(instruction.second).format();
      let old = format.ty().wrap(self.load(a, format));
      let new = match operator {
        Atomic.Add => old + b,
        Atomic.CompareSwap => if old == b { c } else { old },
        _ => b,
      };
      for index in 0..format.size() { self.memory[a + index] = (new >> index * 8) as UInt8; }
      return old;
    }
    Op.Jump | Op.Branch | Op.Switch(_) => {}
    _ => panic("the interpreter does not know this operation"),
  }
  0
}

fn Interpreter.load(&self, address: Int, format: Format) -> Int {
  var bits = 0;
  for index in 0..format.size() { bits |= (self.memory[address + index] as Int) << index * 8; }
  match format {
    Format.I8 => bits as Int8 as Int,
    Format.I16 => bits as Int16 as Int,
    _ => bits,
  }
}

fn unsigned(ty: Type, bits: Int) -> UInt64 {
  if ty.bits() == 32 { bits as UInt32 as UInt64 } else { bits as UInt64 }
}

/// An `F32` is worked on as an `F64`, which rounds to the same answer for these operations.
fn float(ty: Type, bits: Int) -> Float64 {
  if ty == Type.F32 {
    Float32.from_bits(bits as UInt32) as Float64
  } else {
    Float64.from_bits(bits as UInt64)
  }
}

pub fn float_bits(ty: Type, number: Float64) -> Int {
  if ty == Type.F32 { (number as Float32).to_bits() as Int } else { number.to_bits() as Int }
}

fn unary(operator: Unary, from: Type, to: Type, a: Int) -> Int {
  let spare = 64 - from.bits();
  let sign = 1 << from.bits() - 1;
  match operator {
    Unary.Negate => -a,
    Unary.Not => ~a,
    Unary.CountOnes => unsigned(from, a).count_ones(),
    Unary.LeadingZeros => unsigned(from, a).leading_zeros() - spare,
    Unary.TrailingZeros => a.trailing_zeros().min(from.bits()),
    Unary.SwapBytes => a.swap_bytes() >> spare,
    Unary.FloatNegate => a ^ sign,
    Unary.FloatAbsolute => a & (sign - 1),
    Unary.SquareRoot => float_bits(to, float(from, a).sqrt()),
    Unary.SignExtend8 => a as Int8 as Int,
    Unary.SignExtend16 => a as Int16 as Int,
    Unary.ZeroExtend => unsigned(from, a) as Int,
    Unary.SignExtend | Unary.Truncate | Unary.BitCast => a,
    Unary.IntegerToFloat => if to == Type.F32 {
      (a as Float32).to_bits() as Int
    } else {
      float_bits(to, a as Float64)
    },
    Unary.FloatToInteger => {
      let least = -1 << to.bits() - 1;
      if float(from, a).abs() < -(least as Float64) { float(from, a) as Int } else { least }
    }
    Unary.FloatConvert => float_bits(to, float(from, a)),
  }
}

fn binary(operator: Binary, ty: Type, a: Int, b: Int) -> Int {
  let count = b & (ty.bits() - 1);
  let (x, y) = (unsigned(ty, a), unsigned(ty, b));
  match operator {
    Binary.Add => a + b,
    Binary.Subtract => a - b,
    Binary.Multiply => a * b,
    Binary.And => a & b,
    Binary.Or => a | b,
    Binary.Xor => a ^ b,
    Binary.ShiftLeft => a << count,
    Binary.ShiftRightSigned => a >> count,
    Binary.ShiftRightUnsigned => (x >> count as UInt64) as Int,
    Binary.RotateLeft => if ty == Type.I32 {
      (a as Int32).rotate_left(count) as Int
    } else {
      a.rotate_left(count)
    },
    Binary.MultiplyHighSigned => a.multiply_high(b),
    Binary.MultiplyHighUnsigned => x.multiply_high(y) as Int,
    Binary.DivideSigned => a / b,
    Binary.DivideUnsigned => (x / y) as Int,
    Binary.RemainderSigned => a % b,
    Binary.RemainderUnsigned => (x % y) as Int,
    Binary.FloatAdd => float_bits(ty, float(ty, a) + float(ty, b)),
    Binary.FloatSubtract => float_bits(ty, float(ty, a) - float(ty, b)),
    Binary.FloatMultiply => float_bits(ty, float(ty, a) * float(ty, b)),
    Binary.FloatDivide => float_bits(ty, float(ty, a) / float(ty, b)),
  }
}

fn compare(condition: Condition, ty: Type, a: Int, b: Int) -> Bool {
  match condition {
    Condition.Equal => a == b,
    Condition.NotEqual => a != b,
    Condition.Less => a < b,
    Condition.LessEqual => a <= b,
    Condition.Below => unsigned(ty, a) < unsigned(ty, b),
    Condition.BelowEqual => unsigned(ty, a) <= unsigned(ty, b),
    Condition.FloatEqual => float(ty, a) == float(ty, b),
    Condition.FloatNotEqual => float(ty, a) != float(ty, b),
    Condition.FloatLess => float(ty, a) < float(ty, b),
    Condition.FloatLessEqual => float(ty, a) <= float(ty, b),
    _ => compare(condition.swapped(), ty, b, a),
  }
}

fn overflows(operator: Overflow, ty: Type, a: Int, b: Int) -> Bool {
  let (x, y) = (unsigned(ty, a), unsigned(ty, b));
  let (signed, natural) = match operator {
    Overflow.AddSigned => (a.checked_add(b), None),
    Overflow.SubtractSigned => (a.checked_sub(b), None),
    Overflow.MultiplySigned => (a.checked_mul(b), None),
    Overflow.AddUnsigned => (None, x.checked_add(y)),
    Overflow.SubtractUnsigned => (None, x.checked_sub(y)),
    Overflow.MultiplyUnsigned => (None, x.checked_mul(y)),
  };
  if signed is Some(exact) { return ty.wrap(exact) != exact; }
  if natural is Some(exact) { return unsigned(ty, exact as Int) != exact; }
  true
}
