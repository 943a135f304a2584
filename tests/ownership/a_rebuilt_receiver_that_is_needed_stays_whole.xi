use xiom.io;

type Stack = { items: Vec[Str]; }

fn Stack.with(&self, item: Str) -> Stack {
  var items = self.items;
  items.push(item);
  Stack{ items }
}

fn Stack.add(self, item: Str) -> Stack {
  self.items.push(item);
  self
}

fn Stack.joined(&self, other: &Stack) -> Stack {
  var items = self.items;
  items.extend(&other.items);
  Stack{ items }
}

fn Stack.first_again(&self) -> Stack {
  let first = &self.items[0];
  var items = self.items;
  items[0] = "gone";
  items.push(*first);
  Stack{ items }
}

fn Stack.counted(&self) -> Stack
  ensures: result.items.len() == self.items.len() + 1
{
  var items = self.items;
  items.push("one more");
  Stack{ items }
}

fn Stack.tried(&self, works: Bool) -> Option[Stack] {
  var items = self.items;
  items.clear();
  if works { Some(Stack{ items }) } else { None }
}

fn empty_if(stack: &mut Stack, works: Bool) -> Option[()] {
  *stack = stack.tried(works)?;
  Some(())
}

var SHARED: Stack = Stack{ items: [] };

fn Stack.with_shared_size(&self) -> Stack {
  var items = self.items;
  items.push(SHARED.items.len().to_str());
  Stack{ items }
}

fn named(name: &Str, stack: &mut Stack) -> Stack {
  stack.items.push(*name);
  *stack
}

fn size_after_adding(stack: Stack) -> Int { stack.add("h").items.len() + stack.items[1].len() }

fn fresh() -> Stack { Stack{ items: ["a".repeat(2)] } }

fn main() {
  let kept = fresh();
  io.println(kept.with("b").items);
  io.println(kept.items);

  var changed = fresh();
  let other = changed.add("c");
  io.println(changed.items.len() + other.items.len());

  var doubled = fresh();
  doubled = doubled.joined(&doubled);
  io.println(doubled.items);

  let viewed = fresh();
  let view = &viewed.items[0];
  var later = viewed.with("d");
  later.items.clear();
  io.println(*view);

  let rows = [fresh()];
  let row = rows[0];
  io.println(row.with("e").items.len() + rows[0].items.len());

  io.println(fresh().first_again().counted().items);

  var whole = fresh();
  empty_if(&mut whole, false);
  io.println(whole.items);

  SHARED = fresh();
  SHARED = SHARED.with_shared_size();
  io.println(SHARED.items);

  var (name, last) = ("g", fresh());
  io.println(named(&name, &mut last).items);

  io.println(size_after_adding(rows[0]) + rows[0].items.len());

  let deferred = fresh();
  defer io.println(deferred.items);
  io.println(deferred.with("f").items);
}
