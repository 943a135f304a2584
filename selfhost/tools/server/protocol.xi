// The Language Server Protocol's framing, positions and URIs.
module selfhost.tools.server.protocol

use selfhost.source.files.File;
use selfhost.source.json;
use selfhost.source.span.Span;
use xiom.env;
use xiom.io;
use xiom.serialize.value.JsonValue;

pub const PARSE_ERROR: Int = -32700;
pub const INVALID_REQUEST: Int = -32600;
pub const METHOD_NOT_FOUND: Int = -32601;
pub const INVALID_PARAMETERS: Int = -32602;
pub const NOT_INITIALISED: Int = -32002;

const MAX_MESSAGE_SIZE: Int = 1 << 30;

/// The body of the next message; `None` at the end of the input, or if its length is not given.
pub fn receive() -> Option[Str] {
  var length = -1;
  loop {
    let line = io.next_line()?;
    if line.is_empty() { break; }
    if line.to_lowercase().strip_prefix("content-length:") is Some(value) {
      length = value.trim().parse_int().ok()?;
    }
  }
  if length < 0 || length > MAX_MESSAGE_SIZE { return None; }
  let body = io.read_stdin(length);
  if body.len() == length { Some(body) } else { None }
}

fn send(members: Slice[(Str, Str)]) {
  var all = [("jsonrpc", "\"2.0\"")];
  all.extend(members);
  let body = json.object(&all);
  io.print("Content-Length: " + body.len().to_str() + "\r\n\r\n" + body);
  io.flush_stdout();
}

pub fn respond(id: Str, outcome: Result[Str, (Int, Str)]) {
  match outcome {
    Ok(answer) => send([("id", id), ("result", answer)]),
    Err((code, message)) => {
      send([
        ("id", id),
        ("error", json.object([("code", code.to_str()), ("message", json.quote(message))])),
      ]);
    }
  }
}

pub fn notify(method: Str, parameters: Str) {
  send([("method", json.quote(method)), ("params", parameters)]);
}

/// The value at a dotted path of keys.
pub fn find(value: &JsonValue, path: Str) -> Option[&JsonValue] {
  match path.split_once(".") {
    Some((key, rest)) => find(value.get_ref(key)?, rest),
    None => value.get_ref(path),
  }
}

pub fn text_at(value: &JsonValue, path: Str) -> Option[Str] { find(value, path)?.as_str() }

fn utf16_length(text: Str) -> Int {
  var length = 0;
  for character in text.chars() { length += if character > '\u{FFFF}' { 2 } else { 1 }; }
  length
}

/// The offset of a `Position`, which counts from 0 and in UTF-16 units. One past the end of its
/// line or file means that end.
pub fn offset_in(file: &File, position: &JsonValue) -> Option[Int] {
  let line = position.get_ref("line")?.as_int()?.max(0) + 1;
  var units = position.get_ref("character")?.as_int()?;
  if line > file.line_count() { return Some(file.text.len()); }
  var offset = file.line_start(line);
  for character in file.line_text(line).chars() {
    if units <= 0 { break; }
    units -= if character > '\u{FFFF}' { 2 } else { 1 };
    offset += character.len_utf8();
  }
  Some(offset)
}

fn position(file: &File, offset: Int) -> Str {
  let line = file.line_at(offset);
  let character = utf16_length(file.text.slice(file.line_start(line), offset));
  json.object([("line", (line - 1).to_str()), ("character", character.to_str())])
}

pub fn range(file: &File, span: Span) -> Str {
  let start = position(file, file.offset_of(span.start));
  json.object([("start", start), ("end", position(file, file.offset_of(span.end)))])
}

/// The path in a `file:` URI. Any other URI stands for itself.
pub fn path_of(uri: Str) -> Str {
  let encoded = match uri.strip_prefix("file://") {
    Some(rest) => rest.strip_prefix("localhost").unwrap_or(rest),
    None => return uri,
  };
  var bytes = Vec[UInt8].new();
  var offset = 0;
  while offset < encoded.len() {
    let escape = encoded.slice(offset + 1, offset + 3).parse_int_radix(16);
    let is_escape = encoded.byte_at(offset) == '%' as Int && escape.is_ok();
    bytes.push(if is_escape { escape.unwrap() } else { encoded.byte_at(offset) } as UInt8);
    offset += if is_escape { 3 } else { 1 };
  }
  let path = Str.from_bytes(&bytes);
  if env.OS != "windows" { return path; }
  // It is `/C:/folder`, or `server/share`.
  if !path.starts_with("/") { return "//" + path; }
  if path.byte_at(2) == ':' as Int { path.slice(1, path.len()) } else { path }
}

pub fn uri_of(real_path: Str) -> Str {
  var slashed = real_path;
  if env.OS == "windows" {
    slashed = real_path.strip_prefix("\\\\").unwrap_or("/" + real_path).replace("\\", "/");
  }
  var uri = "file://";
  for byte in slashed.as_bytes() {
    let character = byte as Char;
    if character.is_alphanumeric() || "/-._~:".contains(character.to_str()) {
      uri.push(character);
    } else {
      uri += "%" + (byte as Int).to_hex(2).to_uppercase();
    }
  }
  uri
}
