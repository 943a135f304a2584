// The buffer of C's standard output.
module runtime.os.unsent

/// The start of glibc's `FILE`, which its macros make a part of its interface.
type Stream = { flags: Int; for_reading: [3]*UInt8; start: *UInt8; end: *UInt8; }

extern "C" { var stdout: *UInt8; }

/// What waits in it, until the next write.
#[unsafe_direct]
pub fn text() -> Str {
  unsafe {
    let stream = stdout as *Stream;
    Str{
      bytes: (*stream).start,
      length: (*stream).end as Int - (*stream).start as Int,
      owner: null,
    }
  }
}
