// What every program can name with no `use`. It is read for every build, so whatever is rarely
// needed is in `xiom.common` instead.
module xiom.prelude

use xiom.prelude.character;
use xiom.prelude.digits;
use xiom.prelude.float_reading;
use xiom.prelude.floats;
use xiom.prelude.number;
use xiom.prelude.search;
use xiom.prelude.sort;

pub use runtime.panics.panic;
pub use xiom.prelude.boxed.Box;
pub use xiom.prelude.map.Map;
pub use xiom.prelude.option.Option;
pub use xiom.prelude.option.Result;
pub use xiom.prelude.set.Set;
pub use xiom.prelude.slice.Slice;
pub use xiom.prelude.text.Str;
pub use xiom.prelude.vec.Vec;

#[cfg(not(stage0))] use xiom.prelude.wide;
#[cfg(not(stage0))] pub use xiom.prelude.interfaces.*;

/// Panics. Marks a place that the program cannot reach.
#[cold]
pub fn unreachable() -> !
  ensures: false
{
  panic("reached unreachable code")
}
