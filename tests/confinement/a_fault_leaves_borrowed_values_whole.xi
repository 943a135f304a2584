// A value that is read and then assigned is copied, and not moved, wherever a fault may come between.
// stderr: [fault] SIGFPE
use xiom.io;

interface Grower { fn grow(&mut self, by: Int); }
type Names = { all: Vec[Str]; }

fn with(names: Vec[Str], by: Int) -> Vec[Str] {
  var more = names;
  more.push((1 / by).to_str());
  more
}

impl Grower for Names {
  fn grow(&mut self, by: Int) { self.all = with(self.all, by); }
}

fn element(rows: &mut Vec[Vec[Int]], by: Int) {
  var row = rows[0];
  row.push(1 / by);
  rows[0] = row;
}

fn entry(groups: &mut Map[Int, Vec[Int]], by: Int) {
  var group = groups.get(&1).unwrap();
  group.push(1 / by);
  groups.insert(1, group);
}

fn in_map(groups: &mut Map[Int, Vec[Int]], by: Int)
  requires: true
{
  unsafe { entry(groups, by); }
}

fn text(line: &mut Str, by: Int) { *line = *line + "x" + (1 / by); }

fn called(rows: &mut Vec[Vec[Int]], by: Int)
  requires: true
{
  unsafe { element(rows, by); }
}

fn inside(rows: &mut Vec[Vec[Int]], by: Int)
  requires: true
{
  var row = rows[1];
  unsafe { row.push(1 / by); }
  rows[1] = row;
}

fn through_value(action: fn(&mut Str, Int), line: &mut Str, by: Int)
  requires: true
{
  unsafe { action(line, by); }
}

fn through_dyn(grower: &mut dyn Grower, by: Int)
  requires: true
{
  unsafe { grower.grow(by); }
}

fn main() {
  var rows: Vec[Vec[Int]] = [[7], [8]];
  var line = "line " + rows.len();
  var names = Names{ all: ["a" + line.len()] };
  var groups = Map[Int, Vec[Int]].new();
  groups.insert(1, [9]);
  for by in [0, 1] {
    called(&mut rows, by);
    inside(&mut rows, by);
    through_value(text, &mut line, by);
    through_dyn(&mut names, by);
    in_map(&mut groups, by);
    io.println(groups);
    io.println(rows.to_str() + " " + line + " " + names.all.join(","));
  }
}
