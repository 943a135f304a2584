// Takes an operand after the later ones that only read its source, so that it may move:
//
//   add(items, items.len())      t1 = Take(items)      =>      t2 = len(&items)
//                                t2 = len(&items)              t1 = Take(items)
//
// Nobody can tell, provided that the graph broke no rule in the order that was written.
module selfhost.flow.late_takes

use selfhost.flow.accesses.Access;
use selfhost.flow.accesses.Use;
use selfhost.flow.accesses.first_from;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.BlockId;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.Statement;
use selfhost.flow.graph.StatementId;
use selfhost.flow.paths.Pointer;
use selfhost.flow.scene.Fate;
use selfhost.flow.scene.Findings;
use selfhost.flow.scene.Scene;
use selfhost.support.table.Ids;
use selfhost.types.shape.Ownership;

/// In statements. It keeps the work linear.
const LONGEST_DELAY: Int32 = 64;

/// A `Take`, and the statement that uses up its value.
pub type Delay = { take: StatementId; consumer: StatementId; }

/// For the copies in `findings`.
pub fn find_delays(scene: &Scene, findings: &Findings) -> Vec[Delay] {
  var delays = Vec[Delay].new();
  if scene.accesses.has_raw_access { return delays; }
  for take in scene.accesses.calls {
    if findings.fates[take] == Fate.Copy && later_place(scene, take) is Some(consumer) {
      delays.push(Delay{ take, consumer });
    }
  }
  delays
}

fn later_place(scene: &Scene, take: StatementId) -> Option[StatementId] {
  let graph = scene.graph;
  let source = match graph.statements[take].action {
    Action.Take(place, _) => place,
    _ => return None,
  };
  let copy = graph.statements[take].place;
  let is_shared = graph.places[source].is_indirect
    && graph.rights(&scene.program.types, source) != Pointer.Mutable;
  if is_shared
    || graph.is_global(source)
    || scene.shape(source).ownership != Ownership.Owning
    || !scene.facts.is_lendable(scene.program, graph.type_of(source))
    || !graph.is_root(copy)
    || !graph.is_temporary(copy)
    || graph.places[copy].varies
  {
    return None;
  }
  let next = scene.accesses.of(copy).get(1)?;
  let consumer = next.statement;
  if next.kind != Use.Consume
    || consumer.index <= take.index
    || consumer.index - take.index > LONGEST_DELAY
    || graph.blocks[scene.accesses.blocks[consumer]].fault
      != graph.blocks[scene.accesses.blocks[take]].fault
  {
    return None;
  }
  let all = scene.accesses.of(graph.root(source));
  let between = all.slice(first_from(all, take.index + 1), first_from(all, consumer.index));
  let only_read = between.all(|access| only_reads(graph, access, source));
  if only_read && !between.is_empty() { Some(consumer) } else { None }
}

/// Whoever reads the `&mut` that leads to `source` may write through it.
fn only_reads(graph: &Graph, access: Access, source: PlaceId) -> Bool {
  access.kind is Use.Read | Use.Inspect | Use.Touch | Use.Share | Use.Take
    && !(
      graph.pointer_to(source) is Some(pointer)
        && graph.places[access.place].depth <= graph.places[pointer].depth
    )
}

pub fn Graph.delay(&mut self, delays: Slice[Delay]) {
  var ranked = Vec[(Int32, BlockId, Statement)].new();
  for block in self.order {
    for id in self.blocks[block].statements {
      ranked.push((2 * id.index, block, self.statements[id]));
    }
  }
  for delay in delays {
    ranked[delay.take.index].0 = 2 * delay.consumer.index - 1;
    ranked[delay.take.index].1 = ranked[delay.consumer.index].1;
  }
  ranked.sort_by_key(|entry| entry.0);
  var start: Int32 = 0;
  for block in self.order {
    var end = start;
    while (end as Int) < ranked.len() && ranked[end].1 == block {
      self.statements.items[end] = ranked[end].2;
      end += 1;
    }
    self.blocks[block].statements = Ids[StatementId]{ start, end };
    start = end;
  }
}
