// The `@` intrinsics, which docs/library-interface.md and docs/unsafe.md define.
module selfhost.lower.intrinsics

use selfhost.check.typed.Intrinsic;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.ir.function.InlineHint;
use selfhost.ir.instruction.Atomic;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type as Machine;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.lower.arithmetic.right_shift_of;
use selfhost.lower.data.VTABLE_ALIGN;
use selfhost.lower.data.VTABLE_SIZE;
use selfhost.lower.emitter.Emitter;
use selfhost.lower.glue;
use selfhost.lower.layout.format_of;
use selfhost.lower.layout.unsigned_format;
use selfhost.lower.locations.Aliasing;
use selfhost.lower.locations.Location;
use selfhost.lower.locations.Parts;
use selfhost.lower.translator.Translator;
use selfhost.types.hooks.Hook;
use selfhost.types.types.TypeId;

/// `place` is where the result goes.
pub fn Translator.intrinsic(
  &mut self,
  intrinsic: Intrinsic,
  arguments: Slice[Operand],
  place: PlaceId,
) -> Parts {
  match intrinsic {
    Intrinsic.Forget => Parts.none(),
    Intrinsic.PointerRead => self.out.read(self.pointee(arguments[0])),
    Intrinsic.PointerWrite => {
      let value = self.operand(arguments[1]);
      if value.len() > 0 { self.out.write(self.pointee(arguments[0]), value); }
      Parts.none()
    }
    Intrinsic.DropInPlace => self.drop_in_place(arguments[0]),
    Intrinsic.DropHead => Parts.one(self.drop_head(arguments[0], arguments[1])),
    Intrinsic.CloneHead => {
      let tail = self.types.target(self.graph.type_of(place)).unwrap();
      Parts.one(self.out.clone_head(self.pointee(arguments[0]), self.pointee(arguments[1]), tail))
    }
    Intrinsic.SizeOfValue => Parts.one(self.measure(arguments[0], VTABLE_SIZE)),
    Intrinsic.AlignOfValue => Parts.one(self.measure(arguments[0], VTABLE_ALIGN)),
    Intrinsic.FunctionAddress => Parts.one(self.function_address(arguments[0])),
    Intrinsic.CallSites => Parts.one(self.out.builder.symbol_address(self.plan.call_sites)),
    Intrinsic.MayBeSeen | Intrinsic.IfInert => unreachable(),
    Intrinsic.ReturnSlot => {
      self.out.builder.function.hint = InlineHint.Never;
      Parts.one(self.out.builder.emit(Op.ReturnSlot, Machine.I64, NO_VALUE, NO_VALUE, NO_VALUE))
    }
    _ => {
      var scalars = Vec[Value].new();
      for argument in arguments { scalars.push(self.scalar(argument)); }
      let id = self.type_of(arguments[0]);
      if atomic_of(intrinsic) is Some(operator) { return self.atomic(operator, id, &scalars); }
      if intrinsic > Intrinsic.SquareRoot { return self.machine_intrinsic(intrinsic, &scalars); }
      Parts.one(self.out.bit_intrinsic(intrinsic, id, &scalars, self.graph.type_of(place)))
    }
  }
}

fn Translator.pointee(&mut self, pointer: Operand) -> Location {
  let target = self.types.target(self.type_of(pointer)).unwrap();
  Location.through(self.scalar(pointer), target, self.raw_aliasing)
}

fn Translator.points_at_dyn(&self, pointer: Operand) -> Bool {
  self.out.size_of(self.type_of(pointer)) > 8
}

fn Translator.drop_in_place(&mut self, pointer: Operand) -> Parts {
  if self.points_at_dyn(pointer) {
    self.out.drop_dynamic(self.operand(pointer));
  } else {
    self.out.drop_value(self.pointee(pointer));
  }
  Parts.none()
}

fn Translator.drop_head(&mut self, pointer: Operand, tail: Operand) -> Value {
  if !self.points_at_dyn(pointer) {
    return self.out.drop_head(self.pointee(pointer), self.pointee(tail));
  }
  self.drop_in_place(pointer);
  self.out.truth(false)
}

/// `entry` is `VTABLE_SIZE` or `VTABLE_ALIGN`.
fn Translator.measure(&mut self, pointer: Operand, entry: Int) -> Value {
  if self.points_at_dyn(pointer) {
    return self.out.load_word(self.operand(pointer).second(), entry);
  }
  let shape = self.types.shape(self.types.target(self.type_of(pointer)).unwrap());
  self.out.word(if entry == VTABLE_SIZE { shape.size } else { shape.align })
}

fn Translator.function_address(&mut self, function: Operand) -> Value {
  let (_, address) = match function {
    Operand.Constant(value) => self.plan.named_function(self.body.exprs[value]),
    _ => unreachable(),
  };
  self.out.builder.symbol_address(address)
}

fn atomic_of(intrinsic: Intrinsic) -> Option[Atomic] {
  match intrinsic {
    Intrinsic.AtomicLoad => Some(Atomic.Load),
    Intrinsic.AtomicStore => Some(Atomic.Store),
    Intrinsic.AtomicAdd => Some(Atomic.Add),
    Intrinsic.AtomicSwap => Some(Atomic.Swap),
    Intrinsic.AtomicCompareSwap => Some(Atomic.CompareSwap),
    _ => None,
  }
}

fn Translator.atomic(&mut self, operator: Atomic, pointer: TypeId, scalars: Slice[Value]) -> Parts {
  let contents = format_of(self.types.target(pointer).unwrap()).ty();
  let ty = if operator == Atomic.Store { Machine.Void } else { contents };
  self.out.operate(Op.Atomic(operator), ty, scalars)
}

fn Translator.machine_intrinsic(&mut self, intrinsic: Intrinsic, scalars: Slice[Value]) -> Parts {
  let is_volatile = self.raw_aliasing == Aliasing.Volatile;
  match intrinsic {
    Intrinsic.ByteCopy => self.out.operate(Op.CopyMemory(is_volatile), Machine.Void, scalars),
    Intrinsic.ByteMove => self.out.operate(Op.MoveMemory(is_volatile), Machine.Void, scalars),
    Intrinsic.ByteSet => self.out.operate(Op.FillMemory(is_volatile), Machine.Void, scalars),
    Intrinsic.Allocate => self.out.call_hook(Hook.ManualAllocate, scalars),
    Intrinsic.AllocateZeroed => self.out.call_hook(Hook.ManualAllocateZeroed, scalars),
    Intrinsic.Free => self.out.call_hook(Hook.ManualFree, scalars),
    Intrinsic.Reallocate => self.out.call_hook(Hook.ManualReallocate, scalars),
    Intrinsic.Resize => self.out.call_hook(Hook.ManualResize, scalars),
    Intrinsic.SystemCall => Parts.one(self.out.builder.system_call(scalars)),
    Intrinsic.DivideUnchecked => self.out.operate(Op.DivideVolatile, Machine.I64, scalars),
    _ => unreachable(),
  }
}

/// Emits an operation whose operands are `scalars`, and gives its value if it has one.
fn Emitter.operate(&mut self, op: Op, ty: Machine, scalars: Slice[Value]) -> Parts {
  let second = scalars.get(1).unwrap_or(NO_VALUE);
  let value = self.builder.emit(op, ty, scalars[0], second, scalars.get(2).unwrap_or(NO_VALUE));
  if ty == Machine.Void { Parts.none() } else { Parts.one(value) }
}

/// `id` is the type of the first operand.
fn Emitter.bit_intrinsic(
  &mut self,
  intrinsic: Intrinsic,
  id: TypeId,
  scalars: Slice[Value],
  result: TypeId,
) -> Value {
  let value = scalars[0];
  let ty = format_of(id).ty();
  match intrinsic {
    Intrinsic.BitCast => {
      let target = format_of(result).ty();
      if target == ty { value } else { self.builder.unary(Unary.BitCast, target, value) }
    }
    Intrinsic.SquareRoot => self.builder.unary(Unary.SquareRoot, ty, value),
    Intrinsic.MultiplyHigh => {
      let operator = if id.is_signed() {
        Binary.MultiplyHighSigned
      } else {
        Binary.MultiplyHighUnsigned
      };
      self.builder.binary(operator, value, scalars[1])
    }
    Intrinsic.RotateLeft => self.rotate_left(id, value, scalars[1]),
    Intrinsic.SwapBytes => {
      let swapped = self.builder.unary(Unary.SwapBytes, ty, value);
      let excess = ty.bits() - id.bits();
      if excess == 0 {
        swapped
      } else {
        self.builder.binary_constant(right_shift_of(id), swapped, excess)
      }
    }
    _ => {
      let count = self.count_bits(intrinsic, id, value);
      if ty == Machine.I64 {
        count
      } else {
        self.builder.unary(Unary.ZeroExtend, Machine.I64, count)
      }
    }
  }
}

fn Emitter.count_bits(&mut self, intrinsic: Intrinsic, id: TypeId, value: Value) -> Value {
  let ty = format_of(id).ty();
  let excess = ty.bits() - id.bits();
  let bits = self.normalise(value, unsigned_format(id.bits() / 8));
  match intrinsic {
    Intrinsic.CountOnes => self.builder.unary(Unary.CountOnes, ty, bits),
    Intrinsic.LeadingZeros => {
      let count = self.builder.unary(Unary.LeadingZeros, ty, bits);
      if excess == 0 { count } else { self.builder.binary_constant(Binary.Subtract, count, excess) }
    }
    _ => {
      let stopped = if excess == 0 {
        bits
      } else {
        self.builder.binary_constant(Binary.Or, bits, 1 << id.bits())
      };
      self.builder.unary(Unary.TrailingZeros, ty, stopped)
    }
  }
}

/// A narrow integer is rotated as 32 bits that repeat it.
fn Emitter.rotate_left(&mut self, id: TypeId, value: Value, count: Value) -> Value {
  if id.bits() >= 32 { return self.builder.binary(Binary.RotateLeft, value, count); }
  let bits = self.normalise(value, unsigned_format(id.bits() / 8));
  let copies = if id.bits() == 8 { 0x01010101 } else { 0x00010001 };
  let repeated = self.builder.binary_constant(Binary.Multiply, bits, copies);
  self.normalise(self.builder.binary(Binary.RotateLeft, repeated, count), format_of(id))
}
