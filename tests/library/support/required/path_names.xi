// What existing programs call in `xiom.path`, with the types that they expect.
use xiom.path;
use xiom.io;

fn has_path_inner_field(a: Path) { let _: Str = a.inner; }
fn has_path_new(a: Str) { let _: Path = Path.new(a); }
fn has_path_parent(a: Path) { let _: Option[Path] = a.parent(); }
fn has_path_file_name(a: Path) { let _: Option[Str] = a.file_name(); }
fn has_path_extension(a: Path) { let _: Option[Str] = a.extension(); }
fn has_path_file_stem(a: Path) { let _: Option[Str] = a.file_stem(); }
fn has_path_is_absolute(a: Path) { let _: Bool = a.is_absolute(); }
fn has_path_is_relative(a: Path) { let _: Bool = a.is_relative(); }
fn has_path_has_root(a: Path) { let _: Bool = a.has_root(); }
fn has_path_exists(a: Path) { let _: Bool = a.exists(); }
fn has_path_is_file(a: Path) { let _: Bool = a.is_file(); }
fn has_path_is_dir(a: Path) { let _: Bool = a.is_dir(); }
fn has_path_to_str(a: Path) { let _: Str = a.to_str(); }
fn has_path_components(a: Path) { let _: Vec[Str] = a.components(); }
fn has_path_join(a: Path, b: Str) { let _: PathBuf = a.join(b); }
fn has_path_with_extension(a: Path, b: Str) { let _: PathBuf = a.with_extension(b); }
fn has_path_with_file_name(a: Path, b: Str) { let _: PathBuf = a.with_file_name(b); }
fn has_path_metadata(a: Path) { let _: Result[Metadata, Str] = a.metadata(); }
fn has_path_canonicalize(a: Path) { let _: Result[PathBuf, Str] = a.canonicalize(); }
fn has_path_starts_with(a: Path, b: Path) { let _: Bool = a.starts_with(b); }
fn has_path_ends_with(a: Path, b: Path) { let _: Bool = a.ends_with(b); }
fn has_path_buf_inner_field(a: PathBuf) { let _: Str = a.inner; }
fn has_path_buf_new() { let _: PathBuf = PathBuf.new(); }
fn has_path_buf_from(a: Str) { let _: PathBuf = PathBuf.from(a); }
fn has_path_buf_push(a: PathBuf, b: Str) { a.push(b); }
fn has_path_buf_pop(a: PathBuf) { let _: Bool = a.pop(); }
fn has_path_buf_as_path(a: PathBuf) { let _: Path = a.as_path(); }
fn has_path_buf_clear(a: PathBuf) { a.clear(); }
fn has_path_separator() { let _: Str = path.path_separator(); }
fn has_path_is_absolute_str(a: Str) { let _: Bool = path.path_is_absolute_str(a); }
