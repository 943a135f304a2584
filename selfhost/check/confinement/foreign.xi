// C functions, C strings, pointer casts and assembly.
module selfhost.check.confinement.foreign

use selfhost.check.expressions.mutation.Change;
use selfhost.check.program.Extern;
use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;
use selfhost.types.hooks.Need;
use selfhost.types.shape.Tag;
use selfhost.types.target.Target;

pub fn Checker.cast_pointer(&mut self, value: ExprId, to: TypeId, span: Span) -> Option[ExprId] {
  let from = self.type_of(value);
  if self.attempt.clause.is_none() { self.require_unsafe(span, "a cast from or to a pointer"); }
  if self.is_unknown(self.types.target(from).unwrap_or(UNIT)) && self.unify(from, to) {
    return Some(value);
  }
  match (self.types.kind(from), self.types.kind(to)) {
    (Type.Borrow(target, _), _)
      if self.shallow(target) == self.known.text
        && !(self.types.target(to) == Some(self.known.text)) => {
      self.cast_pointer(self.dereference(value), to, span)
    }
    (Type.Borrow(_, _), _) => Some(self.address_of_borrow(value, to)),
    (Type.Data(_, _), _) if from == self.known.text =>
      Some(self.cast(self.c_text(value, span), to)),
    (Type.Function(_, _), _) | (_, Type.Function(_, _)) => {
      self.need(Need.Foreign);
      self.need(Need.FunctionValues);
      Some(self.cast(value, to))
    }
    (Type.Pointer(_, _) | Type.Integer(_, _), Type.Pointer(_, _) | Type.Integer(_, _)) =>
      Some(self.cast(self.take(value), to)),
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

pub fn Checker.keeping_c_texts(&mut self, body: ExprId) -> ExprId {
  if self.frame.c_texts.take() is Some(texts) {
    let span = self.span_of(body);
    let empty =
      self.call_static(self.frame.body.locals[texts].type_id, "new", Slice[ExprId].empty(), span);
    return self.block([self.initialise(texts, empty)], body, span);
  }
  body
}

/// Whether a C function may be used here. Outside `unsafe`, a contract sanctions it.
pub fn Checker.check_c_use(&mut self, span: Span) -> Bool {
  self.frame.calls_c = true;
  if self.frame.safety == Safety.Unsafe { return true; }
  if !self.frame.is_closure && self.instances[self.attempt.instance].traits.has_contract {
    return true;
  }
  let help = "wrap it in `unsafe { … }`, or give this function a `requires` or `ensures` clause";
  self.report(
    Diagnostic.error(Code.T002, span, "a C function cannot be used in safe code").help(help),
  );
  false
}

fn Checker.crossing_types(&self, signature: Signature) -> Vec[TypeId] {
  var types = self.types_in(signature.parameters);
  types.push(signature.result);
  types
}

/// Refuses a parameter or result that C has no layout for.
pub fn Checker.check_c_signature(&mut self, function: FunctionId) {
  if self.functions[function].origin == Origin.Library { return; }
  if self.options.target == Target.Windows && self.signature(function).result.is_wide() {
    let message = "on Windows, a C function cannot return a 128-bit integer";
    let error = Diagnostic.error(Code.T001, self.functions[function].span, message);
    self.diagnostics.push(error.help("return it through a pointer"));
  }
  for type_id in self.crossing_types(self.signature(function)) {
    let is_converted =
      type_id == self.known.text || self.types.kind(type_id) is Type.Function(_, _);
    if is_converted || self.types.is_open(type_id) { continue; }
    let shape = self.shape_of(type_id);
    let has_own_tag = shape.tag is Tag.Stored(_)
      && self.declarations[self.types.data_of(type_id).unwrap()].has_payloads;
    if shape.is_bitwise && !has_own_tag { continue; }
    let message =
      "C has no type like " + self.quote_type(type_id) + ", so it cannot be passed by value";
    let help = "pass a pointer; a struct can hold `s.c_str()` or `f as *UInt8` in place of a `Str` or a function";
    self.diagnostics.push(
      Diagnostic.error(Code.T001, self.functions[function].span, message).help(help),
    );
  }
}

pub fn Checker.extern_for(&mut self, function: FunctionId) -> ExternId {
  if self.functions[function].as_extern is Some(existing) { return existing; }
  self.check_c_signature(function);
  let signature = self.signature(function);
  for type_id in self.crossing_types(signature) {
    if type_id == self.known.text || self.types.kind(type_id) is Type.Function(_, _) {
      self.need(Need.Foreign);
    }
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

pub fn Checker.call_c(
  &mut self,
  function: FunctionId,
  receiver: Option[ExprId],
  written: Slice[Argument],
  span: Span,
) -> ExprId {
  var given = written.to_vec();
  if receiver is Some(first) { given.insert(0, Argument.Typed(first)); }
  if !self.signature(function).generics.is_empty() {
    return self.fail(span, "a C function cannot be generic");
  }
  let id = self.extern_for(function);
  let declared = self.externs[id];
  let is_allowed = self.check_c_use(span);
  let fixed = if declared.is_variadic {
    declared.parameters.len().min(given.len())
  } else {
    given.len()
  };
  let passed = self.pass_all(given.slice(0, fixed), &self.types_in(declared.parameters), span);
  if passed.is_none() { return self.damaged(span); }
  var nodes = passed.unwrap();
  for argument in given.slice(fixed, given.len()) {
    nodes.push(self.promote(self.check_argument(argument, self.fresh())));
  }
  let call = self.node(ExprKind.CallC(id, self.list(&nodes)), declared.result, span);
  if self.frame.safety == Safety.Unsafe || !is_allowed {
    call
  } else {
    self.region(RegionKind.CCall, span, None, call, span)
  }
}

/// An argument for C's `...`.
fn Checker.promote(&mut self, node: ExprId) -> ExprId {
  let type_id = self.known_type_of(node);
  if type_id == self.known.text { self.need(Need.Foreign); }
  match self.types.kind(type_id) {
    Type.Float(_) => self.cast(node, FLOAT64),
    Type.Bool | Type.Integer(1 | 2, _) => self.cast(node, INT32),
    Type.Borrow(target, _) =>
      self.address_of_borrow(node, self.pointer_to(target, PointerKind.Raw)),
    _ => node,
  }
}

pub fn Checker.check_assembly(&mut self, written: syntax.Assembly, span: Span) -> ExprId {
  if self.frame.safety != Safety.Unsafe {
    self.report(
      Diagnostic.error(Code.T004, span, "`asm` needs an `unsafe` block")
        .help("wrap it in `unsafe { … }`"),
    );
  }
  let outputs = self.assembly_operands(written.outputs, true);
  let inputs = self.assembly_operands(written.inputs, false);
  var clobbers = Vec[Name].new();
  for clobber in self.tree.expr_lists.slice(written.clobbers) {
    if self.tree.exprs[clobber].kind is Syntax.String(name) { clobbers.push(name); }
  }
  let assembly = Assembly{
    template: written.template.text,
    template_span: written.template.span,
    outputs,
    inputs,
    clobbers,
  };
  self.node(ExprKind.Assembly(self.frame.body.assemblies.add(assembly)), UNIT, span)
}

fn Checker.assembly_operands(
  &mut self,
  written: Run[syntax.AssemblyOperand],
  are_outputs: Bool,
) -> Vec[AssemblyOperand] {
  var operands = Vec[AssemblyOperand].new();
  for operand in self.tree.operands.slice(written) {
    let value = self.peel(self.check(operand.value, Wanted.Anything));
    let type_id = self.known_type_of(value);
    let is_scalar = type_id.is_number()
      || type_id == BOOL
      || type_id == CHAR
      || self.types.kind(type_id) is Type.Pointer(_, _);
    if !is_scalar || type_id.is_wide() {
      self.fail_on(
        type_id,
        self.span_of(value),
        self.quote_type(type_id) + " does not fit a register",
      );
    }
    if are_outputs { self.change(value, Change.Assignment); }
    operands.push(AssemblyOperand{
      constraint: operand.constraint.text,
      value,
      span: operand.constraint.span,
    });
  }
  operands
}
