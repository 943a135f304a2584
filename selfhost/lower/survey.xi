// The planner's one look at each reachable body: what it calls, which data and glue it needs, and
// which fields it takes the address of.
module selfhost.lower.survey

use selfhost.check.typed.Body;
use selfhost.check.typed.Expr;
use selfhost.check.typed.ExprId;
use selfhost.check.typed.ExprKind;
use selfhost.check.typed.Intrinsic;
use selfhost.check.typed.LocalKind;
use selfhost.check.typed.PatternId;
use selfhost.check.typed.PatternKind;
use selfhost.check.typed.RegionId;
use selfhost.check.typed.RegionKind;
use selfhost.flow.facts.changes_captures;
use selfhost.flow.tables.is_table;
use selfhost.ir.program.Data;
use selfhost.ir.program.Definition;
use selfhost.ir.program.Storage;
use selfhost.lower.data.encode_text;
use selfhost.lower.layout.field_number;
use selfhost.lower.plan.BlockSymbols;
use selfhost.lower.plan.Glue;
use selfhost.lower.plan.Planner;
use selfhost.source.files.Origin;
use selfhost.support.pool.Run;
use selfhost.types.hooks.BLOCK_SITE_SIZE;
use selfhost.types.shape.Ownership;
use selfhost.types.types.InstanceId;
use selfhost.types.types.NEVER;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;
use selfhost.types.types.Types;

pub fn Planner.survey(&mut self, id: InstanceId) {
  let instance = &self.program.instances[id];
  let body = &instance.body;
  for callee in body.callees { self.reach(callee); }
  for landmark in body.landmarks {
    let expr = body.exprs[landmark];
    if instance.origin != Origin.Library && self.exposes(body, expr) {
      self.plan.exposes_borrows = true;
    }
    match expr.kind {
      ExprKind.Text(text) => { self.text(text); }
      ExprKind.Borrow(place, _) | ExprKind.AddressOf(place) => self.note_borrow(body, place),
      ExprKind.Match(subject, _) | ExprKind.Is(subject, _) => self.note_borrow(body, subject),
      ExprKind.Array(elements) | ExprKind.VecOf(_, elements) => self.survey_list(id, elements),
      ExprKind.Function(function) => self.function_values.push((function, expr.type_id)),
      ExprKind.CFunction(_) => self.note_crossing(expr.type_id),
      ExprKind.BoxClosure(closure) =>
        self.survey_closure(body.exprs[closure].type_id, expr.type_id),
      ExprKind.Convert(operand) => {
        self.note_crossing(expr.type_id);
        self.note_crossing(body.exprs[operand].type_id);
      }
      ExprKind.Intrinsic(Intrinsic.FunctionAddress, arguments) => {
        if body.exprs[body.lists.at(arguments, 0)].kind is ExprKind.Function(function) {
          self.entry_from_c(function);
        }
      }
      _ => {}
    }
  }
  var binds_borrows = false;
  for pattern in body.patterns.items {
    binds_borrows = binds_borrows || pattern.kind is PatternKind.BindBorrow(_);
    if pattern.kind is PatternKind.Fields(variant, fields) {
      self.survey_bindings(body, pattern.type_id, variant, fields);
    }
  }
  if binds_borrows { self.survey_lets(body); }
  if body.regions.len() > 0 { self.survey_c_arguments(body); }
  for region in body.regions.ids() { self.survey_region(id, region); }
  if instance.traits.is_exported {
    for index in 0..body.parameter_count { self.note_crossing(body.locals.items[index].type_id); }
    self.note_crossing(body.result);
  }
}

/// `let ref` borrows its whole value.
fn Planner.survey_lets(&mut self, body: &Body) {
  for expr in body.exprs.items {
    if expr.kind is ExprKind.Let(pattern, value)
      && !(body.patterns[pattern].kind is PatternKind.Bind(_))
    {
      self.note_borrow(body, value);
    }
  }
}

/// A variadic function takes more types than it declares.
fn Planner.survey_c_arguments(&mut self, body: &Body) {
  for expr in body.exprs.items {
    if expr.kind is ExprKind.CallC(_, arguments) {
      for argument in body.lists.slice(arguments) {
        self.note_crossing(body.exprs[argument].type_id);
      }
    }
  }
}

fn Planner.exposes(&self, body: &Body, expr: Expr) -> Bool {
  match expr.kind {
    ExprKind.AddressOf(_) => true,
    ExprKind.Convert(operand) =>
      self.program.types.kind(body.exprs[operand].type_id) is Type.Borrow(_, _),
    _ => false,
  }
}

fn Planner.note_borrow(&mut self, body: &Body, place: ExprId) {
  if body.exprs[place].kind is ExprKind.Field(base, field) {
    let owner = body.exprs[base].type_id;
    if owner == NEVER { return; }
    self.borrowed_fields.push(field_number(&self.program.types, owner, 0, field));
  }
}

fn Planner.survey_bindings(
  &mut self,
  body: &Body,
  owner: TypeId,
  variant: Int,
  fields: Run[PatternId],
) {
  let types = &self.program.types;
  if types.variants_of(owner).len() != 1 { return; }
  for index in 0..fields.len() {
    let kind = body.patterns[body.pattern_lists.at(fields, index)].kind;
    if kind is PatternKind.Wildcard | PatternKind.Integer(_) | PatternKind.Range(_, _) { continue; }
    if kind is PatternKind.Bind(local) && body.locals[local].kind != LocalKind.Binding { continue; }
    self.borrowed_fields.push(field_number(types, owner, variant, index));
  }
}

fn Planner.survey_list(&mut self, id: InstanceId, elements: Run[ExprId]) {
  let instance = &self.program.instances[id];
  let body = &instance.body;
  if !is_table(body, elements) { return; }
  let first = body.lists.at(elements, 0);
  let shape = self.program.types.shape(body.exprs[first].type_id);
  var data = Data.zeroed(Storage.ReadOnly, shape.size * elements.len(), shape.align);
  self.encode_list(&mut data, 0, body, elements);
  let symbol = self.plan.image.declare(instance.name + ".list", Definition.Data(data));
  self.plan.lists.insert((id, first), symbol);
}

fn Planner.survey_closure(&mut self, captures: TypeId, function_type: TypeId) {
  let program = self.program;
  if program.types.kind(captures) is Type.Closure(instance) {
    self.reach(instance);
    self.add_glue(Glue.CallClosure, captures);
    if program.types.shape(captures).size == 0 {
      self.function_values.push((instance, function_type));
      return;
    }
    self.add_glue(Glue.DropEnvironment, captures);
    if changes_captures(program, instance) || may_hold_state(&program.types, captures) {
      self.add_glue(Glue.CopyEnvironment, captures);
    }
  }
}

/// Whether one does is known from the summaries, which lowering has.
fn may_hold_state(types: &Types, captures: TypeId) -> Bool {
  let shape = types.shape(captures);
  shape.holds_cell
    || shape.holds_function
    || types.fields_of(captures, 0).any(|field| {
      types.shape(field.type_id).ownership != Ownership.Plain
        || types.kind(field.type_id) is Type.Closure(_)
    })
}

fn Planner.survey_region(&mut self, id: InstanceId, region_id: RegionId) {
  let instance = &self.program.instances[id];
  let region = instance.body.regions[region_id];
  if region.is_direct { return; }
  self.has_arena = self.has_arena || region.kind == RegionKind.Unsafe;
  let what = match region.kind {
    RegionKind.Unsafe => "unsafe block",
    RegionKind.Checked => "checked block",
    RegionKind.CCall => "C call",
  };
  var description = what + " at " + self.files.describe(region.keyword.start);
  var name = instance.name + ".block" + region_id.index.to_str();
  if let Some(reason) = region.reason {
    let quoted = " \"" + self.names.text(reason).replace("\n", " ") + "\"";
    description += quoted;
    name += quoted;
  }
  var site = Data.zeroed(Storage.Writable, BLOCK_SITE_SIZE, 8);
  encode_text(&mut site, 0, self.declare_text(description), description.len());
  let symbols = BlockSymbols{
    body: self.plan.image.declare(name, Definition.Function),
    site: self.plan.image.declare(instance.name + ".site", Definition.Data(site)),
  };
  self.plan.blocks.insert((id, region_id), symbols);
}
