// The places that a statement of the flow graph reads or writes when it runs.
module selfhost.lower.mentions

use selfhost.flow.graph.Action;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.NO_PLACE;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.Statement;
use selfhost.flow.graph.Step;

pub type Mention = { place: PlaceId; is_write: Bool; }

pub fn add_mentions(graph: &Graph, statement: &Statement, found: &mut Vec[Mention]) {
  var writes_place = true;
  match statement.action {
    Action.Nothing | Action.Declare | Action.End | Action.Watch(_, _) | Action.Touch => return,
    Action.Clone(source) | Action.Share(source) | Action.Alias(source) | Action.Borrow(source, _)
    | Action.AddressOf(source) | Action.DropIf(source) | Action.ReleaseIf(source) =>
      add_place(graph, source, false, found),
    Action.Extract(source) => add_place(graph, source, true, found),
    Action.Use(operand) | Action.ArraySlice(operand) | Action.Repeat(operand)
    | Action.BoxClosure(operand) | Action.LendClosure(operand) | Action.Unsize(operand, _)
    | Action.Unary(_, operand) | Action.Convert(operand) | Action.ConvertChecked(operand)
    | Action.CloneOwed(operand, _) => {
      add_operands(graph, [operand], false, found);
    }
    Action.Binary(_, left, right) | Action.DropOwned(left, right) =>
      add_operands(graph, [left, right], false, found),
    Action.Construct(_, list) | Action.Array(list) | Action.VecOf(_, list) | Action.Call(_, list)
    | Action.CallDyn(_, list) | Action.CallC(_, list) | Action.Intrinsic(_, list) => {
      add_operands(graph, graph.operands.slice(list), false, found);
    }
    Action.CallValue(callee, list) => {
      add_operands(graph, [callee], false, found);
      add_operands(graph, graph.operands.slice(list), false, found);
    }
    Action.Assembly(_, list) => add_operands(graph, graph.operands.slice(list), true, found),
    Action.CheckIndex(operand) | Action.Branch(operand, _, _) => {
      return add_operands(graph, [operand], false, found);
    }
    Action.Drop | Action.Release => {}
    _ => writes_place = false,
  }
  if statement.place != NO_PLACE { add_place(graph, statement.place, writes_place, found); }
}

fn add_operands(graph: &Graph, operands: Slice[Operand], is_write: Bool, found: &mut Vec[Mention]) {
  for operand in operands {
    if operand is Operand.Place(place) { add_place(graph, place, is_write, found); }
  }
}

fn add_place(graph: &Graph, place: PlaceId, is_write: Bool, found: &mut Vec[Mention]) {
  found.push(Mention{ place: place, is_write: is_write });
  var part = place;
  while !graph.is_root(part) {
    if graph.places[part].step is Step.Element(index) {
      add_operands(graph, [index], false, found);
    }
    part = graph.places[part].parent;
  }
}
