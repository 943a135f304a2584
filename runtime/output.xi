// What the library's `ensures` can see of standard output: the part that is not sent yet. Once a
// second thread may write too, they see nothing.
module runtime.output

use runtime.os.unsent;
use runtime.threads;

pub fn may_be_sent() -> Bool { waiting().is_empty() }

/// Whether `text` and then `ending` may be the last that was written.
pub fn may_end_with(text: Str, ending: Str) -> Bool {
  let all = waiting();
  ends_agree(all, ending) && ends_agree(all.slice(0, all.len() - ending.len()), text)
}

fn waiting() -> Str { if threads.is_alone() { unsent.text() } else { "" } }

fn ends_agree(one: Str, other: Str) -> Bool { one.ends_with(other) || other.ends_with(one) }
