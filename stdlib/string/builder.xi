// Another name for `xiom.string`.
module xiom.string.builder

pub use xiom.string.*;
