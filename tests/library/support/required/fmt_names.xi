// What existing programs call in `xiom.fmt`, with the types that they expect.
use xiom.fmt;
use xiom.fmt.Display as fmt_Display;

fn has_fmt_error_message_field(a: FmtError) { let _: Str = a.message; }
fn has_formatter_buf_field(a: Formatter) { let _: Str = a.buf; }
fn has_formatter_width_field(a: Formatter) { let _: Int = a.width; }
fn has_formatter_precision_field(a: Formatter) { let _: Int = a.precision; }
fn has_formatter_align_field(a: Formatter) { let _: Int = a.align; }
fn has_formatter_new() { let _: Formatter = Formatter.new(); }
fn has_formatter_write_str(a: Formatter, b: Str) { let _: Result[Unit, FmtError] = a.write_str(b); }
fn has_formatter_write_int(a: Formatter, b: Int) { let _: Result[Unit, FmtError] = a.write_int(b); }
fn has_formatter_write_float(a: Formatter, b: Float64) { let _: Result[Unit, FmtError] = a.write_float(b); }
fn has_formatter_write_bool(a: Formatter, b: Bool) { let _: Result[Unit, FmtError] = a.write_bool(b); }
fn has_formatter_finish(a: Formatter) { let _: Str = a.finish(); }
fn has_format1(a: Str, b: Int) { let _: Str = fmt.format1(a, b); }
fn has_format2(a: Str, b: Int, c: Int) { let _: Str = fmt.format2(a, b, c); }
fn has_format3(a: Str, b: Int, c: Int, d: Str) { let _: Str = fmt.format3(a, b, c, d); }
fn has_print(a: Str) { fmt.print(a); }
fn has_println(a: Str) { fmt.println(a); }
fn has_format_bool(a: Bool) { let _: Str = fmt.format_bool(a); }
fn has_format_float_fixed(a: Float64, b: Int) { let _: Str = fmt.format_float_fixed(a, b); }
fn has_format_pad_number(a: Int, b: Int) { let _: Str = fmt.format_pad_number(a, b); }
fn has_format_align_left(a: Str, b: Int) { let _: Str = fmt.format_align_left(a, b); }
fn has_format_align_right(a: Str, b: Int) { let _: Str = fmt.format_align_right(a, b); }
fn has_format_wrap(a: Str, b: Int) { let _: Str = fmt.format_wrap(a, b); }
fn has_format_indent(a: Str, b: Int) { let _: Str = fmt.format_indent(a, b); }
fn has_format_repeat(a: Str, b: Int) { let _: Str = fmt.format_repeat(a, b); }
fn has_format_line(a: Str, b: Str) { let _: Str = fmt.format_line(a, b); }
fn has_format_join(a: &Vec[Str], b: Str) { let _: Str = fmt.format_join(a, b); }
fn has_format_columns(a: &Vec[Str], b: Int) { let _: Str = fmt.format_columns(a, b); }
fn has_format_hexdump(a: &Vec[UInt8], b: Int) { let _: Str = fmt.format_hexdump(a, b); }
fn has_format_table(a: &Vec[Str], b: &Vec[Str], c: Int) { let _: Str = fmt.format_table(a, b, c); }
fn has_sprintf_i(a: Str, b: &Vec[Int]) { let _: Result[Str, Str] = fmt.sprintf_i(a, b); }
fn has_sprintf_i1(a: Str, b: Int) { let _: Result[Str, Str] = fmt.sprintf_i1(a, b); }
fn has_sprintf_i2(a: Str, b: Int, c: Int) { let _: Result[Str, Str] = fmt.sprintf_i2(a, b, c); }
fn has_sprintf_s(a: Str, b: &Vec[Str]) { let _: Result[Str, Str] = fmt.sprintf_s(a, b); }
fn has_sprintf_s1(a: Str, b: Str) { let _: Result[Str, Str] = fmt.sprintf_s1(a, b); }
fn has_sprintf_s2(a: Str, b: Str, c: Str) { let _: Result[Str, Str] = fmt.sprintf_s2(a, b, c); }
fn has_sprintf_f1(a: Str, b: Float64) { let _: Result[Str, Str] = fmt.sprintf_f1(a, b); }
fn has_sprintf_f2(a: Str, b: Float64, c: Float64) { let _: Result[Str, Str] = fmt.sprintf_f2(a, b, c); }
fn has_sscanf(a: Str, b: Str) { let _: Result[Vec[Str], Str] = fmt.sscanf(a, b); }
fn has_sscanf_ints(a: Str, b: Str) { let _: Result[Vec[Int], Str] = fmt.sscanf_ints(a, b); }
fn has_sscanf_floats(a: Str, b: Str) { let _: FloatScan = fmt.sscanf_floats(a, b); }
fn has_float_scan_is_ok_field(a: FloatScan) { let _: Bool = a.is_ok; }
fn has_float_scan_count_field(a: FloatScan) { let _: Int = a.count; }
fn has_float_scan_error_field(a: FloatScan) { let _: Str = a.error; }
fn has_scan_result_is_ok_field(a: ScanResult) { let _: Bool = a.is_ok; }
fn has_scan_result_convs_field(a: ScanResult) { let _: Vec[Int] = a.convs; }
fn has_scan_result_texts_field(a: ScanResult) { let _: Vec[Str] = a.texts; }
fn has_scan_result_error_field(a: ScanResult) { let _: Str = a.error; }
