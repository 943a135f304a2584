// Finds the loops among a function's blocks, and guesses how often each block runs.
//
// A branch shares its frequency evenly, except that a cold block gets none and a way out of a loop
// gets little. A loop's header runs eight times for each entry.
module selfhost.x64.allocation.frequency

use selfhost.x64.machine.Machine;

/// The frequency of the function's entry. That of a cold block is 1.
pub const ONCE: Int = 1024;

const TRIPS: Int = 8;

/// Deeper loops count as no hotter, so that sums of frequencies never overflow.
const DEEPEST: Int32 = 8;

pub fn estimate_frequencies(machine: &mut Machine) {
  find_loops(machine);
  machine.blocks[0].frequency = ONCE;
  for number in 0..machine.blocks.len() {
    let block = &mut machine.blocks[number];
    if block.last_of_loop >= 0 { block.frequency *= TRIPS; }
    let limit = ONCE << 3 * block.loop_depth.min(DEEPEST) as Int;
    block.frequency = if block.is_cold { 1 } else { block.frequency.clamp(2, limit) };
    share_out(machine, number);
  }
}

/// A loop is a run of blocks, the last of which leads back to the first. Cold blocks are in none.
fn find_loops(machine: &mut Machine) {
  for number in 0..machine.blocks.len() {
    let block = machine.blocks[number];
    if block.is_cold { continue; }
    for index in 0..block.edges.len() {
      let target = machine.edges.at(block.edges, index).target;
      if target as Int <= number && !machine.blocks[target].is_cold {
        machine.blocks[target].last_of_loop = number as Int32;
      }
    }
  }
  var header: Int32 = -1;
  for number in 1..machine.blocks.len() {
    while header >= 0 && (machine.blocks[header].last_of_loop as Int) < number {
      header = machine.blocks[header].outer;
    }
    if machine.blocks[number].last_of_loop >= 0 {
      machine.blocks[number].outer = header;
      header = number as Int32;
    }
    machine.blocks[number].header = header;
  }
}

fn share_out(machine: &mut Machine, number: Int) {
  let (edges, frequency) = (machine.blocks[number].edges, machine.blocks[number].frequency);
  var total = 0;
  for edge in machine.edges.slice(edges) { total += likelihood(machine, number, edge.target); }
  for index in 0..edges.len() {
    let target = machine.edges.at(edges, index).target;
    let share = likelihood(machine, number, target);
    if share == 0 || target as Int <= number { continue; }
    machine.blocks[target].frequency += if share == total {
      frequency
    } else {
      frequency * share / total
    };
  }
}

fn likelihood(machine: &Machine, from: Int, to: Int) -> Int {
  if machine.blocks[to].is_cold { return 0; }
  if machine.is_unlikely(from, to) { 1 } else { TRIPS - 1 }
}
