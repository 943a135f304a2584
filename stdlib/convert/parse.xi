// Another name for `xiom.convert`.
module xiom.convert.parse

pub use xiom.convert.*;
