// Whether a function only reads through a raw pointer that it is given, as `Str.from_cstring` does.
//
// The test counts the uses of the parameter, and then those that plainly only read. Any other use,
// even a copy to a local, may lead to a write.
module selfhost.lower.pointer_uses

use selfhost.check.program.Program;
use selfhost.check.typed.Body;
use selfhost.check.typed.ExprId;
use selfhost.check.typed.ExprKind;
use selfhost.check.typed.Intrinsic;
use selfhost.source.names.Names;
use selfhost.types.types.InstanceId;

/// How many calls deep a pointer is followed.
const LONGEST_CHAIN: Int = 4;

/// The C functions that the library calls only for their results.
pub fn only_computes(name: Str) -> Bool {
  name is "memcmp" | "memchr" | "memmem" | "strlen" | "strfromd" | "__stdio_common_vsprintf"
}

/// Freeing counts as writing.
pub fn may_write_through(
  program: &Program,
  names: &Names,
  callee: InstanceId,
  position: Int,
) -> Bool {
  let uses = Uses{ program, names, body: &program.instances[callee].body, position, depth: 0 };
  !uses.only_read()
}

/// The uses of the parameter at `position`.
type Uses = { program: &Program; names: &Names; body: &Body; position: Int; depth: Int; }

fn Uses.only_read(&self) -> Bool {
  if self.depth > LONGEST_CHAIN { return false; }
  var unexplained = 0;
  for id in self.body.exprs.ids() {
    unexplained += self.count(id) - self.reads_in(self.body.exprs[id].kind);
  }
  unexplained == 0
}

/// One if a node is the parameter, or a cast of it.
fn Uses.count(&self, id: ExprId) -> Int {
  match self.body.exprs[id].kind {
    ExprKind.Local(local) => (local.index as Int == self.position) as Int,
    ExprKind.Convert(operand) => self.count(operand),
    _ => 0,
  }
}

/// How many of a node's operands are the parameter, and only read.
fn Uses.reads_in(&self, kind: ExprKind) -> Int {
  let lists = &self.body.lists;
  match kind {
    ExprKind.Binary(operator, left, right) if operator.is_comparison() =>
      self.count(left) + self.count(right),
    ExprKind.Intrinsic(Intrinsic.PointerRead, arguments) => self.count(lists.at(arguments, 0)),
    ExprKind.Intrinsic(Intrinsic.ByteCopy | Intrinsic.ByteMove, arguments) =>
      self.count(lists.at(arguments, 1)),
    ExprKind.CallC(function, arguments)
      if only_computes(self.names.text(self.program.externs[function].name)) => {
      self.count(lists.at(arguments, 0))
    }
    ExprKind.Call(callee, arguments) => {
      var reads = 0;
      for position in 0..arguments.len() {
        let body = &self.program.instances[callee].body;
        let inner = Uses{ body, position, depth: self.depth + 1, ..*self };
        if self.count(lists.at(arguments, position)) == 1 && inner.only_read() { reads += 1; }
      }
      reads
    }
    ExprKind.Deref(pointer) | ExprKind.Convert(pointer) => self.count(pointer),
    // These take back what the `Deref` under them was given.
    ExprKind.Assign(place, _) | ExprKind.Update(_, place, _) | ExprKind.Borrow(place, true)
    | ExprKind.AddressOf(place) => match self.body.exprs[base_of(self.body, place)].kind {
      ExprKind.Deref(pointer) => -self.count(pointer),
      _ => 0,
    },
    _ => 0,
  }
}

/// The variable or dereference that a place is a part of.
pub fn base_of(body: &Body, place: ExprId) -> ExprId {
  match body.exprs[place].kind {
    ExprKind.Field(base, _) | ExprKind.Element(base, _) | ExprKind.Unbox(base)
    | ExprKind.Unwrap(base, _, _) => base_of(body, base),
    _ => place,
  }
}
