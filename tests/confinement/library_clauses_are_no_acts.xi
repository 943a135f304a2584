// The library's `ensures`, which the `heap` build runs, leave a block free to retry.

use xiom.array;
use xiom.cmp;
use xiom.convert;
use xiom.error;
use xiom.error.HardwareFault;
use xiom.hash;
use xiom.mem;
use xiom.sync.Arc;

fn attempt(text: Str, shared: &Arc[Int], bad: *Int) -> Result[Int, HardwareFault]
  requires: true
{
  unsafe {
    var fixed: [3]Int = [3, 1, 2];
    array.sort(&mut fixed);
    var word = cmp.min(text, Some(text).unwrap_or("b"));
    let sum = fixed.iter().map(|number| number * 2).sum() + convert.to_string(12).len();
    let is_same = shared.ptr_eq(shared) && shared == shared && !error.faulted();
    Ok(sum + hash.hash_value(mem.take(&mut word)) + is_same as Int + *bad)
  }
}

fn main() { assert(attempt("a".repeat(2), &Arc.new(1), null) is Err(fault) && fault.retried); }
