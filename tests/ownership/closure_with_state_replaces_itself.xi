// A closure that keeps state goes on running after its holder is assigned.
use xiom.io;

var action: fn() -> Str = || "";

fn main() {
  var words = ["first"];
  action = fn() -> Str {
    action = || "second";
    words.push("call");
    words.join(" ")
  };
  io.println(action());
  io.println(action());
}
