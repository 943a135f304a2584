// Runs typed bodies at compile time.
//
// It knows numbers, text, aggregates, borrows, closures and the common methods of `Vec` and `Str`.
// Whatever else it meets, such as a global, a C call or a raw pointer, stops it as `Unsupported`.
module selfhost.check.constants.evaluate

use selfhost.check.constants.arithmetic.apply_binary;
use selfhost.check.constants.arithmetic.apply_cast;
use selfhost.check.constants.arithmetic.apply_intrinsic;
use selfhost.check.constants.known_calls.slice_of;
use selfhost.check.expressions.literals.wrap_to;
use selfhost.check.vocabulary.*;
use selfhost.types.shape.Ownership;
use selfhost.types.shape.Progress;

pub const STEP_LIMIT: Int = 20_000_000;
const CALL_LIMIT: Int = 10_000;

pub enum Value {
  Integer(bits: Int),
  Float(number: Float64),
  Text(text: Str),
  /// A struct, tuple, variant, array, `Vec` or `Box`.
  Parts(variant: Int32, parts: Vec[Value]),
  /// For a closure, with the struct of its captures.
  Function(instance: InstanceId, captures: Vec[Value]),
  /// A slot of the stack, and then a part of it at each level.
  Address(path: Vec[Int]),
}

/// Why a node gave no value.
pub enum Stop {
  Break(target: ExprId, value: Value),
  Continue(target: ExprId),
  Return(value: Value),
  Unsupported(span: Span),
  Panic(span: Span, cause: Str),
  /// A body that it needs has errors.
  Damaged,
}

pub type Evaluated = Result[Value, Stop];

pub type Machine = {
  checker: &mut Checker;
  stack: Vec[Value];
  /// The running body, and where its locals start.
  instance: InstanceId;
  base: Int;
  steps: Int;
  calls: Int;
}

pub fn unit() -> Value { Value.Parts(0, Vec[Value].new()) }

/// How many scalars it is made of.
pub fn Value.size(&self) -> Int {
  var total = 0;
  if self is Value.Parts(_, parts) {
    for part in parts { total += part.size(); }
  }
  total.max(1)
}

/// False if it holds a borrow or a function, which mean nothing once the evaluation is over.
fn Value.can_be_spelt(&self) -> Bool {
  match self {
    Value.Address(_) | Value.Function(_, _) => false,
    Value.Parts(_, parts) => parts.all(|part| part.can_be_spelt()),
    _ => true,
  }
}

pub fn Value.integer(&self) -> Int { if self is Value.Integer(bits) { bits } else { 0 } }

pub fn evaluate(checker: &mut Checker, instance: InstanceId) -> Evaluated {
  let span = checker.instances[instance].span;
  var machine = Machine{ checker, stack: Vec.new(), instance, base: 0, steps: 0, calls: 0 };
  let value = machine.run(instance, Vec[Value].new())?;
  if value.can_be_spelt() { Ok(value) } else { Err(Stop.Unsupported(span)) }
}

pub fn Machine.run(&mut self, instance: InstanceId, arguments: Vec[Value]) -> Evaluated {
  let (caller, base) = (self.instance, self.base);
  self.instance = instance;
  self.base = self.stack.len();
  for argument in arguments { self.stack.push(argument); }
  self.stack.resize(
    self.base + self.checker.instances[instance].body.locals.len(),
    Value.Integer(0),
  );
  let outcome = self.value(self.checker.instances[instance].body.root);
  self.stack.truncate(self.base);
  self.instance = caller;
  self.base = base;
  match outcome {
    Err(Stop.Return(value)) => Ok(value),
    other => other,
  }
}

fn Machine.expr(&self, node: ExprId) -> Expr {
  self.checker.instances[self.instance].body.exprs[node]
}

fn Machine.node_at(&self, list: Run[ExprId], position: Int) -> ExprId {
  self.checker.instances[self.instance].body.lists.at(list, position)
}

fn Machine.spend(&mut self, steps: Int, span: Span) -> Result[(), Stop] {
  self.steps += steps;
  if self.steps <= STEP_LIMIT { return Ok(()); }
  Err(Stop.Panic(span, "it takes more than the limit of " + STEP_LIMIT.to_str() + " steps"))
}

fn Machine.values(&mut self, list: Run[ExprId]) -> Result[Vec[Value], Stop] {
  var values = Vec[Value].with_capacity(list.len());
  for position in 0..list.len() { values.push(self.value(self.node_at(list, position))?); }
  Ok(values)
}

fn Machine.holds(&mut self, condition: ExprId) -> Result[Bool, Stop] {
  Ok(self.value(condition)?.integer() != 0)
}

fn Machine.value(&mut self, node: ExprId) -> Evaluated {
  let expr = self.expr(node);
  self.spend(1, expr.span)?;
  if expr.type_id.is_wide() || self.checker.types.kind(expr.type_id) is Type.Pointer(_, _) {
    return Err(Stop.Unsupported(expr.span));
  }
  match expr.kind {
    ExprKind.Unit => Ok(unit()),
    ExprKind.Integer(bits) => Ok(Value.Integer(bits)),
    ExprKind.Float(number) => Ok(Value.Float(number)),
    ExprKind.Text(text) => Ok(Value.Text(self.checker.names.text(text))),
    ExprKind.Zeroed => self.zeroed(expr.type_id, expr.span),
    ExprKind.Local(_) | ExprKind.Global(_) | ExprKind.Field(_, _) | ExprKind.Element(_, _)
    | ExprKind.Deref(_) | ExprKind.Unwrap(_, _, _) | ExprKind.Unbox(_) => {
      let path = self.place(node)?;
      self.read(&path, expr.span)
    }
    // Nothing is dropped here, which only a resource could tell.
    ExprKind.Construct(_, _)
      if self.checker.shape_of(expr.type_id).ownership == Ownership.Resource =>
      Err(Stop.Unsupported(expr.span)),
    ExprKind.Function(callee) => Ok(Value.Function(callee, Vec[Value].new())),
    ExprKind.BoxClosure(closure)
      if self.checker.types.kind(self.expr(closure).type_id) is Type.Closure(callee) =>
      Ok(Value.Function(callee, [self.value(closure)?])),
    ExprKind.CallValue(callee, arguments) => {
      var path = self.place(callee)?;
      var passed = self.values(arguments)?;
      match self.read(&path, expr.span)? {
        Value.Function(instance, captures) => {
          path.push(0);
          if !captures.is_empty() { passed.insert(0, Value.Address(path)); }
          self.call(instance, passed, expr.span)
        }
        _ => Err(Stop.Unsupported(expr.span)),
      }
    }
    ExprKind.Intrinsic(Intrinsic.MayBeSeen, _) => Ok(Value.Integer(0)),
    ExprKind.Intrinsic(which, arguments) if arguments.len() == 1 => {
      let operand = self.node_at(arguments, 0);
      apply_intrinsic(which, &self.value(operand)?, self.expr(operand).type_id, expr.span)
    }
    ExprKind.Construct(variant, fields) => Ok(Value.Parts(variant, self.values(fields)?)),
    ExprKind.Array(elements) | ExprKind.VecOf(_, elements) =>
      Ok(Value.Parts(0, self.values(elements)?)),
    ExprKind.Repeat(element) =>
      self.repeated(self.value(element)?, self.checker.types.array_length(expr.type_id), expr.span),
    ExprKind.Borrow(place, _) => Ok(Value.Address(self.place(place)?)),
    ExprKind.ArraySlice(borrow) => {
      let array = self.checker.referent(self.expr(borrow).type_id);
      Ok(slice_of(self.value(borrow)?, self.checker.types.array_length(array)))
    }
    ExprKind.Take(inner) | ExprKind.Clone(inner) => self.value(inner),
    ExprKind.Unary(operator, operand) => Ok(match self.value(operand)? {
      Value.Float(number) => Value.Float(-number),
      other if expr.type_id == BOOL => Value.Integer(1 - other.integer()),
      other if operator == UnaryOperator.Not =>
        Value.Integer(wrap_to(~other.integer(), expr.type_id)),
      other => Value.Integer(wrap_to(-other.integer(), expr.type_id)),
    }),
    ExprKind.Binary(operator, left, right) => {
      apply_binary(
        operator,
        &self.value(left)?,
        &self.value(right)?,
        self.expr(left).type_id,
        expr.span,
      )
    }
    ExprKind.And(left, right) => if self.holds(left)? {
      self.value(right)
    } else {
      Ok(Value.Integer(0))
    },
    ExprKind.Or(left, right) => if self.holds(left)? {
      Ok(Value.Integer(1))
    } else {
      self.value(right)
    },
    ExprKind.Convert(operand) =>
      apply_cast(&self.value(operand)?, self.expr(operand).type_id, expr.type_id, false, expr.span),
    ExprKind.ConvertChecked(operand) =>
      apply_cast(&self.value(operand)?, self.expr(operand).type_id, expr.type_id, true, expr.span),
    ExprKind.Call(callee, arguments) | ExprKind.MethodCall(callee, arguments) =>
      self.call(callee, self.values(arguments)?, expr.span),
    _ => self.control(node, expr),
  }
}

fn Machine.is_doubt(&self, statement: ExprId) -> Bool {
  let body = &self.checker.instances[self.instance].body;
  body.lists.slice(body.doubts).contains(&statement)
}

fn Machine.control(&mut self, node: ExprId, expr: Expr) -> Evaluated {
  match expr.kind {
    ExprKind.Block(statements, value) => {
      for position in 0..statements.len() {
        let statement = self.node_at(statements, position);
        if !self.is_doubt(statement) { self.value(statement)?; }
      }
      return self.value(value);
    }
    ExprKind.If(condition, then, otherwise) =>
      return self.value(if self.holds(condition)? { then } else { otherwise }),
    ExprKind.Match(subject, arms) => {
      let value = self.value(subject)?;
      for position in 0..arms.len() {
        let arm = self.checker.instances[self.instance].body.arms.at(arms, position);
        if self.matches(arm.pattern, &value)? && (arm.guard == NOTHING || self.holds(arm.guard)?) {
          return self.value(arm.body);
        }
      }
    }
    ExprKind.Is(subject, pattern) =>
      return Ok(Value.Integer(self.matches(pattern, &self.value(subject)?)? as Int)),
    ExprKind.While(condition, body, step) =>
      while self.holds(condition)? && self.turn(node, body)? && self.turn(node, step)? {},
    ExprKind.Loop(body, step) => while self.turn(node, body)? && self.turn(node, step)? {},
    ExprKind.Labelled(body) => return match self.value(body) {
      Err(Stop.Break(target, value)) if target == node => Ok(value),
      other => other,
    },
    ExprKind.Break(target, value) => return Err(Stop.Break(target, self.value(value)?)),
    ExprKind.Continue(target) => return Err(Stop.Continue(target)),
    ExprKind.Return(value) => return Err(Stop.Return(self.value(value)?)),
    ExprKind.Let(pattern, value) => { self.matches(pattern, &self.value(value)?)?; }
    ExprKind.Declare(_) => {}
    ExprKind.Assign(place, value) => {
      let stored = self.value(value)?;
      let path = self.place(place)?;
      *self.at(&path, expr.span)? = stored;
    }
    ExprKind.Update(operator, place, value) => {
      let operand = self.value(value)?;
      let path = self.place(place)?;
      let updated = apply_binary(
        operator,
        &self.read(&path, expr.span)?,
        &operand,
        self.expr(place).type_id,
        expr.span,
      )?;
      *self.at(&path, expr.span)? = updated;
    }
    _ => return Err(Stop.Unsupported(expr.span)),
  }
  Ok(unit())
}

/// Runs part of a loop, and tells whether the loop goes on.
fn Machine.turn(&mut self, repetition: ExprId, part: ExprId) -> Result[Bool, Stop] {
  match self.value(part) {
    Ok(_) => Ok(true),
    Err(Stop.Continue(target)) if target == repetition => Ok(true),
    Err(Stop.Break(target, _)) if target == repetition => Ok(false),
    Err(stop) => Err(stop),
  }
}

fn Machine.zeroed(&mut self, type_id: TypeId, span: Span) -> Evaluated {
  match self.checker.types.kind(type_id) {
    Type.Array(element, _) =>
      self.repeated(self.zeroed(element, span)?, self.checker.types.array_length(type_id), span),
    Type.Float(_) => Ok(Value.Float(0.0)),
    Type.Bool | Type.Char | Type.Integer(_, _) if !type_id.is_wide() => Ok(Value.Integer(0)),
    _ => Err(Stop.Unsupported(span)),
  }
}

pub fn Machine.repeated(&mut self, element: Value, count: Int, span: Span) -> Evaluated {
  if count < 0 { return Err(Stop.Unsupported(span)); }
  self.spend(count.min(STEP_LIMIT) * element.size(), span)?;
  Ok(Value.Parts(0, Vec[Value].filled(count, element)))
}

/// The path to a place. A temporary is given a slot until its function returns.
fn Machine.place(&mut self, node: ExprId) -> Result[Vec[Int], Stop] {
  let expr = self.expr(node);
  let (base, part) = match expr.kind {
    ExprKind.Local(local) => return Ok([self.base + local.index as Int]),
    ExprKind.Deref(pointer) => return match self.value(pointer)? {
      Value.Address(path) => Ok(path),
      _ => Err(Stop.Unsupported(expr.span)),
    },
    ExprKind.Unbox(base) => (self.place(base)?, 0),
    // The fields of the library's containers are not what stands for them here.
    ExprKind.Field(base, _)
      if self.checker.types.data_of(self.expr(base).type_id) is Some(data)
        && self.checker.types.data[data].is_owning => return Err(Stop.Unsupported(expr.span)),
    ExprKind.Field(base, field) => (self.place(base)?, field as Int),
    ExprKind.Element(array, index) => (self.place(array)?, self.value(index)?.integer()),
    ExprKind.Unwrap(base, variant, _) => {
      let path = self.place(base)?;
      if !(self.at(&path, expr.span)? is Value.Parts(actual, _) && actual == variant) {
        return Err(Stop.Panic(expr.span, "there is no value to unwrap"));
      }
      (path, 0)
    }
    _ => {
      let value = if expr.kind is ExprKind.Global(global) {
        self.constant(global, expr.span)?
      } else {
        self.value(node)?
      };
      self.stack.push(value);
      return Ok([self.stack.len() - 1]);
    }
  };
  var path = base;
  path.push(part);
  Ok(path)
}

fn Machine.constant(&mut self, id: GlobalId, span: Span) -> Evaluated {
  let global = self.checker.globals[id];
  if global.is_constant && global.initialiser is Some(initialiser) {
    self.call(initialiser, Vec[Value].new(), span)
  } else {
    Err(Stop.Unsupported(span))
  }
}

pub fn Machine.at(&mut self, path: Slice[Int], span: Span) -> Result[&mut Value, Stop] {
  if path[0] >= self.stack.len() { return Err(Stop.Unsupported(span)); }
  part_at(&mut self.stack[path[0]], path.slice(1, path.len()), span)
}

fn part_at(value: &mut Value, path: Slice[Int], span: Span) -> Result[&mut Value, Stop] {
  if path.is_empty() { return Ok(value); }
  match value {
    Value.Parts(_, parts) | Value.Function(_, parts) if path[0] >= 0 && path[0] < parts.len() =>
      part_at(&mut parts[path[0]], path.slice(1, path.len()), span),
    Value.Parts(_, _) =>
      Err(Stop.Panic(span, "the index " + path[0].to_str() + " is out of bounds")),
    _ => Err(Stop.Unsupported(span)),
  }
}

pub fn Machine.read(&mut self, path: Slice[Int], span: Span) -> Evaluated {
  let value = self.at(path, span)?.clone();
  self.spend(value.size() - 1, span)?;
  Ok(value)
}

fn Machine.matches(&mut self, id: PatternId, value: &Value) -> Result[Bool, Stop] {
  let pattern = self.checker.instances[self.instance].body.patterns[id];
  match pattern.kind {
    PatternKind.Wildcard => Ok(true),
    PatternKind.Integer(bits) => Ok(value.integer() == bits),
    PatternKind.Range(low, high) => Ok((value.integer() - low) as UInt <= (high - low) as UInt),
    PatternKind.Bind(local) | PatternKind.Test(local, _) => {
      // A binding here is a copy, which only a change through it could tell.
      let bound = self.checker.instances[self.instance].body.locals[local];
      if bound.kind == LocalKind.Binding
        && bound.is_changed
        && bound.name != self.checker.words.blank
      {
        return Err(Stop.Unsupported(pattern.span));
      }
      self.stack[self.base + local.index as Int] = value.clone();
      if pattern.kind is PatternKind.Test(_, condition) { self.holds(condition) } else { Ok(true) }
    }
    PatternKind.Fields(variant, fields) if value is Value.Parts(actual, parts) => {
      if actual != variant { return Ok(false); }
      for position in 0..fields.len() {
        let field = self.checker.instances[self.instance].body.pattern_lists.at(fields, position);
        if !self.matches(field, &parts[position])? { return Ok(false); }
      }
      Ok(true)
    }
    PatternKind.Deref(inner) if value is Value.Address(path) =>
      self.matches(inner, &self.read(&path, pattern.span)?),
    PatternKind.Unbox(inner) if value is Value.Parts(_, parts) => self.matches(inner, &parts[0]),
    PatternKind.Either(alternatives) => {
      for position in 0..alternatives.len() {
        let alternative =
          self.checker.instances[self.instance].body.pattern_lists.at(alternatives, position);
        if self.matches(alternative, value)? { return Ok(true); }
      }
      Ok(false)
    }
    _ => Err(Stop.Unsupported(pattern.span)),
  }
}

pub fn Machine.call(&mut self, callee: InstanceId, arguments: Vec[Value], span: Span) -> Evaluated {
  let in_library = self.checker.instances[callee].origin == Origin.Library;
  if in_library && self.call_known(callee, &arguments, span)? is Some(value) { return Ok(value); }
  self.checker.check_instance(callee);
  if self.checker.jobs[callee].progress != Progress.Done { return Err(Stop.Unsupported(span)); }
  if self.checker.instances[callee].has_errors {
    self.checker.roots.push(callee);
    return Err(Stop.Damaged);
  }
  if self.calls == CALL_LIMIT {
    return Err(Stop.Panic(span, "its calls nest deeper than the limit of " + CALL_LIMIT.to_str()));
  }
  self.calls += 1;
  let outcome = self.run(callee, arguments);
  self.calls -= 1;
  match outcome {
    Err(Stop.Unsupported(_)) if in_library => Err(Stop.Unsupported(span)),
    other => other,
  }
}
