// `unsafe` and `checked` blocks, C calls and assembly, and the gates that keep each in its place.
// The gates that need data flow, T005 and T006, are in `safety`.
module selfhost.check.regions

use selfhost.check.mutation.Change;
use selfhost.check.program.Extern;
use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;
use selfhost.types.hooks.Need;
use xiom.mem;

fn Checker.is_direct(&self) -> Bool { self.instances[self.attempt.instance].traits.is_direct }

pub fn Checker.check_region(&mut self, keyword: syntax.Confinement, reason: Option[Name], body: SyntaxId, wanted: Wanted, span: Span) -> ExprId {
  let is_unsafe = keyword == syntax.Confinement.Unsafe;
  let word = Span{ start: span.start, end: span.start.forward(if is_unsafe { 6 } else { 7 }) };
  self.check_reason(reason, word);
  let inner = if is_unsafe || self.frame.safety == Safety.Unsafe { Safety.Unsafe } else { Safety.Checked };
  let outer = mem.replace(&mut self.frame.safety, inner);
  let outer_texts = self.frame.c_texts.take();
  var value = match self.tree.exprs[body].kind {
    Syntax.Block(statements, tail) => self.check_block(statements, tail, wanted, is_unsafe, self.written_span(body)),
    _ => self.check(body, wanted),
  };
  value = self.keeping_c_texts(value);
  self.frame.c_texts = outer_texts;
  self.frame.safety = outer;
  self.region(if is_unsafe { RegionKind.Unsafe } else { RegionKind.Checked }, word, reason, value, span)
}

fn Checker.region(&mut self, kind: RegionKind, keyword: Span, reason: Option[Name], body: ExprId, span: Span) -> ExprId {
  let is_direct = self.is_direct();
  if !is_direct { self.need(Need.Confinement); }
  let may_retry = kind == RegionKind.Unsafe && !(self.attempt.function is Some(function) && !self.functions[function].may_retry);
  let region = Region{ kind, keyword, reason, is_direct, may_retry, body, on_fault: NOTHING, returns_fault: false };
  self.node(ExprKind.Region(self.frame.body.regions.add(region)), self.type_of(body), span)
}

fn Checker.check_reason(&mut self, reason: Option[Name], keyword: Span) {
  if self.origin().is_trusted() { return; }
  if !self.options.previews_reasons && reason.is_some() {
    let message = "a block's reason is a preview feature, which needs --preview checked_reasons";
    self.report(Diagnostic.error(Code.E1100, keyword, message));
  } elif self.options.previews_reasons && !(reason is Some(text) && !self.names.text(text).trim().is_empty()) {
    let help = "say what it relies on, as in `" + self.files.text_of(keyword) + " \"the index is below the length\" { … }`";
    self.report(Diagnostic.error(Code.E1301, keyword, "this block must state its reason").help(help));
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
      Some(self.construct(result, ERR, [self.call_hook("claim_fault", Slice[ExprId].empty(), span)], span))
    } else {
      self.zero(result, true, span)
    };
    if zero.is_none() {
      let message = "after a fault in this block the function must return, but " + self.quote_type(result) + " has no zero";
      let help = "return `Result[" + self.types.describe(result, self.names) + ", HardwareFault]`, or give the type a `default()`";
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
  if self.sole_expression(written.body.unwrap()) is Some(sole) && self.tree.exprs[sole].kind is Syntax.Confined(syntax.Confinement.Unsafe, _, _) {
    let message = "the whole body of " + self.quote(self.functions[function].name) + " is an `unsafe` block, so it must declare `requires`";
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
  self.report(Diagnostic.error(Code.T003, span, what + " needs an `unsafe` block").help("wrap it in `unsafe { … }`"));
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
  if result.is_number() || result == UNIT || self.frame.safety == Safety.Unsafe || self.origin() == Origin.Library { return; }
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
    ExprKind.If(_, then, otherwise) => if self.safe_source(then) is Some(found) { Some(found) } else { self.safe_source(otherwise) },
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
    if self.pointer_free.contains(&next) || self.is_too_deep(next) || !seen.insert(next) { continue; }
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

pub fn Checker.cast_pointer(&mut self, value: ExprId, to: TypeId, span: Span) -> Option[ExprId] {
  let from = self.type_of(value);
  if self.attempt.clause.is_none() { self.require_unsafe(span, "a cast from or to a pointer"); }
  if self.is_unknown(self.types.target(from).unwrap_or(UNIT)) && self.unify(from, to) { return Some(value); }
  match (self.types.kind(from), self.types.kind(to)) {
    (Type.Borrow(target, _), _) if self.shallow(target) == self.known.text && !(self.types.target(to) == Some(self.known.text)) => {
      self.cast_pointer(self.dereference(value), to, span)
    }
    (Type.Borrow(_, _), _) => Some(self.address_of_borrow(value, to)),
    (Type.Data(_, _), _) if from == self.known.text => Some(self.cast(self.c_text(value, span), to)),
    (Type.Function(_, _), _) | (_, Type.Function(_, _)) => {
      self.need(Need.Foreign);
      self.need(Need.FunctionValues);
      Some(self.cast(value, to))
    }
    (Type.Pointer(_, _) | Type.Integer(_, _), Type.Pointer(_, _) | Type.Integer(_, _)) => Some(self.cast(self.take(value), to)),
    _ => None,
  }
}

/// A pointer to `text` with a NUL after it, which lasts until the block ends.
pub fn Checker.c_text(&mut self, text: ExprId, span: Span) -> ExprId {
  if self.frame.c_texts.is_none() {
    let texts = self.types.instance(self.known.vector, [self.known.text]);
    self.frame.c_texts = Some(self.new_local(self.words.blank, texts, LocalKind.Temporary, span));
  }
  self.call_hook("keep_c_text", [text, self.local(self.frame.c_texts.unwrap(), span)], span)
}

fn Checker.keeping_c_texts(&mut self, body: ExprId) -> ExprId {
  if self.frame.c_texts.take() is Some(texts) {
    let span = self.span_of(body);
    let empty = self.call_static(self.frame.body.locals[texts].type_id, "new", Slice[ExprId].empty(), span);
    return self.block([self.initialise(texts, empty)], body, span);
  }
  body
}

/// Whether a C function may be used here. Outside `unsafe`, a contract sanctions it.
pub fn Checker.check_c_use(&mut self, span: Span) -> Bool {
  self.frame.calls_c = true;
  if self.frame.safety == Safety.Unsafe { return true; }
  if !self.frame.is_closure && self.instances[self.attempt.instance].traits.has_contract { return true; }
  let help = "wrap it in `unsafe { … }`, or give this function a `requires` or `ensures` clause";
  self.report(Diagnostic.error(Code.T002, span, "a C function cannot be used in safe code").help(help));
  false
}

pub fn Checker.extern_for(&mut self, function: FunctionId) -> ExternId {
  if self.functions[function].as_extern is Some(existing) { return existing; }
  let signature = self.signature(function);
  var crossing = self.types_in(signature.parameters);
  crossing.push(signature.result);
  for type_id in crossing {
    if type_id == self.known.text || self.types.kind(type_id) is Type.Function(_, _) { self.need(Need.Foreign); }
  }
  let id = self.externs.add(Extern{
    name: self.functions[function].name,
    span: self.functions[function].span,
    origin: self.functions[function].origin,
    parameters: signature.parameters,
    result: signature.result,
    is_variadic: self.written_function(self.site_of(function)).is_variadic,
  });
  self.functions[function].as_extern = Some(id);
  id
}

pub fn Checker.call_c(&mut self, function: FunctionId, receiver: Option[ExprId], written: Slice[Argument], span: Span) -> ExprId {
  var given = written.to_vec();
  if receiver is Some(first) { given.insert(0, Argument.Typed(first)); }
  if !self.signature(function).generics.is_empty() { return self.fail(span, "a C function cannot be generic"); }
  let id = self.extern_for(function);
  let declared = self.externs[id];
  let is_allowed = self.check_c_use(span);
  let fixed = if declared.is_variadic { declared.parameters.len().min(given.len()) } else { given.len() };
  let passed = self.pass_all(given.slice(0, fixed), &self.types_in(declared.parameters), span);
  if passed.is_none() { return self.damaged(span); }
  var nodes = passed.unwrap();
  for argument in given.slice(fixed, given.len()) { nodes.push(self.promote(self.check_argument(argument, self.fresh()))); }
  let call = self.node(ExprKind.CallC(id, self.list(&nodes)), declared.result, span);
  if self.frame.safety == Safety.Unsafe || !is_allowed { call } else { self.region(RegionKind.CCall, span, None, call, span) }
}

/// An argument for C's `...`.
fn Checker.promote(&mut self, node: ExprId) -> ExprId {
  let type_id = self.known_type_of(node);
  if type_id == self.known.text { self.need(Need.Foreign); }
  match self.types.kind(type_id) {
    Type.Float(_) => self.cast(node, FLOAT64),
    Type.Bool | Type.Integer(1 | 2, _) => self.cast(node, INT32),
    Type.Borrow(target, _) => self.address_of_borrow(node, self.pointer_to(target, PointerKind.Raw)),
    _ => node,
  }
}

pub fn Checker.check_assembly(&mut self, written: syntax.Assembly, span: Span) -> ExprId {
  if self.frame.safety != Safety.Unsafe {
    self.report(Diagnostic.error(Code.T004, span, "`asm` needs an `unsafe` block").help("wrap it in `unsafe { … }`"));
  }
  let outputs = self.assembly_operands(written.outputs, true);
  let inputs = self.assembly_operands(written.inputs, false);
  var clobbers = Vec[Name].new();
  for clobber in self.tree.expr_lists.slice(written.clobbers) {
    if self.tree.exprs[clobber].kind is Syntax.String(name) { clobbers.push(name); }
  }
  let assembly = Assembly{ template: written.template.text, template_span: written.template.span, outputs, inputs, clobbers };
  self.node(ExprKind.Assembly(self.frame.body.assemblies.add(assembly)), UNIT, span)
}

fn Checker.assembly_operands(&mut self, written: Run[syntax.AssemblyOperand], are_outputs: Bool) -> Vec[AssemblyOperand] {
  var operands = Vec[AssemblyOperand].new();
  for operand in self.tree.operands.slice(written) {
    let value = self.peel(self.check(operand.value, Wanted.Anything));
    let type_id = self.known_type_of(value);
    let is_scalar = type_id.is_number() || type_id == BOOL || type_id == CHAR || self.types.kind(type_id) is Type.Pointer(_, _);
    if !is_scalar || type_id.is_wide() {
      self.fail_on(type_id, self.span_of(value), self.quote_type(type_id) + " does not fit a register");
    }
    if are_outputs { self.change(value, Change.Assignment); }
    operands.push(AssemblyOperand{ constraint: operand.constraint.text, value, span: operand.constraint.span });
  }
  operands
}
