// Paths as text. Nothing here looks at the disk.
module xiom.path

use runtime.os.paths;

#[cfg(not(stage0))]
pub use xiom.path.types.*;

/// `/`, or `\` on Windows.
pub fn path_separator() -> Str
  ensures: result is "/" | "\\"
{
  paths.SEPARATOR
}

/// Whether the path starts at a root.
pub fn is_absolute(path: Str) -> Bool
  ensures: result => !path.is_empty()
{
  paths.root_length(path) > 0
}

/// `child` within `base`. An absolute `child` stands alone.
pub fn join(base: Str, child: Str) -> Str
  ensures: result.ends_with(child)
{
  if base.is_empty() || is_absolute(child) { return child; }
  if paths.is_separator(base.byte_at(base.len() - 1)) {
    base + child
  } else {
    base + paths.SEPARATOR + child
  }
}

/// The path without its last name. A root and a bare name have none.
pub fn parent(path: Str) -> Option[Str]
  ensures: result is Some(above) => path.starts_with(above) && above.len() < path.len()
{
  let (start, end) = last_name(path);
  if start == 0 || start == end {
    None
  } else {
    Some(path.slice(0, before_separators(path, start)))
  }
}

/// The last name in the path.
pub fn file_name(path: Str) -> Option[Str]
  ensures: result is Some(name) => !name.is_empty() && path.contains(name)
{
  let (start, end) = last_name(path);
  if start == end { None } else { Some(path.slice(start, end)) }
}

/// What follows the last dot of the last name. `.rc` and `a.` have none.
pub fn extension(path: Str) -> Option[Str]
  ensures: result is Some(ending) => !ending.is_empty() && !ending.contains(".")
{
  let (stem, ending) = file_name(path)?.rsplit_once(".")?;
  if stem.is_empty() || ending.is_empty() { None } else { Some(ending) }
}

/// The last name without its extension.
pub fn file_stem(path: Str) -> Option[Str]
  ensures: result is Some(name) => !name.is_empty() && path.contains(name)
{
  let name = file_name(path)?;
  match extension(name) {
    Some(ending) => Some(name.slice(0, name.len() - ending.len() - 1)),
    None => Some(name),
  }
}

/// The text between separators, empty pieces too.
pub fn components(path: Str) -> Vec[Str]
  ensures: !result.is_empty()
{
  path.replace(paths.SEPARATOR, "/").split("/")
}

/// The path with no `.`, no repeated separator, and each `..` resolved where it can be.
pub fn normalize(path: Str) -> Str
  ensures: !result.is_empty() && is_absolute(result) == is_absolute(path)
{
  let root = path.slice(0, paths.root_length(path));
  var names = Vec[Str].new();
  for name in components(path.slice(root.len(), path.len())) {
    if name == ".." && names.last() is Some(last) && last != ".." {
      names.pop();
    } elif name != "" && name != "." && (name != ".." || root.is_empty()) {
      names.push(name);
    }
  }
  if root.is_empty() && names.is_empty() { "." } else { root + names.join(paths.SEPARATOR) }
}

fn last_name(path: Str) -> (Int, Int) {
  let end = before_separators(path, path.len());
  var start = end;
  while start > paths.root_length(path) && !paths.is_separator(path.byte_at(start - 1)) {
    start -= 1;
  }
  (start, end)
}

fn before_separators(path: Str, end: Int) -> Int {
  while end > paths.root_length(path) && paths.is_separator(path.byte_at(end - 1)) { end -= 1; }
  end
}
