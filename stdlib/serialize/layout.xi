// Changes the spacing of JSON. Every token is kept as written, so no number loses a digit.
module xiom.serialize.layout

use xiom.serialize.reader.json_parse;

/// `text` with no space between its tokens.
pub fn json_minify(text: Str) -> Result[Str, Str]
  ensures: result is Ok(short) => short.len() <= text.len()
{
  Ok(tokens(text)?.join(""))
}

/// `text` with each item and member on its own line, indented by two spaces for each level.
pub fn json_pretty(text: Str) -> Result[Str, Str]
  ensures: result is Ok(pretty) => json_minify(pretty) == json_minify(text)
{
  var pretty = "";
  var depth = 0;
  var previous = "";
  for token in tokens(text)? {
    let follows_opener = previous is "[" | "{";
    let is_closer = token is "]" | "}";
    if follows_opener { depth += 1; }
    if is_closer { depth -= 1; }
    if previous == "," || follows_opener != is_closer { pretty += "\n" + "  ".repeat(depth); }
    pretty += if token == ":" { ": " } else { token };
    previous = token;
  }
  Ok(pretty)
}

fn tokens(text: Str) -> Result[Vec[Str], Str] {
  json_parse(text)?;
  var found = Vec[Str].new();
  var start = 0;
  while start < text.len() {
    let end = token_end(text, start);
    if text.byte_at(start) > ' ' as Int { found.push(text.slice(start, end)); }
    start = end;
  }
  Ok(found)
}

/// `text` is valid JSON. A space counts as a token.
fn token_end(text: Str, start: Int) -> Int {
  var end = start + 1;
  if text.byte_at(start) as Char == '"' {
    while text.byte_at(end) as Char != '"' {
      end += if text.byte_at(end) as Char == '\\' { 2 } else { 1 };
    }
    return end + 1;
  }
  while is_in_word(text, start) && is_in_word(text, end) { end += 1; }
  end
}

fn is_in_word(text: Str, offset: Int) -> Bool {
  text.byte_at(offset) as Char is 'a'..='z' | '0'..='9' | 'E' | '+' | '-' | '.'
}
