// Applies a callee's summary to the slots of one call. An indirect call has the joint summary of
// all its possible targets.
module selfhost.flow.callees

use selfhost.check.program.Program;
use selfhost.check.typed.VtableId;
use selfhost.flow.facts.Dispatch;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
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
use selfhost.types.shape.Ownership;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;

/// What the ports of a summary stand for.
enum Site {
  Direct(arguments: Run[Operand], target: Range),
  /// The function value is parameter 0.
  Value(callee: Range, arguments: Run[Operand], target: Range),
  /// A call that no statement shows, of a method of the value that has these slots.
  Unseen(receiver: Range),
}

pub fn Tracer.call(&mut self, callee: InstanceId, arguments: Run[Operand], target: Range) {
  self.pass(arguments);
  self.apply(&self.scene.summaries.views[callee], Site.Direct(arguments, target));
}

pub fn Tracer.call_value(&mut self, callee: Operand, arguments: Run[Operand], target: Range) {
  var hidden = self.range(callee);
  // One that is called where it lies was borrowed for the call.
  if callee is Operand.Place(place) && self.scene.graph.places[place].is_indirect {
    hidden = self.origins.ranges[self.scene.graph.root(place)];
  }
  let dispatch = Dispatch{ type_id: self.scene.operand_type(callee), method: 0 };
  self.pass(arguments);
  self.dispatch(dispatch, Site.Value(hidden, arguments, target));
}

pub fn Tracer.call_dyn(&mut self, method: Int32, arguments: Run[Operand], target: Range) {
  let receiver = self.scene.operand_type(self.scene.graph.operands.at(arguments, 0));
  let type_id = self.scene.program.types.target(receiver).unwrap();
  self.pass(arguments);
  self.dispatch(Dispatch{ type_id, method }, Site.Direct(arguments, target));
}

fn Tracer.dispatch(&mut self, dispatch: Dispatch, site: Site) {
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
  self.mark_borrows(self.scene.graph.type_of(place), self.origins.ranges[place]);
}

fn Tracer.mark_borrows(&mut self, type_id: TypeId, range: Range) {
  let slots = &self.scene.facts.slots[type_id];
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
    self.call_unseen(body, captures);
  }
}

/// So has a `dyn`, behind its borrow.
pub fn Tracer.unsize(&mut self, borrow: PlaceId, vtable: VtableId, target: Range) {
  let source = self.origins.ranges[borrow];
  self.origins.connect(source.at(0), target.at(0), self.statement, false);
  self.join(source.skip(1), target.skip(1));
  self.mark_writable(borrow);
  for method in self.scene.program.vtables[vtable].methods {
    self.call_unseen(method, source.skip(1));
  }
}

/// Once a value is hidden its slots are one, so what `method` does among them is applied now.
fn Tracer.call_unseen(&mut self, method: InstanceId, receiver: Range) {
  self.apply(&self.scene.summaries.views[method], Site.Unseen(receiver));
}

/// True if dropping a value of the type may run code that can see its views.
pub fn has_drop_with_views(program: &Program, type_id: TypeId) -> Bool {
  let shape = program.types.shape(type_id);
  shape.ownership == Ownership.Resource && (shape.is_view || shape.holds_function)
}

/// Applies the `drop` of a value, and those of its parts.
pub fn Tracer.drop_parts(&mut self, type_id: TypeId, range: Range) {
  let program = self.scene.program;
  if range.count == 0 || !has_drop_with_views(program, type_id) { return; }
  if program.own_drop(type_id) is Some(drop) {
    self.mark_borrows(type_id, range);
    self.call_unseen(drop, range);
  }
  var rest = range;
  match program.types.kind(type_id) {
    Type.Array(element, _) => self.drop_parts(element, range),
    Type.Data(data, _) if program.types.data[data].is_view => rest = rest.skip(1),
    _ => {}
  }
  for variant in program.types.variants_of(type_id) {
    for field in program.types.fields.slice(variant.fields) {
      let slots = &self.scene.facts.slots[field.type_id];
      self.drop_parts(field.type_id, rest.first(slots));
      rest = rest.skip(slots.count);
    }
  }
}

fn Tracer.apply(&mut self, views: &Views, site: Site) {
  for flow in views.flows {
    if self.slot_at(site, flow.from) is Some(from) && self.slot_at(site, flow.to) is Some(to) {
      self.origins.connect(from, to, self.statement, !(flow.to is Port.Result(_)));
      if from == to && self.origins.slots[to].kind == Kind.Mixed {
        self.origins.mark_stored(to, self.statement);
      }
    }
  }
  for port in views.written {
    if self.slot_at(site, port) is Some(slot) { self.origins.mark_written(slot, self.statement); }
  }
  for port in views.read_only {
    if self.slot_at(site, port) is Some(slot) {
      self.origins.mark_read_only(slot, self.statement);
      if port is Port.Parameter(_, _) { self.origins.mark_stored(slot, self.statement); }
    }
  }
  for lent in views.globals {
    if self.slot_at(site, lent.port) is Some(holder) {
      self.lend(
        self.scene.graph.root_of(lent.global),
        Terms.Global(lent.global),
        lent.is_mutable,
        holder,
      );
      if lent.port is Port.Parameter(_, _) { self.origins.mark_stored(holder, self.statement); }
    }
  }
}

/// The caller's slot for a port. A constant has none.
fn Tracer.slot_at(&self, site: Site, port: Port) -> Option[SlotId] {
  let operands = &self.scene.graph.operands;
  let (range, offset) = match (port, site) {
    (Port.Heap, _) => return Some(HEAP),
    (Port.Result(offset), Site.Direct(_, target) | Site.Value(_, _, target)) => (target, offset),
    (Port.Parameter(position, offset), Site.Direct(arguments, _)) => {
      (self.range(operands.at(arguments, position)), offset)
    }
    (Port.Parameter(0, offset), Site.Value(callee, _, _)) => (callee, offset),
    (Port.Parameter(position, offset), Site.Value(_, arguments, _)) => {
      (self.range(operands.at(arguments, position - 1)), offset)
    }
    (Port.Parameter(0, offset), Site.Unseen(receiver)) if offset > 0 => (receiver, offset - 1),
    _ => return None,
  };
  if range.count == 0 { None } else { Some(range.at(offset.min(range.count - 1))) }
}
