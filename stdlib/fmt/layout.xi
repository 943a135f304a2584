// Laying text out in lines, columns and tables. Widths are bytes.
module xiom.fmt.layout

use xiom.iter;
use xiom.methods;

pub use xiom.convert.bool_to_string as format_bool;
pub use xiom.convert.float_to_fixed_str as format_float_fixed;
pub use xiom.string.str_repeat as format_repeat;

/// The number with zeros in front, up to `width` digits. A sign comes before them.
pub fn format_pad_number(number: Int, width: Int) -> Str
  ensures: result.len() >= width
{
  (if number < 0 { "-" } else { "" }) + (number.abs() as UInt).to_str().pad_start(width, '0')
}

/// `text`, and then spaces up to `width`.
pub fn format_align_left(text: Str, width: Int) -> Str
  ensures: result.len() == text.len().max(width)
{
  text + " ".repeat(width.saturating_sub(text.len()))
}

/// Spaces up to `width`, and then `text`.
pub fn format_align_right(text: Str, width: Int) -> Str
  ensures: result.len() == text.len().max(width)
{
  " ".repeat(width.saturating_sub(text.len())) + text
}

/// The words of each line, in lines of at most `width`. A longer word has a line to itself.
pub fn format_wrap(text: Str, width: Int) -> Str
  ensures: result.len() <= text.len()
{
  if width <= 0 { return text; }
  text.split("\n").iter().map(|line| fill_lines(&line.split_whitespace(), " ", width)).join("\n")
}

fn fill_lines(words: Slice[Str], gap: Str, width: Int) -> Str {
  var text = "";
  var line_start = 0;
  for word in words {
    if text.len() > line_start && text.len() - line_start + gap.len() + word.len() > width {
      text = text.trim_end() + "\n";
      line_start = text.len();
    }
    if text.len() > line_start { text += gap; }
    text += word;
  }
  text.trim_end()
}

/// Each line that is not empty, after `count` spaces.
pub fn format_indent(text: Str, count: Int) -> Str
  ensures: result.len() >= text.len()
{
  text.split("\n")
    .iter()
    .map(|line| if line.is_empty() { line } else { " ".repeat(count) + line })
    .join("\n")
}

/// `prefix: body`.
pub fn format_line(prefix: Str, body: Str) -> Str
  ensures: result.starts_with(prefix) && result.ends_with(body)
{
  prefix + ": " + body
}

/// The strings, with `separator` between them.
pub fn format_join(items: Slice[Str], separator: Str) -> Str
  ensures: items.len() > 1 => result.contains(separator)
{
  items.join(separator)
}

/// The items in equal columns, as many to a line as fit in `width`.
pub fn format_columns(items: Slice[Str], width: Int) -> Str
  ensures: items.is_empty() => result.is_empty()
{
  let widest = items.iter().map(|item| item.len()).max().unwrap_or(0);
  fill_lines(&items.iter().map(|item| format_align_left(item, widest)).collect(), "  ", width)
}

/// A line for each `width` bytes: their offset, their values and their ASCII.
pub fn format_hexdump(bytes: Slice[UInt8], width: Int) -> Str
  ensures: result.is_empty() == bytes.is_empty()
{
  let step = if width > 0 { width } else { 16 };
  var lines = Vec[Str].new();
  for row in bytes.chunks(step) {
    let values = row.iter().map(|byte| byte.to_hex(2)).join(" ");
    let letters =
      row.iter().map(|byte| if byte >= 32 && byte < 127 { byte as Char } else { '.' }).join("");
    lines.push(
      (lines.len() * step).to_hex(8) + "  " + format_align_left(values, 3 * step) + " " + letters,
    );
  }
  lines.join("\n")
}

/// A Markdown table, with `column_count` of `cells` to each row.
pub fn format_table(headers: Slice[Str], cells: Slice[Str], column_count: Int) -> Str
  ensures: result.is_empty() == (column_count <= 0)
{
  if column_count <= 0 { return ""; }
  var rows = [headers.to_vec(), Vec[Str].filled(column_count, "---")];
  for row in cells.chunks(column_count) { rows.push(row.to_vec()); }
  rows.iter().map(|row| "| " + row.join(" | ") + " |\n").join("")
}
