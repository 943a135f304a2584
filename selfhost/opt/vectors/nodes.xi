// One turn of a loop as a straight line of *nodes*, each of which will have a lane for each turn.
//
// A node comes after its operands, and knows the range of its values, which later decides how
// narrow its lanes can be.
module selfhost.opt.vectors.nodes

use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.opt.memory.places.Place;
use selfhost.opt.values.range.Interval;
use selfhost.opt.values.range.binary_interval;
use selfhost.opt.values.range.unary_interval;
use selfhost.support.table.Table;

pub type NodeId = { index: Int32; }

/// Fills the operands that a node does not have. As a condition, it always holds.
pub const NO_NODE: NodeId = NodeId{ index: 0 };

pub enum Kind {
  /// Has no form in lanes, which is harmless unless something needs it.
  Opaque,
  Constant(bits: Int),
  Fixed(value: Value),
  Induction(value: Value, slope: Int),
  /// These happen only where `third` holds. A store writes `first`.
  Load(place: Place),
  Store(place: Place),
  Unary(operator: Unary),
  Binary(operator: Binary),
  Compare(condition: Condition),
  Select,
  /// `first` if it stands in the strict `condition` to `second`, and otherwise `second`.
  Extreme(condition: Condition),
}

pub type Node = {
  kind: Kind;
  ty: Type;
  first: NodeId;
  second: NodeId;
  third: NodeId;
  range: Interval;
  /// A bit for each parameter of the loop, other than an induction, that it is made from.
  totals: Int;
  /// Whether its lanes hold a `Bool` as a mask.
  is_mask: Bool;
  /// How many low bytes its users need, and how many bytes its lanes have. If it has fewer, its
  /// range fits them.
  needed: Int;
  size: Int;
}

/// Lanes narrower than `floor` would add no turns to a vector, and only have to be converted.
pub type Nodes = { nodes: Table[NodeId, Node]; floor: Int; }

pub fn Nodes.index(&self, id: NodeId) -> &Node { &self.nodes[id] }

pub fn Nodes.index_mut(&mut self, id: NodeId) -> &mut Node { &mut self.nodes[id] }

pub fn Nodes.clear(&mut self) {
  self.nodes.clear();
  self.nodes.add(Node{
    kind: Kind.Opaque,
    ty: Type.Void,
    first: NO_NODE,
    second: NO_NODE,
    third: NO_NODE,
    range: Interval.whole(Type.I64),
    totals: 0,
    is_mask: false,
    needed: 0,
    size: 0,
  });
}

pub fn Nodes.add(
  &mut self,
  kind: Kind,
  ty: Type,
  first: NodeId,
  second: NodeId,
  third: NodeId,
) -> NodeId {
  let totals = self[first].totals | self[second].totals | self[third].totals;
  var node = Node{ kind, ty, first, second, third, totals, ..self[NO_NODE] };
  node.range = Interval.whole(ty);
  if ty.is_integer() && self.range_of(&node) is Some(range) { node.range = range; }
  node.is_mask = self.yields_mask(&node);
  self.nodes.add(node)
}

pub fn Nodes.leaf(&mut self, kind: Kind, ty: Type) -> NodeId {
  self.add(kind, ty, NO_NODE, NO_NODE, NO_NODE)
}

pub fn Nodes.binary(&mut self, operator: Binary, left: NodeId, right: NodeId) -> NodeId {
  self.add(Kind.Binary(operator), self[left].ty, left, right, NO_NODE)
}

pub fn Nodes.negation(&mut self, condition: NodeId) -> NodeId {
  self.binary(Binary.Xor, condition, self.leaf(Kind.Constant(1), Type.I32))
}

pub fn Nodes.as_constant(&self, id: NodeId) -> Option[Int] {
  if self[id].kind is Kind.Constant(bits) { Some(bits) } else { None }
}

pub fn Nodes.select(&mut self, condition: NodeId, if_true: NodeId, if_false: NodeId) -> NodeId {
  let test = self[condition];
  let ty = self[if_true].ty;
  if if_true == if_false { return if_true; }
  if test.kind is Kind.Binary(Binary.Xor) && self.as_constant(test.second) == Some(1) {
    return self.select(test.first, if_false, if_true);
  }
  if test.kind is Kind.Compare(order) && strictly(order) is Some(strict) {
    if (test.first, test.second) == (if_true, if_false) {
      return self.add(Kind.Extreme(strict), ty, if_true, if_false, NO_NODE);
    }
    if (test.second, test.first) == (if_true, if_false) {
      return self.add(Kind.Extreme(strict.swapped()), ty, if_true, if_false, NO_NODE);
    }
  }
  self.add(Kind.Select, ty, condition, if_true, if_false)
}

fn strictly(condition: Condition) -> Option[Condition] {
  match condition {
    Condition.Less | Condition.LessEqual => Some(Condition.Less),
    Condition.Greater | Condition.GreaterEqual => Some(Condition.Greater),
    Condition.Below | Condition.BelowEqual => Some(Condition.Below),
    Condition.Above | Condition.AboveEqual => Some(Condition.Above),
    _ => None,
  }
}

fn Nodes.range_of(&self, node: &Node) -> Option[Interval] {
  let (left, right) = (self[node.first].range, self[node.second].range);
  match node.kind {
    Kind.Constant(bits) => Some(Interval.new(bits, bits)),
    Kind.Load(place) => Some(Interval.of_format(place.access.format)),
    Kind.Unary(operator) => unary_interval(operator, node.ty, left),
    Kind.Binary(operator) => binary_interval(operator, node.ty, left, right),
    Kind.Compare(_) => Some(Interval.new(0, 1)),
    Kind.Select => Some(right.hull(self[node.third].range)),
    Kind.Extreme(Condition.Less) =>
      Some(Interval.new(left.low.min(right.low), left.high.min(right.high))),
    Kind.Extreme(Condition.Greater) =>
      Some(Interval.new(left.low.max(right.low), left.high.max(right.high))),
    Kind.Extreme(_) => Some(left.hull(right)),
    _ => None,
  }
}

fn Nodes.yields_mask(&self, node: &Node) -> Bool {
  let (left, right) = (&self[node.first], &self[node.second]);
  let are_truths = Interval.new(0, 1).holds(left.range.hull(right.range));
  match node.kind {
    Kind.Compare(_) => true,
    Kind.Unary(Unary.ZeroExtend | Unary.SignExtend | Unary.Truncate) => left.is_mask,
    Kind.Binary(Binary.And | Binary.Or | Binary.Xor) =>
      are_truths && (left.is_mask || right.is_mask),
    Kind.Select =>
      Interval.new(0, 1).holds(node.range) && (right.is_mask || self[node.third].is_mask),
    _ => false,
  }
}

/// The fewest bytes that hold every value, as a natural number if all are, and else with a sign.
pub fn Interval.size(&self) -> Int {
  var size = 1;
  while size < 8 && !(self.fits_signed(size) || self.fits_unsigned(size)) { size *= 2; }
  size
}

pub fn Interval.fits_signed(&self, size: Int) -> Bool {
  self.low >> (size * 8 - 1) >= -1 && self.high >> (size * 8 - 1) <= 0
}

pub fn Interval.fits_unsigned(&self, size: Int) -> Bool {
  self.low >= 0 && self.high >> (size * 8 - 1) <= 1
}
