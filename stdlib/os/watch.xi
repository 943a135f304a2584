// Noticing changes to files, by comparing their sizes and times with those of the last look.
module xiom.os.watch

use xiom.io.fs;
use xiom.io.fs.Metadata;
use xiom.path;

#[cfg(heap_check)] use runtime.heap_check;

/// A change. A watcher reports a renaming as `Created` and `Deleted`.
pub enum FileEvent {
  Created(path: Str),
  Modified(path: Str),
  Deleted(path: Str),
  Renamed(from: Str, to: Str),
}

/// A file or folder, and how it looked last.
pub type FileWatcher = { path: Str; recursive: Bool; seen: Map[Str, Metadata]; }

/// Starts to watch one file.
pub fn watch_file(name: Str) -> Result[FileWatcher, Str]
  ensures: result is Ok(watcher) => !watcher.recursive
{
  watch_dir(name, false)
}

/// Starts to watch what is in a folder, and if `recursive`, all that is below it.
pub fn watch_dir(name: Str, recursive: Bool) -> Result[FileWatcher, Str]
  ensures: result is Ok(watcher) => watcher.path == name
{
  fs.metadata(name)?;
  var watcher = FileWatcher{ path: name, recursive: recursive, seen: Map[Str, Metadata].new() };
  watcher.poll()?;
  Ok(watcher)
}

/// The changes since the last call. One that keeps the size, within the same second, is missed.
pub fn FileWatcher.poll(&mut self) -> Result[Vec[FileEvent], Str]
  ensures: result is Ok(events) => events.len() >= self.seen.len().abs_diff(self.seen.len()@pre)
{
  var now = Map[Str, Metadata].new();
  if fs.is_dir(self.path) {
    look_in(self.path, self.recursive, &mut now)?;
  } elif fs.metadata(self.path) is Ok(found) {
    now.insert(self.path, found);
  }
  var events = Vec[FileEvent].new();
  for (name, found) in now {
    match self.seen.get(&name) {
      None => events.push(FileEvent.Created(name)),
      Some(before) => if found.is_file && before != found {
        events.push(FileEvent.Modified(name));
      },
    }
  }
  for (name, _) in self.seen {
    if !now.contains_key(&name) { events.push(FileEvent.Deleted(name)); }
  }
  self.seen = now;
  Ok(events)
}

/// Stops watching, and frees its record of the files.
#[consumes] #[disposes]
pub fn FileWatcher.close(self)
  ensures: heap_check.block_of(&mut self.seen)@pre is Some(_)
    => heap_check.OWN_FREES > heap_check.OWN_FREES@pre
{}

fn look_in(folder: Str, recursive: Bool, into: &mut Map[Str, Metadata]) -> Result[(), Str] {
  for name in fs.list_dir(folder)? {
    let child = path.join(folder, name);
    // It may have gone since the folder was listed.
    if fs.symlink_metadata(child) is Ok(found) {
      into.insert(child, found);
      if recursive && found.is_dir { look_in(child, true, into)?; }
    }
  }
  Ok(())
}
