// Assigning to a binding changes the `let`, with a warning.
fn main() {
  let o = Some(1);
  match o {
    Some(v) => {
      v = v + 1;
      io.println(v);
    }
    None => {}
  }
  let t = 5;
  match t {
    n => {
      n += 1;
      io.println(n);
    }
  }
}
