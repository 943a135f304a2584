// One instance as a graph of places, in which every copy, move, borrow and drop is a statement.
//
//   fn shout(name: Str) -> Int {       t1 = Borrow(name)
//     let loud = name + "!";           loud = Call(Str.concat, t1, "!")
//     loud.len()                       t2 = Borrow(loud)
//   }                                  result = Call(Str.len, t2)
//                                      Drop loud
//                                      Return result
//
// Reading an operand only ever copies bytes. Who then owns them is already settled: a value is
// duplicated only by `Clone`, and ends only by `Drop`.
module selfhost.flow.graph

use selfhost.check.typed.AssemblyId;
use selfhost.check.typed.BinaryOperator;
use selfhost.check.typed.Body;
use selfhost.check.typed.ExprId;
use selfhost.check.typed.ExternId;
use selfhost.check.typed.GlobalId;
use selfhost.check.typed.Intrinsic;
use selfhost.check.typed.LocalId;
use selfhost.check.typed.RegionId;
use selfhost.check.typed.UnaryOperator;
use selfhost.check.typed.VtableId;
use selfhost.source.span.Span;
use selfhost.support.pool.Pool;
use selfhost.support.pool.Run;
use selfhost.support.table.Ids;
use selfhost.support.table.Table;
use selfhost.types.types.BOOL;
use selfhost.types.types.INT;
use selfhost.types.types.InstanceId;
use selfhost.types.types.TypeId;

pub type PlaceId = { index: Int32; }
pub type BlockId = { index: Int32; }
pub type StatementId = { index: Int32; }

/// The first place has type `()`. It stands in wherever a statement needs no place.
pub const NO_PLACE: PlaceId = PlaceId{ index: 0 };
pub const RESULT: PlaceId = PlaceId{ index: 1 };
pub const ENTRY: BlockId = BlockId{ index: 0 };

/// The place of a parameter, counting from 0.
pub fn parameter_place(position: Int) -> PlaceId { PlaceId{ index: position as Int32 + 2 } }

/// A variable of its own, which is called a root, or one step from another place.
pub enum Step {
  /// A parameter or local of the source. A `defer` may give one local several roots.
  Variable(local: LocalId),
  /// Also the result, and drop flags.
  Temporary,
  /// A root that holds the *address* of a value of its type, which `Deref` then reaches.
  Address(mutable: Bool),
  Global(global: GlobalId),

  /// Of a struct, tuple or closure (variant 0), or of an enum known to hold `variant`.
  Field(variant: Int32, field: Int32),
  /// Of an array. The index is already checked, and does not change.
  Element(index: Operand),
  /// Through a borrow, a raw pointer or an `Address`.
  Deref,
  /// The contents of a `Box`.
  Unbox,
}

pub type Place = {
  step: Step;
  type_id: TypeId;
  /// A root is its own parent and root.
  parent: PlaceId;
  root: PlaceId;
  /// How many steps it is from the root.
  depth: Int32;
  /// One of those steps is a `Deref`.
  is_indirect: Bool;
  /// Of a root: `Borrow` or `AddressOf` names it, or a part of it that is not indirect.
  is_borrowed: Bool;
  /// Of a root: it has a value, from the caller or from a statement.
  is_assigned: Bool;
  /// Of a root: false if it gets its value just once, before every use, and is never changed.
  varies: Bool;
  /// Of a root: some path may reach the end of its scope without giving it a value.
  may_be_unset: Bool;
  /// Of a root in a finished graph: it only ever shares the bytes of others.
  is_lent: Bool;
}

pub enum Operand {
  Place(place: PlaceId),
  /// One of the typed tree's constants, from `Unit` to `CFunction`.
  Constant(value: ExprId),
  Flag(value: Bool),
  /// An `Int`.
  Bits(value: Int32),
}

/// Taken when the subject lies in `low..=high`, compared as the subject's type does.
pub type Case = { low: Int; high: Int; target: BlockId; }

/// How the source asked for the value of a place.
pub enum Taking {
  /// A copy is worth a warning.
  Named,
  Silent,
  /// In place of this borrow, for an heir.
  Bequest(borrow: ExprId),
}

pub enum Action {
  // These write the statement's place without dropping what it held. Only a scalar is ever both
  // written and read by one statement. Each has the meaning of the typed node with its name.
  Use(value: Operand),
  /// An independent copy of a value that is not bitwise, by its own `clone` if it has one.
  Clone(source: PlaceId),
  /// The bytes of `source`, which stays their owner, in place of a `Clone` that is put off.
  Share(source: PlaceId),
  /// Replaces the bytes in the statement's place with a `Clone` of them, if `owed` is not zero. With
  /// `among`, does so for each of those parts whose bit is set. See `debts/parts.xi`.
  CloneOwed(owed: Operand, among: Option[Int32]),
  /// Another count on the environment of a function value, so that a call changes the same captures.
  Alias(source: PlaceId),
  /// Copies the bytes, and then sets those of `source` to zero.
  Extract(source: PlaceId),
  /// Becomes a `Use`, a `Clone` or an `Extract`, so a finished graph has none.
  Take(source: PlaceId, taking: Taking),
  Borrow(source: PlaceId, mutable: Bool),
  AddressOf(source: PlaceId),
  ArraySlice(borrow: Operand),
  Construct(variant: Int32, fields: Run[Operand]),
  Array(elements: Run[Operand]),
  /// The operand itself becomes one element, and clones of it the rest.
  Repeat(element: Operand),
  VecOf(maker: InstanceId, elements: Run[Operand]),
  BoxClosure(closure: Operand),
  /// Like `BoxClosure`, with the environment in this frame. The value is never dropped, though
  /// clones of it may be; they all end before the frame does.
  LendClosure(closure: Operand),
  Unsize(pointer: Operand, vtable: VtableId),
  Unary(operator: UnaryOperator, operand: Operand),
  Binary(operator: BinaryOperator, left: Operand, right: Operand),
  Convert(operand: Operand),
  ConvertChecked(operand: Operand),
  /// The callee owns each argument that `Summaries.lent` does not leave with the caller.
  Call(instance: InstanceId, arguments: Run[Operand]),
  /// The callee stays with the caller.
  CallValue(callee: Operand, arguments: Run[Operand]),
  CallDyn(slot: Int32, arguments: Run[Operand]),
  /// The arguments stay with the caller.
  CallC(function: ExternId, arguments: Run[Operand]),
  Intrinsic(intrinsic: Intrinsic, arguments: Run[Operand]),

  // These act on the statement's place.
  /// Panics unless `index` is within the array.
  CheckIndex(index: Operand),
  Drop,
  DropIf(flag: PlaceId),
  /// Drops the parts whose bits are clear, if `holds` is true.
  DropOwned(owed: Operand, holds: Operand),
  /// Frees a `Box` whose contents have gone, by `Program.box_releases`.
  Release,
  ReleaseIf(flag: PlaceId),
  /// The outputs, which are places, and then the inputs.
  Assembly(assembly: AssemblyId, operands: Run[Operand]),

  // These are for the ownership checks, and generate no code.
  Nothing,
  /// The root comes into scope with no value.
  Declare,
  /// The root goes out of scope. Only borrowed roots have one.
  End,
  /// While the statement's place is in use, nothing may replace what `source` is part of; with
  /// `whole`, nothing may change `source` either.
  Watch(source: PlaceId, whole: Bool),
  /// A use of the statement's place.
  Touch,

  // Each block ends with one of these.
  Jump(target: BlockId),
  Branch(condition: Operand, then: BlockId, otherwise: BlockId),
  /// On the statement's place: an integer, `Bool` or `Char`, or an enum's variant index. The cases
  /// do not overlap, and come in no particular order.
  Switch(cases: Run[Case], otherwise: BlockId),
  /// Starts a confined block. A fault in it resumes at `fault`, which lies outside.
  Enter(region: RegionId, body: BlockId, fault: BlockId),
  /// The only way out of a confined block but a fault; there may be several. The statement's place
  /// is the value that it carries out: its own, a `break`'s or the function's.
  Leave(region: RegionId, target: BlockId),
  /// The statement's place is `RESULT`.
  Return,
  Unreachable,
}

pub type Statement = { action: Action; place: PlaceId; span: Span; }

pub type Block = {
  /// None at all if nothing reaches the block.
  statements: Ids[StatementId];
  /// The innermost confined block that it is in. A direct block leaves no trace.
  region: Option[RegionId];
  /// Where a fault in that region resumes.
  fault: BlockId;
  /// How many edges lead to it.
  entries: Int32;
}

pub type Graph = {
  parameter_count: Int;
  /// The roots that a finished graph receives after its parameters, for its debts.
  hidden_parameters: Vec[PlaceId];
  places: Table[PlaceId, Place];
  blocks: Table[BlockId, Block];
  /// The reachable blocks, in the order of their statements. Only a loop's edges lead backwards.
  order: Vec[BlockId];
  statements: Table[StatementId, Statement];
  operands: Pool[Operand];
  cases: Pool[Case];
  /// By global, its root or `NO_PLACE`. Empty if the body names none.
  globals: Vec[PlaceId];
}

pub fn Graph.new() -> Graph {
  Graph{
    parameter_count: 0,
    hidden_parameters: Vec[PlaceId].new(),
    places: Table[PlaceId, Place].new(),
    blocks: Table[BlockId, Block].new(),
    order: Vec[BlockId].new(),
    statements: Table[StatementId, Statement].new(),
    operands: Pool[Operand].new(),
    cases: Pool[Case].new(),
    globals: Vec[PlaceId].new(),
  }
}

pub fn Graph.clear(&mut self) {
  self.hidden_parameters.clear();
  self.places.clear();
  self.blocks.clear();
  self.order.clear();
  self.statements.clear();
  self.operands.clear();
  self.cases.clear();
  self.globals.clear();
}

pub fn Graph.add_root(&mut self, step: Step, type_id: TypeId) -> PlaceId {
  let id = self.places.next_id();
  self.places.add(Place{
    step: step,
    type_id: type_id,
    parent: id,
    root: id,
    depth: 0,
    is_indirect: false,
    is_borrowed: false,
    is_assigned: false,
    varies: false,
    may_be_unset: false,
    is_lent: false,
  })
}

pub fn Graph.add_part(&mut self, parent: PlaceId, step: Step, type_id: TypeId) -> PlaceId {
  let whole = self.places[parent];
  let is_indirect = whole.is_indirect || step is Step.Deref;
  self.places.add(Place{
    step: step,
    type_id: type_id,
    parent: parent,
    depth: whole.depth + 1,
    is_indirect: is_indirect,
    ..whole
  })
}

pub fn Graph.root(&self, place: PlaceId) -> PlaceId { self.places[place].root }

pub fn Graph.root_of(&self, global: GlobalId) -> PlaceId {
  self.globals.get(global.index).unwrap_or(NO_PLACE)
}

pub fn Graph.is_root(&self, place: PlaceId) -> Bool { self.places[place].root == place }

pub fn Graph.is_parameter(&self, root: PlaceId) -> Bool {
  root.index > RESULT.index && root.index < parameter_place(self.parameter_count).index
}

pub fn Graph.type_of(&self, place: PlaceId) -> TypeId { self.places[place].type_id }

pub fn Graph.operand_type(&self, body: &Body, operand: Operand) -> TypeId {
  match operand {
    Operand.Place(place) => self.type_of(place),
    Operand.Constant(value) => body.exprs[value].type_id,
    Operand.Flag(_) => BOOL,
    Operand.Bits(_) => INT,
  }
}

/// A function value comes before its call's arguments.
pub fn Graph.operand_of(&self, call: StatementId, position: Int) -> Operand {
  match self.statements[call].action {
    Action.CallValue(callee, _) if position == 0 => callee,
    Action.CallValue(_, arguments) => self.operands.at(arguments, position - 1),
    Action.Call(_, arguments) | Action.CallDyn(_, arguments) =>
      self.operands.at(arguments, position),
    _ => unreachable(),
  }
}

/// The statement that ends a reachable block.
pub fn Graph.last(&self, block: BlockId) -> StatementId {
  StatementId{ index: self.blocks[block].statements.end - 1 }
}

/// Adds the targets of the statement that ends `block`.
pub fn Graph.add_successors(&self, block: BlockId, targets: &mut Vec[BlockId]) {
  match self.statements[self.last(block)].action {
    Action.Jump(target) | Action.Leave(_, target) => targets.push(target),
    Action.Branch(_, first, second) | Action.Enter(_, first, second) => {
      targets.push(first);
      targets.push(second);
    }
    Action.Switch(cases, otherwise) => {
      for case in self.cases.slice(cases) { targets.push(case.target); }
      targets.push(otherwise);
    }
    _ => {}
  }
}
