// What goes wrong with files.
module xiom.io.failure

use runtime.os.error;

/// `message` names the path and the system's reason. `code` numbers the `Operation`, from 1.
pub type IOError = { message: Str; code: Int; }

/// What was being done when an `IOError` arose.
pub enum Operation {
  Read, Create, Write, OpenToAppend, Append, CreateFolder, List, Remove, Rename, Inspect,
  SetPermissions, Seek, Run,
}

/// The message.
pub fn IOError.to_str(&self) -> Str
  ensures: result == self.message
{
  self.message
}

/// Only the system's reason, such as `No such file or directory`.
pub fn IOError.reason(&self) -> Str
  ensures: self.message.ends_with(result)
{
  match self.message.rsplit_once(": ") { Some((_, reason)) => reason, None => self.message }
}

fn Operation.phrase(&self) -> Str {
  match *self {
    Operation.Read => "read file",
    Operation.Create | Operation.OpenToAppend => "open file for writing",
    Operation.Write | Operation.Append => "write file",
    Operation.CreateFolder => "create directory",
    Operation.List => "list directory",
    Operation.Remove => "remove",
    Operation.Rename => "rename",
    Operation.Inspect => "inspect",
    Operation.SetPermissions => "set permissions",
    Operation.Seek => "seek in file",
    Operation.Run => "run",
  }
}

/// The error of this operation on `path`.
pub fn Operation.failure(&self, path: Str, reason: Str) -> IOError
  ensures: result.message.contains(path) && result.message.ends_with(reason)
{
  IOError{
    message: "failed to " + self.phrase() + ": " + path + ": " + reason,
    code: *self as Int + 1,
  }
}

/// `outcome`, with the system's error code put into words.
pub fn Operation.explain[T](&self, path: Str, outcome: Result[T, Int]) -> Result[T, IOError]
  ensures: result.is_ok() == outcome.is_ok()@pre
{
  match outcome {
    Ok(value) => Ok(value),
    Err(code) => Err(self.failure(path, error.describe(code))),
  }
}

/// Like `explain`, where success has nothing to tell.
pub fn Operation.confirm(&self, path: Str, outcome: Result[Int, Int]) -> Result[(), IOError]
  ensures: result.is_ok() == outcome.is_ok()@pre
{
  self.explain(path, outcome)?;
  Ok(())
}
