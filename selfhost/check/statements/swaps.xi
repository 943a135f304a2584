// Spares the copies where two elements are exchanged through a variable:
//
//   let first = rows[i];  rows[i] = rows[j];  rows[j] = first;
module selfhost.check.statements.swaps

use selfhost.check.expressions.mutation.Change;
use selfhost.check.statements.lookups.Lookup;
use selfhost.check.vocabulary.*;
use selfhost.types.shape.Ownership;

/// Makes the last three statements `v.swap(i, j); let first = v[j];`, which is only read, if at all.
pub fn Checker.swap_instead(&mut self, statements: &mut Vec[ExprId]) {
  let start = statements.len() - 3;
  if self.kind_of(statements[start]) is ExprKind.Let(pattern, kept)
    && self.frame.body.patterns[pattern].kind is PatternKind.Bind(local)
    && self.kind_of(statements[start + 1]) is ExprKind.Assign(left, moved)
    && self.kind_of(statements[start + 2]) is ExprKind.Assign(right, restored)
    && self.kind_of(restored) == ExprKind.Local(local)
    && self.is_known_as(self.type_of(kept), Ownership.Owning)
    && self.same_element(kept, left) is Some(first)
    && self.same_element(moved, right) is Some(second)
    && self.is_same(first.container, second.container)
    && !self.may_alter(restored, second.key)
    && self.argument_of(self.type_of(first.container), self.known.vector).is_some()
    && self.is_mere_data(self.type_of(kept), &mut Set[TypeId].new())
  {
    let slice = self.whole_slice(first.container);
    self.change(slice, Change.Silent);
    let swap = self.library_method(self.type_of(slice), self.names.intern("swap"));
    let call = self.call_on(swap, slice, [first.key, second.key], self.span_of(kept));
    let declaration = self.rewrite(statements[start], ExprKind.Let(pattern, moved), UNIT);
    statements.truncate(start);
    statements.extend([call, declaration]);
  }
}

fn Checker.same_element(&mut self, read: ExprId, written: ExprId) -> Option[Lookup] {
  let (source, target) = (self.indexed(read)?, self.indexed(written)?);
  if self.is_same(source.container, target.container) && self.is_same(source.key, target.key) {
    Some(target)
  } else {
    None
  }
}
