// What happens when a scope ends: `defer`s run, locals are dropped and confined blocks are left.
//
// A `return`, `break` or `continue` first jumps straight to its target. As each cleanup that it
// passes is popped, the jump is redirected to a block that runs the cleanup and goes on. All the
// exits with one target share that block, so the graph stays linear in the source:
//
//   let a = make();  if p { return; }        return 1 -----------------.
//   let b = make();  if q { return; }        return 2 --.              v
//   if r { return; }                         return 3 --+-> Drop b -> Drop a -> Return
module selfhost.flow.scopes

use selfhost.check.typed.ExprId;
use selfhost.check.typed.RegionId;
use selfhost.flow.builder.Builder;
use selfhost.flow.builder.closing;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.BlockId;
use selfhost.flow.graph.NO_PLACE;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.StatementId;
use selfhost.source.span.Span;

/// A confined block, and what surrounds it.
pub type Confinement = {
  region: RegionId;
  fault: BlockId;
  outer_region: Option[RegionId];
  outer_fault: BlockId;
  value: PlaceId;
}

pub enum Duty { End(root: PlaceId), Defer(action: ExprId), Leave(confinement: Confinement) }

/// The exits from `first_exit` on were taken while it was pending.
pub type Cleanup = { duty: Duty; first_exit: Int; }

/// A jump that has not yet passed all its cleanups, and the value that it carries.
pub type Exit = { jump: StatementId; target: BlockId; value: PlaceId; }

pub fn Builder.schedule(&mut self, duty: Duty) {
  self.cleanups.push(Cleanup{ duty: duty, first_exit: self.exits.len() });
}

/// Makes `root` last until the innermost scope ends.
pub fn Builder.own(&mut self, root: PlaceId) {
  if !self.is_bitwise(self.graph.type_of(root)) { self.needs.owners = true; }
  self.schedule(Duty.End(root));
}

/// Notes that only some paths give a value to the roots owned since `mark`.
pub fn Builder.loosen(&mut self, mark: Int) {
  for index in mark..self.cleanups.len() {
    if self.cleanups[index].duty is Duty.End(root) { self.graph.places[root].may_be_unset = true; }
  }
}

/// Moves the cleanups since `mark` below their block's `defer`s, which run before any local ends.
pub fn Builder.put_below_defers(&mut self, mark: Int) {
  if let Some(first) = self.first_defer {
    self.loosen(mark);
    let first_exit = self.cleanups[first].first_exit;
    let count = self.cleanups.len() - mark;
    for _ in 0..count {
      let duty = self.cleanups.pop().unwrap().duty;
      self.cleanups.insert(first, Cleanup{ duty: duty, first_exit: first_exit });
    }
    self.first_defer = Some(first + count);
  }
}

/// Jumps to `target` by way of every cleanup that is popped before it lands.
pub fn Builder.exit(&mut self, target: BlockId, value: PlaceId, span: Span) {
  if !self.is_reachable { return; }
  self.finish(NO_PLACE, Action.Jump(target), span);
  self.exits.push(Exit{ jump: self.graph.last(self.block), target: target, value: value });
}

/// Ends the journey of those exits since `mark` that lead to `target`.
pub fn Builder.land(&mut self, mark: Int, target: BlockId) {
  var kept = mark;
  for index in mark..self.exits.len() {
    let exit = self.exits[index];
    if exit.target == target {
      self.reach(target);
    } else {
      self.exits[kept] = exit;
      kept += 1;
    }
  }
  self.exits.truncate(kept);
}

/// Ends the scope that began at `mark`, and that `span` covers.
pub fn Builder.close(&mut self, mark: Int, span: Span) {
  while self.cleanups.len() > mark {
    let cleanup = self.cleanups.pop().unwrap();
    if cleanup.duty is Duty.End(root) && !self.has_end(root) { continue; }
    if cleanup.first_exit < self.exits.len() { self.divert_exits(cleanup, closing(span)); }
    let value = if cleanup.duty is Duty.Leave(confinement) { confinement.value } else { NO_PLACE };
    self.run(cleanup.duty, value, closing(span));
  }
}

fn Builder.has_end(&self, root: PlaceId) -> Bool {
  self.graph.places[root].is_borrowed || !self.is_bitwise(self.graph.type_of(root))
}

/// Gives the exits that pass `cleanup` a copy of it for each of their targets.
fn Builder.divert_exits(&mut self, cleanup: Cleanup, span: Span) {
  let resume = self.new_block();
  self.jump(resume, span);
  var diversions = Vec[(Exit, BlockId)].new();
  for index in cleanup.first_exit..self.exits.len() {
    let exit = self.exits[index];
    var found = 0;
    while found < diversions.len() && diversions[found].0.target != exit.target { found += 1; }
    if found == diversions.len() { diversions.push((exit, self.new_block())); }
    self.graph.statements[exit.jump].action = Action.Jump(diversions[found].1);
    self.reach(diversions[found].1);
  }
  self.exits.truncate(cleanup.first_exit);
  let region = self.region;
  let fault = self.fault;
  for (exit, block) in diversions {
    self.begin(block);
    self.run(cleanup.duty, exit.value, span);
    self.exit(exit.target, exit.value, span);
    self.region = region;
    self.fault = fault;
  }
  self.begin(resume);
}

fn Builder.run(&mut self, duty: Duty, value: PlaceId, span: Span) {
  self.settle();
  match duty {
    Duty.End(root) => {
      if !self.is_bitwise(self.graph.type_of(root)) { self.emit(root, Action.Drop, span); }
      if self.graph.places[root].is_borrowed { self.emit(root, Action.End, span); }
    }
    Duty.Defer(action) => self.statement(action),
    Duty.Leave(confinement) => {
      let outside = self.new_block();
      if self.is_reachable { self.reach(outside); }
      self.finish(value, Action.Leave(confinement.region, outside), span);
      self.region = confinement.outer_region;
      self.fault = confinement.outer_fault;
      self.begin(outside);
    }
  }
}
