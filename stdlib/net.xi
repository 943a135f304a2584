// Blocking TCP and UDP, over IPv4 and IPv6. A socket closes when it is dropped.
module xiom.net

use runtime.os.error;
use runtime.os.socket;
use runtime.os.socket.Address;

#[cfg(heap_check)] use runtime.threads;

pub use xiom.net.url.*;

/// `code` is negative: minus the system's own, or -1.
pub type NetError = { message: Str; code: Int; }

/// A connection.
#[opaque]
pub type TcpStream = { link: Socket; peer: Address; }

/// A socket that waits for connections.
#[opaque]
pub type TcpListener = { link: Socket; }

/// A socket for datagrams.
#[opaque]
pub type UdpSocket = { link: Socket; }

/// `name` says which one it is, in errors.
type Socket = { handle: Int; name: Str; local: Address; }

const STREAM_READ_SIZE: Int = 4096;
const DATAGRAM_LIMIT: Int = 65536;
const CLOSED: Int = -1;

/// The message.
pub fn NetError.to_str(&self) -> Str
  ensures: result == self.message
{
  self.message
}

/// Connects to the first address of `host` that answers.
pub fn tcp_connect(host: Str, port: Int) -> Result[TcpStream, NetError]
  ensures: result is Err(failure) => failure.code < 0 && failure.message.contains(host)
{
  tcp_connect_timeout(host, port, 0)
}

/// Like `tcp_connect`, but gives each address only so many milliseconds. 0 means no limit.
pub fn tcp_connect_timeout(host: Str, port: Int, milliseconds: Int) -> Result[TcpStream, NetError]
  ensures: result is Err(failure) => failure.code < 0 && failure.message.contains(host)
{
  let (link, peer) = Socket.open(
    "connect to",
    host,
    port,
    true,
    fn(handle: Int, address: &Address) -> Result[Int, Int] {
      socket.set_timeout(handle, true, milliseconds)?;
      socket.connect_to(handle, address)?;
      socket.set_timeout(handle, true, 0)
    },
  )?;
  Ok(TcpStream{ link: link, peer: peer })
}

/// Listens on `host` alone; `0.0.0.0` or `::` means every address. Port 0 takes any free one.
pub fn tcp_listen(host: Str, port: Int) -> Result[TcpListener, NetError]
  ensures: result is Err(failure) => failure.code < 0 && failure.message.contains(host)
{
  Ok(TcpListener{ link: Socket.open("listen on", host, port, true, socket.listen_on)?.0 })
}

/// Receives datagrams on `host` alone. Port 0 takes any free one.
pub fn udp_bind(host: Str, port: Int) -> Result[UdpSocket, NetError]
  ensures: result is Err(failure) => failure.code < 0 && failure.message.contains(host)
{
  Ok(UdpSocket{ link: Socket.open("bind to", host, port, false, socket.bind_to)?.0 })
}

/// Every address of `host`, in digits.
pub fn resolve_host(host: Str) -> Result[Vec[Str], NetError]
  ensures: result is Ok(hosts) => !hosts.is_empty()
{
  var hosts = Vec[Str].new();
  for address in resolve(host, 0)? { hosts.push(address.host()); }
  Ok(hosts)
}

/// This computer's own address for `port`, as `127.0.0.1:PORT`.
pub fn local_addr(port: Int) -> Result[Str, NetError]
  ensures: result is Ok(address) => address.ends_with(":" + port.to_str())
{
  Ok(name_of(resolve("127.0.0.1", port)?[0].host(), port))
}

fn resolve(host: Str, port: Int) -> Result[Vec[Address], NetError] {
  let outcome = if port < 0 || port > 65535 {
    Err("The port is out of range")
  } else {
    socket.resolve(host, port)
  };
  outcome.map_err(|reason| NetError{
    message: "failed to look up " + name_of(host, port) + ": " + reason,
    code: -1,
  })
}

fn name_of(host: Str, port: Int) -> Str {
  (if host.contains(":") { "[" + host + "]" } else { host }) + ":" + port.to_str()
}

fn explain[T](action: Str, name: Str, outcome: Result[T, Int]) -> Result[T, NetError] {
  outcome.map_err(|code| NetError{
    message: "failed to " + action + " " + name + ": " + error.describe(code),
    code: -code,
  })
}

/// A socket for the first address of `host` that `prepare` succeeds with.
fn Socket.open(
  action: Str,
  host: Str,
  port: Int,
  is_stream: Bool,
  prepare: impl fn(Int, &Address) -> Result[Int, Int],
) -> Result[(Socket, Address), NetError] {
  var failure = error.NOT_FOUND;
  for address in resolve(host, port)? {
    match socket.create(&address, is_stream) {
      Ok(created) => {
        var link = Socket{ handle: created, name: name_of(host, port), local: address };
        match prepare(created, &address).and_then(|unused| socket.local_address(created)) {
          Ok(bound) => {
            link.local = bound;
            return Ok((link, address));
          }
          Err(code) => failure = code,
        }
      }
      Err(code) => failure = code,
    }
  }
  explain[(Socket, Address)](action, name_of(host, port), Err(failure))
}

fn Socket.confirm(&self, action: Str, outcome: Result[Int, Int]) -> Result[(), NetError] {
  explain(action, self.name, outcome)?;
  Ok(())
}

fn Socket.limit(&self, for_sending: Bool, milliseconds: Int) -> Result[(), NetError] {
  self.confirm("set a timeout for", socket.set_timeout(self.handle, for_sending, milliseconds))
}

#[unsafe_direct]
fn Socket.receive(&self, bytes: &mut Vec[UInt8], limit: Int) -> Result[(Int, Address), NetError] {
  bytes.reserve(limit);
  let (count, sender) = explain("receive from", self.name, unsafe {
    socket.receive(self.handle, bytes.data + bytes.length, limit)
  })?;
  bytes.length += count;
  Ok((count, sender))
}

fn Socket.close(&mut self) -> Result[(), NetError] {
  if self.handle == CLOSED { return Ok(()); }
  let outcome = socket.close_socket(self.handle);
  self.handle = CLOSED;
  self.confirm("close", outcome)
}

impl Drop for Socket {
  fn drop(&mut self) { self.close(); }
}

/// Waits for a connection, and gives it with the peer's address in digits.
pub fn TcpListener.accept(&self) -> Result[(TcpStream, Str), NetError]
  ensures: result is Err(failure) => failure.code < 0
{
  let (accepted, peer) =
    explain("accept on", self.link.name, socket.accept_from(self.link.handle))?;
  let link = Socket{
    handle: accepted,
    name: name_of(peer.host(), peer.port()),
    local: self.link.local,
  };
  link.limit(false, 0)?;
  Ok((TcpStream{ link: link, peer: peer }, peer.host()))
}

/// The port that it listens on.
pub fn TcpListener.port(&self) -> Int
  ensures: result is 1..=65535
{
  self.link.local.port()
}

/// Limits each `accept` to so many milliseconds. 0 means no limit.
pub fn TcpListener.set_timeout(&self, milliseconds: Int) -> Result[(), NetError]
  ensures: result.is_ok() => milliseconds >= 0
{
  self.link.limit(false, milliseconds)
}

/// Stops listening.
#[consumes]
pub fn TcpListener.close(self) -> Result[(), NetError]
  ensures: self.link.handle == CLOSED
{
  self.link.close()
}

/// Adds at most 4096 bytes to `bytes`, and gives how many. 0 means that the peer has finished.
pub fn TcpStream.read(&self, bytes: &mut Vec[UInt8]) -> Result[Int, NetError]
  ensures: result is Ok(count) => count <= STREAM_READ_SIZE
{
  self.read_some(bytes, STREAM_READ_SIZE)
}

/// Like `read`, for at most `limit` bytes.
pub fn TcpStream.read_some(&self, bytes: &mut Vec[UInt8], limit: Int) -> Result[Int, NetError]
  requires: limit > 0
  ensures: result is Ok(count) => count <= limit && bytes.len() == bytes.len()@pre + count
{
  Ok(self.link.receive(bytes, limit.min(DATAGRAM_LIMIT))?.0)
}

/// Adds bytes to `bytes` until the peer has finished, and gives how many.
pub fn TcpStream.read_to_end(&self, bytes: &mut Vec[UInt8]) -> Result[Int, NetError]
  ensures: result is Ok(count) => bytes.len() == bytes.len()@pre + count
{
  let before = bytes.len();
  while self.link.receive(bytes, DATAGRAM_LIMIT)?.0 > 0 {}
  Ok(bytes.len() - before)
}

/// Sends all of `bytes`.
pub fn TcpStream.write_all(&self, bytes: Slice[UInt8]) -> Result[(), NetError]
  ensures: result is Err(failure) => failure.code < 0
{
  var done = 0;
  while done < bytes.len() {
    done += explain(
      "send to",
      self.link.name,
      socket.send(self.link.handle, bytes.slice(done, bytes.len()), None),
    )?;
  }
  Ok(())
}

/// Sends all of `bytes`, and gives how many they are.
pub fn TcpStream.write(&self, bytes: Slice[UInt8]) -> Result[Int, NetError]
  ensures: result is Ok(count) => count == bytes.len()
{
  self.write_all(bytes)?;
  Ok(bytes.len())
}

/// Tells the peer that nothing more will come. Reading goes on.
pub fn TcpStream.shutdown_write(&self) -> Result[(), NetError]
  ensures: result is Err(failure) => failure.code < 0 && failure.message.contains(self.link.name)
{
  self.link.confirm("finish sending to", socket.stop_sending(self.link.handle))
}

/// Limits each wait to read to so many milliseconds. 0 means no limit.
pub fn TcpStream.set_read_timeout(&self, milliseconds: Int) -> Result[(), NetError]
  ensures: result.is_ok() => milliseconds >= 0
{
  self.link.limit(false, milliseconds)
}

/// Limits each wait to write to so many milliseconds. 0 means no limit.
pub fn TcpStream.set_write_timeout(&self, milliseconds: Int) -> Result[(), NetError]
  ensures: result.is_ok() => milliseconds >= 0
{
  self.link.limit(true, milliseconds)
}

/// Whether small writes are sent at once, and not gathered.
pub fn TcpStream.set_nodelay(&self, is_on: Bool) -> Result[(), NetError]
  ensures: result.is_ok() && threads.is_alone()
    => socket.has_no_delay(self.link.handle) != Ok(!is_on)
{
  self.link.confirm("set an option for", socket.set_no_delay(self.link.handle, is_on))
}

/// The port at this end.
pub fn TcpStream.port(&self) -> Int
  ensures: result is 1..=65535
{
  self.link.local.port()
}

/// The peer's address and port, as `127.0.0.1:80` or `[::1]:80`.
pub fn TcpStream.peer_addr(&self) -> Str
  ensures: result.ends_with(":" + self.peer.port().to_str())
{
  name_of(self.peer.host(), self.peer.port())
}

/// Ends the connection.
#[consumes]
pub fn TcpStream.close(self) -> Result[(), NetError]
  ensures: self.link.handle == CLOSED
{
  self.link.close()
}

/// Sends one datagram, and gives its length.
pub fn UdpSocket.send_to(&self, bytes: Slice[UInt8], host: Str, port: Int) -> Result[Int, NetError]
  ensures: result is Ok(count) => count == bytes.len()
{
  let addresses = resolve(host, port)?;
  let suitable =
    addresses.position(|address| address.family == self.link.local.family).unwrap_or(0);
  explain(
    "send to",
    name_of(host, port),
    socket.send(self.link.handle, bytes, addresses.get(suitable)),
  )
}

/// Adds one datagram to `bytes`, and gives its length and the sender's address and port.
pub fn UdpSocket.recv_from(&self, bytes: &mut Vec[UInt8]) -> Result[(Int, Str, Int), NetError]
  ensures: result is Ok(received) => bytes.len() == bytes.len()@pre + received.0
{
  let (count, sender) = self.link.receive(bytes, DATAGRAM_LIMIT)?;
  Ok((count, sender.host(), sender.port()))
}

/// Limits each wait to receive to so many milliseconds. 0 means no limit.
pub fn UdpSocket.set_read_timeout(&self, milliseconds: Int) -> Result[(), NetError]
  ensures: result.is_ok() => milliseconds >= 0
{
  self.link.limit(false, milliseconds)
}

/// The port that it receives on.
pub fn UdpSocket.port(&self) -> Int
  ensures: result is 1..=65535
{
  self.link.local.port()
}

/// Closes the socket.
#[consumes]
pub fn UdpSocket.close(self) -> Result[(), NetError]
  ensures: self.link.handle == CLOSED
{
  self.link.close()
}
