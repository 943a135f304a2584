// Another name for `xiom.string`.
module xiom.string.uppercase

pub use xiom.string.*;
