// Spares the copy where an element is read only to be put back, as older programs change one:
//
//   var names = groups.get(&key).unwrap();  names.push(name);  groups.insert(key, names);
//   let first = rows[i];  rows[i] = rows[j];  rows[j] = first;
//
// In the first, the read takes the value and leaves its zero, if nothing can look before the store.
// The second is a `swap`. `flow/elements.xi` does the same for a plain `v[i] = …`.
module selfhost.check.statements.put_back

use selfhost.check.expressions.mutation.Change;
use selfhost.check.vocabulary.*;
use selfhost.types.shape.Ownership;

/// The read is looked for among so many statements.
const REACH: Int = 16;

/// A library method's call on a `Map`, `Vec` or array that has a name, with a key or an index.
type Lookup = { call: ExprId; method: Str; container: ExprId; key: ExprId; }

/// Looks at the last of a block's statements, whose nodes start at `first`. `subject` is the value
/// whose `Some` has led into the block, if any has.
pub fn Checker.spare_copy(&mut self, statements: &mut Vec[ExprId], first: Int, subject: ExprId) {
  let last = statements[statements.len() - 1];
  if self.kind_of(last) is ExprKind.MethodCall(_, arguments) && arguments.len() == 3 {
    if self.lookup_in(last) is Some(store)
      && store.method is "insert" | "set"
      && (store.method == "set") == self.element_of(self.type_of(store.container)).is_some()
      && self.read_before(store, statements, first, subject) is Some(read)
    {
      if read.method == "get" {
        self.take_instead(read);
      } else {
        self.take_indexed(read, &*statements);
      }
    } elif self.lookup_in(last) is Some(store) && store.method == "set" {
      self.assign_instead(store, self.frame.body.lists.at(arguments, 2));
    }
  }
  if statements.len() >= 3
    && self.kind_of(last) is ExprKind.Assign(_, value)
    && !self.type_of(value).is_primitive()
  {
    self.swap_instead(statements);
  }
}

/// Notes the subject for the block `body`, if that runs whenever the subject is a `Some`.
pub fn Checker.note_matched(&mut self, subject: ExprId, pattern: PatternId, body: SyntaxId) {
  if self.frame.body.patterns[pattern].kind is PatternKind.Fields(SOME, fields)
    && fields.len() == 1
    && self.frame.body.patterns[self.frame.body.pattern_lists.at(fields, 0)].kind is PatternKind.Bind(
      _,
    )
    && self.tree.exprs[body].kind is Syntax.Block(_, _)
  {
    self.frame.matched = subject;
  }
}

fn Checker.lookup_in(&self, call: ExprId) -> Option[Lookup] {
  if self.kind_of(call) is ExprKind.MethodCall(instance, arguments)
    && arguments.len() > 1
    && self.origin_of(instance) is Some((function, _))
    && self.functions[function].origin == Origin.Library
    && self.functions[function].head is Some(Head.Data(data))
    && self.names.text(self.types.data[data].name) is "Map" | "Vec" | "Slice"
  {
    let container = self.plain_place(self.frame.body.lists.at(arguments, 0));
    let key = self.plain_place(self.frame.body.lists.at(arguments, 1));
    let is_key = (self.type_of(key).is_integer() || self.type_of(key) == self.known.text)
      && self.is_repeatable(key);
    if is_key && self.root_variable(container).is_some() {
      return Some(Lookup{
        call,
        method: self.names.text(self.functions[function].name),
        container,
        key,
      });
    }
  }
  None
}

/// An argument without the borrows and slices that were made of it.
fn Checker.plain_place(&self, node: ExprId) -> ExprId {
  match self.kind_of(node) {
    ExprKind.Borrow(inner, _) | ExprKind.Take(inner) | ExprKind.ArraySlice(inner) =>
      self.plain_place(inner),
    ExprKind.MethodCall(_, arguments)
      if self.is_library_call(node, "as_slice") || self.is_library_call(node, "as_mut_slice") =>
      self.plain_place(self.frame.body.lists.at(arguments, 0)),
    _ => node,
  }
}

/// The node of the variable that a place lies in or behind, if no index or call is on the way.
fn Checker.root_variable(&self, place: ExprId) -> Option[ExprId] {
  match self.kind_of(place) {
    ExprKind.Local(_) | ExprKind.Global(_) => Some(place),
    ExprKind.Field(base, _) | ExprKind.Deref(base) | ExprKind.Unbox(base) =>
      self.root_variable(base),
    _ => None,
  }
}

pub fn Checker.root_local(&self, place: ExprId) -> Option[ExprId] {
  let root = self.root_variable(place)?;
  if self.kind_of(root) is ExprKind.Local(_) { Some(root) } else { None }
}

/// True for arithmetic on literals and variables.
fn Checker.is_repeatable(&self, key: ExprId) -> Bool {
  match self.kind_of(key) {
    ExprKind.Integer(_) | ExprKind.Text(_) => true,
    ExprKind.Binary(_, left, right) => self.is_repeatable(left) && self.is_repeatable(right),
    _ => self.root_local(key).is_some(),
  }
}

fn Checker.may_alter(&self, place: ExprId, key: ExprId) -> Bool {
  if self.kind_of(key) is ExprKind.Binary(_, left, right) {
    return self.may_alter(place, left) || self.may_alter(place, right);
  }
  self.root_local(key) is Some(root)
    && self.kind_of(root) is ExprKind.Local(local)
    && self.is_reached_from(place, local)
}

fn Checker.is_same(&self, first: ExprId, second: ExprId) -> Bool {
  match (self.kind_of(first), self.kind_of(second)) {
    (ExprKind.Field(a, i), ExprKind.Field(b, j)) => i == j && self.is_same(a, b),
    (ExprKind.Deref(a), ExprKind.Deref(b)) | (ExprKind.Unbox(a), ExprKind.Unbox(b)) =>
      self.is_same(a, b),
    (ExprKind.Binary(f, a, x), ExprKind.Binary(g, b, y)) =>
      f == g && self.is_same(a, b) && self.is_same(x, y),
    (left, right) => left == right,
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
  var found = if start == first { self.lookup_in(subject) } else { None };
  for position in start..store.call.index as Int {
    if self.lookup_in(ExprId{ index: position as Int32 }) is Some(read)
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
  for position in start..store.call.index as Int {
    let node = ExprId{ index: position as Int32 };
    if self.may_intrude(node, read, store) { return None; }
    let repeats =
      self.kind_of(node) is ExprKind.While(_, _, _) | ExprKind.Loop(_, _) | ExprKind.Defer(_);
    if repeats && self.span_of(node).contains(self.span_of(read.call)) { return None; }
  }
  Some(read)
}

/// Whether a node may see the container, change the key, or keep the store from running.
fn Checker.may_intrude(&mut self, node: ExprId, read: Lookup, store: Lookup) -> Bool {
  match self.kind_of(node) {
    ExprKind.Return(_) | ExprKind.Region(_) | ExprKind.AddressOf(_) => true,
    ExprKind.Break(target, _) | ExprKind.Continue(target) => target.index < read.call.index,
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
fn Checker.take_indexed(&mut self, read: Lookup, statements: &Vec[ExprId]) {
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
      var steps = Vec[ExprId].new();
      let borrow = self.temporary(read.call, &mut steps);
      let taken = self.replace_through(self.local(borrow, span), zero, read);
      let value = self.block(&steps, taken, span);
      self.rewrite(statement, ExprKind.Let(pattern, value), UNIT);
    }
  }
}

fn Checker.take_instead(&mut self, read: Lookup) {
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
    (present, self.construct(result, SOME, [self.replace_through(borrows[0], zero, read)], span)),
    (
      self.any_of_variant(self.type_of(borrowed), NONE, span),
      self.construct(result, NONE, Slice[ExprId].empty(), span),
    ),
  ];
  self.rewrite(read.call, self.kind_of(self.select(borrowed, &cases, result)), result);
}

/// Gives what the local `borrow` refers to, and puts `value` there, unless that could be seen.
fn Checker.replace_through(&mut self, borrow: ExprId, value: ExprId, read: Lookup) -> ExprId {
  let span = self.span_of(borrow);
  var statements = Vec[ExprId].new();
  let old = self.temporary(self.dereference(borrow), &mut statements);
  statements.push(self.assignment(self.dereference(self.duplicate(borrow)), value));
  let taken = self.block(&statements, self.local(old, span), span);
  var globals = Vec[ExprId].new();
  if self.kind_of(self.root_variable(read.container).unwrap()) is ExprKind.Global(global) {
    globals.push(self.integer(global.index, INT, span));
  }
  let question = ExprKind.Intrinsic(Intrinsic.MayBeSeen, self.list(&globals));
  self.choice(
    self.node(question, BOOL, span),
    self.take(self.dereference(self.duplicate(borrow))),
    taken,
  )
}

/// True if nothing in the type runs the program's code, or shows when it is copied or dropped.
pub fn Checker.is_mere_data(&mut self, written: TypeId, seen: &mut Set[TypeId]) -> Bool {
  let id = self.resolve(written);
  if id.is_primitive() || id == self.known.text || !seen.insert(id) { return true; }
  var parts = self.types.parts(self.types.kind(id));
  match self.types.kind(id) {
    Type.Data(data, _) if self.types.data[data].in_library => {
      if !(
        self.names.text(self.types.data[data].name) is "Vec" | "Map" | "Set" | "Box" | "Option"
          | "Result"
      ) { return false; }
    }
    Type.Data(_, _) if self.own_method(id, self.words.default, false).is_none() => {
      for variant in 0..self.variant_count(id) {
        for field in self.fields_of(id, variant as Int32) { parts.push(field.type_id); }
      }
    }
    Type.Tuple(_) | Type.Array(_, _) | Type.Constant(_) => {}
    _ => return false,
  }
  for part in parts {
    if !self.is_mere_data(part, seen) { return false; }
  }
  true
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

/// The lookup behind `v[i]`.
fn Checker.indexed(&self, place: ExprId) -> Option[Lookup] {
  if self.kind_of(place) is ExprKind.Deref(call)
    && self.lookup_in(call) is Some(found)
    && found.method is "index" | "index_mut"
  {
    return Some(found);
  }
  None
}

/// Makes the last three statements `v.swap(i, j); let first = v[j];`, which is only read, if at all.
fn Checker.swap_instead(&mut self, statements: &mut Vec[ExprId]) {
  let start = statements.len() - 3;
  if self.kind_of(statements[start]) is ExprKind.Let(pattern, kept)
    && self.frame.body.patterns[pattern].kind is PatternKind.Bind(local)
    && self.kind_of(statements[start + 1]) is ExprKind.Assign(left, moved)
    && self.kind_of(statements[start + 2]) is ExprKind.Assign(right, restored)
    && self.kind_of(restored) == ExprKind.Local(local)
    && self.is_known_as(self.type_of(kept), Ownership.Owning)
    && self.same_element(kept, left) is Some(first)
    && self.same_element(moved, right) is Some(second)
    && self.is_same(first.container, second.container)
    && !self.may_alter(restored, second.key)
    && self.argument_of(self.type_of(first.container), self.known.vector).is_some()
    && self.is_mere_data(self.type_of(kept), &mut Set[TypeId].new())
  {
    let slice = self.whole_slice(first.container);
    self.change(slice, Change.Silent);
    let swap = self.library_method(self.type_of(slice), self.names.intern("swap"));
    let call = self.call_on(swap, slice, [first.key, second.key], self.span_of(kept));
    let declaration = self.rewrite(statements[start], ExprKind.Let(pattern, moved), UNIT);
    statements.truncate(start);
    statements.extend([call, declaration]);
  }
}

fn Checker.same_element(&self, read: ExprId, written: ExprId) -> Option[Lookup] {
  let (source, target) = (self.indexed(read)?, self.indexed(written)?);
  if self.is_same(source.container, target.container) && self.is_same(source.key, target.key) {
    Some(target)
  } else {
    None
  }
}
