// A path as a type of its own. Both `/` and `\` end its names, on every system.
module xiom.path.types

use xiom.io.fs;
use xiom.io.fs.Metadata;
use xiom.path;

/// The text of a path.
pub type Path = { inner: Str; }

/// A path that can be changed.
#[wrapper]
pub type PathBuf = { inner: Str; }

/// Whether the path starts at a root.
pub fn path_is_absolute_str(text: Str) -> Bool
  ensures: result => !text.is_empty()
{
  path.is_absolute(text)
}

/// The path with this text.
pub fn Path.new(text: Str) -> Path
  ensures: result.to_str() == text
{
  Path{ inner: text }
}

/// The text.
pub fn Path.to_str(&self) -> Str
  ensures: result == self.inner
{
  self.inner
}

fn Path.slashed(&self) -> Str { self.inner.replace("\\", "/") }

/// The path without its last name. A root and a bare name have none.
pub fn Path.parent(&self) -> Option[Path]
  ensures: result is Some(parent) => self.inner.starts_with(parent.inner)
{
  Some(Path.new(self.inner.slice(0, path.parent(self.slashed())?.len())))
}

/// The last name.
pub fn Path.file_name(&self) -> Option[Str]
  ensures: result is Some(name) => self.inner.contains(name) && !name.contains("/")
{
  path.file_name(self.slashed())
}

/// What follows the last dot of the last name.
pub fn Path.extension(&self) -> Option[Str]
  ensures: result is Some(extension) => !extension.contains(".") && !extension.contains("/")
{
  path.extension(self.slashed())
}

/// The last name without its extension.
pub fn Path.file_stem(&self) -> Option[Str]
  ensures: result is Some(name) => self.inner.contains(name) && !name.contains("/")
{
  path.file_stem(self.slashed())
}

/// Whether the path starts at a root.
pub fn Path.is_absolute(&self) -> Bool
  ensures: result => !self.inner.is_empty()
{
  path.is_absolute(self.inner)
}

/// Whether the path starts from the current folder.
pub fn Path.is_relative(&self) -> Bool
  ensures: self.inner.is_empty() => result
{
  !self.is_absolute()
}

/// The same as `is_absolute`.
pub fn Path.has_root(&self) -> Bool
  ensures: result => !self.inner.is_empty()
{
  self.is_absolute()
}

/// Whether the path leads to anything.
pub fn Path.exists(&self) -> Bool
  ensures: result => !self.inner.is_empty()
{
  fs.file_exists(self.inner)
}

/// Whether the path leads to an ordinary file.
pub fn Path.is_file(&self) -> Bool
  ensures: result => !self.inner.is_empty()
{
  fs.is_file(self.inner)
}

/// Whether the path leads to a folder.
pub fn Path.is_dir(&self) -> Bool
  ensures: result => !self.inner.is_empty()
{
  fs.is_dir(self.inner)
}

/// The size, kind, times and permissions of what the path leads to.
pub fn Path.metadata(&self) -> Result[Metadata, Str]
  ensures: result is Ok(found) => found.size >= 0
{
  fs.metadata(self.inner).map_err(|failure| failure.message)
}

/// The text between separators, empty pieces too.
pub fn Path.components(&self) -> Vec[Str]
  ensures: result.none(|piece| piece.contains("/"))
{
  path.components(self.slashed())
}

/// `child` within this path. An absolute `child` stands alone.
pub fn Path.join(&self, child: Str) -> PathBuf
  ensures: result.inner.ends_with(child)
{
  PathBuf.from(path.join(self.inner, child))
}

/// The path with another last name.
pub fn Path.with_file_name(&self, name: Str) -> PathBuf
  ensures: result.inner.ends_with(name)
{
  match self.file_name() {
    Some(old) if !path.is_absolute(name) =>
      PathBuf.from(self.inner.slice(0, self.inner.rfind(old).unwrap()) + name),
    _ => self.join(name),
  }
}

/// The path with another extension, or with none if `ending` is empty.
pub fn Path.with_extension(&self, ending: Str) -> PathBuf
  ensures: self.file_name().is_some() => result.inner.ends_with(ending)
{
  match self.file_stem() {
    Some(stem) => self.with_file_name(if ending.is_empty() { stem } else { stem + "." + ending }),
    None => PathBuf.from(self.inner),
  }
}

/// The path with each `.` and `..` resolved as text. `io.real_path` asks the disk.
pub fn Path.canonicalize(&self) -> Result[PathBuf, Str]
  ensures: result is Ok(found) => !found.inner.is_empty()
{
  if self.inner.is_empty() || self.inner.contains("\0") {
    Err("the path is empty or holds a NUL")
  } else {
    Ok(PathBuf.from(path.normalize(self.inner)))
  }
}

/// Whether the text begins with that of `other`.
pub fn Path.starts_with(&self, other: &Path) -> Bool
  ensures: result => other.inner.len() <= self.inner.len()
{
  self.inner.starts_with(other.inner)
}

/// Whether the text ends with that of `other`.
pub fn Path.ends_with(&self, other: &Path) -> Bool
  ensures: result => other.inner.len() <= self.inner.len()
{
  self.inner.ends_with(other.inner)
}

/// An empty path.
pub fn PathBuf.new() -> PathBuf
  ensures: result.to_str().is_empty()
{
  PathBuf.from("")
}

/// The path with this text.
pub fn PathBuf.from(text: Str) -> PathBuf
  ensures: result.to_str() == text
{
  PathBuf{ inner: text }
}

/// The same path, for the methods that read it.
pub fn PathBuf.as_path(&self) -> Path
  ensures: result.to_str() == self.to_str()
{
  Path.new(self.inner)
}

/// Lets a `PathBuf` use every method of `Path`.
#[unsafe_direct]
pub fn PathBuf.deref(&self) -> &Path
  ensures: result.inner == self.inner
{
  unsafe { &*(self as *PathBuf as *Path) }
}

/// The text.
pub fn PathBuf.to_str(&self) -> Str
  ensures: result == self.inner
{
  self.inner
}

/// Adds `child` at the end. An absolute `child` replaces the path.
pub fn PathBuf.push(&mut self, child: Str)
  ensures: self.inner.ends_with(child)
{
  self.inner = path.join(self.inner, child);
}

/// Removes the last name. False if there is none.
pub fn PathBuf.pop(&mut self) -> Bool
  ensures: result == (self.inner.len() < self.inner.len()@pre)
{
  if self.as_path().file_name().is_none() { return false; }
  self.inner = self.as_path().parent().map_or("", |above| above.inner);
  true
}

/// Empties the path.
pub fn PathBuf.clear(&mut self)
  ensures: self.to_str().is_empty()
{
  self.inner = "";
}
