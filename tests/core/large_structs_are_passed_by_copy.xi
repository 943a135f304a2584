// stage0
// A large struct is copied into a call and out of it, and the caller keeps its own.
use xiom.io;

type Sheet = { id: Int; cells: [12]Int; scale: Float64; mark: UInt8; }

fn make(id: Int) -> Sheet {
  var cells: [12]Int;
  for i in 0..12 { cells[i] = id * 100 + i; }
  Sheet{ id: id, cells: cells, scale: 0.5, mark: 250 }
}

fn bump(sheet: Sheet, by: Int) -> Sheet {
  sheet.id += by;
  sheet.cells[11] += by;
  sheet.scale *= 3.0;
  sheet.mark += 10;
  sheet
}

fn show(sheet: &Sheet) {
  io.println(sheet.id.to_str() + " " + sheet.cells[0].to_str() + " " + sheet.cells[11].to_str()
    + " " + sheet.scale.to_str() + " " + sheet.mark.to_str());
}

fn main() {
  for id in 1..3 {
    let first = make(id);
    let second = bump(bump(first, 10), 20);
    show(&first);
    show(&second);
  }
}
