// Containers beyond the prelude's.
module xiom.collections

pub use xiom.prelude.map.Map;
pub use xiom.prelude.set.Set;
pub use xiom.prelude.slice.Slice;
pub use xiom.prelude.vec.Vec;

pub use xiom.collections.deque.*;
pub use xiom.collections.heap.*;
pub use xiom.collections.ordered.*;
pub use xiom.collections.ordered_set.*;
pub use xiom.collections.stack.*;
pub use xiom.older.collections.*;

/// Another name for `Map`.
pub type HashMap[K, V] = Map[K, V];

/// Another name for `Set`.
pub type HashSet[T] = Set[T];
