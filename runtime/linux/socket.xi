// TCP and UDP sockets. A failure is a code of `runtime.os.error`, unless it is text.
module runtime.os.socket

use runtime.os.error;
use runtime.os.file;

/// An IPv4 or IPv6 address with a port: a `struct sockaddr`, and its length.
pub type Address = { family: UInt16; port_bytes: UInt16; rest: [31]UInt32; length: Int32; }

/// `struct addrinfo`.
type Candidate = {
  flags: Int32;
  family: Int32;
  kind: Int32;
  protocol: Int32;
  length: Int32;
  address: *UInt8;
  name: *UInt8;
  next: *Candidate;
}

extern "C" {
  fn getaddrinfo(host: *UInt8, service: *UInt8, hints: *Candidate, found: **Candidate) -> Int32;
  fn freeaddrinfo(found: *Candidate);
  fn gai_strerror(code: Int32) -> *UInt8;
  fn getnameinfo(
    address: *Address,
    length: Int32,
    host: *UInt8,
    size: Int32,
    service: *UInt8,
    service_size: Int32,
    flags: Int32,
  ) -> Int32;
  fn socket(family: Int32, kind: Int32, protocol: Int32) -> Int32;
  fn getsockopt(socket: Int32, level: Int32, option: Int32, value: *Int32, size: *Int32) -> Int32;
  fn setsockopt(socket: Int32, level: Int32, option: Int32, value: *Int, size: Int32) -> Int32;
  fn bind(socket: Int32, address: *Address, length: Int32) -> Int32;
  fn listen(socket: Int32, backlog: Int32) -> Int32;
  fn connect(socket: Int32, address: *Address, length: Int32) -> Int32;
  fn accept4(socket: Int32, address: *Address, length: *Int32, flags: Int32) -> Int32;
  fn getsockname(socket: Int32, address: *Address, length: *Int32) -> Int32;
  fn sendto(
    socket: Int32,
    bytes: *UInt8,
    count: Int,
    flags: Int32,
    address: *Address,
    length: Int32,
  ) -> Int;
  fn recvfrom(
    socket: Int32,
    bytes: *UInt8,
    count: Int,
    flags: Int32,
    address: *Address,
    length: *Int32,
  ) -> Int;
  fn shutdown(socket: Int32, how: Int32) -> Int32;
}

const SOCK_STREAM: Int32 = 1;
const SOCK_DGRAM: Int32 = 2;
const SOCK_CLOEXEC: Int32 = 0o2000000;
const SOL_SOCKET: Int32 = 1;
const SO_REUSEADDR: Int32 = 2;
const SO_RCVTIMEO: Int32 = 20;
const SO_SNDTIMEO: Int32 = 21;
const IPPROTO_TCP: Int32 = 6;
const TCP_NODELAY: Int32 = 1;
const MSG_NOSIGNAL: Int32 = 0x4000;
const NI_NUMERICHOST: Int32 = 1;
const SHUT_WR: Int32 = 1;
const BACKLOG: Int32 = 4096;
const ETIMEDOUT: Int = 110;
const EINPROGRESS: Int = 115;

/// Every address of `host`, which is a name or an address in digits.
#[unsafe_direct]
pub fn resolve(host: Str, port: Int) -> Result[Vec[Address], Str] {
  let name = error.c_text(host).map_err(error.describe)?;
  var addresses = Vec[Address].new();
  unsafe {
    var hints = @zeroed(Candidate);
    hints.kind = SOCK_STREAM;
    var found: *Candidate = null;
    let failure = getaddrinfo(name.bytes, null, &hints as *Candidate, &mut found as **Candidate);
    if failure != 0 { return Err(Str.from_cstring(gai_strerror(failure))); }
    var candidate = found;
    while candidate != null {
      var address = blank();
      @byte_copy(&mut address as *Address, (*candidate).address, (*candidate).length as Int);
      address.length = (*candidate).length;
      address.port_bytes = (port as UInt16).swap_bytes();
      addresses.push(address);
      candidate = (*candidate).next;
    }
    freeaddrinfo(found);
  }
  Ok(addresses)
}

fn blank() -> Address {
  var address: Address;
  address.length = 128;
  address
}

pub fn Address.port(&self) -> Int { self.port_bytes.swap_bytes() as Int }

/// In digits, such as `127.0.0.1` or `::1`.
#[unsafe_direct]
pub fn Address.host(&self) -> Str {
  var text: [64]UInt8;
  unsafe {
    getnameinfo(self as *Address, self.length, &mut text[0] as *UInt8, 64, null, 0, NI_NUMERICHOST);
    Str.from_cstring(&text[0] as *UInt8)
  }
}

/// A TCP socket, or else a UDP one, of the same family as `address`.
#[unsafe_direct]
pub fn create(address: &Address, is_stream: Bool) -> Result[Int, Int] {
  let kind = if is_stream { SOCK_STREAM } else { SOCK_DGRAM };
  unsafe { error.check(socket(address.family as Int32, kind | SOCK_CLOEXEC, 0)) }
}

pub fn close_socket(handle: Int) -> Result[Int, Int] { file.close_file(handle) }

#[unsafe_direct]
pub fn bind_to(handle: Int, address: &Address) -> Result[Int, Int] {
  unsafe { error.check(bind(handle as Int32, address as *Address, address.length)) }
}

/// Binds, even to a port whose last connections are still closing, and listens.
#[unsafe_direct]
pub fn listen_on(handle: Int, address: &Address) -> Result[Int, Int] {
  set_option(handle, SOL_SOCKET, SO_REUSEADDR, [1, 0])?;
  bind_to(handle, address)?;
  unsafe { error.check(listen(handle as Int32, BACKLOG)) }
}

#[unsafe_direct]
pub fn connect_to(handle: Int, address: &Address) -> Result[Int, Int] {
  loop {
    let outcome = unsafe { connect(handle as Int32, address as *Address, address.length) };
    if settle(outcome) is Some(settled) { return settled; }
  }
}

#[unsafe_direct]
pub fn accept_from(handle: Int) -> Result[(Int, Address), Int] {
  var peer = blank();
  loop {
    let outcome = unsafe {
      accept4(handle as Int32, &mut peer as *Address, &mut peer.length as *Int32, SOCK_CLOEXEC)
    };
    if settle(outcome) is Some(settled) { return Ok((settled?, peer)); }
  }
}

#[unsafe_direct]
pub fn local_address(handle: Int) -> Result[Address, Int] {
  var address = blank();
  unsafe {
    error.check(getsockname(
      handle as Int32,
      &mut address as *Address,
      &mut address.length as *Int32,
    ))?;
  }
  Ok(address)
}

/// Sends some of `bytes`, to `target` or else to the connected peer. A closed peer is an error.
#[unsafe_direct]
pub fn send(handle: Int, bytes: Slice[UInt8], target: Option[Address]) -> Result[Int, Int] {
  let address = target.unwrap_or(Address{ length: 0, ..blank() });
  loop {
    let outcome = unsafe {
      let pointer = if target.is_some() { &address as *Address } else { 0 as *Address };
      sendto(handle as Int32, bytes.data, bytes.len(), MSG_NOSIGNAL, pointer, address.length)
    };
    if settle(outcome) is Some(settled) { return settled; }
  }
}

/// Receives at most `count` bytes. The address is a datagram's sender.
#[unsafe_direct]
pub fn receive(handle: Int, bytes: *UInt8, count: Int) -> Result[(Int, Address), Int] {
  var sender = blank();
  loop {
    let outcome = unsafe {
      recvfrom(
        handle as Int32,
        bytes,
        count,
        0,
        &mut sender as *Address,
        &mut sender.length as *Int32,
      )
    };
    if settle(outcome) is Some(settled) { return Ok((settled?, sender)); }
  }
}

#[unsafe_direct]
pub fn stop_sending(handle: Int) -> Result[Int, Int] {
  unsafe { error.check(shutdown(handle as Int32, SHUT_WR)) }
}

/// Limits each wait to send or connect, or else to receive or accept. 0 means no limit.
pub fn set_timeout(handle: Int, for_sending: Bool, milliseconds: Int) -> Result[Int, Int] {
  let option = if for_sending { SO_SNDTIMEO } else { SO_RCVTIMEO };
  set_option(handle, SOL_SOCKET, option, [milliseconds / 1000, milliseconds % 1000 * 1000])
}

pub fn set_no_delay(handle: Int, is_on: Bool) -> Result[Int, Int] {
  set_option(handle, IPPROTO_TCP, TCP_NODELAY, [is_on as Int, 0])
}

#[unsafe_direct]
pub fn has_no_delay(handle: Int) -> Result[Bool, Int] {
  var value: Int32 = 0;
  var size: Int32 = 4;
  unsafe {
    error.check(getsockopt(
      handle as Int32,
      IPPROTO_TCP,
      TCP_NODELAY,
      &mut value as *Int32,
      &mut size as *Int32,
    ))?;
  }
  Ok(value != 0)
}

/// Two words hold a `struct timeval`, or an `int` and padding.
#[unsafe_direct]
fn set_option(handle: Int, level: Int32, option: Int32, value: [2]Int) -> Result[Int, Int] {
  unsafe { error.check(setsockopt(handle as Int32, level, option, &value[0] as *Int, 16)) }
}

/// `None` if the call was interrupted, and must be made again. No socket here is non-blocking, so
/// one that would block has run out of time.
fn settle(outcome: Int) -> Option[Result[Int, Int]] {
  match error.check(outcome) {
    Ok(value) => Some(Ok(value)),
    Err(code) => {
      if code == error.INTERRUPTED { return None; }
      Some(Err(if code == error.WOULD_BLOCK || code == EINPROGRESS { ETIMEDOUT } else { code }))
    }
  }
}
