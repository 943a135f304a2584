// Spares the copy where an element is read only to be put back, as older programs change one:
//
//   var names = groups.get(&key).unwrap();  names.push(name);  groups.insert(key, names);
//   var log = guard.get();  log.push(line);  guard.set(log);
//
// The read takes the value and leaves its zero, if nothing can look before the store.
// `flow/elements.xi` does the same for a plain `v[i] = …`.
module selfhost.check.statements.put_back

use selfhost.check.expressions.mutation.Change;
use selfhost.check.statements.lookups.Lookup;
use selfhost.check.statements.presence;
use selfhost.check.statements.swaps;
use selfhost.check.vocabulary.*;
use selfhost.types.shape.Ownership;

/// The read is looked for among so many statements.
const REACH: Int = 16;

/// Looks at the last of a block's statements, whose nodes start at `first`. `subject` is the value
/// whose `Some` has led into the block, if any has.
pub fn Checker.spare_copy(&mut self, statements: &mut Vec[ExprId], first: Int, subject: ExprId) {
  let last = statements[statements.len() - 1];
  if self.kind_of(last) is ExprKind.MethodCall(_, arguments)
    && arguments.len() > 1
    && !self.type_of(self.frame.body.lists.at(arguments, arguments.len() - 1)).is_primitive()
    && self.lookup_in(last) is Some(store)
  {
    let is_run = self.element_of(self.type_of(store.container)).is_some();
    if store.method == (if is_run || store.key == NOTHING { "set" } else { "insert" }) {
      match self.read_before(store, statements, first, subject) {
        Some(read) if read.key == NOTHING => self.take_guarded(read, store),
        Some(read) if read.method == "get" => self.take_instead(read, store),
        Some(read) => self.take_indexed(read, store, &*statements),
        None if is_run => self.assign_instead(store, self.frame.body.lists.at(arguments, 2)),
        None => {}
      }
      // A statement's node comes after all of its parts, new ones too.
      statements.pop();
      statements.push(self.duplicate(last));
    }
  }
  if statements.len() >= 3
    && self.kind_of(last) is ExprKind.Assign(_, value)
    && !self.type_of(value).is_primitive()
  {
    self.swap_instead(statements);
  }
}

/// The read of the element that `store` replaces, if it runs at most once, always leads to the
/// store, and is the last use of the container.
fn Checker.read_before(
  &mut self,
  store: Lookup,
  statements: &Vec[ExprId],
  first: Int,
  subject: ExprId,
) -> Option[Lookup] {
  var start = if statements.len() > REACH {
    statements[statements.len() - 1 - REACH].index as Int
  } else {
    first
  };
  var found = if start == first && store.key != NOTHING { self.lookup_in(subject) } else { None };
  for position in start..store.call.index as Int {
    if self.lookup_in(ExprId{ index: position as Int32 }) is Some(read)
      && read.method is "get" | "index"
      && self.is_same(read.container, store.container)
    {
      found = Some(read);
    }
  }
  let read = found?;
  if !(read.method == "get" || (read.method == "index" && store.method == "insert"))
    || !self.is_same(read.container, store.container)
    || !self.is_same(read.key, store.key)
  {
    return None;
  }
  // What the read's own statement starts before it may look only later, as a borrow or a `defer` does.
  for earlier in statements.slice((statements.len() - REACH).max(0), statements.len()) {
    if earlier.index < read.call.index { start = start.max(earlier.index + 1); }
  }
  let harmless = self.harmless_nodes(start, read, store);
  for position in start..store.call.index as Int {
    let node = ExprId{ index: position as Int32 };
    if !harmless.contains(&node) && self.may_intrude(node, read, store) { return None; }
    let repeats =
      self.kind_of(node) is ExprKind.While(_, _, _) | ExprKind.Loop(_, _) | ExprKind.Defer(_);
    if repeats && self.span_of(node).contains(self.span_of(read.call)) { return None; }
  }
  Some(read)
}

/// The nodes from `start` on that run only if `read` took nothing, and those that name a variable
/// for something other than its values.
fn Checker.harmless_nodes(&self, start: Int, read: Lookup, store: Lookup) -> Set[ExprId] {
  var harmless = Set[ExprId].new();
  for position in start..store.call.index as Int {
    let node = ExprId{ index: position as Int32 };
    let looked_at = match self.kind_of(node) {
      ExprKind.Defer(_) => return Set[ExprId].new(),
      ExprKind.MethodCall(_, arguments) if self.sees_no_value(node) =>
        self.plain_place(self.frame.body.lists.at(arguments, 0)),
      _ => NOTHING,
    };
    if self.is_same(looked_at, store.container) || self.is_beside(node, store.container) {
      let place = if looked_at == NOTHING { node } else { looked_at };
      harmless.insert(self.root_variable(place).unwrap());
    }
    if read.key == NOTHING { continue; }
    for branch in self.branches_without(node, read.call) {
      harmless.insert(branch);
      let span = self.span_of(branch);
      if branch == NOTHING || span.contains(self.span_of(read.call)) { continue; }
      for inner in start..position {
        let part = ExprId{ index: inner as Int32 };
        if span.contains(self.span_of(part)) { harmless.insert(part); }
      }
    }
  }
  harmless
}

/// True for a call that reads only a map's keys, or a container's length.
fn Checker.sees_no_value(&self, call: ExprId) -> Bool {
  self.kind_of(call) is ExprKind.MethodCall(instance, _)
    && self.origin_of(instance) is Some((function, _))
    && self.functions[function].origin == Origin.Library
    && self.functions[function].head is Some(Head.Data(data))
    && (
      self.names.text(self.types.data[data].name),
      self.names.text(self.functions[function].name),
    ) is ("Map" | "BTreeMap", "contains" | "contains_key" | "len" | "is_empty") | ("Vec", "len")
}

/// Whether a node may see the container, change the key, or keep the store from running.
fn Checker.may_intrude(&mut self, node: ExprId, read: Lookup, store: Lookup) -> Bool {
  match self.kind_of(node) {
    _ if self.form(self.type_of(node)) is Type.Pointer(_, _) => true,
    ExprKind.Return(_) | ExprKind.Region(_) => true,
    ExprKind.Break(target, _) | ExprKind.Continue(target) => target.index < read.call.index,
    // The test of an invariant shares its place with the assignment before it.
    ExprKind.Borrow(place, _) if self.is_around(place, store.container) => true,
    ExprKind.Assign(place, _) | ExprKind.Update(_, place, _) | ExprKind.Borrow(place, true) => {
      place != store.container && self.may_alter(place, store.key)
    }
    ExprKind.Local(local) if self.frame.sources.get(&local) == Some(read.call) => false,
    ExprKind.Local(_) | ExprKind.Global(_)
      if Some(node) == self.root_variable(store.container)
        || Some(node) == self.root_variable(read.container) => false,
    ExprKind.Global(_) => self.is_same(node, self.root_variable(store.container).unwrap()),
    ExprKind.Local(local) => {
      let is_variable = self.frame.body.locals[local].kind != LocalKind.Parameter;
      let may_refer = !(
        self.known_shape(self.type_of(node)) is Some(shape)
          && !shape.is_view
          && !shape.holds_function
      );
      let may_be_part = match self.kind_of(self.root_variable(store.container).unwrap()) {
        ExprKind.Local(owner) =>
          self.is_reached_from(node, owner) || self.frame.sources.contains_key(&owner),
        _ => self.frame.sources.contains_key(&local),
      };
      may_be_part || (is_variable && may_refer)
    }
    _ => false,
  }
}

/// What can stand in for a value that is taken, if taking it spares a copy and nobody can tell.
fn Checker.stand_in(&mut self, value: TypeId, span: Span) -> Option[ExprId] {
  let is_spared =
    self.is_known_as(value, Ownership.Owning) && self.is_mere_data(value, &mut Set[TypeId].new());
  if is_spared { self.zero(self.resolve(value), false, span) } else { None }
}

/// For `var value = map[key];`, which is one of the `statements`.
fn Checker.take_indexed(&mut self, read: Lookup, store: Lookup, statements: &Vec[ExprId]) {
  let span = self.span_of(read.call);
  for statement in statements.slice((statements.len() - REACH - 1).max(0), statements.len()) {
    if self.kind_of(statement) is ExprKind.Let(pattern, place)
      && self.kind_of(place) == ExprKind.Deref(read.call)
      && self.stand_in(self.type_of(place), span) is Some(zero)
      && self.switch_method(
        read.call,
        self.words.index,
        self.words.index_mut,
        Change.Silent,
        span,
      )
    {
      self.rewrite(
        statement,
        ExprKind.Let(pattern, self.take_behind(read.call, zero, store)),
        UNIT,
      );
    }
  }
}

/// For `guard.get()`.
fn Checker.take_guarded(&mut self, read: Lookup, store: Lookup) {
  let (result, span) = (self.type_of(read.call), self.span_of(read.call));
  let borrow = self.duplicate(read.call);
  if self.stand_in(result, span) is Some(zero)
    && self.switch_method(borrow, self.words.get, self.words.deref_mut, Change.Silent, span)
  {
    self.rewrite(read.call, self.kind_of(self.take_behind(borrow, zero, store)), result);
  }
}

/// Like `replace_through`, for the borrow that `call` gives.
fn Checker.take_behind(&mut self, call: ExprId, zero: ExprId, store: Lookup) -> ExprId {
  let span = self.span_of(call);
  var steps = Vec[ExprId].new();
  let borrow = self.temporary(call, &mut steps);
  let taken = self.replace_through(self.local(borrow, span), zero, store);
  self.block(&steps, taken, span)
}

fn Checker.take_instead(&mut self, read: Lookup, store: Lookup) {
  let (result, span) = (self.type_of(read.call), self.span_of(read.call));
  let value = self.argument_of(result, self.known.option).unwrap_or(ERROR);
  let zero = match self.stand_in(value, span) {
    Some(zero) => zero,
    None => return,
  };
  let borrowed = self.duplicate(read.call);
  if !self.switch_method(borrowed, self.words.get, self.words.get_mut, Change.Silent, span) {
    return;
  }
  let (present, borrows) = self.bind_variant(self.type_of(borrowed), SOME, span);
  let cases = [
    (present, self.construct(result, SOME, [self.replace_through(borrows[0], zero, store)], span)),
    (
      self.any_of_variant(self.type_of(borrowed), NONE, span),
      self.construct(result, NONE, Slice[ExprId].empty(), span),
    ),
  ];
  self.rewrite(read.call, self.kind_of(self.select(borrowed, &cases, result)), result);
}

/// Gives what the local `borrow` refers to, and puts `value` there, unless that could be seen.
fn Checker.replace_through(&mut self, borrow: ExprId, value: ExprId, store: Lookup) -> ExprId {
  let span = self.span_of(borrow);
  var statements = Vec[ExprId].new();
  let old = self.temporary(self.dereference(borrow), &mut statements);
  statements.push(self.assignment(self.dereference(self.duplicate(borrow)), value));
  let taken = self.block(&statements, self.local(old, span), span);
  var globals = Vec[ExprId].new();
  if self.kind_of(self.root_variable(store.container).unwrap()) is ExprKind.Global(global) {
    globals.push(self.integer(global.index, INT, self.span_of(store.container)));
  }
  let question = ExprKind.Intrinsic(Intrinsic.MayBeSeen, self.list(&globals));
  self.choice(
    self.node(question, BOOL, span),
    self.take(self.dereference(self.duplicate(borrow))),
    taken,
  )
}

/// Makes `v.set(i, value)` into `v[i] = value`, which `flow` knows.
fn Checker.assign_instead(&mut self, store: Lookup, value: ExprId) {
  if self.argument_of(self.type_of(store.container), self.known.vector).is_none()
    || !self.is_known_as(self.type_of(value), Ownership.Owning)
  {
    return;
  }
  let place = self.element(self.respell(store.container), store.key, self.span_of(store.call));
  self.change(place, Change.Silent);
  self.rewrite(store.call, ExprKind.Assign(place, value), UNIT);
}
