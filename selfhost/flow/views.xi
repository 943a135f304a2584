// What a call does with views, in place of lifetime annotations: which of its signature's slots may
// end up in which, and which `Slice`s it writes through or gives out read-only.
module selfhost.flow.views

use selfhost.check.typed.GlobalId;
use selfhost.flow.borrows.is_forbidden;
use selfhost.flow.graph.RESULT;
use selfhost.flow.graph.Step;
use selfhost.flow.graph.parameter_place;
use selfhost.flow.origins.Direction;
use selfhost.flow.origins.HEAP;
use selfhost.flow.origins.Kind;
use selfhost.flow.origins.NO_RANGE;
use selfhost.flow.origins.Origins;
use selfhost.flow.origins.SlotId;
use selfhost.flow.scene.Scene;
use selfhost.flow.tracing.Loan;
use selfhost.flow.tracing.Terms;
use selfhost.source.files.Origin;

/// One slot of a signature.
pub enum Port { Heap, Result(offset: Int32), Parameter(position: Int32, offset: Int32) }

pub type Flow = { from: Port; to: Port; }

pub type LentGlobal = { port: Port; global: GlobalId; is_mutable: Bool; }

pub type Views = {
  flows: Vec[Flow];
  written: Vec[Port];
  read_only: Vec[Port];
  globals: Vec[LentGlobal];
}

pub fn Views.new() -> Views {
  Views{
    flows: Vec[Flow].new(),
    written: Vec[Port].new(),
    read_only: Vec[Port].new(),
    globals: Vec[LentGlobal].new(),
  }
}

/// Adds what `other` has, with its ports as `rename` gives them. False if that is nothing new.
pub fn Views.absorb(&mut self, other: &Views, rename: impl fn(Port) -> Port) -> Bool {
  var added = 0;
  for flow in other.flows {
    added += add_new(&mut self.flows, Flow{ from: rename(flow.from), to: rename(flow.to) });
  }
  for port in other.written { added += add_new(&mut self.written, rename(port)); }
  for port in other.read_only { added += add_new(&mut self.read_only, rename(port)); }
  for lent in other.globals {
    added += add_new(&mut self.globals, LentGlobal{ port: rename(lent.port), ..lent });
  }
  added > 0
}

pub fn add_new[T](items: &mut Vec[T], item: T) -> Int {
  if items.contains(&item) { return 0; }
  items.push(item);
  1
}

/// The port as an indirect call sees it. There parameter 0 is always a borrow of what the callee
/// hides, all of whose views share one slot; a named function has no such parameter of its own.
pub fn Port.dispatched(&self, hides_first: Bool) -> Port {
  match *self {
    Port.Parameter(position, offset) if !hides_first => Port.Parameter(position + 1, offset),
    Port.Parameter(0, offset) => Port.Parameter(0, offset.min(1)),
    other => other,
  }
}

type Observer = { scene: &Scene; origins: &mut Origins; views: Views; }

/// Reads the summary off a traced body.
pub fn observe(scene: &Scene, origins: &mut Origins, loans: Slice[Loan]) -> Views {
  var observer = Observer{ scene, origins, views: Views.new() };
  let first_local = parameter_place(scene.graph.parameter_count);
  var given_out = 0;
  for id in observer.origins.slots.ids() {
    if observer.origins.slots[id].root.index >= first_local.index { break; }
    observer.add_slot(id);
    if id != HEAP && observer.is_given_out(id) { given_out += 1; }
  }
  // The library vouches for the parts that it splits a slice into.
  if given_out > 1 && scene.program.instances[scene.instance].origin != Origin.Library {
    for id in observer.origins.slots.ids() {
      if observer.origins.slots[id].kind >= Kind.Slice { observer.seal_overlapping(id); }
    }
  }
  for loan in loans {
    if loan.terms is Terms.Global(global) {
      observer.add_global(loan, global);
    } elif scene.graph.places[scene.graph.root(loan.place)].step is Step.Global(global) {
      observer.add_global(loan, global);
    }
  }
  if gathers_from_threads(scene) {
    observer.views.flows.push(Flow{ from: Port.Parameter(0, 0), to: Port.Heap });
  }
  observer.views
}

/// True for a function of the library's that shows its first parameter to other threads, by a raw
/// pointer, and keeps results of theirs that may be views of it.
fn gathers_from_threads(scene: &Scene) -> Bool {
  let instance = &scene.program.instances[scene.instance];
  instance.origin == Origin.Library
    && !instance.must_sync.is_empty()
    && instance.must_send.any(|sent| scene.facts.slots[sent].count > 0)
}

fn Observer.port(&self, slot: SlotId) -> Port {
  if slot == HEAP { return Port.Heap; }
  let root = self.origins.slots[slot].root;
  let offset = slot.index - self.origins.ranges[root].start;
  if root == RESULT {
    Port.Result(offset)
  } else {
    Port.Parameter(root.index - parameter_place(0).index, offset)
  }
}

/// True if the caller sees what the slot receives.
fn Observer.is_given_out(&self, slot: SlotId) -> Bool {
  self.origins.is_outside(self.scene, slot) || self.origins.slots[slot].root == RESULT
}

/// The slots that the caller sees, and that `from` leads to.
fn Observer.destinations(&mut self, from: SlotId) -> Vec[SlotId] {
  self.origins.start_search();
  self.origins.add_start(from);
  self.origins.search(Direction.Forwards, NO_RANGE);
  var destinations = Vec[SlotId].new();
  for slot in self.origins.found {
    if self.is_given_out(slot) { destinations.push(slot); }
  }
  destinations
}

fn Observer.add_slot(&mut self, id: SlotId) {
  let slot = self.origins.slots[id];
  if slot.root != RESULT && self.origins.has_receivers(id) { self.add_flows(id); }
  if slot.kind < Kind.Slice { return; }
  // What a merged slot stands for may be stored in another part of it.
  if slot.kind == Kind.Mixed && self.origins.is_outside(self.scene, id) {
    self.views.flows.push(Flow{ from: self.port(id), to: self.port(id) });
  }
  if slot.is_written && slot.root != RESULT { self.views.written.push(self.port(id)); }
  if self.is_given_out(id) && self.origins.read_only_source(id).is_some() {
    self.views.read_only.push(self.port(id));
  }
}

fn Observer.add_flows(&mut self, from: SlotId) {
  for to in self.destinations(from) {
    if to == from || is_forbidden(self.scene, self.origins, from, to) { continue; }
    self.views.flows.push(Flow{ from: self.port(from), to: self.port(to) });
  }
}

/// Two views that the caller gets from one `Slice` or iterator might overlap, so neither is
/// writable. Its own source does not count, since the caller has a loan of that.
fn Observer.seal_overlapping(&mut self, slice: SlotId) {
  var given = self.destinations(slice);
  if given.len() < 2 { return; }
  self.origins.start_search();
  self.origins.add_start(slice);
  self.origins.search(Direction.Backwards, NO_RANGE);
  let sources = &self.origins.is_found;
  given.retain(|slot| !sources.contains(slot.index));
  if given.len() < 2 { return; }
  for slot in given {
    if self.origins.slots[slot].kind >= Kind.Slice {
      add_new(&mut self.views.read_only, self.port(slot));
    }
  }
}

fn Observer.add_global(&mut self, loan: Loan, global: GlobalId) {
  if loan.holder == HEAP { return; }
  for slot in self.destinations(loan.holder) {
    if slot != HEAP {
      self.views.globals.push(LentGlobal{
        port: self.port(slot),
        global,
        is_mutable: loan.is_mutable,
      });
    }
  }
}
