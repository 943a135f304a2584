// Finds source files in folders, and names paths the way a user would.
module selfhost.driver.folders

use xiom.env;
use xiom.io;
use xiom.path;

/// The folder that holds `file`; empty for the working folder.
pub fn folder_of(file: Str) -> Str { path.parent(file).unwrap_or("") }

/// `folder` as the system accepts it.
pub fn or_here(folder: Str) -> Str { if folder.is_empty() { "." } else { folder } }

/// `child` within `folder`, with no needless `.` or `..`; empty for the working folder.
pub fn within(folder: Str, child: Str) -> Str {
  let joined = path.normalize(path.join(folder, child));
  if joined == "." { "" } else { joined }
}

/// The way from the working folder to a real path, so that output does not depend on where both
/// are.
pub fn relative_path(real_path: Str) -> Str {
  let here = path.components(env.current_dir().unwrap_or(""));
  let there = path.components(real_path);
  var shared = 0;
  while shared < here.len() && there.get(shared) == Some(here[shared]) { shared += 1; }
  if shared < 2 { return real_path; }
  within("../".repeat(here.len() - shared), there.slice(shared, there.len()).join("/"))
}

pub fn is_same_file(first: Str, second: Str) -> Bool {
  io.real_path(first) is Ok(real_path) && io.real_path(second).ok() == Some(real_path)
}

/// The `.xi` files below some folders, nearest first. Hidden and linked folders are left out.
pub type SourceWalk = {
  folders: Vec[Str];
  next_folder: Int;
  /// Of the folder being read, last first.
  files: Vec[Str];
  entries_seen: Int;
}

pub fn SourceWalk.new(roots: Slice[Str]) -> SourceWalk {
  SourceWalk{ folders: roots.to_vec(), next_folder: 0, files: Vec[Str].new(), entries_seen: 0 }
}

pub fn SourceWalk.next(&mut self) -> Option[Str] {
  while self.files.is_empty() {
    let folder = self.folders.get(self.next_folder)?;
    self.next_folder += 1;
    for name in io.list_dir(or_here(folder)).unwrap_or(Vec[Str].new()) {
      self.visit(path.join(folder, name), name);
    }
    self.files.reverse();
  }
  self.files.pop()
}

fn SourceWalk.visit(&mut self, entry: Str, name: Str) {
  self.entries_seen += 1;
  if name.starts_with(".") || name == "package.xi" { return; }
  if name.ends_with(".xi") && io.is_file(entry) {
    self.files.push(entry);
  } elif io.symlink_metadata(entry) is Ok(found) && found.is_dir {
    self.folders.push(entry);
  }
}

/// Each of `paths` that is not a folder, and the sources below each that is.
pub fn sources_at(paths: Slice[Str]) -> Vec[Str] {
  var sources = Vec[Str].new();
  for given in paths {
    if !io.is_dir(or_here(given)) {
      sources.push(given);
      continue;
    }
    var found = Vec[Str].new();
    for file in SourceWalk.new([within(given, "")]) { found.push(file); }
    found.sort();
    sources.extend(&found);
  }
  sources
}
