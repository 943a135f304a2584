// Finds, reads and parses every module that a program imports.
//
// For `use a.b.c` it tries `a/b/c.xi`, then `a/b.xi` and `a.xi` (since `c` may be an item), in the
// library and then under each root. Only if none of those has what is wanted does it read the
// headers of the files below the roots. An import that is not found is left for the checker.
module selfhost.driver.loader

use selfhost.driver.folders.SourceWalk;
use selfhost.driver.folders.folder_of;
use selfhost.driver.folders.or_here;
use selfhost.driver.folders.within;
use selfhost.driver.lazy.Laziness;
use selfhost.driver.project.Project;
use selfhost.driver.session.Session;
use selfhost.source.diagnostic.Code;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.files.Origin;
use selfhost.source.names.Name;
use selfhost.syntax.mentions.standard_mentions;
use selfhost.syntax.parse.ParseOptions;
use selfhost.syntax.parse.parse_file;
use selfhost.syntax.parse.read_header;
use selfhost.syntax.configuration.Configuration;
use selfhost.syntax.tree.ItemKind;
use selfhost.syntax.tree.Tree;
use selfhost.syntax.tree.UseForm;
use xiom.io;
use xiom.path;

/// The search by header gives up after this many entries, in case a root is a home folder.
const MAX_ENTRIES_SEARCHED: Int = 50000;

pub type Loader = {
  configuration: Configuration;
  roots: Vec[Str];
  /// The steps of the real path of each of the project's own.
  source_roots: Vec[Vec[Str]];
  /// Every file read: the user's by real path, and the toolchain's by name.
  loaded: Set[Str];
  /// The tree of each module, by dotted name.
  modules: Map[Str, Int];
  /// Modules that no file has the path of.
  absent: Set[Str];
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
    source_roots,
    loaded: Set[Str].new(),
    modules: Map[Str, Int].new(),
    absent: Set[Str].new(),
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
  self.parse(session, Source{ shown, text, origin: Origin.User, default_name: "main" }, true);
  self.add_root("");
}

pub fn Loader.add_roots_of(&mut self, project: &Project) {
  for root in project.source_roots { self.add_root(root); }
  for root in project.dependency_roots { self.add_root(root); }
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

fn Loader.parse(&mut self, session: &mut Session, source: Source, allows_script: Bool) {
  let file = session.files.add(source.shown, source.text, source.origin);
  let options = ParseOptions{ configuration: self.configuration, allows_script };
  var tree =
    parse_file(&session.files, file, &mut session.names, options, &mut session.diagnostics);
  if tree.module_path.is_empty() {
    for part in source.default_name.split(".") {
      tree.module_path.push(session.names.intern(part));
    }
  }
  self.laziness.inspect(&mut tree, source.default_name, source.origin == Origin.Library);
  self.modules.get_or_insert(session.names.dotted(&tree.module_path), session.trees.len());
  session.trees.push(tree);
}

fn Loader.load_file(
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
    self.parse(session, Source{ shown, text, origin, default_name }, allows_script);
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
  match io.read_file(file) {
    Ok(text) =>
      self.parse(session, Source{ shown, text, origin: Origin.Library, default_name: name }, false),
    Err(_) if !io.is_file(file) => return false,
    Err(error) => session.fail(error.message),
  }
  self.loaded.insert(shown);
  true
}

fn Loader.follow(&mut self, session: &mut Session, importer: Int) {
  let origin = session.files[session.trees[importer].file].origin;
  for import in session.trees[importer].imports() {
    if self.load_by_path(session, &import, origin) || origin == Origin.Library { continue; }
    if is_relative(&session.trees[importer], &import) || self.load_by_header(session, &import) {
      continue;
    }
    var standard = [session.names.intern("xiom")];
    standard.extend(&import);
    if !self.load_by_path(session, &standard, Origin.Library) {
      self.report_impostor(session, importer, &import);
    }
  }
  if origin == Origin.Library { return; }
  let tree = &session.trees[importer];
  let mentions = standard_mentions(tree, &session.names, &session.toolchain.standard_modules);
  for (name, member) in mentions {
    // The compiler's own source imports what it uses.
    if origin == Origin.User { self.load_standard(session, name); }
    self.release_for(session, name, member);
  }
}

/// The checker would say only that the module cannot be found, although its file is plainly there.
fn Loader.report_impostor(&self, session: &mut Session, importer: Int, import: Slice[Name]) {
  let name = session.names.dotted(import);
  let tree = &session.trees[importer];
  for item in tree.items.items {
    if item.kind is ItemKind.Use(used, _)
      && tree.names_of(used).as_slice() == import
      && !self.modules.contains_key(&name)
      && self.impostors.get(&name) is Some((file, header))
    {
      let error = Diagnostic.error(Code.T001, item.span, "cannot find the module `" + name + "`")
        .note("a module is known by its header, and `" + file + "` says `module " + header + "`")
        .help("write `use " + header + ";`, or change that header");
      session.diagnostics.push(error);
    }
  }
}

/// Whether the import starts from something that its own file declares or imports.
fn is_relative(tree: &Tree, import: Slice[Name]) -> Bool {
  for item in tree.items.items {
    let is_scope = match item.kind {
      ItemKind.Module(_) | ItemKind.Enum(_) => true,
      ItemKind.Use(used, _) => used.len() > 1 && import.len() > 1,
      _ => false,
    };
    if is_scope && item.name.name == import[0] { return true; }
  }
  false
}

/// True if the import is satisfied.
fn Loader.load_by_path(
  &mut self,
  session: &mut Session,
  import: Slice[Name],
  origin: Origin,
) -> Bool {
  var length = import.len();
  // An item of a module that is already here is the usual case, and needs no look at the disk.
  if length > 1 && self.has_item(session, import, length - 1, false) { return true; }
  while length > 0 {
    let name = session.names.dotted(import.slice(0, length));
    if !self.modules.contains_key(&name) && !self.absent.contains(&name) {
      if !self.load_module(session, name, origin) { self.absent.insert(name); }
    }
    if self.modules.contains_key(&name) {
      if length == import.len() { return true; }
      self.release_for(session, name, import[length]);
      return self.has_item(session, import, length, true);
    }
    length -= 1;
  }
  false
}

/// Whether the module `import[..length]` is loaded, and has an item called `import[length]`.
fn Loader.has_item(
  &self,
  session: &Session,
  import: Slice[Name],
  length: Int,
  may_guess: Bool,
) -> Bool {
  let tree = match self.modules.get(&session.names.dotted(import.slice(0, length))) {
    Some(position) => &session.trees[position],
    None => return false,
  };
  for id in tree.item_lists.slice(tree.top_level) {
    let item = &tree.items[id];
    // A function or a `use` may share its name with a module, which must still be looked for.
    let is_certain = item.kind is ItemKind.Struct(_) | ItemKind.Enum(_) | ItemKind.Constant(_, _);
    let may_hold = item.is_public && item.kind is ItemKind.Use(_, UseForm.Glob);
    if (item.name.name == import[length] && (is_certain || may_guess)) || (may_hold && may_guess) {
      return true;
    }
  }
  false
}

fn Loader.load_module(&mut self, session: &mut Session, name: Str, origin: Origin) -> Bool {
  let may_be_standard = origin.is_trusted() || name.starts_with("xiom.");
  if may_be_standard && self.load_standard(session, name) { return true; }
  if origin == Origin.Library { return false; }
  for position in 0..self.roots.len() {
    let file = path.join(self.roots[position], name.replace(".", "/") + ".xi");
    if !io.is_file(file) { continue; }
    let header = header_of(session, file).unwrap_or(name);
    if header == name {
      self.load_file(session, file, name, false);
      return true;
    }
    self.impostors.insert(name, (file, header));
  }
  false
}

fn header_of(session: &mut Session, file: Str) -> Option[Str] {
  let edited = if session.overrides.is_empty() {
    None
  } else {
    session.overrides.get(&io.real_path(file).ok()?)
  };
  let text = if edited is Some(unsaved) { unsaved } else { io.read_file(file).ok()? };
  read_header(text, &mut session.names)
}

fn Loader.load_by_header(&mut self, session: &mut Session, import: Slice[Name]) -> Bool {
  if self.walk.is_none() { self.walk = Some(SourceWalk.new(&self.roots)); }
  loop {
    var length = import.len();
    while length > 0 {
      let name = session.names.dotted(import.slice(0, length));
      if !self.modules.contains_key(&name) && self.headers.get(&name) is Some(file) {
        self.load_file(session, file, name, false);
        if length == import.len() || self.has_item(session, import, length, true) { return true; }
      }
      length -= 1;
    }
    if !self.index_next_header(session) { return false; }
  }
}

/// False once there are no more.
fn Loader.index_next_header(&mut self, session: &mut Session) -> Bool {
  if let Some(walk) = self.walk {
    while walk.entries_seen < MAX_ENTRIES_SEARCHED && walk.next() is Some(file) {
      if let Some(header) = header_of(session, file) {
        self.headers.get_or_insert(header, file);
        return true;
      }
    }
  }
  false
}
