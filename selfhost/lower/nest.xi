// Divides a flow graph into functions: the instance's own, and one for each confined block.
//
// A root belongs to the innermost scope that holds every mention of it. A block is handed the roots
// from further out that it mentions: by value if it only reads them, and otherwise by address, so
// that they hold the writes made so far whenever it faults.
//
//   var total = 0;
//   unsafe { total += *p; }        block(checkpoint, &total, p)
//
// A block that can have no fault stays part of the scope around it, and so costs nothing.
module selfhost.lower.nest

use selfhost.check.program.Program;
use selfhost.check.typed.BinaryOperator;
use selfhost.check.typed.Body;
use selfhost.check.typed.RegionId;
use selfhost.check.typed.RegionKind;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.BlockId as FlowBlock;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.Statement;
use selfhost.flow.graph.Step;
use selfhost.flow.graph.parameter_place;
use selfhost.lower.effects.Effects;
use selfhost.lower.mentions.Mention;
use selfhost.lower.mentions.add_mentions;
use selfhost.lower.places.storage_type;
use selfhost.support.table.Table;
use selfhost.types.types.Types;

/// A region's scope is one more than its own index.
pub type ScopeId = { index: Int32; }

pub const OUTERMOST: ScopeId = ScopeId{ index: 0 };

const NO_SCOPE: ScopeId = ScopeId{ index: -1 };

pub type Scope = {
  /// For an outlined block, the scope whose function calls it.
  parent: ScopeId;
  /// How many outlined blocks hold its code.
  depth: Int;
  is_outlined: Bool;
  /// Even a `checked` block draws on the arena of an `unsafe` one that it runs inside.
  allocates: Bool;
  has_arena: Bool;
  may_retry: Bool;
  /// A `defer` copies its blocks for each way out, and each copy has its own entry.
  entries: Vec[FlowBlock];
  blocks: Vec[FlowBlock];
  captures: Vec[PlaceId];
}

pub type Nest = {
  /// Empty if no block is confined.
  scopes: Table[ScopeId, Scope];
  owners: Table[PlaceId, ScopeId];
  written_within: Table[PlaceId, Bool];
  /// For a block that ends in `Enter`, those that end in its `Leave`s.
  exits: Map[FlowBlock, Vec[FlowBlock]];
}

pub fn scope_of(region: RegionId) -> ScopeId { ScopeId{ index: region.index + 1 } }

pub fn ScopeId.region(&self) -> RegionId { RegionId{ index: self.index - 1 } }

pub fn Nest.new() -> Nest {
  Nest{
    scopes: Table[ScopeId, Scope].new(),
    owners: Table[PlaceId, ScopeId].new(),
    written_within: Table[PlaceId, Bool].new(),
    exits: Map[FlowBlock, Vec[FlowBlock]].new(),
  }
}

pub fn Nest.is_flat(&self) -> Bool { self.scopes.len() == 0 }

/// Whether a block writes a root that belongs outside it.
pub fn Nest.is_written_within(&self, root: PlaceId) -> Bool {
  !self.is_flat() && self.written_within[root]
}

/// How many outlined blocks hold the root. A global is outside them all.
pub fn Nest.depth_of(&self, root: PlaceId) -> Int {
  if self.owners[root] == NO_SCOPE { 0 } else { self.scopes[self.owners[root]].depth }
}

pub fn Nest.blocks_of(&self, graph: &Graph, scope: ScopeId) -> Slice[FlowBlock] {
  if self.is_flat() { graph.order.as_slice() } else { self.scopes[scope].blocks.as_slice() }
}

pub fn Nest.list_functions(&self, scopes: &mut Vec[ScopeId]) {
  for id in self.scopes.ids() {
    if self.scopes[id].is_outlined { scopes.push(id); }
  }
  scopes.push(OUTERMOST);
}

pub fn Nest.analyse(&mut self, graph: &Graph, body: &Body, program: &Program, effects: &Effects) {
  self.scopes.clear();
  if body.regions.items.all(|region| region.is_direct) { return; }
  let unused = Scope{
    parent: OUTERMOST,
    depth: 0,
    is_outlined: false,
    allocates: false,
    has_arena: false,
    may_retry: false,
    entries: Vec[FlowBlock].new(),
    blocks: Vec[FlowBlock].new(),
    captures: Vec[PlaceId].new(),
  };
  self.scopes.refill(body.regions.len() + 1, unused);
  self.weigh_regions(graph, body, program, effects);
  self.divide_blocks(graph);
  self.share_roots(graph, body, &program.types);
}

/// Decides which blocks are outlined, and which of those need an arena.
fn Nest.weigh_regions(&mut self, graph: &Graph, body: &Body, program: &Program, effects: &Effects) {
  for block in graph.order {
    let region = match graph.blocks[block].region {
      Some(region) => region,
      None => continue,
    };
    let scope = &mut self.scopes[scope_of(region)];
    let is_unsafe = body.regions[region].kind == RegionKind.Unsafe;
    scope.may_retry = is_unsafe && body.regions[region].may_retry;
    for id in graph.blocks[block].statements {
      let statement = &graph.statements[id];
      scope.is_outlined = scope.is_outlined || can_fault(graph, statement);
      scope.allocates = scope.allocates || effects.may_allocate(program, graph, statement);
    }
    scope.has_arena = is_unsafe && scope.allocates;
  }
}

fn Nest.divide_blocks(&mut self, graph: &Graph) {
  self.exits.clear();
  // For each block, the one whose `Enter` it runs under, if that is outlined.
  var callers = Table[FlowBlock, Option[FlowBlock]].filled(graph.blocks.len(), None);
  var homes = Table[FlowBlock, ScopeId].filled(graph.blocks.len(), OUTERMOST);
  var successors = Vec[FlowBlock].new();
  for block in graph.order {
    let home = homes[block];
    self.scopes[home].blocks.push(block);
    successors.clear();
    graph.add_successors(block, &mut successors);
    for successor in successors {
      callers[successor] = callers[block];
      homes[successor] = home;
    }
    match graph.statements[graph.last(block)].action {
      Action.Enter(region, entry, _) if self.scopes[scope_of(region)].is_outlined => {
        callers[entry] = Some(block);
        homes[entry] = scope_of(region);
        let depth = self.scopes[home].depth + 1;
        let scope = &mut self.scopes[scope_of(region)];
        scope.parent = home;
        scope.depth = depth;
        scope.entries.push(entry);
        self.exits.insert(block, Vec[FlowBlock].new());
      }
      Action.Leave(region, target) if self.scopes[scope_of(region)].is_outlined => {
        let caller = callers[block].unwrap();
        callers[target] = callers[caller];
        homes[target] = homes[caller];
        self.exits.get_or_insert(caller, Vec[FlowBlock].new()).push(block);
      }
      _ => {}
    }
  }
}

fn Nest.share_roots(&mut self, graph: &Graph, body: &Body, types: &Types) {
  self.owners.refill(graph.places.len(), NO_SCOPE);
  self.written_within.refill(graph.places.len(), false);
  for index in 0..parameter_place(body.parameter_count).index {
    self.owners.items[index] = OUTERMOST;
  }
  var mentions = Vec[(ScopeId, Mention)].new();
  var found = Vec[Mention].new();
  for scope in self.scopes.ids() {
    for block in self.scopes[scope].blocks {
      for id in graph.blocks[block].statements {
        add_mentions(graph, &graph.statements[id], &mut found);
      }
    }
    for mention in found {
      let root = graph.root(mention.place);
      if graph.places[root].step is Step.Global(_) { continue; }
      let owner = self.common_scope(self.owners[root], scope);
      self.owners[root] = owner;
      if types.shape(storage_type(types, &graph.places[root])).size > 0 {
        mentions.push((scope, mention));
      }
    }
    found.clear();
  }
  var captured = Set[(ScopeId, PlaceId)].new();
  for (scope, mention) in mentions {
    let root = graph.root(mention.place);
    var inner = scope;
    while inner != self.owners[root] {
      if mention.is_write && !graph.places[mention.place].is_indirect {
        self.written_within[root] = true;
      }
      if captured.insert((inner, root)) { self.scopes[inner].captures.push(root); }
      inner = self.scopes[inner].parent;
    }
  }
}

fn Nest.common_scope(&self, known: ScopeId, added: ScopeId) -> ScopeId {
  if known == NO_SCOPE { return added; }
  var first = known;
  var second = added;
  while first != second {
    if self.scopes[first].depth > self.scopes[second].depth {
      first = self.scopes[first].parent;
    } else {
      second = self.scopes[second].parent;
    }
  }
  first
}

/// Any call may overflow the stack.
pub fn can_fault(graph: &Graph, statement: &Statement) -> Bool {
  match statement.action {
    Action.Binary(operator, _, _) => {
      if operator is BinaryOperator.Divide | BinaryOperator.Remainder { return true; }
    }
    Action.Use(_) | Action.Share(_) | Action.Extract(_) | Action.Borrow(_, _) | Action.AddressOf(_)
    | Action.Construct(_, _) | Action.Array(_) | Action.Unary(_, _) | Action.Convert(_)
    | Action.ArraySlice(_) | Action.Nothing | Action.Declare | Action.End | Action.Watch(_, _)
    | Action.Touch | Action.Jump(_) | Action.Branch(_, _, _) | Action.Switch(_, _)
    | Action.Leave(_, _) | Action.Unreachable => {}
    _ => return true,
  }
  var mentions = Vec[Mention].new();
  add_mentions(graph, statement, &mut mentions);
  for mention in mentions {
    if graph.places[mention.place].is_indirect { return true; }
  }
  false
}
