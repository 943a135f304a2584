// stage0
// Templates, names, splitting and flags; and patterns that would make a backtracker hang.
use xiom.regex;
use xiom.regex.Regex;

fn compiled(pattern: Str) -> Regex { Regex.new(pattern).unwrap() }

fn main() {
  let date = compiled("(?P<year>\\d{4})-(\\d\\d)");
  assert(date.expand_all("in 1999-12.", "$2nd/${year}$$ $9$") == "in 12nd/1999$ $.");
  assert(date.captures("2024-02").unwrap().get_named("year").unwrap().text == "2024");
  assert(compiled(" *, *").split("a , b,,c") == ["a", "b", "", "c"]);
  assert(compiled("x*").replace_all("éxb", "-") == "-é-b-" && compiled("b").replace("abb", "$0") == "a$0b");
  assert(compiled("(?i)e[^a]").is_match("EB") && !compiled("(?i)e[^a]").is_match("EA"));
  assert(compiled("^\\Qa.b\\E[[:digit:]\\x41-\\x{43}]+a{,2}$").is_match("a.b1Ca{,2}"));
  let odd = "1+[a]{2}(\\|^$.*?)";
  assert(compiled("^" + regex.regex_escape(odd) + "$").is_match(odd));
  let refused = ["a**", "a{2,1}", "a{1001}", "(a)\\1", "\\pL", "(?=a)", "[z-a]", "\\", "(?x)a"];
  for pattern in refused { assert(!regex.is_valid_regex(pattern)); }
  assert(!regex.is_valid_regex("(".repeat(100000)) && !regex.is_valid_regex("((a{999}){999}){999}"));
  assert(compiled("(a*?)*$").captures("aa").unwrap().get(1).unwrap().text == "aa");
  let wide = compiled("[ab]*a[ab]{24}(c)");
  assert(wide.captures("ba".repeat(20) + "c").is_some() && !wide.is_match("ab".repeat(20) + "c"));
  let long = "a".repeat(50000);
  assert(!compiled("(a*)*b").is_match(long) && compiled("^(a|aa)+$").captures(long).is_some());
}
