// Walks the stack to find places in the user's code.
//
// The compiler leaves a table of every call (docs/library-interface.md has the layout). A return
// address finds its row, and the row's frame size finds the next return address.
module runtime.call_sites

use xiom.prelude.text.static_text;

pub type Site = {
  return_address: Int32;
  frame_size: UInt32;
  line: UInt32;
  file: UInt16;
  column: UInt16;
}

/// The user's positions on a stack, innermost first.
pub type Callers = {
  slot: *Int;
  /// The row after the one last given, which an inlined call follows with more for its address.
  row: Int;
}

/// Starts from the return address in `slot`.
#[unsafe_direct]
pub fn Callers.from(slot: **UInt8) -> Callers { unsafe { Callers{ slot: slot as *Int, row: 0 } } }

/// Starts from the first return address between two places on a stack.
#[unsafe_direct]
pub fn Callers.between(lowest: Int, highest: Int) -> Callers {
  unsafe {
    while lowest + 8 < highest && find_row(*(lowest as *Int), 0) < 0 { lowest += 8; }
    Callers{ slot: lowest as *Int, row: 0 }
  }
}

#[unsafe_direct] #[cold]
pub fn Callers.next(&mut self) -> Option[Site] {
  unsafe {
    loop {
      let row = find_row(*self.slot, self.row);
      if row < 0 {
        if self.row == 0 { return None; }
        self.slot = (self.slot as Int + 8 + site_at(self.row - 1).frame_size as Int) as *Int;
      }
      self.row = row + 1;
      if row >= 0 && site_at(row).line != 0 { return Some(site_at(row)); }
    }
  }
}

/// The user's positions on the caller's stack, innermost first.
#[unsafe_direct]
pub fn positions() -> Vec[Str] {
  var callers = unsafe { Callers.from(@return_slot()) };
  var texts = Vec[Str].new();
  while let Some(site) = callers.next() { texts.push(site.to_str()); }
  texts
}

#[unsafe_direct]
pub fn Site.file_name(&self) -> Str {
  unsafe {
    let names = (@call_sites() + (8 + site_count() * sizeof[Site]())) as *Int32;
    static_text(@call_sites() + names[self.file as Int] as Int)
  }
}

pub fn Site.to_str(&self) -> Str {
  self.file_name() + ":" + (self.line as Int).to_str() + ":" + (self.column as Int).to_str()
}

#[unsafe_direct]
fn site_count() -> Int { unsafe { *(@call_sites() as *UInt32) as Int } }

#[unsafe_direct]
fn site_at(row: Int) -> Site { unsafe { ((@call_sites() + 8) as *Site)[row] } }

/// The first row for `address`, from row `start` on, or -1.
#[unsafe_direct] #[cold]
fn find_row(address: Int, start: Int) -> Int {
  let offset = unsafe { address - @call_sites() as Int };
  var low = start;
  var high = site_count();
  while low < high {
    let middle = (low + high) >> 1;
    let is_before = (site_at(middle).return_address as Int) < offset;
    if is_before { low = middle + 1; } else { high = middle; }
  }
  if low < site_count() && site_at(low).return_address as Int == offset { low } else { -1 }
}
