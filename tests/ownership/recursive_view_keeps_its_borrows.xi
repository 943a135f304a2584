// error: E002
// A chain of scopes borrows all that any link does.
type Scope = { value: &Int; parent: Option[&Scope]; }
fn Scope.top(&self) -> &Int { match self.parent { Some(p) => p.top(), None => self.value } }
fn main() -> Int {
  var v = [1];
  let n = 2;
  let a = Scope{ value: &v[0], parent: None };
  let b = Scope{ value: &n, parent: Some(&a) };
  let r = b.top();
  v.clear();
  *r
}
