// Gives a function a copy of its own for each constant that decides how fast it runs: a function
// value that it calls, or a number that it divides by.
//
//   sort(items, by_name)      =>      sort_by_name(items), into which `by_name` is then inlined
//
// A parameter is *decisive* if it is used so, or passed on as a decisive parameter. A copy keeps
// the signature of its original and ignores those parameters, so its own calls have constants in
// turn. This runs before all other passes, and the copies are then functions like any other.
module selfhost.opt.calls.specialise

use selfhost.ir.function.Function;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.ir.program.Definition;
use selfhost.ir.program.Program;
use selfhost.ir.program.SymbolId;
use selfhost.opt.calls.body.Body;
use selfhost.opt.calls.body.parameter_bit;
use selfhost.opt.calls.common_arguments;
use selfhost.support.table.Table;

/// In values: the largest function that is copied, and all the copies of a program, to which a
/// part of its own size is added.
const LARGEST_ORIGINAL: Int = 2500;
const LEAST_BUDGET: Int = 20000;
const BUDGET_PART: Int = 8;

/// A divisor gains less than a function value does, and tables of calls have many of them.
const MOST_COPIES_FOR_NUMBERS: Int32 = 4;

/// How many functions a parameter is followed through.
const MOST_ROUNDS: Int = 8;

/// `decisive` has a bit for each parameter.
type Original = { body: Int32; copies: Int32; decisive: Int; }

/// A parameter's number, and its constant or else the index of its symbol.
type Binding = { parameter: Int; is_symbol: Bool; bits: Int; }

type Specialiser = {
  program: &mut Program;
  bodies: &mut Vec[Body];
  originals: Table[SymbolId, Original];
  copies: Map[(SymbolId, Vec[Binding]), SymbolId];
  budget: Int;
}

pub fn specialise(program: &mut Program, bodies: &mut Vec[Body]) {
  let unknown = Original{ body: -1, copies: 0, decisive: 0 };
  var originals = Table[SymbolId, Original].filled(program.symbols.len(), unknown);
  var size = 0;
  for index in 0..bodies.len() {
    let function = &bodies[index].function;
    originals[function.symbol].body = index as Int32;
    size += function.values.len();
  }
  var specialiser = Specialiser{
    program,
    bodies,
    originals,
    copies: Map[(SymbolId, Vec[Binding]), SymbolId].new(),
    budget: LEAST_BUDGET + size / BUDGET_PART,
  };
  specialiser.find_decisive();
  // The copies join the list as they are made.
  var next = 0;
  while next < specialiser.bodies.len() {
    if specialiser.names_decisive(next) { specialiser.redirect_calls(next); }
    next += 1;
  }
}

fn Specialiser.find_decisive(&mut self) {
  for index in 0..self.bodies.len() { self.mark(index, self.bodies[index].decisive); }
  for _ in 0..MOST_ROUNDS {
    var has_changed = false;
    for index in 0..self.bodies.len() {
      if self.names_decisive(index) && self.mark(index, self.passed_on(index)) {
        has_changed = true;
      }
    }
    if !has_changed { return; }
  }
}

/// True if some of `parameters` were not yet known to be decisive.
fn Specialiser.mark(&mut self, index: Int, parameters: Int) -> Bool {
  let function = &self.bodies[index].function;
  let original = &mut self.originals[function.symbol];
  if function.values.len() > LARGEST_ORIGINAL || parameters & ~original.decisive == 0 {
    return false;
  }
  original.decisive |= parameters;
  true
}

fn Specialiser.names_decisive(&self, index: Int) -> Bool {
  self.bodies[index].references.any(|reference| self.originals[reference.target].decisive != 0)
}

/// The decisive parameters of what `call` calls, if it is a direct call.
fn Specialiser.decisive_in(&self, function: &Function, call: &Instruction) -> Int {
  if call.op is Op.Call(_) && function.as_symbol(call.first) is Some(callee) {
    return self.originals[callee].decisive;
  }
  0
}

fn Specialiser.passed_on(&self, index: Int) -> Int {
  let function = &self.bodies[index].function;
  var parameters = 0;
  for call in function.values.items {
    var left = self.decisive_in(function, &call);
    while left != 0 {
      let argument = function.operands.at(call.op.arguments(), left.trailing_zeros());
      parameters |= parameter_bit(function, argument);
      left &= left - 1;
    }
  }
  parameters
}

fn Specialiser.redirect_calls(&mut self, index: Int) {
  var has_changed = false;
  for value in self.bodies[index].function.values.ids() {
    let bindings = self.bindings_of(&self.bodies[index].function, value);
    if bindings.is_empty() { continue; }
    let call = self.bodies[index].function.values[value];
    let callee = self.bodies[index].function.as_symbol(call.first).unwrap();
    if self.copy_for(callee, bindings) is Some(copy) {
      let function = &mut self.bodies[index].function;
      let address = function.add_leaf(Op.SymbolAddress(copy), function.type_of(call.first));
      function.values[value].first = address;
      has_changed = true;
    }
  }
  if has_changed { self.bodies[index].survey(); }
}

/// The constants that `value`, if it is a call, passes as decisive parameters.
fn Specialiser.bindings_of(&self, function: &Function, value: Value) -> Vec[Binding] {
  let call = &function.values[value];
  var bindings = Vec[Binding].new();
  var left = self.decisive_in(function, call);
  while left != 0 {
    let parameter = left.trailing_zeros();
    match function.values[function.operands.at(call.op.arguments(), parameter)].op {
      Op.Constant(bits) => bindings.push(Binding{ parameter, is_symbol: false, bits }),
      Op.SymbolAddress(symbol) => {
        bindings.push(Binding{ parameter, is_symbol: true, bits: symbol.index as Int });
      }
      _ => {}
    }
    left &= left - 1;
  }
  bindings
}

fn Specialiser.copy_for(&mut self, callee: SymbolId, bindings: Vec[Binding]) -> Option[SymbolId] {
  let key = (callee, bindings);
  if self.copies.get(&key) is Some(copy) { return Some(copy); }
  let original = self.originals[callee];
  let size = self.bodies[original.body].function.values.len();
  let has_symbol = key.1.any(|binding| binding.is_symbol);
  if size > self.budget || !has_symbol && original.copies >= MOST_COPIES_FOR_NUMBERS {
    return None;
  }
  self.budget -= size;
  self.originals[callee].copies += 1;
  let copy = self.program.declare(self.program.symbols[callee].name, Definition.Function);
  self.originals.add(Original{ body: -1, copies: 0, decisive: 0 });
  var function = self.bodies[original.body].function.clone();
  function.symbol = copy;
  for binding in key.1 { function.bind_parameter(binding.parameter, binding.constant()); }
  self.bodies.push(Body.of(&function));
  self.copies.insert(key, copy);
  Some(copy)
}

fn Binding.constant(&self) -> Op {
  if self.is_symbol {
    Op.SymbolAddress(SymbolId{ index: self.bits as Int32 })
  } else {
    Op.Constant(self.bits)
  }
}
