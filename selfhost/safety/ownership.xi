// Puts into words the ownership problems that `flow` finds in one instance.
module selfhost.safety.ownership

use selfhost.check.program.InstanceKind;
use selfhost.check.typed.LocalKind;
use selfhost.flow.analyser.Analyser;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.Step;
use selfhost.flow.graph.parameter_place;
use selfhost.flow.scene.Fault;
use selfhost.flow.scene.Keeper;
use selfhost.flow.scene.Later;
use selfhost.flow.scene.Problem;
use selfhost.safety.requests.at_request;
use selfhost.source.diagnostic.Code;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.files.Origin;
use selfhost.source.names.Names;
use selfhost.source.span.NO_SPAN;
use selfhost.types.describe;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;

type Reporter = { flow: &Analyser; names: &Names; }

/// Reports on the instance that `flow` analysed last. False if it has an error.
pub fn report(flow: &Analyser, names: &Names, diagnostics: &mut Vec[Diagnostic]) -> Bool {
  if flow.program.instances[flow.instance].traits.original is Some(original) {
    return !flow.has_errors() || is_sound(flow, original);
  }
  let reporter = Reporter{ flow: flow, names: names };
  let in_library = flow.program.instances[flow.instance].origin == Origin.Library;
  var is_sound = true;
  var reported = Set[(UInt32, Bool)].new();
  for problem in flow.findings.problems {
    let diagnostic = reporter.explain(&problem);
    // One mistake often breaks several loans at once, but a warning must not hide an error.
    if !reported.insert((problem.at.start.offset, diagnostic.is_error())) { continue; }
    if diagnostic.is_error() { is_sound = false; } elif in_library { continue; }
    diagnostics.push(at_request(flow.program, flow.instance, diagnostic));
  }
  is_sound
}

fn is_sound(like: &Analyser, instance: InstanceId) -> Bool {
  var flow = Analyser.new(like.program, like.summaries);
  flow.analyse(instance);
  !flow.has_errors()
}

/// The place as the source would write it, if it has a name.
fn Reporter.path(&self, id: PlaceId) -> Option[Str] {
  let program = self.flow.program;
  let place = self.flow.graph.places[id];
  match place.step {
    Step.Variable(local) => {
      let declared = &program.instances[self.flow.instance].body.locals[local];
      let name = self.names.text(declared.name);
      if declared.kind == LocalKind.Temporary || name.is_empty() { None } else { Some(name) }
    }
    Step.Global(global) => Some(self.names.text(program.globals[global].name)),
    Step.Temporary | Step.Address(_) => None,
    Step.Field(variant, field) => {
      let whole = self.flow.graph.type_of(place.parent);
      if program.types.shape(whole).variants.len() > 1 { return self.path(place.parent); }
      let name = self.names.text(program.types.fields_of(whole, variant)[field].name);
      if program.types.kind(whole) is Type.Closure(_) { return Some(name); }
      Some(self.path(place.parent)? + "." + name)
    }
    Step.Element(_) => Some(self.path(place.parent)? + "[..]"),
    Step.Deref | Step.Unbox => self.path(place.parent),
  }
}

fn Reporter.name(&self, place: PlaceId, otherwise: Str) -> Str {
  if let Some(path) = self.path(place) { return "`" + path + "`"; }
  let is_closure = self.flow.program.instances[self.flow.instance].kind is InstanceKind.Closure(_);
  if is_closure && place == parameter_place(0) { "a captured variable" } else { otherwise }
}

/// What keeps a place from being moved out of.
fn Reporter.holder(&self, place: PlaceId) -> Str {
  let graph = &self.flow.graph;
  if graph.places[place].is_indirect || graph.has_element(place) {
    "an element or a borrow"
  } elif graph.is_global(place) {
    "a global"
  } else {
    "a value that is dropped as a whole"
  }
}

fn Reporter.type_name(&self, place: PlaceId) -> Str {
  self.flow.program.types.describe(self.flow.graph.type_of(place), self.names)
}

fn Reporter.explain(&self, problem: &Problem) -> Diagnostic {
  let name = self.name(problem.place, "this value");
  let at = problem.at;
  match problem.fault {
    Fault.UsedAfterMove => self.used_after_move(problem, name),
    Fault.CannotMoveOut => {
      let message = "a `" + self.type_name(problem.place)
        + "` is never copied implicitly, so it cannot be read out of " + self.holder(problem.place);
      Diagnostic.error(Code.E001, at, message)
        .label(at, "this would need a copy")
        .help("borrow it with `&`, or take it out with `mem.replace`, `take`, `remove` or `pop`")
    }
    Fault.Unassigned => {
      Diagnostic.error(Code.T001, at, name + " may be read before it has a value")
        .label(at, "read here")
        .label(problem.cause, "declared here with no value")
        .help("assign it on every path that leads here")
    }
    Fault.Reassigned => {
      Diagnostic.error(Code.T001, at, name + " is a `let`, and may be assigned twice")
        .label(at, if at == problem.cause { "assigned in every pass" } else { "assigned again" })
        .label(problem.cause, "first assigned here")
        .help("declare it with `var`")
    }
    Fault.Changed => conflict(problem, name + " is changed while it is borrowed", "changed here"),
    Fault.Moved => conflict(problem, name + " is moved while it is borrowed", "moved here"),
    Fault.Read => conflict(problem, name + " is used while it is borrowed mutably", "used here"),
    Fault.GlobalUsed(global, is_changed) => {
      let verb = if is_changed { "change" } else { "use" };
      let text = "`" + self.names.text(self.flow.program.globals[global].name) + "`";
      let message = "this may " + verb + " the global " + text + " while it is borrowed";
      conflict(problem, message, "may " + verb + " " + text)
    }
    Fault.SubjectReplaced => {
      let message = name + " is changed while a binding borrows a part of it";
      with_later_use(Diagnostic.error(Code.E002, at, message), problem)
        .label(at, "changed here")
        .label(problem.cause, "bound here")
        .help("change it after the binding's last use")
    }
    Fault.ChangedInGuard => {
      Diagnostic.error(Code.E002, at, "a guard cannot change the value being matched")
        .label(at, "changed here")
        .help("make the change in the arm's body")
    }
    Fault.ChangeLost => {
      Diagnostic.error(Code.E002, at, "a change would be lost: this is a temporary copy of " + name)
        .label(at, "changed here")
        .help("borrow the original with `&mut`, or keep the copy in a `var`")
    }
    Fault.WrittenThroughShared => {
      Diagnostic.error(Code.E002, at, "nothing can be changed through a shared borrow")
        .label(at, "this needs a mutable borrow")
        .help("take `&mut` where the value is first borrowed")
    }
    Fault.WrittenThroughSlice => {
      let written = Diagnostic.error(Code.E002, at, "a read-only `Slice` is written to")
        .label(at, "this may write its elements")
        .help("make it from a mutable borrow: `&mut items`, `as_mut_slice()` or `slice_mut(..)`");
      if problem.cause == at {
        written
      } else {
        written.label(problem.cause, "read-only from here")
      }
    }
    Fault.CapturesReturned => {
      Diagnostic.error(
        Code.E003,
        at,
        "a closure cannot return a function that borrows its captures",
      )
        .label(at, "this could outlive the closure that returns it")
        .help("capture the value, and not a borrow of it")
    }
    Fault.Ended => self.outlived(problem),
    Fault.Stored(keeper) => self.stored(problem, keeper),
  }
}

fn Reporter.used_after_move(&self, problem: &Problem, name: Str) -> Diagnostic {
  let shape = self.flow.program.types.shape(self.flow.graph.type_of(problem.place));
  let type_name = self.type_name(problem.place);
  let message = name + " is used after it was moved";
  let borrowed = self.path(problem.place).unwrap_or("value");
  var diagnostic = if shape.is_unique() {
    Diagnostic.error(Code.E001, problem.at, message)
      .note("`" + type_name + "` is never copied implicitly")
      .help("pass `&" + borrowed + "` and take `&" + type_name + "`")
  } else {
    Diagnostic.warning(Code.E001, problem.at, message + ", so it is copied here")
      .help(
        "pass `&" + borrowed + "` and take `&" + type_name + "`, or write `" + borrowed
          + ".clone()`",
      )
  };
  if problem.at == problem.cause {
    return diagnostic.label(problem.at, "moved here, and again in the next pass of the loop");
  }
  diagnostic.label(problem.at, "moved here").label(problem.cause, "used again here")
}

fn with_later_use(diagnostic: Diagnostic, problem: &Problem) -> Diagnostic {
  match problem.later {
    Later.Return => diagnostic.note("the borrow lasts until the function returns"),
    Later.Drop(span) => diagnostic.label(span, "what holds the borrow is dropped here"),
    Later.Use(span) if span == problem.cause =>
      diagnostic.note("the borrow lasts for the whole loop"),
    Later.Use(span) if span.contains(problem.at) && span.contains(problem.cause) => {
      diagnostic.note("both are needed at once, by one call or expression")
    }
    Later.Use(span) if span != problem.at =>
      diagnostic.label(span, "the borrow is used again here"),
    _ => diagnostic,
  }
}

fn conflict(problem: &Problem, message: Str, caption: Str) -> Diagnostic {
  let how = if problem.is_mutable { "borrowed mutably here" } else { "borrowed here" };
  var diagnostic = Diagnostic.error(Code.E002, problem.at, message).label(problem.at, caption);
  if problem.cause != problem.at { diagnostic = diagnostic.label(problem.cause, how); }
  with_later_use(diagnostic, problem).help("finish with the borrow first, or work on a copy")
}

fn Reporter.outlived(&self, problem: &Problem) -> Diagnostic {
  let name = self.name(problem.place, "a temporary");
  if problem.later == Later.Return {
    return Diagnostic.error(
      Code.E003,
      problem.cause,
      "the result borrows " + name + ", which ends with the call",
    )
      .label(problem.cause, "borrowed here")
      .help("return the value itself, or borrow from a parameter");
  }
  let help = if self.path(problem.place).is_some() {
    "declare it in a scope that outlasts the borrow"
  } else {
    "keep the temporary in a `let`"
  };
  let diagnostic = Diagnostic.error(
    Code.E003,
    problem.cause,
    name + " ends while it is still borrowed",
  )
    .label(problem.cause, "borrowed here")
    .label(problem.at, "it ends here");
  with_later_use(diagnostic, problem).help(help)
}

fn Reporter.stored(&self, problem: &Problem, keeper: Keeper) -> Diagnostic {
  let destination = match keeper {
    Keeper.Heap => "stored in a container or a cell",
    Keeper.Global(root) => "stored in the global " + self.name(root, ""),
    Keeper.Parameter(root) => "stored through " + self.name(root, "a parameter"),
    Keeper.Callee(id) => {
      let callee = &self.flow.program.instances[id];
      if callee.must_send.is_empty() && callee.must_sync.is_empty() {
        "given to `" + callee.short_name + "`, which keeps it"
      } else {
        "sent to a thread"
      }
    }
  };
  let message =
    "a view of " + self.name(problem.place, "a temporary") + " cannot be " + destination;
  var diagnostic = Diagnostic.error(Code.E003, problem.at, message)
    .label(problem.at, "it could outlive what it borrows")
    .help("store a copy of the value, an index, or an `Rc` or `Arc`");
  if problem.cause != NO_SPAN && problem.cause != problem.at {
    diagnostic = diagnostic.label(problem.cause, "borrowed here");
  }
  diagnostic
}
