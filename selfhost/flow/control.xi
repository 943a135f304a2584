// Blocks, conditions, loops and confined blocks.
module selfhost.flow.control

use selfhost.check.typed.ExprId;
use selfhost.check.typed.ExprKind;
use selfhost.check.typed.NOTHING;
use selfhost.check.typed.RegionId;
use selfhost.check.typed.UnaryOperator;
use selfhost.flow.builder.Builder;
use selfhost.flow.builder.Target;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.BlockId;
use selfhost.flow.graph.NO_PLACE;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.scopes.Confinement;
use selfhost.flow.scopes.Duty;
use selfhost.source.span.Span;
use selfhost.support.pool.Run;

pub fn Builder.scope(&mut self, target: PlaceId, list: Run[ExprId], value: ExprId, span: Span) {
  if list.is_empty() { return self.evaluate(target, value); }
  let mark = self.cleanups.len();
  let outer_defer = self.first_defer;
  self.first_defer = None;
  for statement in self.body.lists.slice(list) {
    match self.body.exprs[statement].kind {
      ExprKind.Let(_, _) | ExprKind.Declare(_) => {
        let declared = self.cleanups.len();
        self.evaluate(NO_PLACE, statement);
        self.put_below_defers(declared);
      }
      ExprKind.Defer(_) => self.evaluate(NO_PLACE, statement),
      _ => self.statement(statement),
    }
  }
  self.evaluate(target, value);
  self.first_defer = outer_defer;
  self.close(mark, span);
}

/// Goes to `then` or to `otherwise`. What an `is` binds stays among the cleanups.
pub fn Builder.condition(&mut self, expr: ExprId, then: BlockId, otherwise: BlockId) {
  let node = &self.body.exprs[expr];
  let mark = self.cleanups.len();
  match node.kind {
    ExprKind.Integer(value) => self.jump(if value != 0 { then } else { otherwise }, node.span),
    ExprKind.Unary(UnaryOperator.Not, operand) => {
      self.condition(operand, otherwise, then);
      if self.cleanups.len() > mark { self.binds_when_false = true; }
    }
    ExprKind.And(left, right) | ExprKind.Or(left, right) => {
      let middle = self.new_block();
      if node.kind is ExprKind.And(_, _) {
        self.condition(left, middle, otherwise);
      } else {
        self.condition(left, then, middle);
      }
      self.begin(middle);
      let conditional = self.cleanups.len();
      self.condition(right, then, otherwise);
      self.loosen(conditional);
    }
    ExprKind.Is(subject, pattern) => {
      let place = self.place(subject);
      let first = self.matched.len();
      let conditional = self.cleanups.len();
      self.test(pattern, place, otherwise);
      self.bind_matched(first);
      self.loosen(conditional);
      self.jump(then, node.span);
    }
    _ => {
      var test = self.value(expr);
      if self.cleanups.len() > mark {
        test = self.fix(test);
        self.close(mark, node.span);
      }
      self.branch(test, then, otherwise, node.span);
    }
  }
}

/// Evaluates one way of making `target`, in the scope that began at `mark`. A view may borrow from
/// the temporaries, so they are left to the enclosing statement if nothing else is in that scope.
pub fn Builder.alternative(&mut self, target: PlaceId, expr: ExprId, mark: Int) {
  let is_open = self.cleanups.len() == mark && self.is_view(self.graph.type_of(target));
  self.evaluate(target, expr);
  if is_open { self.loosen(mark); } else { self.close(mark, self.span_of(expr)); }
}

/// Makes the edges into `from` leave the scope that began at `mark`. Gives the block where they
/// then land.
fn Builder.way_out(&mut self, from: BlockId, mark: Int, span: Span) -> BlockId {
  if self.cleanups.len() == mark { return from; }
  let outside = self.new_block();
  self.begin(from);
  self.exit(outside, NO_PLACE, span);
  outside
}

/// An `if`, with its chain of `elif`s.
pub fn Builder.choose(&mut self, target: PlaceId, first: ExprId) {
  let span = self.span_of(first);
  let start = self.cleanups.len();
  let end = self.new_block();
  var keeps_bindings = false;
  var rest = first;
  while self.body.exprs[rest].kind is ExprKind.If(condition, then, otherwise) {
    var mark = self.cleanups.len();
    let exits = self.exits.len();
    let holds = self.new_block();
    var fails = self.new_block();
    self.binds_when_false = false;
    self.condition(condition, holds, fails);
    if self.binds_when_false {
      keeps_bindings = true;
      self.loosen(mark);
      mark = self.cleanups.len();
    }
    let has_scope = self.cleanups.len() > mark;
    fails = self.way_out(fails, mark, span);
    self.begin(holds);
    self.alternative(target, then, mark);
    self.jump(end, span);
    if has_scope { self.land(exits, fails); }
    self.begin(fails);
    rest = otherwise;
  }
  self.alternative(target, rest, self.cleanups.len());
  self.continue_in(end, span);
  if keeps_bindings && !self.is_view(self.graph.type_of(target)) { self.close(start, span); }
}

/// A `while`, or with no condition a `loop`.
pub fn Builder.repeat(
  &mut self,
  target: PlaceId,
  node: ExprId,
  condition: Option[ExprId],
  body: ExprId,
  step: ExprId,
) {
  let span = self.span_of(node);
  let mark = self.cleanups.len();
  let exits = self.exits.len();
  let header = self.new_block();
  var end = self.new_block();
  self.continue_in(header, span);
  if let Some(test) = condition {
    let holds = self.new_block();
    self.condition(test, holds, end);
    end = self.way_out(end, mark, span);
    self.begin(holds);
  }
  let next = self.new_block();
  let inner_exits = self.exits.len();
  self.targets.push(Target{ node: node, end: end, next: next, value: target });
  self.statement(body);
  self.land(inner_exits, next);
  if self.graph.blocks[next].entries > 0 { self.continue_in(next, span); }
  self.close(mark, span);
  if step != NOTHING { self.statement(step); }
  self.targets.pop();
  self.jump(header, span);
  self.land(exits, end);
  self.begin(end);
}

pub fn Builder.labelled(&mut self, target: PlaceId, node: ExprId, body: ExprId) {
  let span = self.span_of(node);
  let mark = self.cleanups.len();
  let exits = self.exits.len();
  let end = self.new_block();
  self.targets.push(Target{ node: node, end: end, next: end, value: target });
  self.evaluate(target, body);
  self.targets.pop();
  self.close(mark, span);
  self.land(exits, end);
  self.continue_in(end, span);
}

pub fn Builder.target_of(&self, node: ExprId) -> Target {
  var index = self.targets.len() - 1;
  while self.targets[index].node != node { index -= 1; }
  self.targets[index]
}

/// A `break` or a `return`, which puts `value` in `target` and goes to `block`.
pub fn Builder.leave_with(&mut self, block: BlockId, target: PlaceId, value: ExprId, span: Span) {
  let mark = self.cleanups.len();
  self.evaluate(target, value);
  self.close(mark, span);
  self.exit(block, target, span);
}

pub fn Builder.confine(&mut self, target: PlaceId, id: RegionId, span: Span) {
  let region = &self.body.regions[id];
  if region.is_direct { return self.evaluate(target, region.body); }
  let mark = self.cleanups.len();
  let body = self.new_block();
  let fault = self.new_block();
  let value = if target == NO_PLACE {
    NO_PLACE
  } else {
    self.temporary(self.graph.type_of(target))
  };
  if self.is_reachable {
    self.reach(body);
    self.reach(fault);
  }
  self.finish(NO_PLACE, Action.Enter(id, body, fault), region.keyword);
  self.schedule(Duty.Leave(Confinement{
    region: id,
    fault: fault,
    outer_region: self.region,
    outer_fault: self.fault,
    value: value,
  }));
  self.region = Some(id);
  self.fault = fault;
  self.begin(body);
  self.evaluate(value, region.body);
  self.close(mark, span);
  let after = self.new_block();
  self.jump(after, span);
  self.begin(fault);
  self.leave_with(self.return_block, self.result_place(), region.on_fault, region.keyword);
  self.begin(after);
  if target != NO_PLACE { self.write(target, Action.Use(Operand.Place(value)), span); }
}
