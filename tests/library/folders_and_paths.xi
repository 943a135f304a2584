// stage0
// Files are replaced whole, folders are listed in order, and an error names its path and reason.
use xiom.io;
use xiom.path;

fn main() {
  io.create_dir_all("a b/é/c").unwrap();
  io.write_file("a b/z.txt", "old").unwrap();
  io.replace_file("a b/z.txt", "new".as_bytes(), 0o666).unwrap();
  io.append_file("a b/z.txt", "er").unwrap();
  io.println(io.read_file("a b/z.txt").unwrap() + " " + io.list_dir("a b").unwrap().join(","));
  io.println(io.metadata("a b/z.txt").unwrap().size);
  io.println(io.read_file("missing").unwrap_err().message.starts_with("failed to read file: missing: "));
  io.println(io.read_file("a b").is_err() && io.read_file("").is_err() && io.write_file("x\0y", "").is_err());
  io.println(io.create_dir("a b").unwrap_err().code);
  io.println(io.replace_file("no/such/folder", "".as_bytes(), 0o666).is_err());
  io.remove_dir_all("a b").unwrap();
  io.println(io.file_exists("a b"));
  for text in ["/", "/a", "a", "a/b.c/", "a//b.tar.gz", ".rc"] {
    io.println(path.parent(text).unwrap_or("-") + " " + path.file_stem(text).unwrap_or("-") + " "
      + path.extension(text).unwrap_or("-"));
  }
  for text in ["a/./b/../../..", "/../a//b/", "a/.."] { io.println(path.components(path.normalize(text)).join("/")); }
}
