// Applies a callee's summary to the slots of one call. An indirect call has the joint summary of
// all its possible targets.
module selfhost.flow.callees

use selfhost.check.typed.GlobalId;
use selfhost.check.typed.VtableId;
use selfhost.flow.facts.Dispatch;
use selfhost.flow.graph.NO_PLACE;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.Step;
use selfhost.flow.origins.HEAP;
use selfhost.flow.origins.Kind;
use selfhost.flow.origins.Range;
use selfhost.flow.origins.SlotId;
use selfhost.flow.slots.has_bit;
use selfhost.flow.tracing.Terms;
use selfhost.flow.tracing.Tracer;
use selfhost.flow.views.Port;
use selfhost.flow.views.Views;
use selfhost.support.pool.Run;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;

/// `callee` stands for parameter 0 of a call through a function value.
type Site = { callee: Option[Range]; arguments: Run[Operand]; target: Range; }

pub fn Tracer.call(&mut self, callee: InstanceId, arguments: Run[Operand], target: Range) {
  self.pass(arguments);
  self.apply(&self.scene.summaries.views[callee], Site{ callee: None, arguments, target });
}

pub fn Tracer.call_value(&mut self, callee: Operand, arguments: Run[Operand], target: Range) {
  var hidden = self.range(callee);
  // One that is called where it lies was borrowed for the call.
  if callee is Operand.Place(place) && self.scene.graph.places[place].is_indirect {
    hidden = self.origins.ranges[self.scene.graph.root(place)];
  }
  let dispatch = Dispatch{ type_id: self.scene.operand_type(callee), method: 0 };
  self.dispatch(dispatch, Site{ callee: Some(hidden), arguments, target });
}

pub fn Tracer.call_dyn(&mut self, method: Int32, arguments: Run[Operand], target: Range) {
  let receiver = self.scene.operand_type(self.scene.graph.operands.at(arguments, 0));
  let type_id = self.scene.program.types.target(receiver).unwrap();
  self.dispatch(Dispatch{ type_id, method }, Site{ callee: None, arguments, target });
}

fn Tracer.dispatch(&mut self, dispatch: Dispatch, site: Site) {
  self.pass(site.arguments);
  if self.scene.summaries.joint_views.get_ref(&dispatch) is Some(views) { self.apply(views, site); }
}

fn Tracer.pass(&mut self, arguments: Run[Operand]) {
  let graph = self.scene.graph;
  for argument in graph.operands.slice(arguments) {
    if argument is Operand.Place(place) && self.origins.ranges[place].count > 0 {
      self.mark_writable(place);
      // Only a lone `&mut` with no views behind it is passed without being copied first.
      let first = self.origins.ranges[place].at(0);
      if self.origins.slots[first].kind == Kind.Mutable && !graph.is_temporary(place) {
        self.lend(place, Terms.Behind(first), true, HEAP);
      }
    }
  }
}

/// Whoever gets `place` may write through each `&mut` that it can reach.
fn Tracer.mark_writable(&mut self, place: PlaceId) {
  let range = self.origins.ranges[place];
  let slots = &self.scene.facts.slots[self.scene.graph.type_of(place)];
  for position in 0..slots.count {
    if has_bit(slots.mutable & ~slots.sealed, position) {
      self.origins.mark_written(range.at(position), self.statement);
    }
  }
}

/// A function value has one slot for all that it captures.
pub fn Tracer.box_closure(&mut self, closure: PlaceId, target: Range) {
  let captures = self.origins.ranges[closure];
  self.join(captures, target);
  self.mark_writable(closure);
  if self.scene.program.types.kind(self.scene.graph.type_of(closure)) is Type.Closure(body) {
    self.mark_hidden(body, captures);
  }
}

/// So has a `dyn`, behind its borrow.
pub fn Tracer.unsize(&mut self, borrow: PlaceId, vtable: VtableId, target: Range) {
  let source = self.origins.ranges[borrow];
  self.origins.connect(source.at(0), target.at(0), self.statement, false);
  self.join(source.skip(1), target.skip(1));
  self.mark_writable(borrow);
  for method in self.scene.program.vtables[vtable].methods {
    self.mark_hidden(method, source.skip(1));
  }
}

/// Once a value is hidden, no call shows which of its `Slice`s `method` writes through.
fn Tracer.mark_hidden(&mut self, method: InstanceId, hidden: Range) {
  for port in self.scene.summaries.views[method].written {
    if port is Port.Parameter(0, offset) && hidden.count > 0 {
      self.origins.mark_written(hidden.at((offset - 1).clamp(0, hidden.count - 1)), self.statement);
    }
  }
}

fn Tracer.apply(&mut self, views: &Views, site: Site) {
  for flow in views.flows {
    if self.slot_at(site, flow.from) is Some(from) && self.slot_at(site, flow.to) is Some(to) {
      self.origins.connect(from, to, self.statement, !(flow.to is Port.Result(_)));
    }
  }
  for port in views.written {
    if self.slot_at(site, port) is Some(slot) { self.origins.mark_written(slot, self.statement); }
  }
  for port in views.read_only {
    if self.slot_at(site, port) is Some(slot) { self.origins.mark_read_only(slot, self.statement); }
  }
  for lent in views.globals {
    if self.slot_at(site, lent.port) is Some(holder) {
      self.lend(self.root_of(lent.global), Terms.Global(lent.global), lent.is_mutable, holder);
    }
  }
}

/// The caller's slot for a port. A constant has none.
fn Tracer.slot_at(&self, site: Site, port: Port) -> Option[SlotId] {
  let operands = &self.scene.graph.operands;
  let (range, offset) = match port {
    Port.Heap => return Some(HEAP),
    Port.Result(offset) => (site.target, offset),
    Port.Parameter(position, offset) => match site.callee {
      Some(hidden) if position == 0 => (hidden, offset),
      Some(_) => (self.range(operands.at(site.arguments, position - 1)), offset),
      None => (self.range(operands.at(site.arguments, position)), offset),
    },
  };
  if range.count == 0 { None } else { Some(range.at(offset.min(range.count - 1))) }
}

fn Tracer.root_of(&self, global: GlobalId) -> PlaceId {
  for place in self.scene.graph.places.ids() {
    if self.scene.graph.places[place].step == Step.Global(global) { return place; }
  }
  NO_PLACE
}
