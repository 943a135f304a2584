// Finds what each turn adds to a *total*: a parameter that gathers integers by an operation whose
// order does not matter. Each lane can then gather its own turns.
//
//   if x > 0 { sum += x; }     gathers, by adding,     if x > 0 { x } else { 0 }
module selfhost.opt.vectors.totals

use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.opt.vectors.nodes.Kind;
use selfhost.opt.vectors.nodes.NO_NODE;
use selfhost.opt.vectors.nodes.NodeId;
use selfhost.opt.vectors.nodes.Nodes;

/// `gathers` is a `Binary` or an `Extreme`. A narrow total has a `wrap`, which is applied last.
pub type Total = {
  parameter: Value;
  gathers: Kind;
  increment: NodeId;
  wrap: NodeId;
  /// Of the lanes that it is gathered in.
  size: Int;
}

/// `current` is the parameter's node, and `next` that of its value on the next turn.
pub fn Nodes.as_total(&mut self, parameter: Value, current: NodeId, next: NodeId) -> Option[Total] {
  if !self[current].ty.is_integer() { return None; }
  let wrap_size = self.wrap_size(next);
  let sum = if wrap_size is Some(_) { self[next].first } else { next };
  let gathers = self.operation_on(current, sum)?;
  if wrap_size is Some(_) && gathers is Kind.Extreme(_) { return None; }
  let increment = self.increment(current, gathers, sum)?;
  if increment == NO_NODE { return None; }
  let whole = wrap_size.unwrap_or(self[current].ty.format().size());
  let least = whole.min(self[increment].range.size());
  self.demand(increment, least);
  Some(Total{
    parameter,
    gathers,
    increment,
    wrap: if sum == next { NO_NODE } else { next },
    size: if gathers is Kind.Binary(Binary.Add) { whole } else { least },
  })
}

/// How many bytes the node keeps, if it does no more than cut its operand short.
fn Nodes.wrap_size(&self, id: NodeId) -> Option[Int] {
  match (self[id].kind, self.as_constant(self[id].second)) {
    (Kind.Unary(Unary.SignExtend8), _) | (Kind.Binary(Binary.And), Some(0xff)) => Some(1),
    (Kind.Unary(Unary.SignExtend16), _) | (Kind.Binary(Binary.And), Some(0xffff)) => Some(2),
    (Kind.Binary(Binary.And), Some(0xffffffff)) => Some(4),
    _ => None,
  }
}

/// The last operation by which `id` is made from the total.
fn Nodes.operation_on(&self, total: NodeId, id: NodeId) -> Option[Kind] {
  let node = &self[id];
  match node.kind {
    Kind.Binary(Binary.Subtract) => Some(Kind.Binary(Binary.Add)),
    Kind.Binary(Binary.Add | Binary.And | Binary.Or | Binary.Xor) | Kind.Extreme(_) =>
      Some(node.kind),
    Kind.Select =>
      self.operation_on(total, if node.second == total { node.third } else { node.second }),
    _ => None,
  }
}

/// What `id` gathers into the total, which is `NO_NODE` if it is the total itself.
fn Nodes.increment(&mut self, total: NodeId, gathers: Kind, id: NodeId) -> Option[NodeId] {
  if id == total { return Some(NO_NODE); }
  let node = self[id];
  if node.kind is Kind.Select {
    if self[node.first].totals != 0 { return None; }
    let if_true = self.increment(total, gathers, node.second)?;
    let if_false = self.increment(total, gathers, node.third)?;
    let nothing = self.leaf(Kind.Constant(gathers.identity(node.ty)), node.ty);
    return Some(self.select(node.first, if_true.or_else(nothing), if_false.or_else(nothing)));
  }
  let subtracts = node.kind is Kind.Binary(Binary.Subtract) && gathers is Kind.Binary(Binary.Add);
  if node.kind != gathers && !subtracts { return None; }
  let is_first = subtracts || self[node.second].totals == 0;
  let (chain, term) = if is_first { (node.first, node.second) } else { (node.second, node.first) };
  if self[term].totals != 0 { return None; }
  let earlier = self.increment(total, gathers, chain)?;
  if earlier != NO_NODE { return Some(self.add(node.kind, node.ty, earlier, term, NO_NODE)); }
  Some(if subtracts {
    self.add(Kind.Unary(Unary.Negate), node.ty, term, NO_NODE, NO_NODE)
  } else {
    term
  })
}

fn NodeId.or_else(&self, other: NodeId) -> NodeId { if *self == NO_NODE { other } else { *self } }

/// What changes nothing when it is gathered.
pub fn Kind.identity(&self, ty: Type) -> Int {
  match *self {
    Kind.Binary(Binary.And) | Kind.Extreme(Condition.Below) => -1,
    Kind.Extreme(Condition.Less) => ty.greatest(),
    Kind.Extreme(Condition.Greater) => ty.least(),
    _ => 0,
  }
}
