// How this system spells paths.
module runtime.os.paths

pub const SEPARATOR: Str = "/";

pub fn is_separator(byte: Int) -> Bool { byte == 47 }

/// How many bytes at the start of `path` name a root. 0 for a relative path.
pub fn root_length(path: Str) -> Int { is_separator(path.byte_at(0)) as Int }
