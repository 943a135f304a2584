// The parts of a URL, as RFC 3986 divides it.
module xiom.net.url

use xiom.net.NetError;

/// `port` is 0, and `path` is `/`, where the URL has none. An IPv6 `host` has no brackets.
pub type UrlParts = { scheme: Str; host: Str; port: Int; path: Str; query: Str; fragment: Str; }

/// Divides `scheme://user@host:port/path?query#fragment`, and leaves out the user. Decodes nothing.
pub fn parse_url(url: Str) -> Result[UrlParts, NetError]
  ensures: result is Ok(parts) => parts.path.starts_with("/") && parts.port is 0..=65535
{
  divide(url).map_err(|reason| NetError{ message: "invalid URL: " + url + ": " + reason, code: -1 })
}

fn divide(url: Str) -> Result[UrlParts, Str] {
  if url.as_bytes().any(|byte| byte <= 32 || byte == 127) {
    return Err("it holds a blank or a control character");
  }
  let (scheme, after_scheme) = url.split_once("://").ok_or("it has no scheme")?;
  if !scheme.char_at(0).is_alphabetic() || !scheme.as_bytes().all(is_scheme_byte) {
    return Err("bad scheme");
  }
  let (before_fragment, fragment) = cut(after_scheme, "#");
  let (before_query, query) = cut(before_fragment, "?");
  let (authority, path) = cut(before_query, "/");
  if authority.contains("\\") { return Err("bad host"); }
  let (host, port) = host_and_port(authority.rsplit_once("@").unwrap_or(("", authority)).1)?;
  if host.is_empty() && scheme != "file" { return Err("it has no host"); }
  Ok(UrlParts{
    scheme: scheme,
    host: host,
    port: port,
    path: "/" + path,
    query: query,
    fragment: fragment,
  })
}

fn host_and_port(text: Str) -> Result[(Str, Int), Str] {
  var (host, digits) = cut(text, ":");
  if text.strip_prefix("[") is Some(inside) {
    let (address, after) = inside.split_once("]").ok_or("bad host")?;
    host = address;
    digits = if after.is_empty() { "" } else { after.strip_prefix(":").ok_or("bad host")? };
  }
  Ok((host, ("0" + digits).parse_int().ok().filter(|port| *port <= 65535).ok_or("bad port")?))
}

fn cut(text: Str, separator: Str) -> (Str, Str) { text.split_once(separator).unwrap_or((text, "")) }

fn is_scheme_byte(byte: UInt8) -> Bool {
  (byte as Char).is_alphanumeric() || byte as Char is ('+' | '-' | '.')
}
