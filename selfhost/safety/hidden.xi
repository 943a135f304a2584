// Function values that cross to a thread where the compiler cannot see which function they are.
//
// If all the functions of such a value's type may cross, or none may, that settles it. Otherwise
// the call compares the value's code with each that may not, and panics on a match. Only a value
// that lies in an argument itself, or in its fields, can be tested so.
module selfhost.safety.hidden

use selfhost.check.program.InstanceKind;
use selfhost.check.program.Program;
use selfhost.flow.facts.Dispatch;
use selfhost.flow.facts.changes_captures;
use selfhost.flow.summaries.Summaries;
use selfhost.safety.sharing.Bound;
use selfhost.safety.sharing.Sharing;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;

pub enum Callable { Named(instance: InstanceId), Closure(captures: TypeId) }

/// The values of one `fn` type that may not cross, and whether any other may.
pub type Candidates = { unfit: Vec[Callable]; has_fit: Bool; }

/// True if the type is only its fields, each always there.
pub fn is_record(program: &Program, type_id: TypeId) -> Bool {
  let types = &program.types;
  match types.kind(type_id) {
    Type.Closure(_) | Type.Tuple(_) => true,
    Type.Data(data, _) => !types.data[data].is_enum && !types.data[data].in_library,
    _ => false,
  }
}

pub fn candidates(
  program: &Program,
  summaries: &Summaries,
  type_id: TypeId,
  bound: Bound,
) -> Candidates {
  var sharing = Sharing.new(program, &summaries.facts);
  var found = Candidates{ unfit: Vec[Callable].new(), has_fit: false };
  for id in program.instances.ids() {
    if summaries.facts.dispatches[id].contains(&Dispatch{ type_id, method: 0 })
      && !(program.instances[id].kind is InstanceKind.Closure(_))
    {
      found.add(Callable.Named(id), !races(&mut sharing, summaries, id));
    }
  }
  for captures in summaries.facts.hidden_by(type_id) {
    if program.types.kind(captures) is Type.Closure(body) {
      let is_fit = sharing.culprit(captures, bound, false).is_none()
        && !(bound == Bound.Sync && changes_captures(program, body))
        && !races(&mut sharing, summaries, body);
      found.add(Callable.Closure(captures), is_fit);
    }
  }
  found
}

fn Candidates.add(&mut self, callable: Callable, is_fit: Bool) {
  if is_fit { self.has_fit = true; } else { self.unfit.push(callable); }
}

/// True if `instance` reaches a global that is changed somewhere, or is not `Sync`.
fn races(sharing: &mut Sharing, summaries: &Summaries, instance: InstanceId) -> Bool {
  for mention in summaries.effects.mentions {
    if summaries.effects.usage(instance.index, mention.global).is_used {
      let type_id = sharing.program.globals[mention.global].type_id;
      if mention.is_change || sharing.culprit(type_id, Bound.Sync, false).is_some() { return true; }
    }
  }
  false
}
