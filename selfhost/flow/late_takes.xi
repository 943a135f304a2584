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
use selfhost.flow.elements.always_reaches;
use selfhost.flow.exposure.Threat;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.BlockId;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.Statement;
use selfhost.flow.graph.StatementId;
use selfhost.flow.paths.Pointer;
use selfhost.flow.scene.Fate;
use selfhost.flow.scene.Findings;
use selfhost.flow.scene.Scene;
use selfhost.support.table.Ids;
use selfhost.support.table.Table;
use selfhost.types.shape.Ownership;

/// In statements. It keeps the work linear.
const LONGEST_DELAY: Int32 = 64;

/// A `Take`, or a `Construct` that holds its value, and the statement that it can go just before.
pub type Delay = { statement: StatementId; consumer: StatementId; }

/// For the copies in `findings`.
pub fn find_delays(scene: &Scene, findings: &Findings) -> Vec[Delay] {
  var delays = Vec[Delay].new();
  if scene.accesses.has_raw_access { return delays; }
  for take in scene.accesses.calls {
    if findings.fates[take] == Fate.Copy
      && scene.graph.statements[take].action is Action.Take(source, _)
      && may_move(scene, source)
    {
      add_delays(scene, take, source, &mut delays);
    }
  }
  delays
}

fn may_move(scene: &Scene, source: PlaceId) -> Bool {
  scene.shape(source).ownership == Ownership.Owning
    && scene.graph.rights(&scene.program.types, source) == Pointer.Mutable
    && (!scene.graph.is_global(source) || scene.may_be_left_empty(source))
}

/// Follows the value out through the literals around it, for as long as those can wait too.
fn add_delays(scene: &Scene, take: StatementId, source: PlaceId, delays: &mut Vec[Delay]) {
  var (makers, inputs) = (Vec[StatementId].new(), [source]);
  var maker = take;
  while consumer_of(scene, maker) is Some(consumer)
    && consumer.index - take.index <= LONGEST_DELAY
    && inputs.all(|input| stays(scene, input, maker, consumer))
  {
    makers.push(maker);
    if !accesses_between(scene, source, maker, consumer).is_empty()
      || scene.usage_between(source, maker, consumer).is_used
    {
      for statement in makers { delays.push(Delay{ statement, consumer }); }
    }
    match scene.graph.statements[consumer].action {
      Action.Construct(_, fields)
        if scene.graph.is_temporary(scene.graph.statements[maker].place) => {
        for field in scene.graph.operands.slice(fields) {
          if field is Operand.Place(place) && place != scene.graph.statements[maker].place {
            if !is_followed(scene, place, source) { return; }
            inputs.push(place);
          }
        }
      }
      _ => return,
    }
    maker = consumer;
  }
}

/// The statement that uses up the temporary which `maker` fills, or that first uses its variable.
fn consumer_of(scene: &Scene, maker: StatementId) -> Option[StatementId] {
  let graph = scene.graph;
  let value = graph.statements[maker].place;
  let uses = scene.accesses.of(value);
  if !scene.facts.is_lendable(scene.program, graph.type_of(value)) || uses[0].statement != maker {
    return None;
  }
  let next = uses.get(1)?;
  if next.statement.index <= maker.index || next.statement.index - maker.index > LONGEST_DELAY {
    return None;
  }
  let is_first_use = if graph.is_temporary(value) {
    next.kind == Use.Consume && !graph.places[value].varies
  } else {
    next.kind is Use.Take | Use.Change && always_reaches(scene, maker, next.statement)
  };
  let is_near = is_first_use
    && graph.blocks[scene.accesses.blocks[next.statement]].fault
      == graph.blocks[scene.accesses.blocks[maker]].fault;
  if is_near { Some(next.statement) } else { None }
}

/// True if whatever changes `place` shows among the accesses, as it does for `source`.
fn is_followed(scene: &Scene, place: PlaceId, source: PlaceId) -> Bool {
  let part = &scene.graph.places[place];
  part.root == scene.graph.root(source)
    && part.is_indirect == scene.graph.places[source].is_indirect
    || (!part.is_indirect && !scene.graph.places[part.root].varies)
}

fn accesses_between(
  scene: &Scene,
  place: PlaceId,
  start: StatementId,
  end: StatementId,
) -> Slice[Access] {
  let all = scene.accesses.of(scene.graph.root(place));
  all.slice(first_from(all, start.index + 1), first_from(all, end.index))
}

/// True if nothing between two statements changes `place`.
fn stays(scene: &Scene, place: PlaceId, start: StatementId, end: StatementId) -> Bool {
  accesses_between(scene, place, start, end).all(|access| only_reads(scene.graph, access, place))
    && !scene.usage_between(place, start, end).is_changed
    && !is_changed_unseen(scene, start, end)
}

fn is_changed_unseen(scene: &Scene, start: StatementId, end: StatementId) -> Bool {
  for index in start.index..end.index {
    if scene.is_threat(StatementId{ index }, Threat.Foreign) { return true; }
  }
  false
}

/// Whoever reads the `&mut` that leads to `source` may write through it.
fn only_reads(graph: &Graph, access: Access, source: PlaceId) -> Bool {
  access.kind is Use.Read | Use.Inspect | Use.Touch | Use.Share | Use.Take
    && !(
      graph.pointer_to(source) is Some(pointer)
        && graph.places[access.place].depth <= graph.places[pointer].depth
    )
}

pub fn Graph.delay(&mut self, delays: Slice[Delay], blocks: &Table[StatementId, BlockId]) {
  var ranked = Vec[(Int32, BlockId, Statement)].new();
  for block in self.order {
    for id in self.blocks[block].statements {
      ranked.push((2 * id.index, block, self.statements[id]));
    }
  }
  for delay in delays {
    let (rank, block) = (2 * delay.consumer.index - 1, blocks[delay.consumer]);
    if rank > ranked[delay.statement.index].0 {
      ranked[delay.statement.index] = (rank, block, self.statements[delay.statement]);
    }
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
