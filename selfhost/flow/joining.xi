// The joint summary of an indirect call, which holds for every function that it may reach.
//
// The caller has one slot for all the views that a closure or a `dyn` hides, and cannot tell which
// of them are exclusive. What that would lose is made up for here, with stricter flows.
module selfhost.flow.joining

use selfhost.check.program.InstanceKind;
use selfhost.check.program.Program;
use selfhost.check.program.Vtable;
use selfhost.flow.facts.Dispatch;
use selfhost.flow.slots.has_bit;
use selfhost.flow.summaries.Summaries;
use selfhost.flow.views.Flow;
use selfhost.flow.views.Port;
use selfhost.flow.views.Views;
use selfhost.flow.views.add_new;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;

/// Adds the views of `target` to the indirect calls that reach it.
pub fn Summaries.join(&mut self, program: &Program, target: InstanceId) {
  let is_closure = program.instances[target].kind is InstanceKind.Closure(_);
  for dispatch in self.facts.dispatches[target].clone() {
    let is_method = program.types.kind(dispatch.type_id) is Type.Dyn(_, _);
    let joint = self.joint_views.get_or_insert(dispatch, Views.new());
    joint.absorb(&self.views[target], |port| port.dispatched(is_closure || is_method));
    if is_closure { keep_for_ever(&self.views[target], joint); }
    if !is_method || !has_exclusive_views(program, self, target) { continue; }
    for vtable in program.vtables.items {
      if vtable.methods.contains(&target) { self.tie_results(program, dispatch.type_id, &vtable); }
    }
  }
}

/// Makes the targets of each indirect call lend only what all of them do. Gives the instances whose
/// callers must be visited again.
pub fn Summaries.agree_on_lending(&mut self, program: &Program) -> Vec[InstanceId] {
  let captures_of = |id: InstanceId| (program.instances[id].kind is InstanceKind.Closure(_)) as Int;
  var changed = Vec[InstanceId].new();
  for (dispatch, targets) in self.facts.targets {
    var joint = -1;
    for target in targets { joint &= self.lent[target] >> captures_of(target); }
    let is_narrower = joint != self.joint_lent.get_or(&dispatch, -1);
    self.joint_lent.insert(dispatch, joint);
    for target in targets {
      let lent = joint << captures_of(target);
      if is_narrower || lent != self.lent[target] { changed.push(target); }
      self.lent[target] = lent;
    }
  }
  changed
}

/// The caller cannot tell how long what a closure has captured, or borrowed, will last. The globals
/// that it puts there were lent when it was made.
fn keep_for_ever(closure: &Views, joint: &mut Views) {
  joint.globals.retain(|lent| !(lent.port is Port.Parameter(0, _)));
  for flow in closure.flows {
    if flow.to is Port.Parameter(0, _) && flow.from is Port.Parameter(position, _) && position > 0 {
      add_new(&mut joint.flows, Flow{ from: flow.from, to: Port.Heap });
    }
  }
}

fn has_exclusive_views(program: &Program, summaries: &Summaries, method: InstanceId) -> Bool {
  let receiver = program.instances[method].body.locals.items[0].type_id;
  summaries.facts.slots[receiver].exclusive() >> 1 != 0
}

/// What comes from a hidden view that some method may write through borrows the `dyn` itself. A
/// hidden `Slice` is given out read-only.
fn Summaries.tie_results(&mut self, program: &Program, object: TypeId, vtable: &Vtable) {
  let slots = &self.facts.slots[vtable.type_id];
  var exclusive = slots.mutable & ~slots.sealed;
  for method in vtable.methods {
    for port in self.views[method].written {
      if port is Port.Parameter(0, offset) && offset > 0 { exclusive |= 1 << offset - 1; }
    }
  }
  for position in 0..vtable.methods.len() {
    let method = vtable.methods[position];
    let dispatch = Dispatch{ type_id: object, method: position as Int32 };
    if !self.facts.dispatches[method].contains(&dispatch) { continue; }
    let joint = self.joint_views.get_or_insert(dispatch, Views.new());
    let returned = &self.facts.slots[program.instances[method].body.result];
    for flow in self.views[method].flows {
      if flow.from is Port.Parameter(0, offset) && offset > 0 && flow.to is Port.Result(slot) {
        if has_bit(exclusive, offset - 1) {
          add_new(&mut joint.flows, Flow{ from: Port.Parameter(0, 0), to: flow.to });
        }
        if has_bit(slots.slices, offset - 1) && has_bit(returned.slices, slot) {
          add_new(&mut joint.read_only, flow.to);
        }
      }
    }
  }
}
