// Decides whether the turns of a loop can run side by side, and turns its body into nodes.
//
// The loop must leave only at its latch, by a test that has a forecast. Its accesses must step from
// element to element, up or down. Its parameters must be inductions or totals. A branch inside it
// becomes a condition on each block, by which the block's results are selected.
module selfhost.opt.vectors.plan

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Function;
use selfhost.ir.graph.Incoming;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.ir.lanes.VECTOR_SIZE;
use selfhost.ir.loops.LoopId;
use selfhost.opt.loops.forecasts.Forecast;
use selfhost.opt.loops.trends.Motion;
use selfhost.opt.loops.trends.Trends;
use selfhost.opt.memory.places.Place;
use selfhost.opt.values.range.Interval;
use selfhost.opt.vectors.nodes.Kind;
use selfhost.opt.vectors.nodes.NO_NODE;
use selfhost.opt.vectors.nodes.NodeId;
use selfhost.opt.vectors.nodes.Nodes;
use selfhost.opt.vectors.totals.Total;
use selfhost.opt.workspace.Workspace;
use selfhost.support.table.Table;

const MAX_RIVALS: Int = 12;
const MAX_TOTALS: Int = 8;
const MAX_DOUBLED: Int = 14;
const LEAST_GATHERED: Int = 16;

pub type Plan = {
  trends: Trends;
  forecast: Forecast;
  nodes: Nodes;
  node_of: Table[Value, NodeId];
  /// The values that have nodes.
  met: Vec[Value];
  conditions: Table[BlockId, NodeId];
  totals: Vec[Total];
  /// The loads and stores that have lanes, in their order.
  accesses: Vec[Value];
  /// The stores to fixed places, which are left to a last turn of the scalar loop.
  postponed: Vec[Value];
  /// Whether the scalar loop must run the last turn, for them or for a load that looks a turn ahead.
  leaves_last_turn: Bool;
  /// The inductions that are taken to fit 32 bits, since only such integers convert to floats.
  converted: Vec[Value];
  /// Pairs of places, in their order, of which one may write what the other touches.
  rivals: Vec[(Place, Place)];
  /// How many turns a vector holds.
  lanes: Int;
}

pub fn Plan.reset(&mut self, function: &Function) {
  self.trends.reset(function);
  self.node_of.refill(function.values.len(), NO_NODE);
  self.met.clear();
  self.conditions.refill(function.blocks.len(), NO_NODE);
}

/// False if the loop cannot be vectorised.
pub fn Plan.make(&mut self, work: &Workspace, id: LoopId) -> Bool {
  if !self.trends.begin(work, id) || !self.study(work) { return false; }
  self.nodes.clear();
  self.converted.clear();
  self.leaves_last_turn = !self.postponed.is_empty();
  while let Some(value) = self.met.pop() { self.node_of[value] = NO_NODE; }
  if !self.mark_totals(work) { return false; }
  for block in work.loops.blocks(id) {
    if block != self.trends.header { self.enter(work, block); }
    for value in work.function.body(block) {
      if !self.visit(work, block, value) { return false; }
    }
  }
  if !self.find_totals(work) { return false; }
  let widest = self.nodes.choose_sizes().unwrap_or(0);
  self.lanes = VECTOR_SIZE / widest.max(1);
  widest > 0 && self.find_rivals(work)
}

/// How many turns one round of the vector loop runs. A short one would wait on its totals, so it
/// keeps two vectors of each.
pub fn Plan.stride(&self) -> Int {
  let is_short = self.nodes.nodes.len() <= MAX_DOUBLED && self.lanes * 2 <= LEAST_GATHERED;
  if is_short && !self.totals.is_empty() { self.lanes * 2 } else { self.lanes }
}

/// Gathering the lanes of a total takes as long as several turns.
pub fn Plan.least_turns(&self) -> Int {
  if self.totals.is_empty() { self.lanes } else { self.lanes.max(LEAST_GATHERED) }
}

/// Finds the trends, and sorts the accesses.
fn Plan.study(&mut self, work: &Workspace) -> Bool {
  self.trends.seed_parameters(work);
  self.accesses.clear();
  self.postponed.clear();
  for block in work.loops.blocks(self.trends.id) {
    for value in work.function.body(block) {
      let instruction = &work.function.values[value];
      if instruction.op is Op.Load(access) | Op.Store(access) {
        let slope = self.trends.slope(work, instruction.first);
        if slope is Some(step) && step.abs() == access.format.size() {
          self.accesses.push(value);
        } elif slope == Some(0) && instruction.op is Op.Store(_) && self.is_certain(work, block) {
          self.postponed.push(value);
        } else {
          return false;
        }
      } else {
        self.trends.follow(work, value);
      }
    }
  }
  if self.trends.forecast(work, self.trends.way_round()) is Some(forecast) {
    self.forecast = forecast;
    return true;
  }
  false
}

fn Plan.is_certain(&self, work: &Workspace, block: BlockId) -> Bool {
  work.graph.dominates(block, self.trends.latch)
}

fn Plan.name(&mut self, value: Value, node: NodeId) {
  self.node_of[value] = node;
  self.met.push(value);
}

fn Plan.mark_totals(&mut self, work: &Workspace) -> Bool {
  var count = 0;
  for parameter in work.function.parameters(self.trends.header) {
    if !(self.trends.motion(work, parameter) is Motion.Unknown) { continue; }
    let node = self.nodes.leaf(Kind.Opaque, work.function.type_of(parameter));
    self.nodes[node].totals = 1 << count;
    self.name(parameter, node);
    count += 1;
  }
  count <= MAX_TOTALS
}

fn Plan.find_totals(&mut self, work: &Workspace) -> Bool {
  self.totals.clear();
  for parameter in work.function.parameters(self.trends.header) {
    if !(self.trends.motion(work, parameter) is Motion.Unknown) { continue; }
    let next = self.node(work, work.function.argument_for(self.trends.back_edge, parameter));
    match self.nodes.as_total(parameter, self.node_of[parameter], next) {
      Some(total) => self.totals.push(total),
      None => return false,
    }
  }
  true
}

/// The node of an operand. Those of fixed and linear values are made when first asked for.
fn Plan.node(&mut self, work: &Workspace, value: Value) -> NodeId {
  if value == NO_VALUE { return NO_NODE; }
  if self.node_of[value] != NO_NODE { return self.node_of[value]; }
  let ty = work.function.type_of(value);
  let kind = match (work.function.as_constant(value), self.trends.slope(work, value)) {
    (Some(bits), _) => Kind.Constant(bits),
    (_, Some(0)) => Kind.Fixed(value),
    (_, Some(slope)) => Kind.Induction(value, slope),
    _ => Kind.Opaque,
  };
  let node = self.nodes.leaf(kind, ty);
  if kind is Kind.Fixed(_) { self.nodes[node].range = work.function.range_of(value); }
  self.name(value, node);
  node
}

/// The node of a `Bool`.
fn Plan.truth(&mut self, work: &Workspace, value: Value) -> NodeId {
  let node = self.node(work, value);
  self.nodes[node].range = Interval.new(0, 1);
  node
}

fn Plan.convertible(&mut self, work: &Workspace, value: Value) -> NodeId {
  let node = self.node(work, value);
  if self.nodes[node].kind is Kind.Induction(_, _) && !self.nodes[node].range.fits_signed(4) {
    self.nodes[node].range = Interval.whole(Type.I32);
    self.converted.push(value);
  }
  node
}

/// Finds when a block runs, and selects its parameters by the way that it was entered.
fn Plan.enter(&mut self, work: &Workspace, block: BlockId) {
  let function = &work.function;
  var condition = NO_NODE;
  for incoming in work.graph.predecessors(block) {
    let is_taken = self.edge_condition(work, incoming);
    for parameter in function.parameters(block) {
      var node = self.node(work, function.argument_for(incoming.edge, parameter));
      if self.node_of[parameter] != NO_NODE {
        node = self.nodes.select(is_taken, node, self.node_of[parameter]);
      }
      self.name(parameter, node);
    }
    condition = if condition == NO_NODE {
      is_taken
    } else {
      self.nodes.binary(Binary.Or, condition, is_taken)
    };
  }
  self.conditions[block] = if self.is_certain(work, block) { NO_NODE } else { condition };
}

fn Plan.edge_condition(&mut self, work: &Workspace, incoming: Incoming) -> NodeId {
  let reached = self.conditions[incoming.source];
  if work.function.branch_condition(incoming.source) is Some(test) {
    var chosen = self.truth(work, test);
    if incoming.edge != work.function.edges_of(incoming.source).at(0) {
      chosen = self.nodes.negation(chosen);
    }
    return if reached == NO_NODE { chosen } else { self.nodes.binary(Binary.And, reached, chosen) };
  }
  reached
}

fn Plan.visit(&mut self, work: &Workspace, block: BlockId, value: Value) -> Bool {
  let instruction = work.function.values[value];
  if self.accesses.contains(&value) {
    return self.visit_access(work, self.conditions[block], value);
  }
  if !instruction.op.is_pure() || self.trends.slope(work, value) is Some(_) { return true; }
  let first = if instruction.op is Op.Select {
    self.truth(work, instruction.first)
  } elif instruction.op is Op.Unary(Unary.IntegerToFloat) {
    self.convertible(work, instruction.first)
  } else {
    self.node(work, instruction.first)
  };
  let second = self.node(work, instruction.second);
  let node = match instruction.op {
    Op.Select => self.nodes.select(first, second, self.node(work, instruction.third)),
    Op.Unary(operator) =>
      self.nodes.add(Kind.Unary(operator), instruction.ty, first, NO_NODE, NO_NODE),
    Op.Binary(operator) => self.nodes.binary(operator, first, second),
    Op.Compare(condition) =>
      self.nodes.add(Kind.Compare(condition), Type.I32, first, second, NO_NODE),
    _ => self.nodes.leaf(Kind.Opaque, instruction.ty),
  };
  self.name(value, node);
  true
}

/// A place that every turn touches can be touched in every lane, and a store that a turn would skip
/// writes back what is there. One between two such places, or that the next turn touches, can be
/// read. Any other needs a mask, which
/// only lanes of 4 or 8 bytes can have.
fn Plan.visit_access(&mut self, work: &Workspace, condition: NodeId, value: Value) -> Bool {
  let place = work.function.place_of(value);
  let ty = place.access.format.ty();
  let is_load = work.function.values[value].op is Op.Load(_);
  let is_safe = self.always_touches(work, place, |lead| lead == 0)
    || is_load
      && self.always_touches(work, place, |lead| lead < 0)
      && self.always_touches(work, place, |lead| lead > 0);
  let slope = self.trends.slope(work, place.base).unwrap();
  let is_next = !is_safe && is_load && self.always_touches(work, place, |lead| lead == -slope);
  if is_next { self.leaves_last_turn = true; }
  let mask = if is_safe || is_next { NO_NODE } else { condition };
  if is_load {
    if mask != NO_NODE && self.is_stored_by_mask(place) { return false; }
    self.name(value, self.nodes.add(Kind.Load(place), ty, NO_NODE, NO_NODE, mask));
  } else {
    var stored = self.node(work, work.function.values[value].second);
    if mask != condition {
      stored = self.nodes.select(condition, stored, self.nodes.leaf(Kind.Load(place), ty));
    }
    let store = self.nodes.add(Kind.Store(place), Type.Void, stored, NO_NODE, mask);
    self.nodes.demand(store, place.access.format.size());
  }
  mask == NO_NODE || place.access.format.size() >= 4
}

/// A load that follows such a store has to wait until it has reached the cache.
fn Plan.is_stored_by_mask(&self, place: Place) -> Bool {
  self.nodes.nodes.items.any(|node| node.kind == Kind.Store(place) && node.third != NO_NODE)
}

/// Whether every turn touches a place with the same base, whose lead over this one passes `test`.
fn Plan.always_touches(&self, work: &Workspace, place: Place, test: impl fn(Int) -> Bool) -> Bool {
  self.accesses.any(|access| {
    let other = work.function.place_of(access);
    other.base == place.base
      && test(other.access.offset as Int - place.access.offset as Int)
      && self.is_certain(work, work.homes[access])
  })
}

/// False if two accesses are sure to be in each other's way, or too many may be.
fn Plan.find_rivals(&mut self, work: &Workspace) -> Bool {
  let function = &work.function;
  self.rivals.clear();
  for later in 0..self.accesses.len() {
    let second = function.place_of(self.accesses[later]);
    for earlier in self.accesses.slice(0, later) {
      let first = function.place_of(earlier);
      let writes = function.type_of(earlier) == Type.Void
        || function.type_of(self.accesses[later]) == Type.Void;
      if !writes { continue; }
      if first.base == second.base {
        let lead = (second.access.offset - first.access.offset) as Int
          * self.trends.slope(work, first.base).unwrap().signum();
        if lead > 0 && lead < self.lanes * first.access.format.size() { return false; }
      } elif work.memory.may_overlap(first, second) && !self.rivals.contains(&(first, second)) {
        self.rivals.push((first, second));
      }
    }
    for store in self.postponed {
      let fixed = function.place_of(store);
      if work.memory.may_overlap(fixed, second) { self.rivals.push((fixed, second)); }
    }
  }
  self.rivals.len() <= MAX_RIVALS
}
