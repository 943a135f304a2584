// `unsafe` and `checked` blocks, and the gates that keep what they allow inside them.
// The gates that need data flow, T005 and T006, are in `safety`.
module selfhost.check.confinement.regions

use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;
use selfhost.types.hooks.Need;
use xiom.mem;

fn Checker.is_direct(&self) -> Bool { self.instances[self.attempt.instance].traits.is_direct }

pub fn Checker.check_region(
  &mut self,
  keyword: syntax.Confinement,
  reason: Option[Name],
  body: SyntaxId,
  wanted: Wanted,
  span: Span,
) -> ExprId {
  let is_unsafe = keyword == syntax.Confinement.Unsafe;
  let word = Span{ start: span.start, end: span.start.forward(if is_unsafe { 6 } else { 7 }) };
  self.check_reason(reason, word);
  let inner = if is_unsafe || self.frame.safety == Safety.Unsafe {
    Safety.Unsafe
  } else {
    Safety.Checked
  };
  let outer = mem.replace(&mut self.frame.safety, inner);
  let outer_texts = self.frame.c_texts.take();
  var value = match self.tree.exprs[body].kind {
    Syntax.Block(statements, tail) =>
      self.check_block(statements, tail, wanted, is_unsafe, self.written_span(body)),
    _ => self.check(body, wanted),
  };
  value = self.keeping_c_texts(value);
  self.frame.c_texts = outer_texts;
  self.frame.safety = outer;
  self.region(
    if is_unsafe { RegionKind.Unsafe } else { RegionKind.Checked },
    word,
    reason,
    value,
    span,
  )
}

pub fn Checker.region(
  &mut self,
  kind: RegionKind,
  keyword: Span,
  reason: Option[Name],
  body: ExprId,
  span: Span,
) -> ExprId {
  let is_direct = self.is_direct();
  if !is_direct { self.need(Need.Confinement); }
  let may_retry = kind == RegionKind.Unsafe
    && !(self.attempt.function is Some(function) && !self.functions[function].may_retry);
  let region = Region{
    kind,
    keyword,
    reason,
    is_direct,
    may_retry,
    body,
    on_fault: NOTHING,
    returns_fault: false,
  };
  self.node(ExprKind.Region(self.frame.body.regions.add(region)), self.type_of(body), span)
}

fn Checker.check_reason(&mut self, reason: Option[Name], keyword: Span) {
  if self.origin().is_trusted() { return; }
  if !self.options.previews_reasons && reason.is_some() {
    let message = "a block's reason is a preview feature, which needs --preview checked_reasons";
    self.report(Diagnostic.error(Code.E1100, keyword, message));
  } elif self.options.previews_reasons
    && !(reason is Some(text) && !self.names.text(text).trim().is_empty())
  {
    let help = "say what it relies on, as in `" + self.files.text_of(keyword)
      + " \"the index is below the length\" { … }`";
    self.report(
      Diagnostic.error(Code.E1301, keyword, "this block must state its reason").help(help),
    );
  }
}

/// Gives each confined block of the frame the value that its function returns after a fault.
pub fn Checker.finish_regions(&mut self) {
  self.frame.body.root = self.keeping_c_texts(self.frame.body.root);
  for id in self.frame.body.regions.ids() {
    let region = self.frame.body.regions[id];
    if region.is_direct { continue; }
    let span = region.keyword;
    let result = self.require_whole(self.frame.body.result);
    let returns_fault = self.result_error_named("HardwareFault").is_some();
    let zero = if returns_fault {
      Some(self.construct(
        result,
        ERR,
        [self.call_hook("claim_fault", Slice[ExprId].empty(), span)],
        span,
      ))
    } else {
      self.zero(result, true, span)
    };
    if zero.is_none() {
      let message = "after a fault in this block the function must return, but "
        + self.quote_type(result) + " has no zero";
      let help = "return `Result[" + self.types.describe(result, self.names)
        + ", HardwareFault]`, or give the type a `default()`";
      return self.report(Diagnostic.error(Code.T009, span, message).help(help));
    }
    self.frame.body.regions[id].on_fault = zero.unwrap();
    self.frame.body.regions[id].returns_fault = returns_fault;
  }
}

pub fn Checker.check_whole_body_rule(&mut self, function: FunctionId, written: syntax.Function) {
  if self.functions[function].traits.is_direct { return; }
  for clause in self.tree.clauses.slice(written.clauses) {
    if clause.kind == syntax.ClauseKind.Requires { return; }
  }
  if self.sole_expression(written.body.unwrap()) is Some(sole)
    && self.tree.exprs[sole].kind is Syntax.Confined(syntax.Confinement.Unsafe, _, _)
  {
    let message = "the whole body of " + self.quote(self.functions[function].name)
      + " is an `unsafe` block, so it must declare `requires`";
    let help = "state what callers must ensure, or write `requires: true` if there is nothing";
    self.report(Diagnostic.error(Code.T007, self.functions[function].span, message).help(help));
  }
}

fn Checker.sole_expression(&self, written: SyntaxId) -> Option[SyntaxId] {
  let sole = match self.tree.exprs[written].kind {
    Syntax.Block(statements, Some(tail)) if statements.is_empty() => tail,
    Syntax.Block(statements, None) if statements.len() == 1 => {
      match self.tree.statements[self.tree.statement_lists.at(statements, 0)].kind {
        syntax.StatementKind.Expr(value) => value,
        _ => return None,
      }
    }
    _ => return None,
  };
  if self.tree.exprs[sole].kind is Syntax.Return(value) { value } else { Some(sole) }
}

pub fn Checker.require_unsafe(&mut self, span: Span, what: Str) {
  if self.frame.safety == Safety.Unsafe { return; }
  self.report(
    Diagnostic.error(Code.T003, span, what + " needs an `unsafe` block")
      .help("wrap it in `unsafe { … }`"),
  );
}

pub fn Checker.require_block(&mut self, span: Span, what: Str) {
  if self.frame.safety != Safety.Safe { return; }
  let message = what + " needs a `checked` or `unsafe` block";
  self.report(Diagnostic.error(Code.E1300, span, message).help("wrap it in `checked { … }`"));
}

/// For a call, or a function that is made into a value.
pub fn Checker.check_callable_here(&mut self, function: FunctionId, span: Span) {
  if self.functions[function].is_unchecked {
    self.require_block(span, "the unchecked function " + self.quote(self.functions[function].name));
  }
}

/// Safe code cannot return a `*T`. A generic function that is merely given one is not to blame.
pub fn Checker.check_returned(&mut self, value: ExprId) {
  let result = self.frame.body.result;
  if result.is_number()
    || result == UNIT
    || self.frame.safety == Safety.Unsafe
    || self.origin() == Origin.Library
  {
    return;
  }
  let declared = match self.attempt.function {
    Some(function) if !self.frame.is_closure => self.signature(function).result,
    _ => self.resolve(result),
  };
  if self.holds_raw_pointer(declared) && self.safe_source(value) is Some(source) {
    self.require_unsafe(self.span_of(source), "returning a raw pointer");
  }
}

/// A branch of `value` that is not in an `unsafe` block.
fn Checker.safe_source(&self, value: ExprId) -> Option[ExprId] {
  if self.type_of(value) == NEVER || self.type_of(value) == ERROR { return None; }
  match self.kind_of(value) {
    ExprKind.Region(region) if self.frame.body.regions[region].kind == RegionKind.Unsafe => None,
    ExprKind.Block(_, inner) => self.safe_source(inner),
    ExprKind.If(_, then, otherwise) => if self.safe_source(then) is Some(found) {
      Some(found)
    } else {
      self.safe_source(otherwise)
    },
    ExprKind.Match(_, arms) => {
      for arm in self.frame.body.arms.slice(arms) {
        if self.safe_source(arm.body) is Some(found) { return Some(found); }
      }
      None
    }
    ExprKind.Construct(_, fields) if fields.is_empty() => None,
    _ => Some(value),
  }
}

fn Checker.holds_raw_pointer(&mut self, id: TypeId) -> Bool {
  if self.pointer_free.contains(&id) { return false; }
  var seen = Set[TypeId].new();
  var waiting = [id];
  while waiting.pop() is Some(next) {
    if self.pointer_free.contains(&next) || self.is_too_deep(next) || !seen.insert(next) {
      continue;
    }
    match self.types.kind(next) {
      Type.Pointer(_, kind) => if kind == PointerKind.Raw { return true; },
      Type.Function(_, _) | Type.Borrow(_, _) => {}
      Type.Data(data, _) if !self.types.data[data].in_library => {
        for variant in 0..self.variant_count(next) {
          for field in self.fields_of(next, variant as Int32) { waiting.push(field.type_id); }
        }
      }
      kind => waiting.extend(&self.types.parts(kind)),
    }
  }
  for clean in seen { self.pointer_free.insert(clean); }
  false
}
