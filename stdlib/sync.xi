// What threads share: counted values, locks, atomics and channels. Each is a handle, so a copy
// refers to the same object.
module xiom.sync

pub use xiom.sync.arc.*;
pub use xiom.sync.mutex.*;
pub use xiom.sync.atomic.*;
pub use xiom.sync.channel.*;
pub use xiom.sync.rwlock.*;
pub use xiom.sync.meeting.*;
pub use xiom.older.sync.*;
