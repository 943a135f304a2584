// Whether a raw pointer, or C, can reach the program's values at all.
module selfhost.flow.foreign

use selfhost.check.program.Instance;
use selfhost.check.program.Program;
use selfhost.check.typed.Body;
use selfhost.check.typed.Expr;
use selfhost.check.typed.ExprKind;
use selfhost.source.files.Origin;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;

/// True if the program's own code has an export, or a block and something for that to go through. A
/// C function that is only given numbers and text has nothing.
pub fn has_foreign_access(program: &Program) -> Bool {
  let instances = &program.instances.items;
  if instances.any(|instance| instance.traits.is_exported && instance.origin != Origin.Library) {
    return true;
  }
  instances.any(|instance| has_own_block(&instance))
    && instances.any(
      |instance| instance.origin != Origin.Library && has_way_in(program, &instance.body),
    )
}

pub fn has_own_block(instance: &Instance) -> Bool {
  instance.origin != Origin.Library && instance.body.regions.len() > 0
}

fn has_way_in(program: &Program, body: &Body) -> Bool {
  body.assemblies.len() > 0 || body.exprs.items.any(|expr| is_way_in(program, body, expr))
}

fn is_way_in(program: &Program, body: &Body, expr: Expr) -> Bool {
  let types = &program.types;
  match expr.kind {
    ExprKind.CFunction(_) => true,
    ExprKind.CallC(_, _) | ExprKind.Intrinsic(_, _) | ExprKind.Convert(_)
      if !is_mere_value(program, expr.type_id) => true,
    ExprKind.CallC(_, arguments) | ExprKind.Intrinsic(_, arguments) => {
      body.lists.slice(arguments).any(|given| !is_mere_value(program, body.exprs[given].type_id))
    }
    ExprKind.Convert(operand) =>
      types.kind(body.exprs[operand].type_id) is Type.Function(_, _) | Type.Borrow(_, _),
    _ => types.kind(expr.type_id) is Type.Pointer(_, _),
  }
}

fn is_mere_value(program: &Program, id: TypeId) -> Bool {
  id.is_primitive() || id == program.known.text
}
