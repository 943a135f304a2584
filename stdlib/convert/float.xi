// Another name for `xiom.convert`.
module xiom.convert.float

pub use xiom.convert.*;
