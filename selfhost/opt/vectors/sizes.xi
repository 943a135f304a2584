// Gives each node the narrowest lanes that will do, so that a vector holds as many turns as it can.
//
// A walk from users to operands finds how many low bytes are needed of each node. Its lanes may be
// narrower still if its range fits them:
//
//   out[i] = ((a[i] as Int + b[i] as Int) >> 1) as UInt8     the sum takes 2 bytes, and not 8
module selfhost.opt.vectors.sizes

use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.opt.values.range.Interval;
use selfhost.opt.vectors.nodes.Kind;
use selfhost.opt.vectors.nodes.NO_NODE;
use selfhost.opt.vectors.nodes.Node;
use selfhost.opt.vectors.nodes.NodeId;
use selfhost.opt.vectors.nodes.Nodes;

pub fn Nodes.demand(&mut self, id: NodeId, size: Int) {
  if id != NO_NODE { self[id].needed = self[id].needed.max(size); }
}

/// The size of the widest lanes, unless some node that is needed has no form in lanes. A node takes
/// one vector whatever its size, so once that is known, none is narrowed only to be widened again.
pub fn Nodes.choose_sizes(&mut self) -> Option[Int] {
  self.floor = 1;
  self.floor = self.walk_back()?;
  self.walk_back()
}

fn Nodes.walk_back(&mut self) -> Option[Int] {
  var widest = 0;
  for from_end in 1..self.nodes.len() {
    let id = self.nodes.ids().at(self.nodes.len() - from_end);
    let node = self[id];
    if node.needed == 0 { continue; }
    let size = self.size_of(id)?;
    self[id].size = size;
    self.demand(node.first, self.operand_size(&node, size));
    self.demand(node.second, size);
    self.demand(node.third, size);
    widest = widest.max(size).max(node.needed);
  }
  Some(widest)
}

/// The size of lanes that hold all the values in `range` of this type, and are worth having.
fn Nodes.fit(&self, range: Interval, ty: Type) -> Int {
  range.size().max(self.floor.min(ty.format().size()))
}

/// What a node with lanes of `size` needs of its first operand.
pub fn Nodes.operand_size(&self, node: &Node, size: Int) -> Int {
  match node.kind {
    Kind.Unary(Unary.IntegerToFloat) => 4,
    Kind.Unary(Unary.FloatToInteger | Unary.FloatConvert) => self[node.first].ty.format().size(),
    _ => size,
  }
}

fn Nodes.size_of(&self, id: NodeId) -> Option[Int] {
  let node = &self[id];
  let whole = node.ty.format().size();
  let least = if node.ty.is_float() {
    whole
  } else {
    node.needed.min(self.fit(node.range, node.ty))
  };
  if node.is_mask { return Some(self.mask_size(id)); }
  match node.kind {
    Kind.Opaque => None,
    Kind.Load(place) | Kind.Store(place) => Some(place.access.format.size()),
    // These two are dearer in lanes of 8 bytes.
    Kind.Extreme(_) => Some(self.fit(self.compared_range(node), Type.I32)),
    Kind.Binary(Binary.Multiply) => Some(node.needed.min(self.fit(node.range, Type.I32)).max(2)),
    Kind.Unary(Unary.SignExtend8 | Unary.SignExtend16 | Unary.SignExtend | Unary.ZeroExtend) => {
      Some(node.needed.min(node.range.size()))
    }
    Kind.Unary(Unary.CountOnes | Unary.LeadingZeros | Unary.TrailingZeros | Unary.SwapBytes) =>
      None,
    Kind.Unary(Unary.IntegerToFloat) => if self[node.first].range.fits_signed(4) {
      Some(whole)
    } else {
      None
    },
    Kind.Unary(Unary.FloatToInteger) => if whole == 4 { Some(whole) } else { None },
    Kind.Unary(Unary.BitCast) => Some(whole),
    Kind.Binary(operator) if operator.is_shift() => self.shift_size(node, operator, least),
    Kind.Binary(Binary.MultiplyHighSigned | Binary.MultiplyHighUnsigned) => None,
    Kind.Binary(operator) if operator.is_division() => None,
    _ => Some(least),
  }
}

pub fn Nodes.compared_range(&self, node: &Node) -> Interval {
  self[node.first].range.hull(self[node.second].range)
}

/// A mask is as wide as what was compared.
fn Nodes.mask_size(&self, mut id: NodeId) -> Int {
  while !(self[id].kind is Kind.Compare(_)) {
    let node = &self[id];
    id = if self[node.first].is_mask {
      node.first
    } elif self[node.second].is_mask {
      node.second
    } else {
      node.third
    };
  }
  self.fit(self.compared_range(&self[id]), self[self[id].first].ty)
}

/// A shift to the right needs the bits that it brings down.
fn Nodes.shift_size(&self, node: &Node, operator: Binary, least: Int) -> Option[Int] {
  let whole = node.ty.format().size();
  let range = self[node.first].range;
  match (operator, self.as_constant(node.second)) {
    (Binary.RotateLeft, _) | (_, None) => Some(whole),
    (Binary.ShiftLeft, _) => Some(least.max(2)),
    (_, Some(count)) => {
      let is_extended = range.low >= 0 || operator is Binary.ShiftRightSigned;
      let reached = (node.needed + (count & (node.ty.bits() - 1)).div_ceil(8)).next_power_of_two();
      Some(reached.min(if is_extended { range.size() } else { whole }).max(2))
    }
  }
}
