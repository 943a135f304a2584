// Who refers to whom: which functions are needed, and in what order to optimise them.
module selfhost.opt.calls.call_graph

use selfhost.ir.program.Definition;
use selfhost.ir.program.SymbolId;
use selfhost.opt.calls.body.Reference;
use selfhost.opt.calls.callees.Callees;
use selfhost.support.table.Table;

fn add_references(references: &mut Vec[Reference], callees: &Callees, symbol: SymbolId) {
  if callees.program.symbols[symbol].definition is Definition.Data(data) {
    for pointer in data.pointers {
      references.push(Reference{
        target: pointer.target,
        is_urgent: true,
        only_reads: false,
        call: None,
      });
    }
  }
  let index = callees.summaries[symbol].body;
  if index >= 0 { references.extend(&callees.bodies[index].references); }
}

/// A symbol on the search path. Its references are those from `start` up in the search's stack.
type Visit = { symbol: SymbolId; start: Int; next: Int; level: Int32; }

const UNSEEN: Int32 = -2;
const ON_PATH: Int32 = -1;

/// A symbol's level is one more than the highest among those that it urgently refers to, leaving
/// out those that close a cycle.
type Search = {
  levels: Table[SymbolId, Int32];
  counts: Table[SymbolId, Int32];
  may_change: Table[SymbolId, Bool];
  roots: Vec[SymbolId];
  path: Vec[Visit];
  references: Vec[Reference];
}

fn Search.from_exports(callees: &Callees) -> Search {
  var search: Search;
  let symbols = &callees.program.symbols;
  search.levels.refill(symbols.len(), UNSEEN);
  search.counts.refill(symbols.len(), 0);
  search.may_change.refill(symbols.len(), false);
  for symbol in symbols.ids() {
    if !symbols[symbol].is_exported { continue; }
    search.roots.push(symbol);
    search.counts[symbol] = 1;
    search.may_change[symbol] = true;
  }
  while let Some(root) = search.roots.pop() {
    if search.levels[root] == UNSEEN { search.enter(callees, root); }
    while !search.path.is_empty() { search.step(callees); }
  }
  search
}

fn Search.enter(&mut self, callees: &Callees, symbol: SymbolId) {
  let start = self.references.len();
  self.levels[symbol] = ON_PATH;
  self.path.push(Visit{ symbol: symbol, start: start, next: start, level: 0 });
  add_references(&mut self.references, callees, symbol);
}

fn Search.step(&mut self, callees: &Callees) {
  let top = self.path.len() - 1;
  let visit = self.path[top];
  if visit.next == self.references.len() {
    self.levels[visit.symbol] = visit.level;
    self.references.truncate(visit.start);
    self.path.truncate(top);
    return;
  }
  let reference = self.references[visit.next];
  let level = self.levels[reference.target];
  if level == UNSEEN && reference.is_urgent { return self.enter(callees, reference.target); }
  if level == UNSEEN { self.roots.push(reference.target); }
  if reference.is_urgent { self.path[top].level = visit.level.max(level + 1); }
  self.counts[reference.target] += 1;
  if !reference.only_reads { self.may_change[reference.target] = true; }
  self.path[top].next += 1;
}

/// The needed functions in groups, each of which calls only into the groups before it, except in
/// cycles. Also counts the references to each, and finds the data that nothing changes.
pub fn waves(callees: &mut Callees) -> Vec[Vec[SymbolId]] {
  let search = Search.from_exports(callees);
  for symbol in callees.summaries.ids() {
    callees.summaries[symbol].may_change = search.may_change[symbol];
  }
  var groups = Vec[Vec[SymbolId]].new();
  for body in callees.bodies {
    let level = search.levels[body.function.symbol] as Int;
    if level < 0 { continue; }
    callees.summaries[body.function.symbol].references = search.counts[body.function.symbol];
    while groups.len() <= level { groups.push(Vec[SymbolId].new()); }
    groups[level].push(body.function.symbol);
  }
  groups
}

pub fn reachable(callees: &Callees) -> Vec[SymbolId] {
  let search = Search.from_exports(callees);
  var symbols = Vec[SymbolId].new();
  for body in callees.bodies {
    if search.levels[body.function.symbol] >= 0 { symbols.push(body.function.symbol); }
  }
  symbols
}
