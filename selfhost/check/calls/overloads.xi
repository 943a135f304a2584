// Chooses among functions of one name by the arguments of a call.
module selfhost.check.calls.overloads

use selfhost.check.expressions.literals.Firmness;
use selfhost.check.vocabulary.*;

/// Where opened modules share a function's name, the arguments decide.
pub fn Checker.call_overloaded(
  &mut self,
  name: Identifier,
  given: Slice[Argument],
  wanted: Wanted,
  span: Span,
) -> ExprId {
  let arguments = self.typed_ahead(given);
  var best = Vec[FunctionId].new();
  var best_score = 0;
  for item in self.lookup(name.name) {
    if item is Item.Function(function) {
      let score = self.fit(function, &arguments);
      if score > best_score { best.clear(); }
      if score >= best_score && score > 0 { best.push(function); }
      best_score = best_score.max(score);
    }
  }
  // Among the library's own, the first module opened wins; its namesakes do the same job.
  if best.len() == 1 || (best.len() > 1 && self.functions[best[0]].origin == Origin.Library) {
    return self.call(Callee.of(best[0]), None, &arguments, wanted, span);
  }
  self.report_ambiguity(name);
  self.abandon(&arguments, span)
}

/// Checks the arguments that need no context.
pub fn Checker.typed_ahead(&mut self, given: Slice[Argument]) -> Vec[Argument] {
  var arguments = given.to_vec();
  for argument in &mut arguments {
    if *argument is Argument.Written(written)
      && self.firmness(written) == Firmness.Typed
      && !self.is_closure(*argument)
    {
      *argument = Argument.Typed(self.check(written, Wanted.Anything));
    }
  }
  arguments
}

/// A type may have one `from` for each type that converts to it.
pub fn Checker.is_conversion(&self, function: FunctionId) -> Bool {
  self.functions[function].origin != Origin.Library
    && self.names.text(self.functions[function].name) == "from"
}

/// The `from` that takes `given` best, among `last` and those declared before it.
pub fn Checker.best_conversion(
  &mut self,
  last: Option[FunctionId],
  given: Slice[Argument],
) -> Option[FunctionId] {
  var (next, best_score) = (last, 0);
  var best: Option[FunctionId] = None;
  while next is Some(from) {
    let score = if self.is_conversion(from) { self.fit(from, given) } else { 0 };
    if score > best_score { best = Some(from); }
    best_score = best_score.max(score);
    next = self.functions[from].sibling;
  }
  best
}

pub fn Checker.call_conversion(
  &mut self,
  callee: Callee,
  given: Slice[Argument],
  wanted: Wanted,
  span: Span,
) -> ExprId {
  let arguments = self.typed_ahead(given);
  let function = self.best_conversion(Some(callee.function), &arguments).unwrap_or(callee.function);
  self.call(Callee{ function, ..callee }, None, &arguments, wanted, span)
}

/// 0 if the arguments cannot be passed to `function`, and more the better they fit.
pub fn Checker.fit(&mut self, function: FunctionId, given: Slice[Argument]) -> Int {
  let arguments = self.fresh_list(self.signature(function).generics.len());
  let parameters = self.parameter_types(function, &arguments);
  if parameters.len() != given.len() { return 0; }
  var score = if self.functions[function].origin == Origin.Library { 1 } else { 2 };
  for position in 0..given.len() {
    let wanted = self.referent(parameters[position]);
    let found = match given[position] {
      Argument.Typed(node) => self.referent(self.type_of(node)),
      Argument.Written(written) => match self.firmness(written) {
        Firmness.IntegerLiteral => INT,
        Firmness.FloatLiteral => FLOAT64,
        Firmness.Typed => wanted,
      },
    };
    let converts = (
      found.is_number()
        && wanted.is_number()
        && (found.is_float() == wanted.is_float() || given[position] is Argument.Written(_))
    )
      || (self.element_of(found).is_some() && self.argument_of(wanted, self.known.slice).is_some())
      || (self.wrapped_type(found) is Some(contents) && self.could_unify(contents, wanted));
    if found == wanted {
      score += 4;
    } elif self.could_unify(found, wanted) {
      score += 2;
    } elif !converts {
      return 0;
    }
  }
  score
}
