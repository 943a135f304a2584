// `xiom new` and `xiom init`: a project that builds, and has a test that passes.
module selfhost.tools.scaffold

use selfhost.driver.folders.or_here;
use selfhost.driver.options.Status;
use selfhost.driver.project.manifest_in;
use selfhost.driver.session.Session;
use selfhost.source.json.quote;
use xiom.io;
use xiom.path;

const MAIN: Str = "use xiom.io;

/// The line that welcomes `name`.
pub fn greeting(name: Str) -> Str { \"Hello, \" + name + \"!\" }

fn main() {
  io.println(greeting(\"world\"));
}

#[test]
fn greets_by_name() {
  assert(greeting(\"Ada\") == \"Hello, Ada!\");
}
";

/// In `folder`, which is empty for the working folder. No file that exists is changed.
pub fn start_project(session: &mut Session, folder: Str) -> Status {
  match create(folder) {
    Ok(name) =>
      io.eprintln("Started `" + name + "`. In its folder, try `xiom run` and `xiom test`."),
    Err(message) => session.fail(message),
  }
  session.finish()
}

/// Gives the project's name.
fn create(folder: Str) -> Result[Str, Str] {
  if !folder.is_empty() && io.symlink_metadata(folder).is_ok() {
    return Err(
      "`" + folder + "` already exists; `xiom init` starts a project in an existing folder",
    );
  }
  if let Some(manifest) = manifest_in(folder) { return Err("`" + manifest + "` already exists"); }
  let has_main = io.is_file(path.join(folder, "main.xi"));
  explained(io.create_dir_all(path.join(folder, if has_main { "." } else { "src" })))?;
  let name = path.file_name(io.real_path(or_here(folder)).unwrap_or("")).unwrap_or("main");
  if !has_main { add_file(path.join(folder, "src/main.xi"), MAIN)?; }
  add_file(path.join(folder, ".gitignore"), "/" + name + "\n/" + name + ".exe\n/doc/\n")?;
  let manifest = "[project]\nname = " + quote(name) + "\nversion = \"0.1.0\"\n\n[dependencies]\n";
  add_file(path.join(folder, "xiom.toml"), manifest)?;
  Ok(name)
}

fn add_file(file: Str, text: Str) -> Result[(), Str] {
  if io.symlink_metadata(file).is_ok() { return Ok(()); }
  explained(io.replace_file(file, text.as_bytes(), 0o666))
}

fn explained(outcome: Result[(), io.IOError]) -> Result[(), Str] {
  outcome.map_err(fn(error: io.IOError) -> Str { error.message })
}
