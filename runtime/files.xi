// What `runtime.os.file` takes and gives on every target.
module runtime.files

use runtime.os.file;

pub enum OpenMode {
  Read,
  /// Creates the file, or empties it.
  Create,
  /// Creates the file with these permissions, less the process's mask, and fails if it exists.
  CreateNew(permissions: Int),
  /// Creates the file if needed, and writes at its end.
  Append,
  /// Reads and writes, and creates the file if needed.
  Update,
}

pub enum SeekFrom { Start(Int), End(Int), Current(Int) }

/// Times are in seconds since 1970. `permissions` has Unix's bits.
pub type Metadata = {
  size: Int;
  is_file: Bool;
  is_dir: Bool;
  modified: Int;
  created: Int;
  permissions: Int;
}

#[unsafe_direct]
pub fn write_all(handle: Int, bytes: Slice[UInt8]) -> Result[Int, Int] {
  var done = 0;
  while done < bytes.length {
    done += unsafe { file.write_some(handle, bytes.data + done, bytes.length - done) }?;
  }
  Ok(done)
}
