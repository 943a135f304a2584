// Building, changing and moving the block's own values, and reading outer ones, are no acts.

use xiom.error.HardwareFault;
use xiom.ffi;
use xiom.io;

fn total(numbers: &Vec[Int]) -> Int {
  var sum = 0;
  for n in numbers { sum += n; }
  sum
}

fn consume(words: Vec[Str]) -> Int { words.len() }

fn work(outer: &Vec[Int], name: Str, bad: *Int) -> Result[Int, HardwareFault]
  requires: true
{
  unsafe {
    var words = [name + "!", 1.5.to_str()];
    words.push(total(outer).to_str());
    words.sort();
    var counts = Map[Str, Int].new();
    for word in words { counts.insert(word, word.len()); }
    var sum = 0;
    if words[0] == name { sum += consume(words); }
    let raw = ffi.alloc(8);
    raw[0] = 1;
    ffi.free(raw);
    Ok(sum + *bad)
  }
}

fn hand_over(words: Vec[Str], bad: *Int) -> Result[Int, HardwareFault]
  requires: true
{
  unsafe { Ok(consume(words) + *bad) }
}

fn main() {
  if work(&[1, 2], "name", null) is Err(fault) { io.println(fault.retried); }
  if hand_over(["a" + 1.to_str()], null) is Err(fault) { io.println(fault.retried); }
}
