// Tests a place against a pattern, and binds its names once every test has passed.
//
// A binding is one of three things:
// - a copy, if it is plain and only read;
// - another name for a part of a local, so that it can be moved out of it;
// - the address of anything else.
module selfhost.flow.patterns

use selfhost.check.typed.ExprId;
use selfhost.check.typed.LocalId;
use selfhost.check.typed.PatternId;
use selfhost.check.typed.PatternKind;
use selfhost.flow.builder.Builder;
use selfhost.flow.builder.Matched;
use selfhost.flow.builder.Meaning;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.BlockId;
use selfhost.flow.graph.Case;
use selfhost.flow.graph.NO_PLACE;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.Step;
use selfhost.flow.graph.Taking;
use selfhost.flow.scopes.Duty;
use selfhost.source.span.Span;
use selfhost.support.pool.Run;
use selfhost.types.shape.Ownership;
use selfhost.types.types.Type;
use selfhost.types.types.UNIT;

/// Where every alternative of an or-pattern puts what it matched for one local.
pub type Join = { local: LocalId; pattern: PatternId; root: PlaceId; }

/// Goes to `then` if `subject` lies in `low..=high`.
pub fn Builder.select(
  &mut self,
  subject: PlaceId,
  low: Int,
  high: Int,
  then: BlockId,
  otherwise: BlockId,
  span: Span,
) {
  if !self.is_reachable { return; }
  self.reach(then);
  self.reach(otherwise);
  let cases = Run[Case]{ start: self.graph.cases.items.len() as Int32, count: 1 };
  self.graph.cases.items.push(Case{ low: low, high: high, target: then });
  self.finish(subject, Action.Switch(cases, otherwise), span);
}

fn Builder.require(&mut self, subject: PlaceId, low: Int, high: Int, fails: BlockId, span: Span) {
  let passes = self.new_block();
  self.select(subject, low, high, passes, fails, span);
  self.begin(passes);
}

pub fn Builder.has_variants(&self, pattern: PatternId) -> Bool {
  self.program.types.shape(self.body.patterns[pattern].type_id).variants.len() > 1
}

pub fn Builder.inside(&mut self, place: PlaceId, step: Step, inner: PatternId) -> PlaceId {
  self.graph.add_part(place, step, self.body.patterns[inner].type_id)
}

/// Goes to `fails` unless `place` matches, and adds the bindings to `matched`.
pub fn Builder.test(&mut self, pattern: PatternId, place: PlaceId, fails: BlockId) {
  let node = &self.body.patterns[pattern];
  match node.kind {
    PatternKind.Wildcard => {}
    PatternKind.Bind(_) | PatternKind.BindBorrow(_) => {
      self.matched.push(Matched{ pattern: pattern, place: place });
    }
    PatternKind.Integer(value) => self.require(place, value, value, fails, node.span),
    PatternKind.Range(low, high) => self.require(place, low, high, fails, node.span),
    PatternKind.Test(subject, condition) => {
      let passes = self.new_block();
      self.meanings[subject] = Meaning{ place: place, watch: NO_PLACE };
      self.condition(condition, passes, fails);
      self.begin(passes);
    }
    PatternKind.Fields(variant, _) => {
      if self.has_variants(pattern) { self.require(place, variant, variant, fails, node.span); }
      self.test_fields(pattern, place, fails);
    }
    PatternKind.Deref(inner) => self.test(inner, self.inside(place, Step.Deref, inner), fails),
    PatternKind.Unbox(inner) => self.test(inner, self.inside(place, Step.Unbox, inner), fails),
    PatternKind.Through(subject, contents, inner) => {
      self.meanings[subject] = Meaning{ place: place, watch: NO_PLACE };
      self.test(inner, self.place(contents), fails);
    }
    PatternKind.Either(alternatives) => self.test_either(alternatives, place, fails, node.span),
  }
}

/// Like `test`, once the variant or the number is known to match.
pub fn Builder.test_fields(&mut self, pattern: PatternId, place: PlaceId, fails: BlockId) {
  if self.body.patterns[pattern].kind is PatternKind.Fields(variant, fields) {
    for position in 0..fields.len() {
      let field = self.body.pattern_lists.at(fields, position);
      if self.body.patterns[field].kind is PatternKind.Wildcard { continue; }
      self.test(field, self.inside(place, Step.Field(variant, position as Int32), field), fails);
    }
  }
}

fn Builder.test_either(
  &mut self,
  list: Run[PatternId],
  place: PlaceId,
  fails: BlockId,
  span: Span,
) {
  let passes = self.new_block();
  var joins = Vec[Join].new();
  for alternative in self.body.pattern_lists.slice(list) {
    let first = self.matched.len();
    let next = self.new_block();
    self.test(alternative, place, next);
    self.join_matched(first, &mut joins);
    self.jump(passes, span);
    self.begin(next);
  }
  self.jump(fails, span);
  self.begin(passes);
  self.match_joins(&joins);
}

fn Builder.local_of(&self, pattern: PatternId) -> LocalId {
  match self.body.patterns[pattern].kind {
    PatternKind.Bind(local) | PatternKind.BindBorrow(local) => local,
    _ => unreachable(),
  }
}

fn Builder.is_copied(&self, pattern: PatternId) -> Bool {
  if self.body.patterns[pattern].kind is PatternKind.Bind(local) {
    let declared = &self.body.locals[local];
    let shape = self.program.types.shape(declared.type_id);
    return shape.ownership == Ownership.Plain
      && !shape.holds_cell
      && !(shape.holds_function && self.facts.has_identity[declared.type_id])
      && !declared.is_changed
      && !self.forms.in_place.contains(&local);
  }
  false
}

fn Builder.is_changed(&self, pattern: PatternId) -> Bool {
  let declared = &self.body.locals[self.local_of(pattern)];
  if self.body.patterns[pattern].kind is PatternKind.Bind(_) { return declared.is_changed; }
  self.program.types.kind(declared.type_id) is Type.Borrow(_, true)
}

/// The bindings from `first` on that something changes.
pub fn Builder.changed_bindings(&self, first: Int) -> Vec[LocalId] {
  var changed = Vec[LocalId].new();
  for found in self.matched.slice(first, self.matched.len()) {
    if self.is_changed(found.pattern) { changed.push(self.local_of(found.pattern)); }
  }
  changed
}

/// Hands what one alternative matched, from `first` on, to the roots that all of them share.
pub fn Builder.join_matched(&mut self, first: Int, joins: &mut Vec[Join]) {
  for index in first..self.matched.len() {
    let found = self.matched[index];
    let node = &self.body.patterns[found.pattern];
    let local = self.local_of(found.pattern);
    let is_moved = self.forms.moved_out.contains(&local);
    let is_value = is_moved || (self.is_copied(found.pattern) && self.is_bitwise(node.type_id));
    let mutable = self.is_changed(found.pattern);
    var position = 0;
    while position < joins.len() && joins[position].local != local { position += 1; }
    if position == joins.len() {
      let root =
        self.root(if is_value { Step.Temporary } else { Step.Address(mutable) }, node.type_id);
      joins.push(Join{ local: local, pattern: found.pattern, root: root });
      if is_moved {
        self.own(root);
        self.graph.places[root].may_be_unset = true;
      }
    }
    if is_value {
      self.take(joins[position].root, found.place, Taking.Named, node.span);
    } else {
      self.borrow(joins[position].root, found.place, mutable, node.span);
    }
  }
  self.matched.truncate(first);
}

pub fn Builder.match_joins(&mut self, joins: Slice[Join]) {
  for join in joins {
    let is_copy = self.graph.places[join.root].step == Step.Temporary;
    let place = if is_copy { join.root } else { self.inside(join.root, Step.Deref, join.pattern) };
    self.matched.push(Matched{ pattern: join.pattern, place: place });
  }
}

/// Binds the names that were matched from `first` on, as a `match` does.
pub fn Builder.bind_matched(&mut self, first: Int) {
  for index in first..self.matched.len() {
    let found = self.matched[index];
    let is_borrow = self.body.patterns[found.pattern].kind is PatternKind.BindBorrow(_);
    if is_borrow || self.is_copied(found.pattern) {
      self.own(self.bind_value(found, Taking.Silent));
    } elif self.forms.moved_out.contains(&self.local_of(found.pattern)) {
      self.own(self.bind_value(found, Taking.Named));
    } else {
      self.bind_in_place(found);
    }
  }
  self.matched.truncate(first);
}

/// Gives a binding a root of its own, which the caller must `own`.
fn Builder.bind_value(&mut self, found: Matched, taking: Taking) -> PlaceId {
  let node = &self.body.patterns[found.pattern];
  let root = self.variable(self.local_of(found.pattern));
  if node.kind is PatternKind.BindBorrow(_) {
    self.borrow(root, found.place, self.is_changed(found.pattern), node.span);
  } else {
    self.take(root, found.place, taking, node.span);
  }
  root
}

fn Builder.bind_in_place(&mut self, found: Matched) {
  let node = &self.body.patterns[found.pattern];
  let local = self.local_of(found.pattern);
  if self.forms.names_payloads && self.is_steady(found.place) {
    self.meanings[local] = Meaning{ place: found.place, watch: NO_PLACE };
  } elif self.graph.places[found.place].is_indirect || self.graph.is_global(found.place) {
    let mutable = self.is_changed(found.pattern);
    let address = self.root(Step.Address(mutable), node.type_id);
    self.borrow(address, found.place, mutable, node.span);
    let place = self.graph.add_part(address, Step.Deref, node.type_id);
    self.meanings[local] = Meaning{ place: place, watch: NO_PLACE };
  } else {
    if self.is_changed(found.pattern) { self.note_change(found.place); }
    let watch = self.watch(found.place, false, node.span);
    self.meanings[local] = Meaning{ place: found.place, watch: watch };
  }
}

/// True for a part of a global, or of what an unchanging variable borrows.
fn Builder.is_steady(&self, place: PlaceId) -> Bool {
  let graph = &self.graph;
  if graph.has_element(place) { return false; }
  if graph.is_global(place) { return !graph.places[place].is_indirect; }
  graph.places[graph.root(place)].step is Step.Variable(local)
    && !self.body.locals[local].is_changed
    && graph.pointer_to(place) == Some(graph.root(place))
}

pub fn Builder.watch(&mut self, place: PlaceId, whole: Bool, span: Span) -> PlaceId {
  let watch = self.temporary(UNIT);
  self.needs.views = true;
  self.emit(watch, Action.Watch(place, whole), span);
  watch
}

/// A `let`. Its variables join the scope once the statement's temporaries have left it.
pub fn Builder.declare_pattern(&mut self, pattern: PatternId, value: ExprId, span: Span) {
  let mark = self.cleanups.len();
  if self.body.patterns[pattern].kind is PatternKind.Bind(local) {
    let root = self.variable(local);
    self.evaluate(root, value);
    if !self.may_borrow_temporaries(root, mark) { self.close(mark, span); }
    return self.own(root);
  }
  if self.body.patterns[pattern].kind is PatternKind.Wildcard { return self.statement(value); }
  let first = self.matched.len();
  let impossible = self.new_block();
  let bound = self.new_block();
  self.test(pattern, self.place(value), impossible);
  if self.graph.blocks[impossible].entries > 0 {
    self.jump(bound, span);
    self.begin(impossible);
    self.finish(NO_PLACE, Action.Unreachable, span);
    self.begin(bound);
  }
  var roots = Vec[PlaceId].new();
  for index in first..self.matched.len() {
    roots.push(self.bind_value(self.matched[index], Taking.Silent));
  }
  self.matched.truncate(first);
  var extends = false;
  for root in roots { extends = extends || self.may_borrow_temporaries(root, mark); }
  if !extends { self.close(mark, span); }
  for root in roots { self.own(root); }
}

/// True if `root` is a view that the temporaries since `mark` should live as long as. A resource,
/// such as a lock's guard, is kept only for a `let` that ends by borrowing, as in `&guard().x`.
fn Builder.may_borrow_temporaries(&self, root: PlaceId, mark: Int) -> Bool {
  if !self.is_view(self.graph.type_of(root)) { return false; }
  var is_borrowed = false;
  var has_resource = false;
  for index in mark..self.cleanups.len() {
    if self.cleanups[index].duty is Duty.End(temporary) {
      let place = self.graph.places[temporary];
      let is_resource = self.program.types.shape(place.type_id).ownership == Ownership.Resource;
      is_borrowed = is_borrowed || place.is_borrowed;
      has_resource = has_resource || (is_resource && place.is_borrowed);
    }
  }
  if !is_borrowed || !has_resource { return is_borrowed; }
  let last = &self.graph.statements.items[self.graph.statements.len() - 1];
  last.place == root && last.action is Action.Borrow(_, _)
}
