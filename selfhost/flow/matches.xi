// Turns a `match` into switches.
//
// Arms are tried in order. Each run of arms that start by testing a number or a variant shares one
// switch, and a row whose other tests fail goes on to the next row with the same key:
//
//   A(0) => ..,  B | C => ..,  A(n) => ..,  other => ..
//   switch { A: row 0, B: row 1, C: row 2 };  row 0 fails to row 3;  the rest to `other`
module selfhost.flow.matches

use selfhost.check.typed.Arm;
use selfhost.check.typed.ExprId;
use selfhost.check.typed.LocalId;
use selfhost.check.typed.NOTHING;
use selfhost.check.typed.PatternId;
use selfhost.check.typed.PatternKind;
use selfhost.flow.builder.Builder;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.BlockId;
use selfhost.flow.graph.Case;
use selfhost.flow.graph.NO_PLACE;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.Step;
use selfhost.flow.patterns.Join;
use selfhost.source.span.Span;
use selfhost.support.pool.Run;

/// One alternative of one arm in a switch.
type Row = { arm: Int; pattern: PatternId; key: Int; block: BlockId; fails: BlockId; }

/// What all the arms of one `match` share.
type Choice = { target: PlaceId; subject: PlaceId; end: BlockId; span: Span; }

pub fn Builder.match_arms(&mut self, target: PlaceId, subject: ExprId, list: Run[Arm], span: Span) {
  let mark = self.cleanups.len();
  let arms = self.body.arms.slice(list);
  let choice = Choice{
    target: target,
    subject: self.subject(subject, arms),
    end: self.new_block(),
    span: span,
  };
  var rows = Vec[Row].new();
  var next = 0;
  while next < arms.len() {
    let first = next;
    let fails = self.new_block();
    rows.clear();
    while next < arms.len() && self.add_rows(arms[next], next, fails, &mut rows) { next += 1; }
    if next == first {
      let matched = self.matched.len();
      self.test(arms[next].pattern, choice.subject, fails);
      self.arm(choice, arms[next], matched, fails);
      next += 1;
    } else {
      let keyed = self.keyed_place(arms[first].pattern, choice.subject);
      self.switch(keyed, &mut rows, fails, self.span_of(subject));
      self.switched_arms(choice, keyed, arms, &rows);
    }
    self.begin(fails);
  }
  self.finish(NO_PLACE, Action.Unreachable, span);
  self.begin(choice.end);
  if !self.is_view(self.graph.type_of(target)) { self.close(mark, span); }
}

/// The place to match. A bitwise one behind a borrow, which the arms only read, is copied if there
/// are guards, so that they may call the methods of what holds it.
fn Builder.subject(&mut self, expr: ExprId, arms: Slice[Arm]) -> PlaceId {
  let place = self.place(expr);
  if !self.graph.places[place].is_indirect { return place; }
  var has_guard = false;
  for arm in arms {
    if !self.only_reads(arm.pattern) { return place; }
    if arm.guard != NOTHING { has_guard = true; }
  }
  if has_guard && self.is_bitwise(self.type_of(expr)) { self.copy(place) } else { place }
}

fn Builder.only_reads(&self, pattern: PatternId) -> Bool {
  match self.body.patterns[pattern].kind {
    PatternKind.Wildcard | PatternKind.Integer(_) | PatternKind.Range(_, _) => true,
    PatternKind.Bind(local) =>
      !self.body.locals[local].is_changed && !self.forms.in_place.contains(&local),
    PatternKind.Fields(_, parts) | PatternKind.Either(parts) => {
      for part in self.body.pattern_lists.slice(parts) {
        if !self.only_reads(part) { return false; }
      }
      true
    }
    _ => false,
  }
}

/// Adds a row for each alternative of `arm`, if it can be part of a switch.
fn Builder.add_rows(&mut self, arm: Arm, index: Int, fails: BlockId, rows: &mut Vec[Row]) -> Bool {
  let first = rows.len();
  let has_keys = self.add_keys(arm.pattern, index, fails, rows);
  // A guard that fails must know which row it came from.
  if has_keys && (arm.guard == NOTHING || rows.len() == first + 1) { return true; }
  rows.truncate(first);
  false
}

fn Builder.add_keys(
  &mut self,
  id: PatternId,
  arm: Int,
  fails: BlockId,
  rows: &mut Vec[Row],
) -> Bool {
  var key = 0;
  match self.body.patterns[id].kind {
    PatternKind.Deref(inner) | PatternKind.Unbox(inner) => {
      return self.add_keys(inner, arm, fails, rows);
    }
    PatternKind.Either(alternatives) => {
      for alternative in self.body.pattern_lists.slice(alternatives) {
        if !self.add_keys(alternative, arm, fails, rows) { return false; }
      }
      return true;
    }
    PatternKind.Integer(value) => key = value,
    PatternKind.Fields(variant, _) if self.has_variants(id) => key = variant,
    _ => return false,
  }
  rows.push(Row{ arm: arm, pattern: id, key: key, block: self.new_block(), fails: fails });
  true
}

/// The number or enum that `pattern` looks at first.
fn Builder.keyed_place(&mut self, pattern: PatternId, place: PlaceId) -> PlaceId {
  match self.body.patterns[pattern].kind {
    PatternKind.Deref(inner) => self.keyed_place(inner, self.inside(place, Step.Deref, inner)),
    PatternKind.Unbox(inner) => self.keyed_place(inner, self.inside(place, Step.Unbox, inner)),
    PatternKind.Either(list) => self.keyed_place(self.body.pattern_lists.at(list, 0), place),
    _ => place,
  }
}

/// Jumps to the first row with the subject's key, and chains the rows that share one.
fn Builder.switch(
  &mut self,
  subject: PlaceId,
  rows: &mut Vec[Row],
  otherwise: BlockId,
  span: Span,
) {
  if !self.is_reachable { return; }
  var order = Vec[(Int, Int)].with_capacity(rows.len());
  for index in 0..rows.len() { order.push((rows[index].key, index)); }
  order.sort();
  let start = self.graph.cases.items.len();
  for position in 0..order.len() {
    let (key, index) = order[position];
    let block = rows[index].block;
    if position > 0 && order[position - 1].0 == key {
      rows[order[position - 1].1].fails = block;
    } else {
      self.reach(block);
      self.graph.cases.items.push(Case{ low: key, high: key, target: block });
    }
  }
  let count = self.graph.cases.items.len() - start;
  let cases = Run[Case]{ start: start as Int32, count: count as Int32 };
  self.reach(otherwise);
  self.finish(subject, Action.Switch(cases, otherwise), span);
}

fn Builder.switched_arms(
  &mut self,
  choice: Choice,
  keyed: PlaceId,
  arms: Slice[Arm],
  rows: &Vec[Row],
) {
  var next = 0;
  while next < rows.len() {
    let first = rows[next];
    let matched = self.matched.len();
    if next + 1 < rows.len() && rows[next + 1].arm == first.arm {
      let passes = self.new_block();
      var joins = Vec[Join].new();
      while next < rows.len() && rows[next].arm == first.arm {
        self.begin(rows[next].block);
        self.test_fields(rows[next].pattern, keyed, rows[next].fails);
        self.join_matched(matched, &mut joins);
        self.jump(passes, choice.span);
        next += 1;
      }
      self.begin(passes);
      self.match_joins(&joins);
    } else {
      self.begin(first.block);
      self.test_fields(first.pattern, keyed, first.fails);
      next += 1;
    }
    self.arm(choice, arms[first.arm], matched, first.fails);
  }
}

/// The bindings, guard and body of an arm whose pattern has matched.
fn Builder.arm(&mut self, choice: Choice, arm: Arm, matched: Int, fails: BlockId) {
  let mark = self.cleanups.len();
  let exits = self.exits.len();
  let watched = if arm.guard == NOTHING {
    Vec[LocalId].new()
  } else {
    self.changed_bindings(matched)
  };
  self.bind_matched(matched);
  if arm.guard != NOTHING {
    let span = self.span_of(arm.guard);
    var watches = [self.watch(choice.subject, true, span)];
    for local in watched { watches.push(self.watch(self.meanings[local].place, true, span)); }
    let holds = self.new_block();
    let refuses = self.new_block();
    self.condition(arm.guard, holds, refuses);
    self.begin(refuses);
    for watch in watches { self.emit(watch, Action.Touch, span); }
    self.exit(fails, NO_PLACE, span);
    self.begin(holds);
    // With no cleanups to pass, the exit lands now, ahead of any that the body leaves open.
    if self.cleanups.len() == mark { self.land(exits, fails); }
  }
  let has_scope = self.cleanups.len() > mark;
  self.alternative(choice.target, arm.body, mark);
  self.jump(choice.end, choice.span);
  if has_scope { self.land(exits, fails); }
}
