// flags: --strict
// Copying the text at each append would move 250 GB for each place.
use xiom.sync.Mutex;

type Places = { field: Str; rows: Vec[Str]; table: Map[Int, Str]; maybe: Option[Str]; boxed: Box[Str]; }

const TURNS = 250_000;
const PIECE = "12345678";

var GLOBAL = "";

fn Places.append() { field = field + PIECE; }

fn append[T](target: &mut T, piece: T) { *target = *target + piece; }

fn main() {
  var places = Places{ field: "", rows: [""], table: Map.new(), maybe: Some(""), boxed: Box.new("") };
  places.table[1] = "";
  var (borrowed, captured, length) = ("", "", 0);
  let lock = Mutex.new("");
  let grow = || {
    captured = captured + PIECE;
    captured.len()
  };
  for turn in 0..TURNS {
    places.append();
    places.rows[turn % 1] = places.rows[turn % 1] + PIECE;
    places.table[1] = places.table[1] + PIECE;
    if let Some(text) = places.maybe { text = text + PIECE; }
    *places.boxed = *places.boxed + PIECE;
    GLOBAL = GLOBAL + PIECE;
    append(&mut borrowed, PIECE);
    *lock.lock() += PIECE;
    length = grow();
  }
  let texts = [
    places.field, places.rows[0], places.table[1], places.maybe.unwrap(), *places.boxed, GLOBAL,
    borrowed, lock.into_inner(),
  ];
  assert(length == TURNS * PIECE.len() && texts.all(|text| text.len() == length));
}
