// A pipe within one process.
module xiom.os.pipe

use runtime.os.error;
use runtime.os.file;
use runtime.os.process;

/// An end that is closed is -1. Both close when the pipe is dropped.
pub type Pipe = { read_fd: Int; write_fd: Int; }

/// A new pipe.
pub fn create_pipe() -> Result[Pipe, Str]
  ensures: result is Ok(pipe) => pipe.read_fd != pipe.write_fd
{
  let (reader, writer) = process.create_pipe().map_err(error.describe)?;
  Ok(Pipe{ read_fd: reader, write_fd: writer })
}

/// Overwrites the first elements of `bytes`, and gives how many. 0 means the end.
pub fn Pipe.read(&self, bytes: &mut Vec[UInt8]) -> Result[Int, Str]
  ensures: result is Ok(count) => count <= bytes.len()
{
  file.read_some(self.read_fd, bytes.data, bytes.len()).map_err(error.describe)
}

/// Writes some of `bytes`, and gives how many.
pub fn Pipe.write(&self, bytes: Slice[UInt8]) -> Result[Int, Str]
  ensures: result is Ok(count) => count <= bytes.len()
{
  process.write_pipe(self.write_fd, bytes).map_err(error.describe)
}

/// Closes the end for reading.
pub fn Pipe.close_read(&mut self)
  ensures: self.read_fd == -1
{
  close_end(&mut self.read_fd);
}

/// Closes the end for writing, which the reader sees as the end.
pub fn Pipe.close_write(&mut self)
  ensures: self.write_fd == -1
{
  close_end(&mut self.write_fd);
}

fn close_end(handle: &mut Int) {
  if *handle != -1 { file.close_file(*handle); }
  *handle = -1;
}

impl Drop for Pipe {
  fn drop(&mut self) {
    self.close_read();
    self.close_write();
  }
}
