// An older program: inline modules, implicit receivers, `;` in literals, index loops, status codes.
module eco_db
use xiom.io;
use xiom.string;
use xiom.convert;
use xiom.collections;

module schema {
  pub enum Kind { Integer, Text, Flag }
  pub enum Value { Null, Integer(n: Int), Text(s: Str), Flag(b: Bool) } derive[Clone, Eq]
  pub type Column = { name: Str; kind: Kind; nullable: Bool; } derive[Clone]
  pub type Row = { id: Int; cells: Vec[Value]; } derive[Clone]
  pub fn column(name: Str, kind: Kind) -> Column {
    return Column{ name: name; kind: kind; nullable: false; };
  }
  pub fn Value.fits(col: &Column) -> Bool {
    match self {
      Null => { return col.nullable; }
      Integer(_) => { return col.kind == Integer; }
      Text(_) => { return col.kind == Kind.Text; }
      Flag(_) => { return Flag == col.kind; }
    };
  }
  pub fn Value.show(self) -> Str {
    match self {
      Null => "NULL",
      Integer(n) => int_to_string(n),
      Text(s) => "'" + s + "'",
      Flag(b) => convert.bool_to_string(b),
    }
  }
  pub fn compare(a: &Value, b: &Value) -> Int {
    match (a, b) {
      (Integer(x), Integer(y)) => {
        if x < y { return -1; } elif x > y { return 1; }
        return 0;
      }
      (Text(x), Text(y)) => { return str_compare(x, y); }
      _ => { return 0; }
    }
  }
}

module btree {
  const ORDER: Int = 3;
  pub type Node = { keys: Vec[Int]; vals: Vec[Int]; kids: Vec[Int]; leaf: Bool; }
  pub type Tree = { nodes: Vec[Node]; root: Int; count: Int; invariant: count >= 0; }
  fn node_new(leaf: Bool) -> Node {
    return { keys: Vec[Int].new(); vals: Vec[Int].new(); kids: Vec[Int].new(); leaf: leaf; };
  }
  pub fn Tree.new() -> Tree {
    let nodes = Vec[Node].new();
    nodes.push(node_new(true));
    return Tree{ nodes: nodes, root: 0, count: 0 };
  }
  fn Tree.split(parent: Int, at: Int) {
    let child = nodes[parent].kids[at];
    var full = nodes[child];
    var right = node_new(full.leaf);
    while full.keys.len() > ORDER {
      right.keys.insert(0, full.keys.pop().value);
      right.vals.insert(0, full.vals.pop().unwrap());
    }
    if !full.leaf {
      while full.kids.len() > ORDER { right.kids.insert(0, full.kids.pop().unwrap()); };
    };
    nodes[parent].keys.insert(at, full.keys.pop().unwrap());
    nodes.get(parent).unwrap().vals.insert(at, full.vals.pop().unwrap());
    nodes[parent].kids.insert(at + 1, nodes.len());
    nodes.push(right);
    nodes.set(child, full);
  }
  fn slot(n: &Node, key: Int) -> Int {
    var i = 0;
    while i < n.keys.len() && n.keys[i] < key { i = i + 1; }
    return i;
  }
  pub fn Tree.insert(key: Int, val: Int)
    requires: key >= 0
    ensures: count == count@pre + 1
  {
    if nodes[root].keys.len() == 2 * ORDER - 1 {
      var top = node_new(false);
      top.kids.push(root);
      nodes.push(top);
      root = nodes.len() - 1;
      split(root, 0);
    }
    var cur = root;
    while !nodes[cur].leaf {
      var i = slot(nodes[cur], key);
      if nodes[nodes[cur].kids[i]].keys.len() == 2 * ORDER - 1 {
        split(cur, i);
        if key > nodes[cur].keys[i] { i += 1; }
      }
      cur = nodes[cur].kids[i];
    }
    let at = slot(&nodes[cur], key);
    nodes[cur].keys.insert(at, key);
    nodes[cur].vals.insert(at, val);
    count = count + 1;
  }
  pub fn Tree.find(t: &Tree, key: Int) -> Option[Int] {
    var n = t.nodes[t.root];
    loop {
      let i = slot(n, key);
      if i < n.keys.len() and n.keys[i] == key { return Some(n.vals[i]); }
      if n.leaf { return None; }
      n = t.nodes[n.kids[i]];
    }
  }
  pub fn Tree.height() -> Int {
    var h = 1;
    var c = this.root;
    while not this.nodes[c].leaf {
      c = this.nodes[c].kids[0];
      h += 1;
    }
    h;
  }
}

module table {
  use schema;
  use btree.Tree;
  pub type DbError = { code: Int; message: Str; }
  pub enum Op { Eq, Lt, Gt }
  pub type Filter = { column: Str; op: Op; value: Value; }
  pub type Table = { name: Str; columns: Vec[Column]; rows: Vec[Row]; index: Tree; next_id: Int; }
  fn fail[T](code: Int, message: Str) -> Result[T, DbError] {
    Err(DbError{ code: code; message: message })
  }
  pub fn Table.create(name: Str, columns: Vec[Column]) -> Table {
    Table{ name: name; columns: columns; rows: Vec.new(); index: Tree::new(); next_id: 1; }
  }
  pub fn Table.position(self, name: &Str) -> Result[Int, DbError] {
    for i in range(0, columns.len()) { if columns[i].name == name { return Ok(i); } }
    return fail(404, "no column " + name + " in " + self.name);
  }
  pub fn Table.insert(cells: Vec[Value]) -> Result[Int, DbError]
    ensures: result is Ok => result > 0
  {
    if cells.len() != columns.len() { return fail(400, "wrong number of cells"); };
    var i = 0;
    while i < cells.len() {
      if !cells[i].fits(&columns[i]) {
        return fail(422, cells[i].show() + " does not fit " + columns[i].name);
      }
      i = i + 1;
    }
    let id = next_id;
    next_id = next_id + 1;
    index.insert(id, rows.len());
    rows.push(Row{ id: id; cells: cells; });
    return Ok(id);
  }
  pub fn Table.get(id: Int) -> Option[Row] {
    let at = index.find(id)?;
    return rows.get(at);
  }
  fn holds(f: &Filter, v: Value) -> Bool {
    let c = compare(v, f.value);
    match f.op { Eq => c == 0, Lt => c < 0, Gt => c > 0 }
  }
  pub fn Table.select(f: Filter) -> Result[Vec[Row], DbError] {
    let at = position(f.column)?;
    var out = Vec[Row].new();
    for row in rows { if holds(f, row.cells[at]) { out.push(row); } }
    Ok(out)
  }
  pub fn Table.update(f: &Filter, column: Str, value: Value) -> Result[Int, DbError] {
    let at = position(f.column)?;
    let target = position(column)?;
    var n = 0;
    for i in 0..rows.len() {
      if holds(f, rows[i].cells[at]) {
        rows[i].cells[target] = value;
        n += 1;
      }
    }
    return Ok(n);
  }
  pub fn sort_rows(rows: &mut Vec[Row], at: Int) {
    var i = 1;
    while i < rows.len() {
      let key = rows[i];
      var j = i - 1;
      while j >= 0 && compare(&rows[j].cells[at], &key.cells[at]) > 0 {
        rows[j + 1] = rows[j];
        j = j - 1;
      }
      rows[j + 1] = key;
      i = i + 1;
    }
  }
}

use schema;
use table;
use btree;
var passed = 0;
var failed = 0;
fn check(name: Str, ok: Bool) {
  if ok {
    passed += 1;
  } else {
    failed = failed + 1;
    io.println("FAIL " + name);
  }
}
fn parts() -> Table {
  var note = column("note", Kind.Text);
  note.nullable = true;
  let t = Table.create("parts", [column("name", Text), column("stock", Integer), note]);
  t.insert([Text("nut"), Integer(40), Null]);
  t.insert([Text("bolt"), Integer(7), Text("m8")]);
  t.insert([Value.Text("gear"), schema.Value.Integer(n: 19), schema.Null]);
  return t;
}
fn test_tree() -> Bool {
  var t = btree.Tree.new();
  for i in 0..200 { t.insert(i * 37 % 200, i); }
  return t.count == 200 && t.find(37) == Some(1) && Tree.find(&t, 999).is_none && t.height() < 6;
}
fn test_insert() -> Bool {
  var t = parts();
  let r = t.insert([Null, Null, Null]);
  return r.is_err
    && r.error.code == 422
    && t.insert([]).unwrap_err().code == 400
    && t.get(2).value.cells[0] == Text("bolt");
}
fn test_select() -> Bool {
  var rows = parts().select({ column: "stock"; op: Gt; value: Integer(10); }).unwrap();
  sort_rows(&rows, 1);
  for r in rows { println(r.id + ": " + r.cells[0].show()); }
  return rows.len() == 2;
}
fn test_update() -> Bool {
  var t = parts();
  let f = Filter{ column: "name", op: Op.Eq, value: Text("nut") };
  let n = t.update(f, "stock", Integer(0));
  let bad = t.update(&f, "price", Null);
  println(bad.error.message);
  n.value == 1 && t.rows[0].cells[1] == Integer(0)
}
fn main() -> Int {
  let tests = [
    ("tree", test_tree),
    ("insert", test_insert),
    ("select", test_select),
    ("update", test_update),
  ];
  for (name, run) in tests { check(name, run()); }
  io.println(passed + " passed, " + failed + " failed");
  return failed;
}
