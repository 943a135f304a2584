// Makes a confined block record, as it runs, that it has acted on the world outside.
//
// Each place has a *depth*: how many of the blocks around this statement hold it. A write is an act
// of every block deeper than that. For each view the pass keeps its *reach*, the least depth that
// could be written through it, so that a call which is lent only the block's own values is no act:
//
//   unsafe {
//     var mine = Vec[Str].new();
//     mine.push(text);          // reach 1: nothing
//     outer.push(text);         // reach 0: the checkpoint's effects |= ACTED | STORED
//     *p = 1;                   // unknown: the runtime looks at the address
//   }
module selfhost.lower.acts

use selfhost.check.typed.Intrinsic;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.RESULT;
use selfhost.flow.graph.Statement;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.Step;
use selfhost.flow.views.Port;
use selfhost.ir.instruction.ANY_CLASS;
use selfhost.ir.instruction.Access;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.Value;
use selfhost.lower.locations.Aliasing;
use selfhost.lower.mentions.Mention;
use selfhost.lower.mentions.add_mentions;
use selfhost.lower.nest.can_fault;
use selfhost.lower.nest.scope_of;
use selfhost.lower.places.is_pointer;
use selfhost.lower.places.storage_type;
use selfhost.lower.translator.Translator;
use selfhost.types.hooks.ACTED;
use selfhost.types.hooks.CHECKPOINT_EFFECTS;
use selfhost.types.hooks.Hook;
use selfhost.types.hooks.STORED;
use selfhost.types.shape.Ownership;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;

/// What the pass knows about a root.
pub type Provenance = {
  reach: Int;
  /// It is the only holder of its value, which no view can have seen.
  is_fresh: Bool;
  /// It carries a value out of the block, so writing it is the block's end and not an act.
  is_carrier: Bool;
}

const EVERY_EFFECT: Int = ACTED | STORED;

pub const UNSEEN: Provenance = Provenance{ reach: 1 << 32, is_fresh: false, is_carrier: false };

pub fn Translator.reset_provenances(&mut self) {
  self.frame.provenances.refill(self.graph.places.len(), UNSEEN);
}

pub fn Translator.begin_acts(&mut self) {
  let scope = &self.nest.scopes[self.scope];
  for root in scope.captures { self.frame.provenances[root].reach = 0; }
  self.frame.provenances[RESULT].is_carrier = true;
  for block in scope.blocks {
    for id in self.graph.blocks[block].statements {
      if self.redirects_a_view(&self.graph.statements[id]) {
        for root in self.graph.places.ids() { self.frame.provenances[root].reach = 0; }
        return self.find_carriers();
      }
    }
  }
  self.find_carriers();
}

/// True if a writable view that already exists may be made to show something else. Reaches are
/// found in one pass, in the order of the statements, which would miss that.
fn Translator.redirects_a_view(&self, statement: &Statement) -> Bool {
  if statement.action is Action.Call(callee, _) {
    return self.summaries.views[callee].flows.any(|flow| flow.to is Port.Parameter(_, _));
  }
  let place = &self.graph.places[statement.place];
  let is_assigned = place.depth > 0 || (place.varies && place.step is Step.Variable(_));
  statement.action is Action.Use(_)
    && is_assigned
    && self.summaries.facts.slots[place.type_id].exclusive() != 0
}

fn Translator.find_carriers(&mut self) {
  for block in self.nest.scopes[self.scope].blocks {
    let last = &self.graph.statements[self.graph.last(block)];
    let place = &self.graph.places[last.place];
    if last.action is Action.Leave(_, _) && (place.step is Step.Temporary || !place.varies) {
      self.frame.provenances[last.place].is_carrier = true;
    }
  }
}

pub fn Translator.confined_statement(&mut self, id: StatementId) {
  let statement = &self.graph.statements[id];
  var mentions = Vec[Mention].new();
  add_mentions(self.graph, statement, &mut mentions);
  self.note_calls(statement);
  for mention in mentions {
    if self.is_consumed(mention, statement.action) {
      self.note(self.depth_of(mention.place), ACTED);
    }
  }
  if is_release(statement.action) {
    self.note_write(statement.place);
    return self.statement(statement);
  }
  self.statement(statement);
  // A statement that faults has written nothing, so writes are noted once they are done.
  for mention in mentions {
    if mention.is_write { self.note_write(mention.place); }
  }
  if !self.ends_safely_after(id) { self.note_finished(statement); }
  if !mentions.any(|mention| mention.is_write && mention.place == statement.place) { return; }
  self.follow(statement, &mentions);
  let place = statement.place;
  if self.frame.provenances[place].is_carrier || self.is_raw(place) { return; }
  if self.is_in_arena() && self.depth_of(place) < self.depth() { self.move_out(place); }
}

/// True if a lone block is sure to end with no fault after a call of C, so nothing will ask whether
/// it has acted.
fn Translator.ends_safely_after(&self, call: StatementId) -> Bool {
  if self.depth() > 1 || self.is_in_arena() { return false; }
  if !(self.graph.statements[call].action is Action.CallC(_, _)) { return false; }
  for next in call.index + 1..self.graph.statements.next_id().index {
    let statement = &self.graph.statements.items[next];
    match statement.action {
      Action.Leave(region, _) => return scope_of(region) == self.scope,
      Action.Jump(target) if self.graph.blocks[target].statements.start == next + 1 => {}
      Action.Use(_) | Action.End | Action.Nothing if !can_fault(self.graph, statement) => {}
      _ => break,
    }
  }
  false
}

/// An owning value counts as consumed even where a callee is only lent it.
fn Translator.is_consumed(&self, mention: Mention, action: Action) -> Bool {
  let place = &self.graph.places[mention.place];
  !mention.is_write
    && !place.is_indirect
    && self.types.shape(place.type_id).ownership != Ownership.Plain
    && !(
      action is Action.Clone(_) | Action.Share(_) | Action.Borrow(_, _) | Action.AddressOf(_)
        | Action.Convert(_)
    )
}

fn is_release(action: Action) -> Bool {
  action is Action.Drop | Action.DropIf(_) | Action.DropOwned(_, _) | Action.Release
  | Action.ReleaseIf(_)
}

fn Translator.depth(&self) -> Int { self.frame.checkpoints.len() }

fn Translator.is_in_arena(&self) -> Bool { self.nest.scopes[self.scope].has_arena }

/// What the recovery of the block at `depth` looks at.
fn Translator.effects_that_matter(&self, depth: Int) -> Int {
  var scope = &self.nest.scopes[self.scope];
  while scope.depth > depth { scope = &self.nest.scopes[scope.parent]; }
  (if scope.may_retry { ACTED } else { 0 }) | (if scope.allocates { STORED } else { 0 })
}

fn Translator.is_raw(&self, id: PlaceId) -> Bool {
  var place = &self.graph.places[id];
  while place.is_indirect {
    let parent = &self.graph.places[place.parent];
    if place.step is Step.Deref {
      if parent.step is Step.Address(_) {
        return self.frame.roots[place.parent].target_aliasing == Aliasing.Volatile;
      }
      return is_pointer(self.types, parent.type_id);
    }
    place = parent;
  }
  false
}

fn Translator.depth_of(&self, place: PlaceId) -> Int {
  let root = self.graph.root(place);
  if !self.graph.places[place].is_indirect { return self.nest.depth_of(root); }
  if self.is_raw(place) { 0 } else { self.reach_of(root) }
}

fn Translator.reach_of(&self, root: PlaceId) -> Int {
  self.frame.provenances[root].reach.min(self.depth())
}

fn Translator.write_effects(&self, id: TypeId) -> Int {
  if self.out.is_bitwise(id) { ACTED } else { EVERY_EFFECT }
}

fn Translator.note_write(&mut self, place: PlaceId) {
  let id = storage_type(self.types, &self.graph.places[place]);
  let is_carrier = self.frame.provenances[self.graph.root(place)].is_carrier;
  if self.out.size_of(id) == 0 || is_carrier && !self.graph.places[place].is_indirect { return; }
  if self.is_raw(place) {
    self.note_address(self.out.address_of(self.locate(place)), self.write_effects(id));
  } else {
    self.note(self.depth_of(place), self.write_effects(id));
  }
}

/// Adds `effects` to every block deeper than `depth`.
fn Translator.note(&mut self, depth: Int, effects: Int) {
  let access = Access{ is_volatile: true, ..Access.new(Format.I64, CHECKPOINT_EFFECTS, ANY_CLASS) };
  for index in depth..self.depth() {
    if effects & self.effects_that_matter(index + 1) == 0 { continue; }
    let checkpoint = self.frame.checkpoints[index];
    let earlier = self.out.builder.load(checkpoint, access);
    let joined = self.out.builder.binary_constant(Binary.Or, earlier, effects);
    self.out.builder.store(checkpoint, access, joined);
  }
}

fn Translator.note_address(&mut self, address: Value, effects: Int) {
  for index in 0..self.depth() {
    if effects & self.effects_that_matter(index + 1) == 0 { continue; }
    let checkpoint = self.frame.checkpoints[index];
    self.out.call_hook(Hook.NoteWrite, [checkpoint, address, self.out.word(effects)]);
  }
}

/// Notes what the functions that a statement calls may do.
fn Translator.note_calls(&mut self, statement: &Statement) {
  let effects = &self.plan.effects;
  match statement.action {
    Action.Call(callee, arguments) => {
      self.note(0, effects.of_call(callee));
      self.note_arguments(self.graph.operands.slice(arguments), effects.changes_slices(callee));
    }
    Action.CallValue(callee, arguments) => {
      self.note(0, effects.of_value_call(self.type_of(callee)));
      self.note_arguments(self.graph.operands.slice(arguments), true);
    }
    Action.CallDyn(_, _) => self.note(0, EVERY_EFFECT),
    Action.Assembly(_, _) => self.note(0, ACTED),
    Action.Intrinsic(
      Intrinsic.SystemCall | Intrinsic.Free | Intrinsic.Reallocate | Intrinsic.Resize,
      _,
    ) => {
      self.note(0, ACTED);
    }
    Action.Clone(_) | Action.CloneOwed(_, _) | Action.Repeat(_) | Action.Drop | Action.DropIf(_)
    | Action.DropOwned(_, _) => {
      self.note(0, effects.of_glue(self.graph.type_of(statement.place)));
      // A guard may write through the borrow that it holds.
      if is_release(statement.action) {
        self.note(self.writable_depth(statement.place), EVERY_EFFECT);
      }
    }
    _ => {}
  }
}

fn Translator.note_arguments(&mut self, arguments: Slice[Operand], changes_slices: Bool) {
  var keeps_arguments = false;
  for argument in arguments {
    if argument is Operand.Place(place) {
      if !changes_slices && self.is_slice(self.graph.type_of(place)) { continue; }
      let depth = self.writable_depth(place);
      let effects = self.effects_through(self.graph.type_of(place));
      self.note(depth, effects);
      keeps_arguments = keeps_arguments || depth < self.depth() && effects & STORED != 0;
    }
  }
  if !keeps_arguments || !self.is_in_arena() { return; }
  for argument in arguments {
    if argument is Operand.Place(place) && self.frame.provenances[place].is_fresh {
      self.move_out(place);
    }
  }
}

fn Translator.is_slice(&self, id: TypeId) -> Bool {
  self.types.data_of(id) == Some(self.out.program.known.slice)
}

/// The least depth that can be written through the value at `place`.
fn Translator.writable_depth(&self, place: PlaceId) -> Int {
  let id = self.graph.type_of(place);
  let is_writable = self.types.shape(id).is_view && !(self.types.kind(id) is Type.Borrow(_, false));
  if is_writable { self.reach_of(self.graph.root(place)) } else { self.depth() }
}

/// The effects of writing through a view.
fn Translator.effects_through(&self, id: TypeId) -> Int {
  if self.types.kind(id) is Type.Borrow(target, _) {
    return if self.types.shape(target).is_view {
      self.effects_through(target)
    } else {
      self.write_effects(target)
    };
  }
  if !self.is_slice(id) { return EVERY_EFFECT; }
  self.write_effects(self.types.list(self.types.arguments(id))[0])
}

fn Translator.note_finished(&mut self, statement: &Statement) {
  match statement.action {
    Action.CallC(_, arguments) if !arguments.is_empty() => self.note(0, ACTED),
    Action.Intrinsic(
      Intrinsic.PointerWrite | Intrinsic.ByteCopy | Intrinsic.ByteMove | Intrinsic.ByteSet,
      arguments,
    ) => {
      let pointer = self.graph.operands.at(arguments, 0);
      let effects = self.write_effects(self.types.target(self.type_of(pointer)).unwrap());
      self.note_address(self.scalar(pointer), effects);
    }
    _ => {}
  }
}

/// Updates what is known about the root that a statement has written.
fn Translator.follow(&mut self, statement: &Statement, mentions: Slice[Mention]) {
  let root = self.graph.root(statement.place);
  var reach = self.reach_of(root);
  match statement.action {
    Action.Borrow(source, mutable) => {
      if mutable { reach = reach.min(self.depth_of(source)); }
      reach = reach.min(self.writable_depth(source));
    }
    _ => {
      for mention in mentions { reach = reach.min(self.writable_depth(mention.place)); }
    }
  }
  let place = &self.graph.places[statement.place];
  let is_made = statement.action is Action.Call(_, _) | Action.Clone(_) | Action.VecOf(_, _)
    | Action.Construct(_, _);
  self.frame.provenances[root].reach = reach;
  self.frame.provenances[root].is_fresh =
    is_made && !place.is_lent && !place.is_borrowed && !place.varies;
}
