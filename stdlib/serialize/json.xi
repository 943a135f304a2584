// Another name for `xiom.serialize`.
module xiom.serialize.json

pub use xiom.serialize.*;
