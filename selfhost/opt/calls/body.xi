// A function as the optimiser keeps it between passes, with what it does to the rest of the program.
module selfhost.opt.calls.body

use selfhost.ir.function.ENTRY;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.ir.program.SymbolId;

/// A use of a symbol. One on a path that ends in a panic is not urgent: nothing is gained by
/// knowing its target, and waiting for it would tie the whole library into one cycle. `call` is
/// the instruction, if the use is a direct call.
pub type Reference = { target: SymbolId; is_urgent: Bool; only_reads: Bool; call: Option[Value]; }

pub type Body = {
  function: Function;
  references: Vec[Reference];
  /// A bit for each parameter that it calls, calls a method through, or divides by.
  decisive: Int;
}

/// A copy of `function` that takes no more room than it needs.
pub fn Body.of(function: &Function) -> Body {
  var body = Body{ function: function.clone(), references: Vec[Reference].new(), decisive: 0 };
  body.survey();
  body
}

/// Works out the other fields from the function.
pub fn Body.survey(&mut self) {
  let (function, references) = (&self.function, &mut self.references);
  references.clear();
  for block in function.layout {
    let is_urgent = !function.never_leaves(block);
    for value in function.body(block) {
      let instruction = &function.values[value];
      let only_reads = instruction.op is Op.Load(access) && !access.is_volatile;
      if function.values[instruction.first].op is Op.SymbolAddress(target)
        && instruction.op is Op.Call(_)
      {
        references.push(Reference{ target, is_urgent, only_reads, call: Some(value) });
      } else {
        refer(references, function, instruction.first, is_urgent, only_reads);
      }
      refer(references, function, instruction.second, is_urgent, false);
      refer(references, function, instruction.third, is_urgent, false);
      if instruction.op is Op.Binary(operator) && operator.is_division() {
        self.decisive |= parameter_bit(function, instruction.second);
      }
      if instruction.op.is_removable() { continue; }
      if instruction.op is Op.Call(_) {
        let callee = &function.values[instruction.first];
        let source = if callee.op is Op.Load(_) { callee.first } else { instruction.first };
        self.decisive |= parameter_bit(function, source);
      }
      for argument in function.operands.slice(instruction.op.arguments()) {
        refer(references, function, argument, is_urgent, false);
      }
    }
    for edge in function.edges_of(block) {
      for argument in function.operands.slice(function.edges[edge].arguments) {
        refer(references, function, argument, is_urgent, false);
      }
    }
  }
}

#[inline]
fn refer(
  references: &mut Vec[Reference],
  function: &Function,
  value: Value,
  is_urgent: Bool,
  only_reads: Bool,
) {
  if function.values[value].op is Op.SymbolAddress(target) | Op.ThreadAddress(target) {
    references.push(Reference{ target, is_urgent, only_reads, call: None });
  }
}

/// The bit for `value`, if it is one of the function's first 64 parameters, and otherwise zero.
pub fn parameter_bit(function: &Function, value: Value) -> Int {
  if !(function.values[value].op is Op.Parameter) { return 0; }
  let parameters = function.parameters(ENTRY);
  match parameters.slice(0, parameters.len().min(64)).index_of(&value) {
    Some(index) => 1 << index,
    None => 0,
  }
}
