// How each type crosses to and from C, by the System V and Win64 conventions.
//
// System V splits a struct of up to 16 bytes into words, each for an integer register unless it
// holds only floats, and puts the whole struct on the stack if any word finds no register:
//
//   { x: Float32; y: Float32; id: Int32; }     a vector register, then an integer register
//
// Win64 passes a struct of 1, 2, 4 or 8 bytes as an integer, and any other as a copy's address.
module selfhost.lower.c_abi

use selfhost.ir.instruction.Format;
use selfhost.ir.signature.Convention;
use selfhost.ir.signature.Parameter;
use selfhost.ir.signature.Passing;
use selfhost.ir.signature.Signature;
use selfhost.lower.emitter.Emitter;
use selfhost.types.target.Target;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;

pub enum Crossing {
  Nothing,
  Scalar(format: Format),
  /// A `Str`, as a pointer to bytes that end in NUL.
  Text,
  /// A function value, as a code address.
  Callback,
  /// The value's bytes, a word at a time.
  Words(first: Format, second: Option[Format]),
  /// A copy on the stack or, for a result, wherever the caller's hidden argument points.
  InMemory,
  ByAddress,
}

/// A C function's signature, and how each of its XIOM values maps to that.
pub type Prototype = { signature: Signature; parameters: Vec[Crossing]; result: Crossing; }

type Registers = { integers: Int; vectors: Int; }

pub fn Emitter.prototype(&self, parameters: Slice[TypeId], result: TypeId) -> Prototype {
  var prototype = Prototype{
    signature: Signature.new(Convention.C),
    parameters: Vec[Crossing].new(),
    result: self.classify(result),
  };
  var free = Registers{ integers: 6, vectors: 8 };
  if prototype.result is Crossing.InMemory | Crossing.ByAddress {
    prototype.result = Crossing.InMemory;
    prototype.signature.parameters.push(Parameter{
      format: Format.I64,
      passing: Passing.ResultAddress,
    });
    free.integers -= 1;
  } else {
    prototype.signature.results = formats_of(prototype.result);
  }
  for id in parameters {
    var crossing = self.classify(id);
    let has_room = free.take(&formats_of(crossing));
    if !has_room && crossing is Crossing.Words(_, _) && self.plan.options.target == Target.Linux {
      crossing = Crossing.InMemory;
    }
    self.add_crossing(&mut prototype.signature, crossing, id);
    prototype.parameters.push(crossing);
  }
  prototype
}

fn Emitter.add_crossing(&self, signature: &mut Signature, crossing: Crossing, id: TypeId) {
  for format in formats_of(crossing) { signature.parameters.push(Parameter.plain(format)); }
  if crossing is Crossing.InMemory {
    let shape = self.types.shape(id);
    let passing = Passing.OnStack(shape.size as Int32, shape.align as Int32);
    signature.parameters.push(Parameter{ format: Format.I64, passing: passing });
  }
}

/// The scalars that would go in registers.
pub fn formats_of(crossing: Crossing) -> Vec[Format] {
  match crossing {
    Crossing.Nothing | Crossing.InMemory => [],
    Crossing.Scalar(format) | Crossing.Words(format, None) => [format],
    Crossing.Words(first, Some(second)) => [first, second],
    Crossing.Text | Crossing.Callback | Crossing.ByAddress => [Format.I64],
  }
}

/// Takes a register for every format, or for none.
fn Registers.take(&mut self, formats: Slice[Format]) -> Bool {
  var left = *self;
  for format in formats {
    if format.ty().is_float() { left.vectors -= 1; } else { left.integers -= 1; }
  }
  if left.integers < 0 || left.vectors < 0 { return false; }
  *self = left;
  true
}

fn Emitter.classify(&self, id: TypeId) -> Crossing {
  let size = self.size_of(id);
  if size == 0 { return Crossing.Nothing; }
  if id == self.program.known.text { return Crossing.Text; }
  if self.types.kind(id) is Type.Function(_, _) { return Crossing.Callback; }
  let pieces = self.layouts.pieces_of(id);
  let is_windows = self.plan.options.target == Target.Windows;
  // To Win64, a struct of one float is an integer.
  if pieces.len() == 1 && (id.is_float() || !pieces[0].format.ty().is_float()) {
    return Crossing.Scalar(pieces[0].format);
  }
  if is_windows {
    return if size is 1 | 2 | 4 | 8 {
      Crossing.Words(Format.I64, None)
    } else {
      Crossing.ByAddress
    };
  }
  if size > 16 { return Crossing.InMemory; }
  Crossing.Words(
    self.word_format(id, 0),
    if size > 8 { Some(self.word_format(id, 8)) } else { None },
  )
}

fn Emitter.word_format(&self, id: TypeId, start: Int) -> Format {
  if self.holds_integer(id, start) { Format.I64 } else { Format.F64 }
}

/// Whether anything but floats lies in the eight bytes from `start`, which may be negative.
fn Emitter.holds_integer(&self, id: TypeId, start: Int) -> Bool {
  let size = self.size_of(id);
  if id.is_float() || size == 0 || start >= size || start + 8 <= 0 { return false; }
  if self.types.kind(id) is Type.Array(element, _) {
    let stride = self.size_of(element);
    for index in 0..size / stride {
      if self.holds_integer(element, start - index * stride) { return true; }
    }
    return false;
  }
  if self.types.variants_of(id).len() != 1 { return true; }
  for field in self.types.fields_of(id, 0) {
    if self.holds_integer(field.type_id, start - field.offset) { return true; }
  }
  false
}
