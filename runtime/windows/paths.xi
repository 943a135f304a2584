// How this system spells paths.
module runtime.os.paths

pub const SEPARATOR: Str = "\\";

pub fn is_separator(byte: Int) -> Bool { byte == '/' as Int || byte == '\\' as Int }

/// How many bytes at the start of `path` name a root: `C:\`, `C:`, `\\server\share\` or `\`.
/// 0 for a relative path.
pub fn root_length(path: Str) -> Int {
  let letter = path.byte_at(0) | 0x20;
  if letter >= 'a' as Int && letter <= 'z' as Int && path.byte_at(1) == ':' as Int {
    return 2 + is_separator(path.byte_at(2)) as Int;
  }
  if !is_separator(path.byte_at(0)) { return 0; }
  let is_shared = is_separator(path.byte_at(1)) && path.len() > 2 && !is_separator(path.byte_at(2));
  if is_shared { after_part(path, after_part(path, 2)) } else { 1 }
}

fn after_part(path: Str, start: Int) -> Int {
  var end = start;
  while end < path.len() && !is_separator(path.byte_at(end)) { end += 1; }
  path.len().min(end + 1)
}
