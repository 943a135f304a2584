// Entering and leaving confined blocks, whose bodies are functions of their own.
//
//          enter_block(checkpoint)
//   again: exit = CallConfined(checkpoint, body, checkpoints…, captures…)
//          if exit == -1 { if recover_block(checkpoint, site, options) goto again else goto fault }
//          leave_block(checkpoint)
//          goto wherever the `Leave` numbered `exit` leads
module selfhost.lower.confinement

use selfhost.check.typed.RegionId;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.BlockId as FlowBlock;
use selfhost.flow.graph.PlaceId;
use selfhost.ir.function.BlockId;
use selfhost.ir.function.InlineHint;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Value;
use selfhost.lower.acts.UNSEEN;
use selfhost.lower.acts;
use selfhost.lower.emitter.procedure_signature;
use selfhost.lower.locations.Home;
use selfhost.lower.locations.Location;
use selfhost.lower.move_out.DEEPEST_MOVE;
use selfhost.lower.move_out;
use selfhost.lower.nest.Scope;
use selfhost.lower.nest.scope_of;
use selfhost.lower.places.Scalar;
use selfhost.lower.places.storage_type;
use selfhost.lower.plan.Glue;
use selfhost.lower.plan.NO_SYMBOL;
use selfhost.lower.translator.Translator;
use selfhost.types.hooks.CHECKPOINT_SIZE;
use selfhost.types.hooks.ENDS_MAIN;
use selfhost.types.hooks.Hook;
use selfhost.types.hooks.MAY_RETRY;
use selfhost.types.hooks.RETURNS_FAULT;
use selfhost.types.types.UINT;

const FAULTED: Int = -1;

pub fn Translator.enter(
  &mut self,
  block: FlowBlock,
  region: RegionId,
  entry: FlowBlock,
  fault: FlowBlock,
) {
  let scope = &self.nest.scopes[scope_of(region)];
  if !scope.is_outlined { return self.jump(entry); }
  let symbols = self.plan.blocks.get(&(self.id, region)).unwrap();
  let checkpoint = self.new_checkpoint();
  self.out.call_hook(if scope.has_arena { Hook.EnterArenaBlock } else { Hook.EnterBlock }, [
    checkpoint,
  ]);
  let again = self.out.builder.block();
  self.out.rejoin(again);
  let arguments = self.block_arguments(scope, checkpoint, entry);
  let callee = self.out.builder.symbol_address(symbols.body);
  let exit = self.out.builder.call_confined(checkpoint, callee, &arguments);

  let finished = self.out.start_if(self.out.test(Condition.Equal, exit, FAULTED));
  self.out.builder.mark_cold();
  let site = self.out.builder.symbol_address(symbols.site);
  let options = self.out.word(self.recovery_options(region));
  let retries = self.out.call_hook(Hook.RecoverBlock, [checkpoint, site, options]).first();
  if scope.may_retry {
    self.out.builder.branch(retries, again, self.block(fault));
  } else {
    self.jump(fault);
  }

  self.out.builder.enter(finished);
  self.out.call_hook(if scope.has_arena { Hook.LeaveArenaBlock } else { Hook.LeaveBlock }, [
    checkpoint,
  ]);
  self.take_exit(exit, self.nest.exits.get_ref(&block).unwrap().as_slice());
}

/// The blocks of one function run one at a time, so they share a checkpoint.
fn Translator.new_checkpoint(&mut self) -> Value {
  if self.frame.own_checkpoint == NO_VALUE {
    self.frame.own_checkpoint = self.out.builder.slot(CHECKPOINT_SIZE, 16);
  }
  self.frame.own_checkpoint
}

fn Translator.recovery_options(&self, region: RegionId) -> Int {
  var options = 0;
  if self.nest.scopes[scope_of(region)].may_retry { options |= MAY_RETRY; }
  if self.body.regions[region].returns_fault { options |= RETURNS_FAULT; }
  if self.out.program.main == Some(self.id) { options |= ENDS_MAIN; }
  options
}

fn Translator.take_exit(&mut self, exit: Value, leaves: Slice[FlowBlock]) {
  var numbers = Vec[Int].new();
  var targets = Vec[BlockId].new();
  for leave in leaves {
    if self.graph.statements[self.graph.last(leave)].action is Action.Leave(_, target) {
      numbers.push(leave.index as Int);
      targets.push(self.block(target));
    }
  }
  numbers.pop();
  match targets.pop() {
    Some(last) => self.out.switch(exit, &numbers, &targets, last),
    None => self.out.builder.unreachable(),
  }
}

fn Translator.block_arguments(
  &mut self,
  scope: &Scope,
  checkpoint: Value,
  entry: FlowBlock,
) -> Vec[Value] {
  var arguments = self.frame.checkpoints.clone();
  arguments.push(checkpoint);
  if scope.entries.len() > 1 { arguments.push(self.out.word(entry.index)); }
  for root in scope.captures {
    if self.lives_in_memory(root) {
      arguments.push(self.out.address_of(self.locate(root)));
    } else {
      let value = self.read(root);
      arguments.extend(value.values.slice(0, value.len()));
    }
  }
  arguments
}

pub fn Translator.begin_confined(&mut self) {
  let scope = &self.nest.scopes[self.scope];
  self.forget_captures();
  let has_choice = scope.entries.len() > 1;
  var next = scope.depth + has_choice as Int;
  var signature = procedure_signature(next);
  for root in scope.captures {
    let id = storage_type(self.types, &self.graph.places[root]);
    self.out.add_parameter(
      &mut signature,
      if self.lives_in_memory(root) { UINT } else { id },
      false,
    );
  }
  signature.results.push(Format.I64);
  let region = self.scope.region();
  let symbol = self.plan.blocks.get(&(self.id, region)).unwrap().body;
  self.out.begin(symbol, signature, self.body.regions[region].keyword.start);
  self.out.builder.function.hint = InlineHint.Never;
  for index in 0..scope.depth { self.frame.checkpoints.push(self.out.builder.parameter(index)); }
  for root in scope.captures {
    let id = storage_type(self.types, &self.graph.places[root]);
    if self.lives_in_memory(root) {
      self.place_root(root, Location.at(self.out.receive(UINT, &mut next).first(), id));
    } else {
      self.assign(root, self.out.receive(id, &mut next));
    }
  }
  self.begin_acts();
  if has_choice { self.choose_entry(self.out.builder.parameter(scope.depth), &scope.entries); }
}

/// Only the roots that a block captures have a home in more than one function.
pub fn Translator.forget_captures(&mut self) {
  for root in self.nest.scopes[self.scope].captures {
    self.frame.roots[root].is_placed = false;
    self.frame.scalars[root] = Scalar.Unknown;
    self.frame.provenances[root] = UNSEEN;
  }
}

fn Translator.choose_entry(&mut self, choice: Value, entries: Slice[FlowBlock]) {
  var numbers = Vec[Int].new();
  var targets = Vec[BlockId].new();
  for entry in entries.slice(1, entries.len()) {
    numbers.push(entry.index as Int);
    targets.push(self.block(entry));
  }
  self.out.switch(choice, &numbers, &targets, self.block(entries[0]));
}

pub fn Translator.leave(
  &mut self,
  block: FlowBlock,
  region: RegionId,
  carried: PlaceId,
  target: FlowBlock,
) {
  if scope_of(region) != self.scope { return self.jump(target); }
  if self.nest.scopes[self.scope].has_arena { self.move_out(carried); }
  self.out.builder.return_with([self.out.word(block.index)]);
}

/// Takes the storage of the value at `place` out of the arena.
pub fn Translator.move_out(&mut self, place: PlaceId) {
  let id = storage_type(self.types, &self.graph.places[place]);
  if self.plan.glue_of(Glue.MoveOut, id) == NO_SYMBOL { return; }
  let location = self.locate(place);
  let is_direct = location.home is Home.Memory(_, _);
  let moved = if is_direct { location } else { self.out.in_memory(self.out.read(location), id) };
  self.out.move_out(moved, self.out.word(DEEPEST_MOVE));
  if !is_direct { self.out.write(location, self.out.read(moved)); }
}
