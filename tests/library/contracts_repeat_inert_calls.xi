// In the `heap` build, the clauses call each of these methods and closures again, and must agree.
use xiom.cmp.PartialOrd;
use xiom.error.Error;
use xiom.error.HardwareFault;
use xiom.serialize;
use xiom.serialize.SerializeError;

type Reading = { value: Float64; }

impl PartialOrd[Float64] for Reading {
  fn partial_cmp(&self, other: &Float64) -> Option[Ordering] {
    if self.value.is_nan() { None } else { Some(Ordering.of(self.value.compare(other))) }
  }
}

fn orders() {
  for value in [1.0, 2.0, 3.0, 0.0 / 0.0] {
    let reading = Reading{ value };
    let answers = [reading.lt(&2.0), reading.le(&2.0), reading.gt(&2.0), reading.ge(&2.0)];
    assert(answers == [value < 2.0, value <= 2.0, value > 2.0, value >= 2.0]);
  }
}

type Jam = { places: Vec[Str]; }

impl Error for Jam {
  fn description(&self) -> Str {
    var text = "Jam in";
    for place in self.places { text += " " + place; }
    text + "\n"
  }
}

fn messages() {
  let jam = Jam{ places: ["tray", "door"] };
  let erased: &dyn Error = &jam;
  assert(jam.message() == "Jam in tray door\n" && erased.message() == jam.message());
}

fn doubled(number: Int) -> Int { 2 * number }

fn choices() {
  let spare = [7, 8];
  for (slot, expected) in [(Some("four"), 4), (Some(""), 0), (None, 8)] {
    assert(slot.map_or_else(|| spare[1], |word| word.len()) == expected);
  }
  for (text, expected) in [("21", "42"), ("x", "no")] {
    let outcome = text.parse_int().map_err(|_| "no");
    assert(outcome.map_or_else(|error| error, |number| doubled(number).to_str()) == expected);
  }
  assert(Some(0.0).map_or_else(|| 1.0, |zero| zero / zero).is_nan());
  assert(Some(4).map_or_else(|| 0, doubled) == 8);
}

type Route = { stops: Vec[Int]; }

fn Route.serialize(&self) -> Result[Str, SerializeError] { Ok(self.stops.join(" ")) }

fn Route.serialize_json(&self) -> Result[Str, SerializeError] {
  Ok(serialize.json_array(self.stops.iter().map(|stop| stop.to_str()).collect()))
}

fn Route.deserialize(text: Str) -> Result[Route, SerializeError] {
  Route.deserialize_json(serialize.json_array(text.split(" ")))
}

fn Route.deserialize_json(text: Str) -> Result[Route, SerializeError] {
  let document = serialize.json_parse(text)?;
  let mismatch = SerializeError{ kind: 3, message: "not stops", path: "", line: 0, col: 0 };
  var stops = Vec[Int].new();
  for item in document.as_array().ok_or(mismatch)? { stops.push(item.as_int().ok_or(mismatch)?); }
  Ok(Route{ stops })
}

fn json() {
  let text = serialize.to_json(Route{ stops: [3, 1] }).unwrap();
  assert(text == "[3, 1]" && serialize.from_json[Route](text).unwrap().stops == [3, 1]);
  assert(serialize.from_json[Route]("7").unwrap_err().kind == 3);
  assert(serialize.from_json[Route]("  [").unwrap_err().col == 3);
}

/// A repeated call is no act, which would keep the block from its second attempt.
fn fault_after_them(nowhere: *Int) -> Result[Int, HardwareFault]
  requires: true
{
  unsafe {
    let is_less = Reading{ value: 1.0 }.lt(&2.0);
    serialize.to_json(Route{ stops: [Some(is_less).map_or_else(|| 0, |flag| flag as Int)] });
    Ok(*nowhere)
  }
}

fn main() {
  orders();
  messages();
  choices();
  json();
  assert(fault_after_them(null).unwrap_err().retried);
}
