// Another name for `xiom.string`.
module xiom.string.split

pub use xiom.string.*;
