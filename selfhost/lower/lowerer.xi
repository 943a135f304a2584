// Turns the units of a plan into IR functions. Each worker thread has one `Lowerer`:
//
//   lowerer.start(unit, &mut diagnostics);
//   while lowerer.advance() { encode(&lowerer.emitter.builder.function); }
module selfhost.lower.lowerer

use selfhost.check.program.Program;
use selfhost.flow.analyser.Analyser;
use selfhost.flow.summaries.Summaries;
use selfhost.lower.closures;
use selfhost.lower.emitter.Emitter;
use selfhost.lower.foreign;
use selfhost.lower.glue;
use selfhost.lower.move_out;
use selfhost.lower.nest.Nest;
use selfhost.lower.nest.OUTERMOST;
use selfhost.lower.nest.ScopeId;
use selfhost.lower.places.raw_aliasing;
use selfhost.lower.plan.Glue;
use selfhost.lower.plan.Plan;
use selfhost.lower.plan.Unit;
use selfhost.lower.translator.Frame;
use selfhost.lower.translator.Translator;
use selfhost.safety.ownership;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.names.Names;
use selfhost.types.types.InstanceId;
use selfhost.types.types.TypeId;

pub type Lowerer = {
  emitter: Emitter;
  names: &Names;
  analyser: Analyser;
  nest: Nest;
  frame: Frame;
  unit: Unit;
  /// The unit's functions that are still to come. Only a body has more than one.
  scopes: Vec[ScopeId];
}

pub fn Lowerer.new(
  plan: &Plan,
  program: &Program,
  summaries: &Summaries,
  names: &Names,
) -> Lowerer {
  Lowerer{
    emitter: Emitter.new(plan, program, summaries),
    names: names,
    analyser: Analyser.new(program, summaries),
    nest: Nest.new(),
    frame: Frame.new(),
    unit: Unit.Unreached(InstanceId{ index: 0 }),
    scopes: Vec[ScopeId].new(),
  }
}

/// Checks the ownership of a body too, and lowers nothing of one that has errors.
pub fn Lowerer.start(&mut self, unit: Unit, diagnostics: &mut Vec[Diagnostic]) {
  self.unit = unit;
  self.scopes.clear();
  match unit {
    Unit.Body(instance) | Unit.Unreached(instance) => {
      self.analyser.analyse(instance);
      let is_sound = ownership.report(&self.analyser, self.names, diagnostics);
      if !is_sound || unit is Unit.Unreached(_) { return; }
      let program = self.emitter.program;
      let body = &program.instances[instance].body;
      self.nest.analyse(&self.analyser.graph, body, program, &self.emitter.plan.effects);
      self.nest.list_functions(&mut self.scopes);
    }
    _ => self.scopes.push(OUTERMOST),
  }
}

/// Leaves the unit's next function in `emitter.builder.function`. False if there is none.
pub fn Lowerer.advance(&mut self) -> Bool {
  let scope = match self.scopes.pop() {
    Some(next) => next,
    None => return false,
  };
  match self.unit {
    Unit.Body(instance) | Unit.Unreached(instance) => self.translate(instance, scope),
    Unit.EntryFromC(instance) => self.emitter.define_entry_from_c(instance),
    Unit.Glue(glue, id) => self.emitter.define_glue(glue, id),
  }
  self.emitter.builder.finish();
  true
}

fn Lowerer.translate(&mut self, id: InstanceId, scope: ScopeId) {
  let program = self.emitter.program;
  let plan = self.emitter.plan;
  var translator = Translator{
    out: &mut self.emitter,
    frame: &mut self.frame,
    plan: plan,
    summaries: self.analyser.summaries,
    types: &program.types,
    names: self.names,
    graph: &self.analyser.graph,
    nest: &self.nest,
    id: id,
    instance: &program.instances[id],
    body: &program.instances[id].body,
    scope: scope,
    raw_aliasing: raw_aliasing(&program.types, &program.instances[id]),
  };
  translator.translate();
}

fn Emitter.define_glue(&mut self, glue: Glue, id: TypeId) {
  let symbol = self.plan.glue_of(glue, id);
  match glue {
    Glue.Drop => self.define_drop(id),
    Glue.Clone => self.define_clone(id),
    Glue.MoveOut => self.define_move_out(symbol, id),
    Glue.CallClosure => self.define_call_closure(symbol, id),
    Glue.DropEnvironment => self.define_drop_environment(symbol, id),
    Glue.CopyEnvironment => self.define_copy_environment(symbol, id),
    Glue.CallPointer => self.define_call_pointer(symbol, id),
  }
}
