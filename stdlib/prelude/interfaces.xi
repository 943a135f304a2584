// The predefined interfaces. The compiler supplies the first four for types whose parts have them.
module xiom.prelude.interfaces

/// Has `==`.
pub interface Eq { fn eq(&self, other: &Self) -> Bool; }

/// Has `<`. `compare` gives -1, 0 or 1.
pub interface Ord { fn compare(&self, other: &Self) -> Int; }

/// Can be copied.
pub interface Clone { fn clone(&self) -> Self; }

/// Gives equal numbers for equal values.
pub interface Hash { fn hash(&self) -> UInt64; }

/// Has text for people to read.
pub interface Display { fn to_str(&self) -> Str; }

/// Has text for programmers to read.
pub interface Debug { fn fmt(&self) -> Str; }

/// Has a value to start from.
pub interface Default { fn default() -> Self; }

/// Holds a resource, which `drop` releases.
pub interface Drop { fn drop(&mut self); }

/// May move to another thread. The compiler decides this from a type's parts.
pub interface Send {}

/// May be shared between threads. The compiler decides this from a type's parts.
pub interface Sync {}
