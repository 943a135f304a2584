// The buffer of C's standard output.
module runtime.os.unsent

extern "C" {
  fn __acrt_iob_func(stream: Int32) -> *UInt8;
  fn _get_stream_buffer_pointers(
    stream: *UInt8,
    start: ***UInt8,
    end: ***UInt8,
    room: **Int32,
  ) -> Int32;
  fn ferror(stream: *UInt8) -> Int32;
}

/// What waits in it, until the next write. After a failure, nothing will be sent.
#[unsafe_direct]
pub fn text() -> Str {
  var start: **UInt8 = null;
  var end: **UInt8 = null;
  unsafe {
    let stream = __acrt_iob_func(1);
    if ferror(stream) != 0 { return ""; }
    _get_stream_buffer_pointers(stream, &mut start as ***UInt8, &mut end as ***UInt8, null);
    Str{ bytes: *start, length: *end as Int - *start as Int, owner: null }
  }
}
