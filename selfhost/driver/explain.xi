// The text of `xiom --explain CODE`. Tests require that each example gives its own code, and that
// each correction compiles.
module selfhost.driver.explain

type Explanation = { code: Str; meaning: Str; flags: Str; wrong: Str; advice: Str; right: Str; }

/// `None` if there is no such code.
pub fn explain(code: Str) -> Option[Str] {
  for entry in explanations() {
    if entry.code != code.to_uppercase() { continue; }
    let example = if entry.flags.is_empty() {
      "Example:"
    } else {
      "Example, with " + entry.flags + ":"
    };
    let parts = [
      entry.code + ": " + entry.meaning,
      example,
      indented(entry.wrong),
      entry.advice,
      indented(entry.right),
    ];
    return Some(parts.join("\n\n") + "\n");
  }
  None
}

pub fn explained_codes() -> Vec[Str] {
  var codes = Vec[Str].new();
  for entry in explanations() { codes.push(entry.code); }
  codes
}

fn indented(text: Str) -> Str { "    " + text.replace("\n", "\n    ") }

fn explanations() -> Vec[Explanation] {
  [
    Explanation{
      code: "L001",
      flags: "",
      meaning: "The text cannot be cut into tokens: it is not UTF-8, or has a stray
character, a bad escape or number, or a string or comment that is never closed.",
      wrong: "const FOLDER = \"C:\\data\";",
      advice: "A backslash starts an escape, so write it twice:",
      right: "const FOLDER = \"C:\\\\data\";",
    },
    Explanation{
      code: "P001",
      flags: "",
      meaning: "The tokens do not fit the grammar, or are nested more than 256 deep.",
      wrong: "fn area() -> Int {
  let width = 6
  width * 7
}",
      advice: "Every statement but the last of a block ends with `;`:",
      right: "fn area() -> Int {
  let width = 6;
  width * 7
}",
    },
    Explanation{
      code: "P002",
      flags: "",
      meaning: "`unsafe` stands before a declaration. It marks only blocks, so that each
fault has a block to end.",
      wrong: "unsafe fn read(p: *Int) -> Int { *p }",
      advice: "Put a block around the operation, and state what the function needs:",
      right: "fn read(p: *Int) -> Int
  requires: p != null
{
  unsafe { *p }
}",
    },
    Explanation{
      code: "T001",
      flags: "",
      meaning: "A name is unknown or private, or types do not agree. This is also the code
of any error that has none of its own.",
      wrong: "fn answer() -> Int { \"42\" }",
      advice: "Give a value of the declared type, or change the declaration:",
      right: "fn answer() -> Int { 42 }",
    },
    Explanation{
      code: "T002",
      flags: "",
      meaning: "A C function is called, or made into a value, outside `unsafe` in a
function with no contract.",
      wrong: "extern \"C\" { fn abs(n: Int32) -> Int32; }
fn size(n: Int32) -> Int32 { abs(n) }",
      advice: "Give the function a contract, or put the call in an `unsafe` block:",
      right: "extern \"C\" { fn abs(n: Int32) -> Int32; }
fn size(n: Int32) -> Int32
  requires: n > -2147483648
{
  abs(n)
}",
    },
    Explanation{
      code: "T003",
      flags: "",
      meaning: "A raw pointer is dereferenced, indexed, cast or returned outside `unsafe`.
Holding, comparing and passing one is safe.",
      wrong: "fn read(p: *Int) -> Int { *p }",
      advice: "Do it in a block, which survives a fault:",
      right: "fn read(p: *Int) -> Int
  requires: p != null
{
  unsafe { *p }
}",
    },
    Explanation{
      code: "T004",
      flags: "",
      meaning: "`asm` stands outside `unsafe`.",
      wrong: "fn pause() { asm(\"pause\"); }",
      advice: "Put it in a block:",
      right: "fn pause(times: Int) {
  for _ in 0..times { unsafe { asm(\"pause\"); } }
}",
    },
    Explanation{
      code: "T005",
      flags: "",
      meaning: "A pointer, borrow or function leaves an `unsafe` block. What a block
allocates is discarded at its end, so the pointer could dangle.",
      wrong: "fn first(p: *Int) -> Bool {
  let next = unsafe { p + 1 };
  next == p
}",
      advice: "Finish with the pointer inside the block, and let only values out:",
      right: "fn first(p: *Int) -> Bool {
  let next = unsafe { *(p + 1) };
  next == 0
}",
    },
    Explanation{
      code: "T006",
      flags: "",
      meaning: "A pointer that C returned leaves its block with nothing to own it or bound
it.",
      wrong: "extern \"C\" { fn strdup(s: Str) -> *UInt8; }
fn copy(s: Str) {
  let p = unsafe { strdup(s) };
}",
      advice: "Convert it with `ffi.str_from_ptr_owned`, `box_from_ptr`,
`vec_from_ptr_with_free` or `safe_ptr_from_raw`:",
      right: "use xiom.ffi;
extern \"C\" { fn strdup(s: Str) -> *UInt8; }
fn copy(s: Str) {
  let text = unsafe { ffi.str_from_ptr_owned(strdup(s)) };
}",
    },
    Explanation{
      code: "T007",
      flags: "",
      meaning: "The whole body of a function is one `unsafe` block, and it has no
`requires`. Its callers cannot know what makes a call safe.",
      wrong: "fn read(p: *Int) -> Int { unsafe { *p } }",
      advice: "State the condition:",
      right: "fn read(p: *Int) -> Int
  requires: p != null
{
  unsafe { *p }
}",
    },
    Explanation{
      code: "T008",
      flags: "",
      meaning: "`#[unsafe_direct]` is in a program's own code. It turns off the fault trap
and the arena, so only the toolchain may use it freely.",
      wrong: "#[unsafe_direct]
fn read(p: *Int) -> Int { unsafe { *p } }",
      advice: "Build with `--enable-unsafe-direct`, or better, keep the block confined:",
      right: "fn read(p: *Int) -> Int
  requires: p != null
{
  unsafe { *p }
}",
    },
    Explanation{
      code: "T009",
      flags: "",
      meaning: "A function has a confined block, and its result type has no zero. After a
fault the function must return something.",
      wrong: "fn pick(a: &Int, p: *Int) -> &Int {
  unsafe { *p = 1; }
  a
}",
      advice: "Return `Result[T, HardwareFault]`, or a type with a zero or a `default()`:",
      right: "fn pick(a: &Int, p: *Int) -> Result[Int, HardwareFault] {
  unsafe { *p = 1; }
  Ok(*a)
}",
    },
    Explanation{
      code: "E001",
      flags: "",
      meaning: "A value is used after it was moved. An owning value, such as a `Vec`, is
copied, with a warning. A resource, such as a file, cannot be, so that is an
error.",
      wrong: "fn total(rows: Vec[Int]) -> Int { rows.len() }
fn twice(rows: Vec[Int]) -> Int { total(rows) + total(rows) }",
      advice: "Lend the value, or copy it openly with `.clone()`:",
      right: "fn total(rows: &Vec[Int]) -> Int { rows.len() }
fn twice(rows: Vec[Int]) -> Int { total(&rows) + total(&rows) }",
    },
    Explanation{
      code: "E002",
      flags: "",
      meaning: "Something is changed, moved or dropped while it is borrowed, or is written
through `&T`, or a write would be lost in an unnamed copy.",
      wrong: "fn grow(v: &mut Vec[Int]) -> Int {
  let first = &v[0];
  v.push(1);
  *first
}",
      advice: "Finish with the borrow first, or copy the value out:",
      right: "fn grow(v: &mut Vec[Int]) -> Int {
  let first = v[0];
  v.push(1);
  first
}",
    },
    Explanation{
      code: "E003",
      flags: "",
      meaning: "A view (a borrow, a slice, an iterator or a guard) could outlive what it
borrows: it is returned, stored in a container or a global, or sent to a thread.",
      wrong: "fn count(v: &Vec[Int]) -> &Int {
  let n = v.len();
  &n
}",
      advice: "Give out the value itself:",
      right: "fn count(v: &Vec[Int]) -> Int { v.len() }",
    },
    Explanation{
      code: "E004",
      flags: "",
      meaning: "Two threads could race. What crosses to a thread must be `Send`, and a
global that one can reach changes only through atomics and locks.",
      wrong: "var hits = 0;
fn main() {
  spawn { hits += 1; }
}",
      advice: "Use an atomic, a lock or a channel:",
      right: "use xiom.sync;
fn main() {
  let hits = sync.Channel[Int].new();
  spawn { hits.send(1); }
  hits.recv();
}",
    },
    Explanation{
      code: "E1100",
      flags: "",
      meaning: "A block states a reason, which is a feature in preview.",
      wrong: "fn get(n: Int) -> Int { checked \"n is a local\" { @ptr_read(@raw(n)) } }",
      advice: "Build with `--preview checked_reasons`, or make the reason a comment:",
      right: "fn get(n: Int) -> Int {
  // SAFETY: n is a local.
  checked { @ptr_read(@raw(n)) }
}",
    },
    Explanation{
      code: "E1300",
      flags: "",
      meaning: "An `@` pointer, allocation, byte or system-call intrinsic, or an
`unchecked fn`, is used outside a block. The body of an `unchecked fn` needs
blocks too.",
      wrong: "fn get(n: Int) -> Int { @ptr_read(@raw(n)) }",
      advice: "Put it in a `checked` block:",
      right: "fn get(n: Int) -> Int { checked { @ptr_read(@raw(n)) } }",
    },
    Explanation{
      code: "E1301",
      flags: "--preview checked_reasons",
      meaning: "Under `--preview checked_reasons`, a block has no reason, or an empty one.",
      wrong: "fn get(n: Int) -> Int { checked { @ptr_read(@raw(n)) } }",
      advice: "Say why the block is sound:",
      right: "fn get(n: Int) -> Int { checked \"n is a local\" { @ptr_read(@raw(n)) } }",
    },
    Explanation{
      code: "W001",
      flags: "",
      meaning: "The compiler does not know this attribute, which therefore does nothing.",
      wrong: "#[inlined]
fn one() -> Int { 1 }",
      advice: "Correct it or remove it:",
      right: "#[inline]
fn one() -> Int { 1 }",
    },
    Explanation{
      code: "W002",
      flags: "",
      meaning: "A number is narrowed, or converted between `Int` and `Char`, with no `as`.
An integer that does not fit will panic.",
      wrong: "fn low(n: Int) -> UInt8 { n }",
      advice: "Write `as`, which truncates:",
      right: "fn low(n: Int) -> UInt8 { n as UInt8 }",
    },
    Explanation{
      code: "W003",
      flags: "",
      meaning: "A `let` is changed by a method, or borrowed with `&mut`.",
      wrong: "fn main() {
  let v = [1];
  v.push(2);
}",
      advice: "Declare it with `var`:",
      right: "fn main() {
  var v = [1];
  v.push(2);
}",
    },
    Explanation{
      code: "W004",
      flags: "",
      meaning: "A method is given its receiver again as its first argument, which is
dropped.",
      wrong: "type Tally = { n: Int; }
fn Tally.add(&mut self, k: Int) { self.n += k; }
fn main() {
  var t = Tally{ n: 0 };
  t.add(&mut t, 1);
}",
      advice: "Pass it once:",
      right: "type Tally = { n: Int; }
fn Tally.add(&mut self, k: Int) { self.n += k; }
fn main() {
  var t = Tally{ n: 0 };
  t.add(1);
}",
    },
    Explanation{
      code: "W005",
      flags: "",
      meaning: "`&x` is passed for a `&mut` parameter, so the call changes `x` without
saying so.",
      wrong: "fn bump(n: &mut Int) { *n += 1; }
fn main() {
  var n = 0;
  bump(&n);
}",
      advice: "Write `&mut`:",
      right: "fn bump(n: &mut Int) { *n += 1; }
fn main() {
  var n = 0;
  bump(&mut n);
}",
    },
    Explanation{
      code: "W006",
      flags: "",
      meaning: "A closure that is written as an argument changes a variable that it
captures. It has its own copy, so the caller never sees the change. Likewise
the variable of a `for` is a copy, unless the loop is over `&mut items`.",
      wrong: "fn call(f: fn()) { f(); }
fn main() {
  var n = 0;
  call(fn() { n += 1; });
}",
      advice: "Return the new value:",
      right: "fn call(f: fn() -> Int) -> Int { f() }
fn main() {
  var n = 0;
  n = call(fn() -> Int { n + 1 });
}",
    },
    Explanation{
      code: "W007",
      flags: "",
      meaning: "A function that declares no result returns a value, which is dropped.",
      wrong: "fn double(n: Int) { return n * 2; }",
      advice: "Declare the type of the result:",
      right: "fn double(n: Int) -> Int { return n * 2; }",
    },
    Explanation{
      code: "W008",
      flags: "",
      meaning: "A name in a pattern looks like a variant, but the value's type has none
such. So it is a new variable, and matches every value.",
      wrong: "enum Light { Red, Green }
fn go(light: Light) -> Bool { match light { Gren => true, _ => false } }",
      advice: "Correct it. With the type's name before it, a slip is an error:",
      right: "enum Light { Red, Green }
fn go(light: Light) -> Bool { match light { Light.Green => true, _ => false } }",
    },
    Explanation{
      code: "W009",
      flags: "",
      meaning: "A name is not in scope, but one standard module has it, so that is used.",
      wrong: "fn main() { let shared = Rc.new(1); }",
      advice: "Import it:",
      right: "use xiom.rc;
fn main() { let shared = Rc.new(1); }",
    },
    Explanation{
      code: "W100",
      flags: "--enable-unsafe-direct",
      meaning: "`#[unsafe_direct]` is in use: a fault in this function ends the process.
The warning is given on every build, and stays a warning under `--strict`.",
      wrong: "#[unsafe_direct]
fn read(p: *Int) -> Int { unsafe { *p } }",
      advice: "Unless its cost has been measured, keep the block confined:",
      right: "fn read(p: *Int) -> Int
  requires: p != null
{
  unsafe { *p }
}",
    },
  ]
}
