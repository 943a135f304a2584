// Gives an *heir* to each function that rebuilds what it borrows:
//
//   fn Parser.advance(&self) -> Parser { Parser{ tokens: self.tokens, at: self.at + 1 } }
//
// The heir is the same body with that parameter owned, so its parts move where they were copied. A
// caller *bequeaths* a value to it if nothing needs the value afterwards, as in `p = p.advance()`.
module selfhost.flow.heirs

use selfhost.check.program.Heir;
use selfhost.check.program.InstanceKind;
use selfhost.check.program.Program;
use selfhost.check.typed.Body;
use selfhost.check.typed.Expr;
use selfhost.check.typed.ExprId;
use selfhost.check.typed.ExprKind;
use selfhost.check.typed.LocalId;
use selfhost.check.typed.PatternId;
use selfhost.check.typed.PatternKind;
use selfhost.flow.bindings.Forms;
use selfhost.flow.builder.build;
use selfhost.flow.facts.Facts;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.Step;
use selfhost.flow.graph.parameter_place;
use selfhost.source.files.Origin;
use selfhost.types.shape.Ownership;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;
use selfhost.types.types.Types;

/// Enough for `Result[(Node, Parser), Error]` with a struct around it.
const DEEPEST_RESULT: Int = 3;

/// `order` has callees first. An heir joins it after its original, and joins the callees of all who
/// call that.
pub fn add_heirs(program: &mut Program, facts: &mut Facts, order: &mut Vec[InstanceId]) {
  var graph = Graph.new();
  for id in *order {
    if rebuilt_parameter(&*program, &*facts, id) is Some(position)
      && is_worth_owning(&*program, &*facts, id, position, &mut graph)
    {
      var heir = program.instances[id].clone();
      heir.traits.original = Some(id);
      own_parameter(&mut heir.body, &program.types, LocalId{ index: position as Int32 });
      let instance = program.instances.add(heir);
      program.heirs.insert(id, Heir{ instance, position });
      facts.add_heir(id);
    }
  }
  if program.heirs.is_empty() { return; }
  for id in program.instances.ids() {
    let callees = program.with_heirs(&program.instances[id].body.callees);
    program.instances[id].body.callees = callees;
  }
  *order = program.with_heirs(order.as_slice());
}

fn Program.with_heirs(&self, instances: Slice[InstanceId]) -> Vec[InstanceId] {
  var all = Vec[InstanceId].new();
  for id in instances {
    all.push(id);
    if self.heirs.get(&id) is Some(heir) { all.push(heir.instance); }
  }
  all
}

/// The borrows in a body that would be bequests, if nothing needed their places afterwards.
pub fn possible_bequests(program: &Program, id: InstanceId) -> Set[ExprId] {
  let body = &program.instances[id].body;
  var borrows = Set[ExprId].new();
  // In a confined block, a move is an act.
  if program.heirs.is_empty() || body.regions.len() > 0 { return borrows; }
  for expr in body.exprs.items {
    if expr.kind is ExprKind.Call(callee, arguments) | ExprKind.MethodCall(callee, arguments)
      && program.heirs.get(&callee) is Some(heir)
    {
      let argument = body.lists.at(arguments, heir.position);
      if body.exprs[argument].kind is ExprKind.Borrow(_, _) { borrows.insert(argument); }
    }
  }
  borrows
}

/// The first parameter that borrows an owning type which the result holds too.
fn rebuilt_parameter(program: &Program, facts: &Facts, id: InstanceId) -> Option[Int] {
  let instance = &program.instances[id];
  let body = &instance.body;
  if instance.origin == Origin.Library
    || !(instance.kind is InstanceKind.Function)
    || instance.traits.is_exported
    || facts.slots[body.result].count > 0
    || body.regions.len() > 0
  {
    return None;
  }
  for position in 0..body.parameter_count {
    if program.types.kind(body.locals.items[position].type_id) is Type.Borrow(target, _)
      && program.types.shape(target).ownership == Ownership.Owning
      && facts.is_lendable(program, target)
      && holds(&program.types, body.result, target, DEEPEST_RESULT)
      && is_only_followed(body, LocalId{ index: position as Int32 })
    {
      return Some(position);
    }
  }
  None
}

fn holds(types: &Types, whole: TypeId, part: TypeId, depth: Int) -> Bool {
  if whole == part { return true; }
  if depth == 0 || types.shape(whole).is_bitwise { return false; }
  if types.data_of(whole) is Some(data) && types.data[data].is_owning {
    return types.list(types.arguments(whole)).any(|inner| holds(types, inner, part, depth - 1));
  }
  for variant in types.variants_of(whole) {
    for field in types.fields.slice(variant.fields) {
      if holds(types, field.type_id, part, depth - 1) { return true; }
    }
  }
  false
}

/// False if the borrow itself is assigned or borrowed, and so needs a variable.
fn is_only_followed(body: &Body, borrow: LocalId) -> Bool {
  !body.locals[borrow].is_changed
    && body.exprs.items.none(
      |expr| expr.kind is ExprKind.Borrow(place, _)
        && body.exprs[place].kind == ExprKind.Local(borrow),
    )
    && body.patterns.items.none(|pattern| pattern.kind is PatternKind.BindBorrow(_))
}

/// True if the body may copy an owning part of the parameter, or could pass it on to an heir.
fn is_worth_owning(
  program: &Program,
  facts: &Facts,
  id: InstanceId,
  position: Int,
  graph: &mut Graph,
) -> Bool {
  if !possible_bequests(program, id).is_empty() { return true; }
  build(program, facts, id, &Forms.new(program, id), graph);
  for statement in graph.statements.items {
    match statement.action {
      Action.Take(source, _)
        if program.types.shape(graph.type_of(source)).ownership == Ownership.Owning => {
        let root = graph.root(source);
        if root == parameter_place(position) || graph.places[root].step is Step.Address(_) {
          return true;
        }
      }
      Action.Call(callee, _) if program.heirs.contains_key(&callee) => return true,
      _ => {}
    }
  }
  false
}

/// Makes `*parameter` the variable itself, and every other mention a borrow of that.
fn own_parameter(body: &mut Body, types: &Types, parameter: LocalId) {
  let borrow_type = body.locals[parameter].type_id;
  let owned_type = types.target(borrow_type).unwrap();
  let mutable = types.kind(borrow_type) is Type.Borrow(_, true);
  let name = ExprKind.Local(parameter);
  body.locals[parameter].type_id = owned_type;
  body.locals[parameter].is_changed = mutable;
  let written = body.exprs.clone();
  for id in written.ids() {
    match written[id].kind {
      ExprKind.Deref(pointer) if written[pointer].kind == name => body.exprs[id].kind = name,
      ExprKind.Take(borrow) if written[borrow].kind == name => body.exprs[id].kind = name,
      ExprKind.Match(subject, _) | ExprKind.Is(subject, _) if written[subject].kind == name =>
        match_owned(body, id, owned_type),
      _ => {}
    }
  }
  for id in written.ids() {
    if body.exprs[id].kind == name && body.exprs[id].type_id == borrow_type {
      let variable = body.exprs.add(Expr{ type_id: owned_type, ..body.exprs[id] });
      body.exprs[id].kind = ExprKind.Borrow(variable, mutable);
    }
  }
}

/// Makes the subject of `test` the value, if every pattern looks behind the borrow. Then its
/// bindings can be moved out.
fn match_owned(body: &mut Body, test: ExprId, owned_type: TypeId) {
  var patterns = Vec[PatternId].new();
  let subject = match body.exprs[test].kind {
    ExprKind.Match(subject, arms) => {
      for arm in body.arms.slice(arms) { patterns.push(arm.pattern); }
      subject
    }
    ExprKind.Is(subject, pattern) => {
      patterns.push(pattern);
      subject
    }
    _ => unreachable(),
  };
  var position = 0;
  while position < patterns.len() {
    match body.patterns[patterns[position]].kind {
      PatternKind.Either(alternatives) => patterns.extend(body.pattern_lists.slice(alternatives)),
      PatternKind.Deref(_) | PatternKind.Wildcard => {}
      _ => return,
    }
    position += 1;
  }
  for id in patterns {
    if body.patterns[id].kind is PatternKind.Deref(inner) {
      body.patterns[id] = body.patterns[inner];
    }
    body.patterns[id].type_id = owned_type;
  }
  let owned = body.exprs.add(Expr{ type_id: owned_type, ..body.exprs[subject] });
  match body.exprs[test].kind {
    ExprKind.Match(tested, _) | ExprKind.Is(tested, _) => tested = owned,
    _ => {}
  }
}
