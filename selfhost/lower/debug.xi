// Tells a debugger where the user's variables are, and in what part of the source each has its
// name.
module selfhost.lower.debug

use selfhost.check.typed.Body;
use selfhost.check.typed.ExprKind;
use selfhost.check.typed.LocalId;
use selfhost.check.typed.LocalKind;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.Step;
use selfhost.ir.debug.NamedVariable;
use selfhost.ir.instruction.Op;
use selfhost.lower.locations.Location;
use selfhost.lower.locations.Parts;
use selfhost.lower.translator.Translator;
use selfhost.source.files.Origin;
use selfhost.source.span.Span;
use selfhost.support.table.Table;
use selfhost.types.types.UINT;

pub fn Translator.names_variables(&self) -> Bool {
  self.plan.options.names_variables && self.instance.origin != Origin.Library
}

/// The local that a root stands for, if a debugger is to see it.
pub fn Translator.named_local(&self, root: PlaceId) -> Option[LocalId] {
  if self.names_variables() && self.graph.places[root].step is Step.Variable(local) {
    let declared = self.body.locals[local];
    if declared.kind != LocalKind.Temporary && !self.names.text(declared.name).is_empty() {
      return Some(local);
    }
  }
  None
}

/// A variable that lives outside this frame gets a slot for its address.
pub fn Translator.name_variable(&mut self, id: LocalId, location: Location) {
  var address = self.out.address_of(location);
  let is_indirect = !(self.out.builder.function.values[address].op is Op.SlotAddress(_));
  if is_indirect {
    let holder = self.out.new_slot(UINT);
    self.out.write(holder, Parts.one(address));
    address = self.out.address_of(holder);
  }
  let local = self.body.locals[id];
  if self.out.builder.function.values[address].op is Op.SlotAddress(slot) {
    self.out.builder.function.variables.push(NamedVariable{
      name: local.name,
      type_id: local.type_id,
      slot,
      is_indirect,
      is_parameter: local.kind == LocalKind.Parameter,
      scope: self.frame.local_scopes[id],
    });
  }
}

/// What a name is declared within. A `let` is no scope, but its names start only at its end.
type Enclosure = { span: Span; is_let: Bool; }

/// Walks the enclosures and the locals together, in the order of the source.
pub fn scopes_of_locals(body: &Body) -> Table[LocalId, Span] {
  let enclosures = enclosures_in(body);
  var locals = Vec[(UInt32, LocalId)].new();
  for id in body.locals.ids() { locals.push((body.locals[id].span.start.offset, id)); }
  locals.sort();
  let whole = body.exprs[body.root].span;
  var scopes = Table[LocalId, Span].filled(locals.len(), whole);
  var open = Vec[Enclosure].new();
  var next = 0;
  for (offset, id) in locals {
    while next < enclosures.len() && enclosures[next].span.start.offset <= offset {
      open.push(enclosures[next]);
      next += 1;
    }
    open.retain(|enclosure| enclosure.span.end.offset > offset);
    var scope = Span{ start: body.locals[id].span.start, end: whole.end };
    for enclosure in open {
      if !enclosure.is_let { scope.end = enclosure.span.end; }
    }
    if open.last() is Some(innermost) && innermost.is_let { scope.start = innermost.span.end; }
    scopes[id] = scope;
  }
  scopes
}

/// Each comes before those inside it.
fn enclosures_in(body: &Body) -> Vec[Enclosure] {
  var enclosures = Vec[Enclosure].new();
  for expr in body.exprs.items {
    let is_let = expr.kind is ExprKind.Let(_, _);
    if is_let
      || expr.kind is ExprKind.Block(_, _) | ExprKind.If(_, _, _) | ExprKind.While(_, _, _)
    {
      enclosures.push(Enclosure{ span: expr.span, is_let });
    }
  }
  for arm in body.arms.items {
    let span = body.patterns[arm.pattern].span.to(body.exprs[arm.body].span);
    enclosures.push(Enclosure{ span, is_let: false });
  }
  enclosures.sort_by_key(|each| (each.span.start.offset, ~each.span.end.offset, each.is_let));
  enclosures
}
