// TCP and UDP sockets. A failure is a code of `runtime.os.error`, unless it is text.
module runtime.os.socket

use runtime.os.error;
use runtime.os.wide;

/// An IPv4 or IPv6 address with a port: a `SOCKADDR_STORAGE`, and its length.
pub type Address = { family: UInt16; port_bytes: UInt16; rest: [31]UInt32; length: Int32; }

/// `ADDRINFOW`.
type Candidate = { hints: [4]Int32; length: Int; name: Int; address: *UInt8; next: *Candidate; }

/// `WSAPOLLFD`.
type Watch = { socket: Int; events: Int16; ready: Int16; }

extern "C" {
  fn WSAStartup(version: UInt16, details: *Int) -> Int32;
  fn GetAddrInfoW(host: *UInt16, service: Int, hints: *Candidate, found: **Candidate) -> Int32;
  fn FreeAddrInfoW(found: *Candidate);
  fn GetNameInfoW(
    address: *Address,
    length: Int32,
    host: *UInt16,
    room: Int32,
    service: Int,
    unused: Int32,
    flags: Int32,
  ) -> Int32;
  fn WSASocketW(
    family: Int32,
    kind: Int32,
    protocol: Int32,
    model: Int,
    group: Int32,
    flags: Int32,
  ) -> Int;
  fn WSAPoll(watches: *Watch, count: Int32, milliseconds: Int32) -> Int32;
  fn closesocket(socket: Int) -> Int32;
  fn ioctlsocket(socket: Int, command: UInt32, value: *Int32) -> Int32;
  fn getsockopt(socket: Int, level: Int32, option: Int32, value: *Int32, size: *Int32) -> Int32;
  fn setsockopt(socket: Int, level: Int32, option: Int32, value: *Int32, size: Int32) -> Int32;
  fn bind(socket: Int, address: *Address, length: Int32) -> Int32;
  fn listen(socket: Int, backlog: Int32) -> Int32;
  fn connect(socket: Int, address: *Address, length: Int32) -> Int32;
  fn accept(socket: Int, address: *Address, length: *Int32) -> Int;
  fn getsockname(socket: Int, address: *Address, length: *Int32) -> Int32;
  fn sendto(
    socket: Int,
    bytes: *UInt8,
    count: Int32,
    flags: Int32,
    address: *Address,
    length: Int32,
  ) -> Int32;
  fn recvfrom(
    socket: Int,
    bytes: *UInt8,
    count: Int32,
    flags: Int32,
    address: *Address,
    length: *Int32,
  ) -> Int32;
  fn shutdown(socket: Int, how: Int32) -> Int32;
}

const WINSOCK_2_2: UInt16 = 0x0202;
const AF_INET6: Int32 = 23;
const SOCK_STREAM: Int32 = 1;
const SOCK_DGRAM: Int32 = 2;
/// Overlapped, without which time limits do not work, and not inherited.
const SOCKET_FLAGS: Int32 = 0x81;
const SOL_SOCKET: Int32 = 0xFFFF;
const SO_SNDTIMEO: Int32 = 0x1005;
const SO_RCVTIMEO: Int32 = 0x1006;
const SO_ERROR: Int32 = 0x1007;
const IPPROTO_TCP: Int32 = 6;
const TCP_NODELAY: Int32 = 1;
const IPPROTO_IPV6: Int32 = 41;
const IPV6_V6ONLY: Int32 = 27;
const SIO_UDP_CONNRESET: UInt32 = 0x9800_000C;
const FIONBIO: UInt32 = 0x8004_667E;
const POLLIN: Int16 = 0x100;
const POLLOUT: Int16 = 0x10;
const NI_NUMERICHOST: Int32 = 2;
const SD_SEND: Int32 = 1;
const BACKLOG: Int32 = 4096;
const LARGEST_COUNT: Int = 0x7FFF_FFFF;
const WSAEWOULDBLOCK: Int = 10035;
const WSAEMSGSIZE: Int = 10040;
const WSAETIMEDOUT: Int = 10060;

/// Every address of `host`, which is a name or an address in digits. Every use of a socket starts
/// here, and so does Winsock, which may be started any number of times.
#[unsafe_direct]
pub fn resolve(host: Str, port: Int) -> Result[Vec[Address], Str] {
  let name = wide.encode(host).map_err(error.describe)?;
  if host.is_empty() { return Err(error.describe(error.INVALID_ARGUMENT)); }
  var addresses = Vec[Address].new();
  var details: [64]Int;
  unsafe {
    WSAStartup(WINSOCK_2_2, &mut details[0] as *Int);
    let hints = Candidate{ hints: [0, 0, SOCK_STREAM, 0], ..@zeroed(Candidate) };
    var found: *Candidate = null;
    let failure = GetAddrInfoW(name.data, 0, &hints as *Candidate, &mut found as **Candidate);
    if failure != 0 { return Err(error.describe(error.from_windows(failure))); }
    var candidate = found;
    while candidate != null {
      var address = Address{ length: (*candidate).length as Int32, ..blank() };
      @byte_copy(&mut address as *Address, (*candidate).address, (*candidate).length);
      addresses.push(Address{ port_bytes: (port as UInt16).swap_bytes(), ..address });
      candidate = (*candidate).next;
    }
    FreeAddrInfoW(found);
  }
  Ok(addresses)
}

fn blank() -> Address { Address{ family: 0, port_bytes: 0, rest: [0; 31], length: 128 } }

pub fn Address.port(&self) -> Int { self.port_bytes.swap_bytes() as Int }

/// In digits, such as `127.0.0.1` or `::1`.
#[unsafe_direct]
pub fn Address.host(&self) -> Str {
  var units: [64]UInt16;
  unsafe {
    GetNameInfoW(self as *Address, self.length, &mut units[0] as *UInt16, 64, 0, 0, NI_NUMERICHOST);
    wide.decode(&units[0] as *UInt16)
  }
}

/// A TCP socket, or else a UDP one, of the same family as `address`.
#[unsafe_direct]
pub fn create(address: &Address, is_stream: Bool) -> Result[Int, Int] {
  let kind = if is_stream { SOCK_STREAM } else { SOCK_DGRAM };
  let family = address.family as Int32;
  let handle = unsafe { error.check(WSASocketW(family, kind, 0, 0, 0, SOCKET_FLAGS)) }?;
  // As on Linux, IPv6 takes IPv4 too, and a datagram that is refused does not fail the next read.
  let off: Int32 = 0;
  if family == AF_INET6 { set_option(handle, IPPROTO_IPV6, IPV6_V6ONLY, off); }
  if !is_stream { unsafe { ioctlsocket(handle, SIO_UDP_CONNRESET, &off as *Int32); } }
  Ok(handle)
}

#[unsafe_direct]
pub fn close_socket(handle: Int) -> Result[Int, Int] { unsafe { error.check(closesocket(handle)) } }

#[unsafe_direct]
pub fn bind_to(handle: Int, address: &Address) -> Result[Int, Int] {
  unsafe { error.check(bind(handle, address as *Address, address.length)) }
}

/// Windows allows a port whose last connections are still closing, with no option.
#[unsafe_direct]
pub fn listen_on(handle: Int, address: &Address) -> Result[Int, Int] {
  bind_to(handle, address)?;
  unsafe { error.check(listen(handle, BACKLOG)) }
}

#[unsafe_direct]
pub fn connect_to(handle: Int, address: &Address) -> Result[Int, Int] {
  set_blocking(handle, false)?;
  let outcome = unsafe { error.check(connect(handle, address as *Address, address.length)) };
  if outcome != Err(error.from_windows(WSAEWOULDBLOCK)) { outcome?; }
  wait_until(handle, POLLOUT, SO_SNDTIMEO)?;
  let failure = option(handle, SOL_SOCKET, SO_ERROR)?;
  if failure != 0 { Err(error.from_windows(failure)) } else { set_blocking(handle, true) }
}

#[unsafe_direct]
pub fn accept_from(handle: Int) -> Result[(Int, Address), Int] {
  wait_until(handle, POLLIN, SO_RCVTIMEO)?;
  var peer = blank();
  let accepted = unsafe {
    error.check(accept(handle, &mut peer as *Address, &mut peer.length as *Int32))
  }?;
  Ok((accepted, peer))
}

/// Windows applies no time limit of its own to connecting and accepting.
#[unsafe_direct]
fn wait_until(handle: Int, events: Int16, limit_option: Int32) -> Result[Int, Int] {
  let limit = option(handle, SOL_SOCKET, limit_option)?;
  var watch = Watch{ socket: handle, events, ready: 0 };
  let count = unsafe {
    error.check(WSAPoll(&mut watch as *Watch, 1, if limit == 0 { -1 } else { limit }))
  }?;
  if count == 0 { Err(error.from_windows(WSAETIMEDOUT)) } else { Ok(0) }
}

#[unsafe_direct]
pub fn local_address(handle: Int) -> Result[Address, Int] {
  var address = blank();
  unsafe {
    error.check(getsockname(handle, &mut address as *Address, &mut address.length as *Int32))?;
  }
  Ok(address)
}

/// Sends some of `bytes`, to `target` or else to the connected peer. A closed peer is an error.
#[unsafe_direct]
pub fn send(handle: Int, bytes: Slice[UInt8], target: Option[Address]) -> Result[Int, Int] {
  let address = target.unwrap_or(Address{ length: 0, ..blank() });
  let count = bytes.len().min(LARGEST_COUNT) as Int32;
  unsafe {
    let pointer = if target.is_some() { &address as *Address } else { 0 as *Address };
    error.check(sendto(handle, bytes.data, count, 0, pointer, address.length))
  }
}

/// Receives at most `count` bytes, and cuts a longer datagram short. The address is its sender.
#[unsafe_direct]
pub fn receive(handle: Int, bytes: *UInt8, count: Int) -> Result[(Int, Address), Int] {
  var sender = blank();
  let room = count.min(LARGEST_COUNT) as Int32;
  let outcome = unsafe {
    error.check(recvfrom(
      handle,
      bytes,
      room,
      0,
      &mut sender as *Address,
      &mut sender.length as *Int32,
    ))
  };
  Ok((if outcome == Err(error.from_windows(WSAEMSGSIZE)) { count } else { outcome? }, sender))
}

#[unsafe_direct]
pub fn stop_sending(handle: Int) -> Result[Int, Int] {
  unsafe { error.check(shutdown(handle, SD_SEND)) }
}

/// Limits each wait to send or connect, or else to receive or accept. 0 means no limit.
pub fn set_timeout(handle: Int, for_sending: Bool, milliseconds: Int) -> Result[Int, Int] {
  let limit = milliseconds.min(LARGEST_COUNT) as Int32;
  set_option(handle, SOL_SOCKET, if for_sending { SO_SNDTIMEO } else { SO_RCVTIMEO }, limit)
}

pub fn set_no_delay(handle: Int, is_on: Bool) -> Result[Int, Int] {
  set_option(handle, IPPROTO_TCP, TCP_NODELAY, is_on as Int32)
}

pub fn has_no_delay(handle: Int) -> Result[Bool, Int] {
  Ok(option(handle, IPPROTO_TCP, TCP_NODELAY)? != 0)
}

#[unsafe_direct]
fn set_blocking(handle: Int, blocks: Bool) -> Result[Int, Int] {
  let value = !blocks as Int32;
  unsafe { error.check(ioctlsocket(handle, FIONBIO, &value as *Int32)) }
}

#[unsafe_direct]
fn set_option(handle: Int, level: Int32, name: Int32, value: Int32) -> Result[Int, Int] {
  unsafe { error.check(setsockopt(handle, level, name, &value as *Int32, 4)) }
}

#[unsafe_direct]
fn option(handle: Int, level: Int32, name: Int32) -> Result[Int32, Int] {
  var value: Int32 = 0;
  var size: Int32 = 4;
  unsafe {
    error.check(getsockopt(handle, level, name, &mut value as *Int32, &mut size as *Int32))?;
  }
  Ok(value)
}
