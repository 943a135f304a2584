// Gives many inputs to the compiler's own driver in one process, for the mutation fuzzer.
//
// The file `requests` holds a line `LENGTH READER FLAGS…` and then that many bytes, for each input.
// Its outcome goes to standard error, which has no buffer to lose in a crash. The library is parsed
// once, and each program gets a copy of the session that holds it.
module tests.fuzz.support.host

use selfhost.check.options.Product;
use selfhost.driver.arguments.parse_arguments;
use selfhost.driver.front.Job;
use selfhost.driver.loader.Loader;
use selfhost.driver.options.INTERNAL_FAULT;
use selfhost.driver.pipeline;
use selfhost.driver.session.Session;
use selfhost.driver.toolchain.Toolchain;
use selfhost.source.files.Origin;
use selfhost.source.report;
use selfhost.syntax.parse.ParseOptions;
use selfhost.syntax.parse.parse_file;
use selfhost.tools.format;
use selfhost.x64.assembler.assembler.Assembler;
use selfhost.x64.assembler.tokens.Problem;
use selfhost.x64.encoding.buffer.Buffer;
use selfhost.x64.routines.read_lines;
use xiom.io;
use xiom.process;
use xiom.regex.Regex;
use xiom.serialize;
use xiom.thread;

const ENTRY: Str = "fuzz.xi";
const OUTPUT: Str = "fuzz";
/// As much as the compiler gives itself.
const STACK_SIZE: Int = 512 << 20;

/// A build whose sources are parsed.
type Loaded = { session: Session; loader: Loader; job: Job; }

/// An empty program, with all of the library that needs no import.
fn Loaded.library() -> Loaded {
  io.write_file(ENTRY, "").unwrap();
  // For this command the library is parsed whole, and not piece by piece for each program.
  let options = parse_arguments(["doc", ENTRY]).unwrap();
  var session = Session.new(&options, &Toolchain.locate().unwrap());
  let job = session.plan_job(&options.operands, Product.Executable);
  var loader = session.load_sources(&job);
  session.load_imports(&mut loader);
  loader.load_everything_implied(&mut session);
  Loaded{ session, loader, job }
}

/// A copy with `text` as its entry file, and what that imports.
fn Loaded.with_entry(&self, text: Str) -> Loaded {
  var loaded = self.clone();
  let session = &mut loaded.session;
  session.diagnostics.clear();
  let file = session.files.add(ENTRY, text, Origin.User);
  let options = ParseOptions{ configuration: self.loader.configuration, allows_script: false };
  var tree =
    parse_file(&session.files, file, &mut session.names, options, &mut session.diagnostics);
  if tree.module_path.is_empty() { tree.module_path.push(session.names.intern(OUTPUT)); }
  session.trees[0] = tree;
  loaded.loader.follow(session, 0);
  session.load_imports(&mut loaded.loader);
  loaded
}

/// Renders the diagnostics in both forms, as the command would.
fn outcome(session: &Session) -> Str {
  let diagnostics = report.arrange(&session.diagnostics, false);
  let shown = session.rendered(&diagnostics) + report.to_json(&diagnostics, &session.files);
  if !session.has_errors() { return "accepted"; }
  if shown.contains("error[L001]") || shown.contains("error[P001]") {
    "malformed"
  } else {
    "refused"
  }
}

fn compile(original: &Loaded, text: Str, flags: Slice[Str]) -> Str {
  var Loaded{ session, loader, job } = original.with_entry(text);
  var arguments = [ENTRY, "--jobs", "1", "-o", OUTPUT];
  arguments.extend(flags);
  session.options = parse_arguments(&arguments).unwrap();
  if flags.contains(&"-c") { job.product = Product.Library; }
  // For an unknown name the driver reads every module, to suggest an import. A few inputs test that.
  if text.len() % 100 != 0 { session.toolchain.standard_modules.clear(); }
  session.compile_loaded(loader, &job, OUTPUT);
  outcome(&session)
}

fn tidy(mut session: Session, text: Str) -> Str {
  if session.formatted(ENTRY, text) is Some(once) {
    assert(session.formatted(ENTRY, once) == Some(once), "formatting again changes the text");
  }
  outcome(&session)
}

fn read_manifest(mut session: Session, name: Str, text: Str) -> Str {
  let folder = "with " + name;
  io.create_dir_all(folder).unwrap();
  io.write_file(folder + "/" + name, text).unwrap();
  session.find_project(folder);
  outcome(&session)
}

fn assemble(text: Str) -> Result[(), Problem] {
  var buffer = Buffer.new();
  var assembler = Assembler.new(&mut buffer);
  assembler.assemble(&read_lines(text)?)
}

fn read_json(text: Str) -> Option[Str] { Some(serialize.json_parse(text).ok()?.to_str()) }

fn match_pattern(text: Str) -> Option[Int] {
  Some(Regex.new(text).ok()?.captures_all("aab cA1\né@b.c 2027-01-02 " + text).len())
}

fn verdict(is_accepted: Bool) -> Str { if is_accepted { "accepted" } else { "refused" } }

fn serve() {
  let library = Loaded.library();
  var original = library.clone();
  let requests = io.read_file("requests").unwrap();
  var next = 0;
  while requests.find_from("\n", next) is Some(line_end) {
    let words = requests.slice(next, line_end).split(" ");
    next = line_end + 1 + words[0].parse_int().unwrap();
    let text = requests.slice(line_end + 1, next);
    let answer = match words[1] {
      "original" => {
        original = library.with_entry(text);
        continue;
      }
      "compiler" => compile(&original, text, words.slice(2, words.len())),
      "formatter" => tidy(library.session.fresh(), text),
      "assembler" => verdict(assemble(text).is_ok()),
      "json" => verdict(read_json(text).is_some()),
      "regex" => verdict(match_pattern(text).is_some()),
      manifest => read_manifest(library.session.fresh(), manifest, text),
    };
    io.eprintln("outcome: " + answer);
  }
}

fn main() {
  process.set_panic_status(INTERNAL_FAULT);
  thread.with_stack(STACK_SIZE, serve);
}
