// Which instances a fault may cut short: those with a confined block, and all that such a block
// may run. Whoever goes on after the fault must find its values whole, so these never leave a
// borrowed place empty for a while.
module selfhost.flow.confined

use selfhost.check.program.Program;
use selfhost.flow.bindings.Forms;
use selfhost.flow.builder.build;
use selfhost.flow.effects.Effects;
use selfhost.flow.facts.Facts;
use selfhost.flow.graph.Graph;
use selfhost.source.files.Origin;
use selfhost.support.table.Table;
use selfhost.types.types.InstanceId;

pub fn find_confined(
  program: &Program,
  facts: &Facts,
  effects: &Effects,
) -> Table[InstanceId, Bool] {
  var is_confined = Table[InstanceId, Bool].filled(program.instances.len(), false);
  if !facts.has_confinement { return is_confined; }
  var waiting = Vec[Int32].new();
  var graph = Graph.new();
  for id in program.instances.ids() {
    let instance = &program.instances[id];
    let regions = &instance.body.regions.items;
    // C may call an exported function, or one that direct code gave it, from any block.
    if instance.traits.is_exported
      || (instance.origin != Origin.Library && regions.any(|region| region.is_direct))
    {
      waiting.push(id.index);
    } elif regions.any(|region| !region.is_direct) {
      is_confined[id] = true;
      build(program, facts, id, &Forms.new(program, id), &mut graph);
      for block in graph.order {
        if graph.blocks[block].region.is_none() { continue; }
        for statement in graph.blocks[block].statements {
          if effects.node_run_by(program, &instance.body, &graph, statement) is Some(node) {
            waiting.push(node as Int32);
          }
        }
      }
      waiting.extend(&effects.nodes_given_to_c(program, &instance.body));
    }
  }
  let callees = effects.callees();
  var is_reached = Vec[Bool].filled(effects.node_count, false);
  while let Some(node) = waiting.pop() {
    if is_reached[node] { continue; }
    is_reached[node] = true;
    if node as Int < effects.instance_count { is_confined.items[node] = true; }
    waiting.extend(callees.of(node));
  }
  is_confined
}
