// exit: 1
// stderr: it captured was copied or called again while it was running
// Its capture is moved out at that moment.

fn grow(cell: Box[Int], meanwhile: fn()) -> Box[Int] {
  meanwhile();
  var grown = cell;
  *grown += 1;
  grown
}

fn main() {
  var cell = Box.new(1);
  let step: fn(fn()) = fn(meanwhile: fn()) { cell = grow(cell, meanwhile); };
  let same = &step;
  same(fn() {
    var copy = *same;
    copy(fn() {});
  });
}
