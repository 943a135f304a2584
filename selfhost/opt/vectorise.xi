// Runs most turns of a simple loop several at a time, in the lanes of 16-byte vectors.
//
// The loop must be one block that counts up by one, whose accesses all have one size and move by
// that size each turn. Its other parameters may only gather sums and the like of integers. A vector
// loop is put before it, behind tests that the accesses keep far enough apart, and always leaves it
// at least one turn, so that nothing after the loop needs to change.
module selfhost.opt.vectorise

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Edge;
use selfhost.ir.function.Function;
use selfhost.ir.function.Slot;
use selfhost.ir.instruction.ANY_CLASS;
use selfhost.ir.instruction.Access;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Site;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Value;
use selfhost.ir.loops.LoopId;
use selfhost.opt.callees.Callees;
use selfhost.opt.guards.Guards;
use selfhost.opt.loop_shape.Counted;
use selfhost.opt.workspace.Workspace;
use selfhost.support.pool.Run;
use selfhost.support.table.Table;

const VECTOR_SIZE: Int = 16;

/// How many vectors one turn of the new loop handles.
const UNROLLING: Int = 2;

const MAX_COST: Int = 40;
const MAX_DISTANCE_TESTS: Int = 6;

/// What a value of the loop is to the vector loop.
enum Role {
  Other,
  /// The counter, times `stride`.
  Index(stride: Int),
  /// Something fixed, plus an index whose stride is the size of an element.
  Address,
  /// Has a lane for each turn.
  Data,
  /// A parameter that gathers data, and what it becomes.
  Total,
  NextTotal,
}

pub type Vectoriser = {
  roles: Table[Value, Role];
  /// What stands for each value in the vector loop.
  images: Table[Value, Value];
  counted: Counted;
  element_size: Int;
  accesses: Vec[Value];
  totals: Vec[Value];
  /// Pairs of accesses, in their order, of which one might write what the other touches.
  rivals: Vec[(Value, Value)];
  site: Site;
}

pub fn Vectoriser.run(&mut self, work: &mut Workspace, callees: &Callees) -> Bool {
  var changed = false;
  var is_prepared = false;
  for id in work.loops.ids() {
    if !is_candidate(work, id) { continue; }
    if !is_prepared {
      work.find_homes();
      work.memory.analyse(&work.function, callees);
      self.roles.refill(work.function.values.len(), Role.Other);
      self.images.refill(work.function.values.len(), NO_VALUE);
      is_prepared = true;
    }
    if work.as_counted(id) is Some(counted) && self.analyse(work, counted) {
      self.add_vector_loop(work);
      changed = true;
    }
  }
  if changed { work.refresh(); }
  changed
}

/// The copy that versioning leaves for failures still has its checks, and so has more blocks.
fn is_candidate(work: &Workspace, id: LoopId) -> Bool {
  work.loops.blocks(id).len() == 1
    && !work.function.is_cold(work.loops[id].header)
    && work.loop_cost(id) <= MAX_COST
}

fn Vectoriser.analyse(&mut self, work: &Workspace, counted: Counted) -> Bool {
  let function = &work.function;
  let counts_up = counted.condition is Condition.Less | Condition.LessEqual | Condition.NotEqual
    | Condition.Below
    && function.as_constant(counted.step) == Some(1);
  if !counts_up || function.type_of(counted.counter) != Type.I64 { return false; }
  self.counted = counted;
  self.accesses.clear();
  self.totals.clear();
  let body = function.body(counted.header);
  for value in body {
    if function.values[value].op is Op.Load(_) | Op.Store(_) { self.accesses.push(value); }
  }
  if self.accesses.is_empty() { return false; }
  self.element_size = function.place_of(self.accesses[0]).access.format.size();
  for parameter in function.parameters(counted.header) {
    self.roles[parameter] = if parameter == counted.counter { Role.Index(1) } else { Role.Total };
    if parameter != counted.counter { self.totals.push(parameter); }
  }
  for value in body.slice(0, body.len() - 1) {
    match self.role_of(work, value) {
      Some(role) => self.roles[value] = role,
      None => return false,
    }
  }
  for total in self.totals {
    let next = function.argument_for(counted.back_edge, total);
    let is_own = function.values[next].first == total || function.values[next].second == total;
    if !is_own || self.roles[next] != Role.NextTotal { return false; }
  }
  self.find_rivals(work);
  self.rivals.len() <= MAX_DISTANCE_TESTS
}

fn Vectoriser.is_data(&self, work: &Workspace, value: Value) -> Bool {
  work.is_outside(self.counted.id, value) || self.roles[value] is Role.Data
}

/// A pure instruction that fits no role is `Other`, and is harmless unless a store depends on it.
fn Vectoriser.role_of(&self, work: &Workspace, value: Value) -> Option[Role] {
  let instruction = &work.function.values[value];
  match instruction.op {
    Op.Load(access) | Op.Store(access) => {
      let fits = !access.is_volatile
        && access.format.size() == self.element_size
        && !work.is_outside(self.counted.id, instruction.first)
        && self.roles[instruction.first] is Role.Address
        && self.is_data(work, instruction.second);
      if fits { Some(Role.Data) } else { None }
    }
    Op.Binary(operator) => Some(self.role_of_binary(work, operator, value)),
    _ => if instruction.op.is_pure() { Some(Role.Other) } else { None },
  }
}

fn Vectoriser.role_of_binary(&self, work: &Workspace, operator: Binary, value: Value) -> Role {
  let function = &work.function;
  let instruction = &function.values[value];
  for (this, that) in [
    (instruction.first, instruction.second),
    (instruction.second, instruction.first),
  ] {
    match self.roles[this] {
      _ if work.is_outside(self.counted.id, this) => {}
      Role.Index(1)
        if operator is Binary.ShiftLeft && function.as_constant(that) is Some(count) => {
        return if this == instruction.first { Role.Index(1 << count) } else { Role.Other };
      }
      Role.Index(stride) if operator is Binary.Add && stride == self.element_size => {
        if work.is_outside(self.counted.id, that) { return Role.Address; }
      }
      Role.Total => {
        let gathers = operator is Binary.Add | Binary.Or | Binary.Xor
          && self.is_data(work, that)
          && instruction.ty.format().size() == self.element_size
          && function.argument_for(self.counted.back_edge, this) == value;
        if gathers { return Role.NextTotal; }
      }
      _ => {}
    }
  }
  let are_data = self.is_data(work, instruction.first) && self.is_data(work, instruction.second);
  if are_data && self.has_lanes_for(function, operator, instruction) {
    Role.Data
  } else {
    Role.Other
  }
}

/// A lane narrower than its type keeps only low bits, so those must not depend on the high ones.
fn Vectoriser.has_lanes_for(
  &self,
  function: &Function,
  operator: Binary,
  instruction: &Instruction,
) -> Bool {
  let is_whole = instruction.ty.format().size() == self.element_size;
  match operator {
    Binary.Add | Binary.Subtract | Binary.And | Binary.Or | Binary.Xor => {
      is_whole || instruction.ty == Type.I32 && self.element_size < 4
    }
    Binary.ShiftLeft | Binary.ShiftRightUnsigned => {
      is_whole && function.as_constant(instruction.second) is Some(_)
    }
    Binary.ShiftRightSigned => {
      is_whole && self.element_size == 4 && function.as_constant(instruction.second) is Some(_)
    }
    _ => operator.is_float() && is_whole,
  }
}

fn Vectoriser.find_rivals(&mut self, work: &Workspace) {
  let function = &work.function;
  self.rivals.clear();
  for later in 0..self.accesses.len() {
    for earlier in 0..later {
      let pair = (self.accesses[earlier], self.accesses[later]);
      let writes = function.type_of(pair.0) == Type.Void || function.type_of(pair.1) == Type.Void;
      let first = function.place_of(pair.0);
      let second = function.place_of(pair.1);
      let may_meet = if first.base == second.base {
        second.access.offset > first.access.offset
      } else {
        work.memory.may_overlap(first, second)
      };
      if writes && may_meet { self.rivals.push(pair); }
    }
  }
}

fn Vectoriser.add_vector_loop(&mut self, work: &mut Workspace) {
  let counted = self.counted;
  let entrance = work.function.edges[counted.entrance];
  let start = work.function.argument_for(counted.entrance, counted.counter);
  let turns = UNROLLING * VECTOR_SIZE / self.element_size;
  self.site = work.function.values[work.function.terminator(counted.header)].site;
  var guards = Guards.begin(&mut work.function, entrance, self.site);
  if counted.condition is Condition.Below { guards.natural(&mut work.function, start); }
  guards.compare(&mut work.function, Condition.Less, start, counted.limit);
  let span = work.function.emit_binary(Binary.Subtract, counted.limit, start, self.site);
  guards.compare_constant(&mut work.function, Condition.Above, span, turns);
  for (earlier, later) in self.rivals { self.test_distance(work, &mut guards, earlier, later); }
  let spare = work.function.emit_with_constant(Binary.Add, span, -1, self.site);
  let count = work.function.emit_with_constant(Binary.And, spare, -turns, self.site);
  let end = work.function.emit_binary(Binary.Add, start, count, self.site);
  self.broadcast_operands(work);
  var arguments = [start];
  for _ in self.totals {
    let zero = work.function.add_constant(Type.I64, 0);
    arguments.push(work.function.emit(
      Op.Broadcast(Format.I64),
      Type.V128,
      zero,
      NO_VALUE,
      self.site,
    ));
  }
  let block = work.function.add_block();
  let into_loop = Edge{ target: block, arguments: work.function.operands.add(&arguments) };
  guards.finish(&mut work.function, counted.entrance, into_loop);
  let after = work.function.add_block();
  self.write_loop(work, block, after, end);
  self.write_handover(&mut work.function, after, entrance, end);
}

/// The fixed part of an access's address.
fn Vectoriser.origin(&self, work: &mut Workspace, access: Value) -> Value {
  let place = work.function.place_of(access);
  let sum = work.function.values[place.base];
  let fixed = if work.is_outside(self.counted.id, sum.first) { sum.first } else { sum.second };
  work.function.emit_with_constant(Binary.Add, fixed, place.access.offset, self.site)
}

/// The order of turns matters only if the later access runs less than a vector ahead.
fn Vectoriser.test_distance(
  &self,
  work: &mut Workspace,
  guards: &mut Guards,
  earlier: Value,
  later: Value,
) {
  let behind = self.origin(work, earlier);
  let ahead = self.origin(work, later);
  let distance = work.function.emit_binary(Binary.Subtract, ahead, behind, self.site);
  let gap = work.function.emit_with_constant(Binary.Add, distance, -1, self.site);
  guards.compare_constant(&mut work.function, Condition.AboveEqual, gap, VECTOR_SIZE - 1);
}

fn Vectoriser.lane(&self, ty: Type) -> Format {
  match self.element_size {
    1 => Format.U8,
    2 => Format.U16,
    _ => ty.format(),
  }
}

fn Vectoriser.broadcast_operands(&mut self, work: &mut Workspace) {
  let body = work.function.blocks[self.counted.header].body;
  for index in 0..body.len() {
    let value = work.function.schedule.at(body, index);
    if !(self.roles[value] is Role.Data | Role.NextTotal) { continue; }
    let instruction = work.function.values[value];
    for operand in [instruction.first, instruction.second] {
      if operand == NO_VALUE || !work.is_outside(self.counted.id, operand) { continue; }
      let op = Op.Broadcast(self.lane(work.function.type_of(operand)));
      self.images[operand] = work.function.emit(op, Type.V128, operand, NO_VALUE, self.site);
    }
  }
}

fn Vectoriser.write_loop(
  &mut self,
  work: &mut Workspace,
  block: BlockId,
  after: BlockId,
  end: Value,
) {
  let counted = self.counted;
  let counter = work.function.add_leaf(Op.Parameter, Type.I64);
  var start = work.function.schedule_end();
  self.images[counted.counter] = counter;
  work.function.push(counter);
  for total in self.totals {
    self.images[total] = work.function.add_leaf(Op.Parameter, Type.V128);
    work.function.push(self.images[total]);
  }
  work.function.blocks[block].parameters = work.function.pushed_since(start);
  start = work.function.schedule_end();
  let body = work.function.blocks[counted.header].body;
  for copy in 0..UNROLLING {
    for index in 0..body.len() - 1 {
      self.widen(work, work.function.schedule.at(body, index), copy * VECTOR_SIZE);
    }
    for total in self.totals {
      self.images[total] = self.images[work.function.argument_for(counted.back_edge, total)];
    }
  }
  let function = &mut work.function;
  let turns = UNROLLING * VECTOR_SIZE / self.element_size;
  var arguments = [function.emit_with_constant(Binary.Add, counter, turns, self.site)];
  for total in self.totals { arguments.push(self.images[total]); }
  let goes_on = function.emit_compare(Condition.NotEqual, arguments[0], end, self.site);
  function.emit(Op.Branch, Type.Void, goes_on, NO_VALUE, self.site);
  function.set_body(block, start);
  function.add_edge(block, block, function.operands.add(&arguments));
  function.add_edge(block, after, Run[Value].empty());
}

/// Adds the image of one instruction, for the vector that is `offset` bytes on.
fn Vectoriser.widen(&mut self, work: &mut Workspace, value: Value, offset: Int) {
  let role = self.roles[value];
  if role is Role.Other { return; }
  let instruction = work.function.values[value];
  let is_scalar = role is Role.Index(_) | Role.Address;
  let is_shift = instruction.op is Op.Binary(operator) && operator.is_shift();
  let first = self.image(work, instruction.first, is_scalar);
  let second = self.image(work, instruction.second, is_scalar || is_shift);
  let (op, ty) = match instruction.op {
    Op.Load(access) => (Op.Load(widened(access, offset)), Type.V128),
    Op.Store(access) => (Op.Store(widened(access, offset)), Type.Void),
    Op.Binary(operator) if !is_scalar => (Op.Lanes(operator, self.lane(instruction.ty)), Type.V128),
    _ => (instruction.op, instruction.ty),
  };
  self.images[value] = work.function.emit(op, ty, first, second, instruction.site);
}

fn Vectoriser.image(&self, work: &Workspace, value: Value, is_scalar: Bool) -> Value {
  if is_scalar && work.is_outside(self.counted.id, value) { value } else { self.images[value] }
}

fn widened(access: Access, offset: Int) -> Access {
  Access.new(Format.V128, access.offset as Int + offset, access.class)
}

/// Gathers the lanes of each total, and enters the scalar loop at `end`.
fn Vectoriser.write_handover(
  &self,
  function: &mut Function,
  block: BlockId,
  entrance: Edge,
  end: Value,
) {
  let start = function.schedule_end();
  let arguments = function.copy_operands(entrance.arguments);
  for index in 0..arguments.len() {
    let parameter = function.parameters(entrance.target)[index];
    let first = function.operands.at(arguments, index);
    let argument = if parameter == self.counted.counter {
      end
    } else {
      self.gather(function, parameter, first)
    };
    function.operands.set(arguments, index, argument);
  }
  function.end_with_jump(block, start, Edge{ arguments: arguments, ..entrance }, self.site);
}

fn Vectoriser.gather(&self, function: &mut Function, total: Value, mut gathered: Value) -> Value {
  let step = function.values[function.argument_for(self.counted.back_edge, total)];
  let slot = function.slots.add(Slot{ size: VECTOR_SIZE, align: 8 });
  let address = function.add_leaf(Op.SlotAddress(slot), Type.I64);
  let store = Op.Store(Access.new(Format.V128, 0, ANY_CLASS));
  function.emit(store, Type.Void, address, self.images[total], self.site);
  for lane in 0..VECTOR_SIZE / self.element_size {
    let load = Op.Load(Access.new(step.ty.format(), lane * self.element_size, ANY_CLASS));
    let part = function.emit(load, step.ty, address, NO_VALUE, self.site);
    gathered = function.emit(step.op, step.ty, gathered, part, self.site);
  }
  gathered
}
