// A server of the test's own echoes until the client half-closes. Waits can be limited.
use xiom.io;
use xiom.net;
use xiom.net.NetError;

fn echo(listener: &net.TcpListener) -> Result[(), NetError] {
  let (stream, peer) = listener.accept()?;
  assert(peer == "127.0.0.1");
  var bytes = Vec[UInt8].new();
  stream.read_to_end(&mut bytes)?;
  stream.write_all(&bytes)
}

fn main() -> Result[(), NetError] {
  let listener = net.tcp_listen("127.0.0.1", 0)?;
  let port = listener.port();
  spawn move { echo(&listener).unwrap(); }
  let client = net.tcp_connect("127.0.0.1", port)?;
  let text = "0123456789".repeat(100000);
  var reply = Vec[UInt8].new();
  client.set_read_timeout(20)?;
  io.println(client.read(&mut reply).is_err());
  client.set_read_timeout(0)?;
  client.write_all(text.as_bytes())?;
  client.shutdown_write()?;
  client.read_to_end(&mut reply)?;
  io.println(Str.from_utf8(&reply) == text);

  let first = net.udp_bind("127.0.0.1", 0)?;
  let second = net.udp_bind("127.0.0.1", 0)?;
  first.send_to("ping".as_bytes(), "127.0.0.1", second.port())?;
  reply.clear();
  let (length, host, sender) = second.recv_from(&mut reply)?;
  io.println(Str.from_utf8(&reply) + " " + host + " " + (sender == first.port()).to_str());
  io.println(net.tcp_listen("127.0.0.1", 70000).is_err());

  for url in ["https://user:word@example.org:8443/a/b?x=1#top", "http://[::1]", "http://a?b/c", "a b://c", "http://a:x"] {
    match net.parse_url(url) {
      Ok(parts) => io.println([parts.scheme, parts.host, parts.port.to_str(), parts.path, parts.query, parts.fragment]),
      Err(failure) => io.println(failure),
    }
  }
  Ok(())
}
