// Checks a register allocation, knowing nothing of how it was made.
//
// It runs the function on names in place of numbers: each register and spill slot holds the set of
// values that it is known to equal, and where paths join only what they agree on is kept. Every
// operand must then find its value in the place that it was given.
module selfhost.x64.allocation.checker

use selfhost.support.pool.Run;
use selfhost.x64.encoding.register.REGISTER_COUNT;
use selfhost.x64.encoding.register.XMM15;
use selfhost.x64.machine.Area;
use selfhost.x64.machine.Extent;
use selfhost.x64.machine.Location;
use selfhost.x64.machine.Machine;
use selfhost.x64.machine.MachineEdge;
use selfhost.x64.machine.MachineInstruction;
use selfhost.x64.machine.Move;
use selfhost.x64.machine.MoveKind;
use selfhost.x64.machine.Operand;
use selfhost.x64.machine.Role;
use selfhost.x64.machine.Virtual;

/// That a place holds a value. A place is a register's number, or 32 plus a spill slot's offset.
type Holding = { place: Int32; value: Virtual; }

type Checker = {
  machine: &Machine;
  /// What is known at the current instruction.
  known: Vec[Holding];
  problem: Str;
}

/// The check takes time for each spilled value in each block, and so passes over huge functions.
const MOST_WORK: Int = 20_000_000;

/// What is wrong with the allocation, if anything.
pub fn check_allocation(machine: &Machine) -> Option[Str] {
  if machine.instructions.len() * (machine.spill_size / 8) > MOST_WORK { return None; }
  var checker = Checker{ machine, known: Vec[Holding].new(), problem: "" };
  var entries = Vec[Option[Vec[Holding]]].filled(machine.blocks.len(), None);
  var is_stale = Vec[Bool].filled(machine.blocks.len(), false);
  entries[0] = Some(Vec[Holding].new());
  is_stale[0] = true;
  var has_changed = true;
  while has_changed {
    has_changed = false;
    for number in 0..machine.blocks.len() {
      if !is_stale[number] { continue; }
      is_stale[number] = false;
      if entries[number] is Some(entry) { checker.known = entry.clone(); }
      checker.run_block(number);
      if !checker.problem.is_empty() {
        return Some(checker.problem + " in block " + number.to_str());
      }
      let exit = checker.known.clone();
      for edge in machine.edges.slice(machine.blocks[number].edges) {
        checker.known = exit.clone();
        checker.run_edge(edge);
        if meet(&mut entries[edge.target], &checker.known) {
          is_stale[edge.target] = true;
          has_changed = true;
        }
      }
      if !checker.problem.is_empty() {
        return Some(checker.problem + " after block " + number.to_str());
      }
    }
  }
  None
}

/// Keeps in `entry` only what is also `known`. True if that changed it.
fn meet(entry: &mut Option[Vec[Holding]], known: &Vec[Holding]) -> Bool {
  if *entry is Some(holdings) {
    let count = holdings.len();
    holdings.retain(|holding| known.contains(holding));
    return holdings.len() != count;
  }
  *entry = Some(known.clone());
  true
}

fn Checker.place_of(&self, location: Location) -> Int32 {
  match location {
    Location.Register(register) => register.number as Int32,
    Location.Home(value) => REGISTER_COUNT as Int32 + self.machine.lives[value].slot,
    Location.Outgoing(offset) => -1 - offset,
  }
}

/// The value that `location` makes afresh, if it is the home of a constant or an address.
fn Checker.remade(&self, location: Location) -> Option[Virtual] {
  if location is Location.Home(value) && !self.machine.lives[value].is_computed() {
    return Some(value);
  }
  None
}

fn Checker.clear(&mut self, place: Int32) { self.known.retain(|holding| holding.place != place); }

fn Checker.expect(&mut self, value: Virtual, location: Location) {
  if !value.exists() || self.remade(location) == Some(value) { return; }
  if !self.known.contains(&Holding{ place: self.place_of(location), value }) {
    let place = if location is Location.Register(register) { register.name(8) } else { "memory" };
    self.problem = "v" + value.index.to_str() + " is not in " + place;
  }
}

/// A definition that runs again makes the older copies of its value stale.
fn Checker.forget(&mut self, value: Virtual) {
  self.known.retain(|holding| holding.value != value);
}

fn Checker.define(&mut self, value: Virtual, location: Location) {
  let place = self.place_of(location);
  self.forget(value);
  self.clear(place);
  self.known.push(Holding{ place, value });
}

fn Checker.run_moves(&mut self, moves: Run[Move]) {
  for index in 0..moves.len() {
    let step = self.machine.moves.at(moves, index);
    if !self.machine.performs(step) { continue; }
    let (from, to) = (self.place_of(step.from), self.place_of(step.to));
    if step.to is Location.Home(value) && self.machine.lives[value].slot < 0 {
      self.problem = "v" + value.index.to_str() + " is stored but has no spill slot";
    }
    if step.kind == MoveKind.Swap {
      for holding in &mut self.known {
        if holding.place == from || holding.place == to {
          holding.place = from + to - holding.place;
        }
      }
      continue;
    }
    if !(step.from is Location.Register(_)) && !(step.to is Location.Register(_)) {
      self.clear(XMM15.number as Int32);
    }
    self.clear(to);
    if self.remade(step.from) is Some(value) {
      self.known.push(Holding{ place: to, value });
      continue;
    }
    for position in 0..self.known.len() {
      let holding = self.known[position];
      if holding.place == from { self.known.push(Holding{ place: to, value: holding.value }); }
    }
  }
}

fn location_of(operand: Operand) -> Location {
  if operand.register.exists() {
    Location.Register(operand.register)
  } else {
    Location.Home(operand.value)
  }
}

fn Checker.run_block(&mut self, number: Int) {
  let block = self.machine.blocks[number];
  for index in block.start..block.end {
    self.run_moves(self.machine.moves_before(index));
    if index == block.early_at { self.run_moves(block.early_moves); }
    self.run_instruction(self.machine.instructions[index]);
  }
}

fn Checker.run_instruction(&mut self, instruction: MachineInstruction) {
  let constraint = self.machine.constraints[instruction.constraint];
  let (result, left) = (instruction.result, instruction.left);
  let (base, index) = (instruction.address.base, instruction.address.index);
  self.expect(left.value, location_of(left));
  let is_lea = instruction.role == Role.Sum
    && instruction.address.area is Area.Direct
    && base.register.exists();
  if instruction.role.is_tied() && result.register != left.register && !is_lea {
    self.clear(result.register.number as Int32);
  }
  self.expect(base.value, location_of(base));
  self.expect(index.value, location_of(index));
  for operand in [result, left, base, index] {
    if constraint.reserved.has(operand.register) {
      self.problem = "an operand is in a reserved register";
    }
  }
  for position in 0..constraint.inputs.len() {
    let input = self.machine.bindings.at(constraint.inputs, position);
    self.expect(input.value, input.location);
  }
  if instruction.role.is_call() { self.known.retain(|holding| holding.place >= 0); }
  for register in constraint.clobbers { self.clear(register.number as Int32); }
  for position in 0..constraint.outputs.len() {
    let output = self.machine.bindings.at(constraint.outputs, position);
    self.define(output.value, output.location);
  }
  if result.value.exists() { self.define(result.value, location_of(result)); }
}

fn Checker.run_edge(&mut self, edge: MachineEdge) {
  self.run_moves(edge.moves);
  let parameters = self.machine.blocks[edge.target].parameters;
  var passed = Vec[Operand].new();
  for index in 0..parameters.len() {
    let parameter = self.machine.parameters.at(parameters, index);
    if parameter.dies && self.machine.lives[parameter.value].extent == Extent.Global { continue; }
    self.expect(self.machine.arguments.at(edge.arguments, index), location_of(parameter));
    passed.push(parameter);
  }
  for parameter in passed { self.define(parameter.value, location_of(parameter)); }
}
