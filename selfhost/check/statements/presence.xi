// Tells which branches run only if a lookup has found something, and which only if it has not.
module selfhost.check.statements.presence

use selfhost.check.vocabulary.*;

/// A condition that holds exactly if `option` is `Some`, or exactly if it is not.
type Presence = { option: ExprId; is_some: Bool; }

/// Notes the option for the block `body`, if that runs whenever `condition` is `outcome`, and that
/// is whenever the option is a `Some`.
pub fn Checker.note_tested(&mut self, condition: ExprId, outcome: Bool, body: SyntaxId) {
  if self.presence(condition) is Some(test) && test.is_some == outcome {
    self.note_present(test.option, body);
  }
}

/// The same for an arm that no earlier one can take a `Some` from.
pub fn Checker.note_matched(&mut self, subject: ExprId, pattern: PatternId, body: SyntaxId) {
  if self.presence_by(pattern) == Some(true) { self.note_present(subject, body); }
}

fn Checker.note_present(&mut self, option: ExprId, body: SyntaxId) {
  if self.tree.exprs[body].kind is Syntax.Block(_, _) && !self.frame.in_defer {
    self.frame.matched = self.maker_of(option);
  }
}

/// The branches of `node` that run only if `call` gave `None`.
pub fn Checker.branches_without(&self, node: ExprId, call: ExprId) -> Vec[ExprId] {
  var branches = Vec[ExprId].new();
  match self.kind_of(node) {
    ExprKind.If(condition, then, otherwise)
      if self.presence(condition) is Some(test) && self.maker_of(test.option) == call =>
      branches.push(if test.is_some { otherwise } else { then }),
    ExprKind.Match(subject, arms) if self.maker_of(subject) == call => {
      var is_covered = false;
      for arm in self.frame.body.arms.slice(arms) {
        let presence = self.presence_by(arm.pattern);
        if is_covered || presence == Some(false) { branches.push(arm.body); }
        is_covered = is_covered || (presence == Some(true) && arm.guard == NOTHING);
      }
    }
    _ => {}
  }
  branches
}

/// The option itself, or the initialiser of a variable that is tested right after its declaration.
fn Checker.maker_of(&self, option: ExprId) -> ExprId {
  let plain = self.plain_place(option);
  if self.kind_of(plain) is ExprKind.Local(local)
    && self.kind_of(ExprId{ index: plain.index - 1 }) is ExprKind.Let(pattern, value)
    && self.frame.body.patterns[pattern].kind == PatternKind.Bind(local)
  {
    return value;
  }
  plain
}

fn Checker.presence(&self, condition: ExprId) -> Option[Presence] {
  match self.kind_of(condition) {
    ExprKind.Unary(UnaryOperator.Not, inner) => {
      let test = self.presence(inner)?;
      Some(Presence{ is_some: !test.is_some, ..test })
    }
    ExprKind.Is(option, pattern) => Some(Presence{ option, is_some: self.presence_by(pattern)? }),
    ExprKind.MethodCall(_, arguments) if arguments.len() == 1 => {
      let is_some = self.is_library_call(condition, "is_some");
      if !is_some && !self.is_library_call(condition, "is_none") { return None; }
      Some(Presence{ option: self.frame.body.lists.at(arguments, 0), is_some })
    }
    _ => None,
  }
}

/// Of a pattern for an option: true if it takes every `Some`, and false if it takes only `None`.
fn Checker.presence_by(&self, pattern: PatternId) -> Option[Bool] {
  let body = &self.frame.body;
  match body.patterns[pattern].kind {
    PatternKind.Fields(NONE, _) => Some(false),
    PatternKind.Fields(SOME, fields)
      if fields.len() == 1
        && body.patterns[body.pattern_lists.at(fields, 0)].kind is PatternKind.Bind(_)
          | PatternKind.Wildcard => Some(true),
    _ => None,
  }
}
