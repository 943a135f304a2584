// Type variables, and the unification that solves them. They are local to one attempt at a body.
module selfhost.check.inference

use selfhost.check.vocabulary.*;

pub fn Checker.fresh(&mut self) -> TypeId {
  self.attempt.solutions.push(None);
  self.types.intern(Type.Unknown((self.attempt.solutions.len() - 1) as Int32))
}

pub fn Checker.fresh_list(&mut self, count: Int) -> Vec[TypeId] {
  var variables = Vec[TypeId].with_capacity(count);
  for _ in 0..count { variables.push(self.fresh()); }
  variables
}

/// Follows solved variables until the outermost form of the type shows.
#[inline]
pub fn Checker.shallow(&self, id: TypeId) -> TypeId {
  if id.is_primitive() { id } else { self.follow(id) }
}

fn Checker.follow(&self, id: TypeId) -> TypeId {
  while self.types.kind(id) is Type.Unknown(variable) {
    match self.attempt.solutions[variable] {
      Some(solution) => id = solution,
      None => break,
    }
  }
  id
}

pub fn Checker.form(&self, id: TypeId) -> Type { self.types.kind(self.shallow(id)) }

#[inline]
pub fn Checker.is_unknown(&self, id: TypeId) -> Bool {
  !id.is_primitive() && self.form(id) is Type.Unknown(_)
}

/// The type with every solved variable replaced.
pub fn Checker.resolve(&mut self, id: TypeId) -> TypeId {
  if !self.types.is_open(id) { return id; }
  let outer = self.shallow(id);
  if !self.types.is_open(outer) { return outer; }
  let kind = self.types.kind(outer);
  var parts = self.types.parts(kind);
  if parts.is_empty() { return outer; }
  for offset in 0..parts.len() { parts[offset] = self.resolve(parts[offset]); }
  self.types.with_parts(kind, &parts)
}

/// Like `resolve`, but whatever nothing has decided becomes `Int`.
#[inline]
pub fn Checker.settle(&mut self, id: TypeId) -> TypeId {
  if !self.types.is_open(id) { return id; }
  self.fill(id, INT);
  self.resolve(id)
}

fn Checker.fill(&mut self, id: TypeId, filler: TypeId) {
  if !self.types.is_open(id) { return; }
  match self.form(id) {
    Type.Unknown(variable) => self.solve(variable, filler),
    Type.Array(element, length) => {
      self.fill(element, filler);
      self.fill(length, if filler == INT { self.types.intern(Type.Constant(0)) } else { filler });
    }
    kind => for part in self.types.parts(kind) { self.fill(part, filler); },
  }
}

/// The outermost form of a type that must be known now. If it is not, this attempt goes on with
/// `ERROR`, in the hope that a later statement decides it for the next.
pub fn Checker.require(&mut self, id: TypeId) -> TypeId {
  if !self.is_unknown(id) { return self.shallow(id); }
  if self.attempt.defaults {
    self.attempt.has_guessed = true;
    return self.settle(id);
  }
  self.attempt.stalls += 1;
  ERROR
}

/// Like `require`, for the whole type.
pub fn Checker.require_whole(&mut self, id: TypeId) -> TypeId {
  let resolved = self.resolve(id);
  if self.types.has_error(resolved) { return ERROR; }
  if !self.types.is_open(resolved) || self.attempt.defaults { return self.settle(resolved); }
  self.attempt.stalls += 1;
  ERROR
}

pub fn Checker.known_type_of(&mut self, node: ExprId) -> TypeId { self.require(self.type_of(node)) }

/// Makes the two types one, or else changes nothing.
pub fn Checker.unify(&mut self, left: TypeId, right: TypeId) -> Bool {
  if left == right { return true; }
  let mark = self.attempt.trail.len();
  if self.unify_parts(left, right) { return true; }
  self.undo(mark);
  false
}

/// Whether `unify` would succeed.
pub fn Checker.could_unify(&mut self, left: TypeId, right: TypeId) -> Bool {
  let mark = self.attempt.trail.len();
  let agrees = self.unify_parts(left, right);
  self.undo(mark);
  agrees
}

fn Checker.undo(&mut self, mark: Int) {
  while self.attempt.trail.len() > mark {
    let variable = self.attempt.trail.pop().unwrap();
    self.attempt.solutions[variable] = None;
  }
}

fn Checker.solve(&mut self, variable: Int32, solution: TypeId) {
  self.attempt.solutions[variable] = Some(solution);
  self.attempt.trail.push(variable);
}

/// Keeps an error from echoing through the variables of `id`, which would otherwise become `Int`.
pub fn Checker.poison(&mut self, id: TypeId) {
  if self.attempt.stalls == 0 { self.fill(id, ERROR); }
}

fn Checker.unify_parts(&mut self, first: TypeId, second: TypeId) -> Bool {
  let left = self.shallow(first);
  let right = self.shallow(second);
  if left == right { return true; }
  if !self.types.is_open(left) && !self.types.is_open(right) { return false; }
  if left == ERROR || right == ERROR {
    self.poison(if left == ERROR { right } else { left });
    return true;
  }
  match (self.types.kind(left), self.types.kind(right)) {
    (Type.Unknown(variable), _) => self.solve_unless_circular(variable, right),
    (_, Type.Unknown(variable)) => self.solve_unless_circular(variable, left),
    (Type.Tuple(a), Type.Tuple(b)) => self.unify_lists(a, b),
    (Type.Data(x, a), Type.Data(y, b)) => x == y && self.unify_lists(a, b),
    (Type.Dyn(x, a), Type.Dyn(y, b)) => x == y && self.unify_lists(a, b),
    (Type.Array(a, m), Type.Array(b, n)) => self.unify_parts(a, b) && self.unify_parts(m, n),
    (Type.Borrow(a, x), Type.Borrow(b, y)) => x == y && self.unify_parts(a, b),
    (Type.Pointer(a, x), Type.Pointer(b, y)) => x == y && self.unify_parts(a, b),
    (Type.Function(a, x), Type.Function(b, y)) => self.unify_lists(a, b) && self.unify_parts(x, y),
    _ => false,
  }
}

fn Checker.unify_lists(&mut self, left: Run[TypeId], right: Run[TypeId]) -> Bool {
  if left.len() != right.len() { return false; }
  for offset in 0..left.len() {
    let a = self.types.lists.at(left, offset);
    if !self.unify_parts(a, self.types.lists.at(right, offset)) { return false; }
  }
  true
}

fn Checker.solve_unless_circular(&mut self, variable: Int32, solution: TypeId) -> Bool {
  if self.mentions(solution, variable) { return false; }
  self.solve(variable, solution);
  true
}

fn Checker.mentions(&self, id: TypeId, variable: Int32) -> Bool {
  if !self.types.is_open(id) { return false; }
  let kind = self.form(id);
  if kind is Type.Unknown(other) { return other == variable; }
  for part in self.types.parts(kind) {
    if self.mentions(part, variable) { return true; }
  }
  false
}

/// A type from an earlier attempt, with new variables for its closures and what it left open.
pub fn Checker.reopen(&mut self, id: TypeId) -> TypeId {
  let kind = self.types.kind(id);
  if kind is Type.Unknown(_) || kind is Type.Error || kind is Type.Closure(_) {
    return self.fresh();
  }
  var parts = self.types.parts(kind);
  if parts.is_empty() { return id; }
  for offset in 0..parts.len() { parts[offset] = self.reopen(parts[offset]); }
  self.types.with_parts(kind, &parts)
}

/// A copy of a list of types, which leaves the table free to change.
pub fn Checker.types_in(&self, list: Run[TypeId]) -> Vec[TypeId] { self.types.list(list).to_vec() }

/// The first type argument of `id`, if it is an instance of `data`.
pub fn Checker.argument_of(&self, id: TypeId, data: DataId) -> Option[TypeId] {
  if self.form(id) is Type.Data(actual, arguments) && actual == data {
    return Some(self.shallow(self.types.lists.at(arguments, 0)));
  }
  None
}

/// The element type of an array, a `Vec` or a `Slice`.
pub fn Checker.element_of(&self, id: TypeId) -> Option[TypeId] {
  if self.form(id) is Type.Array(element, _) { return Some(self.shallow(element)); }
  if self.argument_of(id, self.known.vector) is Some(element) { return Some(element); }
  self.argument_of(id, self.known.slice)
}

/// What `id` refers to, through any number of borrows.
#[inline]
pub fn Checker.referent(&self, id: TypeId) -> TypeId {
  if id.is_primitive() { id } else { self.follow_borrows(id) }
}

fn Checker.follow_borrows(&self, id: TypeId) -> TypeId {
  if self.form(id) is Type.Borrow(target, _) { self.referent(target) } else { self.shallow(id) }
}
