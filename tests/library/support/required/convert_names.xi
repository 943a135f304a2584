// What existing programs call in `xiom.convert`, with the types that they expect.
use xiom.convert;
use xiom.convert.From as convert_From;
use xiom.convert.Into as convert_Into;
use xiom.convert.FromStr as convert_FromStr;
use xiom.convert.TryFrom as convert_TryFrom;
use xiom.convert.TryInto as convert_TryInto;

fn has_identity(a: Int) { let _: Int = convert.identity(a); }
fn has_int_to_float(a: Int) { let _: Float64 = convert.int_to_float(a); }
fn has_float_to_int(a: Float64) { let _: Int = convert.float_to_int(a); }
fn has_int_to_string(a: Int) { let _: Str = convert.int_to_string(a); }
fn has_float_to_string(a: Float64) { let _: Str = convert.float_to_string(a); }
fn has_bool_to_string(a: Bool) { let _: Str = convert.bool_to_string(a); }
fn has_char_to_int(a: Char) { let _: Int = convert.char_to_int(a); }
fn has_int_to_char(a: Int) { let _: Option[Char] = convert.int_to_char(a); }
fn has_to_string(a: Int) { let _: Str = convert.to_string(a); }
fn has_float_to_fixed_str(a: Float64, b: Int) { let _: Str = convert.float_to_fixed_str(a, b); }
fn has_float_to_sci_str(a: Float64, b: Int) { let _: Str = convert.float_to_sci_str(a, b); }
