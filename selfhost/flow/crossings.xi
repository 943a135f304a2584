// What crosses to another thread, and which globals it reaches there.
//
// The library's functions that start threads have `Send` and `Sync` bounds, so the rules are
// checked at their calls. What is certain to break one is refused. A function value that only may
// is left to run time: one that reaches a *racy* global runs on the first thread alone, and a
// closure whose captures cannot cross stays with the thread that made it.
module selfhost.flow.crossings

use selfhost.check.program.Program;
use selfhost.check.typed.Body;
use selfhost.check.typed.ExprId;
use selfhost.check.typed.ExprKind;
use selfhost.check.typed.GlobalId;
use selfhost.check.typed.PatternKind;
use selfhost.flow.effects.Effects;
use selfhost.flow.facts.Dispatch;
use selfhost.flow.facts.Facts;
use selfhost.flow.races.Races;
use selfhost.flow.sharing.Bound;
use selfhost.flow.sharing.Sharing;
use selfhost.flow.sharing.Verdict;
use selfhost.source.files.Origin;
use selfhost.source.span.Span;
use selfhost.support.pool.Run;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;

/// Where a call has `Send` or `Sync` bounds.
pub type Site = { caller: InstanceId; span: Span; }

/// `culprit`, in `whole`, does not meet `bound`.
pub type Refusal = { site: Site; whole: TypeId; culprit: TypeId; bound: Bound; }

pub type Crossings = {
  refusals: Vec[Refusal];
  /// The racy globals that a second thread reaches, and a call that starts one.
  reached: Map[GlobalId, Site];
  /// The `fn` types whose values may cross.
  functions: Map[(TypeId, Bound), Verdict];
  /// The instances that reach a racy global, and those of them that a second thread might call.
  racy: Set[InstanceId];
  first_thread_only: Set[InstanceId];
  /// The captures of the closures that stay with the thread that made them.
  pinned: Set[TypeId];
}

type Search = {
  program: &Program;
  effects: &Effects;
  sharing: Sharing;
  refusals: Vec[Refusal];
  /// The nodes of `effects` that start on another thread.
  starts: Vec[(Int, Site)];
}

pub fn Crossings.new(program: &Program, facts: &Facts, effects: &Effects) -> Crossings {
  var search = Search{
    program: program,
    effects: effects,
    sharing: Sharing.new(program, facts),
    refusals: Vec[Refusal].new(),
    starts: Vec[(Int, Site)].new(),
  };
  for caller in program.instances.ids() { search.check_calls(caller); }
  var races = Races.new(program, facts, effects);
  let may_call = races.find_possible(&search.starts, &mut search.sharing);
  var pinned = Set[TypeId].new();
  for (function, verdict) in search.sharing.functions {
    for captures in facts.hidden_by(function.0) {
      if verdict.unfit.contains(&captures) || races.is_racy(effects.node_of_type(captures)) {
        pinned.insert(captures);
      }
    }
  }
  Crossings{
    refusals: search.refusals,
    reached: races.find_certain(&search.starts),
    functions: search.sharing.functions,
    racy: races.racy_instances(),
    first_thread_only: may_call,
    pinned: pinned,
  }
}

fn Search.has_bounds(&self, id: InstanceId) -> Bool {
  let instance = &self.program.instances[id];
  !instance.must_send.is_empty() || !instance.must_sync.is_empty()
}

/// A call of an instance that has such bounds.
type Call = { site: Site; callee: InstanceId; arguments: Run[ExprId]; }

fn Search.check_calls(&mut self, caller: InstanceId) {
  let body = &self.program.instances[caller].body;
  var crosses = false;
  for callee in body.callees { crosses = crosses || self.has_bounds(callee); }
  if !crosses { return; }
  for expr in body.exprs.items {
    if expr.kind is ExprKind.Call(callee, arguments) | ExprKind.MethodCall(callee, arguments) {
      let call = Call{ site: Site{ caller, span: expr.span }, callee, arguments };
      for type_id in self.program.instances[callee].must_send {
        self.check(call, type_id, Bound.Send);
      }
      for type_id in self.program.instances[callee].must_sync {
        self.check(call, type_id, Bound.Sync);
      }
    }
  }
}

fn Search.check(&mut self, call: Call, type_id: TypeId, bound: Bound) {
  let caller = &self.program.instances[call.site.caller];
  // What it only passes on was judged where it came in, with more to go on.
  if self.has_bounds(call.site.caller) && caller.origin == Origin.Library { return; }
  let is_function = self.program.types.kind(type_id) is Type.Function(_, _);
  if !is_function && caller.must_send.contains(&type_id) && bound == Bound.Send { return; }
  var is_passed = false;
  for argument in caller.body.lists.slice(call.arguments) {
    if caller.body.exprs[argument].type_id != type_id { continue; }
    is_passed = true;
    self.judge_value(call, argument, bound);
  }
  if !is_passed { self.judge(call, type_id, bound); }
}

/// A function value is judged by itself where the caller's body shows which it is.
fn Search.judge_value(&mut self, call: Call, value: ExprId, bound: Bound) {
  let body = &self.program.instances[call.site.caller].body;
  let origin = &body.exprs[origin_of(body, value)];
  match origin.kind {
    ExprKind.Function(function) => self.starts.push((function.index as Int, call.site)),
    ExprKind.BoxClosure(closure) => self.judge_value(call, closure, bound),
    ExprKind.Construct(_, captures)
      if self.program.types.kind(origin.type_id) is Type.Closure(_) => {
      let refused = self.refusals.len();
      self.judge(call, origin.type_id, bound);
      for capture in body.lists.slice(captures) {
        let is_function =
          self.program.types.kind(body.exprs[capture].type_id) is Type.Function(_, _);
        if is_function && self.refusals.len() == refused { self.judge_value(call, capture, bound); }
      }
    }
    _ => self.judge(call, body.exprs[value].type_id, bound),
  }
}

fn Search.judge(&mut self, call: Call, type_id: TypeId, bound: Bound) {
  let site = call.site;
  if self.program.types.kind(type_id) is Type.Closure(body) {
    self.starts.push((body.index as Int, site));
  } elif self.effects.dispatches.get(&Dispatch{ type_id, method: 0 }) is Some(node) {
    self.starts.push((node, site));
  }
  self.starts.push((self.effects.node_of_type(type_id), site));
  // The library stores what it sends, so the borrow check already refuses a view.
  let minds_views = self.program.instances[call.callee].origin != Origin.Library;
  if let Some(culprit) = self.sharing.culprit(type_id, bound, minds_views) {
    self.refusals.push(Refusal{ site, whole: type_id, culprit, bound });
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
