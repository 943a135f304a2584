// Ties a problem in a generic instance to the call that asked for it.
module selfhost.safety.requests

use selfhost.check.program.Program;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.files.Origin;
use selfhost.source.span.Span;
use selfhost.types.types.InstanceId;

/// The nearest call in the program's own code that leads to `instance`, and what it calls.
pub fn request_of(program: &Program, instance: InstanceId) -> Option[(InstanceId, Span)] {
  var callee = instance;
  while let Some((caller, span)) = program.instances[callee].requester {
    if program.instances[caller].origin != Origin.Library { return Some((callee, span)); }
    callee = caller;
  }
  None
}

/// An error in the library is the caller's, so it moves to the call.
pub fn at_request(program: &Program, instance: InstanceId, diagnostic: Diagnostic) -> Diagnostic {
  if let Some((callee, span)) = request_of(program, instance) {
    let name = "`" + program.instances[callee].short_name + "`";
    if program.instances[instance].origin != Origin.Library {
      return diagnostic.label(span, "in the instance of " + name + " that this asks for");
    }
    var moved = diagnostic;
    moved.span = span;
    return moved.label(span, name + " needs that");
  }
  diagnostic
}
