// What existing programs call in `xiom.serialize`, with the types that they expect.
use xiom.serialize;
use xiom.serialize.Serialize as serialize_Serialize;
use xiom.serialize.Deserialize as serialize_Deserialize;

fn has_serialize_error_kind_field(a: SerializeError) { let _: Int = a.kind; }
fn has_serialize_error_message_field(a: SerializeError) { let _: Str = a.message; }
fn has_serialize_error_path_field(a: SerializeError) { let _: Str = a.path; }
fn has_serialize_error_line_field(a: SerializeError) { let _: Int = a.line; }
fn has_serialize_error_col_field(a: SerializeError) { let _: Int = a.col; }
fn has_serialize_error_format_error(a: SerializeError) { let _: Str = a.format_error(); }
fn has_json_value_get(a: JsonValue, b: Str) { let _: Option[JsonValue] = a.get(b); }
fn has_json_value_index(a: JsonValue, b: Int) { let _: Option[JsonValue] = a.index(b); }
fn has_json_value_to_str(a: JsonValue) { let _: Str = a.to_str(); }
fn has_json_parse(a: Str) { let _: Result[JsonValue, SerializeError] = serialize.json_parse(a); }
fn has_parse_json(a: Str) { let _: Result[JsonValue, SerializeError] = serialize.parse_json(a); }
fn has_is_valid_json(a: Str) { let _: Bool = serialize.is_valid_json(a); }
fn has_json_string(a: Str) { let _: Str = serialize.json_string(a); }
fn has_json_number(a: Float64) { let _: Str = serialize.json_number(a); }
fn has_json_bool(a: Bool) { let _: Str = serialize.json_bool(a); }
fn has_json_null() { let _: Str = serialize.json_null(); }
fn has_json_array(a: Vec[Str]) { let _: Str = serialize.json_array(a); }
fn has_json_object(a: Vec[(Str, Str)]) { let _: Str = serialize.json_object(a); }
fn has_detect_format(a: &Vec[UInt8]) { let _: Str = serialize.detect_format(a); }
fn has_is_valid_bytes(a: &Vec[UInt8]) { let _: Bool = serialize.is_valid_bytes(a); }
fn has_little_endian() { let _: Bool = serialize.little_endian(); }
fn has_big_endian() { let _: Bool = serialize.big_endian(); }
fn has_json_escape(a: Str) { let _: Str = serialize.json_escape(a); }
fn has_json_type_of(a: Str) { let _: Str = serialize.json_type_of(a); }
fn has_json_unescape(a: Str) { let _: Result[Str, Str] = serialize.json_unescape(a); }
fn has_json_minify(a: Str) { let _: Result[Str, Str] = serialize.json_minify(a); }
fn has_json_pretty(a: Str) { let _: Result[Str, Str] = serialize.json_pretty(a); }
fn has_json_get_path(a: Str, b: Str) { let _: Option[Str] = serialize.json_get_path(a, b); }
fn has_varint_encode(a: Int) { let _: Vec[UInt8] = serialize.varint_encode(a); }
fn has_varint_decode(a: &Vec[UInt8], b: Int) { let _: Result[Int, Str] = serialize.varint_decode(a, b); }
fn has_varint_decode_at(a: &Vec[UInt8], b: Int) { let _: Result[Int, Str] = serialize.varint_decode_at(a, b); }
fn has_varint_encoded_len(a: &Vec[UInt8], b: Int) { let _: Int = serialize.varint_encoded_len(a, b); }
fn has_bytes_to_hex_str(a: &Vec[UInt8]) { let _: Str = serialize.bytes_to_hex_str(a); }
fn has_hex_str_to_bytes(a: Str) { let _: Result[Vec[UInt8], Str] = serialize.hex_str_to_bytes(a); }
fn has_to_json[T](a: T) -> Result[Str, SerializeError] { serialize.to_json(a) }
fn has_from_json[T](a: Str) -> Result[T, SerializeError] { serialize.from_json[T](a) }
