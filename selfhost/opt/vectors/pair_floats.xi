// Does the same work on two neighbouring `Float64`s at once, in the two lanes of an SSE2 register.
//
// Each two stores to neighbouring places start a tree of *pairs*, which grows towards the operands
// for as long as both sides do the same. A block takes its pairs if that saves instructions, and
// keeps the order of all accesses that may meet.
//
//   p.x += v.x * t;  p.y += v.y * t;     =>     (p.x, p.y) += (v.x, v.y) * (t, t)
module selfhost.opt.vectors.pair_floats

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.ANY_CLASS;
use selfhost.ir.instruction.Access;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Site;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Value;
use selfhost.ir.lanes.LaneOperator;
use selfhost.ir.loops.NO_LOOP;
use selfhost.opt.calls.callees.Callees;
use selfhost.opt.vectors.operations.lane_operator;
use selfhost.opt.workspace.Workspace;
use selfhost.support.table.Table;

const MAX_BLOCK: Int = 400;
const MAX_DEPTH: Int = 12;

/// How far apart two stores may be.
const REACH: Int = 60;

const NEGATIVE_ZERO: Int = 1 << 63;

/// `made` stands for `low` and `high`, and goes after the instruction at `position`. One that is the
/// same on every turn of the loop around it is at `BEFORE_LOOP`.
type Pair = { low: Value; high: Value; made: Value; position: Int; }

const BEFORE_LOOP: Int = -2;

/// `position` counts in the value's own block, where a parameter is at -1.
type Note = { uses: Int32; position: Int32; }

pub type Pairer = { notes: Table[Value, Note]; pairs: Vec[Pair]; block: BlockId; site: Site; }

pub fn Pairer.run(&mut self, work: &mut Workspace, callees: &Callees) -> Bool {
  var changed = false;
  self.notes.clear();
  for index in 0..work.function.layout.len() {
    self.block = work.function.layout[index];
    let body = work.function.blocks[self.block].body;
    if body.len() > MAX_BLOCK || work.function.is_cold(self.block) { continue; }
    self.pairs.clear();
    for position in 0..body.len() {
      if neighbour(&work.function, self.block, position) is Some(high) {
        if self.notes.len() == 0 { self.take_notes(work, callees); }
        self.pair_stores(work, work.function.schedule.at(body, position), high);
      }
    }
    if !self.pairs.is_empty() && self.saving(&work.function) > 0 && self.keeps_order(work) {
      self.rewrite(work);
      changed = true;
    }
  }
  changed
}

/// Whether both are plain loads or stores of a `Float64`, and the second is just above the first.
fn are_neighbours(function: &Function, low: Value, high: Value) -> Bool {
  let (left, right) = (&function.values[low], &function.values[high]);
  match (left.op, right.op) {
    (Op.Load(below), Op.Load(above)) | (Op.Store(below), Op.Store(above)) => {
      left.first == right.first
        && below.format is Format.F64
        && !below.is_volatile
        && above == Access{ offset: below.offset + 8, class: above.class, ..below }
    }
    _ => false,
  }
}

fn neighbour(function: &Function, block: BlockId, position: Int) -> Option[Value] {
  let body = function.body(block);
  if function.values[body[position]].op is Op.Store(access) && access.format is Format.F64 {
    let near = body.slice((position - REACH).max(0), (position + REACH).min(body.len()));
    return Some(near[near.position(|other| are_neighbours(function, body[position], other))?]);
  }
  None
}

fn Pairer.take_notes(&mut self, work: &mut Workspace, callees: &Callees) {
  work.find_homes();
  work.memory.analyse(&work.function, callees);
  let function = &work.function;
  self.notes.refill(function.values.len(), Note{ uses: 0, position: -1 });
  for block in function.layout {
    var position: Int32 = 0;
    for value in function.body(block) {
      let instruction = &function.values[value];
      self.notes[value].position = position;
      position += 1;
      for operand in [instruction.first, instruction.second, instruction.third] {
        self.notes[operand].uses += 1;
      }
      for operand in function.operands.slice(instruction.op.arguments()) {
        self.notes[operand].uses += 1;
      }
    }
    for edge in function.edges_of(block) {
      for operand in function.operands.slice(function.edges[edge].arguments) {
        self.notes[operand].uses += 1;
      }
    }
  }
}

fn Pairer.is_local(&self, work: &Workspace, value: Value) -> Bool {
  value.index as Int < work.homes.len() && work.homes[value] == self.block
}

fn Pairer.position(&self, work: &Workspace, value: Value) -> Int {
  if self.is_local(work, value) { return self.notes[value].position; }
  let id = work.loops.loop_of(self.block);
  if id != NO_LOOP && work.is_outside(id, value) && !work.may_stop(id) { BEFORE_LOOP } else { -1 }
}

fn Pairer.add(
  &mut self,
  work: &mut Workspace,
  scalars: (Value, Value),
  op: Op,
  operands: [3]Value,
  position: Int,
) -> Pair {
  let made = work.function.values.add(Instruction{
    op,
    first: operands[0],
    second: operands[1],
    third: operands[2],
    site: self.site,
    ty: if op is Op.Store(_) { Type.Void } else { Type.Pair },
  });
  let pair = Pair{ low: scalars.0, high: scalars.1, made, position };
  self.pairs.push(pair);
  pair
}

fn Pairer.pair_stores(&mut self, work: &mut Workspace, low: Value, high: Value) {
  let (left, right) = (work.function.values[low], work.function.values[high]);
  let is_taken =
    self.pairs.any(|pair| [low, high].any(|store| store == pair.low || store == pair.high));
  if is_taken || self.likeness(work, left.second, right.second) < 2 { return; }
  self.site = left.site;
  let stored = self.pair(work, left.second, right.second, MAX_DEPTH);
  let access = Access.new(Format.Pair, work.function.place_of(low).access.offset, ANY_CLASS);
  let position = self.position(work, low).max(self.position(work, high));
  self.add(work, (low, high), Op.Store(access), [left.first, stored.made, NO_VALUE], position);
}

/// 2 if one instruction can make both, 1 if they are one value, and otherwise 0.
fn Pairer.likeness(&self, work: &Workspace, low: Value, high: Value) -> Int {
  let function = &work.function;
  if low == high { return 1; }
  if !self.is_local(work, low) || !self.is_local(work, high) { return 0; }
  let are_alike = match (function.values[low].op, function.values[high].op) {
    (
      Op.Binary(Binary.FloatAdd | Binary.FloatSubtract),
      Op.Binary(Binary.FloatAdd | Binary.FloatSubtract),
    ) => true,
    (Op.Binary(left), Op.Binary(right)) => left == right,
    _ => are_neighbours(function, low, high) || are_neighbours(function, high, low),
  };
  if are_alike { 2 } else { 0 }
}

fn Pairer.pair(&mut self, work: &mut Workspace, low: Value, high: Value, depth: Int) -> Pair {
  if self.pairs.position(|pair| pair.low == low && pair.high == high) is Some(index) {
    return self.pairs[index];
  }
  let (first, second) = (self.position(work, low), self.position(work, high));
  let instruction = work.function.values[low];
  if depth == 0 || self.likeness(work, low, high) < 2 {
    return self.shuffle(work, (low, high), [low, high], 0b00, first.max(second));
  }
  if are_neighbours(&work.function, high, low) {
    let straight = self.pair(work, high, low, depth);
    return self.shuffle(work, (low, high), [straight.made, straight.made], 0b01, straight.position);
  }
  if instruction.op is Op.Load(access) {
    let load = Op.Load(Access.new(Format.Pair, access.offset, ANY_CLASS));
    return self.add(
      work,
      (low, high),
      load,
      [instruction.first, NO_VALUE, NO_VALUE],
      first.min(second),
    );
  }
  self.pair_operations(work, low, high, depth - 1)
}

fn Pairer.shuffle(
  &mut self,
  work: &mut Workspace,
  scalars: (Value, Value),
  sources: [2]Value,
  picks: Int,
  mut position: Int,
) -> Pair {
  // Nothing may come between the outputs of a call.
  let body = work.function.body(self.block);
  while position >= 0 && work.function.values[body[position + 1]].op is Op.Output(_) {
    position += 1;
  }
  let operands: [3]Value = [sources[0], sources[1], work.function.add_constant(Type.I32, picks)];
  self.add(work, scalars, Op.Lanes(LaneOperator.Shuffle, Format.F64), operands, position)
}

/// Beside a sum, a difference is the sum with a negated operand.
fn Pairer.pair_operations(
  &mut self,
  work: &mut Workspace,
  low: Value,
  high: Value,
  depth: Int,
) -> Pair {
  var (left, right) = (work.function.values[low], work.function.values[high]);
  let straight =
    self.likeness(work, left.first, right.first) + self.likeness(work, left.second, right.second);
  let crossed =
    self.likeness(work, left.first, right.second) + self.likeness(work, left.second, right.first);
  if crossed > straight && right.op is Op.Binary(Binary.FloatAdd | Binary.FloatMultiply) {
    right = Instruction{ first: right.second, second: right.first, ..right };
  }
  let first = self.pair(work, left.first, right.first, depth);
  var second = self.pair(work, left.second, right.second, depth);
  let position = self.position(work, low).max(self.position(work, high));
  var operator = LaneOperator.Add;
  if left.op != right.op {
    let is_low = left.op is Op.Binary(Binary.FloatSubtract);
    let low_sign = work.function.add_constant(Type.F64, if is_low { NEGATIVE_ZERO } else { 0 });
    let high_sign = work.function.add_constant(Type.F64, if is_low { 0 } else { NEGATIVE_ZERO });
    let signs = self.pair(work, low_sign, high_sign, 0);
    let negate = Op.Lanes(LaneOperator.Xor, Format.F64);
    second =
      self.add(work, (NO_VALUE, NO_VALUE), negate, [second.made, signs.made, NO_VALUE], position);
  } elif left.op is Op.Binary(binary) {
    operator = lane_operator(binary);
  }
  self.add(
    work,
    (low, high),
    Op.Lanes(operator, Format.F64),
    [first.made, second.made, NO_VALUE],
    position,
  )
}

fn Pairer.replaces_store(&self, function: &Function, value: Value) -> Bool {
  function.values[value].op is Op.Store(_)
    && self.pairs.any(|pair| pair.low == value || pair.high == value)
}

/// How many more instructions would be left unused than the pairs add. The count of uses is spent.
fn Pairer.saving(&mut self, function: &Function) -> Int {
  var saved = 0;
  for pair in self.pairs {
    if pair.position != BEFORE_LOOP { saved -= 1; }
    for operand in [function.values[pair.made].first, function.values[pair.made].second] {
      if function.type_of(operand) == Type.F64 && operand.index as Int < self.notes.len() {
        self.notes[operand].uses += 1;
      }
    }
  }
  let body = function.body(self.block);
  for from_end in 1..body.len() + 1 {
    let value = body[body.len() - from_end];
    let instruction = &function.values[value];
    let is_unused =
      instruction.ty == Type.F64 && instruction.op.is_removable() && self.notes[value].uses == 0;
    if is_unused || self.replaces_store(function, value) {
      self.notes[instruction.first].uses -= 1;
      self.notes[instruction.second].uses -= 1;
      saved += 1;
    }
  }
  saved
}

/// A pair loads where its earlier half did, and stores where its later half did.
fn Pairer.keeps_order(&self, work: &Workspace) -> Bool {
  let function = &work.function;
  for pair in self.pairs {
    if !(function.values[pair.made].op is Op.Load(_) | Op.Store(_)) { continue; }
    for moved in [pair.low, pair.high] {
      let from = self.position(work, moved);
      for other in function.body(self.block) {
        if other == moved || function.values[other].op.is_pure() { continue; }
        let was_before = self.position(work, other) < from;
        let is_passed = was_before != (self.position(work, other) < pair.position)
          || was_before != (self.new_position(work, other) < pair.position);
        if is_passed && conflict(work, moved, other) { return false; }
      }
    }
  }
  true
}

/// The earliest place of a load, and the latest of a store.
fn Pairer.new_position(&self, work: &Workspace, access: Value) -> Int {
  var position = self.position(work, access);
  for pair in self.pairs {
    if pair.low != access && pair.high != access { continue; }
    match work.function.values[pair.made].op {
      Op.Load(_) => position = position.min(pair.position),
      Op.Store(_) => position = pair.position,
      _ => {}
    }
  }
  position
}

fn conflict(work: &Workspace, access: Value, other: Value) -> Bool {
  let function = &work.function;
  let (this, that) = (function.values[access].op, function.values[other].op);
  if !(that is Op.Load(_) | Op.Store(_)) || that.may_stop() { return true; }
  (this is Op.Store(_) || that is Op.Store(_))
    && work.memory.may_overlap(function.place_of(access), function.place_of(other))
}

/// The scalars that are left unused are for the next pass to remove.
fn Pairer.rewrite(&self, work: &mut Workspace) {
  let function = &mut work.function;
  var fixed = Vec[Value].new();
  let (body, start) = (function.blocks[self.block].body, function.schedule_end());
  for position in BEFORE_LOOP..body.len() {
    if position >= 0 && !self.replaces_store(function, function.schedule.at(body, position)) {
      function.push(function.schedule.at(body, position));
    }
    for pair in self.pairs {
      if pair.position != position { continue; }
      if position == BEFORE_LOOP { fixed.push(pair.made); } else { function.push(pair.made); }
    }
  }
  function.set_body(self.block, start);
  if !fixed.is_empty() {
    let header = work.loops[work.loops.loop_of(self.block)].header;
    function.insert_at_end(work.graph.dominator(header), &fixed);
  }
}
