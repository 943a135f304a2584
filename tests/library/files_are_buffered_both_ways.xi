// A file mixes reads, writes and seeks, and a dropped one is flushed.
use xiom.io;
use xiom.io.File;
use xiom.io.IOError;
use xiom.io.SeekFrom;
use xiom.os;
use xiom.path.Path;
use xiom.path.PathBuf;

fn main() -> Result[(), IOError] {
  {
    var log = File.create("log.txt")?;
    for n in 0..30000 { log.write_str("line " + n.to_str() + "\r\n")?; }
  }
  var log = File.update("log.txt")?;
  io.println(log.next_line());
  log.write_all("LINE".as_bytes())?;
  io.println(log.stream_position()?);
  log.seek(SeekFrom.Start(8))?;
  io.println(log.next_line());
  var count = 0;
  while let Some(line) = log.next_line() { count += 1; }
  io.println(count);
  log.close()?;
  io.create_dir_all("tree/inner")?;
  io.copy_file("log.txt", "tree/inner/copy.txt")?;
  assert(io.read_file("tree/inner/copy.txt")? == io.read_file("log.txt")?);
  assert(io.copy_file("log.txt", "./log.txt").is_err() && File.open("tree").is_err());
  io.println(io.list_dir_recursive("tree")?.len());
  var watcher = os.watch_dir("tree", true).unwrap();
  io.append_line("tree/inner/copy.txt", "more")?;
  io.println(watcher.poll().unwrap().len().to_str() + " " + watcher.poll().unwrap().len().to_str());
  os.walk_dir("tree", fn(name: Str, found: io.Metadata) { io.println(Path.new(name).file_name()); }).unwrap();
  var place = PathBuf.from("tree");
  place.push("inner");
  assert(place.is_dir() && place.join("copy.md").with_extension("txt").is_file() && place.pop());
  Ok(())
}
