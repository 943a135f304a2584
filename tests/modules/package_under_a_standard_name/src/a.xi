module xiom.collections.ring

pub const SIZE = 3;
