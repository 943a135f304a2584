// Among these are the functions that Windows' C library has under other names, or only inline.
use xiom.io;

extern "C" {
  fn time(out: *Int) -> Int;
  fn gmtime(seconds: *Int) -> *Int32;
  fn timegm(parts: *Int32) -> Int;
  fn difftime(later: Int, earlier: Int) -> Float64;
  fn strcasecmp(left: Str, right: Str) -> Int32;
  fn getpid() -> Int32;
  fn fabsf(x: Float32) -> Float32;
  fn ldexpf(x: Float32, exponent: Int32) -> Float32;
  fn frexpf(x: Float32, exponent: *Int32) -> Float32;
  fn hypotf(x: Float32, y: Float32) -> Float32;
  fn scanf(format: Str, ...) -> Int32;
  fn printf(format: Str, ...) -> Int32;
  fn tmpfile() -> *UInt8;
  fn fprintf(stream: *UInt8, format: Str, ...) -> Int32;
  fn fscanf(stream: *UInt8, format: Str, ...) -> Int32;
  fn rewind(stream: *UInt8);
  fn fclose(stream: *UInt8) -> Int32;
}

fn main() {
  let day = 86400 * 365;
  var first: Int32 = 0;
  var second: Int32 = 0;
  unsafe {
    io.println(time(null) > day && getpid() > 0 && strcasecmp("Ab", "aB") == 0);
    io.println(gmtime(&day)[5].to_str() + " " + difftime(timegm(gmtime(&day)), day - 2).to_str());
    printf("%g %g %g\n", fabsf(-1.5), ldexpf(1.5, 2), hypotf(3.0, 4.0));
    let fraction = frexpf(24.0, &mut first);
    printf("%g %d\n", fraction, first);
    scanf("%d,%d", &mut first as *Int32, &mut second as *Int32);
    let file = tmpfile();
    fprintf(file, "%d %.0f", second * 2, first as Float64 * 2.0);
    rewind(file);
    fscanf(file, "%d %d", &mut first as *Int32, &mut second as *Int32);
    fclose(file);
    printf("%d %d\n", first, second);
  }
}
