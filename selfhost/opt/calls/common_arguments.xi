// Turns a parameter into a constant where every call passes the same one, as is usual for a size or
// a radius. Loops over it can then be unrolled, and their checks proved. Nothing is copied.
module selfhost.opt.calls.common_arguments

use selfhost.ir.function.ENTRY;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.ir.program.Definition;
use selfhost.ir.program.Program;
use selfhost.ir.program.SymbolId;
use selfhost.opt.calls.body.Body;
use selfhost.support.table.Table;

/// How many functions a constant is followed through.
const MOST_ROUNDS: Int = 4;

/// A call, by the position of its function among the bodies.
type Caller = { body: Int; call: Value; }

pub fn bind_common_arguments(program: &Program, bodies: &mut Vec[Body]) {
  let callers = find_callers(program, bodies);
  var is_bound = Set[(Int, Int)].new();
  for _ in 0..MOST_ROUNDS {
    var has_changed = false;
    for index in 0..bodies.len() {
      let calls = &callers[bodies[index].function.symbol];
      for number in 0..bodies[index].function.parameters(ENTRY).len() {
        if common_constant(bodies, calls, index, number) is Some(bits)
          && is_bound.insert((index, number))
        {
          bodies[index].function.bind_parameter(number, Op.Constant(bits));
          has_changed = true;
        }
      }
    }
    if !has_changed { return; }
  }
}

/// The calls of each function, or none if anything else may reach it.
fn find_callers(program: &Program, bodies: &Vec[Body]) -> Table[SymbolId, Vec[Caller]] {
  var callers = Table[SymbolId, Vec[Caller]].filled(program.symbols.len(), Vec[Caller].new());
  var escaping = Vec[SymbolId].new();
  for body in 0..bodies.len() {
    for reference in bodies[body].references {
      match reference.call {
        Some(call) => callers[reference.target].push(Caller{ body, call }),
        None => escaping.push(reference.target),
      }
    }
  }
  for symbol in program.symbols.ids() {
    if program.symbols[symbol].is_exported { escaping.push(symbol); }
    if program.symbols[symbol].definition is Definition.Data(data) {
      for pointer in data.pointers { escaping.push(pointer.target); }
    }
  }
  for symbol in escaping { callers[symbol].clear(); }
  callers
}

/// A function that passes its parameter on to itself has no say.
fn common_constant(
  bodies: &Vec[Body],
  calls: &Vec[Caller],
  callee: Int,
  number: Int,
) -> Option[Int] {
  let parameter = bodies[callee].function.parameters(ENTRY)[number];
  var common: Option[Int] = None;
  for caller in calls {
    let function = &bodies[caller.body].function;
    // A function that was cast to another type may be given anything.
    let argument =
      function.operands.slice(function.values[caller.call].op.arguments()).get(number)?;
    if function.type_of(argument) != bodies[callee].function.type_of(parameter) { return None; }
    if caller.body == callee && argument == parameter { continue; }
    let bits = function.as_constant(argument)?;
    if common.unwrap_or(bits) != bits { return None; }
    common = Some(bits);
  }
  common
}

/// Turns the parameter itself into `constant`, and puts one that nothing uses in its place.
pub fn Function.bind_parameter(&mut self, number: Int, constant: Op) {
  let parameter = self.parameters(ENTRY)[number];
  let unused = self.add_leaf(Op.Parameter, self.type_of(parameter));
  self.schedule.set(self.blocks[ENTRY].parameters, number, unused);
  self.values[parameter].op = constant;
}
