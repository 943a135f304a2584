// An index of a graph: what each statement does to each root, and how the blocks connect.
//
// Numbers that nothing borrows are left out, as no analysis asks about them.
module selfhost.flow.accesses

use selfhost.check.program.Program;
use selfhost.check.typed.Body;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.BlockId;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.NO_PLACE;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.Step;
use selfhost.flow.groups.Groups;
use selfhost.flow.summaries.Summaries;
use selfhost.flow.summaries.is_lent;
use selfhost.support.pool.Run;
use selfhost.support.table.Table;
use selfhost.types.types.BOOL;
use selfhost.types.types.InstanceId;

pub enum Use {
  /// Of the value and all that it holds.
  Read,
  /// Of the variant alone.
  Inspect,
  /// Of no bytes at all: only the pointers on the way must be valid.
  Touch,
  /// A read, or a move; which is decided later.
  Take,
  /// Of a temporary, whose value the statement takes over.
  Consume,
  /// Of the old value, by the first step of an assignment.
  Replace,
  Share,
  /// A mutable borrow, or anything else that may both read and write.
  Change,
  Write,
  Drop,
  Declare,
  End,
}

pub type Access = { statement: StatementId; place: PlaceId; kind: Use; }

pub type Accesses = {
  /// By root, in the order of the statements; within one, its write comes last.
  by_root: Groups[Access];
  /// The same, without those that only read.
  changes: Groups[Access];
  /// By block: the first statement that may run after it, which a loop puts before it.
  earliest: Vec[Int32];
  /// These include the way from each block of a confined region to where its faults resume.
  successors: Groups[BlockId];
  predecessors: Groups[BlockId];
  blocks: Table[StatementId, BlockId];
  /// Every call and every drop, each of which may run other code.
  calls: Vec[StatementId];
  /// Something may be reached through a raw pointer as well as by name.
  has_raw_access: Bool;
  /// The roots that are given a borrow of what a raw pointer leads to.
  raw_views: Set[PlaceId];
  targets: Vec[BlockId];
}

pub fn Accesses.new() -> Accesses {
  Accesses{
    by_root: Groups[Access].new(),
    changes: Groups[Access].new(),
    earliest: Vec[Int32].new(),
    successors: Groups[BlockId].new(),
    predecessors: Groups[BlockId].new(),
    blocks: Table[StatementId, BlockId].new(),
    calls: Vec[StatementId].new(),
    has_raw_access: false,
    raw_views: Set[PlaceId].new(),
    targets: Vec[BlockId].new(),
  }
}

pub fn Accesses.of(&self, root: PlaceId) -> Slice[Access] { self.by_root.of(root.index) }

pub fn Accesses.changes_of(&self, root: PlaceId) -> Slice[Access] { self.changes.of(root.index) }

/// True if the statement makes such a use of `root`, and that is no mere read.
pub fn Accesses.has(&self, root: PlaceId, statement: StatementId, kind: Use) -> Bool {
  let changes = self.changes_of(root);
  changes.slice(first_from(changes, statement.index), first_from(changes, statement.index + 1))
    .any(|access| access.kind == kind)
}

/// The first statement that may run after `statement`.
pub fn Accesses.earliest_after(&self, statement: StatementId) -> Int32 {
  self.earliest[self.blocks[statement].index].min(statement.index + 1)
}

pub fn Accesses.all(&self) -> Slice[Access] { self.by_root.items.as_slice() }

/// The position in `accesses` of the first at or after `point`.
pub fn first_from(accesses: Slice[Access], point: Int32) -> Int {
  var low = 0;
  var high = accesses.len();
  while low < high {
    let middle = (low + high) / 2;
    if accesses[middle].statement.index < point { low = middle + 1; } else { high = middle; }
  }
  low
}

type Indexer = {
  program: &Program;
  summaries: &Summaries;
  body: &Body;
  graph: &Graph;
  accesses: &mut Accesses;
  statement: StatementId;
}

pub fn Accesses.fill(
  &mut self,
  program: &Program,
  summaries: &Summaries,
  instance: InstanceId,
  graph: &Graph,
) {
  self.blocks.clear();
  self.calls.clear();
  self.has_raw_access = false;
  if !self.raw_views.is_empty() { self.raw_views.clear(); }
  for block in graph.order {
    for _ in graph.blocks[block].statements { self.blocks.add(block); }
    self.connect(graph, block);
  }
  self.successors.group(graph.blocks.len());
  self.predecessors.group(graph.blocks.len());
  var indexer = Indexer{
    program: program,
    summaries: summaries,
    body: &program.instances[instance].body,
    graph: graph,
    accesses: self,
    statement: StatementId{ index: 0 },
  };
  for statement in graph.statements.ids() { indexer.visit(statement); }
  self.by_root.group(graph.places.len());
  self.changes.group(graph.places.len());
  self.find_earliest(graph);
}

fn Accesses.find_earliest(&mut self, graph: &Graph) {
  self.earliest.resize(graph.blocks.len(), 0);
  var earliest = graph.statements.len() as Int32;
  for position in 0..graph.order.len() {
    let block = graph.order[graph.order.len() - 1 - position];
    for next in self.successors.of(block.index) {
      earliest = earliest.min(graph.blocks[next].statements.start);
    }
    self.earliest[block.index] = earliest;
  }
}

fn Accesses.connect(&mut self, graph: &Graph, block: BlockId) {
  self.targets.clear();
  graph.add_successors(block, &mut self.targets);
  if graph.blocks[block].region.is_some() { self.targets.push(graph.blocks[block].fault); }
  for target in self.targets {
    self.successors.add(block.index, target);
    self.predecessors.add(target.index, block);
  }
}

fn Indexer.note(&mut self, place: PlaceId, kind: Use) {
  let id = self.graph.root(place);
  let root = &self.graph.places[id];
  let is_scalar = root.type_id.is_number() || root.type_id == BOOL;
  if id == NO_PLACE
    || (
      is_scalar
        && id == place
        && !root.is_borrowed
        && !root.may_be_unset
        && !(root.step is Step.Address(_))
    )
  {
    return;
  }
  let access = Access{ statement: self.statement, place: place, kind: kind };
  self.accesses.by_root.add(id.index, access);
  if !(kind is Use.Read | Use.Inspect | Use.Touch | Use.Share) {
    self.accesses.changes.add(id.index, access);
  }
}

fn Indexer.read(&mut self, operand: Operand) {
  if operand is Operand.Place(place) { self.note(place, Use.Read); }
}

fn Indexer.consume(&mut self, operand: Operand) {
  if operand is Operand.Place(place) {
    let kind = if self.program.types.shape(self.graph.type_of(place)).is_bitwise {
      Use.Read
    } elif self.graph.is_temporary(place) {
      Use.Consume
    } else {
      Use.Replace
    };
    self.note(place, kind);
  }
}

fn Indexer.consume_all(&mut self, operands: Run[Operand]) {
  for operand in self.graph.operands.slice(operands) { self.consume(operand); }
}

fn Indexer.pass(&mut self, lent: Int, arguments: Run[Operand]) {
  for position in 0..arguments.len() {
    let argument = self.graph.operands.at(arguments, position);
    if is_lent(lent, position) {
      self.read(argument);
    } else {
      self.consume(argument);
    }
  }
}

fn Indexer.joint_lent(&self, call: Action) -> Int {
  self.summaries.joint_lent.get_or(&self.graph.dispatch_of(self.program, self.body, call), 0)
}

fn Indexer.visit(&mut self, id: StatementId) {
  let statement = &self.graph.statements[id];
  self.statement = id;
  var kind = Use.Write;
  match statement.action {
    Action.Use(operand) | Action.BoxClosure(operand) | Action.LendClosure(operand)
    | Action.Unsize(operand, _) => self.consume(operand),
    Action.Repeat(operand) => {
      self.accesses.calls.push(id);
      self.consume(operand);
    }
    Action.Take(source, _) | Action.Extract(source) => {
      self.accesses.calls.push(id);
      self.note(source, Use.Take);
    }
    Action.Alias(source) | Action.Share(source) => self.note(source, Use.Read),
    Action.Clone(source) => {
      self.accesses.calls.push(id);
      self.note(source, Use.Read);
    }
    Action.Borrow(source, mutable) => {
      if self.graph.is_raw(&self.program.types, source) {
        self.accesses.has_raw_access = true;
        self.accesses.raw_views.insert(self.graph.root(statement.place));
      }
      self.note(source, if mutable { Use.Change } else { Use.Share });
    }
    Action.AddressOf(source) => {
      self.accesses.has_raw_access = true;
      self.note(source, Use.Share);
    }
    Action.Construct(_, operands) | Action.Array(operands) | Action.VecOf(_, operands)
    | Action.Intrinsic(_, operands) => self.consume_all(operands),
    Action.ArraySlice(operand) | Action.Unary(_, operand) | Action.ConvertChecked(operand)
    | Action.Branch(operand, _, _) => self.read(operand),
    Action.Convert(operand) => self.convert(operand),
    Action.Binary(_, left, right) => {
      self.read(left);
      self.read(right);
    }
    Action.Call(callee, arguments) => {
      self.accesses.calls.push(id);
      self.pass(self.summaries.lent[callee], arguments);
    }
    Action.CallValue(callee, arguments) => {
      self.accesses.calls.push(id);
      self.read(callee);
      self.pass(self.joint_lent(statement.action), arguments);
    }
    Action.CallDyn(_, arguments) => {
      self.accesses.calls.push(id);
      self.pass(self.joint_lent(statement.action), arguments);
    }
    Action.CallC(_, arguments) => {
      for argument in self.graph.operands.slice(arguments) { self.read(argument); }
    }
    Action.Assembly(_, operands) => {
      for operand in self.graph.operands.slice(operands) { self.read(operand); }
    }
    Action.CheckIndex(index) => {
      self.read(index);
      kind = Use.Touch;
    }
    Action.Drop | Action.DropIf(_) | Action.DropOwned(_, _) | Action.Release
    | Action.ReleaseIf(_) => {
      self.accesses.calls.push(id);
      kind = Use.Drop;
    }
    Action.Declare => kind = Use.Declare,
    Action.End => kind = Use.End,
    Action.Touch => kind = Use.Touch,
    Action.Switch(_, _) => kind = Use.Inspect,
    Action.Return => kind = Use.Read,
    Action.Watch(_, _) => {}
    Action.CloneOwed(_, _) => kind = Use.Change,
    Action.Nothing | Action.Jump(_) | Action.Enter(_, _, _) | Action.Leave(_, _)
    | Action.Unreachable => return,
  }
  self.note(statement.place, kind);
}

fn Indexer.convert(&mut self, operand: Operand) {
  if operand is Operand.Place(place) {
    let shape = self.program.types.shape(self.graph.type_of(place));
    if shape.variants.is_empty() && shape.is_view { self.accesses.has_raw_access = true; }
    self.note(place, if shape.variants.is_empty() { Use.Read } else { Use.Inspect });
  }
}
