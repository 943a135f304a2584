module xiom.log

pub const DEPTH = 4;
