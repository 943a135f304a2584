// What may cross to another thread, and which globals it may reach there.
//
// The library's functions that start threads have `Send` and `Sync` bounds, so the rules are
// checked at their calls. A function value that is written at the call is judged by itself; for
// any other, see `hidden`.
module selfhost.safety.threads

use selfhost.check.program.Program;
use selfhost.check.typed.Body;
use selfhost.check.typed.ExprId;
use selfhost.check.typed.ExprKind;
use selfhost.check.typed.GlobalId;
use selfhost.check.typed.PatternKind;
use selfhost.flow.facts.Dispatch;
use selfhost.flow.summaries.Summaries;
use selfhost.safety.hidden.candidates;
use selfhost.safety.hidden.is_record;
use selfhost.safety.requests.at_request;
use selfhost.safety.requests.request_of;
use selfhost.safety.sharing.Bound;
use selfhost.safety.sharing.Sharing;
use selfhost.source.diagnostic.Code;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.files.Origin;
use selfhost.source.names.Names;
use selfhost.source.span.Span;
use selfhost.support.pool.Run;
use selfhost.types.describe;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;

/// A call of an instance that has such bounds.
type Crossing = { caller: InstanceId; callee: InstanceId; arguments: Run[ExprId]; span: Span; }

type Threads = {
  program: &Program;
  summaries: &Summaries;
  names: &Names;
  sharing: Sharing;
  /// The globals that a second thread reaches, and a call that starts one.
  reached: Map[GlobalId, Span];
  diagnostics: &mut Vec[Diagnostic];
}

pub fn check_threads(
  program: &Program,
  summaries: &Summaries,
  names: &Names,
  diagnostics: &mut Vec[Diagnostic],
) {
  var threads = Threads{
    program: program,
    summaries: summaries,
    names: names,
    sharing: Sharing.new(program, &summaries.facts),
    reached: Map[GlobalId, Span].new(),
    diagnostics: diagnostics,
  };
  for caller in program.instances.ids() { threads.check_calls(caller); }
  threads.check_globals();
}

fn Threads.has_bounds(&self, id: InstanceId) -> Bool {
  let instance = &self.program.instances[id];
  !instance.must_send.is_empty() || !instance.must_sync.is_empty()
}

fn Threads.check_calls(&mut self, caller: InstanceId) {
  let body = &self.program.instances[caller].body;
  var crosses = false;
  for callee in body.callees { crosses = crosses || self.has_bounds(callee); }
  if !crosses { return; }
  for expr in body.exprs.items {
    if expr.kind is ExprKind.Call(callee, arguments) | ExprKind.MethodCall(callee, arguments) {
      let crossing = Crossing{ caller, callee, arguments, span: expr.span };
      for type_id in self.program.instances[callee].must_send {
        self.check(crossing, type_id, Bound.Send);
      }
      for type_id in self.program.instances[callee].must_sync {
        self.check(crossing, type_id, Bound.Sync);
      }
    }
  }
}

fn Threads.check(&mut self, crossing: Crossing, type_id: TypeId, bound: Bound) {
  let caller = &self.program.instances[crossing.caller];
  let is_library = caller.origin == Origin.Library;
  // What it only passes on was judged where it came in, with more to go on.
  if self.has_bounds(crossing.caller) && (is_library || caller.must_send.contains(&type_id)) {
    return;
  }
  let arguments = caller.body.lists.slice(crossing.arguments);
  let is_passed = arguments.any(|argument| caller.body.exprs[argument].type_id == type_id);
  if self.program.types.kind(type_id) is Type.Function(_, _) {
    var is_known = true;
    for argument in arguments {
      if caller.body.exprs[argument].type_id != type_id { continue; }
      match caller.body.exprs[origin_of(&caller.body, argument)].kind {
        ExprKind.Function(function) => self.reach(crossing, function.index),
        ExprKind.BoxClosure(closure) =>
          self.judge(crossing, caller.body.exprs[closure].type_id, bound, false),
        _ => is_known = false,
      }
    }
    if is_passed && (is_known || self.is_tested(type_id, bound)) { return; }
    if let Some(node) = self.summaries.effects.dispatches.get(&Dispatch{ type_id, method: 0 }) {
      self.reach(crossing, node);
    }
  }
  self.judge(crossing, type_id, bound, is_passed);
}

/// True if a value of a `fn` type may be fit to cross, so that it is left to the test at run time.
fn Threads.is_tested(&self, type_id: TypeId, bound: Bound) -> Bool {
  self.program.types.kind(type_id) is Type.Function(_, _)
    && candidates(self.program, self.summaries, type_id, bound).has_fit
}

/// With `is_passed`, the function values in the fields of `whole` can be tested at run time.
fn Threads.culprit(
  &mut self,
  whole: TypeId,
  bound: Bound,
  minds_views: Bool,
  is_passed: Bool,
) -> Option[TypeId] {
  if is_passed && self.is_tested(whole, bound) { return None; }
  if !is_passed || !is_record(self.program, whole) {
    return self.sharing.culprit(whole, bound, minds_views);
  }
  for field in self.program.types.fields_of(whole, 0) {
    if let Some(culprit) = self.culprit(field.type_id, bound, minds_views, true) {
      return Some(culprit);
    }
  }
  None
}

fn Threads.judge(&mut self, crossing: Crossing, type_id: TypeId, bound: Bound, is_passed: Bool) {
  if self.program.types.kind(type_id) is Type.Closure(body) { self.reach(crossing, body.index); }
  self.reach(crossing, self.summaries.effects.node_of_type(type_id));
  // The library stores what it sends, so the borrow check already refuses a view.
  let minds_views = self.program.instances[crossing.callee].origin != Origin.Library;
  if let Some(culprit) = self.culprit(type_id, bound, minds_views, is_passed) {
    let diagnostic = self.refuse(crossing.span, type_id, culprit, bound);
    self.diagnostics.push(at_request(self.program, crossing.caller, diagnostic));
  }
}

/// The expression that gave `expr` its value, through locals that never change.
fn origin_of(body: &Body, expr: ExprId) -> ExprId {
  match body.exprs[expr].kind {
    ExprKind.Take(place) => origin_of(body, place),
    ExprKind.Local(local) if !body.locals[local].is_changed => {
      for statement in body.exprs.items {
        if statement.kind is ExprKind.Let(pattern, value)
          && body.patterns[pattern].kind is PatternKind.Bind(bound)
          && bound == local
        {
          return origin_of(body, value);
        }
      }
      expr
    }
    _ => expr,
  }
}

fn Threads.describe(&self, type_id: TypeId) -> Str {
  "`" + self.program.types.describe(type_id, self.names) + "`"
}

fn Threads.refuse(&self, span: Span, whole: TypeId, culprit: TypeId, bound: Bound) -> Diagnostic {
  let name = self.describe(culprit);
  let message = match bound {
    Bound.Send => name + " is not `Send`, so it cannot go to another thread",
    Bound.Sync => name + " is not `Sync`, so threads cannot share it",
  };
  let caption = match self.program.types.kind(whole) {
    Type.Closure(_) => "this captures it",
    Type.Function(_, _) => "some closure of the type " + self.describe(whole) + " captures it",
    _ if whole == culprit => "needed here",
    _ => self.describe(whole) + " holds it",
  };
  Diagnostic.error(Code.E004, span, message)
    .label(span, caption)
    .help("share with `Arc`, change through a `Mutex` or an atomic, or send a copy of the value")
}

fn Threads.reach(&mut self, crossing: Crossing, node: Int) {
  var span = crossing.span;
  if self.program.instances[crossing.caller].origin == Origin.Library
    && request_of(self.program, crossing.caller) is Some((_, request))
  {
    span = request;
  }
  for global in self.program.globals.ids() {
    if self.summaries.effects.usage(node, global).is_used && !self.reached.contains_key(&global) {
      self.reached.insert(global, span);
    }
  }
}

fn Threads.check_globals(&mut self) {
  var reported = Set[GlobalId].new();
  for mention in self.summaries.effects.mentions {
    if self.reached.get(&mention.global) is Some(start)
      && mention.is_change
      && reported.insert(mention.global)
    {
      let name = self.names.text(self.program.globals[mention.global].name);
      self.diagnostics.push(
        Diagnostic.error(
          Code.E004,
          mention.span,
          "the global `" + name + "` is changed, and a second thread can reach it",
        )
          .label(mention.span, "changed here")
          .label(start, "this thread uses `" + name + "`")
          .help("make it an atomic, or put it in a `Mutex`"),
      );
    }
  }
  for (id, start) in self.reached {
    let global = &self.program.globals[id];
    if !reported.contains(&id)
      && self.sharing.culprit(global.type_id, Bound.Sync, false) is Some(culprit)
    {
      let name = self.names.text(global.name);
      let message = "a second thread can reach the global `" + name + "`, but "
        + self.describe(culprit) + " is not `Sync`";
      self.diagnostics.push(
        Diagnostic.error(Code.E004, start, message)
          .label(start, "this thread uses `" + name + "`")
          .label(global.span, "declared here")
          .help("use `Arc` for `Rc`, and a `Mutex` or an atomic for a cell"),
      );
    }
  }
}
