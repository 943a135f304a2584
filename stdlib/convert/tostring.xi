// Another name for `xiom.convert`.
module xiom.convert.tostring

pub use xiom.convert.*;
