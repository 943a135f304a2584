// Each value here shares its source's bytes until one of the two changes.
use xiom.io;

type Row = Vec[Int];
type Sheet = { top: Row; rest: Vec[Row]; }
type Link = { number: Int; next: Option[Box[Link]]; } derive[Display]
type Window = { sheet: &mut Sheet; }

interface Source {
  fn row(&self) -> Row;
  fn wipe(&mut self);
}

var SHARED: Row = [8];

fn sheet() -> Sheet { Sheet{ top: [1], rest: [[2], [3]] } }

fn Sheet.row_at(&mut self, index: Int) -> Row { if index < 0 { [index] } else { self.rest[index] } }

fn Sheet.whole(&self, is_wanted: Bool) -> Sheet { if is_wanted { *self } else { sheet() } }

fn Window.row(&self) -> Row { self.sheet.top }

fn Window.wipe(&mut self) { self.sheet.top = [0, 0]; }

fn unless_wiped(row: Row, wipes: Bool) -> Row {
  if wipes { SHARED = [0, 0]; }
  row
}

fn behind_a_lone_borrow(source: &mut Sheet, wipes: Bool) {
  let row = source.row_at(0);
  if wipes { *source = sheet(); }
  io.println(row);
}

/// The copy is made for the assignment, though nothing reads it afterwards.
fn with_a_part_assigned(source: &mut Sheet, wipes: Bool) {
  var copy = source.whole(true);
  if wipes {
    *source = sheet();
    copy.top = [5];
  }
}

fn while_it_is_borrowed(source: &mut Sheet, wipes: Bool) {
  let copy = source.whole(true);
  let last = &copy.rest[1];
  if wipes { *source = sheet(); }
  io.println(last);
}

fn after_a_part_has_moved(source: &mut Sheet, wipes: Bool) {
  let copy = source.whole(true);
  var top = copy.top;
  if wipes { *source = sheet(); }
  top.push(4);
  io.println(top.to_str() + copy.rest);
}

fn behind_a_dyn(source: &mut dyn Source, wipes: Bool) {
  let row = source.row();
  if wipes { source.wipe(); }
  io.println(row);
}

fn with_the_index_changed(source: &mut Sheet, stores: Bool) {
  var index = 0;
  var row = source.rest[index];
  index = 1;
  if stores {
    row.push(6);
    source.rest[index] = row;
  }
  io.println(source.rest);
}

fn out_of_a_lent_capture(wipes: Bool) {
  var rows = sheet().rest;
  var picked = (0..2).map(|index| if index > 0 { [index] } else { rows[index] });
  let row = picked.next().unwrap();
  if wipes { rows = [[0], [0]]; }
  io.println(row);
}

/// The step leaves zeros in the first link, just before it is assigned.
fn before_a_step(source: &mut Option[Box[Link]], steps: Bool) {
  let copy = *source;
  if steps && source is Some(link) { *source = link.next; }
  io.println(copy);
}

fn row_of(source: Sheet, is_top: Bool) -> Row { if is_top { source.top } else { [9] } }

fn by_way_of_c(source: &Sheet) -> Int {
  let read: fn(Sheet, Bool) -> Row = row_of;
  let size = unsafe { ((read as *UInt8) as fn(Sheet, Bool) -> Row)(*source, true).len() };
  size + read(*source, true)[0]
}

fn shared_row(is_wanted: Bool) -> Row { if is_wanted { SHARED } else { [] } }

fn from_c() -> Int {
  let size = unsafe { ((shared_row as *UInt8) as fn(Bool) -> Row)(true).len() };
  size + SHARED.len()
}

fn out_of_a_confined_block(source: &mut Sheet) {
  var row: Row = [];
  checked { row = source.row_at(1); }
  *source = sheet();
  io.println(row);
}

fn main() {
  for wipes in [false, true] {
    var source = sheet();
    behind_a_lone_borrow(&mut source, wipes);
    with_a_part_assigned(&mut source, wipes);
    while_it_is_borrowed(&mut source, wipes);
    after_a_part_has_moved(&mut source, wipes);
    behind_a_dyn(&mut Window{ sheet: &mut source }, wipes);
    with_the_index_changed(&mut source, wipes);
    out_of_a_lent_capture(wipes);
    let last = Some(Box.new(Link{ number: 2, next: None }));
    before_a_step(&mut Some(Box.new(Link{ number: 1, next: last })), wipes);
    io.println(unless_wiped(SHARED, wipes));
  }
  io.println(by_way_of_c(&sheet()));
  io.println(from_c());
  out_of_a_confined_block(&mut sheet());
}
