// Finds the functions whose result only copies parts of what their first parameter borrows:
//
//   fn Bag.all(&self) -> Vec[Int] { self.items }
//
// Such a *getter* gives out the bytes and leaves the copy to its caller, who may not need one. So it
// must make nothing else that needs a drop.
module selfhost.flow.getters

use selfhost.check.program.InstanceKind;
use selfhost.check.program.Program;
use selfhost.check.typed.Body;
use selfhost.check.typed.ExprId;
use selfhost.check.typed.ExprKind;
use selfhost.check.typed.NOTHING;
use selfhost.check.typed.PatternKind;
use selfhost.flow.expressions.is_place;
use selfhost.flow.facts.Facts;
use selfhost.source.files.Origin;
use selfhost.support.pool.Run;
use selfhost.types.types.InstanceId;
use selfhost.types.types.NEVER;
use selfhost.types.types.Type;

/// A longer body is not looked at.
const MOST_NODES: Int = 100;

type Reader = { program: &Program; facts: &Facts; body: &Body; }

pub fn is_getter(program: &Program, facts: &Facts, id: InstanceId) -> Bool {
  let instance = &program.instances[id];
  let body = &instance.body;
  let reader = Reader{ program, facts, body };
  instance.kind is InstanceKind.Function
    && body.parameter_count > 0
    && body.exprs.len() <= MOST_NODES
    && facts.slots[body.result].count == 0
    && program.types.kind(body.locals.items[0].type_id) is Type.Borrow(target, false)
    && facts.slots[target].count == 0
    && body.locals.items.none(|local| local.is_changed)
    && reader.is_result(body.root)
}

fn Reader.is_result(&self, id: ExprId) -> Bool {
  match self.body.exprs[id].kind {
    ExprKind.Text(_) => true,
    ExprKind.Block(statements, value) => self.are_inert(statements) && self.is_result(value),
    ExprKind.If(condition, then, otherwise) => {
      self.is_inert(condition) && self.is_result(then) && self.is_result(otherwise)
    }
    ExprKind.Construct(_, fields) => {
      self.body.lists.slice(fields).all(|field| self.is_result(field))
        && !(self.program.types.kind(self.body.exprs[id].type_id) is Type.Closure(_))
    }
    ExprKind.Take(place) => self.is_shown(place) || self.is_inert(id),
    _ => self.is_shown(id) || self.is_inert(id),
  }
}

/// True for a place that the first parameter's loan covers, or the library's lent copy of one.
fn Reader.is_shown(&self, id: ExprId) -> Bool {
  match self.body.exprs[id].kind {
    ExprKind.Field(base, _) | ExprKind.Unbox(base) => self.is_shown(base),
    ExprKind.Element(array, index) => self.is_shown(array) && self.is_inert(index),
    ExprKind.Unwrap(base, _, failure) => self.is_shown(base) && self.is_inert(failure),
    ExprKind.Deref(pointer) => self.shows(pointer),
    ExprKind.Call(callee, arguments) | ExprKind.MethodCall(callee, arguments) => {
      self.facts.is_lender(callee)
        && self.program.instances[callee].traits.lends
        && self.starts_with_view(arguments)
    }
    _ => false,
  }
}

/// True for a view of such a place.
fn Reader.shows(&self, id: ExprId) -> Bool {
  match self.body.exprs[id].kind {
    ExprKind.Local(local) => local.index == 0,
    ExprKind.Borrow(place, false) =>
      self.is_shown(place) || (self.is_slice(place) && self.shows(place)),
    ExprKind.MethodCall(callee, arguments) => {
      self.facts.is_projection(callee)
        && self.program.instances[callee].origin == Origin.Library
        && self.starts_with_view(arguments)
    }
    _ => false,
  }
}

fn Reader.is_slice(&self, id: ExprId) -> Bool {
  self.program.types.data_of(self.body.exprs[id].type_id) == Some(self.program.known.slice)
}

fn Reader.starts_with_view(&self, list: Run[ExprId]) -> Bool {
  let arguments = self.body.lists.slice(list);
  self.shows(arguments[0]) && arguments.slice(1, arguments.len()).all(|other| self.is_inert(other))
}

fn Reader.are_inert(&self, list: Run[ExprId]) -> Bool {
  self.body.lists.slice(list).all(|id| self.is_inert(id))
}

/// True if evaluating it makes nothing that needs a drop, but for a result.
fn Reader.is_inert(&self, id: ExprId) -> Bool {
  let node = &self.body.exprs[id];
  if id == NOTHING || node.kind is ExprKind.Text(_) { return true; }
  if node.type_id != NEVER && !self.program.types.shape(node.type_id).is_bitwise { return false; }
  match node.kind {
    ExprKind.Unit | ExprKind.Integer(_) | ExprKind.Float(_) => true,
    ExprKind.Return(value) => self.is_result(value),
    ExprKind.Block(statements, value) => self.are_inert(statements) && self.is_inert(value),
    ExprKind.If(condition, then, otherwise) => {
      self.is_inert(condition) && self.is_inert(then) && self.is_inert(otherwise)
    }
    ExprKind.Binary(_, left, right) | ExprKind.And(left, right) | ExprKind.Or(left, right) => {
      self.is_inert(left) && self.is_inert(right)
    }
    ExprKind.Unary(_, operand) | ExprKind.Convert(operand) | ExprKind.ConvertChecked(operand) => {
      self.is_inert(operand)
    }
    ExprKind.Let(pattern, value) => {
      self.body.patterns[pattern].kind is PatternKind.Bind(_) && self.is_inert(value)
    }
    ExprKind.Call(_, arguments) | ExprKind.MethodCall(_, arguments) => self.are_inert(arguments),
    ExprKind.Borrow(place, false) | ExprKind.Take(place) => self.is_found(place),
    _ => self.is_named(id),
  }
}

/// True for a place that is found without making anything, or an inert value.
fn Reader.is_found(&self, id: ExprId) -> Bool {
  self.is_named(id) || (!is_place(&self.body.exprs[id].kind) && self.is_inert(id))
}

fn Reader.is_named(&self, id: ExprId) -> Bool {
  match self.body.exprs[id].kind {
    ExprKind.Local(_) | ExprKind.Global(_) => true,
    ExprKind.Field(base, _) | ExprKind.Unbox(base) => self.is_found(base),
    ExprKind.Element(array, index) => self.is_found(array) && self.is_inert(index),
    ExprKind.Deref(pointer) => self.is_inert(pointer),
    _ => false,
  }
}
