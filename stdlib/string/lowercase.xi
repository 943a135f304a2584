// Another name for `xiom.string`.
module xiom.string.lowercase

pub use xiom.string.*;
