// Gives each branch a comparison of its own, just before it. Numbering and hoisting leave some far
// away, where the result would have to be put in a register and tested again.
module selfhost.opt.repeat_tests

use selfhost.ir.function.Function;
use selfhost.ir.instruction.Op;

pub fn repeat_tests(function: &mut Function) {
  for position in 0..function.layout.len() {
    let block = function.layout[position];
    if function.branch_condition(block) is Some(condition)
      && function.values[condition].op is Op.Compare(_)
      && !function.body(block).contains(&condition)
    {
      let test = function.values.add(function.values[condition]);
      let branch = function.terminator(block);
      function.values[branch].first = test;
      function.insert_at_end(block, [test]);
    }
  }
}
