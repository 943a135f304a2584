// A project: the folder of a manifest, with its source roots and those of its dependencies.
module selfhost.driver.project

use selfhost.driver.folders.or_here;
use selfhost.driver.folders.relative_path;
use selfhost.driver.folders.within;
use selfhost.driver.manifest.Setting;
use selfhost.driver.manifest.read_settings;
use selfhost.driver.session.Session;
use selfhost.source.diagnostic.Code;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.files.Origin;
use xiom.io;
use xiom.path;

pub type Project = {
  name: Str;
  folder: Str;
  /// The file that holds `main`. A library has none.
  entry: Option[Str];
  source_roots: Vec[Str];
  /// A `root` that is a folder, which comes before the other source roots.
  extra_root: Option[Str];
  /// Those of every path dependency, direct or not.
  dependency_roots: Vec[Str];
  dependency_names: Vec[Str];
  /// From the `[c]` table: sources to compile, libraries to link, and where to find those.
  c_sources: Vec[Str];
  libraries: Vec[Str];
  library_paths: Vec[Str];
}

/// The project whose manifest is in `folder`, or nearest above it.
pub fn Session.find_project(&mut self, folder: Str) -> Option[Project] {
  var candidate = io.real_path(or_here(folder)).ok()?;
  while manifest_in(candidate).is_none() { candidate = path.parent(candidate)?; }
  var visited = Set[Str].new();
  visited.insert(candidate);
  let shown = if path.is_absolute(folder) { candidate } else { relative_path(candidate) };
  Some(self.read_project(shown, &mut visited))
}

pub fn manifest_in(folder: Str) -> Option[Str] {
  for name in ["xiom.toml", "package.xi"] {
    if io.is_file(path.join(folder, name)) { return Some(path.join(folder, name)); }
  }
  None
}

fn Session.read_project(&mut self, folder: Str, visited: &mut Set[Str]) -> Project {
  var project = Project{
    name: path.file_name(io.real_path(or_here(folder)).unwrap_or("")).unwrap_or("main"),
    folder,
    entry: None,
    source_roots: Vec[Str].new(),
    extra_root: None,
    dependency_roots: Vec[Str].new(),
    dependency_names: Vec[Str].new(),
    c_sources: Vec[Str].new(),
    libraries: Vec[Str].new(),
    library_paths: Vec[Str].new(),
  };
  for setting in self.settings_in(folder) {
    if is_path_dependency(&setting) {
      self.add_dependency(&mut project, &setting, visited);
    } else {
      apply(&mut project, &setting);
    }
  }
  if project.source_roots.is_empty() { project.source_roots = [within(folder, "src"), folder]; }
  if let Some(root) = project.extra_root { project.source_roots.insert(0, root); }
  for root in project.source_roots {
    let main = path.join(root, "main.xi");
    if project.entry.is_none() && io.is_file(main) { project.entry = Some(main); }
  }
  let main = path.join(folder, "main.xi");
  if project.entry.is_none() && io.is_file(main) { project.entry = Some(main); }
  project
}

fn Session.settings_in(&mut self, folder: Str) -> Vec[Setting] {
  if manifest_in(folder) is Some(manifest) && self.read(manifest, manifest) is Some(text) {
    let file = self.files.add(manifest, text, Origin.User);
    self.inputs.push(manifest);
    match read_settings(&self.files[file]) {
      Ok(settings) => return settings,
      Err(error) => self.diagnostics.push(error),
    }
  }
  Vec[Setting].new()
}

fn apply(project: &mut Project, setting: &Setting) {
  let place = within(project.folder, setting.value);
  let dotted = setting.keys.join(".");
  let key = if dotted.split_once(".") is Some(("project" | "package", rest)) {
    rest
  } else {
    dotted
  };
  match key {
    // The name becomes that of a file here, so of `scope/name` only the end is kept.
    "name" => project.name = path.file_name(setting.value).unwrap_or(project.name),
    "root" if io.is_file(place) => project.entry = Some(place),
    "root" => project.extra_root = Some(place),
    "source-roots" | "source_roots" => project.source_roots.push(place),
    "c.sources" => project.c_sources.push(place),
    "c.libraries" => project.libraries.push(setting.value),
    "c.library-paths" => project.library_paths.push(or_here(place)),
    _ => {}
  }
}

fn is_path_dependency(setting: &Setting) -> Bool {
  let keys = &setting.keys;
  if keys.len() < 2 || (keys[0] != "dependencies" && keys[0] != "deps") { return false; }
  let name = keys.slice(1, keys.len()).join(".");
  let package = name.strip_suffix(".path").unwrap_or(name);
  if package == "xiom.std" || package == "xiom-std" { return false; }
  package != name || setting.value.starts_with("./") || setting.value.starts_with("../")
}

fn Session.add_dependency(
  &mut self,
  project: &mut Project,
  setting: &Setting,
  visited: &mut Set[Str],
) {
  let folder = within(project.folder, setting.value);
  if !io.is_dir(or_here(folder)) {
    self.refuse(setting, "there is no folder `" + folder + "` for this dependency");
  } elif visited.insert(io.real_path(or_here(folder)).unwrap_or(folder)) {
    let dependency = self.read_project(folder, visited);
    project.dependency_roots.extend(&dependency.source_roots);
    project.dependency_roots.extend(&dependency.dependency_roots);
    project.dependency_names.push(dependency.name);
    project.dependency_names.extend(&dependency.dependency_names);
    project.c_sources.extend(&dependency.c_sources);
    project.libraries.extend(&dependency.libraries);
    project.library_paths.extend(&dependency.library_paths);
  }
}

fn Session.refuse(&mut self, setting: &Setting, message: Str) {
  self.diagnostics.push(Diagnostic.error(Code.InputOutput, setting.span, message));
}
