// Follows a debt from where a root gets it to where it is paid, dropped or handed on.
module selfhost.flow.debts.courses

use selfhost.flow.accesses.Use;
use selfhost.flow.accesses.first_from;
use selfhost.flow.debts.ledger.Ledger;
use selfhost.flow.debts.parts.WHOLLY;
use selfhost.flow.debts.payments.Excuse;
use selfhost.flow.debts.payments.Payment;
use selfhost.flow.debts.payments.is_passed_on_credit;
use selfhost.flow.debts.transfers.is_at_home;
use selfhost.flow.exposure;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.NO_PLACE;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.StatementId;
use selfhost.flow.scene.Scene;
use selfhost.support.table.Ids;

/// In the order in which they happen within one statement.
enum Happening {
  Pay(parts: Int32, unless: Option[Excuse]),
  /// An element goes into the vector, which pays then if need be, or out of it.
  Shuffle(receiver: PlaceId),
  Expose,
  /// `is_spared` if the debt leaves the function, or the rest of the value stays unpaid.
  Move(receiver: PlaceId, is_spared: Bool),
  Drop,
  Write,
}

type Event = { point: Int32; happening: Happening; }

/// Where the walk is, and whether the value has been moved from, or exposed, on the way.
type Position = { point: Int32; is_opened: Bool; is_exposed: Bool; }

/// Only the payments that a debt can reach.
pub type Course = {
  payments: Set[Payment];
  is_spared: Bool;
  successors: Set[PlaceId];
  /// A copy of what is partly gone would leak.
  pays_when_opened: Bool;
  may_pay_when_exposed: Bool;
}

/// None if `root` had better not be a debtor.
pub fn Ledger.course_of(&mut self, root: PlaceId, due: Slice[Payment]) -> Option[Course] {
  let scene = self.scene;
  var events = self.events_of(root);
  self.add_payments(root, due, &mut events);
  var course = self.walk(root, &mut events)?;
  if course.pays_too_late() {
    for event in events.clone() {
      let must_pay = match event.happening {
        Happening.Move(_, _) => course.pays_when_opened,
        Happening.Expose => true,
        _ => false,
      };
      if must_pay {
        events.push(Event{ point: event.point, happening: Happening.Pay(WHOLLY, None) });
      }
    }
    course = self.walk(root, &mut events)?;
  }
  let stays_at_home = scene.body.regions.len() == 0
    || (
      course.payments.to_vec().all(|payment| is_at_home(scene, root, payment.before))
        && scene.accesses.changes_of(root)
          .all(
            |access| is_at_home(scene, root, access.statement)
              || (access.kind == Use.Take && !self.findings.moves(access.statement)),
          )
    );
  if stays_at_home && !course.pays_too_late() { Some(course) } else { None }
}

fn Course.pays_too_late(&self) -> Bool { self.pays_when_opened || self.may_pay_when_exposed }

fn Ledger.events_of(&self, root: PlaceId) -> Vec[Event] {
  let scene = self.scene;
  var events = Vec[Event].new();
  for access in scene.accesses.of(root) {
    let statement = &scene.graph.statements[access.statement];
    let happening = match access.kind {
      Use.Take if self.findings.moves(access.statement) =>
        Happening.Move(statement.place, access.place != root),
      Use.Consume if is_passed_on_credit(scene, access) => Happening.Move(NO_PLACE, true),
      Use.Consume if self.findings.consumes(access) => {
        let receiver = self.debts.handed_to(scene, self.findings, access.statement);
        Happening.Move(receiver.unwrap_or(statement.place), false)
      }
      Use.Change if self.debts.shuffled_to(scene, self.findings, access) is Some(receiver) =>
        Happening.Shuffle(receiver),
      Use.Read if statement.action is Action.Return => Happening.Drop,
      Use.Share if scene.exposes(access) => Happening.Expose,
      Use.Drop if access.place == root => Happening.Drop,
      Use.Write if access.place == root => Happening.Write,
      _ => continue,
    };
    events.push(Event{ point: access.statement.index, happening });
  }
  events
}

/// The statements of each loop, inner ones first.
pub fn find_loops(scene: &Scene) -> Vec[Ids[StatementId]] {
  var loops = Vec[Ids[StatementId]].new();
  for block in scene.graph.order {
    let end = scene.graph.blocks[block].statements.end;
    for header in scene.accesses.successors.of(block.index) {
      let start = scene.graph.blocks[header].statements.start;
      if start < end { loops.push(Ids[StatementId]{ start, end }); }
    }
  }
  loops
}

/// The outermost loops in which `root` keeps one value.
fn Ledger.steady_loops(&mut self, root: PlaceId) -> Vec[Ids[StatementId]] {
  var writes = self.scene.accesses.changes_of(root).to_vec();
  writes.retain(
    |access| (access.kind == Use.Write && access.place == root)
      || self.debts.pushes_on_credit(self.scene, self.findings, *access),
  );
  var steady = Vec[Ids[StatementId]].new();
  let accesses = self.scene.accesses.of(root);
  let (start, last) = (accesses[0].statement.index, accesses[accesses.len() - 1].statement.index);
  let first = if self.scene.graph.is_parameter(root) {
    0
  } else {
    self.loops.partition_point(|body| body.end <= start)
  };
  for body in self.loops.slice(first, self.loops.len()) {
    if body.start > last { break; }
    self.steps_left -= 1;
    if first_from(&writes, body.start) < first_from(&writes, body.end) { continue; }
    while steady.last() is Some(inner) && inner.start >= body.start { steady.pop(); }
    steady.push(body);
  }
  steady
}

/// A test of the flag would slow a loop, so a payment for a change comes before the loop.
fn Ledger.add_payments(&mut self, root: PlaceId, due: Slice[Payment], events: &mut Vec[Event]) {
  if due.is_empty() { return; }
  let steady = self.steady_loops(root);
  for payment in due {
    var point = payment.before.index;
    if steady.get(steady.partition_point(|body| body.end <= point)) is Some(body)
      && body.start <= point
      && !self.scene.accesses.has(root, payment.before, Use.Consume)
    {
      point = body.start - 1;
    }
    events.push(Event{ point, happening: Happening.Pay(payment.parts, payment.unless) });
  }
}

fn Ledger.walk(&mut self, root: PlaceId, events: &mut Vec[Event]) -> Option[Course] {
  let (graph, accesses) = (self.scene.graph, self.scene.accesses);
  events.sort_by_key(|event| 4 * event.point as Int + event.happening.rank());
  var course = Course{
    payments: Set[Payment].new(),
    is_spared: false,
    successors: Set[PlaceId].new(),
    pays_when_opened: false,
    may_pay_when_exposed: false,
  };
  var waiting = Vec[Position].new();
  if graph.is_parameter(root) { waiting.push(Position.at(0)); }
  for id in self.indebting_writes(root) {
    waiting.push(Position.at(id.index + 1));
  }
  var seen = Set[Position].new();
  while let Some(start) = waiting.pop() {
    if !seen.insert(start) { continue; }
    self.steps_left -= 1;
    if self.steps_left <= 0 { return None; }
    let block = accesses.blocks[StatementId{ index: start.point }];
    let end = graph.blocks[block].statements.end;
    let first = events.partition_point(|event| event.point < start.point);
    let last = events.partition_point(|event| event.point < end);
    if course.pass(events.slice(first, last), start) is Some(after) {
      for next in accesses.successors.of(block.index) {
        waiting.push(Position{ point: graph.blocks[next].statements.start, ..after });
      }
    }
  }
  Some(course)
}

fn Position.at(point: Int32) -> Position { Position{ point, is_opened: false, is_exposed: false } }

fn Happening.rank(&self) -> Int {
  match *self {
    Happening.Pay(_, _) => 0,
    Happening.Shuffle(_) | Happening.Expose | Happening.Move(_, _) => 1,
    Happening.Drop | Happening.Write => 2,
  }
}

/// None if the events end the debt.
fn Course.pass(&mut self, events: Slice[Event], start: Position) -> Option[Position] {
  var now = start;
  for event in events {
    match event.happening {
      Happening.Pay(parts, unless) => {
        self.payments.insert(Payment{ before: StatementId{ index: event.point }, parts, unless });
        if now.is_opened { self.pays_when_opened = true; }
        if now.is_exposed { self.may_pay_when_exposed = true; }
        if parts == WHOLLY && unless.is_none() { return None; }
      }
      Happening.Shuffle(receiver) => {
        self.successors.insert(receiver);
        if now.is_exposed { self.may_pay_when_exposed = true; }
      }
      Happening.Expose => now.is_exposed = true,
      Happening.Move(receiver, is_spared) => {
        self.successors.insert(receiver);
        if is_spared { self.is_spared = true; }
        if now.is_exposed { self.may_pay_when_exposed = true; }
        now.is_opened = true;
      }
      Happening.Drop => {
        if !now.is_opened { self.is_spared = true; }
        return None;
      }
      Happening.Write => return None,
    }
  }
  Some(now)
}
