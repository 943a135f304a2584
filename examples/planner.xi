// A build planner: reads a manifest of targets, orders them, finds cycles and schedules the work
// on a few workers. It is written with generic containers of its own, iterators and closures.
use xiom.io;

/// A queue that gives out the item with the least key first.
type Heap[K, T] = {
  entries: Vec[(K, T)];
}

fn Heap[K, T].new() -> Heap[K, T] { Heap{ entries: [] } }

fn Heap[K, T].is_empty(&self) -> Bool { self.entries.is_empty() }

fn Heap[K, T].push(&mut self, key: K, item: T)
  ensures: self.entries.len() == self.entries.len()@pre + 1
{
  self.entries.push((key, item));
  var at = self.entries.len() - 1;
  while at > 0 {
    let parent = (at - 1) / 2;
    if self.entries[parent].0 <= self.entries[at].0 { break; }
    self.entries.swap(parent, at);
    at = parent;
  }
}

fn Heap[K, T].pop(&mut self) -> Option[(K, T)] {
  if self.is_empty() { return None; }
  self.entries.swap(0, self.entries.len() - 1);
  let least = self.entries.pop();
  var at = 0;
  loop {
    let children = [2 * at + 1, 2 * at + 2];
    let smaller = children.iter()
      .filter(|child| child < self.entries.len())
      .min_by_key(|child| self.entries[child].0);
    match smaller {
      Some(child) if self.entries[child].0 < self.entries[at].0 => {
        self.entries.swap(child, at);
        at = child;
      }
      _ => return least,
    }
  }
}

type Target = {
  name: Str;
  seconds: Int;
  needs: Vec[Str];
  invariant: seconds > 0;
}

enum Problem {
  Syntax(line: Int, expected: Str),
  Twice(name: Str),
  Missing(name: Str, needed_by: Str),
  Cycle(path: Vec[Str]),
}

fn Problem.to_str(&self) -> Str {
  match self {
    Problem.Syntax(line, expected) => "line " + line.to_str() + ": expected " + expected,
    Problem.Twice(name) => name + " is declared twice",
    Problem.Missing(name, needed_by) => needed_by + " needs " + name + ", which is missing",
    Problem.Cycle(path) => "a cycle: " + path.join(" -> "),
  }
}

/// `name seconds: need need …`
fn parse_target(number: Int, line: Str) -> Result[Target, Problem] {
  let (head, tail) = line.split_once(":").ok_or(Problem.Syntax(number, "a colon"))?;
  let (name, cost) = head.trim().split_once(" ").ok_or(Problem.Syntax(number, "a time"))?;
  let seconds = cost.parse_int().ok().filter(|n| n > 0).ok_or(Problem.Syntax(number, "a time"))?;
  let needs = tail.split(" ").iter().filter(|word| !word.is_empty()).collect();
  Ok(Target{ name, seconds, needs })
}

type Plan = {
  targets: Map[Str, Target];
}

fn Plan.parse(manifest: Str) -> Result[Plan, Problem] {
  var targets = Map.new();
  for (index, line) in manifest.lines().iter().enumerate() {
    if line.trim().is_empty() { continue; }
    let target = parse_target(index + 1, line)?;
    if targets.contains_key(&target.name) { return Err(Problem.Twice(target.name)); }
    targets.insert(target.name, target);
  }
  for (name, target) in targets {
    if target.needs.iter().find(|need| !targets.contains_key(need)) is Some(missing) {
      return Err(Problem.Missing(missing, name));
    }
  }
  Ok(Plan{ targets })
}

/// A depth-first search that lists each target after all that it needs.
type Search = {
  plan: &Plan;
  path: Vec[Str];
  done: Set[Str];
}

fn Search.visit(&mut self, name: Str) -> Result[(), Problem] {
  if self.done.contains(&name) { return Ok(()); }
  if self.path.iter().position(|step| step == name) is Some(start) {
    var cycle = self.path[start..].to_vec();
    cycle.push(name);
    return Err(Problem.Cycle(cycle));
  }
  self.path.push(name);
  defer self.path.pop();
  for need in self.plan.targets[name].needs { self.visit(need)?; }
  self.done.insert(name);
  Ok(())
}

fn Plan.order(&self) -> Result[Vec[Str], Problem] {
  var search = Search{ plan: self, path: [], done: Set.new() };
  for (name, _) in self.targets { search.visit(name)?; }
  Ok(search.done.iter().collect())
}

/// For each target, the longest chain of work that starts with it.
fn Plan.urgencies(&self, order: Slice[Str]) -> Map[Str, Int] {
  var urgency = Map[Str, Int].new();
  for name in order.iter().rev() {
    let target = &self.targets[name];
    let own = urgency.get_or(&name, 0) + target.seconds;
    urgency.insert(name, own);
    for need in target.needs {
      let longest = urgency.get_or_insert(need, 0);
      *longest = own.max(*longest);
    }
  }
  urgency
}

type Slot = { worker: Int; start: Int; end: Int; name: Str; } derive[Ord]

/// Always starts the most urgent target that is ready.
fn Plan.schedule(&self, workers: Int) -> Result[Vec[Slot], Problem]
  requires: workers > 0
  ensures: result is Ok(slots) => slots.len() == self.targets.len()
{
  let urgency = self.urgencies(self.order()?);
  var unmet = Map[Str, Int].new();
  var waiters = Map[Str, Vec[Str]].new();
  var ready = Heap.new();
  for (name, target) in self.targets {
    unmet.insert(name, target.needs.len());
    for need in target.needs { waiters.entry(need).or_insert([]).push(name); }
    if target.needs.is_empty() { ready.push(-urgency[name], name); }
  }
  var idle: Vec[Int] = (0..workers).rev().collect();
  var running = Heap.new();
  var slots = [];
  var now = 0;
  while !ready.is_empty() || !running.is_empty() {
    while !idle.is_empty() && ready.pop() is Some((_, name)) {
      let end = now + self.targets[name].seconds;
      let slot = Slot{ worker: idle.pop().unwrap(), start: now, end, name };
      running.push(end, slot);
      slots.push(slot);
    }
    let (end, finished) = running.pop().expect("something is running");
    now = end;
    idle.push(finished.worker);
    for waiter in waiters.get_or(&finished.name, []) {
      unmet[waiter] -= 1;
      if unmet[waiter] == 0 { ready.push(-urgency[waiter], waiter); }
    }
  }
  slots.sort();
  Ok(slots)
}

fn group_by[T, K](items: Slice[T], key: impl fn(&T) -> K) -> Map[K, Vec[T]] {
  var groups = Map.new();
  for item in items { groups.get_or_insert(key(&item), []).push(item); }
  groups
}

fn draw(slots: Slice[Slot]) {
  for (worker, own) in group_by(slots, |slot| slot.worker) {
    let row = own.iter().fold("", |drawn, slot| {
      drawn + ".".repeat(slot.start - drawn.len()) + slot.name[..1].repeat(slot.end - slot.start)
    });
    io.println("  " + worker.to_str() + " " + row);
  }
}

fn report(manifest: Str, workers: Int) -> Result[(), Problem] {
  let slots = Plan.parse(manifest)?.schedule(workers)?;
  let total = slots.iter().map(|slot| slot.end).max().unwrap_or(0);
  let work: Int = slots.iter().map(|slot| slot.end - slot.start).sum();
  let busy = 100 * work / (total * workers).max(1);
  io.println(workers.to_str() + " at once: " + total.to_str() + " s, " + busy.to_str() + "% busy");
  draw(slots);
  Ok(())
}

const PROJECT: Str = "
runtime 4:
syntax 3: runtime
check 9: syntax
backend 6: runtime
manual 5:
link 2: check backend
tests 7: link
package 1: link manual
";

fn main() -> Result[(), Problem] {
  io.println(Plan.parse(PROJECT)?.order()?.join(" "));
  for workers in 1..=3 { report(PROJECT, workers)?; }
  for broken in ["a 1", "a soon:", "a 1:\na 2:", "a 1: b", "a 1: b\nb 1: c\nc 1: b"] {
    if report(broken, 1) is Err(problem) { io.println("refused: " + problem.to_str()); }
  }
  Ok(())
}
