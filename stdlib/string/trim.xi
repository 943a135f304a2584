// Another name for `xiom.string`.
module xiom.string.trim

pub use xiom.string.*;
