// error: E003
// The library copies them as bytes.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn main() {
  let a = "a";
  var arr: [1]&Str = [&a];
  {
    let s = text(1);
    let o: [1]&Str = [&s];
    arr.copy_from_slice(&o);
  }
  io.println(arr[0]);
}
