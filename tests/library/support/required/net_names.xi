// What existing programs call in `xiom.net`, with the types that they expect.
use xiom.net;

fn has_net_error_message_field(a: NetError) { let _: Str = a.message; }
fn has_net_error_code_field(a: NetError) { let _: Int = a.code; }
fn has_tcp_connect(a: Str, b: Int) { let _: Result[TcpStream, NetError] = net.tcp_connect(a, b); }
fn has_tcp_listen(a: Str, b: Int) { let _: Result[TcpListener, NetError] = net.tcp_listen(a, b); }
fn has_udp_bind(a: Str, b: Int) { let _: Result[UdpSocket, NetError] = net.udp_bind(a, b); }
fn has_tcp_listener_accept(a: TcpListener) { let _: Result[(TcpStream, Str), NetError] = a.accept(); }
fn has_tcp_stream_read(a: TcpStream, b: &mut Vec[UInt8]) { let _: Result[Int, NetError] = a.read(b); }
fn has_tcp_stream_write(a: TcpStream, b: &Vec[UInt8]) { let _: Result[Int, NetError] = a.write(b); }
fn has_tcp_stream_close(a: TcpStream) { let _: Result[Unit, NetError] = a.close(); }
fn has_udp_socket_send_to(a: UdpSocket, b: &Vec[UInt8], c: Str, d: Int) { let _: Result[Int, NetError] = a.send_to(b, c, d); }
fn has_udp_socket_close(a: UdpSocket) { let _: Result[Unit, NetError] = a.close(); }
fn has_udp_socket_recv_from(a: UdpSocket, b: &mut Vec[UInt8]) { let _: Result[(Int, Str, Int), NetError] = a.recv_from(b); }
fn has_resolve_host(a: Str) { let _: Result[Vec[Str], NetError] = net.resolve_host(a); }
fn has_local_addr(a: Int) { let _: Result[Str, NetError] = net.local_addr(a); }
fn has_url_parts_scheme_field(a: UrlParts) { let _: Str = a.scheme; }
fn has_url_parts_host_field(a: UrlParts) { let _: Str = a.host; }
fn has_url_parts_port_field(a: UrlParts) { let _: Int = a.port; }
fn has_url_parts_path_field(a: UrlParts) { let _: Str = a.path; }
fn has_url_parts_query_field(a: UrlParts) { let _: Str = a.query; }
fn has_url_parts_fragment_field(a: UrlParts) { let _: Str = a.fragment; }
fn has_parse_url(a: Str) { let _: Result[UrlParts, NetError] = net.parse_url(a); }
