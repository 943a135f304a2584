// An element that will be replaced stays in its container for whoever may look meanwhile.
type Group = { name: Str; members: Vec[Int]; }
type Book = { by_name: Map[Str, Vec[Int]]; }
fn table() -> Map[Str, Vec[Int]] {
  var m = Map[Str, Vec[Int]].new();
  m.insert("a", [1]);
  m.insert("b", [2]);
  m
}
fn Book.add(key: Str, n: Int) {
  match by_name.get(&key) {
    None => { by_name.insert(key, [n]); }
    Some(l) => {
      l.push(n);
      by_name.insert(key, l);
    }
  }
}
fn leaves_early(m: &mut Map[Str, Vec[Int]], stop: Bool) {
  var l = m.get("a").unwrap();
  l.push(2);
  if stop { return; }
  m.insert("a", l);
}
fn main() {
  var book = Book{ by_name: table() };
  book.add("a", 5);
  book.add("c", 6);
  io.println(book.by_name);
  var m = table();
  leaves_early(m, true);
  io.println(m);
  {
    var m = table();
    var l = m.get("a").unwrap();
    l.push(m["a"].len());
    m.insert("a", l);
    io.println(m);
  }
  {
    var m = table();
    var key = "a";
    var l = m.get(&key).unwrap();
    key = "b";
    m.insert(key, l);
    io.println(m);
  }
  {
    var m = table();
    let view = &m;
    var l = m.get("a").unwrap();
    l.push(view["a"][0]);
    m.insert("a", l);
    io.println(m);
  }
  {
    var m = table();
    var all = Vec[Int].new();
    for _ in 0..2 { all.extend(m.get("a").unwrap()); }
    m.insert("a", all);
    io.println(m);
  }
  {
    var m = table();
    for round in 0..2 {
      var l = m.get("a").unwrap();
      if round == 0 { continue; }
      l.push(9);
      m.insert("a", l);
    }
    io.println(m);
  }
  {
    var m = table();
    match m.get("a") {
      Some(l) if l.len() > 5 => { m.insert("a", []); }
      _ => {}
    }
    io.println(m);
  }
  {
    var m = table();
    if m.get("a") is Some(l) && l.len() > 5 { m.insert("a", []); }
    io.println(m);
  }
  {
    var m = table();
    if let Some(l) = m.get("a") { if l.len() > 5 { m.insert("a", []); } }
    io.println(m);
  }
  {
    var m = table();
    var l = m.get("z").unwrap_or(Vec[Int].new());
    l.push(3);
    m.insert("z", l);
    io.println(m);
  }
  {
    var m = table();
    let a = m.get("a");
    let b = m.get("a").unwrap();
    m.insert("a", [7]);
    io.println(a.unwrap()[0] + b[0]);
  }
  {
    var rows = [[1], [2], [3]];
    var at = 0;
    var row = rows[at + 1];
    at += 1;
    rows[at + 1] = row;
    row = rows.get(at - 1).unwrap();
    at += 1;
    rows.set(at - 1, row);
    assert(rows == [[1], [1], [2]]);
  }
  var groups = [Group{ name: "x", members: [1] }, Group{ name: "y", members: [2] }];
  var g = groups.get(0).unwrap();
  g.members.push(4);
  groups.set(0, g);
  let i = 0;
  let j = 1;
  let kept = groups[i];
  groups[i] = groups[j];
  groups[j] = kept;
  io.println(kept.members);
  let same = groups[i];
  groups[i] = groups[i];
  groups[i] = same;
  for each in groups { io.println(each.name + each.members); }
}
