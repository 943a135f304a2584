// flags: --strict
interface Named {
  name: Str;
  tags: Vec[Int];
  fn untag(&mut self) { self.tags = []; }
}
interface Holds[T]: Named { item: T; }
type Crate = { id: Int; name: Str; tags: Vec[Int]; item: Float64; }
type Label = { tags: Vec[Int]; name: Str; }

fn name_of(named: &dyn Named) -> &Str { &named.name }
fn tag_count[T: Named](named: &T) -> Int { named.tags.len() }

fn main() {
  let crate = Crate{ id: 1, name: "crate " + 1, tags: [1], item: 0.5 };
  let holder: &dyn Holds[Float64] = &crate;
  assert(holder.item == 0.5 && holder.name == "crate 1" && *name_of(holder) == "crate 1");

  var all: Vec[Box[dyn Named]] = [Box.new(crate), Box.new(Label{ tags: [2, 3], name: "label" })];
  assert(all[1].name == "label" && all[1].tags[1] == 3 && tag_count(&all[0]) == 1);
  let kept = all[1].tags;
  all[1].untag();
  assert(kept == [2, 3] && all[1].tags.is_empty());
}
