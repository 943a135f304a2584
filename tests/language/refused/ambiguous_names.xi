// error: T001
// message: declared by more than one opened module
// message: is a variant of both
module first { pub const SIZE = 1; }

module second { pub const SIZE = 2; }

use first;
use second;

enum Door { Open }

enum Shop { Open }

fn main() {
  let size = SIZE;
  let state = Open;
}
