// Another name for `xiom.string`.
module xiom.string.compare

pub use xiom.string.*;
