// Another name for `xiom.string`.
module xiom.string.slice

pub use xiom.string.*;
