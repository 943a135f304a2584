// Lowers a `Switch`: single values and short ranges go to the IR's own, and the rest to a binary
// search.
module selfhost.lower.switches

use selfhost.check.typed.BinaryOperator;
use selfhost.flow.graph.BlockId as FlowBlock;
use selfhost.flow.graph.Case;
use selfhost.flow.graph.PlaceId;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Value;
use selfhost.lower.arithmetic.condition_of;
use selfhost.lower.glue;
use selfhost.lower.translator.Translator;
use selfhost.support.pool.Run;
use selfhost.types.types.UINT;

const WIDEST_LISTED_RANGE: UInt = 32;
const FEW_CASES: Int = 3;

pub fn Translator.switch(&mut self, subject: PlaceId, cases: Run[Case], otherwise: FlowBlock) {
  let is_enum = self.types.data_of(self.graph.type_of(subject)).is_some();
  let value = if is_enum {
    self.out.variant_of(self.locate(subject))
  } else {
    self.read(subject).first()
  };
  self.frame.cases.clear();
  self.frame.targets.clear();
  var ranges = Vec[Case].new();
  for case in self.graph.cases.slice(cases) {
    if is_tested(case, cases.len()) {
      ranges.push(case);
      continue;
    }
    let target = self.block(case.target);
    for step in 0..case.high - case.low + 1 {
      self.frame.cases.push(case.low + step);
      self.frame.targets.push(target);
    }
  }
  let rest = if ranges.is_empty() { self.block(otherwise) } else { self.out.builder.block() };
  self.out.switch(value, &self.frame.cases, &self.frame.targets, rest);
  if ranges.is_empty() { return; }
  let id = self.graph.type_of(subject);
  ranges.sort_by_key(|case| if id == UINT { case.low ^ 1 << 63 } else { case.low });
  self.out.builder.enter(rest);
  self.search(value, condition_of(BinaryOperator.Less, id), &ranges, otherwise);
}

/// Whether a range is tested with a comparison, and not listed value by value.
fn is_tested(case: Case, case_count: Int) -> Bool {
  let width = (case.high - case.low) as UInt;
  width >= WIDEST_LISTED_RANGE || width > 0 && case_count <= FEW_CASES
}

/// `ranges` are in the order of `less`.
fn Translator.search(
  &mut self,
  value: Value,
  less: Condition,
  ranges: Slice[Case],
  otherwise: FlowBlock,
) {
  if ranges.len() > FEW_CASES {
    let middle = ranges.len() / 2;
    let upper = self.out.start_if(self.out.test(less, value, ranges[middle].low));
    self.search(value, less, ranges.slice(0, middle), otherwise);
    self.out.builder.enter(upper);
    return self.search(value, less, ranges.slice(middle, ranges.len()), otherwise);
  }
  for case in ranges {
    let distance = self.out.builder.binary_constant(Binary.Subtract, value, case.low);
    let is_within = self.out.test(Condition.BelowEqual, distance, case.high - case.low);
    let next = self.out.builder.block();
    self.out.builder.branch(is_within, self.block(case.target), next);
    self.out.builder.enter(next);
  }
  self.jump(otherwise);
}
