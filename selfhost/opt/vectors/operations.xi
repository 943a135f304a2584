// Writes the vectors of the nodes that compute.
module selfhost.opt.vectors.operations

use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.ir.lanes.LaneOperator;
use selfhost.opt.values.evaluate.exact_logarithm;
use selfhost.opt.vectors.nodes.Kind;
use selfhost.opt.vectors.nodes.Node;
use selfhost.opt.vectors.nodes.NodeId;
use selfhost.opt.vectors.nodes.Nodes;
use selfhost.opt.vectors.writer.Writer;
use selfhost.opt.vectors.writer.orders_with_sign;
use selfhost.support.table.Table;

/// `vectors` has that of each node that has been written.
pub type Widener = { writer: Writer; nodes: &Nodes; vectors: Table[NodeId, Value]; }

/// The low `size` bytes of a node's values.
pub fn Widener.data(&mut self, id: NodeId, size: Int) -> Value {
  let node = self.nodes[id];
  if node.kind is Kind.Constant(bits) { return self.writer.constant(size, bits); }
  if node.is_mask { return self.writer.negate(size, self.mask(id, size)); }
  self.writer.resize(self.vectors[id], node.size, size, node.range.low < 0)
}

/// A node that is 0 or 1, as a mask.
pub fn Widener.mask(&mut self, id: NodeId, size: Int) -> Value {
  let node = self.nodes[id];
  if node.kind is Kind.Constant(bits) { return self.writer.constant(size, -bits); }
  if node.is_mask { return self.writer.resize(self.vectors[id], node.size, size, true); }
  self.writer.negate(size, self.data(id, size))
}

/// An operand in the form and size of its user.
fn Widener.operand(&mut self, user: &Node, id: NodeId) -> Value {
  if user.is_mask { self.mask(id, user.size) } else { self.data(id, user.size) }
}

pub fn Widener.compute(&mut self, node: &Node) -> Value {
  match node.kind {
    Kind.Unary(operator) => self.unary(node, operator),
    Kind.Binary(operator) if operator.is_shift() => self.shift(node, operator),
    Kind.Binary(operator) => self.binary(node, operator),
    Kind.Compare(condition) => self.compare(node, condition),
    Kind.Extreme(condition) => {
      let (left, right) = (self.operand(node, node.first), self.operand(node, node.second));
      self.writer.extreme(condition, self.nodes.compared_range(node), node.size, left, right)
    }
    Kind.Select => {
      let (if_true, if_false) = (self.operand(node, node.second), self.operand(node, node.third));
      self.writer.blend(self.mask(node.first, node.size), if_true, if_false)
    }
    _ => unreachable(),
  }
}

fn Widener.unary(&mut self, node: &Node, operator: Unary) -> Value {
  if node.is_mask { return self.mask(node.first, node.size); }
  let size = node.size;
  let operand = self.data(node.first, self.nodes.operand_size(node, size));
  let (from, to) = (self.nodes[node.first].ty.format(), node.ty.format());
  let writer = &mut self.writer;
  match operator {
    Unary.Negate => writer.negate(size, operand),
    Unary.Not => writer.complement(operand),
    Unary.FloatNegate => writer.flip_sign(size, operand),
    Unary.FloatAbsolute =>
      writer.bitwise(LaneOperator.And, operand, writer.constant(size, node.ty.greatest())),
    Unary.SquareRoot => writer.apply(LaneOperator.SquareRoot, to, operand, NO_VALUE),
    Unary.IntegerToFloat => writer.convert(operand, Format.I32, to, true),
    Unary.FloatToInteger | Unary.FloatConvert => writer.convert(operand, from, to, true),
    // The lanes are no wider than the bytes that an extension or a truncation keeps.
    _ => operand,
  }
}

pub fn lane_operator(operator: Binary) -> LaneOperator {
  match operator {
    Binary.Add | Binary.FloatAdd => LaneOperator.Add,
    Binary.Subtract | Binary.FloatSubtract => LaneOperator.Subtract,
    Binary.Multiply | Binary.FloatMultiply => LaneOperator.Multiply,
    Binary.FloatDivide => LaneOperator.Divide,
    Binary.And => LaneOperator.And,
    Binary.Or => LaneOperator.Or,
    Binary.Xor => LaneOperator.Xor,
    Binary.ShiftLeft => LaneOperator.ShiftLeft,
    Binary.ShiftRightSigned => LaneOperator.ShiftRightSigned,
    Binary.ShiftRightUnsigned => LaneOperator.ShiftRightUnsigned,
    _ => unreachable(),
  }
}

fn Widener.binary(&mut self, node: &Node, operator: Binary) -> Value {
  let (left, right) = (self.operand(node, node.first), self.operand(node, node.second));
  let writer = &mut self.writer;
  match operator {
    Binary.And if right == writer.constant(8, -1) => left,
    Binary.Multiply
      if node.size == 8
        && self.nodes.as_constant(node.second) is Some(factor)
        && exact_logarithm(factor - 1) is Some(count) => {
      writer.bitwise(
        LaneOperator.Add,
        writer.with_count(LaneOperator.ShiftLeft, 8, left, count),
        left,
      )
    }
    Binary.Multiply if node.size == 8 => {
      writer.multiply_words(
        (left, self.nodes[node.first].range),
        (right, self.nodes[node.second].range),
      )
    }
    _ if operator.is_float() =>
      writer.apply(lane_operator(operator), node.ty.format(), left, right),
    _ => writer.integers(lane_operator(operator), node.size, left, right),
  }
}

fn Widener.shift(&mut self, node: &Node, operator: Binary) -> Value {
  let size = node.size;
  let vector = self.data(node.first, size);
  let count = self.count(node, false);
  let is_natural = self.nodes[node.first].range.low >= 0;
  match operator {
    Binary.RotateLeft => {
      let low =
        self.writer.integers(LaneOperator.ShiftRightUnsigned, size, vector, self.count(node, true));
      self.writer.bitwise(
        LaneOperator.Or,
        self.writer.integers(LaneOperator.ShiftLeft, size, vector, count),
        low,
      )
    }
    Binary.ShiftRightSigned if is_natural =>
      self.writer.integers(LaneOperator.ShiftRightUnsigned, size, vector, count),
    // A negative number is shifted as its complement.
    Binary.ShiftRightSigned if size == 8 => {
      let writer = &mut self.writer;
      let sign = writer.greater(size, true, writer.constant(8, 0), vector);
      let natural = writer.bitwise(LaneOperator.Xor, vector, sign);
      writer.bitwise(
        LaneOperator.Xor,
        writer.bitwise(LaneOperator.ShiftRightUnsigned, natural, count),
        sign,
      )
    }
    _ => self.writer.integers(lane_operator(operator), size, vector, count),
  }
}

/// A shift's count, or its negation, modulo the width of the type.
fn Widener.count(&mut self, shift: &Node, is_negated: Bool) -> Value {
  let modulus = shift.ty.bits() - 1;
  if self.nodes.as_constant(shift.second) is Some(bits) {
    return self.writer.function.add_constant(
      Type.I32,
      (if is_negated { -bits } else { bits }) & modulus,
    );
  }
  var counts = self.data(shift.second, shift.size);
  if is_negated { counts = self.writer.negate(shift.size, counts); }
  self.writer.bitwise(LaneOperator.And, counts, self.writer.constant(shift.size, modulus))
}

fn Widener.compare(&mut self, node: &Node, condition: Condition) -> Value {
  let size = node.size;
  let (left, right) = (self.data(node.first, size), self.data(node.second, size));
  let is_signed = orders_with_sign(condition, self.nodes.compared_range(node), size);
  let lane = self.nodes[node.first].ty.format();
  let writer = &mut self.writer;
  match condition {
    Condition.Equal => writer.integers(LaneOperator.Equal, size, left, right),
    Condition.NotEqual => writer.complement(writer.integers(LaneOperator.Equal, size, left, right)),
    Condition.Greater | Condition.Above => writer.greater(size, is_signed, left, right),
    Condition.Less | Condition.Below => writer.greater(size, is_signed, right, left),
    Condition.LessEqual | Condition.BelowEqual =>
      writer.complement(writer.greater(size, is_signed, left, right)),
    Condition.GreaterEqual | Condition.AboveEqual =>
      writer.complement(writer.greater(size, is_signed, right, left)),
    Condition.FloatEqual => writer.apply(LaneOperator.Equal, lane, left, right),
    Condition.FloatNotEqual => writer.apply(LaneOperator.NotEqual, lane, left, right),
    Condition.FloatGreater => writer.apply(LaneOperator.Greater, lane, left, right),
    Condition.FloatGreaterEqual => writer.apply(LaneOperator.GreaterEqual, lane, left, right),
    Condition.FloatLess => writer.apply(LaneOperator.Greater, lane, right, left),
    Condition.FloatLessEqual => writer.apply(LaneOperator.GreaterEqual, lane, right, left),
  }
}
