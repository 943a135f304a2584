// Windows' old limit of 259 characters does not hold, however the path is spelled.
use xiom.env;
use xiom.io;

fn main() {
  let folder = "top/" + "a folder with a long name é/".repeat(20) + "end";
  io.create_dir_all(folder).unwrap();
  io.write_file(folder + "/./first", "text").unwrap();
  io.rename(folder + "/first", folder + "/../end//second").unwrap();
  io.println(io.list_dir(folder).unwrap());
  let real = io.real_path(folder + "/second").unwrap();
  io.println(real.starts_with(env.current_dir().unwrap()) && real.len() > 500);
  io.println(io.read_file(real).unwrap());

  // A file's own permissions do not keep it from being replaced or removed.
  io.set_permissions(real, 0o444).unwrap();
  io.replace_file(real, "new".as_bytes(), 0o444).unwrap();
  io.println(io.read_file(real).unwrap());
  io.remove_dir_all("top").unwrap();
  io.println(io.list_dir(".").unwrap().len());
}
