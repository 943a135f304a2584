// Puts into words what may not cross to another thread, and the globals that it may not reach.
module selfhost.safety.threads

use selfhost.check.program.Program;
use selfhost.check.typed.GlobalId;
use selfhost.flow.crossings.Refusal;
use selfhost.flow.crossings.Site;
use selfhost.flow.sharing.Bound;
use selfhost.flow.sharing.Sharing;
use selfhost.flow.summaries.Summaries;
use selfhost.safety.requests.at_request;
use selfhost.safety.requests.request_of;
use selfhost.source.diagnostic.Code;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.files.Origin;
use selfhost.source.names.Names;
use selfhost.source.span.Span;
use selfhost.types.describe;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;

type Reporter = { program: &Program; summaries: &Summaries; names: &Names; }

pub fn check_threads(
  program: &Program,
  summaries: &Summaries,
  names: &Names,
  diagnostics: &mut Vec[Diagnostic],
) {
  let reporter = Reporter{ program, summaries, names };
  for refusal in summaries.crossings.refusals {
    diagnostics.push(at_request(program, refusal.site.caller, reporter.refuse(refusal)));
  }
  for (global, site) in summaries.crossings.reached {
    diagnostics.push(reporter.race(global, site));
  }
}

fn Reporter.describe(&self, type_id: TypeId) -> Str {
  "`" + self.program.types.describe(type_id, self.names) + "`"
}

fn Reporter.refuse(&self, refusal: Refusal) -> Diagnostic {
  let name = self.describe(refusal.culprit);
  // A cell may be sent by itself, so it fails only where something shares it.
  let types = &self.program.types;
  let is_cell = types.data_of(refusal.culprit) is Some(data) && types.data[data].is_cell;
  let bound = if is_cell { Bound.Sync } else { refusal.bound };
  let message = match bound {
    Bound.Send => name + " is not `Send`, so it cannot go to another thread",
    Bound.Sync => name + " is not `Sync`, so threads cannot share it",
  };
  let whole = self.describe(refusal.whole);
  let caption = match self.program.types.kind(refusal.whole) {
    Type.Closure(_) => "this captures it",
    Type.Function(_, _) => "some closure of the type " + whole + " captures it",
    _ if refusal.whole == refusal.culprit => "needed here",
    _ => whole + " holds it",
  };
  Diagnostic.error(Code.E004, refusal.site.span, message)
    .label(refusal.site.span, caption)
    .help("share with `Arc`, change through a `Mutex` or an atomic, or send a copy of the value")
}

/// A call in the library is shown as the user's call that led to it.
fn Reporter.span_of(&self, site: Site) -> Span {
  if self.program.instances[site.caller].origin == Origin.Library
    && request_of(self.program, site.caller) is Some((_, request))
  {
    return request;
  }
  site.span
}

fn Reporter.race(&self, id: GlobalId, site: Site) -> Diagnostic {
  let global = &self.program.globals[id];
  let name = "`" + self.names.text(global.name) + "`";
  let start = self.span_of(site);
  for mention in self.summaries.effects.mentions {
    if mention.global == id && mention.is_change {
      let message = "the global " + name + " is changed, and a second thread can reach it";
      return Diagnostic.error(Code.E004, mention.span, message)
        .label(mention.span, "changed here")
        .label(start, "this thread uses " + name)
        .help("make it an atomic, or put it in a `Mutex`");
    }
  }
  var sharing = Sharing.new(self.program, &self.summaries.facts);
  let culprit = sharing.culprit(global.type_id, Bound.Sync, false).unwrap_or(global.type_id);
  let message = "a second thread can reach the global " + name + ", but " + self.describe(culprit)
    + " is not `Sync`";
  Diagnostic.error(Code.E004, start, message)
    .label(start, "this thread uses " + name)
    .label(global.span, "declared here")
    .help("use `Arc` for `Rc`, and a `Mutex` or an atomic for a cell")
}
