// What other code may do to the globals while a task is suspended.
module selfhost.flow.turns

use selfhost.check.program.Program;
use selfhost.check.typed.Body;
use selfhost.flow.bindings.Forms;
use selfhost.flow.builder.build;
use selfhost.flow.effects.Effects;
use selfhost.flow.facts.Facts;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.StatementId;
use selfhost.flow.slots.has_bit;
use selfhost.source.files.Origin;
use selfhost.support.table.Ids;
use selfhost.types.types.InstanceId;

/// The scheduler's module, and its functions that run each task's work and that interrupt it.
pub const TASKS: Str = "runtime.tasks.";
const TASK_SERVER: Str = "runtime.tasks.serve";
const TASK_SUSPENDER: Str = "runtime.tasks.suspend";

/// Whatever lets another task run may do all that any task does.
pub fn Effects.link_tasks(&mut self, program: &Program) {
  if library_function(program, TASK_SERVER) is Some(server) {
    for id in program.instances.ids() {
      if program.instances[id].name.starts_with(TASKS) { self.add_edge(id.index, server.index); }
    }
  }
}

fn library_function(program: &Program, name: Str) -> Option[InstanceId] {
  for id in program.instances.ids() {
    let instance = &program.instances[id];
    if instance.name == name && instance.origin == Origin.Library { return Some(id); }
  }
  None
}

/// A suspended task also waits for the code that runs the tasks, which may change a global
/// between two turns.
pub fn Effects.add_changes_between_turns(&mut self, program: &Program, facts: &Facts) {
  if library_function(program, TASK_SERVER) is Some(server)
    && library_function(program, TASK_SUSPENDER) is Some(suspender)
  {
    self.used[server.index as Int * self.words + self.task_bit / 64] |= 1 << self.task_bit;
    self.spread([server.index as Int]);
    var graph = Graph.new();
    for id in program.instances.ids() {
      if !self.runs_tasks(id.index) { continue; }
      build(program, facts, id, &Forms.new(program, id), &mut graph);
      let body = &program.instances[id].body;
      for statement in self.between_turns(program, body, &graph) {
        if self.node_run_by(program, body, &graph, statement) is Some(node) {
          self.absorb(suspender.index, node);
        }
        if self.changed_by(program, facts, &graph, statement) is Some(global) {
          self.mark(suspender.index, global, true);
        }
      }
    }
    self.spread([suspender.index as Int]);
  }
}

fn Effects.runs_tasks(&self, node: Int) -> Bool {
  has_bit(self.used[node * self.words + self.task_bit / 64], self.task_bit)
}

/// The statements from the first that may run a task to the last, and the loops around those.
fn Effects.between_turns(&self, program: &Program, body: &Body, graph: &Graph) -> Ids[StatementId] {
  var between = Ids[StatementId]{ start: 0, end: 0 };
  for id in graph.statements.ids() {
    if self.node_run_by(program, body, graph, id) is Some(node) && self.runs_tasks(node) {
      if between.end == 0 { between.start = id.index; }
      between.end = id.index + 1;
    }
  }
  for id in graph.statements.ids() {
    if graph.statements[id].action is Action.Jump(target) {
      let header = graph.blocks[target].statements.start;
      if header <= id.index && header < between.end && id.index >= between.start {
        between = Ids[StatementId]{
          start: between.start.min(header),
          end: between.end.max(id.index),
        };
      }
    }
  }
  if between.end == between.start + 1 { between.end = between.start; }
  between
}
