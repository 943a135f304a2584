// The constants that are no items: `comptime e`, an array's length, a `const` in a block, and a
// literal that is borrowed beyond its function.
module selfhost.check.constants.unnamed

use selfhost.check.constants.evaluate.Value;
use selfhost.check.constants.variables.LARGEST_INLINE;
use selfhost.check.constants.variables.Outcome;
use selfhost.check.program.Global;
use selfhost.check.program.InstanceKind;
use selfhost.check.vocabulary.*;

/// A `const` in a block. One that cannot be evaluated, or is large, is accepted as a `let`.
pub fn Checker.check_local_constant(
  &mut self,
  name: Identifier,
  written: Option[TypeExprId],
  value: SyntaxId,
) -> ExprId {
  let annotation = self.annotated(written);
  let reported = self.attempt.diagnostics.len();
  let alone = self.check_alone(value, annotation);
  let is_standalone = !self.instances[alone].has_errors;
  if is_standalone
    && self.evaluate_body(alone) is Outcome.Known(known)
    && known.size() <= LARGEST_INLINE
  {
    self.bind(
      name.name,
      Meaning.Constant(self.add_local_constant(known, self.instances[alone].body.result)),
    );
    return NOTHING;
  }
  if !is_standalone { self.attempt.diagnostics.truncate(reported); }
  let initial = if annotation is Some(target) {
    self.check_as(value, target)
  } else {
    self.check(value, Wanted.Anything)
  };
  let local = self.new_local(
    name.name,
    annotation.unwrap_or(self.type_of(initial)),
    LocalKind.Let,
    name.span,
  );
  self.bind(name.name, Meaning.Local(local));
  self.initialise(local, initial)
}

fn Checker.refuse_run_time(&mut self, alone: InstanceId, place: Span) {
  if self.is_stopped { return; }
  var error = Diagnostic.error(
    Code.T001,
    self.instances[alone].span,
    "this cannot be evaluated at compile time",
  );
  if self.files.origin_at(place.start) != Origin.Library {
    error = error.label(place, "this can only be done when the program runs");
  }
  self.report(error);
}

pub fn Checker.check_comptime(&mut self, written: SyntaxId, wanted: Wanted, span: Span) -> ExprId {
  var annotation: Option[TypeId] = None;
  if wanted is Wanted.Exactly(target) && !self.types.is_open(self.resolve(target)) {
    annotation = Some(self.resolve(target));
  }
  let alone = self.check_alone(written, annotation);
  let type_id = self.instances[alone].body.result;
  match self.evaluate_body(alone) {
    Outcome.Known(value) => return self.spell_out(&value, type_id, span),
    Outcome.AtRunTime(_) if self.is_pure(alone) =>
      return self.take(self.computed_at_start(alone, span)),
    Outcome.AtRunTime(place) => self.refuse_run_time(alone, place),
    Outcome.Failed => {}
  }
  self.damaged(span)
}

/// A constant with no name, which is initialised before `main`.
fn Checker.computed_at_start(&mut self, initialiser: InstanceId, span: Span) -> ExprId {
  let type_id = self.instances[initialiser].body.result;
  let global = self.globals.add(Global{
    name: self.names.intern("comptime"),
    type_id,
    span,
    origin: self.origin(),
    is_constant: true,
    is_thread_local: false,
    is_imported: false,
    initialiser: None,
    is_static: false,
  });
  self.attach(global, initialiser);
  self.node(ExprKind.Global(global), type_id, span)
}

/// Gives a home outside the function to each literal or small constant that `result` borrows.
pub fn Checker.promote_constants(&mut self, result: ExprId) {
  match self.kind_of(result) {
    ExprKind.Block(_, value) => self.promote_constants(value),
    ExprKind.If(_, then, otherwise) => {
      self.promote_constants(then);
      self.promote_constants(otherwise);
    }
    ExprKind.Match(_, arms) => for position in 0..arms.len() {
      self.promote_constants(self.frame.body.arms.at(arms, position).body);
    },
    ExprKind.Construct(_, parts) | ExprKind.Array(parts) | ExprKind.VecOf(_, parts) => for position in 0..parts.len() {
      self.promote_constants(self.frame.body.lists.at(parts, position));
    },
    ExprKind.Borrow(place, false) if self.scalar_value(place) is Some(value) => {
      let (type_id, span) = (self.resolve(self.type_of(place)), self.span_of(place));
      if self.types.is_open(type_id) { return; }
      let initialiser = self.add_instance("constant", InstanceKind.Supplied, span, Work.Nested);
      self.instances[initialiser].body.result = type_id;
      self.replace_body(initialiser, &value);
      self.rewrite(place, self.kind_of(self.computed_at_start(initialiser, span)), type_id);
    }
    _ => {}
  }
}

fn Checker.scalar_value(&self, node: ExprId) -> Option[Value] {
  match self.kind_of(node) {
    ExprKind.Integer(bits) => Some(Value.Integer(bits)),
    ExprKind.Float(number) => Some(Value.Float(number)),
    ExprKind.Text(text) => Some(Value.Text(self.names.text(text))),
    _ => None,
  }
}

pub fn Checker.constant_integer(&mut self, written: SyntaxId) -> Option[Int] {
  if self.signed_literal(written) is Some((literal, false)) && literal.high == 0 {
    return Some(literal.low as Int);
  }
  let length = (self.written_span(written), self.context.arguments);
  if !self.open_lengths.insert(length) {
    self.complain(length.0, "this constant depends on itself");
    return None;
  }
  let alone = self.check_alone(written, Some(INT));
  let outcome = self.evaluate_body(alone);
  self.open_lengths.remove(&length);
  match outcome {
    Outcome.Known(value) => return Some(value.integer()),
    Outcome.AtRunTime(place) => self.refuse_run_time(alone, place),
    Outcome.Failed => {}
  }
  None
}
