// stage0
// Base64 gives the vectors of RFC 4648, and bad text is an Err and never a panic.
use xiom.encoding;
use xiom.io;

fn main() {
  for size in 0..=6 {
    let bytes = encoding.utf8_encode("foobar".slice(0, size));
    let text = encoding.base64_encode(&bytes);
    io.println("[" + text + "] " + (encoding.base64_decode(text).unwrap() == bytes).to_str());
  }
  let high: Vec[UInt8] = [0xfb, 0xff, 0xbf, 0x00];
  io.println(encoding.base64_encode(&high));
  for text in ["Z", "Zm9vY", "Zm9v!A==", "Z===", "====", "Zg=a", "Zm9é"] {
    io.println(text + " " + encoding.base64_decode(text).is_err().to_str());
  }
}
