// The instructions that the compiler itself writes, each tied to its row of the encoder's tables.
module selfhost.x64.mnemonic

use selfhost.x64.encoding.encoder.fits_byte;
use selfhost.x64.encoding.form.Form;
use selfhost.x64.encoding.form.find_row;
use selfhost.x64.encoding.integer_forms.INTEGER_FORMS;
use selfhost.x64.encoding.vector_forms.VECTOR_FORMS;

pub enum Mnemonic {
  Move, MoveUnsigned, MoveWide, MoveIf, SetIf, LoadAddress,
  ZeroExtend8, ZeroExtend16, SignExtend8, SignExtend16, SignExtend32,
  Add, Subtract, And, Or, Xor, Compare, Test, Negate, Not,
  Multiply, MultiplyConstant, MultiplySigned, MultiplyUnsigned, DivideSigned, DivideUnsigned,
  SpreadSign32, SpreadSign64,
  ShiftLeft, ShiftRightSigned, ShiftRightUnsigned, RotateLeft,
  TestBit, SetBit, ClearBit, ScanForward, ScanReverse, CountOnes, SwapBytes,
  Exchange, ExchangeAdd, CompareExchange,
  Push, Pop, Call, Jump, Return, SystemCall, Trap,
  MoveVector, MoveUnaligned, Move32, Move64, ToVector32, ToVector64, FromVector32, FromVector64,
  AndVector, OrVector, XorVector,
  AddFloats64, SubtractFloats64, MultiplyFloats64, DivideFloats64, ShuffleFloats64,
  Add32, Add64, Subtract32, Subtract64, Multiply32, Multiply64, Divide32, Divide64,
  Minimum32, Minimum64, Maximum32, Maximum64, SquareRoot32, SquareRoot64,
  Compare32, Compare64, Mask32, Mask64,
  FromInteger32, FromInteger64, ToInteger32, ToInteger64, Widen, Narrow,
}

/// Which of a mnemonic's forms is meant. One that has a single form is `Plain`.
pub enum Shape {
  /// A register and then a place, or only a place. A shift's count is in `cl`.
  Plain,
  /// A place, and then a register.
  Store,
  /// With an immediate of one byte.
  Byte,
  Immediate,
}

pub fn Shape.for_immediate(value: Int) -> Shape {
  if fits_byte(value) { Shape.Byte } else { Shape.Immediate }
}

const SHAPE_COUNT: Int = 4;

/// The start of the row that encodes an instruction.
fn row_start(mnemonic: Mnemonic, shape: Shape) -> Str {
  let operands = match shape {
    Shape.Plain => " r,m",
    Shape.Store => " m,r",
    Shape.Byte => " m,s8",
    Shape.Immediate => " m,i",
  };
  let count = if shape == Shape.Plain { " m,cl" } else { " m,i8" };
  let is_store = shape == Shape.Store;
  match mnemonic {
    Mnemonic.Move => "mov" + operands,
    Mnemonic.MoveUnsigned => "mov o32",
    Mnemonic.MoveWide => "mov o64",
    Mnemonic.MoveIf => "cmov ",
    Mnemonic.SetIf => "set ",
    Mnemonic.LoadAddress => "lea ",
    Mnemonic.ZeroExtend8 => "movzx r,m8",
    Mnemonic.ZeroExtend16 => "movzx r,m16",
    Mnemonic.SignExtend8 => "movsx r,m8",
    Mnemonic.SignExtend16 => "movsx r,m16",
    Mnemonic.SignExtend32 => "movsxd ",
    Mnemonic.Add => "add" + operands,
    Mnemonic.Subtract => "sub" + operands,
    Mnemonic.And => "and" + operands,
    Mnemonic.Or => "or" + operands,
    Mnemonic.Xor => "xor" + operands,
    Mnemonic.Compare => "cmp" + operands,
    Mnemonic.Test => "test" + operands,
    Mnemonic.Negate => "neg ",
    Mnemonic.Not => "not ",
    Mnemonic.Multiply => "imul r,m ",
    Mnemonic.MultiplyConstant => if shape == Shape.Byte { "imul r,m,s8" } else { "imul r,m,i" },
    Mnemonic.MultiplySigned => "imul m ",
    Mnemonic.MultiplyUnsigned => "mul ",
    Mnemonic.DivideSigned => "idiv ",
    Mnemonic.DivideUnsigned => "div ",
    Mnemonic.SpreadSign32 => "cdq ",
    Mnemonic.SpreadSign64 => "cqo ",
    Mnemonic.ShiftLeft => "shl" + count,
    Mnemonic.ShiftRightSigned => "sar" + count,
    Mnemonic.ShiftRightUnsigned => "shr" + count,
    Mnemonic.RotateLeft => "rol" + count,
    Mnemonic.TestBit => "bt m,r",
    Mnemonic.SetBit => "bts m,r",
    Mnemonic.ClearBit => "btr m,r",
    Mnemonic.ScanForward => "tzcnt ",
    Mnemonic.ScanReverse => "bsr ",
    Mnemonic.CountOnes => "popcnt ",
    Mnemonic.SwapBytes => "bswap ",
    Mnemonic.Exchange => "xchg r,m",
    Mnemonic.ExchangeAdd => "xadd ",
    Mnemonic.CompareExchange => "cmpxchg ",
    Mnemonic.Push => "push o",
    Mnemonic.Pop => "pop o",
    Mnemonic.Call => "call ",
    Mnemonic.Jump => "jmp ",
    Mnemonic.Return => "ret -",
    Mnemonic.SystemCall => "syscall ",
    Mnemonic.Trap => "ud2 ",
    Mnemonic.MoveVector => "movaps x",
    Mnemonic.MoveUnaligned => if is_store { "movups w" } else { "movups x" },
    Mnemonic.Move32 => if is_store { "movss M" } else { "movss X" },
    Mnemonic.Move64 => if is_store { "movsd M" } else { "movsd X" },
    Mnemonic.ToVector32 => "movd X",
    Mnemonic.ToVector64 => "movq X,n",
    Mnemonic.FromVector32 => "movd m",
    Mnemonic.FromVector64 => "movq n",
    Mnemonic.AndVector => "andps ",
    Mnemonic.XorVector => "xorps ",
    Mnemonic.AddFloats64 => "addpd ",
    Mnemonic.SubtractFloats64 => "subpd ",
    Mnemonic.MultiplyFloats64 => "mulpd ",
    Mnemonic.DivideFloats64 => "divpd ",
    Mnemonic.ShuffleFloats64 => "shufpd ",
    Mnemonic.OrVector => "orps ",
    Mnemonic.Add32 => "addss ",
    Mnemonic.Add64 => "addsd ",
    Mnemonic.Subtract32 => "subss ",
    Mnemonic.Subtract64 => "subsd ",
    Mnemonic.Multiply32 => "mulss ",
    Mnemonic.Multiply64 => "mulsd ",
    Mnemonic.Divide32 => "divss ",
    Mnemonic.Divide64 => "divsd ",
    Mnemonic.Minimum32 => "minss ",
    Mnemonic.Minimum64 => "minsd ",
    Mnemonic.Maximum32 => "maxss ",
    Mnemonic.Maximum64 => "maxsd ",
    Mnemonic.SquareRoot32 => "sqrtss ",
    Mnemonic.SquareRoot64 => "sqrtsd ",
    Mnemonic.Compare32 => "ucomiss ",
    Mnemonic.Compare64 => "ucomisd ",
    Mnemonic.Mask32 => "cmpss ",
    Mnemonic.Mask64 => "cmpsd X",
    Mnemonic.FromInteger32 => "cvtsi2ss ",
    Mnemonic.FromInteger64 => "cvtsi2sd ",
    Mnemonic.ToInteger32 => "cvttss2si ",
    Mnemonic.ToInteger64 => "cvttsd2si ",
    Mnemonic.Widen => "cvtss2sd ",
    Mnemonic.Narrow => "cvtsd2ss ",
  }
}

/// The forms that have been needed so far. A small program reads only a few rows.
pub type Forms = { forms: Vec[Form]; positions: Vec[Int32]; }

pub fn Forms.new() -> Forms {
  let count = (Mnemonic.Narrow as Int + 1) * SHAPE_COUNT;
  Forms{ forms: Vec[Form].new(), positions: Vec[Int32].filled(count, -1) }
}

pub fn Forms.get(&mut self, mnemonic: Mnemonic, shape: Shape) -> &Form {
  let key = mnemonic as Int * SHAPE_COUNT + shape as Int;
  if self.positions[key] < 0 { self.read(key, mnemonic, shape); }
  &self.forms[self.positions[key]]
}

#[cold]
fn Forms.read(&mut self, key: Int, mnemonic: Mnemonic, shape: Shape) {
  let is_vector = mnemonic as Int >= Mnemonic.MoveVector as Int;
  let table = if is_vector { VECTOR_FORMS } else { INTEGER_FORMS };
  self.positions[key] = self.forms.len() as Int32;
  self.forms.push(Form.parse(find_row(table, row_start(mnemonic, shape)).unwrap()));
}
