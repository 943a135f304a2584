// Lets stack slots that are never in use at the same time share their room, which keeps frames
// small after inlining. A slot's lifetime is taken to be the whole stretch of the layout that can
// be reached from its starts without passing an end.
module selfhost.opt.memory.share_slots

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Function;
use selfhost.ir.function.Slot;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.SlotId;
use selfhost.opt.workspace.Workspace;
use selfhost.support.table.Table;

/// Instructions are numbered along the layout.
type Lifetime = { slot: SlotId; first: Int32; last: Int32; }

type Marker = { slot: SlotId; block: BlockId; number: Int32; is_start: Bool; }

/// How many blocks one slot's walk may visit, and how many free slots are tried for it.
const PATIENCE: Int = 300;

const FOR_EVER: Int32 = 0x7fffffff;

/// The numbers of a block's first and last instructions, and the last slots to reach it and to be
/// out of use at its end.
type Stretch = { first: Int32; last: Int32; reached: SlotId; ended: SlotId; }

pub type SlotSharer = {
  markers: Vec[Marker];
  stretches: Table[BlockId, Stretch];
  pending: Vec[BlockId];
  lifetimes: Vec[Lifetime];
  /// The slots that hold others, each with the lifetime of its latest guest.
  hosts: Vec[Lifetime];
  host_of: Table[SlotId, SlotId];
}

/// Removes the markers, which are no longer true.
pub fn SlotSharer.run(&mut self, work: &mut Workspace) {
  let function = &mut work.function;
  if function.slots.len() == 0 { return; }
  self.take_markers(function);
  self.markers.sort_by_key(fn(marker: &Marker) -> Int32 { marker.slot.index });
  self.lifetimes.clear();
  var start = 0;
  for end in 1..self.markers.len() + 1 {
    if end < self.markers.len() && self.markers[end].slot == self.markers[start].slot { continue; }
    self.find_lifetime(function, start, end);
    start = end;
  }
  self.lifetimes.sort_by_key(fn(lifetime: &Lifetime) -> Int32 { lifetime.first });
  self.choose_hosts(function);
  for instruction in &mut function.values.items {
    if instruction.op is Op.SlotAddress(slot) {
      let host = self.host_of[slot];
      instruction.op = Op.SlotAddress(host);
    }
  }
}

fn SlotSharer.take_markers(&mut self, function: &mut Function) {
  let nobody = SlotId{ index: -1 };
  let blank = Stretch{ first: 0, last: 0, reached: nobody, ended: nobody };
  self.stretches.refill(function.blocks.len(), blank);
  self.markers.clear();
  var number: Int32 = 0;
  for position in 0..function.layout.len() {
    let block = function.layout[position];
    let body = function.blocks[block].body;
    var kept = 0;
    self.stretches[block].first = number;
    for index in 0..body.len() {
      let value = function.schedule.at(body, index);
      let op = function.values[value].op;
      number += 1;
      if op is Op.SlotStart | Op.SlotEnd
        && function.values[function.values[value].first].op is Op.SlotAddress(slot)
      {
        let is_start = op is Op.SlotStart;
        self.markers.push(Marker{ slot: slot, block: block, number: number, is_start: is_start });
      } else {
        function.schedule.set(body, kept, value);
        kept += 1;
      }
    }
    self.stretches[block].last = number;
    function.blocks[block].body.count = kept as Int32;
  }
}

/// From the markers of one slot, which are in order.
fn SlotSharer.find_lifetime(&mut self, function: &Function, start: Int, end: Int) {
  let slot = self.markers[start].slot;
  var lifetime = Lifetime{ slot: slot, first: FOR_EVER, last: 0 };
  for index in start..end {
    let marker = self.markers[index];
    let is_last_in_block = index + 1 == end || self.markers[index + 1].block != marker.block;
    if marker.is_start { lifetime.first = lifetime.first.min(marker.number); }
    if !is_last_in_block { continue; }
    lifetime.last = marker.number;
    if marker.is_start {
      self.pending.push(marker.block);
    } else {
      self.stretches[marker.block].ended = slot;
    }
  }
  var is_bounded = lifetime.first != FOR_EVER;
  var visits = 0;
  while let Some(block) = self.pending.pop() {
    visits += 1;
    if visits > PATIENCE { is_bounded = false; }
    if !is_bounded { continue; }
    lifetime.last = lifetime.last.max(self.stretches[block].last);
    for edge in function.edges_of(block) {
      let target = function.edges[edge].target;
      let stretch = &mut self.stretches[target];
      if stretch.reached == slot { continue; }
      stretch.reached = slot;
      lifetime.first = lifetime.first.min(stretch.first);
      if stretch.ended != slot { self.pending.push(target); }
    }
  }
  if is_bounded { self.lifetimes.push(lifetime); }
}

fn SlotSharer.choose_hosts(&mut self, function: &mut Function) {
  self.host_of.clear();
  for slot in function.slots.ids() { self.host_of.add(slot); }
  self.hosts.clear();
  for guest in self.lifetimes {
    let needed = function.slots[guest.slot];
    var chosen = self.hosts.len();
    for index in (self.hosts.len() - PATIENCE).max(0)..self.hosts.len() {
      if self.hosts[index].last >= guest.first { continue; }
      chosen = index;
      if function.slots[self.hosts[index].slot].size == needed.size { break; }
    }
    if chosen == self.hosts.len() { self.hosts.push(guest); }
    let host = self.hosts[chosen].slot;
    let room = function.slots[host];
    function.slots[host] = Slot{
      size: room.size.max(needed.size),
      align: room.align.max(needed.align),
    };
    self.hosts[chosen].last = guest.last;
    self.host_of[guest.slot] = host;
  }
}
