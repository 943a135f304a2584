// Writes a chain of tests before a loop, any of which may send control to a fallback.
module selfhost.opt.loops.guards

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Edge;
use selfhost.ir.function.EdgeId;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Overflow;
use selfhost.ir.instruction.Site;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Value;

/// `block` is the one being written, whose body starts at `start`.
pub type Guards = { first: BlockId; block: BlockId; start: Int; fallback: BlockId; site: Site; }

/// A failed test follows a copy of `fallback`.
pub fn Guards.begin(function: &mut Function, fallback: Edge, site: Site) -> Guards {
  let failed = function.add_block();
  let arguments = function.copy_operands(fallback.arguments);
  function.end_with_jump(
    failed,
    function.schedule_end(),
    Edge{ arguments: arguments, ..fallback },
    site,
  );
  let first = function.add_block();
  Guards{ first: first, block: first, start: function.schedule_end(), fallback: failed, site: site }
}

/// Puts the tests on `entrance`, and follows `onward` if they all pass.
pub fn Guards.finish(&self, function: &mut Function, entrance: EdgeId, onward: Edge) {
  function.end_with_jump(self.block, self.start, onward, self.site);
  function.edges[entrance] = Edge.to(self.first);
}

/// Goes on only if `condition` is `expected`.
pub fn Guards.require(&mut self, function: &mut Function, condition: Value, expected: Bool) {
  let next = function.add_block();
  let (if_true, if_false) = if expected { (next, self.fallback) } else { (self.fallback, next) };
  function.end_with_branch(
    self.block,
    self.start,
    condition,
    [Edge.to(if_true), Edge.to(if_false)],
    self.site,
  );
  self.block = next;
  self.start = function.schedule_end();
}

pub fn Guards.compare(
  &mut self,
  function: &mut Function,
  condition: Condition,
  left: Value,
  right: Value,
) {
  let test = function.emit_compare(condition, left, right, self.site);
  self.require(function, test, true);
}

pub fn Guards.compare_constant(
  &mut self,
  function: &mut Function,
  condition: Condition,
  left: Value,
  bits: Int,
) {
  let right = function.add_constant(Type.I64, bits);
  self.compare(function, condition, left, right);
}

pub fn Guards.natural(&mut self, function: &mut Function, value: Value) {
  self.compare_constant(function, Condition.GreaterEqual, value, 0);
}

pub fn Guards.fits(
  &mut self,
  function: &mut Function,
  operator: Overflow,
  left: Value,
  right: Value,
) {
  let test = function.emit(Op.Overflows(operator), Type.I32, left, right, self.site);
  self.require(function, test, false);
}
