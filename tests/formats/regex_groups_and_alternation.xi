// stage0
// Regex groups give their byte offsets, an unused group is None, and a bad pattern is an Err.
use xiom.io;
use xiom.regex.Regex;

fn show(pattern: Str, text: Str) {
  let re = Regex.new(pattern).unwrap();
  match re.captures(text) {
    Some(groups) => {
      var parts = Vec[Str].new();
      for i in 0..groups.len() {
        match groups.get(i) {
          Some(m) => parts.push(m.start.to_str() + "-" + m.end.to_str() + ":" + m.text),
          None => parts.push("unset"),
        }
      }
      io.println(parts.join(" "));
    }
    None => io.println("no match"),
  }
}

fn main() {
  show("(\\w+)=(\\d+)", "set width=640 now");
  show("(cat|dog)s?", "hotdogs");
  show("a(b)?(c)", "ac");
  show("((a+)(b+))c", "xaabbbc");
  show("(ab)+", "ababab");
  show("^(x|y)$", "xy");
  show("(a*)(a*)", "aaa");
  io.println(Regex.new("\\d+|;").unwrap().replace_all("a1;b22", "$1"));
  for pattern in ["(a", "a)", "[a", "*a"] { io.println(Regex.new(pattern).is_err()); }
}
