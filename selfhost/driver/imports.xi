// Finds the file behind each import.
//
// For `use a.b.c` it tries `a/b/c.xi`, then `a/b.xi` and `a.xi` (since `c` may be an item), in the
// library and under each root. Only if none of those has what is wanted does it read the headers of
// the files below the roots. An import that is not found is left for the checker.
module selfhost.driver.imports

use selfhost.driver.folders.SourceWalk;
use selfhost.driver.loader.Loader;
use selfhost.driver.loader.Shelf;
use selfhost.driver.session.Session;
use selfhost.source.diagnostic.Code;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.files.Origin;
use selfhost.source.names.Name;
use selfhost.syntax.mentions.standard_mentions;
use selfhost.syntax.parse.read_header;
use selfhost.syntax.tree.ItemKind;
use selfhost.syntax.tree.Tree;
use selfhost.syntax.tree.UseForm;
use xiom.io;
use xiom.path;

/// The search by header gives up after this many entries, in case a root is a home folder.
const MAX_ENTRIES_SEARCHED: Int = 50000;

/// Loads what the tree at `importer` imports, or names with no import.
pub fn Loader.follow(&mut self, session: &mut Session, importer: Int) {
  let origin = session.files[session.trees[importer].file].origin;
  for import in session.trees[importer].imports() {
    if origin == Origin.Library {
      self.load_by_path(session, Shelf.Library, &import);
    } else {
      self.load_for_program(session, importer, &import, origin.is_trusted());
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

/// A program's own `xiom.x` adds to the standard one, so both are loaded.
fn Loader.load_for_program(
  &mut self,
  session: &mut Session,
  importer: Int,
  import: Slice[Name],
  is_trusted: Bool,
) {
  let may_be_standard = is_trusted || session.names.text(import[0]) == "xiom";
  let is_standard = may_be_standard && self.is_satisfied(session, Shelf.Library, import);
  if self.is_satisfied(session, Shelf.Program, import) { return; }
  let names_package =
    self.packages.contains(&session.names.dotted(import.slice(0, import.len().min(2))));
  if (is_standard && !names_package) || is_relative(&session.trees[importer], import) { return; }
  if self.load_by_header(session, import) || is_standard { return; }
  var standard = [session.names.intern("xiom")];
  standard.extend(import);
  if !self.is_satisfied(session, Shelf.Library, &standard) {
    self.report_impostor(session, importer, import);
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

/// Loads by path, and tells whether that gives what the import names.
fn Loader.is_satisfied(
  &mut self,
  session: &mut Session,
  shelf: Shelf,
  import: Slice[Name],
) -> Bool {
  let length = self.load_by_path(session, shelf, import);
  if length == 0 || length == import.len() { return length > 0; }
  // A standard module also stands for the prelude's types.
  if shelf == Shelf.Library && is_capitalised(&*session, import[length]) { return true; }
  var visited = Set[Int].new();
  self.offers(session, shelf, import.slice(0, length), import[length], &mut visited)
}

/// Loads the module that has the longest start of `import` as its name, and gives that length.
fn Loader.load_by_path(&mut self, session: &mut Session, shelf: Shelf, import: Slice[Name]) -> Int {
  var length = import.len();
  // An item of a module that is already here is usual, and needs no look at the disk.
  if self.tree_of(&*session, shelf, import.slice(0, length - 1)) is Some(position)
    && declares(&session.trees[position], import[length - 1], shelf)
  {
    return length - 1;
  }
  if shelf == Shelf.Library && is_capitalised(&*session, import[length - 1]) { length -= 1; }
  while length > 0 {
    let key = (shelf, session.names.dotted(import.slice(0, length)));
    if !self.modules.contains_key(&key) && !self.absent.contains(&key) {
      let is_found = match shelf {
        Shelf.Library => self.load_standard(session, key.1),
        Shelf.Program => self.load_under_roots(session, key.1),
      };
      if !is_found { self.absent.insert(key); }
    }
    if self.modules.contains_key(&key) {
      if shelf == Shelf.Library && length < import.len() {
        self.release_for(session, key.1, import[length]);
      }
      break;
    }
    length -= 1;
  }
  length
}

/// In the library, such a name is never a module's.
fn is_capitalised(session: &Session, name: Name) -> Bool {
  session.names.text(name).char_at(0).is_uppercase()
}

fn Loader.tree_of(&self, session: &Session, shelf: Shelf, name: Slice[Name]) -> Option[Int] {
  self.modules.get(&(shelf, session.names.dotted(name)))
}

/// Whether `name` is an item that no module can share its name with, as a program's function may.
fn declares(tree: &Tree, name: Name, shelf: Shelf) -> Bool {
  for id in tree.item_lists.slice(tree.top_level) {
    let item = &tree.items[id];
    if item.name.name != name { continue; }
    match item.kind {
      ItemKind.Struct(_) | ItemKind.Enum(_) | ItemKind.Constant(_, _) => return true,
      ItemKind.Function(function) if shelf == Shelf.Library && function.owner.is_none() =>
        return true,
      _ => {}
    }
  }
  false
}

/// Whether a loaded module has an item called `wanted`, itself or through a `pub use`.
fn Loader.offers(
  &mut self,
  session: &mut Session,
  shelf: Shelf,
  name: Slice[Name],
  wanted: Name,
  visited: &mut Set[Int],
) -> Bool {
  let position = match self.tree_of(&*session, shelf, name) {
    Some(found) if !visited.contains(&found) => found,
    _ => return false,
  };
  visited.insert(position);
  let tree = &session.trees[position];
  var opened = Vec[Vec[Name]].new();
  for id in tree.item_lists.slice(tree.top_level) {
    let item = &tree.items[id];
    if item.name.name == wanted && (item.is_public || !(item.kind is ItemKind.Use(_, _))) {
      return true;
    }
    if item.is_public && item.kind is ItemKind.Use(used, UseForm.Glob) {
      opened.push(tree.names_of(used));
    }
  }
  for other in opened {
    self.load_by_path(session, shelf, &other);
    if self.offers(session, shelf, &other, wanted, visited) { return true; }
  }
  false
}

fn Loader.load_under_roots(&mut self, session: &mut Session, name: Str) -> Bool {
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
    for dropped in 0..import.len() {
      let name = session.names.dotted(import.slice(0, import.len() - dropped));
      if !self.modules.contains_key(&(Shelf.Program, name))
        && self.headers.get(&name) is Some(file)
      {
        self.load_file(session, file, name, false);
        if self.is_satisfied(session, Shelf.Program, import) { return true; }
      }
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

/// The checker would say only that the module cannot be found, although its file is plainly there.
fn Loader.report_impostor(&self, session: &mut Session, importer: Int, import: Slice[Name]) {
  let name = session.names.dotted(import);
  let tree = &session.trees[importer];
  for item in tree.items.items {
    if item.kind is ItemKind.Use(used, _)
      && tree.names_of(used).as_slice() == import
      && self.impostors.get(&name) is Some((file, header))
    {
      let error = Diagnostic.error(Code.T001, item.span, "cannot find the module `" + name + "`")
        .note("a module is known by its header, and `" + file + "` says `module " + header + "`")
        .help("write `use " + header + ";`, or change that header");
      session.diagnostics.push(error);
    }
  }
}

/// Loads every standard module. False if they all were already.
pub fn Loader.load_whole_library(&mut self, session: &mut Session) -> Bool {
  let count = session.trees.len();
  for name in session.toolchain.standard_modules.clone() {
    self.load_standard(session, "xiom." + name);
  }
  self.require(session, "xiom.common");
  session.trees.len() > count
}
