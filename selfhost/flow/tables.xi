// Long literals of constants, which are copied from read-only data and not built piece by piece.
module selfhost.flow.tables

use selfhost.check.typed.Body;
use selfhost.check.typed.ExprId;
use selfhost.check.typed.ExprKind;
use selfhost.support.pool.Run;

/// A shorter literal is cheaper to store element by element.
const SHORTEST_TABLE: Int = 8;

/// In the flow graph, each element of a table is an `Operand.Constant`, whatever its kind of node.
pub fn is_table(body: &Body, elements: Run[ExprId]) -> Bool {
  elements.len() >= SHORTEST_TABLE && are_data(body, elements)
}

fn are_data(body: &Body, nodes: Run[ExprId]) -> Bool {
  for node in body.lists.slice(nodes) {
    match body.exprs[node].kind {
      ExprKind.Unit | ExprKind.Integer(_) | ExprKind.WideInteger(_, _) | ExprKind.Float(_)
      | ExprKind.Text(_) => {}
      ExprKind.Construct(_, parts) | ExprKind.Array(parts) if are_data(body, parts) => {}
      _ => return false,
    }
  }
  true
}
