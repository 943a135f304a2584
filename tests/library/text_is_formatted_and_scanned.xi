// C's formats both ways, rounding, layout, and the rewriting of strings.
use xiom.convert;
use xiom.fmt;
use xiom.io;
use xiom.string;

fn main() {
  io.println(fmt.format2("{} and {} and {}", "{}", 2.5));
  io.println(fmt.sprintf_i("[%5d|%-5d|%05d|%+d|%#x|%X|%o|%b|%.3d|%%]", [42, 42, -42, 7, 255, 255, 8, 5, 7]));
  io.println(fmt.sprintf_f("[%.2f|%8.3e|%g|%08.2f]", [3.14159, 12345.678, 0.0001, -1.5]));
  io.println(fmt.sprintf_s2("[%-4s|%4.1s]", "ab", "cd"));
  assert(fmt.sprintf_i1("%s", 1).is_err() && fmt.sprintf_i1("%d %d", 1).is_err() && fmt.sprintf_i1("%", 1).is_err());
  io.println(fmt.sscanf("ada 36 x=1.5e2", "%s %d x=%f"));
  io.println(fmt.sscanf_ints("2024-02-29 0xff", "%4d-%d-%*d %x"));
  assert(fmt.sscanf_ints("1,", "%d,%d").is_err() && fmt.sscanf_floats("1.5 -2", "%f %f").v1 == -2.0);
  io.println([0.5.to_fixed(0), 2.5.to_fixed(0), (-0.125).to_fixed(2), 1.005.to_fixed(2), 1e21.to_fixed(1)]);
  io.println(convert.float_to_sci_str(1250.0, 1) + " " + fmt.format_pad_number(-7, 3));
  io.println(fmt.format_indent(fmt.format_wrap("one two three four", 9), 2));
  io.print(fmt.format_table(["a", "b"], ["1", "2"], 2));
  io.println(fmt.format_hexdump("AB\n".as_bytes(), 4));
  io.println([string.str_center("a", 4), string.str_abbreviate("abcdefghij", 8), string.str_obfuscate("secret", 2)]);
  io.println([string.str_reverse("aé€"), string.str_title_case("hELLO wORLD"), string.str_swap_case("aB1")]);
  io.println([string.str_rot13("Hello"), string.str_caesar("abc", -1), string.str_atbash("Az"), string.str_rot47("a~")]);
  io.println([string.str_translate("hello", "lo", "L"), string.str_escape("a\n\"\\"), string.str_truncate_utf8("aé", 2)]);
  assert(string.str_unescape(string.str_escape("\t\\n\"")) == "\t\\n\"");
  io.println(["a,b,c".splitn(2, ",").join("|"), "7".pad_start(3, '0'), (-255).to_str_radix(16), 99.isqrt().to_str()]);
  io.println(((1 as Int128) << 100).to_str() + " " + Int128.min_value().to_str());
}
