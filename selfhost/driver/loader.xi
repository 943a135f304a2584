// Reads and parses the files of a program, each once. imports.xi finds out which they are.
module selfhost.driver.loader

use selfhost.driver.commands.Command;
use selfhost.driver.folders.SourceWalk;
use selfhost.driver.folders.folder_of;
use selfhost.driver.folders.or_here;
use selfhost.driver.folders.within;
use selfhost.driver.imports;
use selfhost.driver.lazy.Laziness;
use selfhost.driver.long_files;
use selfhost.driver.project.Project;
use selfhost.driver.session.Session;
use selfhost.source.files.FileId;
use selfhost.source.files.Origin;
use selfhost.syntax.parse.ParseOptions;
use selfhost.syntax.parse.parse_file;
use selfhost.syntax.parse.parse_lazily;
use selfhost.syntax.configuration.Configuration;
use selfhost.syntax.tree.Tree;
use xiom.io;
use xiom.path;

/// The library's modules are kept apart from the program's, which may have the same names.
pub enum Shelf { Library, Program }

pub type Loader = {
  configuration: Configuration;
  roots: Vec[Str];
  /// The names of the project and its dependencies, as modules would have them.
  packages: Vec[Str];
  /// The steps of the real path of each of the project's own.
  source_roots: Vec[Vec[Str]];
  /// Every file read: the user's by real path, and the toolchain's by name.
  loaded: Set[Str];
  /// The tree of each module, by dotted name.
  modules: Map[(Shelf, Str), Int];
  /// Modules that no file has the path of.
  absent: Set[(Shelf, Str)];
  /// How many trees have had their imports followed.
  followed: Int;
  walk: Option[SourceWalk];
  /// The file of each header that the walk has passed.
  headers: Map[Str, Str];
  /// For a module whose path leads to a file with another header, that file and header.
  impostors: Map[Str, (Str, Str)];
  laziness: Laziness;
}

pub fn Loader.new(configuration: Configuration, project: &Option[Project]) -> Loader {
  var source_roots = Vec[Vec[Str]].new();
  if let Some(known) = *project {
    for root in known.source_roots {
      if let Ok(real_path) = io.real_path(or_here(root)) {
        source_roots.push(path.components(real_path));
      }
    }
  }
  Loader{
    configuration,
    roots: Vec[Str].new(),
    packages: Vec[Str].new(),
    source_roots,
    loaded: Set[Str].new(),
    modules: Map[(Shelf, Str), Int].new(),
    absent: Set[(Shelf, Str)].new(),
    followed: 0,
    walk: None,
    headers: Map[Str, Str].new(),
    impostors: Map[Str, (Str, Str)].new(),
    laziness: Laziness.new(),
  }
}

/// Loads a file that the user named. Its folder is a root, and so is one that its header implies.
pub fn Loader.load_named(&mut self, session: &mut Session, file: Str, allows_script: Bool) {
  let count = session.trees.len();
  let folders = path.components(io.real_path(or_here(folder_of(file))).unwrap_or(""));
  let stem = path.file_stem(file).unwrap_or("main");
  let in_project = self.name_in_project(&folders, stem);
  let name = name_imported_by_entry(session, &folders, stem).unwrap_or(in_project.unwrap_or(stem));
  self.load_file(session, file, name, allows_script);
  // A project's modules have their roots already.
  if count > 0 && in_project == Some(name) { return; }
  self.add_root(folder_of(file));
  if session.trees.len() == count { return; }
  let header = session.names.dotted(&session.trees[count].module_path).split(".");
  let depth = header.len() - 1;
  if depth < folders.len()
    && folders.slice(folders.len() - depth, folders.len()) == header.slice(0, depth)
  {
    self.add_root(within(folder_of(file), "../".repeat(depth)));
  }
}

/// A file with no header is named by its path from the nearest source root.
fn Loader.name_in_project(&self, folders: Slice[Str], stem: Str) -> Option[Str] {
  var depth = -1;
  for root in self.source_roots {
    if folders.starts_with(&root) { depth = depth.max(root.len()); }
  }
  if depth < 0 { None } else { Some(dotted_name(folders.slice(depth, folders.len()), stem)) }
}

/// The end of the file's path by which the entry file imports it.
fn name_imported_by_entry(session: &Session, folders: Slice[Str], stem: Str) -> Option[Str] {
  for import in session.trees.get_ref(0)?.imports() {
    for depth in 0..import.len().min(folders.len()) {
      let name = dotted_name(folders.slice(folders.len() - depth, folders.len()), stem);
      if session.names.dotted(import.slice(0, depth + 1)) == name { return Some(name); }
    }
  }
  None
}

fn dotted_name(folders: Slice[Str], stem: Str) -> Str {
  if folders.is_empty() { stem } else { folders.join(".") + "." + stem }
}

/// Loads a script that is in no file.
pub fn Loader.load_text(&mut self, session: &mut Session, shown: Str, text: Str) {
  self.parse(
    session,
    Source{ shown, text, origin: Origin.User, default_name: "main" },
    Manner.Script,
  );
  self.add_root("");
}

pub fn Loader.add_roots_of(&mut self, project: &Project) {
  for root in project.source_roots { self.add_root(root); }
  for root in project.dependency_roots { self.add_root(root); }
  self.packages.push(project.name.replace("-", "."));
  for name in project.dependency_names { self.packages.push(name.replace("-", ".")); }
}

fn Loader.add_root(&mut self, root: Str) {
  if !self.roots.contains(&root) { self.roots.push(root); }
}

/// Loads a module of the library, and then all that is imported and not yet loaded.
pub fn Loader.require(&mut self, session: &mut Session, name: Str) {
  if !self.load_standard(session, name) {
    session.fail("the library has no module `" + name + "`");
  }
  while self.followed < session.trees.len() {
    self.follow(session, self.followed);
    self.followed += 1;
  }
}

type Source = { shown: Str; text: Str; origin: Origin; default_name: Str; }

/// How a file is parsed.
enum Manner { Whole, Script, Lazy }

fn Loader.parse(&mut self, session: &mut Session, source: Source, manner: Manner) {
  let file = session.files.add(source.shown, source.text, source.origin);
  var trees = session.parse(file, self.configuration, manner);
  var module_path = trees[0].module_path.clone();
  if module_path.is_empty() {
    for part in source.default_name.split(".") { module_path.push(session.names.intern(part)); }
  }
  for position in 0..trees.len() {
    trees[position].module_path = module_path.clone();
    self.laziness.inspect(
      &mut trees[position],
      source.default_name,
      source.origin == Origin.Library,
    );
  }
  let shelf = if source.origin == Origin.Library { Shelf.Library } else { Shelf.Program };
  self.modules.get_or_insert((shelf, session.names.dotted(&module_path)), session.trees.len());
  session.trees.append(&mut trees);
}

fn Session.parse(
  &mut self,
  file: FileId,
  configuration: Configuration,
  manner: Manner,
) -> Vec[Tree] {
  if manner == Manner.Lazy {
    return [parse_lazily(&self.files, file, &mut self.names, configuration, &mut self.diagnostics)];
  }
  let options = ParseOptions{ configuration, allows_script: manner == Manner.Script };
  if self.parse_in_parts(file, options) is Some(trees) { return trees; }
  [parse_file(&self.files, file, &mut self.names, options, &mut self.diagnostics)]
}

pub fn Loader.load_file(
  &mut self,
  session: &mut Session,
  file: Str,
  default_name: Str,
  allows_script: Bool,
) {
  // A pipe's real path cannot be opened.
  let real_path = if io.is_file(file) { io.real_path(file).unwrap_or(file) } else { file };
  let (shown, origin) = session.toolchain.identify(real_path).unwrap_or((file, Origin.User));
  if !self.loaded.insert(if origin == Origin.User { real_path } else { shown }) { return; }
  if let Some(text) = session.read(real_path, file) {
    session.inputs.push(real_path);
    let manner = if allows_script { Manner.Script } else { Manner.Whole };
    self.parse(session, Source{ shown, text, origin, default_name }, manner);
  }
}

/// False if the library has no such module.
pub fn Loader.load_standard(&mut self, session: &mut Session, name: Str) -> Bool {
  let nested = name.replace(".", "/") + ".xi";
  var shown = nested;
  if let Some(rest) = nested.strip_prefix("xiom/") {
    shown = "stdlib/" + rest;
  } elif let Some(rest) = nested.strip_prefix("runtime/os/") {
    shown = "runtime/" + self.configuration.system + "/" + rest;
  } elif !nested.starts_with("runtime/") {
    return false;
  }
  if self.loaded.contains(&shown) { return true; }
  let file = session.toolchain.file(shown);
  let manner = if session.options.command <= Command.Test { Manner.Lazy } else { Manner.Whole };
  match io.read_file(file) {
    Ok(text) => self.parse(
      session,
      Source{ shown, text, origin: Origin.Library, default_name: name },
      manner,
    ),
    Err(_) if !io.is_file(file) => return false,
    Err(error) => session.fail(error.message),
  }
  self.loaded.insert(shown);
  true
}
