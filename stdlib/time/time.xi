// Another name for `xiom.time`.
module xiom.time.time

pub use xiom.time.*;
