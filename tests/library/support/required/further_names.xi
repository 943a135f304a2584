// The methods, modules and submodules that the library promises beyond what existing programs call.
use xiom.async;
use xiom.convert.float.float_to_string;
use xiom.convert.parse.parse_int;
use xiom.convert.tostring.int_to_string;
use xiom.crypto;
use xiom.io;
use xiom.io.File;
use xiom.net;
use xiom.process;
use xiom.serialize.json.json_parse;
use xiom.string.builder.str_concat;
use xiom.string.compare.str_compare;
use xiom.string.slice.str_slice;
use xiom.string.split.str_split;
use xiom.string.trim.str_trim;
use xiom.sync.channel.Channel;
use xiom.thread;
use xiom.time.time.Instant;

fn has_text_methods(a: Str) {
  let _: (Bool, Option[Int], Option[Int]) = (a.contains(a), a.find(a), a.rfind(a));
  let _: (Vec[Str], Vec[Str], Option[(Str, Str)]) = (a.split(a), a.lines(), a.split_once(a));
  let _: (Vec[Char], Vec[UInt8]) = (a.chars().collect(), a.bytes().collect());
  let _: [2]Str = [a.replace(a, a), a.repeat(2)];
  let _: [2]Option[Str] = [a.strip_prefix(a), a.strip_suffix(a)];
  let _: (Result[Int, Str], Result[Float64, Str]) = (a.parse_int(), a.parse_float());
}

fn has_vector_methods(b: fn(&Int, &Int) -> Int, c: fn(&Int) -> Bool) {
  var a = Vec[Int].filled(2, 0);
  a.swap(0, 1);
  a.reverse();
  a.sort();
  a.sort_by(b);
  a.retain(c);
  a.resize(1, 0);
  let _: (Option[Int], Slice[Int]) = (a.iter().next(), a.slice(0, 1));
  let _: (Result[Int, Int], Str) = (a.binary_search(&0), a.join(""));
}

fn has_map_methods(a: &mut Map[Str, Int], b: &Set[Int]) {
  let _: [3]Bool = [a.contains_key(&""), a.is_empty(), b.is_empty()];
  let _: [3]Int = [a.get_or(&"", 0), a.iter().count(), b.iter().count()];
  let _: Option[&Int] = a.get_ref(&"");
  let _: Option[&mut Int] = a.get_mut(&"");
  let _: &mut Int = a.get_or_insert("", 0);
}

fn has_number_methods(a: Int, b: Float64, c: Char) {
  let _: [4]Int = [a.abs(), a.min(a), a.max(a), a.pow(2)];
  let _: [7]Float64 = [b.abs(), b.min(b), b.max(b), b.pow(b), b.sqrt(), b.floor(), b.ceil()];
  let _: [4]Int = [a.count_ones(), a.leading_zeros(), a.trailing_zeros(), a.rotate_left(1)];
  let _: [4]Option[Int] = [a.checked_add(a), a.checked_sub(a), a.checked_mul(a), a.checked_div(a)];
  let _: [3]Int = [a.wrapping_add(a), a.wrapping_sub(a), a.wrapping_mul(a)];
  let _: (UInt64, [3]Bool) = (b.to_bits(), [c.is_digit(), c.is_alphabetic(), c.is_whitespace()]);
}

fn has_option_methods(a: &mut Option[Int]) { let _: Option[Int] = a.take().ok_or("").ok(); }

fn has_channels_and_threads(a: fn(&Str, Int) -> Char) {
  let channel = Channel[Int].bounded(1).clone();
  let _: (Bool, Option[Int]) = (channel.send(1), Channel[Int].new().recv());
  channel.close();
  async.yield_now();
  let _: Vec[Char] = thread.parallel_map(&"", 1, a);
}

fn has_files(a: Str, b: &mut Vec[UInt8]) -> Result[(), io.IOError] {
  io.eprint(1);
  io.eprintln(1.5);
  var file = File.open(a)?;
  let _: [2]Option[Str] = [io.next_line(), file.next_line()];
  let _: (Int, Int) = (file.read(b)?, file.seek(io.SeekFrom.Start(0))?);
  File.create(a)?.write_all(b)?;
  File.append(a)?.sync()
}

fn has_processes(a: Str, b: &Vec[Str]) -> Result[(Int, Str, Str), io.IOError] {
  let output: process.Output = process.run(a, b, a)?;
  Ok((output.status, output.stdout, output.stderr))
}

fn has_sockets(a: net.TcpListener, b: net.TcpStream, c: &Vec[UInt8]) -> Result[(), net.NetError] {
  let _: Int = a.port();
  b.set_read_timeout(1)?;
  b.shutdown_write()?;
  b.write_all(c)
}

fn has_streaming_digests(a: &Vec[UInt8]) {
  var (short, long) = (crypto.Sha256.new(), crypto.Sha512.new());
  short.update(a);
  long.update(a);
  let _: [2]Vec[UInt8] = [short.finish(), long.finish()];
}
