// Which blocks are written, and in what order.
//
// The order is that of their numbers, but for a loop whose first choice may skip to its last block,
// the *latch*. That is written first, so that a turn takes one jump and not two:
//
//   latch:   add i, 1;  cmp i, n;  jge done
//   header:  cmp flags[i], 0;  je latch
//            ...;  jmp latch
module selfhost.x64.emission.order

use selfhost.x64.emission.emitter.Emitter;
use selfhost.x64.emission.frame.Framing;
use selfhost.x64.machine.Role;

pub fn Emitter.order_blocks(&mut self) {
  self.find_destinations();
  self.output.skips.clear();
  self.output.skips.resize(self.machine.blocks.len() + 1, -1);
  if !self.settings.optimise { return; }
  for header in 0..self.machine.blocks.len() {
    if self.skip_to_latch(header) is Some(skip) {
      self.output.skips[header] = skip as Int32;
      self.output.skips[self.machine.blocks[header].last_of_loop] = skip as Int32;
    }
  }
}

/// Whether a block does nothing but jump.
fn Emitter.is_empty(&self, number: Int) -> Bool {
  let block = &self.machine.blocks[number];
  block.end - block.start == 1
    && self.machine.instructions[block.start].role == Role.Jump
    && self.frame.framings[number] != Framing.Prologue
    && !self.has_code(self.machine.moves_before(block.start))
    && !self.has_code(self.machine.edges.at(block.edges, 0).moves)
}

fn Emitter.find_destinations(&mut self) {
  var number = self.machine.blocks.len();
  self.output.destinations.resize(number, 0);
  while number > 0 {
    number -= 1;
    var destination = number as Int32;
    if self.is_empty(number) {
      let target = self.machine.edges.at(self.machine.blocks[number].edges, 0).target;
      if target > destination {
        destination = self.output.destinations[target];
      } elif !self.is_empty(target) {
        destination = target;
      }
    }
    self.output.destinations[number] = destination;
  }
}

/// The next block by number that is written.
pub fn Emitter.next_written(&self, number: Int) -> Int {
  var next = number + 1;
  while next < self.machine.blocks.len() && self.output.destinations[next] as Int != next {
    next += 1;
  }
  next
}

/// If `header` starts a loop, the block of its first even choice, provided that one way is the latch.
fn Emitter.skip_to_latch(&self, header: Int) -> Option[Int] {
  let latch = self.machine.blocks[header].last_of_loop as Int;
  if latch <= header
    || self.is_empty(header)
    || self.machine.blocks[latch].header as Int != header
    || !self.ends_in_branch(latch)
  {
    return None;
  }
  var number = header;
  while number < latch && self.ends_in_branch(number) {
    let first = self.machine.blocks[number].edges.start as Int;
    if self.machine.blocks[number].header as Int != header { break; }
    if !self.is_unlikely(number, first) && !self.is_unlikely(number, first + 1) {
      let skips = |edge: Int| self.destination(edge) == latch && !self.has_moves(edge);
      return if skips(first) != skips(first + 1) { Some(number) } else { None };
    }
    number = self.next_written(number);
  }
  None
}

fn Emitter.ends_in_branch(&self, number: Int) -> Bool {
  self.machine.instructions[self.machine.blocks[number].end - 1].role == Role.Branch
}

fn Emitter.is_early_latch(&self, number: Int) -> Bool {
  self.output.skips[number] >= 0 && self.machine.blocks[number].last_of_loop < 0
}

/// The block whose code follows that of `number`.
pub fn Emitter.next_placed(&self, number: Int) -> Int {
  if self.is_early_latch(number) {
    self.machine.blocks[number].header
  } else {
    self.placed_after(number)
  }
}

/// What follows the place that `number` has by its number.
fn Emitter.placed_after(&self, number: Int) -> Int {
  var next = self.next_written(number);
  while self.is_early_latch(next) { next = self.next_written(next); }
  if self.output.skips[next] >= 0 { self.machine.blocks[next].last_of_loop } else { next }
}

/// If the code of `number` starts an innermost loop, or the short way round an outer one, the block
/// that follows it.
pub fn Emitter.end_of_tight_loop(&self, number: Int) -> Option[Int] {
  let skip = self.output.skips[number] as Int;
  if skip >= 0 && !self.is_early_latch(number) { return None; }
  let header = if skip >= 0 { self.machine.blocks[number].header as Int } else { number };
  let last = self.machine.blocks[header].last_of_loop as Int;
  if last < 0 { return None; }
  if self.machine.blocks.slice(header, last + 1).all(|block| block.header as Int == header) {
    return Some(self.placed_after(last));
  }
  if skip >= 0 { Some(self.placed_after(skip)) } else { None }
}
