// What `runtime.os.process` takes and gives on every target.
module runtime.launch

pub type Launch = {
  /// A path, or a name to look for on the search path.
  program: Str;
  arguments: Vec[Str];
  /// Each is `NAME=VALUE`.
  environment: Vec[Str];
  directory: Option[Str];
  /// Whether the child gets three pipes in place of this process's standard streams.
  piped: Bool;
}

/// `pipes` is empty, or has this process's ends of the child's three standard streams.
pub type Started = { id: Int; pipes: Vec[Int]; }
