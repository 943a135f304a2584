// Who refers to whom: which functions are needed, and in what order to optimise them.
module selfhost.opt.call_graph

use selfhost.ir.function.Function;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.ir.program.Definition;
use selfhost.ir.program.SymbolId;
use selfhost.opt.callees.Body;
use selfhost.opt.callees.Callees;
use selfhost.support.table.Table;

/// A use of a symbol. One on a path that ends in a panic is not urgent: nothing is gained by
/// knowing its target, and waiting for it would tie the whole library into one cycle.
pub type Reference = { target: SymbolId; is_urgent: Bool; }

fn add_references(references: &mut Vec[Reference], callees: &Callees, symbol: SymbolId) {
  if callees.program.symbols[symbol].definition is Definition.Data(data) {
    for pointer in data.pointers {
      references.push(Reference{ target: pointer.target, is_urgent: true });
    }
  }
  let index = callees.summaries[symbol].body;
  if index >= 0 { references.extend(&callees.bodies[index].references); }
}

/// A copy of `function` that takes no more room than it needs.
pub fn Body.of(function: &Function) -> Body {
  var body = Body{ function: function.clone(), references: Vec[Reference].new() };
  list_references(&mut body.references, function);
  body
}

fn list_references(references: &mut Vec[Reference], function: &Function) {
  for block in function.layout {
    let is_urgent = !function.never_leaves(block);
    for value in function.body(block) {
      let instruction = &function.values[value];
      if instruction.op is Op.ThreadAddress(target) {
        references.push(Reference{ target: target, is_urgent: false });
      }
      add_reference(references, function, instruction.first, is_urgent);
      add_reference(references, function, instruction.second, is_urgent);
      add_reference(references, function, instruction.third, is_urgent);
      if instruction.op.is_removable() { continue; }
      for argument in function.operands.slice(instruction.op.arguments()) {
        add_reference(references, function, argument, is_urgent);
      }
    }
    for edge in function.edges_of(block) {
      for argument in function.operands.slice(function.edges[edge].arguments) {
        add_reference(references, function, argument, is_urgent);
      }
    }
  }
}

#[inline]
fn add_reference(
  references: &mut Vec[Reference],
  function: &Function,
  value: Value,
  is_urgent: Bool,
) {
  if function.as_symbol(value) is Some(target) {
    references.push(Reference{ target: target, is_urgent: is_urgent });
  }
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
  roots: Vec[SymbolId];
  path: Vec[Visit];
  references: Vec[Reference];
}

fn Search.from_exports(callees: &Callees) -> Search {
  var search: Search;
  let symbols = &callees.program.symbols;
  search.levels.refill(symbols.len(), UNSEEN);
  search.counts.refill(symbols.len(), 0);
  for symbol in symbols.ids() {
    if !symbols[symbol].is_exported { continue; }
    search.roots.push(symbol);
    search.counts[symbol] = 1;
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
  self.path[top].next += 1;
}

/// The needed functions in groups, each of which calls only into the groups before it, except in
/// cycles. Also counts the references to each.
pub fn waves(callees: &mut Callees) -> Vec[Vec[SymbolId]] {
  let search = Search.from_exports(callees);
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
