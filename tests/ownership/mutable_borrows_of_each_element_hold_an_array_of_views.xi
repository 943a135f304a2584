// error: E002
use xiom.array;

type Holder = { shared: &Int; own: Vec[Int]; }

fn main() {
  let number = 1;
  var holders: [1]Holder = [Holder{ shared: &number, own: [5] }];
  let first = &array.each_mut(&mut holders)[0].own[0];
  holders[0].own = [];
  assert(*first == 5);
}
