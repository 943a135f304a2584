// The audit's findings that depend on where a value goes: a pointer from C that nobody takes over,
// and an address that leaves its block, be it as an integer.
//
// A value's *trail* is every root that is computed from it, or is given to a call along with it.
module selfhost.safety.trails

use selfhost.check.program.Program;
use selfhost.check.typed.Body;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.NO_PLACE;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.RESULT;
use selfhost.flow.graph.Statement;
use selfhost.flow.graph.Step;
use selfhost.safety.categories.Category;
use selfhost.safety.pointers.find_part;
use selfhost.source.span.Span;
use selfhost.types.types.Type;

const CONVERTERS: [5]Str = [
  "safe_ptr_from_raw", "safe_ptr_with_free", "box_from_ptr", "vec_from_ptr_with_free",
  "str_from_ptr_owned",
];

type Trails = { program: &Program; body: &Body; graph: &Graph; block: Span; }

/// The findings of the block whose text is `block`.
pub fn follow(program: &Program, body: &Body, graph: &Graph, block: Span) -> Vec[(Category, Span)] {
  let trails = Trails{ program, body, graph, block };
  var found = Vec[(Category, Span)].new();
  var addresses = Set[PlaceId].new();
  for statement in graph.statements.items {
    if !block.contains(statement.span) { continue; }
    if statement.action is Action.CallC(_, _) && trails.is_pointer(statement.place) {
      var trail = Set[PlaceId].new();
      trail.insert(statement.place);
      trails.extend(&mut trail);
      if !trails.is_handed_over(&trail) { found.push((Category.UnownedCPointer, statement.span)); }
    } elif statement.action is Action.Convert(Operand.Place(source)) && trails.is_pointer(source) {
      addresses.insert(graph.root(statement.place));
    }
  }
  trails.extend(&mut addresses);
  for statement in graph.statements.items {
    if trails.carries_out(&statement, &addresses) {
      found.push((Category.PointerLeavesBlock, statement.span));
    }
  }
  found
}

fn Trails.is_pointer(&self, place: PlaceId) -> Bool {
  self.program.types.kind(self.graph.type_of(place)) is Type.Pointer(_, _)
}

/// The places whose values go into what a statement writes.
fn Trails.sources(&self, statement: &Statement) -> Vec[Operand] {
  match statement.action {
    Action.Use(operand) | Action.Convert(operand) | Action.ConvertChecked(operand)
    | Action.Unary(_, operand) => [operand],
    Action.Binary(operator, left, right) if !operator.is_comparison() => [left, right],
    Action.Take(source, _) | Action.Clone(source) => [Operand.Place(source)],
    Action.Construct(_, parts) | Action.Array(parts) | Action.VecOf(_, parts) => {
      self.graph.operands.slice(parts).to_vec()
    }
    _ => Vec[Operand].new(),
  }
}

fn Trails.is_on(&self, trail: &Set[PlaceId], operands: Slice[Operand]) -> Bool {
  for operand in operands {
    if operand is Operand.Place(place)
      && !self.graph.is_raw(&self.program.types, place)
      && trail.contains(&self.graph.root(place))
    {
      return true;
    }
  }
  false
}

fn Trails.extend(&self, trail: &mut Set[PlaceId]) {
  var known = 0;
  while trail.len() > known {
    known = trail.len();
    for statement in self.graph.statements.items {
      if !self.graph.places[statement.place].is_indirect
        && self.is_on(trail, &self.sources(&statement))
      {
        trail.insert(self.graph.root(statement.place));
      }
    }
  }
}

/// True if something on the trail goes back to C, or to a function that gives it an owner.
fn Trails.is_handed_over(&self, trail: &Set[PlaceId]) -> Bool {
  for statement in self.graph.statements.items {
    let arguments = match statement.action {
      Action.CallC(_, passed) => passed,
      Action.Call(callee, passed)
        if self.program.instances[callee].origin.is_trusted()
          && CONVERTERS.contains(&self.program.instances[callee].short_name) => passed,
      _ => continue,
    };
    if self.is_on(trail, self.graph.operands.slice(arguments)) { return true; }
  }
  false
}

/// True if the statement puts a pointer, or one of `addresses`, where code outside can see it.
fn Trails.carries_out(&self, statement: &Statement, addresses: &Set[PlaceId]) -> Bool {
  let place = statement.place;
  if place == NO_PLACE || !self.block.contains(statement.span) { return false; }
  let is_written = match statement.action {
    Action.Drop | Action.End | Action.Touch | Action.CheckIndex(_) | Action.Switch(_, _)
    | Action.Return | Action.Leave(_, _) => false,
    _ => statement.span != self.block && !self.graph.is_raw(&self.program.types, place),
  };
  if !is_written || !self.is_seen_outside(self.graph.root(place)) { return false; }
  let types = &self.program.types;
  let is_address =
    statement.action is Action.Convert(Operand.Place(source)) && self.is_pointer(source);
  is_address
    || self.is_on(addresses, &self.sources(statement))
    || find_part(
      self.program,
      self.graph.type_of(place),
      |part| types.kind(part) is Type.Pointer(_, _),
    ).is_some()
}

fn Trails.is_seen_outside(&self, root: PlaceId) -> Bool {
  match self.graph.places[root].step {
    Step.Variable(local) => !self.block.contains(self.body.locals[local].span),
    Step.Global(_) => true,
    _ => root == RESULT || self.is_used_outside(root),
  }
}

/// True for the temporary that takes the block's value.
fn Trails.is_used_outside(&self, root: PlaceId) -> Bool {
  var trail = Set[PlaceId].new();
  trail.insert(root);
  for statement in self.graph.statements.items {
    let is_outside = statement.span == self.block || !self.block.contains(statement.span);
    if is_outside && self.is_on(&trail, &self.sources(&statement)) { return true; }
  }
  false
}
