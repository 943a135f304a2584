// Builds a large temporary where it is going, so that it need not be copied there:
//
//   t = make();  result = Construct(Some, t)       `make` writes into the payload of `result`
//
// The temporary must be made and used in one block, and mentioned nowhere else, and its host must
// hold nothing until then.
module selfhost.lower.hosting

use selfhost.flow.graph.Action;
use selfhost.flow.graph.NO_PLACE;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.RESULT;
use selfhost.flow.graph.Step;
use selfhost.lower.mentions.Mention;
use selfhost.lower.mentions.add_mentions;
use selfhost.lower.translator.Translator;
use selfhost.support.table.Table;

/// A temporary lies `offset` bytes into `root`, unless that is `NO_PLACE`.
pub type Host = { root: PlaceId; offset: Int32; }

pub const NO_HOST: Host = Host{ root: NO_PLACE, offset: 0 };

/// How often a root is mentioned, and by which statement first.
type Tally = { count: Int; first: Int32; }

pub fn Translator.find_hosts(&mut self) {
  let graph = self.graph;
  var tallies = Table[PlaceId, Tally].filled(graph.places.len(), Tally{ count: 0, first: 0 });
  var mentions = Vec[Mention].new();
  for id in graph.statements.ids() {
    add_mentions(graph, &graph.statements[id], &mut mentions);
    for mention in mentions {
      let tally = &mut tallies[graph.root(mention.place)];
      if tally.count == 0 { tally.first = id.index; }
      tally.count += 1;
    }
    mentions.clear();
  }
  for block in graph.order {
    let statements = graph.blocks[block].statements;
    for id in statements {
      let statement = &graph.statements[id];
      if statement.action is Action.Construct(variant, operands) && self.can_host(statement.place) {
        let fields = self.types.fields_of(graph.type_of(statement.place), variant);
        for index in 0..operands.len() {
          if graph.operands.at(operands, index) is Operand.Place(guest)
            && self.can_be_guest(guest)
            && tallies[guest].count == 2
            && tallies[guest].first >= statements.start
          {
            self.frame.roots[guest].host = Host{
              root: statement.place,
              offset: fields[index].offset as Int32,
            };
          }
        }
      }
    }
  }
}

pub fn Translator.can_be_guest(&self, id: PlaceId) -> Bool {
  let place = &self.graph.places[id];
  place.step is Step.Temporary
    && self.plan.layouts.is_large(place.type_id)
    && id != RESULT
    && !place.varies
    && !place.is_borrowed
}

fn Translator.can_host(&self, id: PlaceId) -> Bool {
  let place = &self.graph.places[id];
  id == RESULT || place.step is Step.Temporary | Step.Variable(_) && !place.varies
}

pub fn Translator.is_guest(&self, operand: Operand) -> Bool {
  operand is Operand.Place(place) && self.frame.roots[place].host.root != NO_PLACE
}
